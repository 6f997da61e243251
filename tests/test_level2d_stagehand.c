/* What scripts and doors do to 2D levels, in every rule set. */
#include "api/kinds.h"
#include "kinds/level2d/kind.h"
#include "support/desks.h"
#include "support/scenes.h"
#include "world/waypoints.h"

static const char *const gem_keys[] = {"value", "color", NULL};
enum { GEM, BALL, CRATE, RAFT, HERO };
static const DioBreed breeds[] = {
    {"Gem", "coin", NULL, 0.5, 0.5, .properties = gem_keys},
    {"Ball", "star", NULL, 1, 1, .dynamic = true},
    {"Crate", "wood", NULL, 1, 1, .solid = true, .dynamic = true},
    {"Raft", "platform", NULL, 4, 0.5, .solid = true},
    {"Hero", "player_big", "walk", 1, 1},
};
static const char *const games[] = {"platformer", "slopes", "physics", "rpg"};
enum { SIDE_ON_GAMES = 3 };
static const DioStagehand *const hand = &dio_level2d_stagehand;

static DioWorld *try_with(const char *name, const char *text, const DioBreed *own, size_t count,
                          DioDiagnostics *found) {
    char *json = with_double_quotes(text);
    DioReporter reporter = {.list = found, .file = name};
    DioLoad load = {scratch_path(name),    dio_file_in_memory(json, strlen(json)),
                    {sizeof load.options}, &reporter,
                    .breeds = own,         .breed_count = count};
    DioWorld *world = dio_world_create(&dio_level2d_kind);
    REQUIRE(world);
    world->story->keeps_news = true;
    bool loaded = dio_level2d_kind.load(world, &load) && dio_waypoints_install(world);
    free(json);
    if (!loaded) dio_world_destroy(world);
    return loaded ? world : NULL;
}

/* The floor's top is at y = 0. `objects` are written for y running down, and mirrored where it runs up. */
typedef struct Piece {
    const char *category;
    double x, y, width, height;
    const char *more;
} Piece;

static const char *text_of(const char *game, const Piece *pieces) {
    bool up = strcmp(game, "physics") == 0;
    const Piece usual[] = {
        {"Static", -40, 0, 380, 2, ""}, {"Player", 3, up ? -3 : -1.5, 1, up ? 3 : 1, ""}, {0}};
    const Piece *const lists[] = {usual, pieces};
    DioText objects = {0};
    for (size_t i = 0; i < DIO_COUNT(lists); i++)
        for (const Piece *piece = lists[i]; piece && piece->category; piece++)
            dio_text_print(&objects,
                           "{'category':<%s>,'rect':{'x':%g,'y':%g,'width':%g,'height':%g,'yUp':%s}%s},",
                           piece->category, piece->x, up ? -piece->y - piece->height : piece->y, piece->width,
                           piece->height, up ? "true" : "false", piece->more);
    const char *text = level_text(game, "", dio_text_string(&objects));
    dio_text_release(&objects);
    return text;
}

static DioWorld *stage(const char *game, const Piece *pieces) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = try_with("level.json", text_of(game, pieces), breeds, DIO_COUNT(breeds), found);
    if (!world || dio_diagnostics_count(found)) FAIL("%s: %s", game, dio_diagnostics_get(found, 0)->message);
    dio_diagnostics_destroy(found);
    return world;
}

static double down_in(const DioWorld *world) {
    return scene_of(world)->rules->y_up ? -1 : 1;
}

static DioBox box_of(const DioWorld *world, int32_t entity) {
    return dio_turned_bounds(scene_of(world)->actors.items[entity]->shape);
}

static double feet_of(const DioWorld *world, int32_t entity) {
    return down_in(world) > 0 ? box_of(world, entity).max.y : -box_of(world, entity).min.y;
}

static DioVec3 position_of(const DioWorld *world, int32_t entity) {
    const double *at = world->entities.items[entity].position;
    return (DioVec3){at[0], at[1], at[2]};
}

