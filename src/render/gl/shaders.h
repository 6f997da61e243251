/* The painter's shaders. Texels are fetched by number and never filtered, so a sprite has no fringe from its
 * neighbours on a page. */
#ifndef DIO_RENDER_GL_SHADERS_H
#define DIO_RENDER_GL_SHADERS_H

// clang-format off
static const char DIO_VERTEX_SHADER[] =
    "#version 330 core\n"
    "uniform vec4 to_clip;\n"
    "layout(location = 0) in vec4 corner;\n" /* the pixel, then the texel */
    "layout(location = 1) in vec4 corner_area;\n"
    "layout(location = 2) in vec4 corner_color;\n"
    "out vec2 texel;\n"
    "flat out vec4 area, color;\n"
    "void main() {\n"
    "    texel = corner.zw;\n"
    "    area = corner_area;\n"
    "    color = vec4(corner_color.rgb * corner_color.a, corner_color.a);\n"
    "    gl_Position = vec4(corner.xy * to_clip.xy + to_clip.zw, 0, 1);\n"
    "}\n";

/* An area's width is negative if it repeats, and 0 for a flat colour. */
static const char DIO_SPRITE_SHADER[] =
    "#version 330 core\n"
    "uniform sampler2D page;\n"
    "in vec2 texel;\n"
    "flat in vec4 area, color;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec2 size = abs(area.zw);\n"
    "    vec2 at = area.z < 0 ? mod(texel, size) : texel;\n"
    "    vec4 found = texelFetch(page, ivec2(area.xy + clamp(at, vec2(0.5), size - 0.5)), 0);\n"
    "    result = area.z == 0 ? color : found * color;\n"
    "}\n";

/* A crossfade: the weighted sum of up to four frames. Here `texel` is in pixels from the shape's first corner. */
static const char DIO_MIX_SHADER[] =
    "#version 330 core\n"
    "uniform sampler2D pages[4];\n"
    "uniform vec4 areas[4], us[4], vs[4];\n" /* us[i].w is the weight */
    "in vec2 texel;\n"
    "flat in vec4 area, color;\n"
    "out vec4 result;\n"
    "vec4 share(sampler2D page, int i) {\n"
    "    vec2 at = vec2(dot(us[i].xyz, vec3(texel, 1)), dot(vs[i].xyz, vec3(texel, 1)));\n"
    "    bool inside = all(greaterThanEqual(at, vec2(0))) && all(lessThan(at, areas[i].zw));\n"
    "    return inside ? texelFetch(page, ivec2(areas[i].xy + floor(at)), 0) * us[i].w : vec4(0);\n"
    "}\n"
    "void main() {\n"
    "    result = (share(pages[0], 0) + share(pages[1], 1) + share(pages[2], 2) + share(pages[3], 3)) * color;\n"
    "}\n";
// clang-format on

#endif
