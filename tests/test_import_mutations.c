/* Damaged Tiled and LDtk files either load or are refused at a line of their own text. */
#include "support/testing.h"

#include "world/kind.h"

static const char *const paths[] = {"tests/levels/cave.tmx", "tests/levels/cave.tmj",
                                    "tests/levels/cave.ldtk"};
static const char *const games[] = {NULL, "platformer", "slopes", "physics", "rpg", "none"};
static const char *const values[] = {"0",          "1",      "-1",      "2",        "0.5",       "1e-9",
                                     "45",         "16384",  "9999999", "-9999999", "268435455", "2147483647",
                                     "4294967295", "1e308",  "",        "null",     "true",      "[]",
                                     "{}",         "Player", "Static",  "Slope",    "Terrain",   "Slime"};

/* Most changes swap a value, since one that breaks the syntax tests only the parser. */
static void mutate(DioText *text, Random *random) {
    size_t begin = random_below(random, (uint32_t)text->length);
    size_t end = begin + 1;
    const char *value = values[random_below(random, DIO_COUNT(values))];
    uint32_t kind = random_below(random, 10);
    if (kind > 0) {
        begin += strcspn(text->bytes + begin, kind > 2 ? "0123456789" : "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        end = begin + strcspn(text->bytes + begin, "\", <]}\n");
    }
    DioText changed = {0};
    dio_text_print(&changed, "%.*s%s%s", (int)begin, text->bytes, value, text->bytes + end);
    dio_text_release(text);
    *text = changed;
}

static bool loads(const char *path, const DioText *text, const char *game, DioDrawList *list) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = dio_world_load_memory(path, text->bytes, text->length,
                                            DIO_LOAD_OPTIONS(.thread_count = 1, .game = game), found);
    REQUIRE(!world == (dio_diagnostics_total(found, DIO_SEVERITY_ERROR) > 0));
    for (size_t i = 0; i < dio_diagnostics_count(found); i++) {
        const DioDiagnostic *fault = dio_diagnostics_get(found, i);
        if (fault->severity == DIO_SEVERITY_ERROR && fault->line == 0)
            FAIL("%s, as %s: no place for: %s", path, game ? game : "it likes", fault->message);
    }
    for (int step = 0; world && step < 3; step++) dio_world_step(world);
    dio_draw_begin(list, 64, 40);
    if (world) world->kind->compose(world, NULL, DIO_SIGHT_MAP, list);
    REQUIRE(dio_draw_end(list));
    dio_world_destroy(world);
    dio_diagnostics_destroy(found);
    return world != NULL;
}

TEST(no_damage_crashes_or_slips_past_the_importer) {
    enum { ROUNDS = 500 };
    DioDrawList list = {0};
    Random random = {1};
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        DioArena arena = {0};
        DioFile file;
        REQUIRE(!dio_file_open(&file, paths[i]));
        const DioSource *source = dio_file_load_text(&file, &arena, &(DioReporter){0});
        dio_file_close(&file);
        REQUIRE(source);
        int loaded = 0;
        for (int round = 0; round < ROUNDS; round++) {
            DioText text = {0};
            dio_text_add(&text, source->text, source->size);
            for (uint32_t count = round ? 1 + random_below(&random, 3) : 0; count > 0; count--)
                mutate(&text, &random);
            loaded += loads(paths[i], &text, games[random_below(&random, DIO_COUNT(games))], &list);
            REQUIRE(loaded > 0);
            dio_text_release(&text);
        }
        REQUIRE(loaded > ROUNDS / 10 && loaded < ROUNDS);
        dio_arena_release(&arena);
    }
    dio_draw_release(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(no_damage_crashes_or_slips_past_the_importer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
