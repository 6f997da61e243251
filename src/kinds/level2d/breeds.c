/* The categories that a script defines: their rules, and their actors. */
#include "animation/machine.h"
#include "kinds/level2d/scene.h"
#include "world/breed_place.h"
#include "world/story.h"

#include <string.h>

static const DioActorType plain_type = {"Entity"};

const DioSceneBreed *dio_scene_breed(const DioScene *scene, const char *name) {
    for (size_t i = 0; i < scene->breed_count; i++)
        if (strcmp(scene->breeds[i].rule.name, name) == 0) return &scene->breeds[i];
    return NULL;
}

const DioCategoryRule *dio_scene_category(const DioScene *scene, const char *name) {
    const DioSceneBreed *breed = dio_scene_breed(scene, name);
    return breed ? &breed->rule : dio_rules_category(scene->rules, name, false);
}

const DioCategoryRule *dio_scene_category_at(const DioScene *scene, size_t index) {
    return index < scene->breed_count ? &scene->breeds[index].rule
                                      : dio_rules_category_at(scene->rules, index - scene->breed_count);
}

static const DioActorType *type_of(const DioRules *rules, const DioBreed *breed) {
    return breed->dynamic && rules->body  ? rules->body
           : breed->solid && rules->solid ? rules->solid
                                          : &plain_type;
}

static void show_clip(DioScene *scene, DioActor *actor, const DioBreed *breed) {
    dio_actor_keep(scene, actor);
    if (breed->clip) dio_animator_play(scene->looks.animators, actor->animator, breed->clip);
}

DioActor *dio_breed_add(DioScene *scene, const DioSceneBreed *kept, DioBox box, const DioNode *properties) {
    const DioBreed *breed = &kept->breed;
    const DioActorType *type = type_of(scene->rules, breed);
    DioActor *actor = dio_actor_add(scene, type, box);
    if (actor->gone) return actor;
    const DioObjectRecord *given = scene->properties;
    actor->traits |= DIO_ROAMS | DIO_BRED | (breed->solid && scene->rules->solid ? DIO_SOLID : 0);
    actor->program.owns = type != scene->rules->body;
    if (!given || !given->layer.node) actor->layer = scene->rules->character_layer;
    if (!given || (!given->sprite.given && !given->tile.given)) {
        actor->look = kept->look;
        actor->repeats =
            given && given->seamless.node ? given->seamless.flag : kept->look && kept->look->repeats;
    }
    show_clip(scene, actor, breed);
    DioEntity *entity = &scene->world->entities.items[actor->index];
    entity->category = breed->name;
    if (!scene->region) entity->name = breed->name;
    scene->arena.failed |=
        !dio_story_born(scene->world, actor->index, (size_t)(kept - scene->breeds), properties);
    return actor;
}

/* A value may be a key of the object, or of its "properties". */
static DioNode gather_values(DioScene *scene, const DioSceneBreed *kept, const DioNode *object) {
    DioNode table = {DIO_NODE_TABLE, 0, kept->values};
    for (const char *const *key = kept->breed.properties; key && *key; key++) {
        const DioField *field =
            dio_schema_field(&scene->uses[dio_region_category(scene->region)].schema, *key);
        const DioNode *value =
            field && field->offset == offsetof(DioObjectRecord, bred) ? dio_node_find(object, *key) : NULL;
        if (!value) value = dio_node_find(dio_node_find(object, "properties"), *key);
        if (value) kept->values[table.count++] = *value;
    }
    return table;
}

static bool check_size(const DioBreed *breed, DioRect rect, DioSpan span, DioReporter *reporter) {
    if (!breed->dynamic || dio_max(rect.width, rect.height) <= DIO_LARGEST_MOVER) return true;
    dio_error(reporter, "limit", span, "what is dynamic can be at most %g units across", DIO_LARGEST_MOVER);
    return false;
}

