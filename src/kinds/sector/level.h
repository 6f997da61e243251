/* A sector level as every reader leaves it, and questions about its space.
 *
 * x runs right, y down and z up. A sector is the area to the right of its walls. They come in no order, so
 * outlines, holes and the loose lines of a Doom map are all alike here. Only portals connect sectors.
 */
#ifndef DIO_SECTOR_LEVEL_H
#define DIO_SECTOR_LEVEL_H

#include "animation/facing.h"
#include "base/box_tree.h"
#include "base/names.h"
#include "base/source.h"
#include "base/space.h"
#include "kinds/sector/texture.h"

typedef enum DioAnchor { DIO_ANCHOR_FIXED, DIO_ANCHOR_NEXT_FLOOR, DIO_ANCHOR_NEXT_CEILING } DioAnchor;

/* A texture's place in repeats: (a, b) * scale + offset.
 * On a flat, (a, b) is (x, y), turned. On a wall, a runs along it and b down from the anchor's z, or from 0.
 * On the sky, a is the heading in turns and b is minus the tangent of the elevation. */
typedef struct DioMaterial {
    const DioTexture *texture; /* NULL only where there is no grate, or nothing can be seen */
    DioVec2 scale, offset;
    DioAnchor anchor;
    bool sky;
    bool backdrop; /* a sky whose rows stay level on the screen, and which repeats downwards */
} DioMaterial;

/* Baked light, ambient included. A point p lies at (p - origin) * density - 0.5 in samples, where p is
 * (x, y) on a flat and (distance from its start, z) on a wall. Each sample is stored beside the one in the
 * next row, so one 32-bit load gives the four that are blended. */
typedef struct DioLightmap {
    const uint8_t *pairs; /* rows of width + 1 */
    int32_t width, height;
    DioVec2 origin, density;
} DioLightmap;

/* A wall is one band, or several above each other. */
typedef struct DioBand {
    double top;   /* HUGE_VAL for the last */
    int32_t next; /* a sector, or DIO_NONE for a solid band, which shows `upper` */
    bool blocks;  /* nobody passes its grate, or its whole opening if that is not a railing */
    /* A bare step has the material of the flat beyond it, and shows that flat going on where it can. */
    bool bare_upper, bare_lower;
    bool open_sky;                    /* the upper step is bare under one sky, so nothing is there at all */
    int32_t switch_tag, tripwire_tag; /* the movers it calls, or 0 */
    double rail; /* if not 0, the grate is this high, and stands on the opening's bottom */
    DioMaterial upper, lower, middle;
    double middle_bottom, middle_top; /* limits of the grate within the opening */
    double far_start;                 /* the far sector's edge runs back towards us from this distance */
} DioBand;

typedef struct DioWall {
    DioVec2 a, b, direction;
    double length;
    double start; /* distance of `a` along the edge as written, of which this may be a part */
    int32_t sector;
    int32_t band_count;
    DioBand *bands; /* lowest first */
    double shade;   /* taken from the sector's light */
    const DioLightmap *lightmap;
} DioWall;

/* A floor or a ceiling. */
typedef struct DioFlat {
    double z;    /* where it is now; steps use this height even beside a wedge */
    double rest; /* where the file puts it */
    DioMaterial material;
    DioVec2 turn; /* the direction of the texture's a */
    double shade; /* taken from the sector's light */
    const DioLightmap *lightmap;
    const int32_t *beyond; /* for a flat portal, the sectors on its other side */
    int32_t beyond_count;
    bool sloped;
    bool tilted; /* the slope is the flat itself, whose steps follow it, and not a wedge with sides */
    bool sidewall_leans;
    double rise; /* a slope's surface is z + rise + gradient . (x, y) */
    DioVec2 gradient;
    DioMaterial sidewall; /* only its texture and u are used */
} DioFlat;

typedef struct DioSector {
    const char *name;
    DioFlat floor, ceiling;
    int32_t first_wall, wall_count;
    double light;   /* ambient, 0 to 1 */
    double dimming; /* light lost with each unit of depth */
    double skyline; /* nothing that is reached through open sky is higher */
    DioBox box;
    int32_t mover; /* or DIO_NONE */
    int32_t thing_count;
    const int32_t *things; /* those that stand in it or reach into it */
    int32_t first_spot, spot_count;
} DioSector;

/* A position. Sectors may overlap, so the sector is part of it. */
typedef struct DioSpot {
    int32_t sector;
    DioVec2 at;
    double z;
} DioSpot;

typedef enum DioTrigger { DIO_TRIGGER_USE, DIO_TRIGGER_TOUCH, DIO_TRIGGER_LOOP } DioTrigger;

/* A door moves its sector's ceiling and a lift its floor, from `rest` to `target` and back. */
typedef struct DioMover {
    int32_t sector;
    bool door;
    double target, speed;
    double wait; /* seconds at the target; 0 stays there until used again */
    DioTrigger trigger;
    int32_t tag; /* those that share one move together; 0 is none */
} DioMover;

typedef enum DioThingType { DIO_THING_FACE, DIO_THING_WALL, DIO_THING_FLAT, DIO_THING_VOXEL } DioThingType;