static int32_t spawn(DioWorld *world, size_t breed, double x, double y) {
    int32_t entity = DIO_NONE;
    assert_null(hand->spawn(world, breed, (DioVec3){x, y * down_in(world)}, &entity));
    return entity;
}

static void shift(DioWorld *world, int32_t entity, double x, double y) {
    assert_null(
        hand->move(world, entity, dio_add3(position_of(world, entity), (DioVec3){x, y * down_in(world)})));
}

static size_t count_news(const DioWorld *world, DioNewsType type) {
    size_t count = 0;
    for (size_t i = 0; i < world->story->news.count; i++) count += world->story->news.items[i].type == type;
    return count;
}

TEST(a_file_gives_a_breed_its_values_as_keys_or_as_properties) {
    for (size_t game = 0; game < DIO_COUNT(games); game++) {
        DioWorld *world = stage(
            games[game],
            (Piece[]){{"Gem", 9, -2, 1, 1, ",'name':'ruby','value':5,'properties':{'color':'red','note':1}"},
                      {0}});
        REQUIRE(world->story->news.count == 1);
        DioNews news = world->story->news.items[0];
        REQUIRE(news.type == DIO_NEWS_BORN && news.breed == GEM);
        assert_string_equal(world->entities.items[news.entity].name, "ruby");
        assert_string_equal(world->entities.items[news.entity].category, "Gem");
        assert_non_null(strstr(dio_text_string(&world->story->news_text), "{\"value\":5,\"color\":\"red\"}"));
        dio_world_destroy(world);
    }
}

static void expect_fault(const char *text, const DioBreed *own, size_t count, const char *words) {
    DioDiagnostics *found = dio_diagnostics_create();
    dio_world_destroy(try_with("level.json", text, own, count, found));
    REQUIRE(dio_diagnostics_count(found) == 1);
    if (!strstr(dio_diagnostics_get(found, 0)->message, words))
        FAIL("%s", dio_diagnostics_get(found, 0)->message);
    dio_diagnostics_destroy(found);
}

TEST(faults_are_named) {
    expect_fault(text_of("rpg", (Piece[]){{"Gme", 9, 0, 1, 1, ""}, {0}}), breeds, 1, "Gem");
    expect_fault(text_of("rpg", (Piece[]){{"Gem", 9, 0, 1, 1, ",'valeu':2"}, {0}}), breeds, 1, "\"value\"");
    expect_fault(text_of("rpg", (Piece[]){{"Door", 9, 0, 1, 1, ""}, {0}}), NULL, 0, "the door has no \"to\"");
    expect_fault(text_of("rpg", (Piece[]){{"Spot", 9, 0, 1, 1, ""}, {0}}), NULL, 0,
                 "the spot has no \"name\"");
    expect_fault(text_of("physics", (Piece[]){{"Ball", 9, -9, 300, 1, ""}, {0}}), breeds, 2, "at most 256");
    expect_fault(text_of("rpg", NULL), &(DioBreed){"Gem", "coni", NULL, 1, 1, .file = "a.lua", .line = 7}, 1,
                 "did you mean \"coin\"");
    expect_fault(text_of("rpg", NULL), &(DioBreed){"Gem", "coin", "idel", 1, 1}, 1, "\"idle\"");
    expect_fault(text_of("rpg", NULL), &(DioBreed){"Player", NULL, NULL, 1, 1}, 1, "no script can define it");
}

TEST(a_breed_does_not_count_in_choosing_the_game) {
    DioWorld *world = try_with(
        "level.json", level_text("", "", OBJECT("Link", RECT(0, 0, 1, 1)) OBJECT("Gem", RECT(4, 0, 1, 1))),
        breeds, 1, NULL);
    REQUIRE(world);
    assert_string_equal(world->game, "rpg");
    dio_world_destroy(world);
}

