/* Random edits leave a sector level sound, and undoing them gives back its bytes. */
#include "support/desks.h"
#include "support/remodels.h"

#include "kinds/sector/kind.h"
#include "kinds/sector/toml/toml_level.h"

#include <stdio.h>

enum { OPERATIONS = 14 };

typedef struct Trial {
    Works works;
    Random random;
    DioVec2 points[4];
    size_t done[OPERATIONS];
} Trial;

static int32_t below(Trial *trial, int32_t bound) {
    return (int32_t)random_below(&trial->random, (uint32_t)dio_max_int(bound, 1));
}

static double some_halves(Trial *trial, int32_t most) {
    return (below(trial, 2 * most + 1) - most) / 2.0;
}

static DioVec2 some_shift(Trial *trial, int32_t most) {
    double x = some_halves(trial, most);
    return (DioVec2){x, some_halves(trial, most)};
}

/* An oblong on either side of all or part of a wall, or away from it. */
static DioSketch sketch_at(Trial *trial, DioVertexId id) {
    const DioSurveyLoop *loop = &trial->works.survey.sectors[id.sector].loops[id.loop];
    DioWall wall = dio_wall_between(loop->walls[id.index].at, dio_survey_wall_end(loop, id.index), 0);
    DioVec2 across = dio_scale(dio_right_of(wall.direction), below(trial, 3) ? 1 : -2);
    DioVec2 away = dio_scale(across, below(trial, 3) == 0);
    for (int i = 0; i < 2; i++) {
        trial->points[i] =
            dio_add(away, dio_along(wall.a, wall.direction, wall.length * (3 * i + below(trial, 2)) / 4));
        trial->points[3 - i] = dio_add(trial->points[i], across);
    }
    return (DioSketch){trial->points, 4 - (below(trial, 5) == 0)};
}

static bool copy_and_paste(Trial *trial, DioLevelPart part, DioVec2 at) {
    DioText text = {0};
    dio_survey_copy(&trial->works.survey, &part, 1, &text);
    bool done = dio_remodel_paste(&trial->works.remodel, dio_text_string(&text), at);
    dio_text_release(&text);
    return done;
}

static bool operate(Trial *trial, int operation) {
    DioRemodel *remodel = &trial->works.remodel;
    const DioSurvey *survey = &trial->works.survey;
    DioVertexId id = survey->walls[below(trial, (int32_t)survey->wall_count)].origin;
    const DioSurveySector *sector = &survey->sectors[id.sector];
    double middle = (sector->flats[0].z + sector->flats[1].z) / 2;
    remodel->heights = below(trial, 4) ? (DioRange){middle, middle} : DIO_ALL_HEIGHTS;
    DioSketch sketch = sketch_at(trial, id);
    DioVec2 at = dio_scale(dio_add(sketch.points[0], sketch.points[2]), 0.5);
    DioLevelPart part = {(DioPartType)below(trial, DIO_PART_PLAYER + 1), id};
    DioLevelPart flat = {(DioPartType)(DIO_PART_SECTOR + below(trial, 3)), id};
    char name[32];
    snprintf(name, sizeof name, "a-%d", below(trial, 9));
    switch (operation) {
    case 0: return dio_remodel_draw(remodel, sketch);
    case 1: return dio_remodel_pillar(remodel, sketch);
    case 2: return dio_remodel_bridge(remodel, sketch, NAN, 0.25);
    case 3: return dio_remodel_opening(remodel, sketch, below(trial, 2));
    case 4: return dio_remodel_move(remodel, &part, 1, some_shift(trial, 2));
    case 5: return dio_remodel_raise(remodel, &flat, 1, some_halves(trial, 4));
    case 6: return dio_remodel_split(remodel, id, at);
    case 7: return dio_remodel_delete(remodel, &part, 1);
    case 8: return dio_remodel_texture(remodel, &part, 1, "brick", NAN);
    case 9: return dio_remodel_rename(remodel, id.sector, name);
    case 10: return dio_remodel_add_thing(remodel, "bush", at);
    case 11: return dio_remodel_add_light(remodel, at);
    case 12: return dio_remodel_place_player(remodel, at, 1);
    default: return copy_and_paste(trial, flat, below(trial, 2) ? at : survey->box.max);
    }
}

