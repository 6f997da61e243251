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

static bool build(DioSceneReader *reader) {
    static void (*const steps[])(DioSceneReader *) = {give_all_components,          dio_read_lands,
                                                      dio_place_elements,           dio_read_surroundings,
                                                      dio_supply_player_and_camera, dio_spawn_groups};
    DioHtmlOptions options = {(const char *const[]){"Scene", "world", NULL},
                              (const char *const[]){"Terrain", "SpawnGroup", "GameObject", "GLTFLoader",
                                                    "GLTFDynamic", "Water", "Fog", "Skybox", "PlayerGLTF",
                                                    "dynamic-part", "static-part", NULL},
                              dio_ends_with_ignoring_case(reader->load->path, ".xml")};
    const DioNode *scenes = dio_file_load_text(&reader->load->file, &reader->scratch, reader->reporter)
                                ? dio_html_parse(&reader->scratch, options, reader->reporter)
                                : NULL;
    reader->reporter->name_place = name_element;
    if (!scenes || !find_roots(reader) || !dio_read_elements(reader, scenes)) return false;
    for (size_t i = 0; i < DIO_COUNT(steps) && !dio_reader_failed(reader); i++) steps[i](reader);
    dio_speak_of(reader, NULL);
    if (dio_reader_failed(reader) || reader->reporter->error_count) return false;
    reader->scene->elements = reader->elements;
    reader->scene->element_count = reader->count;
    dio_gather_scenery(reader);
    reader->world->scenery = &reader->scene->scenery;
    return !dio_reader_failed(reader) && dio_terrain_play_start(reader->world, reader->reporter) &&
           !reader->reporter->error_count;
}

bool dio_terrain_load(DioWorld *world, const DioLoad *load) {
    DioSceneReader reader = {load,          load->reporter,
                             world,         world->state,
                             &world->arena, .store = {.arena = &world->arena, .finder.watch = load->watch}};
    reader.scene->seed = load->options.seed;
    bool built = dio_simd_choose(load->options.simd, &reader.simd, load->reporter) && build(&reader);
    load->reporter->source = NULL;
    load->reporter->name_place = NULL;
    dio_store_release(&reader.store);
    dio_names_release(&reader.made);
    free(reader.made_things.items);
    dio_arena_release(&reader.scratch);
    return built;
}
