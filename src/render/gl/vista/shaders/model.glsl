#define BASE_COLOR own[3]
#define GLOW own[4].rgb
#define PORTRAYS_NORMALS (own[4].w > 0.0)
#define ROUGHNESS own[5].x
#define METALNESS own[5].y
#define NORMAL_SCALE own[5].z
#define CUTOFF own[5].w
#define IS_TWO_SIDED (own[6].x > 0.0)
// A mesh has its node's rows in the first three, and an impostor these.
#define DRUM_CENTRE own[0].xyz
#define DRUM_RADIUS own[1].x
#define DRUM_HALF_HEIGHT own[1].y

#define IS_SHADED (!DEPTH_ONLY && !UNLIT && !LIT_AT_CORNERS) // at each pixel
#define HAS_TINT (!DEPTH_ONLY || (CUT_OUT && !IMPOSTOR))
#define HAS_UV (COLOR_MAP || GLOW_MAP || NORMAL_MAP || METAL_MAP)

#if LIT_AT_CORNERS && COLOR_MAP
PASSED vec4 glow_and_clearness;
#elif NORMAL_MAP
PASSED vec3 place; // its derivatives are needed
#elif !DEPTH_ONLY && !LIT_AT_CORNERS
BOUNDED PASSED vec3 place;
#endif
#if IS_SHADED && IMPOSTOR
flat PASSED mat3 to_world;
flat PASSED float sun;
#elif IS_SHADED
PASSED vec3 normal;
#endif
#if IS_SHADED && CARD
PASSED vec4 spine;
#endif
#if HAS_UV
PASSED vec2 uv;
#endif
#if HAS_TINT
BOUNDED PASSED vec4 tint; // lit at the corners, it has the light in it, and with no texture it is the final colour
#endif

#if VERTEX
layout(location = 0) in mat3x4 copy_rows;
layout(location = 9) in vec4 copy_tint;

// What a map does to normals.
mat3 for_normals(mat3x4 rows) {
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    mat3 cofactors = transpose(mat3(cross(y, z), cross(z, x), cross(x, y)));
    return dot(x, cross(y, z)) < 0.0 ? -cofactors : cofactors;
}

#if IMPOSTOR
const vec2 PORTRAITS = vec2(8, 4);

void main() {
    mat3 normals = for_normals(copy_rows);
    vec3 from = normalize(toward_eye(vec4(DRUM_CENTRE, 1) * copy_rows) * normals); // in the model's space
    float level = length(from.xz);
    vec2 heading = level > 1e-3 ? from.xz / level : vec2(0, 1);
    vec2 portrait = vec2(mod(round(atan(heading.x, heading.y) * PORTRAITS.x / (2.0 * PI)), PORTRAITS.x),
                         round(asin(saturate(from.y)) * (PORTRAITS.y - 1.0) * 2.0 / PI));
    float yaw = portrait.x * 2.0 * PI / PORTRAITS.x, rise = portrait.y * 0.5 * PI / (PORTRAITS.y - 1.0);
    // From above, a card lies as its portrait was taken; from the side it turns to face the eye.
    vec3 across = portrait.y == PORTRAITS.y - 1.0 ? vec3(cos(yaw), 0, -sin(yaw)) : vec3(heading.y, 0, -heading.x);
    vec2 corner = strip_corner();
    float half_height = DRUM_HALF_HEIGHT * cos(rise) + DRUM_RADIUS * sin(rise);
    vec3 on_card = DRUM_CENTRE + across * (corner.x * DRUM_RADIUS) + cross(from, across) * (corner.y * half_height);
#if !DEPTH_ONLY
    // Seen from above, the card lies near the top, so that a slope does not cut it.
    on_card += from * (0.7 * DRUM_HALF_HEIGHT * from.y * from.y);
#endif
    vec3 at = vec4(on_card, 1) * copy_rows;
    uv = (portrait + 0.5 + 0.5 * corner) / PORTRAITS;
#if !DEPTH_ONLY
    place = at;
    tint = copy_tint;
    to_world = normals;
    float thickness = length(vec4(DRUM_RADIUS, DRUM_HALF_HEIGHT, 0, 0) * copy_rows); // or it would shade itself
    sun = sunniness(vec4(DRUM_CENTRE, 1) * copy_rows, vec3(0), thickness);
#endif
    gl_Position = to_clip * vec4(at, 1);
}
#else
layout(location = 3) in vec3 vertex_place;
layout(location = 4) in vec3 vertex_normal;
layout(location = 5) in vec2 vertex_uv;
layout(location = 6) in vec4 vertex_color;
layout(location = 7) in ivec4 joints;
layout(location = 8) in vec4 weights;
uniform samplerBuffer joint_rows;

mat3x4 joint(int index) {
    return mat3x4(texelFetch(joint_rows, 3 * index), texelFetch(joint_rows, 3 * index + 1),
                  texelFetch(joint_rows, 3 * index + 2));
}

