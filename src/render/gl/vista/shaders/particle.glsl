// A particle that adds light fills a share of the room left in each channel, so a plume does not burn out at once.
PASSED vec2 from_centre;
flat PASSED vec3 color, cover; // alpha is multiplied in

#if VERTEX
layout(location = 0) in vec4 spot_place;
layout(location = 1) in vec4 spot_color;
layout(location = 2) in float hiding;

void main() {
    vec3 place = spot_place.xyz;
    vec3 shown = hiding > 0.0 ? encoded(spot_color.rgb) : clamp(spot_color.rgb, 0.0, 1.0);
    color = mix(fog_color.rgb * hiding, shown, clearness(place)) * spot_color.a;
    cover = hiding > 0.0 ? vec3(spot_color.a) : color;
    from_centre = strip_corner();
    gl_Position = to_clip * vec4(place + (right.xyz * from_centre.x + up.xyz * from_centre.y) * spot_place.w, 1);
}
#else
layout(location = 0, index = 1) out vec4 hidden;

void main() {
    float body = saturate(1.0 - dot(from_centre, from_centre));
    result = vec4(color, 0) * (body * body);
    hidden = vec4(cover, 0) * (body * body);
}
#endif
