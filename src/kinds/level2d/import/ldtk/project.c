/* Finds one level among an LDtk project's worlds and files. */
#include "base/suggest.h"
#include "document/json.h"
#include "kinds/level2d/import/ldtk/ldtk.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 12 };

typedef struct Search {
    const char *key, *wanted; /* with nothing wanted, the first level will do */
    DioPart found;
    DioSuggestion suggestion;
    DioText names;
    size_t count;
} Search;

/* Worlds may use the same names, so "World/Level" picks one too. */
static bool is_wanted(const char *wanted, const char *world, const char *name) {
    size_t length = world ? strlen(world) : 0;
    if (world && strncmp(wanted, world, length) == 0 && wanted[length] == '/') wanted += length + 1;
    return dio_equal_ignoring_case(wanted, name);
}

static void search_levels(Search *search, DioPart owner, const char *world) {
    DioPart level;
    for (DioParts parts = dio_parts(owner, "levels", NULL); dio_parts_next(&parts, &level); search->count++) {
        const char *name = dio_part_text(level, search->key);
        if (!name) name = "";
        if (!search->found.node && (!search->wanted || is_wanted(search->wanted, world, name)))
            search->found = level;
        if (search->wanted) dio_suggestion_offer(&search->suggestion, name);
        if (search->count < MOST_LISTED)
            dio_text_print(&search->names, "%s%.60s", search->count ? ", " : "", name);
        if (search->count == MOST_LISTED) dio_text_print(&search->names, " and more");
    }
}

static Search search_project(DioPart project, const char *key, const char *wanted) {
    Search search = {key, wanted, .suggestion.wanted = wanted};
    search_levels(&search, project, NULL);
    DioPart world;
    for (DioParts parts = dio_parts(project, "worlds", NULL); dio_parts_next(&parts, &world);)
        search_levels(&search, world, dio_part_text(world, "identifier"));
    return search;
}

/* LDtk keeps the levels of Name.ldtk in the folder Name. One that was moved may be beside its project. */
static DioPart open_project(DioDraft *draft, DioPart level) {
    DioFinder *finder = &draft->store->finder;
    const char *folder = dio_path_folder(&draft->arena, draft->load->path);
    size_t first_root = finder->roots.count;
    DioPaths paths = {0};
    for (size_t i = 0; folder && i < 2; i++) {
        dio_finder_add_root(finder, folder, i ? "" : "..");
        if (finder->roots.count > first_root + i) dio_finder_list(finder, first_root + i, ".ldtk", &paths);
    }
    finder->roots.count = first_root;
    const char *key = dio_part_has(level, "iid") ? "iid" : "identifier";
    const char *wanted = dio_part_text(level, key);
    const char *path = NULL;
    for (size_t i = 0; wanted && !path && i < paths.count; i++) {
        DioArena scratch = {0};
        DioForeignFile file = {.reporter = {.file = paths.items[i], .muted = true}};
        if (dio_store_text(draft->store, &scratch, &file.reporter))
            file.root = dio_json_parse(&scratch, &file.reporter);
        Search search = search_project((DioPart){&file, file.root}, key, wanted);
        if (search.found.node) path = paths.items[i];
        draft->arena.failed |= scratch.failed;
        dio_text_release(&search.names);
        dio_arena_release(&scratch);
    }
    if (!path && paths.count == 1) path = paths.items[0]; /* it may be damaged, and should say so */
    free(paths.items);
    if (path) return dio_draft_open_path(draft, path);
    dio_error(
        &level.file->reporter, "missing-file", DIO_NO_SPAN,
        "this is one level of an LDtk project, and no .ldtk file in this folder or the one above lists it");
    dio_set_fix(&level.file->reporter, "open the project, and choose the level with --level");
    return (DioPart){level.file};
}

static DioPart choose_level(DioDraft *draft, DioPart project) {
    const char *wanted = draft->load->options.level;
    DioReporter *reporter = &project.file->reporter;
    Search search = search_project(project, "identifier", wanted);
    if (!search.count) {
        DIO_PART_ERROR(project, "missing-key", "the project has no levels");
    } else if (!search.found.node) {
        dio_error(reporter, "unknown-level", DIO_NO_SPAN, "there is no level \"%s\"", wanted);
        dio_did_you_mean(reporter, search.suggestion.best);
        dio_set_fix(reporter, "the levels are %s", dio_text_string(&search.names));
    } else if (!wanted && search.count > 1) {
        dio_draft_note(draft,
                       dio_part_value(search.found, "identifier").node
                           ? dio_part_value(search.found, "identifier")
                           : search.found,
                       "only the first of %zu levels is read; --level chooses among %s", search.count,
                       dio_text_string(&search.names));
    }
    draft->arena.failed |= search.names.failed;
    if (search.count > 1) draft->name = dio_part_text(search.found, "identifier");
    dio_text_release(&search.names);
    return search.found;
}

DioPart dio_ldtk_find_level(DioLdtk *ldtk, DioPart root) {
    bool is_level = dio_part_has(root, "layerInstances") && !dio_part_has(root, "defs");
    ldtk->project = is_level ? open_project(ldtk->draft, root) : root;
    if (!dio_part_need(ldtk->project, "defs")) return (DioPart){root.file};
    if (is_level) return root;
    DioPart level = choose_level(ldtk->draft, root);
    if (dio_part_has(level, "layerInstances") || !dio_part_text(level, "externalRelPath")) return level;
    return dio_draft_open(ldtk->draft, dio_part_value(level, "externalRelPath"), "level file");
}
