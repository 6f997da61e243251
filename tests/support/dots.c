#include "support/dots.h"

#include "document/json.h"

typedef struct Dot {
    DioValue x, y, size, name;
} Dot;
static const DioField dot_fields[] = {
    DIO_FIELD(Dot, x, "x", NUMBER, "Across.", .required = true),
    DIO_FIELD(Dot, y, "y", NUMBER, "Down.", .required = true),
    DIO_FIELD(Dot, size, "size", NUMBER, "Its radius.", .initial = 1, .max = 10),
    DIO_FIELD(Dot, name, "name", STRING, "Its name."),
};
static const DioSchema dot_schema = {"dot", dot_fields, DIO_COUNT(dot_fields)};

static DotsState *state_of(const DioDesk *desk) {
    return desk->state;
}

static const DioNode *all_dots(const DioDesk *desk) {
    return dio_node_find(dio_document_root(desk->document), "dots");
}

static const DioNode *node_of(const DioDesk *desk, DioPick pick) {
    return dio_node_child(all_dots(desk), (size_t)pick.index[0]);
}

static DioVec2 place_of(const DioNode *dot) {
    return (DioVec2){dio_node_number(dio_node_find(dot, "x"), 0),
                     dio_node_number(dio_node_find(dot, "y"), 0)};
}

static void count_clicks(DioWorld *world) {
    ((DotsWorld *)world->state)->clicks += world->input.pressed[DIO_ACTION_CLICK];
}

static bool load_world(DioWorld *world, const DioLoad *load) {
    const DioNode *dot = NULL;
    for (size_t i = 0; (dot = dio_node_child(dio_node_find(load->root, "dots"), i)); i++)
        dio_schema_read(&dot_schema, dot, &(Dot){0}, load->reporter);
    const char *skin = dio_node_string(dio_node_find(load->root, "skin"), NULL);
    world->state = DIO_NEW(&world->arena, DotsWorld, 1);
    return world->state && !load->reporter->error_count && (!skin || dio_watch_add(load->watch, skin)) &&
           dio_world_add_system(world, 0, count_clicks);
}

static void release_world(DioWorld *world) {
    (void)world;
}

static void resume(DioWorld *world, const DioWorld *before) {
    *(DotsWorld *)world->state = *(const DotsWorld *)before->state;
}

static void camera_of(const DioWorld *world, double blend, DioCamera *camera) {
    (void)blend;
    camera->position[1] = 2 + (double)world->step;
}

/* The stage is the right half of the frame. */
static void compose(const DioWorld *world, const DioCamera *camera, DioSight sight, DioDrawList *list) {
    (void)world, (void)camera, (void)sight;
    list->stage.min.x = list->width / 2.0;
}

static bool recognise(const char *path, const DioFile *file) {
    (void)file;
    return dio_ends_with_ignoring_case(path, ".json");
}

static const DioSyntax *syntax_of(const char *path, const DioFile *file) {
    (void)path;
    return dio_json_has_key(file, (const char *const[]){"foreign", NULL}) ? NULL : &dio_json_syntax;
}

static void blank(const DioDesk *desk, DioText *text) {
    (void)desk;
    dio_text_print(text, DOTS());
}

static DioSoundness load(DioDesk *desk, const DioLoad *request, DioWorld **world) {
    state_of(desk)->loads++;
    if (!dio_node_child(all_dots(desk), 0)) {
        dio_error(request->reporter, "no-dots", DIO_NO_SPAN, "there are no dots");
        return DIO_UNFINISHED;
    }
    *world = dio_world_create(desk->kind);
    if (*world && load_world(*world, request)) return DIO_SOUND;
    dio_world_destroy(*world);
    *world = NULL;
    return DIO_BROKEN;
}

static DioVec2 pixel_of_dot(const DioDesk *desk, DioPane pane, DioVec2 at) {
    DioVec2 pixel = dio_plan_to_pixel(desk, at);
    if (pane == DIO_PANE_SCENE && (desk->editor->scene != DIO_SCENE_ORBIT ||
                                   !dio_scene_to_pixel(desk, (DioVec3){at.x, 0, at.y}, &pixel)))
        return at;
    return pixel;
}

