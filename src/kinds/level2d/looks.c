#include "kinds/level2d/looks.h"

#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

enum { BUILT_IN_PIXELS = 16 }; /* in a unit */
enum { UNKNOWN = INT32_MAX };  /* the index of a name that was searched for in vain */

static const char *const signal_names[DIO_SIGNAL_COUNT] = {"speed",     "velY",     "facing",    "grounded",
                                                           "crouching", "skidding", "attacking", "dashing",
                                                           "holding",   "chasing",  "dead",      "won"};

/* Other names for our sprites. One that ends in * stands for any with that start, and # for any number. */
static const char *const aliases[][2] = {
    {"mushroom_red", "powerup"},    {"mushroom_green", "life"}, {"block_question", "bonus"},
    {"block_empty", "bonus_empty"}, {"mario_*", "player"},      {"supermario_*", "player"},
    {"link_*", "player"},           {"player_*", "player"},     {"hammer_brother_*", "thrower"},
    {"goomba_*", "walker"},         {"npc_example", "npc"},     {"soldier_*", "soldier"},
    {"hammer", "projectile"},       {"pipe#", "pipe"},
};
static const char *const maps[] = {"map", "level_1_1", "fg_ground", "overworld", "linkhouse", NULL};
static const char *const repeating[] = {"terrain",   "platform", "pipe",   "hazard",
                                        "bg_houses", "bg_grass", "fg_fog", NULL};

static bool is_among(const char *name, const char *const *names) {
    for (; *names; names++)
        if (strcmp(*names, name) == 0) return true;
    return false;
}

static const char *alias_of(const char *name) {
    for (size_t i = 0; i < DIO_COUNT(aliases); i++) {
        size_t length = strcspn(aliases[i][0], "*#");
        if (strncmp(aliases[i][0], name, length) != 0) continue;
        const char *rest = name + length;
        char wild = aliases[i][0][length];
        if (wild == '*' || (wild == '#' ? *rest && !rest[strspn(rest, "0123456789")] : !*rest))
            return aliases[i][1];
    }
    return NULL;
}

static const char *locate(DioLooks *looks, const char *beside, const char *folder, const char *name,
                          const char *extension) {
    const char *relative = dio_arena_print(&looks->store->finder.arena, "%s%s%s", folder, name, extension);
    return relative ? dio_store_locate(looks->store, beside, relative) : NULL;
}

void dio_looks_open(DioLooks *looks, const char *level_path, const char *assets, DioReporter *reporter) {
    DioArena *arena = looks->store->arena;
    const char *stem = dio_path_stem(arena, level_path);
    looks->homes[0] = assets ? dio_path_join(arena, assets, "level") : level_path;
    looks->homes[1] = assets ? level_path : NULL;
    for (size_t i = 0; stem && i < DIO_MOST_SPRITE_HOMES && looks->homes[i]; i++)
        for (int shared = 0; shared < 2; shared++) {
            const char *path = locate(looks, looks->homes[i], "", shared ? "" : stem,
                                      shared ? "sprites.json" : ".sprites.json");
            const DioSheet *sheet = path ? dio_sheet_read(looks->store, path, reporter) : NULL;
            if (sheet) arena->failed |= !DIO_APPEND(looks->sheets, sheet);
        }
}

typedef struct Search {
    DioLooks *looks;
    DioSpan span;
    DioReporter *reporter;
    bool found; /* though perhaps faulty */
    DioLook look;
} Search;

static void try_files(Search *search, const char *beside, const char *folder, const char *name) {
    DioStore *store = search->looks->store;
    const char *animator = search->found ? NULL : locate(search->looks, beside, folder, name, ".anim.json");
    const char *image =
        search->found || animator ? NULL : locate(search->looks, beside, folder, name, ".png");
    search->found |= animator || image;
    if (animator) search->look.machine = dio_machine_read(store, animator, search->reporter);
    const char *problem = NULL;
    const DioBitmap *bitmap = image ? dio_store_bitmap(store, image, &problem) : NULL;
    if (bitmap)
        search->look.machine =
            dio_machine_of_frame(store->arena, dio_frame_of(bitmap, 0, 0, (int32_t)bitmap->image.width,
                                                            (int32_t)bitmap->image.height));
    if (image && !bitmap)
        dio_error(search->reporter, "bad-image", search->span, "cannot read \"%s\": %s", image, problem);
}

static void try_name(Search *search, const char *name) {
    DioLooks *looks = search->looks;
    for (size_t i = 0; !search->found && i < looks->sheets.count; i++) {
        search->found = dio_sheet_has(looks->sheets.items[i], name);
        if (search->found)
            search->look.machine = dio_machine_of_name(looks->store->arena, looks->sheets.items[i], name);
    }
    for (size_t i = 0; i < DIO_MOST_SPRITE_HOMES && looks->homes[i]; i++)
        try_files(search, looks->homes[i], "sprites/", name);
    if (search->found) return;
    const char *folder = dio_arena_print(&looks->store->finder.arena, "%s/", looks->game);
    if (folder) try_files(search, DIO_BUILT_IN "sprites/level", folder, name);
    try_files(search, DIO_BUILT_IN "sprites/level", "", name);
    search->look.built_in = search->found |= is_among(name, maps);
    search->look.repeats = is_among(name, repeating);
    search->look.anchored = strcmp(name, "terrain") == 0;
    search->look.fits_across = strcmp(name, "pipe") == 0;
    if (search->found && (search->look.anchored || search->look.fits_across))
        search->look.cap = dio_looks_load(looks, search->look.anchored ? "terrain_top" : "pipe_top",
                                          search->span, search->reporter);
}

