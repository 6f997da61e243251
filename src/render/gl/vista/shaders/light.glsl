// Follows common.glsl in every shader.
uniform sampler2DArrayShadow shadow_map;

struct Surface {
    vec3 place, normal, color;
    float roughness, metalness;
    float openness; // to the sky
};

#if CASCADES
float shadow_tap(vec2 at, float cascade, float depth) { return texture(shadow_map, vec4(at, cascade, depth)); }

// 1 in full sun. `lift` is how far towards the sun to look, in metres.
float sunniness(vec3 place, vec3 normal, float lift) {
    mat3 axes = mat3(shadow_axes[0].xyz, shadow_axes[1].xyz, shadow_axes[2].xyz);
    vec3 seen = place * axes;
    vec4 cascade = cascades[CASCADES - 1];
    float layer = float(CASCADES - 1);
    for (int i = CASCADES - 2; i >= 0; i--) {
        vec2 from_centre = abs(seen.xy - cascades[i].xy) * cascades[i].z;
        bool inside = max(from_centre.x, from_centre.y) < 1.0 - 8.0 * shadow_axes[1].w;
        cascade = inside ? cascades[i] : cascade;
        layer = inside ? float(i) : layer;
    }
    seen += normal * axes * (0.7 * cascade.w);
    vec2 across = (seen.xy - cascade.xy) * cascade.z;
    float depth = max(0.5 + seen.z + (lift + 0.7 * cascade.w) * shadow_axes[2].w, 0.0);
    vec2 at = across * 0.5 + 0.5;
#if FINE
    // A tent three texels wide, from four filtered taps.
    vec2 texels = at * shadow_axes[0].w + 0.5;
    vec2 part = fract(texels);
    vec2 low_weight = 3.0 - 2.0 * part, high_weight = 1.0 + 2.0 * part;
    vec2 low = (floor(texels) - 1.5 + (2.0 - part) / low_weight) * shadow_axes[1].w;
    vec2 high = (floor(texels) + 0.5 + part / high_weight) * shadow_axes[1].w;
    float lit = (low_weight.y * (low_weight.x * shadow_tap(low, layer, depth) +
                                 high_weight.x * shadow_tap(vec2(high.x, low.y), layer, depth)) +
                 high_weight.y * (low_weight.x * shadow_tap(vec2(low.x, high.y), layer, depth) +
                                  high_weight.x * shadow_tap(high, layer, depth))) / 16.0;
#else
    float lit = shadow_tap(at, layer, depth);
#endif
    float fade = layer == float(CASCADES - 1) ? saturate(10.0 * max(abs(across.x), abs(across.y)) - 8.9) : 0.0;
    return mix(lit, 1.0, fade);
}
#else
float sunniness(vec3 place, vec3 normal, float lift) { return 1.0; }
#endif

vec3 ambient(float upward) { return mix(ground_light.rgb, sky_light.rgb, 0.5 + 0.5 * upward); }

// Of light from one direction: Lambert's term, and GGX's.
vec3 reflected(Surface surface, vec3 diffuse, vec3 mirror, vec3 to_eye, vec3 to_light) {
    float facing = saturate(dot(surface.normal, to_light));
#if GLOSS
    vec3 halfway = normalize(to_light + to_eye);
    float spread = pow(max(surface.roughness, 0.0525), 4.0);
    float aligned = saturate(dot(surface.normal, halfway));
    float seen = saturate(dot(surface.normal, to_eye));
    float peak = aligned * aligned * (spread - 1.0) + 1.0;
    float masking = facing * sqrt(mix(seen * seen, 1.0, spread)) + seen * sqrt(mix(facing * facing, 1.0, spread));
    vec3 fresnel = mix(mirror, vec3(1), pow(1.0 - saturate(dot(to_eye, halfway)), 5.0));
    return facing * (diffuse + fresnel * (0.5 * spread / max(peak * peak * masking, 1e-12)));
#else
    return facing * diffuse;
#endif
}

vec3 lit(Surface surface, float sun) {
    vec3 to_eye = toward_eye(surface.place);
    vec3 diffuse = surface.color, mirror = vec3(0);
    vec3 light = vec3(0);
#if GLOSS
    diffuse *= 1.0 - surface.metalness;
    mirror = mix(vec3(0.04), surface.color, surface.metalness);
    light = mirror * ambient(mix(reflect(-to_eye, surface.normal).y, surface.normal.y, surface.roughness));
#endif
    light = (light + diffuse * ambient(surface.normal.y)) * surface.openness;
    for (int i = 0; i < SUNS; i++)
        light += sun_colors[i].rgb * (i == 0 ? sun : 1.0) *
                 reflected(surface, diffuse, mirror, to_eye, sun_directions[i].xyz);
    for (int i = 0; i < LAMPS; i++) {
        vec3 to_lamp = lamp_places[i].xyz - surface.place;
        float square = max(dot(to_lamp, to_lamp), 1e-8);
        to_lamp *= inversesqrt(square);
        float spent = square * lamp_places[i].w;
        float window = saturate(1.0 - spent * spent);
        float cone = smoothstep(0.0, 1.0, dot(lamp_cones[i], vec4(to_lamp, 1)));
        light += lamp_colors[i].rgb * (window * window * cone / max(pow(square, lamp_colors[i].w), 0.01)) *
                 reflected(surface, diffuse, mirror, to_eye, to_lamp);
    }
    return light;
}

// Stephen Hill's fit of the ACES curves, exposed as three.js exposes it.
vec3 filmic(vec3 light) {
    light = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777) * (light / 0.6);
    light = (light * (light + 0.0245786) - 0.000090537) / (light * (0.983729 * light + 0.4329510) + 0.238081);
    return mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602) * light;
}

vec3 developed(vec3 light) {
#if FILMIC
    light = filmic(light);
#endif
    return encoded(light);
}

vec3 fogged(vec3 color, vec3 place) { return mix(fog_color.rgb, color, clearness(place)); }

// As shown on the screen, without the sun.
vec3 sky_toward(vec3 direction) {
    float low = 1.0 - saturate(direction.y);
    low *= low;
    low *= low;
#if SKYBOX
    vec2 at = vec2(atan(direction.z, direction.x) / (2.0 * PI) + 0.5 + skybox.x, acos(clamp(direction.y, -1.0, 1.0)) / PI);
    low *= low;
    return mix(textureLod(skybox_map, at, skybox.y).rgb, horizon.rgb, low * low * skybox.z);
#else
    return mix(zenith.rgb, horizon.rgb, low * sqrt(low));
#endif
}
