/* The sector levels' editor, and its life from one version of the text to the next. */
#include "kinds/sector/edit/editor.h"

#include "kinds/sector/edit/studio.h"
#include "kinds/sector/toml/toml_level.h"

#include <stdlib.h>

static void release(DioDesk *desk) {
    DioStudio *studio = desk->state;
    dio_rehearsal_end(desk);
    dio_rehearsal_release(&studio->rehearsal);
    dio_survey_release(&studio->survey);
    dio_level_memory_release(&studio->memory);
    dio_gallery_release(&studio->gallery);
    dio_text_release(&studio->camera_sector);
    dio_text_release(&studio->thing);
    free(studio->outline.items);
}

static const DioSyntax *syntax_of(const char *path, const DioFile *file) {
    (void)file;
    return dio_ends_with_ignoring_case(path, ".toml") ? &dio_toml_syntax : NULL;
}

static const char *image_or(DioGallery *gallery, const char *value, const char *color) {
    return dio_gallery_image(gallery, value) ? value : color;
}

static void blank(const DioDesk *desk, DioText *text) {
    DioGallery gallery = {0};
    text->failed |= !dio_gallery_visit(&gallery, desk->path, desk->options.assets, NULL);
    const char *wall = image_or(&gallery, "stone 4,4", "#d8c8a8");
    dio_text_print(text,
                   "mipmaps = true\n\n"
                   "[player]\nsector = \"main\"\nx = 1\ny = 4\nz = 1.5\n\n"
                   "[[sectors]]\nname = \"main\"\nlight = 0.4\n"
                   "floor = {z = 0, texture = \"%s\"}\nceiling = {z = 5, texture = \"%s\"}\n"
                   "[[sectors.loops]]\nname = \"border\"\nv = [0,0, 10,0, 10,8, 0,8]\nwalls = [\n",
                   image_or(&gallery, "cobbles 4,4", "#7c8894"), image_or(&gallery, "planks 2,2", "#ece8e0"));
    for (int i = 0; i < 4; i++) dio_text_print(text, "    {texture = \"%s\"},\n", wall);
    dio_text_print(text, "]\n\n[[lights]]\nsector = \"main\"\nx = 7\ny = 2.5\nz = 3.5\nfalloff = 0.45\n");
    dio_gallery_release(&gallery);
}

static DioSoundness load(DioDesk *desk, const DioLoad *request, DioWorld **world) {
    dio_rehearsal_end(desk);
    return dio_load_edited_level(&dio_studio(desk)->memory, request, world);
}

static bool refresh(DioDesk *desk) {
    DioStudio *studio = desk->state;
    const DioNode *root = dio_document_root(desk->document);
    const DioNode *assets = dio_node_find(root, "assets");
    if (studio->deck_thickness == 0) studio->deck_thickness = 0.25;
    dio_studio_settle_camera(desk);
    return dio_survey_read(&studio->survey, root) &&
           dio_gallery_visit(&studio->gallery, desk->path, desk->options.assets,
                             assets ? assets->text : NULL);
}

static DioPick pick(const DioDesk *desk, const DioPointer *pointer, int32_t *handle) {
    *handle = 0;
    return pointer->pane == DIO_PANE_PLAN ? dio_studio_pick_in_plan(desk, pointer->at, handle)
                                          : dio_studio_pick_in_scene(desk, pointer->pixel, &(double){0});
}

static bool is_ground(DioPick picked) {
    return picked.type == DIO_PICKED_SECTOR;
}

static void put_down(DioDesk *desk) {
    dio_studio(desk)->outline.count = 0;
}

static void draw(const DioDesk *desk, DioPane pane, DioDrawList *list) {
    if (pane == DIO_PANE_SCENE) {
        dio_studio_draw_scene(desk, list);
        return;
    }
    dio_studio_draw_rooms(desk, list);
    dio_studio_draw_marks(desk, list);
    dio_studio_draw_pen(desk, list);
}

const DioEditor dio_sector_editor = {
    .has_plan = true,
    .scene = DIO_SCENE_FLY,
    .cell = 0.5,
    .commands = dio_studio_commands,
    .state_size = sizeof(DioStudio),
    .release = release,
    .syntax = syntax_of,
    .blank = blank,
    .load = load,
    .refresh = refresh,
    .node_of = dio_studio_node_of,
    .pick = pick,
    .pick_again = dio_studio_pick_again,
    .is_ground = is_ground,
    .pick_within = dio_studio_pick_within,
    .pick_at_offset = dio_studio_pick_at_offset,
    .bounds = dio_studio_bounds,
    .preview = dio_studio_preview,
    .drop = dio_studio_drop,
    .click = dio_studio_click,
    .wheel = dio_studio_wheel,
    .put_down = put_down,
    .fly = dio_studio_fly,
    .remove = dio_studio_remove,
    .copy = dio_studio_copy,
    .paste = dio_studio_paste,
    .draw = draw,
    .panel = dio_studio_panel,
    .describe = dio_studio_describe,
};
