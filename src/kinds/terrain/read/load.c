/* The order of work: read, place, compute the hierarchy, spawn, and start. */
#include "kinds/terrain/read/load.h"

#include "document/html.h"
#include "kinds/terrain/play/play.h"
#include "kinds/terrain/read/reader.h"

#include <stdlib.h>
#include <string.h>

static void name_element(const void *document, DioSpan span, DioText *message) {
    const DioElement *element = document;
    (void)span;
    if (!element) return;
    dio_text_print(message, "<%s%s", element->recipe, *element->name ? " name=\"" : "");
    dio_text_add_printable(message, element->name, strlen(element->name));
    dio_text_print(message, "%s>", *element->name ? "\"" : "");
}

static bool find_roots(DioSceneReader *reader) {
    reader->folder = dio_path_folder(&reader->scratch, reader->load->path);
    const char *public = reader->folder ? dio_path_join(&reader->scratch, reader->folder, "public") : NULL;
    reader->asset_root = public && dio_is_folder(public) ? public : reader->folder;
    return public != NULL;
}

static void give_all_components(DioSceneReader *reader) {
    for (size_t i = 0; i < reader->count && !dio_reader_failed(reader); i++) {
        dio_speak_of(reader, &reader->drafts[i]);
        dio_give_components(reader, &reader->drafts[i]);
    }
}

DioHtmlOptions dio_scene_markup(bool is_xml) {
    static const char *const roots[] = {"Scene", "world", NULL};
    static const char *const inner[] = {"Terrain",     "SpawnGroup",   "GameObject",  "GLTFLoader",
                                        "GLTFDynamic", "Water",        "Fog",         "Skybox",
                                        "PlayerGLTF",  "dynamic-part", "static-part", NULL};
    return (DioHtmlOptions){roots, inner, is_xml};
}

static bool build(DioSceneReader *reader) {
    static void (*const steps[])(DioSceneReader *) = {
        give_all_components,   dio_read_lands,          dio_place_elements,
        dio_read_surroundings, dio_free_named_elements, dio_supply_player_and_camera,
        dio_read_keep_outs,    dio_grow_villages,       dio_spawn_groups};
    const DioLoad *load = reader->load;
    if (load->source) reader->reporter->source = load->source;
    const DioNode *scenes =
        load->source || dio_file_load_text(&load->file, &reader->scratch, reader->reporter)
            ? dio_html_parse(&reader->scratch, dio_scene_markup(dio_scene_is_xml(load->path)),
                             reader->reporter)
            : NULL;
    reader->reporter->name_place = name_element;
    if (!scenes || !find_roots(reader)) return false;
    dio_read_breeds(reader);
    if (dio_reader_failed(reader) || !dio_read_elements(reader, scenes)) return false;
    for (size_t i = 0; i < DIO_COUNT(steps) && !dio_reader_failed(reader); i++) steps[i](reader);
    dio_speak_of(reader, NULL);
    if (dio_reader_failed(reader) || dio_scene_is_broken(reader)) return false;
    reader->scene->elements = reader->elements;
    reader->scene->element_count = reader->count;
    dio_gather_scenery(reader);
    reader->world->scenery = &reader->scene->scenery;
    return !dio_reader_failed(reader) && dio_terrain_play_start(reader->world, reader->reporter) &&
           !dio_scene_is_broken(reader);
}

static void forget_files(DioSceneAssets *assets) {
    dio_store_release(&assets->store);
    dio_names_release(&assets->made);
    free(assets->things.items);
}

DioSceneAssets *dio_scene_assets_create(void) {
    DioSceneAssets *assets = calloc(1, sizeof *assets);
    if (!assets) return NULL;
    assets->store = (DioStore){.arena = &assets->arena, .finder.watch = &assets->watch};
    assets->id = dio_scenery_fresh_id(&(DioScenery){0});
    assets->shares = 1;
    return assets;
}

void dio_scene_assets_let_go(DioSceneAssets *assets) {
    if (!assets || --assets->shares) return;
    forget_files(assets);
    dio_watch_release(&assets->watch);
    dio_arena_release(&assets->arena);
    free(assets);
}

bool dio_terrain_load(DioWorld *world, const DioLoad *load, DioSceneReuse *reuse) {
    DioSceneAssets own = {.store = {.arena = &world->arena, .finder.watch = load->watch}};
    DioSceneReader reader = {load,         load->reporter, world,
                             world->state, &world->arena,  .assets = reuse ? reuse->assets : &own,
                             reuse};
    reader.scene->seed = load->options.seed;
    if (reuse) (reader.scene->assets = reuse->assets)->shares++;
    bool built = dio_simd_choose(load->options.simd, &reader.simd, load->reporter) && build(&reader);
    load->reporter->source = NULL;
    load->reporter->name_place = NULL;
    forget_files(&own);
    dio_arena_release(&reader.scratch);
    return built;
}
