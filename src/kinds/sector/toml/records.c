/* Every key of the sector format. */
#include "kinds/sector/toml/records.h"

#include "kinds/sector/toml/toml_level.h"

#define FIELD(key, member, type, ...)                                                                        \
    { key, offsetof(RECORD, member), DIO_FIELD_##type, __VA_ARGS__ }
#define SCHEMA(name, fields)                                                                                 \
    { name, fields, DIO_COUNT(fields) }
#define FROM(low) .min = (low), .max = DIO_LARGEST_NUMBER

#define SHADE                                                                                                \
    FIELD("shade", shade, NUMBER, "Taken from the light here; negative brightens.", .min = -8, .max = 8)

/* In the order of DioLighting, DioTrigger and DioThingType. */
static const char *const lightings[] = {"even", "doom", NULL};
static const char *const triggers[] = {"use", "touch", "loop", NULL};
static const char *const thing_types[] = {"face", "wall", "flat", "voxel", NULL};
static const char *const exit_triggers[] = {"touch", "use", NULL};

// clang-format off
#define RECORD DioFadeRecord
static const DioField fade_fields[] = {
    FIELD("start", start, NUMBER, "Depth at which the fade begins.", FROM(0)),
    FIELD("end", end, NUMBER, "Depth at which only the fade's colour is left.", .required = true, FROM(0)),
    FIELD("color", color, COLOR, "What distant things fade to; black by default."),
};
#undef RECORD

#define RECORD DioPlayerRecord
static const DioField player_fields[] = {
    FIELD("sector", sector, NAME, "The starting sector; \"main\" by default."),
    FIELD("x", x, NUMBER, "Where the eye starts."),
    FIELD("y", y, NUMBER, "Where the eye starts."),
    FIELD("z", z, NUMBER, "The height of the eye, not of the feet."),
    FIELD("angle", angle, NUMBER, "Heading in radians: 0 faces +x, and more turns right."),
    FIELD("eyeHeight", eye_height, NUMBER, "Height of the eye over the feet.", .initial = 1.5, .min = 0.1, .max = 100),
    FIELD("height", height, NUMBER, "Height of the body; eyeHeight + 0.15 by default.", .computed = true, .min = 0.1, .max = 200),
    FIELD("radius", radius, NUMBER, "Radius of the body.", .initial = 0.3, .min = 0.05, .max = 10),
    FIELD("step", step, NUMBER, "The highest step that is climbed without a jump.", .initial = 0.6, .min = 0, .max = 100),
    FIELD("speed", speed, NUMBER, "Walking speed, in units a second.", .initial = 4.5, .min = 0, .max = 100),
    FIELD("jump", jump, NUMBER, "Height of a jump.", .initial = 1, .min = 0, .max = 20),
    FIELD("reach", reach, NUMBER, "How far away a door, a lift or a switch can be used.", .initial = 1.6, .min = 0.1, .max = 20),
};
#undef RECORD

#define RECORD DioFlatRecord
static const DioField flat_fields[] = {
    FIELD("z", z, NUMBER, "Height."),
    FIELD("tilt", tilt, NUMBERS, "[dx, dy]: the rise for each unit of x and y, from the border's first vertex."),
    FIELD("texture", texture, NAME, "\"NAME\", \"NAME su,sv\" or \"NAME su,sv ou,ov\". Required unless there is a next."),
    FIELD("isRelative", is_relative, BOOLEAN, "Start the texture at the sector's first vertex."),
    FIELD("angle", angle, NUMBER, "Turn of the texture, in degrees."),
    SHADE,
    FIELD("parallax", parallax, BOOLEAN, "Draw the texture as sky."),
    FIELD("backdrop", backdrop, BOOLEAN, "Draw the texture as the sky of Doom and Build, whose rows stay level."),
    FIELD("next", next, NAME_OR_PAIR, "Open into another storey: \"UP-DOWN\" or [\"UP\", \"DOWN\"], the same on both sides."),
};
#undef RECORD

#define RECORD DioSlopeRecord
static const DioField slope_fields[] = {
    FIELD("z", z, NUMBERS, "For each border vertex, how far the floor rises or the ceiling drops.", .required = true),
    FIELD("sidewall", sidewall, NAME, "Texture of the wedge's sides.", .required = true),
    FIELD("isRelative", is_relative, BOOLEAN, "Lean the sides' texture with the slope."),
};
#undef RECORD

#define RECORD DioMoverRecord
#define MOVER_FIELDS \
    FIELD("speed", speed, NUMBER, "Units a second.", .initial = 2.5, .min = 0.01, .max = 20), \
    FIELD("wait", wait, NUMBER, "Seconds before it goes back; 0 stays until it is used again.", .initial = 3, FROM(0)), \
    FIELD("trigger", trigger, CHOICE, "Besides the use key: nothing, the player's touch, or a timer.", .choices = triggers), \
    FIELD("tag", tag, NAME, "A name for switches and tripwires to call. Those that share it move together.")
static const DioField door_fields[] = {
    FIELD("to", to, NUMBER, "The ceiling's z when open; by default the lowest ceiling next to it.", .computed = true),
    MOVER_FIELDS,
};
static const DioField lift_fields[] = {
    FIELD("to", to, NUMBER, "The floor's z at the other end.", .required = true),
    MOVER_FIELDS,
};
#undef RECORD

#define RECORD DioWallRecord
#define WALL_FIELDS \
    FIELD("texture", texture, NAME, "Texture of a solid wall, or of both steps of a portal."), \
    FIELD("next", next, NAME, "Makes it a portal into this sector."), \
    FIELD("upper", upper, NAME, "Texture of a portal's upper step."), \
    FIELD("lower", lower, NAME, "Texture of a portal's lower step."), \
    FIELD("bare", bare, BOOLEAN, "A step with no texture shows the flat beyond it; under one sky, nothing."), \
    FIELD("middle", middle, NAME, "A see-through texture across a portal, seen from this side."), \
    FIELD("middleHeight", middle_height, NUMBER, "Makes the middle a railing this high.", .computed = true, FROM(0.001)), \
    FIELD("middleZ", middle_z, NUMBERS, "[bottom, top]: the heights between which the middle hangs."), \
    FIELD("switch", switch_tag, NAME, "The tag of the doors and lifts that using this wall calls."), \
    FIELD("tripwire", tripwire, NAME, "The tag of those that going through it from this side calls."), \
    FIELD("solid", solid, BOOLEAN, "Whether the portal stops the player; by default, if it has a middle.", .computed = true), \
    FIELD("parallax", parallax, BOOLEAN, "Draw a solid wall, or a portal's upper step, as sky.")
static const DioField subwall_fields[] = {
    WALL_FIELDS,
    FIELD("z", z, NUMBER, "Top of the band, from the floor of the wall's own sector. Not for the last.", .computed = true),
};
static const DioField wall_fields[] = {
    WALL_FIELDS,
    SHADE,
    FIELD("walls", walls, TABLES, "Makes it a stack of subwalls, lowest first.", .element = &dio_subwall_schema),
};
#undef RECORD

#define RECORD DioLoopRecord
static const DioField loop_fields[] = {
    FIELD("name", name, NAME, "\"border\" is the outline; any other name is a hole.", .required = true),
    FIELD("v", v, NUMBERS, "x0,y0, x1,y1, ...: clockwise with y down for the border, anticlockwise for a hole.", .required = true),
    FIELD("walls", walls, TABLES, "One for each vertex; wall i runs from vertex i to the next.", .required = true, .element = &dio_wall_schema),
};
static const DioField fence_fields[] = {
    FIELD("v", v, NUMBERS, "x0,y0, x1,y1: its two ends.", .required = true),
    FIELD("walls", walls, TABLES, "Its two faces: from the first end to the second, and back.", .required = true, .element = &dio_wall_schema),
};
#undef RECORD

#define RECORD DioPlacementRecord
static const DioField placement_fields[] = {
    FIELD("thing", thing, NAME, "The name of a [things.NAME] definition, or of what the script defines.", .required = true),
    FIELD("x", x, NUMBER, "Its centre.", .required = true),
    FIELD("y", y, NUMBER, "Its centre.", .required = true),
    FIELD("z", z, NUMBER, "Its centre, or a voxel model's base.", .required = true),
    FIELD("w", w, NUMBER, "Width, or a voxel model's scale along its x.", .initial = 1, FROM(0)),
    FIELD("h", h, NUMBER, "Height, or a voxel model's scale along its y.", .initial = 1, FROM(0)),
    FIELD("d", d, NUMBER, "A voxel model's scale upwards.", .initial = 1, FROM(0)),
    FIELD("angle", angle, NUMBER, "Turn about z, in degrees."),
    SHADE,
    FIELD("doubleSide", double_side, BOOLEAN, "Show a wall sprite from behind too.", .initial = 1),
    FIELD("floor", floor, BOOLEAN, "Show a flat sprite's top.", .initial = 1),
    FIELD("ceiling", ceiling, BOOLEAN, "Show a flat sprite's underside.", .initial = 1),
    FIELD("name", name, NAME, "What a script finds it by; the definition's name by default."),
    FIELD("properties", properties, ANY, "A table of values for a thing that the script defines."),
};
#undef RECORD

#define RECORD DioSpotRecord
static const DioField spot_fields[] = {
    FIELD("name", name, NAME, "Unique; doors lead to it by this.", .required = true),
    FIELD("x", x, NUMBER, "Where it is, on the sector's floor.", .required = true),
    FIELD("y", y, NUMBER, "Where it is, on the sector's floor.", .required = true),
    FIELD("angle", angle, NUMBER, "The heading of a player who arrives, in degrees."),
    FIELD("radius", radius, NUMBER, "Half the side of the square that it covers.", .initial = 0.5, FROM(0)),
    FIELD("to", to, STRING, "Makes it an exit, to \"FILE\", \"FILE#SPOT\" or \"#SPOT\"."),
    FIELD("trigger", trigger, CHOICE, "The exit is taken by walking into it, or with the use key.", .choices = exit_triggers),
};
#undef RECORD

#define RECORD DioSectorRecord
static const DioField sector_fields[] = {
    FIELD("name", name, NAME, "Unique; case matters.", .required = true),
    FIELD("light", light, NUMBER, "Ambient light, 0 to 1. A level with no light at all is fully lit."),
    FIELD("dimming", dimming, NUMBER, "Light lost with each unit of depth.", .min = 0, .max = 100),
    FIELD("irregular", irregular, BOOLEAN, "Take its shape, heights and portals as they are, unchecked."),
    FIELD("slopeFloor", slope_floor, TABLE, "A wedge standing on the floor.", .element = &dio_slope_schema),
    FIELD("slopeCeil", slope_ceiling, TABLE, "A wedge hanging from the ceiling.", .element = &dio_slope_schema),
    FIELD("door", door, TABLE, "Makes the ceiling rise and fall.", .element = &dio_door_schema),
    FIELD("lift", lift, TABLE, "Makes the floor rise and fall.", .element = &dio_lift_schema),
    FIELD("floor", floor, TABLE, "The floor.", .required = true, .element = &dio_floor_schema),
    FIELD("ceiling", ceiling, TABLE, "The ceiling.", .required = true, .element = &dio_ceiling_schema),
    FIELD("loops", loops, TABLES, "The border and any holes.", .required = true, .element = &dio_loop_schema),
    FIELD("fences", fences, TABLES, "Walls with this sector on both sides.", .element = &dio_fence_schema),
    FIELD("things", things, TABLES, "Things that stand in this sector.", .element = &dio_placement_schema),
    FIELD("spots", spots, TABLES, "Named places, and exits to other worlds.", .element = &dio_spot_schema),
};
#undef RECORD

#define RECORD DioClipRecord
static const DioField clip_fields[] = {
    FIELD("frames", frames, NAMES, "Image names.", .required = true),
    FIELD("times", times, NUMBERS, "A relative length for each frame; equal by default.", FROM(0)),
    FIELD("fps", fps, NUMBER, "Frames a second, on average.", .initial = 12, .min = 0.001, .max = 1000),
    FIELD("directional", directional, BOOLEAN, "Each frame is eight images; as the definition by default.", .computed = true),
};
#undef RECORD

#define RECORD DioDefinitionRecord
#define CELLS .computed = true, .min = 1, .max = 16384
static const DioField definition_fields[] = {
    FIELD("type", type, CHOICE, "Faces the camera, stands fixed, lies level, or is a block of cells.", .choices = thing_types),
    FIELD("texture", texture, NAME, "An image's name. Required unless there are clips or an animation."),
    FIELD("directional", directional, BOOLEAN, "A face sprite of eight views: images NAME1 to NAME8, or an animation's clips."),
    FIELD("solid", solid, BOOLEAN, "Stops the player, as an upright cylinder."),
    FIELD("bright", bright, BOOLEAN, "Neither the sector's light nor distance dims it."),
    FIELD("overlapsFlats", overlaps_flats, BOOLEAN, "A face sprite that reaches into its floor or ceiling is drawn over it."),
    FIELD("clips", clips, NAMED_TABLES, "Named runs of frames.", .element = &dio_clip_schema),
    FIELD("animation", animation, STRING, "An .anim.json, or an export of Aseprite or TexturePacker, in place of clips."),
    FIELD("clip", clip, NAME, "The clip that plays, or the animation's state to start in; the first by default."),
    FIELD("w", w, INTEGER, "A voxel model's cells along its y.", CELLS),
    FIELD("h", h, INTEGER, "A voxel model's cells along its x.", CELLS),
    FIELD("d", d, INTEGER, "A voxel model's cells upwards.", CELLS),
};
#undef RECORD

#define RECORD DioLightRecord
static const DioField light_fields[] = {
    FIELD("sector", sector, NAME, "The sector that holds it.", .required = true),
    FIELD("x", x, NUMBER, "Where it is.", .required = true),
    FIELD("y", y, NUMBER, "Where it is.", .required = true),
    FIELD("z", z, NUMBER, "Where it is.", .required = true),
    FIELD("falloff", falloff, NUMBER, "It adds 1 / (1 + falloff * distance).", FROM(0)),
};
#undef RECORD

#define RECORD DioLevelRecord
static const DioField level_fields[] = {
    FIELD("version", version, INTEGER, "Version of the format.", .initial = 1, FROM(1)),
    FIELD("name", name, NAME, "The level's name; the file's by default."),
    FIELD("assets", assets, NAME, "A folder of images, from the level's own, searched before the usual ones."),
    FIELD("pixelAspect", pixel_aspect, NUMBER, "Vertical stretch of the picture.", .initial = 1, .min = 0.1, .max = 10),
    FIELD("lighting", lighting, CHOICE, "A sector's light is even, or brighter near the eye as in Doom.", .choices = lightings),
    FIELD("mipmaps", mipmaps, BOOLEAN, "Smooth distant walls and floors, so that they do not shimmer."),
    FIELD("fade", fade, TABLE, "Fade with distance.", .element = &dio_fade_schema),
    FIELD("player", player, TABLE, "Where the player starts, and the body's size.", .element = &dio_player_schema),
    FIELD("sectors", sectors, TABLES, "The rooms.", .required = true, .element = &dio_sector_schema),
    FIELD("things", things, NAMED_TABLES, "Definitions of things, by name.", .element = &dio_definition_schema),
    FIELD("lights", lights, TABLES, "Point lights, which cast shadows.", .element = &dio_light_schema),
};
#undef RECORD

const DioSchema dio_level_schema = SCHEMA("level", level_fields);
const DioSchema dio_fade_schema = SCHEMA("fade", fade_fields);
const DioSchema dio_player_schema = SCHEMA("player", player_fields);
const DioSchema dio_sector_schema = SCHEMA("sector", sector_fields);
const DioSchema dio_floor_schema = SCHEMA("floor", flat_fields);
const DioSchema dio_ceiling_schema = SCHEMA("ceiling", flat_fields);
const DioSchema dio_slope_schema = SCHEMA("slope", slope_fields);
const DioSchema dio_door_schema = SCHEMA("door", door_fields);
const DioSchema dio_lift_schema = SCHEMA("lift", lift_fields);
const DioSchema dio_loop_schema = SCHEMA("loop", loop_fields);
const DioSchema dio_fence_schema = SCHEMA("fence", fence_fields);
const DioSchema dio_wall_schema = SCHEMA("wall", wall_fields);
const DioSchema dio_subwall_schema = SCHEMA("subwall", subwall_fields);
const DioSchema dio_placement_schema = SCHEMA("thing", placement_fields);
const DioSchema dio_spot_schema = SCHEMA("spot", spot_fields);
const DioSchema dio_definition_schema = SCHEMA("definition", definition_fields);
const DioSchema dio_clip_schema = SCHEMA("clip", clip_fields);
const DioSchema dio_light_schema = SCHEMA("light", light_fields);
// clang-format on
