/* What the passes of the TOML reader share. Each pass reports what it can and works round earlier faults,
 * so that one run shows them all. Running out of memory sets an arena's `failed` flag. */
#ifndef DIO_SECTOR_TOML_READER_H
#define DIO_SECTOR_TOML_READER_H

#include "assets/finder.h"
#include "kinds/sector/level.h"
#include "kinds/sector/pictures.h"
#include "kinds/sector/toml/kept_images.h"
#include "kinds/sector/toml/records.h"
#include "world/kind.h"

/* Points this close count as touching: authors round their numbers. */
#define DIO_CONTACT 1e-3

typedef enum DioProjection { DIO_ON_SURFACE, DIO_AS_SKY, DIO_AS_BACKDROP } DioProjection;

typedef struct DioLoop {
    const char *name;
    const DioNode *v, *walls; /* NULL if missing or refused */
    DioVec2 *points;          /* NULL unless `v` makes a polygon */
    int32_t count;
    int32_t first_edge;
    DioBox box;
    int32_t fence; /* its number among the sector's fences, or DIO_NONE */
} DioLoop;

/* A wall as written. The level keeps only the parts of it that can be seen. */
typedef struct DioWrittenEdge {
    DioWall wall;
    const DioLoop *loop;
    int32_t index;                  /* in its loop */
    const DioNode *node;            /* NULL if the loop has too few walls */
    int32_t first_part, part_count; /* walls of the level */
    bool faulty;                    /* an error was reported in its table */
} DioWrittenEdge;

typedef struct DioDraft {
    const DioNode *node;
    const DioNode *name, *floor, *ceiling, *floor_next, *ceiling_next, *slope_floor, *slope_ceiling, *mover,
        *things, *spots;
    DioLoop *loops;
    int32_t loop_count;
    const DioLoop *border;
    int32_t first_edge, edge_count;
    double area;
    bool sound;     /* its shape and heights can be relied on */
    bool irregular; /* they are not checked, so it is not sound either */
} DioDraft;

typedef struct DioReader {
    DioLevel *level;
    DioArena *arena; /* the level's */
    DioArena scratch;
    DioReporter *reporter;
    const DioLoad *load; /* may be NULL */
    DioFinder finder;
    DioKeptImages *kept; /* may be NULL */
    bool on_trial;       /* no file is read, and sectors that overlap are an error */
    bool mipmaps;
    bool any_light;
    bool links_broken; /* some portal could not be followed */
    bool members_lost; /* some flat portal's `next` was refused */
    DioDraft *drafts;  /* one for each sector */
    DIO_LIST(DioWrittenEdge) edges;
    DioBoxTree edge_tree;
    DIO_LIST(DioWall) walls;
    DIO_LIST(const DioTexture *) textures;
    DioNames texture_names;
    DIO_LIST(const DioTexture *) flat_textures;
    double animation_texels;
    DioNames tags; /* numbered from 1 */
} DioReader;

static inline bool dio_reader_failed(const DioReader *reader) {
    return reader->arena->failed || reader->scratch.failed || reader->finder.arena.failed;
}

/* The key's value if it is there, else the table. */
static inline DioSpan dio_span_of(const DioNode *table, const char *key) {
    const DioNode *value = dio_node_find(table, key);
    return value ? value->span : table->span;
}

/* toml_level.c */
void dio_enter_sector(DioReader *reader, int32_t sector);
/* DIO_NONE if there is no such sector, which is reported. */
int32_t dio_find_sector(DioReader *reader, const char *name, DioSpan span);
/* Warns about a key that is given but has no effect. */
void dio_no_effect(DioReader *reader, DioValue value, const char *why);
/* Reports a spot outside its sector, naming the one that holds it. */
void dio_check_inside(DioReader *reader, const char *what, DioSpot spot, DioSpan span, DioSeverity severity);

/* Reads an array of two numbers. False if it is absent, or of another length, which is reported. */
bool dio_read_pair(DioReader *reader, DioValue value, const char *form, DioVec2 *pair);

/* materials.c. An image that is missing or bad is reported once, and the stand-in is used. */
const DioTexture *dio_read_image(DioReader *reader, const char *name, DioSpan span);
/* NAME1 to NAME8. One that is left out is its opposite, mirrored. */
void dio_read_views(DioReader *reader, const char *name, DioSpan span, const DioTexture *images[DIO_VIEWS]);
bool dio_is_stand_in(const DioReader *reader, const DioTexture *texture);
const DioTexture *dio_flat_texture(DioReader *reader, const DioTexture *texture); /* laid out for a flat */
void dio_give_images(DioReader *reader, const DioPictures *pictures);
/* The texture starts at `origin`. With no value, the material has no texture. */
DioMaterial dio_read_material(DioReader *reader, DioValue value, DioVec2 origin, DioProjection projection);

/* shapes.c */
void dio_read_loops(DioReader *reader, int32_t sector, const DioSectorRecord *record);
void dio_check_shapes(DioReader *reader); /* after every sector's loops; makes the level's walls */
/* The area that two sectors share in plan. */
double dio_shared_area(const DioDraft *a, const DioDraft *b);
/* The part of `wall`, as distances along it, that `other` runs back along. Empty if there is none. */
DioRange dio_run_back(const DioWall *wall, const DioWall *other);
void dio_enter_edge(DioReader *reader, const DioWrittenEdge *edge); /* three scopes */
void dio_leave_edge(DioReader *reader);

/* flats.c */
/* The plane nearest to a wedge's heights, one for each vertex, as rise + gradient . (x, y). */
bool dio_fit_wedge(const DioLoop *border, const DioNode *heights, DioVec2 *gradient, double *rise);
void dio_read_flats(DioReader *reader, int32_t index, const DioSectorRecord *record);
void dio_aim_doors(DioReader *reader); /* after the walls */

/* walls.c, portals.c, interfaces.c, layout.c */
void dio_read_walls(DioReader *reader);
void dio_check_portals(DioReader *reader);
void dio_cover_steps(DioReader *reader); /* after the check, as it leaves no step without a texture */
void dio_link_interfaces(DioReader *reader);
void dio_check_layout(DioReader *reader);

/* animations.c. The first makes a look play a clip's images, of which it has one or eight for each frame. */
void dio_animate_clip(DioReader *reader, DioThingLook *look, const char *name, const DioClipRecord *clip,
                      const DioTexture **images);
void dio_read_animation(DioReader *reader, DioThingLook *look, const DioDefinitionRecord *record);
/* The same for a file and a state, which may be NULL, that are named at these places. */
void dio_animate_look(DioReader *reader, DioThingLook *look, const char *file, DioSpan span,
                      const char *state, DioSpan state_span);

/* things.c, spots.c */
void dio_read_things(DioReader *reader, DioValue table);
void dio_read_spots(DioReader *reader);

#endif
