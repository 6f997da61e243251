/* A record for each table of the format. The tables in records.c say what each key means. */
#ifndef DIO_SECTOR_TOML_RECORDS_H
#define DIO_SECTOR_TOML_RECORDS_H

#include "document/schema.h"

enum { DIO_LEVEL_FORMAT_VERSION = 1 };

typedef struct DioLevelRecord {
    DioValue version, name, assets, pixel_aspect, lighting, mipmaps, fade, player, sectors, things, lights;
} DioLevelRecord;

typedef struct DioFadeRecord {
    DioValue start, end, color;
} DioFadeRecord;

typedef struct DioPlayerRecord {
    DioValue sector, x, y, z, angle, eye_height, height, radius, step, speed, jump, reach;
} DioPlayerRecord;

typedef struct DioSectorRecord {
    DioValue name, light, dimming, irregular, slope_floor, slope_ceiling, door, lift, floor, ceiling, loops,
        fences, things, spots;
} DioSectorRecord;

typedef struct DioFlatRecord {
    DioValue z, tilt, texture, is_relative, angle, shade, parallax, backdrop, next;
} DioFlatRecord;

typedef struct DioSlopeRecord {
    DioValue z, sidewall, is_relative;
} DioSlopeRecord;

typedef struct DioMoverRecord {
    DioValue to, speed, wait, trigger, tag;
} DioMoverRecord;

/* A fence has no name. */
typedef struct DioLoopRecord {
    DioValue name, v, walls;
} DioLoopRecord;

/* Walls have no `z`, and subwalls no `walls` or `shade`. */
typedef struct DioWallRecord {
    DioValue texture, next, upper, lower, bare, middle, middle_height, middle_z, solid, parallax, switch_tag,
        tripwire, shade, walls, z;
} DioWallRecord;

typedef struct DioPlacementRecord {
    DioValue thing, x, y, z, w, h, d, angle, shade, double_side, floor, ceiling, name, properties;
} DioPlacementRecord;

typedef struct DioSpotRecord {
    DioValue name, x, y, angle, radius, to, trigger;
} DioSpotRecord;

typedef struct DioDefinitionRecord {
    DioValue type, texture, directional, solid, bright, overlaps_flats, clips, animation, clip, w, h, d;
} DioDefinitionRecord;

typedef struct DioClipRecord {
    DioValue frames, times, fps, directional;
} DioClipRecord;

typedef struct DioLightRecord {
    DioValue sector, x, y, z, falloff;
} DioLightRecord;

extern const DioSchema dio_fade_schema, dio_player_schema, dio_sector_schema, dio_floor_schema,
    dio_ceiling_schema, dio_slope_schema, dio_door_schema, dio_lift_schema, dio_loop_schema, dio_fence_schema,
    dio_wall_schema, dio_subwall_schema, dio_placement_schema, dio_definition_schema, dio_clip_schema,
    dio_light_schema, dio_spot_schema;

#endif
