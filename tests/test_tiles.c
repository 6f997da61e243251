/* Our own tile format. JSON is written here with single quotes. */
#include "support/testing.h"

#include "document/json.h"
#include "kinds/level2d/tiles/tiles.h"

#include <time.h>

#define SHEET "'tilesets': [{'image': 'sheet.png', 'tileSize': {'x': 8, 'y': 8}}], "

typedef struct Loaded {
    DioArena arena;
    DioTiles tiles;
    DioDiagnostics *found;
    DioDrawList list;
} Loaded;

static bool load(Loaded *loaded, const char *json, bool y_up) {
    *loaded = (Loaded){.found = dio_diagnostics_create()};
    char *text = dio_arena_print(&loaded->arena, "{%s}", json);
    REQUIRE(text);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    DioReporter reporter = {loaded->found, "level.json",
                            dio_source_create(&loaded->arena, text, strlen(text))};
    const DioNode *root = dio_json_parse(&loaded->arena, &reporter);
    REQUIRE(root);
    DioStore store = {.arena = &loaded->arena};
    bool read = dio_tiles_read(&loaded->tiles, &(DioTileSource){dio_node_find(root, "tilesets"),
                                                                dio_node_find(root, "tileLayers"),
                                                                &store,
                                                                scratch_path("level.json"),
                                                                {8, 8},
                                                                y_up,
                                                                &reporter});
    dio_store_release(&store);
    return read;
}

static void unload(Loaded *loaded) {
    dio_draw_release(&loaded->list);
    dio_diagnostics_destroy(loaded->found);
    dio_arena_release(&loaded->arena);
}

/* Ten units square, from its top-left corner as seen, at eight pixels to a unit. */
static void draw(Loaded *loaded, DioVec2 corner, bool y_up) {
    DioVec2 scale = {8, y_up ? -8 : 8};
    DioVec2 least = {corner.x, y_up ? corner.y - 10 : corner.y};
    DioView view = {&loaded->list,
                    {-corner.x * scale.x, -corner.y * scale.y},
                    scale,
                    {least, {least.x + 10, least.y + 10}}};
    dio_draw_begin(&loaded->list, 80, 80);
    dio_tiles_draw(&loaded->tiles, &view);
    REQUIRE(dio_draw_end(&loaded->list));
}

static void assert_box(DioBox box, double left, double top, double right, double bottom) {
    if (box.min.x != left || box.min.y != top || box.max.x != right || box.max.y != bottom)
        FAIL("the box is %g, %g to %g, %g", box.min.x, box.min.y, box.max.x, box.max.y);
}

static DioBox drawn_box(const Loaded *loaded, size_t index) {
    REQUIRE(index < loaded->list.items.count);
    DioBox box = DIO_EMPTY_BOX;
    const DioItem *item = &loaded->list.items.items[index];
    for (int i = 0; i < 4; i++) box = dio_box_with(box, (DioVec2){item->corners[i][0], item->corners[i][1]});
    return box;
}

TEST(solid_cells_merge_across_layers_and_chunks_whichever_way_y_runs) {
    for (int y_up = 0; y_up < 2; y_up++) {
        Loaded loaded;
        REQUIRE(load(
            &loaded,
            SHEET
            "'tileLayers': [{'x': 1, 'y': 5, 'solid': true, 'legend': {'█': 1}, 'rows': ['█', '█. ', '███']},"
            "{'x': 1, 'y': 5, 'solid': true, 'visible': false, 'chunks': [{'column': 3, 'row': 2, 'rows': "
            "['2,3h']}]},"
            "{'x': 1, 'y': 5, 'rows': ['0 4']}]",
            y_up));
        assert_int_equal(loaded.tiles.count, 6);
        REQUIRE(loaded.tiles.solid_count == 2);
        assert_box(loaded.tiles.solids[0], 1, y_up ? 3 : 5, 2, y_up ? 5 : 7);
        assert_box(loaded.tiles.solids[1], 1, y_up ? 2 : 7, 6, y_up ? 3 : 8);
        assert_box(loaded.tiles.bounds, 1, y_up ? 2 : 5, 6, y_up ? 5 : 8);
        draw(&loaded, (DioVec2){0, y_up ? 7 : 3}, y_up);
        assert_box(drawn_box(&loaded, 0), 8, 16, 16, 24);
        assert_box(drawn_box(&loaded, 1), 8, 24, 16, 32);
        unload(&loaded);
    }
}

TEST(a_tiles_boxes_flip_with_it_and_are_solid_unless_the_layer_says_no) {
    Loaded loaded;
    REQUIRE(load(
        &loaded,
        "'tilesets': [{'tiles': [{'tile': 1, 'color': [9, 9, 9, 255], 'boxes': [{'width': 4, 'height': 2}]},"
        "{'tile': 2, 'boxes': []}, {'tile': 3}]}], 'tileLayers': [{'rows': ['1 3 1hv . 1hd']},"
        "{'y': 2, 'solid': true, 'rows': ['2']}, {'y': 4, 'solid': false, 'rows': ['1']}]",
        false));
    REQUIRE(loaded.tiles.solid_count == 3);
    assert_box(loaded.tiles.solids[0], 0, 0, 0.5, 0.25);
    assert_box(loaded.tiles.solids[1], 2.5, 0.75, 3, 1);
    assert_box(loaded.tiles.solids[2], 4.75, 0, 5, 0.5);
    unload(&loaded);
}

