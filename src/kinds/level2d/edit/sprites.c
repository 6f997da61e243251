/* The sprites that the panel offers as pictures: the level's own, and then those of ours that suit scenery.
 */
#include "animation/sheet.h"
#include "kinds/level2d/edit/edit.h"

#include <stdlib.h>
#include <string.h>

static void offer(DioEdit2d *edit, DioNames *seen, const char *name) {
    if (name && dio_names_find(seen, name) == DIO_NONE && dio_names_set(seen, name, 0))
        edit->arena.failed |= !DIO_APPEND(edit->sprites, name);
}

static void offer_files(DioEdit2d *edit, DioNames *seen, const char *home) {
    static const char *const extensions[] = {".anim.json", ".png"};
    DioFinder finder = {0};
    const char *folder = dio_path_folder(&finder.arena, home);
    if (folder) dio_finder_add_root(&finder, folder, "sprites");
    for (size_t i = 0; !finder.arena.failed && i < DIO_COUNT(extensions); i++) {
        DioPaths paths = {0};
        dio_finder_list(&finder, 0, extensions[i], &paths);
        for (size_t j = 0; j < paths.count; j++) {
            const char *name = strrchr(paths.items[j], '/') + 1;
            offer(edit, seen, dio_arena_string(&edit->arena, name, strlen(name) - strlen(extensions[i])));
        }
        free(paths.items);
    }
    dio_finder_release(&finder);
}

static void list_sprites(DioEdit2d *edit) {
    static const char *const ours[] = {
        "terrain", "brick", "wall", "block",   "wood", "box",  "bonus", "pipe",     "platform", "hazard",
        "goal",    "coin",  "star", "powerup", "life", "fire", "gear",  "bg_grass", "bg_houses"};
    const DioLooks *looks = &edit->scene->looks;
    DioNames seen = {0};
    for (size_t i = 0; i < looks->sheets.count; i++)
        for (uint32_t clip = 0; clip < looks->sheets.items[i]->clip_count; clip++)
            offer(edit, &seen, looks->sheets.items[i]->clips[clip].name);
    for (size_t i = 0; i < DIO_MOST_SPRITE_HOMES && looks->homes[i]; i++)
        offer_files(edit, &seen, looks->homes[i]);
    for (size_t i = 0; i < looks->all.count; i++)
        if (looks->all.items[i] && !looks->all.items[i]->built_in)
            offer(edit, &seen, looks->all.items[i]->name);
    for (size_t i = 0; i < DIO_COUNT(ours); i++) offer(edit, &seen, ours[i]);
    dio_names_release(&seen);
}

static const char *name_at(void *desk, size_t index) {
    return dio_edit2d(desk)->sprites.items[index];
}

static const DioImage *image_at(void *context, size_t index) {
    DioDesk *desk = context;
    DioScene *scene = desk->world->state;
    const DioLook *look = dio_scene_look(scene, name_at(desk, index));
    DioImage *image = look && look->machine ? DIO_NEW(&dio_edit2d(desk)->arena, DioImage, 1) : NULL;
    if (!image) return NULL;
    const DioFrame *frame = dio_machine_first_frame(look->machine);
    if (!frame->bitmap) return NULL;
    const DioImage *whole = &frame->bitmap->image;
    *image = (DioImage){whole->pixels + (size_t)frame->y * whole->stride + (size_t)frame->x * 4,
                        (uint32_t)(frame->rotated ? frame->height : frame->width),
                        (uint32_t)(frame->rotated ? frame->width : frame->height), whole->stride};
    return image;
}

bool dio_edit2d_show_sprites(DioDesk *desk, const DioWidgets *widgets) {
    DioEdit2d *edit = dio_edit2d(desk);
    if (!widgets->section(widgets->ui, "Sprites", true)) return false;
    if (!edit->sprites.count) list_sprites(edit);
    const char *now = dio_node_string(dio_node_find(edit->tables.items[0], "sprite"), "");
    size_t chosen = 0;
    while (chosen < edit->sprites.count && strcmp(edit->sprites.items[chosen], now) != 0) chosen++;
    if (widgets->swatches(widgets->ui, edit->sprites.count, name_at, image_at, desk, &chosen) !=
        DIO_TOUCH_DONE)
        return false;
    for (size_t i = 0; i < edit->tables.count; i++) {
        dio_document_put_string(desk->document, edit->tables.items[i], "sprite", edit->sprites.items[chosen]);
        dio_document_put(desk->document, edit->tables.items[i], "tile", NULL); /* it would hide the sprite */
    }
    dio_desk_commit(desk, "Set sprite");
    return true;
}