static void construct(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    (void)properties;
    const DioSceneBreed *kept = dio_scene_breed(scene, region->category);
    if (!check_size(&kept->breed, region->rect, dio_region_geometry(region)->key_span, scene->reporter))
        return;
    DioNode values = gather_values(scene, kept, region->node);
    dio_breed_add(scene, kept, dio_box_of(region->rect), &values)->shape.angle =
        dio_scene_angle(scene, region->angle);
}

size_t dio_breed_fields(const DioSceneBreed *kept, DioField *fields, size_t count) {
    for (const char *const *key = kept->breed.properties; key && *key; key++)
        if (!dio_schema_field(&(DioSchema){"", fields, count}, *key))
            fields[count++] = (DioField)DIO_FIELD(DioObjectRecord, bred, *key, ANY, "For the script.");
    return count;
}

DioCategoryRule dio_breed_rule(const DioRules *rules, const DioBreed *breed) {
    const DioCategoryRule *wall = dio_rules_category(rules, "Static", false);
    unsigned shapes = breed->dynamic && rules->body ? rules->body_shapes
                      : breed->solid && wall        ? wall->shapes & DIO_ANY_RECT
                                                    : DIO_ANY_RECT;
    return (DioCategoryRule){breed->name, shapes, DIO_TAKES_SPRITE, construct};
}

static void check(DioScene *scene, DioSceneBreed *kept, DioSpan span, DioReporter *reporter) {
    static const char *const reserved[] = {DIO_PLAYER_CATEGORY, DIO_SPOT_CATEGORY, DIO_DOOR_CATEGORY};
    const DioBreed *breed = &kept->breed;
    dio_scope_enter(reporter, "category", breed->name, 0);
    for (size_t i = 0; i < DIO_COUNT(reserved); i++)
        if (strcmp(reserved[i], breed->name) == 0)
            dio_error(reporter, "reserved-name", span, "every 2D level has it, so no script can define it");
    check_size(breed, (DioRect){0, 0, breed->width, breed->height}, span, reporter);
    if (breed->look && *breed->look) kept->look = dio_looks_load(&scene->looks, breed->look, span, reporter);
    if (kept->look && kept->look->machine && breed->clip)
        dio_name_index_require(kept->look->machine->state_names, breed->clip, "unknown-state", "clip", span,
                               reporter);
    dio_scope_leave(reporter);
}

bool dio_breeds_read(DioScene *scene, const DioLoad *load) {
    DioArena *arena = &scene->world->arena;
    DioArena scratch = {0};
    DioReporter reporter = dio_reporter_fork(scene->reporter, load->path);
    scene->breeds = DIO_NEW(arena, DioSceneBreed, load->breed_count);
    for (size_t i = 0; scene->breeds && i < load->breed_count && !arena->failed; i++) {
        const DioBreed *breed = &load->breeds[i];
        DioSceneBreed *kept = &scene->breeds[scene->breed_count++];
        *kept = (DioSceneBreed){*breed, dio_breed_rule(scene->rules, breed)};
        while (breed->properties && breed->properties[kept->property_count]) kept->property_count++;
        kept->values = DIO_NEW(arena, DioNode, kept->property_count);
        DioSpan span = dio_breed_place(breed, &scratch, &reporter);
        check(scene, kept, span, &reporter);
    }
    dio_reporter_join(scene->reporter, &reporter);
    dio_arena_release(&scratch);
    return !arena->failed;
}

void dio_body_drift(DioScene *scene, DioActor *body, DioDrift *mover) {
    unsigned solid = body->traits & DIO_SOLID;
    DioTurnedBox from = body->shape;
    body->traits &= ~solid; /* or it would be in its own way */
    mover(scene, body);
    body->traits |= solid;
    DioVec2 by = dio_sub(body->shape.box.min, from.box.min);
    if (!solid || (by.x == 0 && by.y == 0)) return;
    dio_actor_put(scene, body, from);
    scene->rules->move_solid(scene, body, by);
}