TEST(parallax_and_repeating_move_the_picture) {
    Loaded loaded;
    REQUIRE(load(&loaded,
                 SHEET "'tileLayers': [{'parallax': {'x': 0.5}, 'parallaxOrigin': {'x': 5}, 'rows': ['1']},"
                       "{'y': 1, 'layer': 7, 'repeatX': true, 'rows': ['. 1 . .']}]",
                 false));
    draw(&loaded, (DioVec2){-6, 0}, false);
    assert_int_equal(loaded.list.items.count, 3);
    assert_box(drawn_box(&loaded, 0), 24, 0, 32, 8);
    assert_box(drawn_box(&loaded, 1), 24, 8, 32, 16);
    assert_box(drawn_box(&loaded, 2), 56, 8, 64, 16);
    assert_int_equal(loaded.list.order.items[2].layer, 7);
    unload(&loaded);
}

TEST(drawing_costs_what_is_in_view_among_100000_layers) {
    DioText json = {0};
    Random random = {1};
    dio_text_print(&json, SHEET "'tileLayers': [{'rows': ['1 2']}");
    for (int i = 0; i < 100000; i++)
        dio_text_print(&json, ", {'x': %u, 'y': %u, 'rows': ['1']}", 20 + random_below(&random, 1000000),
                       random_below(&random, 1000000));
    dio_text_print(&json, "]");
    Loaded loaded;
    clock_t start = clock();
    REQUIRE(load(&loaded, dio_text_string(&json), false));
    clock_t loading = clock() - start;
    for (int frame = 0; frame < 5000; frame++) draw(&loaded, (DioVec2){0, 0}, false);
    assert_int_equal(loaded.list.items.count, 2);
    REQUIRE(clock() - start < 2 * loading);
    unload(&loaded);
    dio_text_release(&json);
}

TEST(each_fault_is_underlined_also_inside_a_row) {
    static const char *const cases[][3] = {
        {SHEET "'tileLayers': [{'rows': ['1 2', '3 17h 4']}]", "17h",
         "there is no tile 17; the tilesets hold 1 to 16"},
        {SHEET "'tileLayers': [{'rows': ['1\\t\\u0032 3x']}]", "3x", "\"3x\" is not a tile"},
        {SHEET "'tileLayers': [{'rows': ['4hh']}]", "4hh", "is not a tile"},
        {SHEET "'tileLayers': [{'rows': ['99999999999']}]", "99999999999", "is not a tile"},
        {SHEET "'tileLayers': [{'legend': {'\\\\': 1}, 'rows': ['\\\\.\\\\?']}]", "?",
         "\"?\" is not in the legend"},
        {SHEET "'tileLayers': [{'legend': {'ab': 1}, 'rows': []}]", "\"ab\"", "one character"},
        {SHEET "'tileLayers': [{'legend': {'a': 1.5}, 'rows': []}]", "1.5", "a whole number"},
        {"'tileLayers': [{'rows': ['5']}]", "5", "the level has no \"tilesets\""},
        {"'tileLayers': [{}]", "{}", "no \"rows\""},
        {"'tilesets': [{'image': 'gone.png'}], 'tileLayers': [{'rows': ['5']}]", "\"gone.png\"",
         "no such file"},
        {"'tilesets': [{'count': 4}, {'count': 2, 'first': 3}]", "3", "another holds 1 to 4"},
        {"'tilesets': [{'count': 4, 'tiles': [{'tile': 5}]}]", "5", "not in this tileset"},
        {"'tilesets': [{'count': 4, 'tiles': [{'tile': 1, 'frames': [2, 9]}]}]", "9", "there is no tile 9"},
        {"'tilesets': [{'tiles': [{'tile': 1, 'image': 'sheet.png', 'crop': {'width': 33, 'height': 1}}]}]",
         "{\"width\": 33, \"height\": 1}", "outside the image"},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        Loaded loaded;
        REQUIRE(!load(&loaded, cases[i][0], false) && dio_diagnostics_count(loaded.found) == 1);
        const DioDiagnostic *fault = dio_diagnostics_get(loaded.found, 0);
        if (!strstr(fault->message, cases[i][2])) FAIL("%s", fault->message);
        assert_int_equal(fault->mark_length, strlen(cases[i][1]));
        assert_memory_equal(fault->excerpt + fault->mark_start, cases[i][1], fault->mark_length);
        unload(&loaded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(solid_cells_merge_across_layers_and_chunks_whichever_way_y_runs),
        CASE(a_tiles_boxes_flip_with_it_and_are_solid_unless_the_layer_says_no),
        CASE(parallax_and_repeating_move_the_picture),
        CASE(drawing_costs_what_is_in_view_among_100000_layers),
        CASE(each_fault_is_underlined_also_inside_a_row),
    };
    write_plain_png("sheet.png", 32, 32, 0xFF808080);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
