/* What the operations share. Each opens a site, which is a second survey, and reshapes its rooms freely.
 * Closing the site joins their walls, houses their items, builds the altered tree, has the loader try it, and
 * notes how it differs. Running out of memory sets the arena's flag, and closing then refuses. */
#ifndef DIO_SECTOR_EDIT_SITE_H
#define DIO_SECTOR_EDIT_SITE_H

#include "kinds/sector/edit/rooms/remodel.h"
#include "kinds/sector/edit/rooms/tables.h"
#include "kinds/sector/toml/reader.h"

/* For the floor, then the ceiling. */
extern const char *const dio_flat_keys[2], *const dio_wedge_keys[2], *const dio_mover_keys[2];

/* What a site knows of each sector, beyond its survey. */
typedef struct DioSiteRoom {
    const DioSurvey *source; /* that its walls' origins are in */
    int32_t kin;             /* the room that a new one was cut from, or that takes a deleted one's place */
    double base;             /* the height that its stacks count from, until they are joined */
    bool reshaped;           /* its walls, and those that face them, must be joined again */
    bool touched;            /* it is written again */
    bool gone, is_deck;
} DioSiteRoom;

typedef struct DioSiteItem {
    DioPartType type;
    DioSurveyItem now;
    DioSpot was; /* for a new one, its sector is DIO_NONE */
    bool gone;
    bool is_made; /* the operation tells where it is */
} DioSiteItem;

typedef struct DioSite {
    DioRemodel *remodel;
    const DioSurvey *was;
    DioSurvey now;
    DioArena *arena;
    DioSiteRoom *rooms;
    DIO_LIST(DioSiteItem) items; /* things in order of sector, lights, the player, then new ones */
    bool refused;
} DioSite;

/* survey.c */
DioSurveyItem dio_survey_item(const DioNode *node, int32_t sector);
DioSurveyItem dio_survey_spot(const DioNode *node, int32_t sector);
void dio_survey_aim_door(const DioSurvey *survey, DioSurveySector *sector);
bool dio_survey_has(const DioSurvey *survey, DioLevelPart part);

/* shapes.c. Start a walk over the walls of all a sector's loops as `{sector}`. */
typedef struct DioWallWalk {
    const DioSurveySector *sector;
    DioSurveyLoop *loop;
    DioSurveyWall *wall;
    DioVec2 end;
} DioWallWalk;
bool dio_walk_walls(DioWallWalk *walk);
DioVertexId dio_walk_place(const DioWallWalk *walk, int32_t sector);
const DioSurveyLoop *dio_border_of(const DioSurveySector *sector); /* an empty one if it has none */
bool dio_is_hole(const DioSurveySector *sector, const DioSurveyLoop *loop);
bool dio_is_irregular(const DioSurveySector *sector);
DioSurveySector dio_lone_loop(DioSurveyLoop *loop); /* as a sector, for the questions below */
DioLoop dio_loop_points(DioArena *arena, const DioSurveyLoop *loop);
double dio_sector_area(const DioSurveySector *sector);
double dio_overlap_area(DioArena *arena, const DioSurveySector *a,
                        const DioSurveySector *b); /* 0 for slivers */
bool dio_lies_within(DioArena *arena, const DioSurveySector *inner, const DioSurveySector *outer);
bool dio_loop_within(DioArena *arena, const DioSurveyLoop *inner, const DioSurveyLoop *outer);
bool dio_loops_coincide(DioArena *arena, const DioSurveyLoop *a, const DioSurveyLoop *b);
double dio_shared_length(const DioSurveyLoop *loop,
                         const DioSurveySector *sector); /* where they run opposite ways */
bool dio_points_meet(DioVec2 a, DioVec2 b);
bool dio_lies_between(DioVec2 at, DioVec2 a, DioVec2 b);       /* on the edge, and at neither end */
bool dio_stands_in(const DioSurveySector *sector, DioVec2 at); /* or on its boundary */
DioVec2 dio_nearest_inside(const DioSurveySector *sector, DioVec2 at);
bool dio_reaches_into(const DioSurveySector *sector, DioRange heights);
DioRange dio_travel_at(const DioSurveyFlat *flat, DioVec2 at);  /* with its tilt, but no wedge */
DioRange dio_air_at(const DioSurveySector *sector, DioVec2 at); /* with its door open or its lift down */
bool dio_share_air(const DioSurveySector *a, const DioSurveySector *b, DioVec2 at);
bool dio_wall_names(const DioSurvey *survey, const DioNode *wall, int32_t sector);
bool dio_same_pair(const DioSurveyFlat *a, const DioSurveyFlat *b); /* and both are flat portals */
bool dio_share_flat_portal(const DioSurveySector *a, const DioSurveySector *b);
bool dio_are_joined(const DioSurvey *survey, int32_t a, int32_t b); /* by any portal, or the same */

