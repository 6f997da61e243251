/* The keys of a level: one table for each element. */
#include "assets/conversion.h"
#include "kinds/level2d/format.h"
#include "kinds/level2d/tiles/tiles.h"

#include <float.h>

#define FINITE .min = -FLT_MAX, .max = FLT_MAX
#define ABOVE_ZERO .positive = true, .max = FLT_MAX
#define SCHEMA(name, fields)                                                                                 \
    { name, fields, DIO_COUNT(fields) }

// clang-format off
#define FIELD(...) DIO_FIELD(DioGeometryRecord, __VA_ARGS__)
#define SIZE_FIELDS \
    FIELD(width, "width", NUMBER, "In units.", .required = true, ABOVE_ZERO), \
    FIELD(height, "height", NUMBER, "In units.", .required = true, ABOVE_ZERO), \
    FIELD(y_up, "yUp", BOOLEAN, "Whether y runs up the screen.", .required = true)

static const DioField rect_fields[] = {
    FIELD(x, "x", NUMBER, "The left edge.", .required = true, FINITE),
    FIELD(y, "y", NUMBER, "The edge with the lesser y.", .required = true, FINITE),
    SIZE_FIELDS,
};
static const DioField rot_rect_fields[] = {
    FIELD(x, "cx", NUMBER, "The centre.", .required = true, FINITE),
    FIELD(y, "cy", NUMBER, "The centre.", .required = true, FINITE),
    FIELD(angle, "angle", NUMBER, "Degrees, counter-clockwise on the screen.", .required = true, FINITE),
    SIZE_FIELDS,
};
static const DioField point_fields[] = {
    FIELD(x, "x", NUMBER, "In units.", .required = true, FINITE),
    FIELD(y, "y", NUMBER, "In units.", .required = true, FINITE),
};
static const DioField parallax_fields[] = {
    FIELD(x, "x", NUMBER, "0 is pinned to the screen, and 1 moves with the world."),
    FIELD(y, "y", NUMBER, "0 is pinned to the screen, and 1 moves with the world."),
};
static const DioField pixel_size_fields[] = {
    FIELD(x, "x", INTEGER, "Pixels across a unit.", .required = true, .positive = true, .max = INT32_MAX),
    FIELD(y, "y", INTEGER, "Pixels down a unit.", .required = true, .positive = true, .max = INT32_MAX),
};
#undef FIELD

#define FIELD(...) DIO_FIELD(DioObjectRecord, __VA_ARGS__)
#define RECT_FIELDS \
    FIELD(rect, "rect", TABLE, "An upright rectangle.", .element = &dio_rect_schema), \
    FIELD(rot_rect, "rotRect", TABLE, "A rectangle at any angle.", .element = &dio_rot_rect_schema)
#define PICTURE_FIELDS \
    FIELD(layer, "layer", INTEGER, "Higher layers are drawn over lower ones.", .computed = true, .min = INT32_MIN, .max = INT32_MAX), \
    FIELD(sprite, "sprite", STRING, "The picture's name; empty for none."), \
    FIELD(tile, "tile", ANY, "A tile to show in place of a sprite."), \
    FIELD(seamless, "seamless", BOOLEAN, "The sprite repeats instead of stretching.", .computed = true)

static const char *const contents[] = {"", "coin", "powerup", "life", "starman", NULL};
static const char *const triggers[] = {"touch", "use", NULL};
static const char *const facings[] = {"right", "up", "left", "down", NULL};
static const DioField object_fields[] = {
    FIELD(category, "category", INTEGER, "An index into categories, from 0.", .required = true, FINITE),
    FIELD(name, "name", STRING, "Singles the object out; empty for none."),
    RECT_FIELDS,
    FIELD(multiline, "multiline", TABLES, "An open line through two points or more.", .element = &dio_point_schema),
    FIELD(own, "properties", ANY, "Your own data, which no rule set reads."),
    PICTURE_FIELDS,
    FIELD(color, "color", RGBA, "A flat colour."),
    FIELD(opacity, "opacity", NUMBER, "Of a decoration.", .initial = 1, .max = 1),
    FIELD(hidden, "hidden", BOOLEAN, "The decoration is not drawn."),
    FIELD(vertical, "vertical", BOOLEAN, "The lift goes down and up, not right and left.", .initial = 1),
    FIELD(range, "range", NUMBER, "The lift turns back half this far from its start.", .initial = 3, ABOVE_ZERO),
    FIELD(invincible, "invincible", BOOLEAN, "The player's touch knocks enemies out.", .initial = 1),
    FIELD(rises_right, "risesRight", BOOLEAN, "The slope's high end is on the right.", .initial = 1),
    FIELD(content, "content", CHOICE, "What the block gives when it is struck.", .choices = contents),
    FIELD(text, "text", STRING, "What the NPC says."),
    FIELD(patrol_rect, "patrolRect", TABLE, "The soldier walks its corners.", .element = &dio_rect_schema),
    FIELD(sight, "sight", NUMBER, "The soldier gives chase within this many units.", .initial = 8, .max = 64),
    FIELD(to, "to", STRING, "Where the door leads: FILE, FILE#SPOT or #SPOT."),
    FIELD(trigger, "trigger", CHOICE, "Whether the player walks into the door, or presses use.", .choices = triggers),
    FIELD(facing, "facing", CHOICE, "The way that a player who arrives here faces.", .computed = true, .choices = facings),
};
static const DioField image_fields[] = {RECT_FIELDS, PICTURE_FIELDS};
#undef FIELD

