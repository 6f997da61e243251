/* What a script adds to a scene: tags of its own, and an entity for whatever has a name. */
#include "kinds/terrain/read/reader.h"
#include "world/breed_place.h"
#include "world/story.h"

const DioTerrainBreed *dio_terrain_breed_named(const DioSceneReader *reader, const char *name) {
    for (size_t i = 0; i < reader->scene->breed_count; i++)
        if (dio_equal_ignoring_case(name, reader->scene->breeds[i].defined->name))
            return &reader->scene->breeds[i];
    return NULL;
}

static void check_name(DioSceneReader *reader, const DioBreed *breed, DioSpan span) {
    const DioRecipeRow *built_in = dio_recipe_named(breed->name);
    const DioTerrainBreed *earlier = dio_terrain_breed_named(reader, breed->name);
    if (!built_in && !earlier) return;
    dio_error(reader->reporter, "duplicate-name", span, "there is already a tag <%s>",
              built_in ? built_in->name : earlier->defined->name);
    dio_set_fix(reader->reporter, "give it another name");
}

static const DioGuise *guise_of(DioSceneReader *reader, const DioBreed *breed, DioSpan span) {
    const char *path = breed->look ? dio_locate_url(reader, breed->look, span, true) : NULL;
    DioGuiseWish wish = dio_guise_wish_of(breed, path);
    wish.span = wish.clip_span = span;
    return path ? dio_read_guise(reader, &wish) : NULL;
}

static void *new_part(DioSceneReader *reader, DioPart part) {
    void *record = dio_arena_alloc(reader->arena, 1, dio_part_rows[part].size);
    if (record) dio_attributes_start(&dio_part_rows[part].schema, record);
    return record;
}

static void give_box(DioSceneReader *reader, DioTerrainBreed *breed) {
    DioRigidbody *body = new_part(reader, DIO_PART_BODY);
    DioCollider *collider = new_part(reader, DIO_PART_COLLIDER);
    if (!body || !collider) return;
    body->type = breed->defined->dynamic ? DIO_RIGID_DYNAMIC : DIO_RIGID_KINEMATIC_POSITION;
    body->linear_damping = 0.2;
    body->angular_damping = 0.4;
    collider->size = dio_sub3(breed->bounds.max, breed->bounds.min);
    collider->centre = dio_mix3(breed->bounds.min, breed->bounds.max, 0.5);
    breed->element.body = body;
    breed->element.collider = collider;
}

static void read_breed(DioSceneReader *reader, const DioBreed *defined, DioTerrainBreed *breed) {
    DioSpan span = dio_breed_place(defined, &reader->scratch, reader->reporter);
    check_name(reader, defined, span);
    const DioGuise *guise = guise_of(reader, defined, span);
    *breed = (DioTerrainBreed){defined,
                               dio_breed_bounds(defined, guise),
                               {defined->name, "", "", "", "", "", guise ? defined->look : "", DIO_NO_SPAN,
                                .extent = 1, .moves = true, .local = DIO_NO_TRANSFORM, .world = DIO_IDENTITY,
                                .breed = breed}};
    if (guise) {
        breed->element.look = *guise->look;
        breed->element.machine = guise->machine;
        breed->element.cards = guise->cards;
    }
    if (defined->solid || defined->dynamic) give_box(reader, breed);
}

void dio_read_breeds(DioSceneReader *reader) {
    DioTerrainBreed *breeds = DIO_NEW(reader->arena, DioTerrainBreed, reader->load->breed_count);
    DioReporter *scene_reporter = reader->reporter;
    reader->scene->breeds = breeds;
    DioReporter script_reporter = dio_reporter_fork(scene_reporter, scene_reporter->file);
    reader->reporter = &script_reporter;
    for (size_t i = 0; breeds && i < reader->load->breed_count; i++, reader->scene->breed_count++)
        read_breed(reader, &reader->load->breeds[i], &breeds[i]);
    reader->reporter = scene_reporter;
    dio_reporter_join(scene_reporter, &script_reporter);
}

/* A template's name would be that of every copy, and the rest are everywhere or nowhere. */
static bool can_be_found(const DioDraft *draft) {
    const DioElement *element = draft->element;
    const uint32_t placeless = DIO_PART_BIT(SCENE) | DIO_PART_BIT(TERRAIN) | DIO_PART_BIT(GROUP) |
                               DIO_PART_BIT(EXCLUSION) | DIO_PART_BIT(WATER) | DIO_PART_BIT(FOG) |
                               DIO_PART_BIT(SKYBOX) | DIO_PART_BIT(FOLLOW) | DIO_PART_BIT(ORBIT) |
                               DIO_PART_BIT(GRAMMAR);
    return *element->name && !element->in_template && !element->merged && !(draft->recipe->parts & placeless);
}

void dio_free_named_elements(DioSceneReader *reader) {
    if (!reader->world->story->keeps_news) return;
    for (DioDraft *draft = reader->drafts; draft < reader->drafts + reader->count; draft++) {
        DioElement *element = draft->element;
        if (!element->moves && !draft->parts[DIO_PART_GRAMMAR] &&
            (can_be_found(draft) || (element->parent && element->parent->moves)))
            element->moves = element->waits_for_script = true;
    }
}
