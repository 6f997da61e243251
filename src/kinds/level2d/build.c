/* From a level to a scene: the rule set's checks, its constructors, and starting again. */
#include "kinds/level2d/import/import.h"
#include "kinds/level2d/scene.h"
#include "world/story.h"

#include <stdlib.h>
#include <string.h>

static const double SHORTEST_STEP = 1e-4, LONGEST_STEP = 1; /* seconds */
enum { FIRST_LIVES = 3 };

const DioLook *dio_scene_look(DioScene *scene, const char *name) {
    return dio_looks_load(&scene->looks, name, scene->region ? scene->region->node->span : DIO_NO_SPAN,
                          scene->reporter ? scene->reporter : &(DioReporter){0});
}

bool dio_scene_check_shape(const DioScene *scene, const DioRegion *region, unsigned shapes,
                           const char *subject) {
    static const char *const wanted[] = {[DIO_UPRIGHT] = "an upright rectangle",
                                         [DIO_ANY_RECT] = "a rect or a rotRect",
                                         [DIO_LINES] = "a multiline",
                                         [DIO_UPRIGHT | DIO_LINES] = "an upright rectangle or a multiline"};
    unsigned shape = dio_region_shape(region);
    if (shape & shapes) return true;
    dio_error(scene->reporter, "bad-shape", dio_region_geometry(region)->key_span,
              "in %s, %s takes %s, not %s", scene->rules->name, subject, wanted[shapes],
              shape == DIO_LINES    ? "a multiline"
              : shape == DIO_TURNED ? "a rotated rectangle"
                                    : "a rectangle");
    return false;
}

void dio_scene_check_direction(const DioScene *scene, const DioNode *rectangle) {
    const DioNode *y_up = dio_node_find(rectangle, "yUp");
    bool scenes = scene->level.settings.y_up;
    if (scene->rules == &dio_no_rules || !scene->level.scene.rect.node ||
        dio_node_boolean(y_up, scenes) == scenes)
        return;
    (scene->rules->strict_direction ? dio_error : dio_warning)(
        scene->reporter, "wrong-direction", y_up->span, "\"yUp\" differs from the scene's, which is %s%s",
        scenes ? "true" : "false", scene->rules->strict_direction ? "" : " and is the one that counts");
}

static void show_only(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    const double thin = 1.0 / 16;
    if (region->shape == DIO_SHAPE_MULTILINE) {
        dio_actor_add_slabs(scene, &dio_picture_type, region, thin);
    } else {
        dio_add_decoration(scene, region, properties);
    }
}

static const DioCategoryRule shown_rule = {NULL, DIO_ANY_RECT | DIO_LINES,
                                           DIO_TAKES_SPRITE | DIO_TAKES_COLOR | DIO_TAKES_OPACITY, show_only};

static void make_schema(DioCategoryUse *use, DioArena *arena, const char *name, const DioSceneBreed *breed) {
    DioField *fields =
        DIO_NEW(arena, DioField, dio_object_schema.field_count + (breed ? breed->property_count : 0));
    size_t count = fields ? dio_object_fields(use->rule->properties, fields) : 0;
    if (fields && breed) count = dio_breed_fields(breed, fields, count);
    use->schema = (DioSchema){name, fields, count, .open = use->rule == &shown_rule};
}

void dio_scene_load_looks(DioScene *scene, const char *names) {
    while (names && *names) {
        size_t length = strcspn(names, " ");
        const char *name = dio_arena_string(&scene->world->arena, names, length);
        if (name) dio_scene_look(scene, name);
        names += length + (names[length] == ' ');
    }
}

/* `load` is NULL once the level has loaded, by when every category in use is known. */
static const DioCategoryUse *use_of(DioScene *scene, const DioRegion *region, const DioLoad *load) {
    DioCategoryUse *use = &scene->uses[dio_region_category(region)];
    if (use->rule || use->program.construct || !load) return use;
    use->program.struct_size = sizeof use->program;
    dio_copy_sized(&use->program, dio_program_category(&load->options, region->category));
    if (use->program.construct) return use;
    const DioSceneBreed *breed = dio_scene_breed(scene, region->category);
    use->rule =
        scene->rules == &dio_no_rules && !breed ? &shown_rule : dio_scene_category(scene, region->category);
    if (use->rule) make_schema(use, &scene->world->arena, region->category, breed);
    if (use->rule) dio_scene_load_looks(scene, use->rule->sprites);
    return use;
}

static bool is_first_player(DioScene *scene, const DioRegion *region, const DioRegion **first) {
    if (*first)
        dio_error(scene->reporter, "two-players", region->node->span,
                  "a level has one player, and objects[%zu] is that already", (*first)->index);
    if (!*first) *first = region;
    return *first == region;
}