static const char *nearest_sprite(DioLooks *looks, const char *name) {
    DioFinder *finder = &looks->store->finder;
    DioSuggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < looks->sheets.count; i++)
        if (dio_sheet_nearest(looks->sheets.items[i], name))
            dio_suggestion_offer(&suggestion, dio_sheet_nearest(looks->sheets.items[i], name));
    finder->roots.count = 0;
    for (size_t i = 0; i < DIO_MOST_SPRITE_HOMES && looks->homes[i]; i++) {
        const char *folder = dio_path_folder(&finder->arena, looks->homes[i]);
        if (folder) dio_finder_add_root(finder, folder, "sprites");
    }
    const char *const own[] = {dio_finder_suggest(finder, name, ".png"),
                               dio_finder_suggest(finder, name, ".anim.json"), "map"};
    for (size_t i = 0; i < DIO_COUNT(own); i++)
        if (own[i]) dio_suggestion_offer(&suggestion, own[i]);
    for (const DioEmbeddedFile *file = dio_built_in_files; file->path; file++) {
        const char *last = strrchr(file->path, '/');
        bool ours =
            last == file->path + strlen("sprites") && strncmp(file->path, "sprites", strlen("sprites")) == 0;
        const char *stem = ours ? dio_arena_string(&finder->arena, last + 1, strcspn(last + 1, ".")) : NULL;
        if (stem) dio_suggestion_offer(&suggestion, stem);
    }
    return suggestion.best;
}

static void report_unknown(DioLooks *looks, const char *name, DioSpan span, DioReporter *reporter) {
    bool shown_only = strcmp(looks->game, "none") == 0;
    if (!(shown_only ? dio_warning : dio_error)(reporter, "unknown-sprite", span, "unknown sprite \"%s\"",
                                                name))
        return;
    const char *level = looks->homes[looks->homes[1] != NULL];
    const char *stem = dio_path_stem(&looks->store->finder.arena, level);
    dio_add_to_message(reporter,
                       ": it is not in %s.sprites.json or sprites.json, nor is it sprites/%s.anim.json, "
                       "sprites/%s.png or built in",
                       stem ? stem : "", name, name);
    dio_did_you_mean(reporter, nearest_sprite(looks, name));
}

static const DioLook *finish(DioLooks *looks, DioLook found) {
    DioLook *look = DIO_NEW(looks->store->arena, DioLook, 1);
    if (look) *look = found;
    if (!look || !look->machine) return look;
    const DioFrame *frame = dio_machine_first_frame(look->machine);
    DioVec2 pixels = look->built_in ? (DioVec2){BUILT_IN_PIXELS, BUILT_IN_PIXELS} : looks->pixels_per_unit;
    look->size = (DioVec2){frame->canvas_width / pixels.x, frame->canvas_height / pixels.y};
    for (int i = 0; i < DIO_SIGNAL_COUNT; i++)
        look->parameters[i] = dio_machine_find_parameter(look->machine, signal_names[i]);
    if (dio_machine_is_still(look->machine)) return look;
    look->animator = dio_animator_add(looks->animators, look->machine, UINT64_MAX);
    looks->store->arena->failed |= !look->animator;
    return look;
}

const DioLook *dio_looks_load(DioLooks *looks, const char *name, DioSpan span, DioReporter *reporter) {
    int32_t known = dio_names_find(&looks->names, name);
    if (known != DIO_NONE && known != UNKNOWN) return looks->all.items[known];
    if (strpbrk(name, "/\\") || strstr(name, "..")) {
        dio_error(reporter, "bad-sprite", span, "a sprite's name cannot hold a path, as \"%s\" does", name);
        dio_set_fix(reporter, "put the picture in the sprites folder, and give its name alone");
        return NULL;
    }
    DioArena *arena = looks->store->arena;
    Search search = {looks, span, reporter};
    if (known == DIO_NONE) {
        search.look.name = dio_arena_string(arena, name, strlen(name));
        if (!search.look.name) return NULL;
        try_name(&search, name);
        if (!search.found && alias_of(name)) try_name(&search, alias_of(name));
    }
    const DioLook *look =
        search.look.machine || (search.found && is_among(name, maps) && search.look.built_in)
            ? finish(looks, search.look)
            : NULL;
    if (known == DIO_NONE)
        arena->failed |= !DIO_APPEND(looks->all, look) ||
                         !dio_names_set(&looks->names, search.look.name,
                                        search.found ? (int32_t)looks->all.count - 1 : UNKNOWN);
    if (!search.found && !arena->failed) report_unknown(looks, name, span, reporter);
    return look;
}

const DioLook *dio_looks_find(const DioLooks *looks, const char *name) {
    int32_t known = dio_names_find(&looks->names, name);
    return known == DIO_NONE || known == UNKNOWN ? NULL : looks->all.items[known];
}

void dio_looks_release(DioLooks *looks) {
    dio_animators_destroy(looks->animators);
    dio_names_release(&looks->names);
    free(looks->sheets.items);
    free(looks->all.items);
}