static bool is_near(const DioDesk *desk, const DioPointer *pointer, DioVec2 at) {
    return dio_length(dio_sub(pixel_of_dot(desk, pointer->pane, at), pointer->pixel)) < DIO_GRAB_PIXELS;
}

static DioPick pick(const DioDesk *desk, const DioPointer *pointer, int32_t *handle) {
    for (int32_t i = 0; node_of(desk, DOT(i)); i++) {
        DioVec2 at = place_of(node_of(desk, DOT(i)));
        if (is_near(desk, pointer, at)) return DOT(i);
        if (pointer->pane == DIO_PANE_SCENE || !is_near(desk, pointer, (DioVec2){at.x + 1, at.y})) continue;
        *handle = DOT_SIZE_HANDLE;
        return DOT(i);
    }
    return (DioPick){0};
}

static void pick_within(const DioDesk *desk, DioPane pane, const DioBox *band, DioPicks *picks) {
    for (int32_t i = 0; node_of(desk, DOT(i)); i++) {
        DioBox spot = dio_box_around(pixel_of_dot(desk, pane, place_of(node_of(desk, DOT(i)))), 0);
        if ((!band || dio_box_encloses(*band, spot)) && !DIO_APPEND(*picks, DOT(i))) return;
    }
}

static DioPick pick_at_offset(const DioDesk *desk, uint32_t offset) {
    const DioNode *dot = NULL;
    for (int32_t i = 0; (dot = node_of(desk, DOT(i))); i++)
        if (dot->span.begin <= offset && offset < dot->span.end) return DOT(i);
    return (DioPick){0};
}

static DioBounds bounds_of(const DioDesk *desk, DioPick which) {
    DioBounds bounds = DIO_EMPTY_BOUNDS;
    for (int32_t i = 0; node_of(desk, DOT(i)); i++) {
        DioVec2 at = place_of(node_of(desk, DOT(i)));
        DioVec3 point = desk->editor->has_plan ? (DioVec3){at.x, at.y, 0} : (DioVec3){at.x, 0, at.y};
        if (!which.type || which.index[0] == i) bounds = dio_bounds_with(bounds, point);
    }
    return bounds;
}

static DioVec2 shift_of(const DioDesk *desk, const DioDrag *drag) {
    return dio_snap_point(desk, dio_sub(drag->to.at, drag->from.at));
}

static void note_size(DioDesk *desk, const DioDrag *drag) {
    dio_document_put_number(desk->document, node_of(desk, drag->pick), "size", 1 + shift_of(desk, drag).x);
}

/* A handle's drag is shown by reloading. */
static void preview(DioDesk *desk, const DioDrag *drag) {
    state_of(desk)->is_previewed = drag != NULL;
    if (drag) state_of(desk)->previewed = shift_of(desk, drag);
    if (!drag || !drag->handle) return;
    note_size(desk, drag);
    dio_desk_commit_held(desk, "Resize");
}

static void drop(DioDesk *desk, const DioDrag *drag) {
    for (size_t i = 0; !drag->handle && i < desk->selection.count; i++) {
        const DioNode *dot = node_of(desk, desk->selection.items[i]);
        DioVec2 at = dio_add(place_of(dot), shift_of(desk, drag));
        dio_document_put_number(desk->document, dot, "x", at.x);
        dio_document_put_number(desk->document, dot, "y", at.y);
    }
    if (drag->handle) note_size(desk, drag);
    dio_desk_commit(desk, drag->handle ? "Resize" : "Move");
}

static void add_dot(DioDesk *desk, const char *name) {
    DioVec2 at = dio_snap_point(desk, desk->pointer.at);
    DioNode keys[] = {dio_number_value(at.x), dio_number_value(at.y), dio_string_value(name ? name : "")};
    keys[0].key = "x";
    keys[1].key = "y";
    keys[2].key = "name";
    dio_document_insert(desk->document, all_dots(desk), NULL, &(DioNode){DIO_NODE_TABLE, name ? 3 : 2, keys});
    dio_desk_select_none(desk);
    if (dio_desk_commit(desk, "Add")) dio_desk_select(desk, DOT((int32_t)all_dots(desk)->count - 1));
}