TEST(a_tiled_class_is_a_breed_or_a_door) {
    DioWorld *world = try_with(
        "map.tmx",
        "<map orientation='orthogonal' width='20' height='10' tilewidth='16' tileheight='16'><objectgroup>"
        "<object id='1' type='Player' x='16' y='16' width='16' height='16'/>"
        "<object id='2' type='gem' x='64' y='32'><properties><property name='Value' type='int' "
        "value='3'/></properties><point/></object>"
        "<object id='3' type='Door' x='96' y='16' width='16' height='32'><properties><property name='to' "
        "value='b.tmx#in'/>"
        "<property name='trigger' value='Use'/></properties></object>"
        "<object id='4' type='Door' x='128' y='16' width='16' height='32'/></objectgroup></map>",
        breeds, 1, NULL);
    REQUIRE(world && count_news(world, DIO_NEWS_BORN) == 1 && world->story->waypoints.count == 1);
    assert_non_null(strstr(dio_text_string(&world->story->news_text), "{\"value\":3}"));
    DioBox gem = actor_named(world, "Gem")->shape.box;
    REQUIRE(gem.min.x == 3.75 && gem.max.x == 4.25);
    assert_string_equal(world->story->waypoints.items[0].leads_to, "b.tmx#in");
    REQUIRE(world->story->waypoints.items[0].by_use && count_living(world, "Decoration") == 1);
    dio_world_destroy(world);
}

TEST(what_is_spawned_is_where_it_was_put_until_it_is_removed) {
    for (size_t game = 0; game < DIO_COUNT(games); game++) {
        DioWorld *world = stage(games[game], NULL);
        int32_t gem = spawn(world, GEM, 900, -3);
        int32_t ball = spawn(world, BALL, 300, -3);
        run_steps(world, 5, NULL);
        DioBounds bounds;
        REQUIRE(position_of(world, gem).x == 900 && position_of(world, gem).y == -3 * down_in(world));
        REQUIRE(hand->bounds(world, gem, &bounds) && bounds.max.x - bounds.min.x == 0.5 &&
                hand->bounds(world, ball, &bounds));
        assert_null(hand->remove(world, gem));
        REQUIRE(!hand->bounds(world, gem, &bounds) && hand->remove(world, gem) &&
                hand->remove(world, world->player));
        REQUIRE(hand->move(world, gem, (DioVec3){0}) && count_news(world, DIO_NEWS_GONE) == 1);
        run_steps(world, 1, NULL);
        for (int i = 1; i < DIO_MAX_SPAWNED; i++)
            REQUIRE((spawn(world, GEM, i % 100, -9) == gem) == (i == 1));
        assert_non_null(hand->spawn(world, GEM, (DioVec3){0}, &gem));
        dio_world_destroy(world);
    }
}

TEST(dynamic_ones_fall_and_solid_ones_stack) {
    for (size_t game = 0; game < SIDE_ON_GAMES; game++) {
        DioWorld *world = stage(games[game], (Piece[]){{"Crate", 12, -3, 1, 1, ",'name':'low'"},
                                                       {"Crate", 12, -6, 1, 1, ",'name':'high'"},
                                                       {0}});
        int32_t ball = spawn(world, BALL, 8, -9);
        int32_t gem = spawn(world, GEM, 6, -9);
        double start = feet_of(world, ball);
        run_steps(world, 30, NULL);
        assert_near(feet_of(world, ball) - start, (game == 2 ? 24 : 40) * 0.3 * 0.3 / 2, 0.1);
        run_steps(world, 200, NULL);
        assert_near(feet_of(world, ball), 0, 0.03);
        assert_near(feet_of(world, actor_named(world, "high")->index), -1, 0.05);
        REQUIRE(position_of(world, gem).y == -9 * down_in(world));
        dio_world_destroy(world);
    }
}

TEST(a_push_sends_a_body_as_far_as_a_wall) {
    for (size_t game = 0; game < DIO_COUNT(games); game++)
        for (size_t breed = BALL; breed <= CRATE; breed++) {
            DioWorld *world = stage(games[game], (Piece[]){{"Static", 12, -9, 1, 9, ""}, {0}});
            int32_t body = spawn(world, breed, 8, -1.5);
            run_steps(world, 100, NULL);
            assert_null(hand->push(world, body, (DioVec3){9}));
            REQUIRE(run_steps(world, 100, "bump") == 1 || game == 2);
            assert_near(box_of(world, body).max.x, 12, 0.05);
            assert_non_null(hand->push(world, spawn(world, GEM, 0, 0), (DioVec3){9}));
            dio_world_destroy(world);
        }
}

