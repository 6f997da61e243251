// A texture over the whole frame.
#define UPRIGHT own[0].x
#define VIGNETTE own[0].y
#define VIGNETTE_OFFSET own[0].z
#define GRAIN own[0].w

PASSED vec2 uv;

#if VERTEX
void main() {
    vec2 corner = strip_corner();
    uv = 0.5 + 0.5 * vec2(corner.x, corner.y * UPRIGHT);
    gl_Position = vec4(corner, 0, 1);
}
#else
float speck() {
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    uint bits = (pixel.x * 0x9E3779B1u) ^ (pixel.y * 0x85EBCA77u) ^ (uint(eye.w * 50.0) * 0xC2B2AE3Du);
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return float((bits ^ bits >> 12) * 0x297A2D39u >> 24) / 255.0 - 0.5;
}

void main() {
    result = texture(color_map, uv);
#if VIGNETTED
    float outward = length(uv - 0.5) * sqrt(2.0);
    float dark = saturate((outward - VIGNETTE_OFFSET) / max(1.0 - VIGNETTE_OFFSET, 0.01));
    result.rgb *= 1.0 - saturate(VIGNETTE) * dark * dark;
#endif
#if GRAINY
    result.rgb *= 1.0 + GRAIN * speck();
#endif
#if !BLENDED
    result.a = 1.0;
#endif
}
#endif
