/* Exports of Aseprite and TexturePacker: real ones where they are installed, and small ones written here. */
#include "animation/sprites.h"
#include "support/machines.h"

#include <stdio.h>
#include <unistd.h>

#define AT(x) "'frame': {'x': " #x ", 'y': 0, 'w': 8, 'h': 8}"
#define TIMED(x) "{" AT(x) ", 'duration': 100}"

static Rig sample(const char *name) {
    const char *data = getenv("DIORAMA_DATA");
    char path[1024];
    snprintf(path, sizeof path, "%s/animation/%s", data ? data : "../shared/data", name);
    if (access(path, R_OK) != 0) {
        print_message("Skipped: the sample sprite sheets are not here\n");
        skip();
    }
    return rig_of(load_machine(path));
}

static size_t state_count(const Rig *rig) {
    size_t count = 0;
    while (dio_machine_state(rig->machine, count)) count++;
    return count;
}

typedef struct Lap {
    int milliseconds, frames_shown, first_frame;
} Lap;

static void expect_lap(Rig *rig, const char *state, Lap expected) {
    REQUIRE(dio_animator_play(rig->set, rig->id, state));
    Lap lap = {0, 0, (int)status_of(rig).frame};
    for (uint32_t frame = status_of(rig).frame; lap.milliseconds < 10000;) {
        advance(rig, 1, 0.001);
        lap.milliseconds++;
        lap.frames_shown += status_of(rig).frame != frame;
        frame = status_of(rig).frame;
        if (layer_of(rig, 0).time < 0.0005) break;
    }
    assert_memory_equal(&lap, &expected, sizeof lap);
}

/* The x of each frame in turn, at ten a second. */
static void expect_places(Rig *rig, const char *state, const char *digits) {
    REQUIRE(dio_animator_play(rig->set, rig->id, state));
    for (; *digits; digits++) {
        assert_int_equal(layer_of(rig, 0).area.x, *digits - '0');
        advance(rig, 1, 0.1);
    }
}

TEST(tags_become_clips_with_their_directions) {
    Rig rig = sample("aseprite/peachy/countAndColours.json");
    assert_int_equal(state_count(&rig), 4);
    expect_lap(&rig, "Numbers", (Lap){2000, 4, 0});
    expect_lap(&rig, "Colours", (Lap){700, 7, 0});
    expect_lap(&rig, "NumbersDown", (Lap){2000, 4, 3});
    expect_lap(&rig, "PingPong", (Lap){3000, 6, 0});
    rig_release(&rig);
}

TEST(a_hash_of_frames_keeps_file_order) {
    Rig rig = sample("aseprite/peachy/man.json");
    assert_int_equal(state_count(&rig), 8);
    rig_release(&rig);
    rig = rig_of(load_machine(
        write_json("order.json", "{'frames': {'9': " TIMED(1) ", '10': " TIMED(2) ", '10': " TIMED(
                                     3) ", '2': " TIMED(4) "}, 'meta': {'image': 'hero.png'}}")));
    expect_places(&rig, "default", "12341");
    rig_release(&rig);
}

TEST(an_image_is_found_despite_a_windows_path) {
    Rig rig = sample("aseprite/peachy/sound.json");
    expect_lap(&rig, dio_machine_state(rig.machine, 0), (Lap){600, 30, 0});
    rig_release(&rig);
}

TEST(each_frame_has_its_own_duration) {
    Rig rig = sample("aseprite/goaseprite/16x16Deliveryman.json");
    expect_lap(&rig, "walk", (Lap){400, 4, 0});
    expect_lap(&rig, "idle", (Lap){1050, 2, 0});
    advance(&rig, 1, 0.999);
    assert_int_equal(status_of(&rig).frame, 0);
    rig_release(&rig);
}

TEST(without_tags_all_frames_are_one_clip) {
    Rig rig = sample("aseprite/pixijs/0123456789.json");
    assert_int_equal(state_count(&rig), 1);
    expect_lap(&rig, "default", (Lap){3240, 10, 0});
    rig_release(&rig);
}

TEST(numbered_names_make_a_clip_at_twelve_a_second) {
    Rig rig = sample("texturepacker/pixijs/fighter.json");
    assert_int_equal(state_count(&rig), 1);
    expect_lap(&rig, "rollSequence", (Lap){2500, 30, 0});
    DioAnimationLayer layer = layer_of(&rig, 0);
    assert_true(layer.left == 3 && layer.top == 4 && layer.canvas_width == 175 && layer.canvas_height == 240);
    rig_release(&rig);
}