static void construct(DioScene *scene, const DioLoad *load, const DioCategoryUse *use,
                      const DioRegion *region, const DioRegion **player) {
    DioReporter *reporter = scene->reporter;
    if (use->program.construct) {
        scene->category = region->category;
        const char *problem = use->program.construct(scene->world, region, use->program.user);
        if (problem) dio_error(reporter, "refused", region->node->span, "%s", problem);
        return;
    }
    if (!use->rule) {
        dio_report_unknown_category(scene->rules, load, region, reporter);
        return;
    }
    scene->category = use->rule->name ? use->rule->name : region->category;
    DioObjectRecord properties = {0};
    dio_schema_read(&use->schema, region->node, &properties,
                    use->rule == &shown_rule ? &(DioReporter){0} : reporter);
    dio_scene_check_direction(scene, dio_region_geometry(region));
    bool spare_player = use->rule->name && strcmp(use->rule->name, DIO_PLAYER_CATEGORY) == 0 &&
                        !is_first_player(scene, region, player);
    scene->properties = &properties;
    if (dio_scene_check_shape(scene, region, use->rule->shapes, "it") && !spare_player)
        use->rule->construct(scene, region, &properties);
    scene->properties = NULL;
}

static void construct_all(DioScene *scene, const DioLoad *load) {
    const DioLevel2d *level = &scene->level;
    const DioRegion *player = NULL;
    bool all_read = level->top.objects.node != NULL;
    for (const DioRegion *region = level->regions;
         region < level->regions + level->region_count && !scene->arena.failed; region++) {
        all_read &= region->category != NULL;
        if (!region->category) continue;
        scene->region = region;
        dio_scope_enter(scene->reporter, "category", region->category, 0);
        const DioCategoryUse *use = use_of(scene, region, load);
        all_read &= use->rule || use->program.construct;
        construct(scene, load, use, region, &player);
        dio_scope_leave(scene->reporter);
    }
    scene->region = NULL;
    for (size_t i = 0; scene->rules->solid && i < scene->tiles.solid_count; i++)
        dio_actor_add(scene, scene->rules->solid, scene->tiles.solids[i]);
    if (player || !all_read || scene->rules == &dio_no_rules || scene->arena.failed) return;
    dio_error(scene->reporter, "no-player", level->top.objects.node->key_span,
              "no object is a \"" DIO_PLAYER_CATEGORY "\"");
    dio_set_fix(scene->reporter, "add one; or only show the level, with \"game\": \"none\"");
}

static bool start(DioScene *scene, const DioLoad *load) {
    const DioRules *rules = scene->rules;
    scene->game = dio_arena_alloc(&scene->arena, 1, rules->state_size);
    if (!scene->game) return false;
    scene->view = scene->first_view;
    if (rules->begin) rules->begin(scene);
    construct_all(scene, load);
    if (scene->arena.failed || !dio_places_build(scene)) return false;
    scene->running = true;
    if (rules->link) rules->link(scene);
    scene->running =
        !scene->is_still && !scene->reporter->error_count && (scene->player || rules == &dio_no_rules);
    if (!scene->running) return scene->is_still && !scene->arena.failed;
    scene->world->player = scene->player ? scene->player->index : DIO_NONE;
    if (scene->player) scene->start = dio_box_of(scene->player->region->rect);
    if (rules->follow) rules->follow(scene);
    scene->woke_at[0] = (DioVec2){HUGE_VAL, HUGE_VAL};
    if (scene->player) dio_actor_wake(scene, scene->player);
    dio_scene_settle(scene);
    for (size_t i = 0; i < scene->actors.count; i++) dio_actor_publish(scene, scene->actors.items[i]);
    return !scene->arena.failed;
}

static void stop(DioScene *scene) {
    if (scene->game && scene->rules->release) scene->rules->release(scene);
    for (size_t i = 0; i < scene->actors.count; i++)
        dio_animator_remove(scene->looks.animators, scene->actors.items[i]->animator);
    dio_arena_release(&scene->arena);
    scene->game = NULL;
    scene->player = scene->unused = NULL;
    scene->world->player = DIO_NONE;
    scene->status = DIO_PLAYING;
    scene->time = scene->roamer_reach = scene->roamer_drift = 0;
    scene->running = scene->disturbed = false;
    scene->fixed_tree = (DioBoxTree){0};
    scene->bucket_count = scene->actors.count = scene->triggers.count = scene->fixed.count =
        scene->awake.count = 0;
    scene->spawned = scene->moved.count = scene->removed.count = scene->world->entities.count =
        scene->world->events.count = 0;
}

void dio_scene_restart(DioScene *scene) {
    if (scene->status == DIO_LOST) scene->lives--;
    if (scene->lives == 0 || scene->status == DIO_WON) scene->lives = FIRST_LIVES;
    stop(scene);
    scene->reporter = &(DioReporter){0};
    if (dio_story_restart(scene->world) && start(scene, NULL))
        dio_actor_emit(scene, scene->player, "restart");
    scene->reporter = NULL;
}