TEST(a_push_throws_the_player) {
    const double heights[] = {2, 2, 100.0 / 48, 1.5}; /* v squared over 2 g; in rpg, v for 0.15 s */
    for (size_t game = 0; game < DIO_COUNT(games); game++) {
        DioWorld *world = stage(games[game], NULL);
        run_steps(world, 100, NULL);
        double start = feet_of(world, world->player);
        double highest = start;
        assert_null(hand->push(world, world->player, (DioVec3){0, -10 * down_in(world)}));
        for (int i = 0; i < 100; i++) {
            run_steps(world, 1, NULL);
            highest = fmin(highest, feet_of(world, world->player));
        }
        assert_near(start - highest, heights[game], 0.1);
        dio_world_destroy(world);
    }
}

TEST(a_solid_that_is_moved_lifts_the_player) {
    for (size_t game = 0; game < DIO_COUNT(games); game++)
        for (int bred = 0; bred < 2; bred++) {
            DioWorld *world = stage(
                games[game], (Piece[]){{bred ? "Raft" : "Static", 10, -1, 4, 1, ",'name':'raft'"}, {0}});
            int32_t raft = actor_named(world, "raft")->index;
            shift(world, world->player, 8.5, -1.2);
            run_steps(world, 100, NULL);
            for (int i = 0; i < 200; i++) {
                shift(world, raft, 0, -0.02);
                run_steps(world, 1, NULL);
            }
            run_steps(world, 50, NULL);
            assert_near(feet_of(world, world->player), -5, 0.05);
            DioBounds player;
            DioBounds solid;
            REQUIRE(hand->bounds(world, world->player, &player) && hand->bounds(world, raft, &solid));
            REQUIRE(dio_bounds_touch(player, solid));
            dio_world_destroy(world);
        }
}

TEST(a_goal_may_be_moved_and_locked) {
    for (size_t game = 0; game < DIO_COUNT(games); game++) {
        DioWorld *world = stage(games[game], (Piece[]){{"Goal", 203, -2, 1, 2, ""}, {0}});
        int32_t goal = actor_named(world, "Goal")->index;
        assert_null(hand->lock(world, goal, true));
        assert_non_null(hand->lock(world, 0, true));
        shift(world, goal, -200, 0);
        REQUIRE(run_steps(world, 20, "win") == 0 && !hand->lock(world, goal, false) &&
                run_steps(world, 1, "win") == 1);
        dio_world_destroy(world);
    }
}

TEST(an_animator_starts_in_its_clip_and_keeps_what_is_set_however_far_away) {
    DioWorld *world = stage("platformer", NULL);
    int32_t hero = spawn(world, HERO, 300, -3);
    assert_string_equal(world->entities.items[hero].state, "walk");
    assert_null(hand->set(world, hero, "dead", 2));
    REQUIRE(hand->set(world, hero, "daed", 1) && hand->set(world, 0, "dead", 1));
    run_steps(world, 2, NULL);
    assert_string_not_equal(world->entities.items[hero].state, "walk");
    const char *state = world->entities.items[hero].state;
    shift(world, hero, -295, 0);
    run_steps(world, 2, NULL);
    assert_string_equal(world->entities.items[hero].state, state);
    REQUIRE(!hand->turn(world, hero, 180) && scene_of(world)->actors.items[hero]->flipped);
    dio_world_destroy(world);
}

static double ground_at(const DioWorld *world, double x, double y) {
    DioVec3 rest;
    return hand->ground(world, (DioVec3){x, y * down_in(world)}, &rest) ? rest.y * down_in(world) : 99;
}