/* parts.c. With this number in place of any at its end; NULL when out of memory. */
const char *dio_numbered_name(DioArena *arena, const char *name, int number);

static inline DioRange dio_range_within(DioRange a, DioRange b) {
    return (DioRange){dio_max(a.low, b.low), dio_min(a.high, b.high)};
}
static inline bool dio_range_is_open(DioRange range) {
    return range.high - range.low > 2 * DIO_CONTACT;
}
static inline DioVec2 dio_halfway(DioVec2 a, DioVec2 b) {
    return dio_scale(dio_add(a, b), 0.5);
}
static inline DioVec2 dio_tidy_point(DioVec2 at) {
    return (DioVec2){dio_tidy_number(at.x), dio_tidy_number(at.y)};
}

/* site.c, parts.c. Opening makes room for so many new sectors. Close a site whether or not it opened. */
bool dio_site_open(DioSite *site, DioRemodel *remodel, int32_t spare);
bool dio_site_close(DioSite *site);
bool dio_site_refuse(DioSite *site, const char *format, ...) DIO_PRINTF(2, 3); /* gives false */
bool dio_site_takes_parts(DioSite *site, const DioLevelPart *parts, size_t count);
bool dio_site_takes_point(DioSite *site, DioVec2 at);
/* With that name if it is free and `numbered` is false, else with a number after it. */
int32_t dio_site_add_room(DioSite *site, const char *name, bool numbered);
/* Adds a copy, with a free name, last among the holes or the fences. DIO_NONE when out of memory. */
int32_t dio_site_add_loop(DioSite *site, int32_t index, DioSurveyLoop loop);
void dio_site_remove_loop(DioSite *site, int32_t index, int32_t loop);
DioSurveyLoop dio_site_hole_for(DioSite *site, const DioSurveyLoop *border, const char *name);
/* Cuts each wall of a loop that passes through a point, and gives the last new vertex or DIO_NONE. */
int32_t dio_site_cut(DioSite *site, DioSurveyLoop *loop, DioVec2 at);
void dio_remove_vertex(DioSurveyLoop *loop, int32_t index);
void dio_site_slide(DioSite *site, int32_t sector, DioVec2 by); /* its slopes, with its vertices */
void dio_site_reshape(DioSite *site, int32_t sector);
/* Makes walls that lead to sector i of `from` lead to `names[i]`, where that is not NULL. */
void dio_site_redirect(DioSite *site, int32_t sector, const DioSurvey *from, const char *const *names);
const char *dio_site_wall_texture(const DioSite *site, int32_t index); /* its commonest */
void dio_site_close_flat(DioSite *site, int32_t index, int side);
void dio_site_mend_flat_portals(DioSite *site); /* after rooms have gone or come */

/* join.c, bands.c */
void dio_site_join(DioSite *site);
enum { DIO_MOST_LINKS = 16 };
typedef struct DioLinks {
    int32_t count;
    int32_t sectors[DIO_MOST_LINKS]; /* in order */
} DioLinks;
/* Whether a wall's table was meant for a room: it leads there, or to the room's kin. */
bool dio_site_leads_to(const DioSite *site, const DioNode *table, int32_t sector);
/* What an old wall becomes where it leads to just these rooms. */
const DioNode *dio_site_wall(DioSite *site, const DioWall *where, const DioNode *old, const DioLinks *links);

/* items.c */
DioSiteItem *dio_site_item(DioSite *site, DioLevelPart part); /* NULL if the part is no item */
void dio_site_add_item(DioSite *site, DioPartType type, DioSurveyItem item);
void dio_site_move_item(DioSite *site, DioSiteItem *item, DioVec2 to);
void dio_site_start_in(DioSite *site, int32_t sector, DioVec2 at);
void dio_site_define(DioSite *site, const char *name, const DioNode *definition); /* unless it is defined */
bool dio_survey_is_lit(const DioSurvey *survey);                                  /* by keys or by lights */
void dio_site_light_rooms(DioSite *site, double light); /* those that have no `light` */
void dio_site_house_items(DioSite *site);

/* write.c */
const DioNode *dio_site_tree(DioSite *site);

/* gather.c */
typedef struct DioGathered {
    DioVertexMoves moves;
    size_t whole_count; /* the first so many are of whole loops, which part from their neighbours */
    bool *sectors;      /* the caller's, or NULL: marks those that move whole */
} DioGathered;
DioVec2 dio_point_moved(DioVec2 at, DioVec2 by);
/* Both give false when out of memory. The second marks the sectors inside those that are marked. */
bool dio_survey_gather(const DioSurvey *survey, const DioLevelPart *parts, size_t count, DioVec2 by,
                       DioGathered *gathered);
bool dio_survey_add_inner(const DioSurvey *survey, bool *sectors);

#endif
