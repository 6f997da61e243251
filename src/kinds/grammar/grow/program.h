/* A grammar made ready to grow: names are pointers, and whatever is fixed has been worked out. */
#ifndef DIO_KINDS_GRAMMAR_GROW_PROGRAM_H
#define DIO_KINDS_GRAMMAR_GROW_PROGRAM_H

#include "kinds/grammar/city.h"
#include "kinds/grammar/grow/frames.h"

typedef struct DioAttempt {
    const struct DioProduction *production; /* NULL for `nil` */
    const DioTerm *arguments;
    DioMoves moves;
    uint32_t origin; /* in the city's list, if it names a symbol */
    const DioNext *written;
} DioAttempt;

typedef struct DioAttempts {
    const DioAttempt *items;
    uint32_t count, stage;
} DioAttempts;

typedef struct DioBranch {
    const DioAttempts *chains;
    uint32_t chain_count;
    uint32_t stages;                   /* a bit for each that a chain asks for */
    const DioTerm *condition, *weight; /* each may be NULL */
    bool otherwise;
    double running_weight; /* where the odds are fixed */
} DioBranch;

typedef struct DioEmission {
    DioMoves moves;
    uint32_t use;
    const DioModel *model;
} DioEmission;

typedef enum DioClaimType {
    DIO_CLAIMS_NOTHING,
    DIO_CLAIMS_FIXED,
    DIO_CLAIMS_SIZE,
    DIO_CLAIMS_SHAPES
} DioClaimType;

/* A symbol, a group or a bare shape. */
typedef struct DioProduction {
    int32_t symbol;           /* DIO_NONE unless it is one */
    uint32_t parameter_count; /* a group has its rule's */
    /* Productions that can lead to each other are a family. Its instances carry a count of the ancestors of
     * each member that needs its depth; no other ancestor can matter. */
    uint32_t family, counter_count;
    int32_t counter; /* this one's; DIO_NONE if it needs none */
    bool uses_depth, has_fixed_odds, is_marker;
    DioClaimType claims;
    const DioTerm *limit, *size;
    const DioEmission *emissions;
    const DioBranch *branches;
    uint32_t emission_count, branch_count;
    DioBounds box;
    DioWhere where;
} DioProduction;

typedef struct DioProgram {
    DioArena arena;
    DioBranch start;
    uint32_t most_parameters, most_counters, most_branches, most_emissions;
} DioProgram;

/* Fills the city's uses and origins too. False when out of memory. */
bool dio_compile(DioProgram *program, DioCity *city);

static inline DioBounds dio_standing_box(DioVec3 size) {
    return (DioBounds){{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}};
}

#endif
