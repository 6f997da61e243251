/* Loading, stepping and drawing a 2D level of 10,000 objects and one of 100,000, which begin alike. */
#include "kinds/level2d/kind.h"
#include "timing.h"
#include "world/stagehand.h"

#include <diorama/opengl.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    STRETCH = 16,
    IN_A_STRETCH = 10,
    STEPS = 1500,
    FRAME_EVERY = 50,
    ROUNDS = 9,
    WIDTH = 1280,
    HEIGHT = 720
};
enum { LOAD, STEP, LIST, FRAME, FIGURE_COUNT };

typedef struct Piece {
    int category;
    double x, y, width, height;
    const char *more;
} Piece;

/* A level is a row of equal stretches, along which the player walks unharmed. Category 0 is the player. */
typedef struct Game {
    const char *name, *categories, *y_up;
    Piece stretch[IN_A_STRETCH];
} Game;

#define SPRITE(name) ", \"sprite\": \"" name "\""
#define PATROL                                                                                               \
    ", \"sight\": 0, \"patrolRect\": {\"x\": 0, \"y\": -9, \"width\": 9, \"height\": 3, \"yUp\": false}"

// clang-format off
static const Game games[] = {
    {"platformer", "\"Static\", \"Lift\", \"Thrower\"", "false", {
        {1, 0, 1, 16, 2, SPRITE("terrain")}, {1, 2, -3, 1, 1, SPRITE("brick")}, {1, 3, -3, 1, 1, SPRITE("box")},
        {1, 4, -3, 1, 1, SPRITE("brick")}, {1, 5, -3, 1, 1, SPRITE("wall")}, {1, 8, -7, 1, 1, SPRITE("wood")},
        {1, 9, -7, 1, 1, SPRITE("wood")}, {1, 10, -7, 1, 1, SPRITE("coin")}, {2, 12, -6, 3, 0.5, ""}, {3, 7, -1, 1, 2, ""}}},
    {"slopes", "\"Static\", \"Slope\", \"Coin\", \"Block\", \"Walker\"", "false", {
        {1, 0, 1, 16, 2, SPRITE("terrain")}, {2, 6, 0, 3, 1, ""}, {2, 9, 0, 3, 1, ", \"risesRight\": false"},
        {3, 13, 0, 1, 1, ""}, {3, 14, -2, 1, 1, ""}, {4, 3, -3, 1, 1, ""}, {1, 4, -6, 8, 1, SPRITE("terrain")},
        {4, 4, -7, 1, 1, ""}, {4, 11, -7, 1, 1, ""}, {5, 8, -7, 1, 1, ""}}},
    {"physics", "\"Static\", \"Gear\", \"Box\", \"Slime\", \"Renderable\"", "true", {
        {1, 0, -2, 16, 1, SPRITE("terrain")}, {1, 0, 5, 16, 1, SPRITE("terrain")}, {2, 0, 8, 3, 3, ""}, {3, 5, 7, 1, 1, ""},
        {3, 7, 7, 1, 1, ""}, {4, 10, 6, 5, 4, ""}, {5, 2, 2, 1, 1, SPRITE("coin")}, {5, 4, 2, 1, 1, SPRITE("coin")},
        {5, 6, 2, 1, 1, SPRITE("wood")}, {5, 8, 2, 1, 1, SPRITE("brick")}}},
    {"rpg", "\"Static\", \"Bush\", \"NPC\", \"Soldier\", \"Decoration\"", "false", {
        {1, 0, -2, 16, 1, ""}, {1, 0, 3, 16, 1, ""}, {2, 2, 5, 1, 1, ""}, {2, 4, 5, 1, 1, ""}, {3, 8, 5, 1, 1, ""},
        {4, 6, -6, 1, 1, PATROL}, {5, 0, -2, 16, 1, SPRITE("terrain")}, {5, 0, 3, 16, 1, SPRITE("terrain")},
        {5, 2, 5, 1, 1, SPRITE("bush")}, {5, 4, 5, 1, 1, SPRITE("bush")}}},
};
// clang-format on

static void add_rect(DioText *text, const Game *game, Piece piece) {
    dio_text_print(text,
                   "\"rect\": {\"x\": %.10g, \"y\": %g, \"width\": %.10g, \"height\": %g, \"yUp\": %s}%s",
                   piece.x, piece.y, piece.width, piece.height, game->y_up, piece.more);
}

static DioText generate(const Game *game, int count) {
    DioText text = {0};
    dio_text_print(&text, "{\"game\": \"%s\", \"categories\": [\"Player\", %s],\n\"scene\": {", game->name,
                   game->categories);
    add_rect(&text, game, (Piece){0, 0, -20, (double)count / IN_A_STRETCH * STRETCH, 40, ""});
    dio_text_print(&text, ", \"pixelUnitSize\": {\"x\": 16, \"y\": 16}, \"dt\": 0.01},\n\"objects\": [");
    for (int i = 0; i < count; i++) {
        Piece piece = i + 1 < count ? game->stretch[i % IN_A_STRETCH] : (Piece){0, 2, 0, 1, 1, ""};
        int stretch = piece.category ? i / IN_A_STRETCH : 0;
        piece.x += stretch * STRETCH;
        dio_text_print(&text, "%s\n{\"category\": %d, ", i ? "," : "", piece.category);
        add_rect(&text, game, piece);
        dio_text_print(&text, "}");
    }
    dio_text_print(&text, "]}\n");
    return text;
}

