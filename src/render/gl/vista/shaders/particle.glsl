PASSED vec2 from_centre;
flat PASSED vec4 color; // alpha is multiplied in

#if VERTEX
layout(location = 0) in vec4 spot_place;
layout(location = 1) in vec4 spot_color;
layout(location = 2) in float hiding;

void main() {
    from_centre = strip_corner();
    color = vec4(mix(fog_color.rgb * hiding, encoded(spot_color.rgb), clearness(spot_place.xyz)), hiding) * spot_color.a;
    gl_Position = to_clip * vec4(spot_place.xyz + (right.xyz * from_centre.x + up.xyz * from_centre.y) * spot_place.w, 1);
}
#else
void main() {
    float body = saturate(1.0 - dot(from_centre, from_centre));
    result = color * (body * body);
}
#endif