static bool click(DioDesk *desk, const DioPointer *pointer, DioButton button) {
    (void)pointer;
    if (button == DIO_BUTTON_LEFT) add_dot(desk, NULL);
    if (button == DIO_BUTTON_RIGHT) dio_desk_ask(desk, "Name", "dot", add_dot);
    return true;
}

static bool wheel(DioDesk *desk, const DioPointer *pointer, double notches) {
    (void)pointer;
    state_of(desk)->notches += notches;
    return true;
}

static void put_down(DioDesk *desk) {
    state_of(desk)->put_downs += desk->tool == DOT_TOOL;
}

static void fly(DioDesk *desk, DioVec3 move, DioVec2 turn) {
    state_of(desk)->flown = dio_add3(state_of(desk)->flown, move);
    state_of(desk)->turned = dio_add(state_of(desk)->turned, turn);
}

static void remove_dots(DioDesk *desk) {
    for (size_t i = 0; i < desk->selection.count; i++)
        dio_document_remove(desk->document, all_dots(desk), node_of(desk, desk->selection.items[i]));
    dio_desk_commit(desk, "Delete");
}

static void copy(const DioDesk *desk, DioText *text) {
    dio_text_print(text, "copy of %d", desk->selection.items[0].index[0]);
}

static void draw(const DioDesk *desk, DioPane pane, DioDrawList *list) {
    if (pane == DIO_PANE_PLAN) dio_plan_draw_grid(desk, list);
}

static void panel(DioDesk *desk, const DioWidgets *widgets) {
    const DioNode *tables[4];
    size_t count = 0;
    for (; count < desk->selection.count && count < DIO_COUNT(tables); count++)
        tables[count] = node_of(desk, desk->selection.items[count]);
    dio_desk_properties(desk, widgets,
                        (DioProperties){tables, count, (const DioSchema *const[]){&dot_schema, NULL}});
}

static bool has_two_selected(const DioDesk *desk) {
    return desk->selection.count == 2;
}

static void say_pair(DioDesk *desk) {
    dio_desk_say(desk, "A pair");
}

const DioKind *dots_kind(DioSceneView scene) {
    static const DioEditCommand commands[] = {{'t', 0, "Dot", "Add dots.", .tool = DOT_TOOL},
                                              {'g', 0, "Pair", "Greet a pair.", has_two_selected, say_pair},
                                              {0}};
    static DioEditor editors[DIO_SCENE_LIVE + 1];
    static DioKind kinds[DIO_SCENE_LIVE + 1];
    editors[scene] = (DioEditor){.has_plan = scene == DIO_SCENE_NONE || scene == DIO_SCENE_FLY,
                                 .scene = scene,
                                 .cell = 1,
                                 .commands = commands,
                                 .state_size = sizeof(DotsState),
                                 .syntax = syntax_of,
                                 .blank = blank,
                                 .load = scene == DIO_SCENE_LIVE ? NULL : load,
                                 .node_of = node_of,
                                 .pick = pick,
                                 .pick_within = pick_within,
                                 .pick_at_offset = pick_at_offset,
                                 .bounds = bounds_of,
                                 .preview = preview,
                                 .drop = drop,
                                 .click = click,
                                 .wheel = wheel,
                                 .put_down = put_down,
                                 .fly = fly,
                                 .remove = remove_dots,
                                 .copy = copy,
                                 .paste = add_dot,
                                 .draw = draw,
                                 .panel = panel};
    kinds[scene] =
        (DioKind){"dots",           .recognise = recognise, .load = load_world, .release = release_world,
                  .resume = resume, .camera = camera_of,    .compose = compose, .editor = &editors[scene]};
    return &kinds[scene];
}

DioDesk *dots_open(const char *text) {
    return desk_open_as(dots_kind(DIO_SCENE_NONE), "dots.json", text);
}