TEST(the_ground_is_below_or_else_on_top_of_what_is_here) {
    for (size_t game = 0; game < SIDE_ON_GAMES; game++) {
        DioWorld *world =
            stage(games[game], (Piece[]){{"Static", 10, -2, 1, 2, ""}, {"Static", 10, -9, 1, 1, ""}, {0}});
        REQUIRE(ground_at(world, 8, -20) == 0 && ground_at(world, 10.5, -20) == -9 &&
                ground_at(world, 10.5, -5) == -2);
        REQUIRE(ground_at(world, 10.5, 1) == -2 && ground_at(world, -45, -5) == 99);
        dio_world_destroy(world);
    }
    DioWorld *world = stage("slopes", (Piece[]){{"Slope", 10, -2, 4, 2, ""}, {0}});
    assert_near(ground_at(world, 11, -9), -0.5, 1e-9);
    dio_world_destroy(world);
}

TEST(a_restart_puts_the_player_at_the_spot_that_it_came_in_by) {
    for (size_t game = 0; game < DIO_COUNT(games); game++) {
        DioWorld *world = stage(
            games[game], (Piece[]){{"Door", 200, -3, 2, 3, ",'name':'in','to':'a.json','facing':'left'"},
                                   {"Hazard", 204, -3, 1, 3, ""},
                                   {"Gem", 9, -2, 1, 1, ""},
                                   {0}});
        const DioScene *scene = scene_of(world);
        world->story->entrance = "in";
        REQUIRE(dio_waypoints_arrive(world, "in", &(DioReporter){0}));
        for (int life = 0; life < 2; life++) {
            run_steps(world, 20, NULL);
            assert_near(dio_actor_centre(scene->player).x, 201, 0.01);
            REQUIRE(scene->player->flipped && dio_boxes_touch(scene->view, scene->player->shape.box));
            REQUIRE(!world->story->destination.length && world->story->waypoints.count == 1);
            hold(world, "right", true);
            while (scene->status == DIO_PLAYING) run_steps(world, 1, NULL);
            hold(world, "right", false);
            REQUIRE(run_steps(world, 160, "restart") == 1);
        }
        REQUIRE(count_news(world, DIO_NEWS_RESTART) == 2 && count_news(world, DIO_NEWS_BORN) == 3);
        dio_world_destroy(world);
    }
}

TEST(doors_open_to_a_touch_or_to_use) {
    for (size_t game = 0; game < DIO_COUNT(games); game++) {
        DioWorld *world =
            stage(games[game], (Piece[]){{"Door", 3, -3, 1, 3, ",'to':'#far','trigger':'use'"},
                                         {"Spot", 100, -3, 1, 3, ",'name':'far'"},
                                         {"Door", 96, -3, 1, 3, ",'to':'cave.json#mouth','sprite':'wood'"},
                                         {0}});
        run_steps(world, 50, NULL);
        REQUIRE(position_of(world, world->player).x < 5);
        tap(world, "pause");
        tap(world, "use");
        REQUIRE(run_steps(world, 1, "use") == 0);
        tap(world, "pause");
        tap(world, "use");
        run_steps(world, 1, NULL);
        REQUIRE(position_of(world, world->player).x > 99);
        hold(world, "left", true);
        run_steps(world, 200, NULL);
        assert_string_equal(dio_text_string(&world->story->destination), "cave.json#mouth");
        dio_world_destroy(world);
    }
}

TEST(the_editor_offers_a_scripts_category_and_draws_with_it) {
    static const char script[] = "diorama.define('Gem', {look = 'coin', properties = {value = 1}})";
    char *json = with_double_quotes(text_of("slopes", NULL));
    write_scratch("gems.lua", script, strlen(script));
    const char *path = write_scratch("gems.json", json, strlen(json));
    free(json);
    DioDesk *desk = dio_desk_open_in(&dio_engine, &dio_level2d_kind, path, NULL, NULL, NULL);
    REQUIRE(desk);
    dio_desk_resize(desk, DIO_PANE_PLAN, (DioVec2){DESK_WIDTH, DESK_HEIGHT});
    desk_panel_press(desk, "+ Gem");
    for (int corner = 0; corner < 2; corner++) desk_click(desk, (DioVec2){6.5, -2.5}, 0);
    REQUIRE(desk->soundness == DIO_SOUND && actor_named(desk->world, "Gem")->look);
    dio_desk_close(desk);
}

