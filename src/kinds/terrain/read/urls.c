/* The files that a scene's URLs name. */
#include "assets/uri.h"
#include "kinds/terrain/read/reader.h"

#include <string.h>

/* No file's name has a zero in it, so a URL with one is taken as it is written. */
static const char *percent_decoded(DioArena *arena, const char *url, size_t length) {
    char *decoded = DIO_NEW(arena, char, length + 1);
    size_t size = decoded ? dio_uri_unescape(url, length, decoded) : 0;
    return !decoded || size == strlen(decoded) ? decoded : url;
}

static const char *find(DioSceneReader *reader, const char *folder, const char *name) {
    DioFinder *finder = &reader->assets->store.finder;
    const char *assets = reader->load->options.assets;
    const char *key = name ? dio_arena_print(&reader->scratch, "path %s\n%s", folder, name) : NULL;
    const char *path = dio_made_before(reader, key);
    if (path || !key) return path;
    if (assets) path = dio_finder_follow(finder, assets, name);
    if (!path) path = dio_finder_follow(finder, folder, name);
    if (path) dio_remember_made(reader, key, path);
    reader->assets->store.arena->failed |= finder->arena.failed;
    return path;
}

static void suggest_neighbour(DioSceneReader *reader, const char *tried) {
    DioFinder finder = {0};
    const char *slash = strrchr(tried, '/');
    const char *folder = dio_path_folder(&finder.arena, tried);
    if (folder) dio_finder_add_root(&finder, folder, "");
    dio_did_you_mean(reader->reporter, dio_finder_suggest(&finder, slash ? slash + 1 : tried, ""));
    dio_finder_release(&finder);
}

const char *dio_locate_url(DioSceneReader *reader, const char *url, DioSpan span, bool needed) {
    if (dio_uri_has_scheme(url)) {
        dio_error(reader->reporter, "bad-url", span,
                  "\"%s\" has a scheme, and nothing is fetched from a network", url);
        dio_set_fix(reader->reporter, "put the file beside the scene, and give its path from there");
        return NULL;
    }
    bool rooted = url[0] == '/' || url[0] == '\\';
    const char *folder = rooted ? reader->asset_root : reader->folder;
    const char *name = percent_decoded(&reader->scratch, url + rooted, strlen(url + rooted));
    const char *path = find(reader, folder, name);
    /* A browser's server ignores a query, such as "?v=2". */
    size_t stem = strcspn(url + rooted, "?#");
    if (!path && url[rooted + stem])
        path = find(reader, folder, percent_decoded(&reader->scratch, url + rooted, stem));
    const char *tried =
        path || dio_reader_failed(reader) ? NULL : dio_path_join(&reader->scratch, folder, name);
    if (tried && (needed ? dio_error : dio_warning)(reader->reporter, "missing-file", span,
                                                    "there is no file \"%s\"", tried))
        suggest_neighbour(reader, tried);
    if (tried && needed) dio_note_unfinished(reader);
    return path;
}

static void report_unreadable(DioSceneReader *reader, DioSpan span, bool needed, const char *path,
                              const char *problem) {
    (needed ? dio_error : dio_warning)(reader->reporter, "cannot-read", span, "cannot read \"%s\": %s", path,
                                       problem);
}

const DioBitmap *dio_read_picture(DioSceneReader *reader, const DioDraft *draft, const char *const *url) {
    DioSpan span = dio_written_span(draft, url);
    const char *problem = NULL;
    const char *path = *url ? dio_locate_url(reader, *url, span, false) : NULL;
    const DioBitmap *bitmap = path ? dio_store_bitmap(&reader->assets->store, path, &problem) : NULL;
    if (path && !bitmap) report_unreadable(reader, span, false, path, problem);
    return bitmap;
}

DioBytes dio_read_bytes(DioSceneReader *reader, const DioDraft *draft, const char *const *url) {
    DioSpan span = dio_written_span(draft, url);
    const char *path = *url ? dio_locate_url(reader, *url, span, false) : NULL;
    const char *key = path ? dio_arena_print(&reader->scratch, "bytes %s", path) : NULL;
    const DioBytes *known = dio_made_before(reader, key);
    DioBytes *bytes = key && !known ? DIO_NEW(reader->assets->store.arena, DioBytes, 1) : NULL;
    if (!bytes) return known ? *known : (DioBytes){0};
    const char *problem = NULL;
    *bytes = dio_store_bytes(&reader->assets->store, path, reader->assets->store.arena, &problem);
    if (problem) report_unreadable(reader, span, false, path, problem);
    if (!problem || !reader->reuse) dio_remember_made(reader, key, bytes);
    return *bytes;
}

static bool take_samples(DioHeightfield *field, const DioHeightfield *known) {
    if (!known) return false;
    field->samples = known->samples;
    field->columns = known->columns;
    field->rows = known->rows;
    return true;
}

static void remember_samples(DioSceneReader *reader, const char *key, const DioHeightfield *field) {
    DioHeightfield *copy = DIO_NEW(reader->assets->store.arena, DioHeightfield, 1);
    if (copy && take_samples(copy, field)) dio_remember_made(reader, key, copy);
}

bool dio_read_heights(DioSceneReader *reader, const DioDraft *draft, const char *const *url,
                      DioHeightfield *field, bool outlasts_load) {
    DioSpan span = dio_written_span(draft, url);
    const char *path = dio_locate_url(reader, *url, span, true);
    const char *key = path ? dio_arena_print(&reader->scratch, "heights %s", path) : NULL;
    if (!key || take_samples(field, dio_made_before(reader, key))) return key != NULL;
    DioStore *store = &reader->assets->store;
    DioArena scratch = {0};
    const char *problem = NULL;
    DioBytes bytes = dio_store_bytes(store, path, &scratch, &problem);
    if (!problem)
        problem = dio_heightfield_decode(field, bytes,
                                         outlasts_load || reader->reuse ? store->arena : &reader->scratch);
    if (problem) report_unreadable(reader, span, true, path, problem);
    if (!problem) remember_samples(reader, key, field);
    dio_arena_release(&scratch);
    return !problem;
}

bool dio_make_hills(DioSceneReader *reader, uint32_t seed, DioHeightfield *field) {
    const char *key = dio_arena_print(&reader->scratch, "hills %u", seed);
    DioArena *arena = reader->assets->store.arena;
    if (take_samples(field, dio_made_before(reader, key))) return true;
    arena->failed |= !dio_heightfield_generate(field, seed, arena);
    if (!arena->failed) remember_samples(reader, key, field);
    return !arena->failed;
}

const void *dio_made_before(const DioSceneReader *reader, const char *key) {
    int32_t index = key ? dio_names_find(&reader->assets->made, key) : DIO_NONE;
    return index == DIO_NONE ? NULL : reader->assets->things.items[index];
}

void dio_remember_made(DioSceneReader *reader, const char *key, const void *thing) {
    DioSceneAssets *assets = reader->assets;
    key = key ? dio_arena_string(&assets->store.finder.arena, key, strlen(key)) : NULL;
    assets->store.arena->failed |= !key || !DIO_APPEND(assets->things, thing) ||
                                   !dio_names_set(&assets->made, key, (int32_t)assets->things.count - 1);
}