/* Gives where the player got to, or NaN on failure. */
static double play(const DioText *text, DioRenderer *renderer, double ms[FIGURE_COUNT]) {
#ifdef __GLIBC__
    malloc_trim(0); /* or only the small level would find its pages left over from the round before */
#endif
    double started = now_ms();
    DioWorld *world = dio_world_load_memory("bench/level.json", text->bytes, text->length, NULL, NULL);
    ms[LOAD] = now_ms() - started;
    bool sound =
        world && dio_world_set_action(world, "right", true) && dio_render(renderer, world, NULL, NULL);
    DioDrawList list = {0};
    for (int step = 0; sound && step < STEPS; step += FRAME_EVERY) {
        DioCamera camera = {.struct_size = sizeof camera};
        started = now_ms();
        for (int i = 0; i < FRAME_EVERY; i++) dio_world_step(world);
        double stepped = now_ms();
        dio_world_camera(world, 1, &camera);
        dio_draw_begin(&list, WIDTH, HEIGHT);
        world->kind->compose(world, &camera, DIO_SIGHT_PICTURE, &list);
        sound = dio_draw_end(&list);
        double listed = now_ms();
        sound = sound && dio_render(renderer, world, NULL, NULL);
        ms[STEP] += (stepped - started) / STEPS;
        ms[LIST] += (listed - stepped) * FRAME_EVERY / STEPS;
        ms[FRAME] += (now_ms() - listed) * FRAME_EVERY / STEPS;
    }
    double reached = sound ? dio_world_player(world)->position[0] : NAN;
    dio_draw_release(&list);
    dio_world_destroy(world);
    return reached;
}

static bool measure(const Game *game, DioRenderer *renderer) {
    DioText texts[] = {generate(game, 10000), generate(game, 100000)};
    double small[FIGURE_COUNT][ROUNDS];
    double ratios[FIGURE_COUNT][ROUNDS];
    bool sound = true;
    for (int round = 0; round < ROUNDS; round++) {
        double ms[2][FIGURE_COUNT] = {0};
        double reached = play(&texts[0], renderer, ms[0]);
        sound &= reached > 2 * STRETCH && fabs(play(&texts[1], renderer, ms[1]) - reached) < 1;
        for (int i = 0; i < FIGURE_COUNT; i++) {
            small[i][round] = ms[0][i];
            ratios[i][round] = ms[1][i] / ms[0][i];
        }
    }
    printf("| `%s` |", game->name);
    for (int i = 0; sound && i < FIGURE_COUNT; i++)
        printf(" %.3g | %.2f |", median_of(small[i], ROUNDS), median_of(ratios[i], ROUNDS));
    puts(sound ? "" : " could not be played");
    for (int i = 0; i < 2; i++) dio_text_release(&texts[i]);
    return sound;
}

/* Milliseconds for a step in which so many entities of a script's are moved, or NaN on failure. */
static double herd(const DioText *text, int32_t count) {
    const DioBreed breed = {"Gem", "coin", NULL, 0.5, 0.5};
    const DioStagehand *hand = dio_level2d_kind.stagehand;
    DioLoad load = {"bench/level.json",    dio_file_in_memory(text->bytes, text->length),
                    {sizeof load.options}, &(DioReporter){0},
                    .breeds = &breed,      .breed_count = 1};
    DioWorld *world = dio_world_create(&dio_level2d_kind);
    bool sound = world && dio_level2d_kind.load(world, &load);
    int32_t last = 0;
    for (int32_t i = 0; sound && i < count; i++) sound = !hand->spawn(world, 0, (DioVec3){0}, &last);
    double started = now_ms();
    for (int step = 0; sound && step < STEPS; step++) {
        for (int32_t i = 0; i < count; i++)
            sound &= !hand->move(world, last - i, (DioVec3){i % 50 + step * 0.02, i * -0.01});
        dio_world_step(world);
    }
    double ms = (now_ms() - started) / STEPS;
    dio_world_destroy(world);
    return sound ? ms : NAN;
}

static bool measure_herd(const Game *game) {
    DioText text = generate(game, 10000);
    double ms[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < 2; i++) ms[i][round] = herd(&text, i * 1000);
    dio_text_release(&text);
    printf("| `%s` | %.3g | %.3g |\n", game->name, median_of(ms[0], ROUNDS), median_of(ms[1], ROUNDS));
    return !isnan(ms[1][0]);
}

int main(void) {
    DioRenderer *renderer = dio_renderer_create(
        DIO_RENDERER_OPTIONS(.width = WIDTH, .height = HEIGHT, .backend = dio_opengl()), NULL);
    bool sound = renderer != NULL;
    puts("Milliseconds for 10,000 objects, each followed by how many times as long 100,000 take:\n\n"
         "| Game | Load | × | Step | × | Draw list | × | Frame | × |\n|---|---|---|---|---|---|---|---|---|");
    for (size_t i = 0; renderer && i < DIO_COUNT(games); i++) sound &= measure(&games[i], renderer);
    dio_renderer_destroy(renderer);
    puts("\nMilliseconds for a step of that level:\n\n| Game | Alone | With 1,000 animated entities moved "
         "|\n|---|---|---|");
    for (size_t i = 0; i < DIO_COUNT(games); i++) sound &= measure_herd(&games[i]);
    return sound ? 0 : 1;
}