/* An outer rectangle of a voxel model. Its axes are the model's x, y and downwards, in cells. */
typedef struct DioVoxelFace {
    int32_t axis;
    bool positive; /* which way along `axis` it looks */
    int32_t corner[3];
    const DioTexture *texture; /* a texel for each cell */
} DioVoxelFace;

/* The axes that a face spans. */
static inline int32_t dio_voxel_s_axis(int32_t axis) {
    return axis == 0;
}
static inline int32_t dio_voxel_t_axis(int32_t axis) {
    return axis == 2 ? 1 : 2;
}

/* What plays a look's images. */
typedef struct DioLookAnimation {
    const struct DioMachine *machine;
    int32_t first_state;
    /* For each of the machine's clips, an image for each frame, or DIO_VIEWS if the look is directional. */
    const DioTexture ***images;
} DioLookAnimation;

typedef struct DioThingLook {
    const char *name;
    DioThingType type;
    bool directional, solid, bright;
    bool overlaps_flats;                 /* a floor or ceiling at the height of its sector's never hides it */
    const DioTexture *images[DIO_VIEWS]; /* only the first unless directional; none if it is not seen */
    int32_t cells[3];
    int32_t face_count;
    const DioVoxelFace *faces;
    const DioLookAnimation *animation; /* may be NULL */
    bool breed;                        /* a script defines it */
    double size[2];                    /* the w and h of a thing that gives none */
} DioThingLook;

typedef struct DioThing {
    const DioThingLook *look;
    DioSpot spot;
    double size[3]; /* w, h, d as written */
    double angle;   /* radians */
    double reach;   /* how far it extends from its spot in plan */
    double shade;
    bool shows_back, shows_top, shows_underside;
    bool removed;
    const DioTexture *const *images; /* in place of the look's, where it has an animator of its own */
} DioThing;

/* What the file says of a thing for a script's sake. Either may be NULL. */
typedef struct DioThingLabel {
    const char *name;
    const struct DioNode *properties; /* lasts only while the level loads */
} DioThingLabel;

/* A place that has a name. It stands on its sector's floor. */
typedef struct DioNamedSpot {
    const char *name;
    int32_t sector, entity;
    DioVec2 at;
    double degrees, radius;
    const char *leads_to; /* NULL unless it is an exit */
    bool by_use;
    DioSpan span; /* of `leads_to` */
} DioNamedSpot;

typedef struct DioLight {
    DioSpot spot;
    double falloff;
} DioLight;

typedef struct DioFade {
    bool enabled;
    double start, end;
    uint32_t color; /* 0x00BBGGRR */
} DioFade;

typedef struct DioBodyShape {
    double eye_height, height, radius, step, speed, jump;
    double reach; /* of the use key: from the eye, in plan */
} DioBodyShape;

typedef enum DioLighting { DIO_LIGHTING_EVEN, DIO_LIGHTING_DOOM } DioLighting;

/* Doom has 32 shades. Each of its 16 light levels starts 4 darker than the last, and 1280 / depth, in its
 * units, are taken off. */
#define DIO_DOOM_GLOW (1280.0F / 32 / 32)
#define DIO_DOOM_LEAST (1.0F / 32)
static inline double dio_doom_light(double light) {
    return 1 - (15 - dio_clamp(floor(light * 16), 0, 15)) * 4 / 32;
}

typedef struct DioTextureName {
    const char *name;
    const DioTexture *texture;
    const struct DioTextureName *next;
} DioTextureName;

typedef struct DioLevel {
    DioSector *sectors;
    DioWall *walls;
    DioThing *things;
    DioThingLabel *labels; /* for each thing of the file */
    DioThingLook *looks;
    DioThingLook *breeds; /* the last of the looks, in the load's order */
    DioNamedSpot *spots;
    DioLight *lights;
    DioMover *movers;
    int32_t sector_count, wall_count, thing_count, look_count, light_count, mover_count, spot_count;
    int32_t file_sector_count; /* an import may split a sector of its file into several */
    const int32_t *towering;   /* things that rise into the sky, where no portal leads to them */
    int32_t towering_count;
    DioNames sector_names;
    const DioTextureName *texture_names; /* for exports */
    DioBoxTree sector_tree;
    DioSpot start;
    double start_yaw;
    DioBodyShape body;
    DioFade fade;
    DioLighting lighting;
    double pixel_aspect;
    double file_axes[3]; /* the file's units along x, y and z in one of ours; angles turn the way y does */
} DioLevel;

static inline bool dio_same_material(const DioMaterial *a, const DioMaterial *b) {
    return a->texture == b->texture && a->sky == b->sky && a->backdrop == b->backdrop &&
           a->scale.x == b->scale.x && a->scale.y == b->scale.y && a->offset.x == b->offset.x &&
           a->offset.y == b->offset.y;
}

static inline double dio_flat_height(const DioFlat *flat, DioVec2 at) {
    return flat->z + flat->rise + dio_dot(flat->gradient, at);
}

static inline DioSpot dio_named_spot_floor(const DioLevel *level, const DioNamedSpot *spot) {
    return (DioSpot){spot->sector, spot->at, dio_flat_height(&level->sectors[spot->sector].floor, spot->at)};
}

