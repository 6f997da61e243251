#define FARTHEST_DEPTH own[0].x

PASSED vec3 ray;

#if VERTEX
void main() {
    vec2 corner = strip_corner();
    ray = forward.xyz + right.xyz * (right.w * corner.x) + up.xyz * (up.w * corner.y);
    gl_Position = vec4(corner, FARTHEST_DEPTH, 1);
}
#else
void main() {
    vec3 direction = normalize(ray);
    vec3 color = sky_toward(direction);
#if SUNS && !SKYBOX
    vec3 off_sun = direction - sun_directions[0].xyz;
    float square = dot(off_sun, off_sun);
    float glare = 0.35 / (1.0 + 60.0 * square) * saturate(1.0 - 2.0 * square) + saturate(3.0 - 9000.0 * square);
    vec3 sunlight = sqrt(min(2.0 * sun_colors[0].rgb, 1.0));
    color = mix(color, vec3(1), sunlight * min(glare, 1.0) * saturate(20.0 * direction.y) * zenith.w);
#endif
    result = vec4(color, 1);
}
#endif
