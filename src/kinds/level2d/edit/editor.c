/* Loading a level to be edited, and finding its regions in the text. */
#include "kinds/level2d/edit/edit.h"

#include "document/json.h"
#include "kinds/level2d/import/import.h"

#include <stdlib.h>

static const double WIDEST_FIRST_VIEW = 64; /* units */

static const DioSyntax *syntax(const char *path, const DioFile *file) {
    return dio_level2d_is_foreign(path, file) ? NULL : &dio_json_syntax;
}

static void release(DioDesk *desk) {
    DioEdit2d *edit = dio_edit2d(desk);
    dio_arena_release(&edit->arena);
    free(edit->clicks.items);
    free(edit->points.items);
    free(edit->tables.items);
    free(edit->sprites.items);
}

static DioSoundness load(DioDesk *desk, const DioLoad *request, DioWorld **loaded) {
    DioReporter *reporter = request->reporter;
    DioWorld *world = dio_world_create(desk->kind);
    DioScene *scene = world ? world->state = DIO_NEW(&world->arena, DioScene, 1) : NULL;
    dio_json_name_places(reporter, request->root);
    if (scene) *scene = (DioScene){world, .is_still = true};
    if (!scene || !dio_scene_load(scene, request)) {
        if (!reporter->error_count) dio_report_out_of_memory(reporter);
        dio_world_destroy(world);
        return DIO_BROKEN;
    }
    world->game = scene->rules->name;
    *loaded = world;
    return scene->breaks_format ? DIO_BROKEN : reporter->error_count ? DIO_UNFINISHED : DIO_SOUND;
}

static bool mark_regions(DioDesk *desk, const DioLevel2d *level) {
    DioEdit2d *edit = dio_edit2d(desk);
    edit->marks = DIO_NEW(&edit->arena, DioRegionMark, level->region_count);
    if (!edit->marks) return false;
    edit->regions = level->regions;
    edit->region_count = level->region_count;
    for (size_t i = 0; i < level->region_count; i++) {
        const DioRegion *region = &level->regions[i];
        edit->marks[i].bounds = DIO_EMPTY_BOX;
        if (!region->category) continue;
        edit->marks[i] =
            (DioRegionMark){dio_turned_bounds(dio_region_box(desk, region)), dio_region_category(region)};
        edit->categories[edit->marks[i].category].uses++;
    }
    return true;
}

/* All of a large level would be too small to work on, so it opens where the game is, or would begin. */
static DioBox first_view(const DioDesk *desk, const DioScene *scene) {
    const DioScene *played = desk->played ? desk->played->state : NULL;
    DioVec2 whole = dio_box_size(scene->bounds);
    if (!played && (!scene->player || dio_max(whole.x, whole.y) <= WIDEST_FIRST_VIEW)) return (DioBox){0};
    DioVec2 centre = !played ? dio_actor_centre(scene->player)
                             : dio_box_centre(played->free_camera ? played->free_view : played->view);
    DioVec2 size = dio_box_size(played && played->free_camera ? played->free_view : scene->first_view);
    DioBox view = dio_box_at(centre, 1.25 * size.x, size.y);
    if (!dio_boxes_touch(dio_box_around(centre, 0), scene->bounds)) return view;
    DioVec2 back = {
        dio_max(scene->bounds.min.x - view.min.x, 0) + dio_min(scene->bounds.max.x - view.max.x, 0),
        dio_max(scene->bounds.min.y - view.min.y, 0) + dio_min(scene->bounds.max.y - view.max.y, 0)};
    return dio_box_moved(view, back);
}

static bool refresh(DioDesk *desk) {
    DioEdit2d *edit = dio_edit2d(desk);
    dio_arena_release(&edit->arena);
    edit->region_count = edit->category_count = edit->filed_count = edit->sprites.count = 0;
    edit->scene = NULL;
    dio_edit2d_preview(desk, NULL);
    if (!desk->world || desk->world_is_stale) return true;
    const DioScene *scene = desk->world->state;
    desk->plan.y_up = scene->level.settings.y_up;
    desk->plan.first = first_view(desk, scene);
    if (!dio_edit2d_read_categories(desk) || !mark_regions(desk, &scene->level)) return false;
    edit->scene = scene;
    return true;
}

const DioNode *dio_edit2d_array(const DioDesk *desk, const char *key) {
    const DioNode *node = dio_node_find(dio_document_root(desk->document), key);
    return node && node->type == DIO_NODE_ARRAY ? node : NULL;
}

/* An object that breaks the format cannot be seen, but its problem leads to it, and it can be deleted. */
static const DioNode *node_of(const DioDesk *desk, DioPick pick) {
    return pick.type == DIO_PICK_REGION
               ? dio_node_child(dio_edit2d_array(desk, "objects"), (size_t)pick.index[0])
               : NULL;
}

static DioPick pick_at_offset(const DioDesk *desk, uint32_t offset) {
    const DioNode *objects = dio_edit2d_array(desk, "objects");
    for (uint32_t i = 0; objects && i < objects->count; i++)
        if (objects->children[i].span.begin <= offset && offset < objects->children[i].span.end)
            return dio_region_pick(i);
    return (DioPick){0};
}

static DioBounds bounds(const DioDesk *desk, DioPick pick) {
    const DioEdit2d *edit = dio_edit2d(desk);
    DioBox box = edit->scene ? edit->scene->bounds : dio_box_around((DioVec2){0}, 1);
    if (dio_picked_region(desk, pick)) {
        box = edit->marks[pick.index[0]].bounds;
    } else {
        for (size_t i = 0; i < edit->region_count; i++) box = dio_box_union(box, edit->marks[i].bounds);
    }
    return (DioBounds){{box.min.x, box.min.y}, {box.max.x, box.max.y}};
}

const DioEditor dio_level2d_editor = {
    .has_plan = true,
    .cell = 1,
    .commands = dio_edit2d_commands,
    .state_size = sizeof(DioEdit2d),
    .release = release,
    .syntax = syntax,
    .blank = dio_edit2d_blank,
    .load = load,
    .refresh = refresh,
    .node_of = node_of,
    .pick = dio_edit2d_pick,
    .pick_again = dio_edit2d_pick_again,
    .pick_within = dio_edit2d_pick_within,
    .pick_at_offset = pick_at_offset,
    .bounds = bounds,
    .preview = dio_edit2d_preview,
    .drop = dio_edit2d_drop,
    .click = dio_edit2d_click,
    .wheel = dio_edit2d_wheel,
    .put_down = dio_edit2d_finish_tool,
    .remove = dio_edit2d_remove,
    .copy = dio_edit2d_copy,
    .paste = dio_edit2d_paste,
    .draw = dio_edit2d_draw,
    .panel = dio_edit2d_panel,
    .describe = dio_edit2d_describe,
};
