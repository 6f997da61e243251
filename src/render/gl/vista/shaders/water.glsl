#define CENTRE own[0].xyz
#define HALF_SIZE own[0].w
#define DEPTHS_CORNER own[1].xy
#define DEPTHS_SCALE own[1].z
#define TINT own[2].rgb
#define OPACITY own[2].w
#define PHASE own[3].x
#define WAVE_SCALE own[3].y

PASSED vec3 place;

#if VERTEX

void main() {
    vec2 corner = strip_corner() * HALF_SIZE;
    place = CENTRE + vec3(corner.x, 0, corner.y);
    gl_Position = to_clip * vec4(place, 1);
}
#else
vec4 ripples(vec2 at) { return texture(noise_map, at) - 128.0 / 255.0; }

void main() {
    vec2 at = place.xz + eye.xz;
    vec4 swell = ripples(at / vec2(64, 32) + PHASE * vec2(0.007, 0.012));
    vec4 chop = ripples(mat2(4, 3, -3, 4) * at / 64.0 - PHASE * vec2(0.021, 0.013));
    vec2 slope = (1.2 * swell.gb + chop.gb) * WAVE_SCALE * 1.6;
    vec3 to_eye = toward_eye(place);
    vec3 normal = normalize(vec3(-slope.x, to_eye.y < 0.0 ? -1 : 1, -slope.y));
    float depth = max(textureLod(color_map, (place.xz - DEPTHS_CORNER) * DEPTHS_SCALE, 0.0).r, 0.0);
    float sun = sunniness(place, vec3(0, 1, 0), 0.0);

    // Water has its own opacity at two metres deep, and is paler and greener over shallows.
    float hidden = to_eye.y < 0.0 ? OPACITY : 1.0 - pow(1.0 - OPACITY, 0.15 + 0.425 * depth);
    float shallow = exp2(-0.45 * depth) * saturate(1.0 - depth / 7.0);
    vec3 tint = TINT * mix(vec3(0.7, 0.75, 0.85), vec3(1.3, 1.6, 1.25), shallow);
    float surf = 0.5 + 0.5 * wave(vec2(1.6 * depth + 0.2 * PHASE + swell.r)).x;
    float foam = smoothstep(0.55, 0.95, saturate(1.0 - 1.6 * depth) * (0.75 + 0.35 * surf + 0.9 * chop.a + 0.6 * chop.r));
    foam *= 0.85 - 0.5 * forward.w;
    Surface surface = Surface(place, vec3(0, 1, 0), mix(tint, vec3(0.9), foam), 1.0, 0.0, 1.0);
    hidden = max(hidden, foam);

    vec3 mirrored = reflect(-to_eye, normal);
    mirrored.y = abs(mirrored.y);
    float grazing = 1.0 - saturate(dot(normal, to_eye));
    float fresnel = (0.02 + 0.75 * grazing * grazing * grazing * grazing * grazing) * (1.0 - foam);
    vec4 water = mix(vec4(developed(lit(surface, mix(sun, 1.0, 0.4))), 1) * hidden, vec4(sky_toward(mirrored), 1), fresnel);
#if SUNS
    vec3 off_sun = mirrored - sun_directions[0].xyz;
    float glint = 1.0 / (1.0 + 120.0 * dot(off_sun, off_sun));
    water.rgb += sqrt(sun_colors[0].rgb) * (glint * glint * sun * (0.5 + 2.0 * fresnel));
#endif
    result = vec4(mix(fog_color.rgb * water.a, water.rgb, clearness(place)), water.a);
}
#endif