void dio_scene_release(DioScene *scene) {
    stop(scene);
    DioActors *const lists[] = {&scene->actors, &scene->fixed,   &scene->awake,
                                &scene->moved,  &scene->removed, &scene->drawn};
    for (size_t i = 0; i < DIO_COUNT(lists); i++) free(lists[i]->items);
    free(scene->triggers.items);
    free(scene->event_names.items);
    dio_looks_release(&scene->looks);
    dio_store_release(&scene->store);
    dio_arena_release(&scene->level.arena);
}

static bool read_level(DioScene *scene, const DioLoad *load) {
    DioLevel2d *level = &scene->level;
    level->path = dio_arena_string(&level->arena, load->path, strlen(load->path));
    if (!level->path) return false;
    if (scene->is_still) return dio_level2d_read_tree(level, load->root, load->reporter);
    if (!dio_level2d_is_foreign(load->path, &load->file))
        return dio_file_load_text(&load->file, &level->arena, load->reporter) &&
               dio_level2d_read(level, load->reporter);
    DioText json = {0};
    bool imported = dio_level2d_import(load, &scene->store, &json) && !json.failed;
    load->reporter->source = imported ? dio_source_create(&level->arena, json.bytes, json.length) : NULL;
    dio_text_release(&json);
    bool read = load->reporter->source && dio_level2d_read(level, load->reporter);
    load->reporter->source = NULL; /* its lines are not those of the user's file */
    return read;
}

static void apply_settings(DioScene *scene) {
    const DioLevel2d *level = &scene->level;
    const DioSceneSettings *settings = &level->settings;
    const DioRules *rules = scene->rules;
    bool plays = rules != &dio_no_rules;
    scene->bounds = dio_box_of(settings->rect);
    scene->free_view = scene->first_view = dio_box_of(level->scene.view.node ? settings->view
                                                      : plays                ? rules->view
                                                                             : settings->rect);
    scene->free_camera = !plays;
    scene->world->step_seconds = scene->dt = dio_clamp(settings->step_seconds, SHORTEST_STEP, LONGEST_STEP);
    if (level->scene.dt.node && scene->dt != settings->step_seconds)
        dio_warning(scene->reporter, "limit", level->scene.dt.node->span,
                    "a step is played as %g seconds, which is the limit", scene->dt);
    if (plays && level->scene.rect.node && settings->y_up != rules->y_up)
        dio_error(scene->reporter, "wrong-direction", dio_node_find(level->scene.rect.node, "yUp")->span,
                  "%s needs \"yUp\": %s", rules->name, rules->y_up ? "true" : "false");
    dio_scene_check_direction(scene, level->scene.view.node);
    if (plays && rules != &dio_slopes_rules && level->scene.death_y.node)
        dio_warning(scene->reporter, "no-effect", level->scene.death_y.node->key_span,
                    "%s ignores \"deathY\"", rules->name);
}

bool dio_scene_load(DioScene *scene, const DioLoad *load) {
    DioLevel2d *level = &scene->level;
    DioArena *arena = &scene->world->arena;
    scene->store = (DioStore){.arena = arena, .finder.watch = load->watch};
    if (!read_level(scene, load) || !dio_actor_make_dummy(scene)) return false;
    scene->breaks_format = load->reporter->error_count > 0;
    /* An importer has weighed the option already. */
    scene->rules = dio_choose_rules(level, load, load->reporter->source ? load->options.game : NULL);
    /* The choice is at fault then, and not what a guess makes of the objects. */
    DioReporter *reporter = scene->rules ? load->reporter : &(DioReporter){.source = level->source};
    if (!scene->rules && scene->is_still) scene->rules = dio_likeliest_rules(level);
    const DioNode *categories = dio_node_find(level->root, "categories");
    scene->uses = DIO_NEW(arena, DioCategoryUse, categories ? categories->count : 0);
    if (!scene->rules || !scene->uses) return false;
    scene->reporter = reporter;
    scene->random.state = load->options.seed;
    scene->lives = FIRST_LIVES;
    apply_settings(scene);
    DioVec2 pixels = {dio_max(level->settings.pixels_per_unit[0], 1),
                      dio_max(level->settings.pixels_per_unit[1], 1)};
    scene->looks = (DioLooks){&scene->store, scene->rules->name, pixels, dio_animators_create()};
    if (!scene->looks.animators) return false;
    dio_looks_open(&scene->looks, level->path, load->options.assets, reporter);
    dio_tiles_read(&scene->tiles,
                   &(DioTileSource){level->top.tilesets.node, level->top.tile_layers.node, &scene->store,
                                    level->path, pixels, level->settings.y_up, reporter});
    dio_backdrop_read(scene);
    if (!scene->is_still) dio_scene_load_sounds(scene);
    bool started = dio_breeds_read(scene, load) && start(scene, load);
    scene->reporter = NULL;
    scene->store.finder.watch = NULL;
    return started && !arena->failed && !level->arena.failed;
}
