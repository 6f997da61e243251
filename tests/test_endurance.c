/* Memory stays flat through an hour of play and a thousand reloads; without --full, through a tenth of each.
 */
#include "support/testing.h"

#include "app/session.h"

#include <malloc.h>

#define WORLDS "tests/frozen/0.1/worlds/"

/* A list may still double for a busier moment than any before. A byte lost in each step of an hour would be
 * more. */
enum { PLAY_SLACK = 48 << 10, RELOAD_SLACK = 1 << 10 };

#ifdef DIO_SANITIZE
size_t __sanitizer_get_current_allocated_bytes(void);
#endif

static int minutes = 6;
static int reloads = 100;

static const char *const paths[] = {
    WORLDS "rooms.toml",      WORLDS "scene.html",   WORLDS "city.grammar", WORLDS "slopes.json",
    WORLDS "platformer.json", WORLDS "physics.json", WORLDS "rpg.json",     WORLDS "hero.anim.json",
    WORLDS "cave.tmx",        WORLDS "game.diorama",
};

/* Of every library, too. */
static long bytes_in_use(void) {
#ifdef DIO_SANITIZE
    return (long)__sanitizer_get_current_allocated_bytes();
#else
    struct mallinfo2 heap = mallinfo2();
    return (long)(heap.uordblks + heap.hblkhd);
#endif
}

/* Keys go up and down at random. */
static void play(DioSession *session, Random *random, double seconds) {
    for (double end = dio_world_time(session->world) + seconds; dio_world_time(session->world) < end;) {
        if (!random_below(random, 6))
            dio_world_set_action(session->world, dio_action_names[random_below(random, DIO_ACTION_COUNT)],
                                 random_below(random, 2));
        dio_session_step(session, NULL);
    }
}

static DioSession begin(const char *path) {
    DioSession session = {path, *DIO_LOAD_OPTIONS(.thread_count = 1)};
    if (!dio_session_load(&session, NULL)) FAIL("%s does not load", path);
    return session;
}

TEST(an_hour_of_play_leaves_memory_flat) {
    Random random = {1};
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        DioSession session = begin(paths[i]);
        /* Things come and go, so each half of the hour is judged by its peak. */
        long peaks[2] = {0};
        for (int part = 0; part < minutes * 6; part++) {
            play(&session, &random, 10);
            long *peak = &peaks[part >= minutes * 3];
            if (bytes_in_use() > *peak) *peak = bytes_in_use();
        }
        print_message("%s: %ld bytes, then %+ld\n", paths[i], peaks[0], peaks[1] - peaks[0]);
        REQUIRE(peaks[1] - peaks[0] < PLAY_SLACK);
        dio_session_release(&session);
    }
}

TEST(a_thousand_reloads_leave_memory_flat) {
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        DioSession session = begin(paths[i]);
        long before = 0;
        for (int reload = -10; reload < reloads; reload++) {
            if (reload == 0) before = bytes_in_use();
            REQUIRE(dio_session_load(&session, NULL));
            dio_session_step(&session, NULL);
        }
        print_message("%s: %ld bytes, then %+ld\n", paths[i], before, bytes_in_use() - before);
        REQUIRE(bytes_in_use() - before < RELOAD_SLACK);
        dio_session_release(&session);
    }
}

int main(int count, char **words) {
    if (count > 1 && !strcmp(words[1], "--full")) {
        minutes *= 10;
        reloads *= 10;
    }
    const struct CMUnitTest tests[] = {
        CASE(an_hour_of_play_leaves_memory_flat),
        CASE(a_thousand_reloads_leave_memory_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
