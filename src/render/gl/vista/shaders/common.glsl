// Begins every shader. Places are in metres from the eye. Light is linear, and is what a white surface that
// faces it shows; the colours of sky and fog are as shown on the screen.
layout(std140) uniform Frame {
    mat4 to_clip;
    vec4 eye;                // x and z, wrapped; w is the time
    vec4 right, up;          // w is half the picture's size
    vec4 forward;            // w is 1 in a view without perspective
    vec4 sky_light, ground_light;
    vec4 sun_directions[4], sun_colors[4]; // the first casts the shadows
    vec4 zenith, horizon;    // zenith.w is 0 under water
    vec4 skybox;             // its turn, its mipmap, and whether haze covers its horizon
    vec4 fog_color;
    vec4 fog;                // thickness by distance and by its square; where linear fog starts, and its rate
    vec4 mist;               // density, thinning with height, the eye's height in it, and patches a metre
    vec4 shadow_axes[3];     // w is the map's side, its inverse, and depth for each metre
    vec4 cascades[4];        // centre, inverse radius, texel
    vec4 lamp_places[8];     // w is the inverse square of the range
    vec4 lamp_colors[8];     // w is half the decay
    vec4 lamp_cones[8];      // a plane on directions to the lamp: 0 at the cone's edge, 1 where it is full
};
uniform vec4 own[8];
uniform sampler2D color_map, glow_map, normal_map, metal_map, noise_map, skybox_map;

const float PI = 3.14159265;

#if VERTEX
#define PASSED out
// Of a strip of four vertices, each -1 or 1.
vec2 strip_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }
#else
#define PASSED in
layout(location = 0) out vec4 result;
#endif

// With several samples a pixel, a value is otherwise guessed far past the edge of a thin triangle.
#if FINE
#define BOUNDED centroid
#else
#define BOUNDED
#endif

float saturate(float value) { return clamp(value, 0.0, 1.0); }

vec3 decoded(vec3 color) {
#if FINE
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
#else
    return color * (color * (color * 0.33 + 0.635) + 0.035);
#endif
}

vec3 encoded(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    vec3 root = sqrt(light); // within a third of a step of sRGB's power, and much cheaper
    vec3 fourth = sqrt(root);
    vec3 curve = 0.662002687 * root + 0.684122060 * fourth - 0.323583601 * sqrt(fourth) - 0.0225411470 * light;
    return mix(curve, light * 12.92, lessThan(light, vec3(0.0031308)));
}

vec3 toward_eye(vec3 place) { return forward.w > 0.0 ? -forward.xyz : -normalize(place); }

// Between -1 and 1, repeating at every whole number.
vec2 wave(vec2 at) {
    vec2 saw = fract(at) * 2.0 - 1.0;
    return 4.0 * saw * (1.0 - abs(saw));
}

// The share of a place's light that reaches the eye.
float clearness(vec3 place) {
#if FOG
    float far = length(place);
    float thickness = far * (fog.x + far * fog.y);
#if MIST
    // The mean, along the ray, of a density that falls off above the mist's base.
    float low = max(mist.z + min(place.y, 0.0), 0.0) * mist.y;
    float rise = max(mist.z + max(place.y, 0.0), 0.0) * mist.y - low;
    float depth = exp(-low) / (1.0 + rise * (0.5 + 0.5 * rise / (rise + 2.5)));
#if FINE
    vec2 at = (place.xz + eye.xz) * mist.w + eye.w * vec2(0.011, 0.007);
    vec2 patches = wave(at + 0.2 * wave(at.yx * 2.0));
    depth *= 1.0 + 0.6 * patches.x * patches.y * sign(mist.w);
#endif
    thickness += mist.x * far * depth;
#endif
    return exp(-thickness) * (1.0 - saturate((far - fog.z) * fog.w));
#else
    return 1.0;
#endif
}