/* Parses the text afresh. Gives the count of warnings that an edit has no reason to bring. */
static size_t check_text(const Works *works) {
    DioArena arena = {0};
    DioReporter reporter = {dio_diagnostics_create(), "", dio_document_source(works->remodel.document)};
    const DioNode *root = dio_toml_syntax.parse(&arena, &reporter);
    REQUIRE(root && dio_try_level_tree(root, &reporter));
    size_t count = 0;
    for (size_t i = 0; i < dio_diagnostics_count(reporter.list); i++) {
        const DioDiagnostic *fault = dio_diagnostics_get(reporter.list, i);
        if (fault->severity == DIO_SEVERITY_ERROR) FAIL("%s", fault->message);
        bool counts = strcmp(fault->code, "one-way-portal") == 0 || strcmp(fault->code, "band-misses") == 0 ||
                      strcmp(fault->code, "no-effect") == 0;
        count += counts && !strstr(fault->message, "[[lights]]"); /* which do replace Doom's lighting */
    }
    dio_diagnostics_destroy(reporter.list);
    dio_arena_release(&arena);
    return count;
}

/* The loader's trial is a last resort: what it finds here, an operation should have put right. */
static void check_refusal(const char *refusal) {
    static const char *const ours[] = {"no texture", "boundary of", "unknown sector", "is outside",
                                       "must rise",  "memory",      "a wall needs"};
    for (size_t i = 0; i < DIO_COUNT(ours); i++)
        if (strstr(refusal, ours[i]) && !strstr(refusal, "That is open")) FAIL("%s", refusal);
}

static void edit_at_random(Trial *trial, const char *path, int rounds, int steps) {
    const char *text = desk_file_text(path);
    for (int round = 0; round < rounds; round++) {
        DioRemodel *remodel = works_open(&trial->works, text);
        size_t warnings = check_text(&trial->works);
        for (int step = 0; step < steps; step++) {
            int operation = below(trial, OPERATIONS);
            bool done = operate(trial, operation);
            check_refusal(remodel->refusal);
            works_commit(&trial->works, true);
            trial->done[operation] += done;
            if (done && check_text(&trial->works) > warnings)
                FAIL("operation %d in %s brought a warning", operation, path);
        }
        while (dio_document_undo(remodel->document, &(DioReporter){.file = ""})) continue;
        assert_true(strcmp(works_text(&trial->works), text) == 0);
        works_close(&trial->works);
    }
}

TEST(in_the_keep_every_kind_of_edit_gets_done) {
    Trial trial = {.random = {1}};
    edit_at_random(&trial, KEEP, 6, 50);
    for (int i = 0; i < OPERATIONS; i++) assert_true(trial.done[i] > 0);
}

TEST(in_the_sample_levels) {
    static const char *const names[] = {"bridge", "gallery", "lamps", "props", "ramps", "tower"};
    Trial trial = {.random = {2}};
    for (size_t i = 0; i < DIO_COUNT(names); i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/sectors/levels/%s.toml",
                 getenv("DIORAMA_DATA") ? getenv("DIORAMA_DATA") : ".", names[i]);
        if (dio_file_stamp(path) == 0) print_message("Skipped: %s is not installed\n", path);
        if (dio_file_stamp(path) != 0) edit_at_random(&trial, path, 3, 50);
    }
}

TEST(in_a_converted_freedoom_map) {
    const char *wad = freedoom_path();
    if (!wad) return;
    DioLoad load = {wad, .options = {sizeof load.options, .level = "E1M1"}, &(DioReporter){.file = wad}};
    DioText written = {0};
    REQUIRE(!dio_file_open(&load.file, wad) &&
            dio_sector_kind.convert(&load, scratch_path("converted"), &written));
    dio_file_close(&load.file);
    written.bytes[--written.length] = '\0'; /* its line's end */
    edit_at_random(&(Trial){.random = {3}}, dio_text_string(&written), 1, 30);
    dio_text_release(&written);
    remove_scratch_folder("converted");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(in_the_keep_every_kind_of_edit_gets_done),
        CASE(in_the_sample_levels),
        CASE(in_a_converted_freedoom_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
