/* A group's attributes, checked and made into a rule. */
#ifndef DIO_KINDS_TERRAIN_READ_RULES_H
#define DIO_KINDS_TERRAIN_READ_RULES_H

#include "kinds/terrain/read/reader.h"
#include "kinds/terrain/spawn/spawn.h"

typedef struct DioGroupPlan {
    const DioDraft *draft;
    const DioGroupRecord *record;
    DioGroup *group;
    DioSpawnRule rule;  /* but for the count, and what it keeps clear of */
    double asked;       /* not yet checked against the limit */
    DioSpan count_span; /* of whatever gave that */
    double footprint;   /* a radius, at the greatest scale */
    DioHeightfield mask;
    uint64_t crowd_key; /* a hash of the discs that it keeps clear of */
} DioGroupPlan;

typedef struct DioSpawning {
    uint64_t key; /* in an editor, a hash of all that decides the instances */
    uint64_t tries;
    size_t dropped[DIO_NOT_REFUSED];
} DioSpawning;

/* `plan` has its draft, its record and its group. */
void dio_plan_group(DioSceneReader *reader, DioGroupPlan *plan);

static inline DioBox dio_plan_region(const DioGroupPlan *plan) {
    return dio_box_with((DioBox){plan->rule.from, plan->rule.from}, plan->rule.to);
}

/* groups.c: how many more the limit allows, after those that grammars have grown. */
double dio_instances_left(const DioSceneReader *reader);

/* clearance.c */
/* Fills a crowd with what `plan` keeps its distance from: the groups from `first` on, and colliders. */
bool dio_gather_crowd(const DioSceneReader *reader, const DioGroupPlan *first, DioGroupPlan *plan,
                      DioCrowd *crowd);

/* respawn.c: in an editor, a group whose rule has not changed takes its instances from the world before. */
uint64_t dio_hash_heights(uint64_t hash, const DioHeightfield *field); /* accepts NULL */
uint64_t dio_spawning_key(const DioSceneReader *reader, const DioGroupPlan *plan);
bool dio_spawn_as_before(const DioSceneReader *reader, uint64_t key, DioSpawned *spawned);

#endif
