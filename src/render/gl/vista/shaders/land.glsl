#define CORNER own[0].xyz
#define STEP own[0].w
#define CORNER_UV own[1].xy
#define UV_A_METRE own[1].z
#define SKIRT_LEAN own[1].w
#define SEGMENTS own[2].x
#define INVERSE_HEIGHT own[2].y
#define NORMAL_TEXEL own[2].zw
#define ROUGHNESS own[3].x
#define METALNESS own[3].y
#define BUMPINESS own[3].z
#define LOW_COLOR own[4].rgb
#define SHORE_HEIGHT own[4].w
#define MID_COLOR own[5].rgb
#define SNOW_HEIGHT own[5].w
#define HIGH_COLOR own[6].rgb
#define ROCK_SLOPE own[6].w
#define ROCK_COLOR own[7].rgb
#define ROCK_SOFTNESS own[7].w

#if !DEPTH_ONLY
BOUNDED PASSED vec3 place;
PASSED vec2 plan; // its x and z, with smooth derivatives for textures
#endif

#if VERTEX
layout(location = 0) in float height;

void main() {
    float side = SEGMENTS + 3.0;
    float row = floor((float(gl_VertexID) + 0.5) / side);
    vec2 line = vec2(float(gl_VertexID) - row * side, row) - 1.0;
    vec2 inside = clamp(line, 0.0, SEGMENTS);
    vec2 along = inside * STEP + (line - inside) * SKIRT_LEAN;
    vec2 span = (vec2(0, 1) + vec2(1, -1) * CORNER_UV) / UV_A_METRE; // from the land's least corner
    along = clamp(along, -span, 1.0 / UV_A_METRE - span);
    vec3 at = CORNER + vec3(along.x, height, along.y);
#if !DEPTH_ONLY
    place = at;
    plan = at.xz;
#endif
    gl_Position = to_clip * vec4(at, 1);
}

#elif DEPTH_ONLY
void main() {}

#else
vec3 banded(float height, vec3 normal, float mottle) {
    vec3 color = mix(LOW_COLOR, MID_COLOR, smoothstep(-0.008, 0.008, height - SHORE_HEIGHT + 0.02 * mottle));
    color = mix(color, HIGH_COLOR, smoothstep(-0.02, 0.02, height - SNOW_HEIGHT + 0.12 * mottle));
    float steepness = 1.0 - normal.y - ROCK_SLOPE + mottle * min(2.0 * ROCK_SOFTNESS, ROCK_SLOPE);
    return mix(color, ROCK_COLOR, smoothstep(-ROCK_SOFTNESS, ROCK_SOFTNESS, steepness));
}

void main() {
    vec2 within = plan - CORNER.xz;
    vec2 uv = CORNER_UV + within * vec2(UV_A_METRE, -UV_A_METRE);
    vec3 relief = (texture(normal_map, uv + (0.5 - uv) * NORMAL_TEXEL).xyz * 255.0 - 128.0) / 127.0;
    vec3 normal = vec3(relief.x, sqrt(max(1.0 - dot(relief.xy, relief.xy), 0.001)), relief.y);
    vec2 ground = plan + eye.xz;
    vec4 fine = texture(noise_map, ground / 8.0) - 128.0 / 255.0;
#if FINE
    vec4 broad = texture(noise_map, mat2(4, 3, -3, 4) * ground / 512.0) - 128.0 / 255.0;
#else
    vec2 swell = wave(ground / 64.0 + 0.3 * wave(ground.yx / 32.0));
    vec4 broad = vec4(0.15 * swell.x * swell.y, 0, 0, 0);
#endif
#if COLOR_MAP
    vec3 color = decoded(texture(color_map, uv).rgb) * (1.0 + 0.3 * fine.a + 0.15 * fine.r);
#else
#if BANDS
    vec3 color = banded((place.y - CORNER.y) * INVERSE_HEIGHT, normal, broad.r + 0.6 * broad.a + 0.5 * fine.r + 0.4 * fine.a);
#else
    vec3 color = LOW_COLOR;
#endif
    // Patches are drier as well as lighter, where there is any hue to change.
    float hue = saturate(2.0 - 2.0 * min(color.r, color.b) / max(color.g, 1e-4));
    color *= 1.0 + 0.35 * fine.a + 0.2 * fine.r + 0.2 * broad.a + broad.r * mix(vec3(0.2), vec3(0.9, 0.45, 0.1), hue);
#endif
#if BORDERS
    vec2 to_border = min(within, SEGMENTS * STEP - within) / fwidth(within);
    color = mix(vec3(1, 0.05, 0.3), color, saturate(min(to_border.x, to_border.y) - 0.5));
#endif
    vec3 bumped = normalize(normal - vec3(fine.g, 0, fine.b) * (0.35 * BUMPINESS));
    Surface surface = Surface(place, bumped, color, ROUGHNESS, METALNESS, clamp(1.0 + 0.6 * relief.z, 0.6, 1.05));
    result = vec4(fogged(developed(lit(surface, sunniness(place, normal, 0.0))), place), 1);
}
#endif
