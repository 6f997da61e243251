/* The files that a foreign level names. */
#include "base/packed.h"
#include "document/json.h"
#include "document/xml.h"
#include "kinds/level2d/import/draft.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void count_error(const DioReporter *reporter) {
    DioReporter *parent = reporter->context;
    parent->error_count++;
}

static DioForeignFile *new_file(DioDraft *draft, const char *path) {
    DioForeignFile *file = DIO_NEW(&draft->arena, DioForeignFile, 1);
    if (!file) return NULL;
    file->reporter = dio_reporter_fork(draft->load->reporter, path);
    file->reporter.on_error = count_error;
    file->reporter.context = draft->load->reporter;
    return file;
}

/* The content decides the syntax, since files get renamed. */
static DioPart parse(DioDraft *draft, DioForeignFile *file) {
    const char *text = file->reporter.source->text;
    file->xml = text[strspn(text, " \t\r\n")] == '<';
    DioPart root = {file, (file->xml ? dio_xml_parse : dio_json_parse)(&draft->arena, &file->reporter)};
    if (root.node && root.node->type != DIO_NODE_TABLE) {
        DIO_PART_ERROR(root, "wrong-type", "the file must hold a JSON object, not %s",
                       dio_node_type_name(root.node));
        root.node = NULL;
    }
    file->root = root.node;
    return root;
}

DioPart dio_draft_open_main(DioDraft *draft) {
    DioForeignFile *file = new_file(draft, draft->load->path);
    bool read = file && dio_file_load_text(&draft->load->file, &draft->arena, &file->reporter);
    return read ? parse(draft, file) : (DioPart){file};
}

/* Many paths lead to one file, such as a tileset that a map and its templates share. */
static const char *identity_of(DioDraft *draft, const char *path) {
    char real[PATH_MAX];
    return dio_arena_print(&draft->arena, "%s", dio_real_path(path, real) ? real : path);
}

DioPart dio_draft_open_path(DioDraft *draft, const char *path) {
    const char *identity = identity_of(draft, path);
    int32_t known = identity ? dio_names_find(&draft->file_of_path, identity) : DIO_NONE;
    if (known != DIO_NONE) return (DioPart){draft->files.items[known], draft->files.items[known]->root};
    DioForeignFile *file = new_file(draft, path);
    if (!identity || !file) return (DioPart){0};
    draft->arena.failed |= !DIO_APPEND(draft->files, file) ||
                           !dio_names_set(&draft->file_of_path, identity, (int32_t)draft->files.count - 1);
    return dio_store_text(draft->store, &draft->arena, &file->reporter) ? parse(draft, file)
                                                                        : (DioPart){file};
}

DioPart dio_draft_open(DioDraft *draft, DioPart name, const char *what) {
    const char *path = dio_store_locate(draft->store, name.file->reporter.file, name.node->text);
    if (path) return dio_draft_open_path(draft, path);
    DIO_PART_ERROR(name, "missing-file", "there is no %s \"%s\"", what, name.node->text);
    dio_set_fix(&name.file->reporter, "the path leads from this file's folder; copy the %s along with it",
                what);
    return (DioPart){name.file};
}

/* The store built the path by adding to the level's folder, unless it is absolute. */
static const char *from_level(DioDraft *draft, const char *path) {
    const char *folder = dio_path_folder(&draft->arena, draft->load->path);
    const char *sample = folder ? dio_path_join(&draft->arena, folder, "x") : NULL;
    size_t length = sample ? strlen(sample) - 1 : 0;
    return sample && strncmp(path, sample, length) == 0 ? path + length : path;
}

const DioDraftImage *dio_draft_image(DioDraft *draft, DioPart name) {
    return dio_draft_image_beside(draft, name, name.file->reporter.file);
}

const DioDraftImage *dio_draft_image_beside(DioDraft *draft, DioPart name, const char *beside) {
    const char *path = dio_store_locate(draft->store, beside, name.node->text);
    const char *identity = path ? identity_of(draft, path) : NULL;
    int32_t known = identity ? dio_names_find(&draft->image_of_file, identity) : DIO_NONE;
    if (known != DIO_NONE) return draft->images.items[known];
    const char *problem = "there is no such file";
    const DioBitmap *bitmap = identity ? dio_store_bitmap(draft->store, path, &problem) : NULL;
    draft->arena.failed |= !bitmap && strcmp(problem, "out of memory") == 0;
    if (!bitmap) {
        bool aseprite = path && (dio_ends_with_ignoring_case(path, ".aseprite") ||
                                 dio_ends_with_ignoring_case(path, ".ase"));
        dio_draft_note(draft, name, "the image \"%s\" is not drawn: %s", name.node->text,
                       aseprite ? "export it from Aseprite as a PNG" : problem);
        return NULL;
    }
    DioDraftImage *image = DIO_NEW(&draft->arena, DioDraftImage, 1);
    if (!image) return NULL;
    *image = (DioDraftImage){path, from_level(draft, path), {bitmap->image.width, bitmap->image.height}};
    draft->arena.failed |= !DIO_APPEND(draft->images, image) ||
                           !dio_names_set(&draft->image_of_file, identity, (int32_t)draft->images.count - 1);
    return image;
}
