/* A sector level as its text has it, read straight from the tree: enough to draw it, pick in it and change
 * it, even when it has errors and no world loads. Indices are those of the file's arrays, and so of
 * DioLevel's sectors. What is missing or malformed is there but empty. It lasts as long as the tree's nodes
 * do. */
#ifndef DIO_SECTOR_EDIT_SURVEY_H
#define DIO_SECTOR_EDIT_SURVEY_H

#include "document/node.h"
#include "kinds/sector/level.h"

/* A vertex, or the wall that starts at it. */
typedef struct DioVertexId {
    int32_t sector, loop, index;
} DioVertexId;

/* A wall runs from its vertex to the next. */
typedef struct DioSurveyWall {
    DioVec2 at;
    DioVertexId origin;  /* where the tree has it */
    const DioNode *node; /* NULL if the loop has too few walls */
} DioSurveyWall;

typedef struct DioSurveyLoop {
    const DioNode *node;
    const char *name; /* "" for a fence */
    DioSurveyWall *walls;
    int32_t count;
    bool is_fence;
    DioBox box;
} DioSurveyLoop;

/* A thing, a spot, a light or the player. */
typedef struct DioSurveyItem {
    const DioNode *node;
    const char *name; /* of a thing's definition, or of a spot; else "" */
    DioSpot spot;     /* its sector is DIO_NONE if it names none that exists */
    double angle;     /* in radians */
    bool is_spot;     /* its z is its floor's, and is not written */
} DioSurveyItem;

typedef struct DioSurveyFlat {
    const DioNode *node; /* may be NULL */
    double z;
    double to; /* where a lift or a door takes it; else `z` */
    bool tilted;
    DioVec2 gradient; /* of a tilt or a wedge, whose surface is at z + rise + gradient . (x, y) */
    double rise;
    int32_t pair[2]; /* for a flat portal, the upper and lower sectors that it names; else DIO_NONE */
} DioSurveyFlat;

typedef struct DioSurveySector {
    const DioNode *node;
    const char *name;
    DioSurveyFlat flats[2]; /* the floor, then the ceiling */
    DioSurveyLoop *loops;   /* its `loops`, then its `fences` */
    int32_t loop_count;
    int32_t border;        /* among the loops, or DIO_NONE */
    DioSurveyItem *things; /* its `things`, then its `spots` */
    int32_t thing_count;
    DioBox box;
} DioSurveySector;

typedef struct DioSurvey {
    DioArena arena;
    const DioNode *root;
    DioSurveySector *sectors;
    int32_t sector_count;
    DioSurveyWall *walls; /* of all loops */
    size_t wall_count;
    DioNames names; /* of the sectors */
    DioSurveyItem *lights;
    int32_t light_count;
    DioSurveyItem player; /* its node is NULL if there is none */
    DioBox box;
} DioSurvey;

#define DIO_ALL_HEIGHTS ((DioRange){-HUGE_VAL, HUGE_VAL})

/* Replaces a zeroed or earlier survey. False when out of memory, which leaves it empty. */
bool dio_survey_read(DioSurvey *survey, const DioNode *root);
void dio_survey_release(DioSurvey *survey);

bool dio_survey_contains(const DioSurveySector *sector, DioVec2 at); /* in plan */
/* Of the sectors that hold a point and reach into these heights, the one with the highest floor; else
 * DIO_NONE. */
int32_t dio_survey_locate(const DioSurvey *survey, DioVec2 at, DioRange heights);
const DioSurveyWall *dio_survey_wall(const DioSurvey *survey, DioVertexId id); /* NULL if there is none */

/* A wall's tables, lowest first: its subwalls if it is a stack, else itself. Accepts NULL. */
uint32_t dio_wall_tables(const DioNode *wall, const DioNode **tables);
/* The sector that one of those leads to; DIO_NONE if it is solid or names none that exists. */
int32_t dio_survey_next(const DioSurvey *survey, const DioNode *table);
/* The sectors that a flat portal's `next` names, or DIO_NONE twice. Accepts NULL. */
void dio_survey_pair(const DioSurvey *survey, const DioNode *next, int32_t pair[2]);
void dio_survey_measure(DioSurveySector *sector); /* sets its boxes */

static inline DioVec2 dio_survey_wall_end(const DioSurveyLoop *loop, int32_t index) {
    return loop->walls[index + 1 < loop->count ? index + 1 : 0].at;
}

static inline double dio_survey_height(const DioSurveyFlat *flat, DioVec2 at) {
    return flat->z + flat->rise + dio_dot(flat->gradient, at);
}

#endif
