#include "assets/obj/obj.h"

#include "assets/obj/reader.h"

#include <stdlib.h>

static const DioModel *make_model(DioObjReader *reader) {
    DioReporter *reporter = &reader->lines.reporter;
    DioArena *arena = reader->store->arena;
    DioObjMaterial *materials = DIO_NEW(&reader->scratch, DioObjMaterial, reader->uses.count);
    for (size_t i = 0; materials && i < reader->uses.count; i++)
        materials[i] = dio_obj_material_for(reader, &reader->uses.items[i]);
    struct DioObjArrays arrays = {0};
    DioModelBuilder builder = {0};
    builder.failed = !materials || !dio_tinyobj_read(reader->lines.text, reporter->source->size, &arrays);
    if (!builder.failed) dio_obj_add_faces(reader, &arrays, materials, &builder);
    dio_tinyobj_release(&arrays);
    const DioModel *model = dio_model_builder_finish(&builder, arena, dio_path_stem(arena, reporter->file));
    reader->scratch.failed |= !model;
    return model;
}

static void release(DioObjReader *reader) {
    free(reader->faces.items);
    free(reader->uses.items);
    free(reader->materials.items);
    dio_names_release(&reader->use_of_name);
    dio_names_release(&reader->material_of_name);
    dio_names_release(&reader->libraries);
    dio_names_release(&reader->images);
    dio_names_release(&reader->lines.ignored);
    dio_arena_release(&reader->scratch);
}

const DioModel *dio_obj_read_file(DioStore *store, const char *path, DioReporter *reporter) {
    DioObjReader reader = {store, .lines = {dio_reporter_fork(reporter, path), .arena = &reader.scratch}};
    DioReporter *own = &reader.lines.reporter;
    if (reporter->muted) *own = (DioReporter){.file = path}; /* errors must still be counted */
    if (dio_obj_open(&reader.lines, store)) dio_obj_check(&reader);
    if (!own->error_count && !reader.scratch.failed && !reader.faces.count)
        dio_error(own, "bad-model", DIO_NO_SPAN, "the file has no faces");
    const DioModel *model = own->error_count || reader.scratch.failed ? NULL : make_model(&reader);
    if (reader.scratch.failed || store->arena->failed) dio_report_out_of_memory(own);
    if (!reporter->muted) dio_reporter_join(reporter, own);
    if (own->error_count) model = NULL;
    release(&reader);
    return model;
}