#define FIELD(...) DIO_FIELD(DioOverlayRecord, __VA_ARGS__)
static const char *const placements[] = {"background", "foreground", NULL};
static const DioField overlay_fields[] = {
    FIELD(placement, "placement", CHOICE, "Behind the world or over it.", .required = true, .choices = placements),
    FIELD(sprite, "sprite", STRING, "The picture's name.", .required = true),
    FIELD(parallax, "parallax", TABLE, "How much it moves with the camera.", .element = &dio_parallax_schema),
    FIELD(seamless, "seamless", BOOLEAN, "It repeats sideways."),
};
#undef FIELD

#define FIELD(...) DIO_FIELD(DioSceneRecord, __VA_ARGS__)
static const DioField scene_fields[] = {
    FIELD(rect, "rect", TABLE, "The world's bounds; its yUp holds for the whole scene.", .required = true, .element = &dio_rect_schema),
    FIELD(pixel_unit_size, "pixelUnitSize", TABLE, "Art pixels in a unit.", .required = true, .element = &dio_pixel_size_schema),
    FIELD(dt, "dt", NUMBER, "Seconds in a step.", .required = true, ABOVE_ZERO),
    FIELD(view, "view", TABLE, "What the camera sees at first.", .element = &dio_rect_schema),
    FIELD(background_color, "backgroundColor", RGBA, "Behind the world, and over background overlays."),
    FIELD(death_y, "deathY", NUMBER, "In slopes, a line at this height kills the player.", .initial = 4, FINITE),
    FIELD(wake_distance, "wakeDistance", NUMBER, "What is further than this from the view stands still.", .initial = 64, .max = FLT_MAX),
};
#undef FIELD

#define FIELD(...) DIO_FIELD(DioTopRecord, __VA_ARGS__)
static const char *const games[] = {"platformer", "slopes", "physics", "rpg", "none", NULL};
static const DioField top_fields[] = {
    FIELD(categories, "categories", NAMES, "The names that objects refer to by index.", .required = true),
    FIELD(objects, "objects", TABLES, "The regions.", .required = true, .element = &dio_object_schema),
    FIELD(scene, "scene", TABLE, "Bounds, scale and time.", .required = true, .element = &dio_scene_schema),
    FIELD(game, "game", CHOICE, "The rule set; without it, the categories in use decide.", .computed = true, .choices = games),
    FIELD(name, "name", ANY, "The window's title."),
    FIELD(background_images, "backgroundImages", ANY, "Pictures fixed in the world.", .element = &dio_image_schema),
    FIELD(overlays, "overlays", ANY, "Layers of the screen, in physics.", .element = &dio_overlay_schema),
    FIELD(tilesets, "tilesets", TABLES, "The pictures that tiles are cut from.", .element = &dio_tileset_schema),
    FIELD(tile_layers, "tileLayers", TABLES, "Grids of tiles.", .element = &dio_tile_layer_schema),
    FIELD(version, "formatVersion", INTEGER, "The format's version.", .initial = DIO_LEVEL2D_VERSION, .min = 1, .max = 1e6),
    FIELD(core_version, "core_version", ANY, "A note left by the editor that wrote the file."),
    FIELD(converted, DIO_JSON_SEAL_KEY, ANY, "By this checksum, convert knows a file that it may replace."),
    FIELD(schema, "$schema", ANY, "For text editors."),
};
// clang-format on

const DioSchema dio_rect_schema = SCHEMA("rectangle", rect_fields);
const DioSchema dio_rot_rect_schema = SCHEMA("rotated rectangle", rot_rect_fields);
const DioSchema dio_point_schema = SCHEMA("point", point_fields);
const DioSchema dio_parallax_schema = SCHEMA("parallax", parallax_fields);
const DioSchema dio_pixel_size_schema = SCHEMA("pixel size", pixel_size_fields);
const DioSchema dio_object_schema = {"object", object_fields, DIO_COUNT(object_fields), .open = true};
const DioSchema dio_image_schema = SCHEMA("image", image_fields);
const DioSchema dio_overlay_schema = SCHEMA("overlay", overlay_fields);
const DioSchema dio_scene_schema = SCHEMA("scene", scene_fields);
const DioSchema dio_level2d_schema = SCHEMA("level", top_fields);

/* The format's own keys have been checked, and now only pass. */
size_t dio_object_fields(unsigned takes, DioField *fields) {
    size_t count = 0;
    for (size_t i = 0; i < DIO_COUNT(object_fields); i++) {
        bool own = i < DIO_FORMAT_FIELD_COUNT;
        if (!own && !((takes | DIO_TAKES_LAYER) >> (i - DIO_FORMAT_FIELD_COUNT) & 1)) continue;
        fields[count] = object_fields[i];
        if (own) fields[count].type = DIO_FIELD_ANY;
        count++;
    }
    return count;
}