TEST(a_rotated_frame_keeps_its_upright_size) {
    Rig rig = sample("texturepacker/pixijs/sprite-sheet-trim.json");
    assert_string_equal(status_of(&rig).state, "paws");
    advance(&rig, 1, 0.1);
    DioAnimationLayer layer = layer_of(&rig, 0);
    assert_true(layer.rotated && layer.area.width == 191 && layer.area.height == 189 && layer.top == 153);
    rig_release(&rig);
}

#define TAGGED                                                                                               \
    "{'frames': [" TIMED(0) "," TIMED(1) "," TIMED(                                                          \
        2) "], 'meta': {'scale': '1', 'frameTags': ["                                                        \
           "{'name': 'twice', 'from': 1, 'to': 2, 'direction': 'forward', 'repeat': '2'},"                   \
           "{'name': 'back', 'from': 0, 'to': 2, 'direction': 'pingpong_reverse', 'repeat': '3'},"           \
           "{'name': 'back', 'from': 0, 'to': 1, 'direction': 'reverse'}],"                                  \
           "'slices': [{'keys': [{'frame': 1, 'bounds': {'x': 1, 'y': 2, 'w': 4, 'h': 4}, 'pivot': {'x': "   \
           "1, 'y': 4}}]}]}}"

TEST(tags_repeat_overlap_and_share_names_and_a_slice_gives_the_pivot) {
    Rig rig = rig_of(load_machine(write_json("hero.json", TAGGED))); /* whose image is found by that name */
    expect_places(&rig, "twice", "121222");
    assert_true(status_of(&rig).finished && layer_of(&rig, 0).pivot[0] == 0.25 &&
                layer_of(&rig, 0).pivot[1] == 0.75);
    expect_places(&rig, "back", "210121000");
    expect_places(&rig, "back_2", "10101");
    assert_true(layer_of(&rig, 0).pivot[0] == 0.5);
    rig_release(&rig);
}

TEST(a_file_overrides_only_the_fields_that_it_gives) {
    write_json("hero.json", TAGGED);
    Rig rig = rig_of(
        load_machine(write_json("over.anim.json", "{'sheet': 'hero.json', 'clips': {'twice': {'fps': 5}, "
                                                  "'back': {'loop': true}, 'new': {'frames': [2, '0']}}}")));
    expect_places(&rig, "twice", "1122112222");
    expect_places(&rig, "back", "2101210121");
    expect_places(&rig, "new", "2020");
    rig_release(&rig);
}

TEST(sibling_sheets_that_name_each_other_are_read_once) {
    write_plain_png("other.png", 16, 8, 0xFFFFFFFF);
    write_json("other.json",
               "{'frames': {'run_2.png': {" AT(2) ", 'anchor': {'x': 0, 'y': 0.5}}}, 'meta': "
                                                  "{'related_multi_packs': ['./first.json', 'other.json']}}");
    const char *path = write_json(
        "first.json", "{'frames': {'run_10.png': {" AT(3) "}, 'run_1.png': {" AT(1) "}, 'coin.png': {" AT(
                          4) "}},"
                             "'meta': {'image': 'hero.png', 'related_multi_packs': ['other.json']}}");
    Rig rig = rig_of(load_machine(path));
    assert_int_equal(state_count(&rig), 2);
    expect_lap(&rig, "run", (Lap){250, 3, 0});
    advance(&rig, 1, 0.1);
    assert_true(layer_of(&rig, 0).image->width == 16 && layer_of(&rig, 0).pivot[0] == 0);
    expect_places(&rig, "run", "123");
    rig_release(&rig);

    DioArena arena = {0};
    DioStore store = {.arena = &arena};
    const DioSheet *sheet = dio_sheet_read(&store, path, &(DioReporter){0});
    dio_store_release(&store);
    REQUIRE(sheet && dio_sheet_has(sheet, "run_10") && !dio_machine_of_name(&arena, sheet, "coins"));
    assert_string_equal(dio_sheet_nearest(sheet, "coins"), "coin");
    assert_false(dio_machine_is_still(dio_machine_of_name(&arena, sheet, "run")));
    assert_true(dio_machine_is_still(dio_machine_of_name(&arena, sheet, "coin.png")));
    assert_int_equal(dio_machine_first_frame(dio_machine_of_name(&arena, sheet, "run_10"))->x, 3);
    dio_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(tags_become_clips_with_their_directions),
        CASE(a_hash_of_frames_keeps_file_order),
        CASE(an_image_is_found_despite_a_windows_path),
        CASE(each_frame_has_its_own_duration),
        CASE(without_tags_all_frames_are_one_clip),
        CASE(numbered_names_make_a_clip_at_twelve_a_second),
        CASE(a_rotated_frame_keeps_its_upright_size),
        CASE(tags_repeat_overlap_and_share_names_and_a_slice_gives_the_pivot),
        CASE(a_file_overrides_only_the_fields_that_it_gives),
        CASE(sibling_sheets_that_name_each_other_are_read_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