void main() {
#if SKINNED
    mat3x4 node = joint(joints.x) * weights.x + joint(joints.y) * weights.y + joint(joints.z) * weights.z +
                  joint(joints.w) * weights.w;
#else
    mat3x4 node = mat3x4(own[0], own[1], own[2]);
#endif
    vec3 at = vec4(vec4(vertex_place, 1) * node, 1) * copy_rows;
    vec3 facing = normalize(for_normals(copy_rows) * (for_normals(node) * vertex_normal));
#if CARD
    // A card casts its shadow turned to the sun, so only its middle line is sure to be out of that.
    vec4 middle = vec4(vec4(0, vertex_place.y, 0, 1) * copy_rows, 0.1 + 0.25 * length(vec4(vertex_place, 0) * copy_rows));
    facing = normalize(normalize(vec4(0, 1, 0, 0) * copy_rows) * vertex_normal.y +
                       normalize(vec4(0, 0, 1, 0) * copy_rows) * vertex_normal.z);
    if (abs(copy_rows[1].y) < abs(copy_rows[1].z)) facing = vec3(0, 1, 0); // it lies on a map
#if IS_SHADED
    spine = middle;
#endif
#endif
#if HAS_TINT
    tint = BASE_COLOR * vertex_color * copy_tint;
#endif
#if LIT_AT_CORNERS
#if CARD
    float sun = sunniness(middle.xyz, vec3(0), middle.w);
#else
    if (IS_TWO_SIDED && dot(facing, toward_eye(at)) < 0.0) facing = -facing;
    float sun = sunniness(at, facing, 0.0);
#endif
    tint.rgb = lit(Surface(at, facing, tint.rgb, 1.0, 0.0, 1.0), sun);
#if COLOR_MAP
    glow_and_clearness = vec4(GLOW, clearness(at));
#else
    tint.rgb = fogged(developed(tint.rgb + GLOW), at);
#endif
#elif !DEPTH_ONLY
    place = at;
#endif
#if IS_SHADED
    normal = facing;
#endif
#if HAS_UV
    uv = vertex_uv;
#endif
    gl_Position = to_clip * vec4(at, 1);
}
#endif

#else
#if IS_SHADED
vec3 shading_normal() {
#if IMPOSTOR
    return normalize(to_world * (texture(normal_map, uv).xyz - 0.5));
#else
    vec3 unit = normalize(normal);
#if NORMAL_MAP
    // The texture's axes on the surface, from how both change across the screen.
    vec3 along_x = cross(dFdy(place), unit), along_y = cross(unit, dFdx(place));
    vec3 u_axis = along_x * dFdx(uv.x) + along_y * dFdy(uv.x), v_axis = along_x * dFdx(uv.y) + along_y * dFdy(uv.y);
    float scale = NORMAL_SCALE * inversesqrt(max(max(dot(u_axis, u_axis), dot(v_axis, v_axis)), 1e-30));
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    unit = normalize(unit * bump.z + (u_axis * bump.x - v_axis * bump.y) * (gl_FrontFacing ? scale : -scale));
#endif
    return gl_FrontFacing ? unit : -unit;
#endif
}

vec3 shaded(vec3 color) {
    Surface surface = Surface(place, shading_normal(), color, ROUGHNESS, METALNESS, 1.0);
    vec3 glow = GLOW;
#if METAL_MAP
    vec4 finish = texture(metal_map, uv);
    surface.roughness *= finish.g;
    surface.metalness *= finish.b;
#endif
#if GLOW_MAP
    glow *= decoded(texture(glow_map, uv).rgb);
#endif
#if IMPOSTOR
    return lit(surface, sun);
#elif CARD
    return lit(surface, sunniness(spine.xyz, vec3(0), spine.w));
#else
    return glow + lit(surface, sunniness(place, surface.normal, 0.0));
#endif
}
#endif

void main() {
    vec4 color = vec4(1);
#if COLOR_MAP
    vec4 texel = texture(color_map, uv);
    color *= vec4(decoded(texel.rgb), texel.a);
#endif
#if HAS_TINT
    color *= tint;
#endif
    float alpha = 1.0;
#if COVERAGE
    // An edge one pixel wide. It is under a half at the cutoff because coverage is rounded up to whole samples.
    alpha = saturate((color.a - CUTOFF) / max(fwidth(color.a), 1e-5) + 0.375 + step(CUTOFF, 0.0));
    if (alpha == 0.0) discard;
#elif CUT_OUT
    if (color.a < CUTOFF) discard;
#endif
#if PORTRAIT
    result = vec4(PORTRAYS_NORMALS ? shading_normal() * 0.5 + 0.5 : encoded(color.rgb), 1);
#elif !DEPTH_ONLY
#if IS_SHADED
    color.rgb = shaded(color.rgb);
#endif
#if !LIT_AT_CORNERS
    color.rgb = fogged(developed(color.rgb), place);
#elif COLOR_MAP
    color.rgb = mix(fog_color.rgb, developed(color.rgb + glow_and_clearness.rgb), glow_and_clearness.w);
#endif
    result = vec4(color.rgb, alpha);
#if BLENDED
    result *= color.a;
#endif
#endif
}
#endif