/* Between the file's axes, units and degrees, and ours. A spot from the file has no sector yet. */
static inline DioVec3 dio_spot_to_file(const DioLevel *level, DioSpot spot) {
    const double *axes = level->file_axes;
    return (DioVec3){spot.at.x * axes[0], spot.at.y * axes[1], spot.z * axes[2]};
}
static inline DioSpot dio_spot_from_file(const DioLevel *level, DioVec3 position) {
    const double *axes = level->file_axes;
    return (DioSpot){DIO_NONE, {position.x / axes[0], position.y / axes[1]}, position.z / axes[2]};
}
static inline double dio_yaw_to_file(const DioLevel *level, double radians) {
    return dio_degrees(radians) * (level->file_axes[1] < 0 ? -1 : 1);
}
static inline double dio_yaw_from_file(const DioLevel *level, double degrees) {
    return dio_radians(fmod(degrees, 360)) * (level->file_axes[1] < 0 ? -1 : 1);
}

/* The height at which a step up to this flat ends. */
static inline double dio_step_height(const DioFlat *flat, DioVec2 at) {
    return flat->tilted ? dio_flat_height(flat, at) : flat->z;
}

/* The rates at which a flat's texture repeats along x and y. */
static inline DioVec2 dio_flat_u_rate(const DioFlat *flat) {
    return dio_scale(flat->turn, flat->material.scale.x);
}
static inline DioVec2 dio_flat_v_rate(const DioFlat *flat) {
    return dio_scale(dio_right_of(flat->turn), flat->material.scale.y);
}
/* A point's place in the texture, in repeats. */
static inline DioVec2 dio_flat_place(const DioFlat *flat, DioVec2 at) {
    return dio_add((DioVec2){dio_dot(dio_flat_u_rate(flat), at), dio_dot(dio_flat_v_rate(flat), at)},
                   flat->material.offset);
}

/* Positive on the wall's own side. */
static inline double dio_wall_side(const DioWall *wall, DioVec2 at) {
    return dio_cross(wall->direction, dio_sub(at, wall->a));
}

static inline double dio_band_bottom(const DioWall *wall, const DioBand *band) {
    return band == wall->bands ? -HUGE_VAL : band[-1].top;
}

static inline DioWall *dio_walls_begin(const DioLevel *level, const DioSector *sector) {
    return level->walls + sector->first_wall;
}

static inline DioWall *dio_walls_end(const DioLevel *level, const DioSector *sector) {
    return level->walls + sector->first_wall + sector->wall_count;
}

typedef struct DioRange {
    double low, high;
} DioRange;

DioWall dio_wall_between(DioVec2 a, DioVec2 b, int32_t sector);
DioVec2 dio_wall_nearest(const DioWall *wall, DioVec2 at);
double dio_wall_distance(const DioWall *wall, DioVec2 at);
/* The heights between which a portal is open at a point; empty (low >= high) if it is shut or solid. */
DioRange dio_band_opening(const DioLevel *level, const DioWall *wall, const DioBand *band, DioVec2 at);
/* The top of a railing, which runs straight from one end of the wall to the other. */
double dio_rail_top(const DioLevel *level, const DioWall *wall, const DioBand *band, DioVec2 at);
/* The part of the opening that a body can pass. */
DioRange dio_band_passage(const DioLevel *level, const DioWall *wall, const DioBand *band, DioVec2 at);
/* The heights that a flat's `z` takes as its door or lift moves. */
DioRange dio_flat_travel(const DioLevel *level, const DioSector *sector, const DioFlat *flat);

/* In plan. A point on an edge between two sectors is in exactly one. */
bool dio_sector_contains(const DioLevel *level, int32_t sector, DioVec2 at);
/* Whether the spot is in its sector or on its boundary, heights included. */
bool dio_spot_is_inside(const DioLevel *level, DioSpot spot);
/* Moves a spot on its sector's boundary a hair inside. */
DioSpot dio_spot_settle(const DioLevel *level, DioSpot spot);
/* The sector on the other side of a flat portal at a point. */
int32_t dio_flat_beyond(const DioLevel *level, const DioFlat *flat, DioVec2 at);

/* Sets the sectors' boxes and builds their tree. False when out of memory. */
bool dio_level_index(DioLevel *level, DioArena *arena);
bool dio_level_find_skylines(DioLevel *level);                         /* false when out of memory */
int32_t dio_level_locate(const DioLevel *level, DioVec2 at, double z); /* DIO_NONE outside the map */
/* Of the sectors at a point in plan, the one nearest to a height; DIO_NONE if there are none. */
int32_t dio_level_nearest_storey(const DioLevel *level, DioVec2 at, double z);
const char *dio_level_nearest_name(const DioLevel *level, const char *name); /* NULL if none is near */

/* The distinct indices met while spreading from a sector. It holds enough for anything of a body's size. */
typedef struct DioFlood {
    int32_t count;
    int32_t items[256];
} DioFlood;
void dio_flood_add(DioFlood *flood, int32_t index);

#endif
