/* A grown city as a world. */
#ifndef DIO_KINDS_GRAMMAR_WORLD_TOWN_H
#define DIO_KINDS_GRAMMAR_WORLD_TOWN_H

#include "kinds/grammar/settle/settle.h"
#include "world/kind.h"

/* The city's copies are in the order made. On a plot, its ground is its paving. */
enum { DIO_TOWN_SHAPES, DIO_TOWN_GROUND, DIO_TOWN_SCATTERS };

enum { DIO_TOWN_RUN = 64 };

typedef struct DioTown {
    DioGrammar *grammar;
    DioCity *city;
    DioScenery scenery;
    DioScatter scatters[DIO_TOWN_SCATTERS];
    const DioBounds *runs; /* round each DIO_TOWN_RUN shapes in turn, which mostly grew side by side */
    DioSun sun;
    DioFog fog;
    double unit;                    /* the size of a usual block, to which light and the walker are scaled */
    double ground;                  /* its height: a little under the lowest shape */
    double horizon;                 /* how far from the city's middle the ground goes */
    double grow_from, grow_seconds; /* of the replay of its growth; there is none while the second is 0 */
    struct DioStroll *stroll;       /* NULL on a plot, as nobody plays that world itself */
    struct DioFolk *folk;
    DioPaving paving;
} DioTown;

static inline const DioGrammarShape *dio_town_shape(const DioTown *town, const DioGrown *grown) {
    return &town->grammar->shapes.items[town->city->uses.items[grown->use].shape];
}
static inline const char *dio_town_symbol(const DioTown *town, const DioGrown *grown) {
    int32_t symbol = town->city->uses.items[grown->use].symbol;
    return symbol == DIO_NONE ? "" : town->grammar->symbols.items[symbol].name;
}
static inline DioBounds dio_town_bounds(const DioTown *town, const DioGrown *grown) {
    DioAffine frame = dio_grown_frame(grown);
    return dio_bounds_through(dio_town_shape(town, grown)->model->bounds, &frame);
}

static inline void dio_town_replay(DioWorld *world, double seconds) {
    DioTown *town = world->state;
    town->grow_from = dio_world_time(world);
    town->grow_seconds = seconds;
}

/* Gives the next shape whose bounds touch a box, and those bounds. Start one as `{town, box}`. */
typedef struct DioTownQuery {
    const DioTown *town;
    DioBounds box;
    size_t next;
} DioTownQuery;
const DioGrown *dio_town_next_near(DioTownQuery *query, DioBounds *bounds);

/* scenery.c, as is the last. False when out of memory. */
bool dio_town_gather_scenery(DioTown *town, DioArena *arena, const double *sun);
bool dio_town_gather_settled(DioTown *town, DioArena *arena);
/* daylight.c. `sun` is as in DioLoadOptions. */
void dio_town_light(DioTown *town, const double *sun);
/* rays.c. How far, in lengths of `direction`, the first shape is; HUGE_VAL if there is none. */
double dio_town_cast_ray(const DioTown *town, DioVec3 from, DioVec3 direction, size_t *shape);
/* overview.c */
void dio_town_overview(const DioWorld *world, double aspect, DioCamera *camera);
/* account.c. The first is false when out of memory. */
bool dio_town_count(DioWorld *world);
bool dio_town_explain(const DioWorld *world, size_t shape, DioTrailVisitor *visit, void *user);
bool dio_town_each_placed(const DioWorld *world, DioPlacedVisitor *visit, void *context);

#endif
