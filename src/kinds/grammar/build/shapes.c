#include "kinds/grammar/build/define.h"

#include "base/packed.h"

#include <stdlib.h>
#include <string.h>

const char *dio_true_path(DioArena *arena, const char *path) {
    char resolved[PATH_MAX];
    if (dio_real_path(path, resolved)) path = resolved;
    return dio_arena_string(arena, path, strlen(path));
}

static void suggest_file(DioGrammar *grammar, const char *beside, const char *name, DioReporter *reporter) {
    const char *slash = strrchr(name, '/');
    const char *extension = strrchr(slash ? slash : name, '.');
    DioFinder finder = {0};
    const char *folder =
        name[0] == '/' && !dio_path_is_packed(beside) ? "/" : dio_path_folder(&finder.arena, beside);
    const char *within = dio_arena_string(&finder.arena, name, slash ? (size_t)(slash + 1 - name) : 0);
    const char *stem = dio_path_stem(&finder.arena, name);
    if (extension && !finder.arena.failed) {
        dio_finder_add_root(&finder, folder, within);
        const char *near = dio_finder_suggest(&finder, stem, extension);
        if (near)
            dio_did_you_mean(reporter, dio_arena_print(&finder.arena, "%s%s%s", within, near, extension));
    }
    grammar->arena.failed |= finder.arena.failed;
    dio_finder_release(&finder);
}

const char *dio_grammar_locate(DioGrammar *grammar, const char *what, const char *name, DioWhere where,
                               DioReporter *reporter) {
    const char *beside = where.file ? where.file->path : "";
    const char *path = dio_store_locate(&grammar->store, beside, name);
    if (!path && grammar->assets) path = dio_finder_follow(&grammar->store.finder, grammar->assets, name);
    grammar->arena.failed |= grammar->store.finder.arena.failed;
    if (grammar->arena.failed) return NULL;
    if (!path && dio_grammar_error(reporter, "missing-file", where, "cannot find the %s \"%s\"", what, name))
        suggest_file(grammar, beside, name, reporter);
    return path;
}

static bool find_shape(const DioGrammar *grammar, const char *key, DioNext *next) {
    int32_t known = dio_names_find(&grammar->shape_of_path, key);
    next->type = DIO_NEXT_SHAPE;
    next->index = known == DIO_NONE ? (uint32_t)grammar->shapes.count : (uint32_t)known;
    return known != DIO_NONE;
}

static bool add_shape(DioGrammar *grammar, const char *key, DioGrammarShape shape) {
    grammar->arena.failed |= !DIO_APPEND(grammar->shapes, shape) ||
                             !dio_names_set(&grammar->shape_of_path, key, (int32_t)grammar->shapes.count - 1);
    return !grammar->arena.failed;
}

bool dio_define_primitive(DioGrammar *grammar, const DioWord *word, DioNext *next) {
    if (find_shape(grammar, word->text, next)) return true;
    const DioModel *model = dio_model_of_primitive(&grammar->arena, (DioPrimitiveShape)word->meaning);
    grammar->arena.failed |= !model;
    return add_shape(grammar, word->text, (DioGrammarShape){.name = word->text, .model = model});
}

bool dio_define_mesh(DioGrammar *grammar, const char *name, DioWhere where, DioNext *next,
                     DioReporter *reporter) {
    const char *path = dio_grammar_locate(grammar, "mesh", name, where, reporter);
    const char *key = path ? dio_true_path(&grammar->arena, path) : "";
    if (grammar->arena.failed) return false;
    if (find_shape(grammar, key, next)) return true;
    const DioModel *model = path ? dio_store_model(&grammar->store, path, reporter) : NULL;
    if (path && !model && !grammar->arena.failed)
        dio_grammar_error(reporter, "bad-model", where, "the mesh \"%s\" cannot be used", name);
    return add_shape(grammar, key,
                     (DioGrammarShape){.name = name, .path = key, .is_mesh = true, .model = model});
}