/* Whatever is done to whichever entity, each living one is found where it is, once. */
TEST(meddling_at_random_loses_nothing) {
    for (size_t game = 0; game < DIO_COUNT(games); game++) {
        DioText path = {0};
        dio_text_print(&path, "examples/%s/level.json", games[game]);
        DioFile file;
        REQUIRE(!dio_file_open(&file, path.bytes));
        DioWorld *world = dio_world_create(&dio_level2d_kind);
        REQUIRE(world && dio_level2d_kind.load(world, &(DioLoad){path.bytes,
                                                                 file,
                                                                 {sizeof(DioLoadOptions)},
                                                                 &(DioReporter){0},
                                                                 .breeds = breeds,
                                                                 .breed_count = DIO_COUNT(breeds)}));
        const DioScene *scene = scene_of(world);
        Random random = {game + 1};
        for (int step = 0; step < 1500; step++) {
            int32_t entity = (int32_t)random_below(&random, (uint32_t)world->entities.count);
            DioVec3 by = {random_between(&random, -3, 3), random_between(&random, -3, 3)};
            uint32_t deed = random_below(&random, 12);
            if (deed == 0) hand->remove(world, entity);
            if (deed == 1)
                hand->spawn(world, random_below(&random, DIO_COUNT(breeds)),
                            dio_add3(position_of(world, entity), by), &entity);
            if (deed == 2) hand->push(world, entity, by);
            if (deed == 3) hand->turn(world, entity, by.x * 60);
            if (deed == 4) hand->set(world, entity, "speed", by.x);
            if (deed == 5) tap(world, "attack");
            if (deed > 5) hand->move(world, entity, dio_add3(position_of(world, entity), by));
            run_steps(world, 1, NULL);
            REQUIRE(dio_scene_is_live(scene));
            if ((size_t)entity >= scene->actors.count) continue;
            int found = 0;
            for (DioNear near = dio_near(scene, box_of(world, entity), 0); dio_near_next(&near);)
                found += near.actor->index == entity;
            assert_int_equal(found, !scene->actors.items[entity]->gone);
        }
        dio_world_destroy(world);
        dio_file_close(&file);
        dio_text_release(&path);
    }
}

TEST(an_animators_preview_takes_parameters) {
    DioWorld *world = load_level("examples/starters/animator/hero.anim.json");
    DioBounds bounds;
    REQUIRE(world->kind->stagehand->bounds(world, 0, &bounds) && bounds.max.x > bounds.min.x);
    REQUIRE(world->kind->stagehand->set(world, 0, "sped", 3) &&
            !world->kind->stagehand->set(world, 0, "speed", 1));
    run_steps(world, 2, NULL);
    assert_string_not_equal(world->entities.items[0].state, "idle");
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_file_gives_a_breed_its_values_as_keys_or_as_properties),
        CASE(faults_are_named),
        CASE(a_breed_does_not_count_in_choosing_the_game),
        CASE(a_tiled_class_is_a_breed_or_a_door),
        CASE(what_is_spawned_is_where_it_was_put_until_it_is_removed),
        CASE(dynamic_ones_fall_and_solid_ones_stack),
        CASE(a_push_sends_a_body_as_far_as_a_wall),
        CASE(a_push_throws_the_player),
        CASE(a_solid_that_is_moved_lifts_the_player),
        CASE(a_goal_may_be_moved_and_locked),
        CASE(an_animator_starts_in_its_clip_and_keeps_what_is_set_however_far_away),
        CASE(the_ground_is_below_or_else_on_top_of_what_is_here),
        CASE(a_restart_puts_the_player_at_the_spot_that_it_came_in_by),
        CASE(doors_open_to_a_touch_or_to_use),
        CASE(the_editor_offers_a_scripts_category_and_draws_with_it),
        CASE(meddling_at_random_loses_nothing),
        CASE(an_animators_preview_takes_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
