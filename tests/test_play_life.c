/* NPCs, particles, animators, sounds and users' recipes in terrain scenes; and real scenes, played. */
#include "support/playgrounds.h"
#include "support/sketches.h"

#include <stdio.h>
#include <unistd.h>

TEST(steering_keeps_within_its_caps_and_at_its_height) {
    const char *const behaviors[] = {"seek", "wander", "flee"};
    for (int i = 0; i < 3; i++) {
        DioWorld *world = playground("%s<NPC name='a' pos='0 0.7 0' behavior='%s' max-speed='2' "
                                     "max-force='3' target-x='9' target-z='-12'/>",
                                     slope(20), behaviors[i]);
        DioVec3 before = {0};
        double fastest = 0;
        for (int step = 0; step < 750; step++) {
            DioVec3 from = where(world, "a");
            dio_world_step(world);
            DioVec3 at = where(world, "a");
            DioVec3 velocity = dio_scale3(dio_level3(dio_sub3(at, from)), 50);
            fastest = dio_max(fastest, dio_length3(velocity));
            REQUIRE(dio_length3(dio_sub3(velocity, before)) * 50 < 3 + 1e-6);
            assert_near(at.y - ground_at(world, at), 0.7, 1e-6);
            before = velocity;
        }
        assert_near(fastest, 2, 0.01);
        if (i == 0) assert_vec3(dio_level3(where(world, "a")), 9, 0, -12, 0.05);
        if (i == 2) assert_vec3(dio_unit3(dio_level3(where(world, "a"))), -0.6, 0, 0.8, 1e-6);
        if (i == 2) assert_vec3(object_named(world, "a")->place.z, -0.6, 0, 0.8, 1e-6);
        dio_world_destroy(world);
    }
}

TEST(a_seeker_goes_round_a_fixed_body_and_one_that_is_not_active_stays) {
    for (int round = 0; round < 2; round++) {
        DioWorld *world =
            playground(LEVEL "<NPC name='a' target-x='20'/><NPC name='idle' active='0' target-x='5'/>"
                             "<static-part pos='10 0 0' size='4' shape='%s'/>",
                       round ? "sphere" : "box");
        for (int step = 0; step < 900; step++, dio_world_step(world)) {
            DioVec3 at = where(world, "a");
            REQUIRE(round ? hypot(at.x - 10, at.z) > 2.1 : fabs(at.x - 10) > 2.1 || fabs(at.z) > 2.1);
        }
        assert_vec3(where(world, "a"), 20, 0, 0, 0.1);
        assert_vec3(where(world, "idle"), 0, 0, 0, 0);
        dio_world_destroy(world);
    }
}

TEST(wanderers_keep_walking_and_keep_dry_on_the_land_and_in_range) {
    DioWorld *world =
        playground("%s<Water size='100'/><NPC name='tied' pos='25 0 0' behavior='wander' range='5'/>"
                   "<SpawnGroup count='20' region-min='2 0 -49' region-max='49 0 49'><NPC "
                   "behavior='wander'/></SpawnGroup>"
                   "<SpawnGroup count='150' seed='2' region-min='2 0 -49' region-max='49 0 49'><static-part "
                   "size='1 4 1'/></SpawnGroup>",
                   slope(10));
    const DioTerrainPlay *play = dio_play_of(world);
    double travelled[21] = {0};
    for (int step = 0; step < 3000; step++) {
        dio_world_step(world);
        REQUIRE(hypot(where(world, "tied").x - 25, where(world, "tied").z) < 7);
        for (size_t i = 0; i < DIO_COUNT(travelled); i++) {
            const DioObject *object = play->agents.items[i].object;
            REQUIRE(object->place.origin.x > 0 && object->place.origin.x < 50 &&
                    fabs(object->place.origin.z) < 50);
            travelled[i] += dio_length3(object->velocity) / 50;
        }
    }
    for (size_t i = 0; i < DIO_COUNT(travelled); i++)
        if (travelled[i] < 60 * 3 * 0.6) FAIL("wanderer %zu went only %g m", i, travelled[i]);
    dio_world_destroy(world);
}

TEST(extreme_but_legal_walkers_cameras_and_emitters_leave_every_number_finite) {
    const char *const numbers[] = {"0", "1e-30", "1", "1e6"};
    Random random = {1};
    for (int i = 0; i < 60; i++) {
        const char *n[14];
        for (size_t j = 0; j < DIO_COUNT(n); j++) n[j] = numbers[random_below(&random, DIO_COUNT(numbers))];
        DioWorld *world = playground(
            "%s<Player pos='%s 0 0' speed='%s' jump-height='%s' scale='%s'/><static-part pos='0 0 -3'/>"
            "<FollowCamera target-distance='%s' min-distance='0' max-distance='1e6' offset-y='%s' "
            "position-lag='%s'/>"
            "<NPC behavior='%s' max-speed='%s' max-force='%s' target-x='%s' scale='%s'>"
            "<ParticleSystem rate='%s' lifetime='%s' size='%s'/></NPC>",
            i % 4 ? slope(20 * (i % 5)) : "", n[0], n[1], n[2], n[3], n[4], n[5], n[6],
            i % 2 ? "seek" : "wander", n[7], n[8], n[9], n[10], n[11], n[12], n[13]);
        tap(world, "jump");
        hold_for(world, "forward", 0.5);
        DioDrawList frame = frame_of(world, 0.5);
        double sum = dio_length3(frame.vista.lens.eye) + frame.vista.lens.pitch + frame.vista.lens.yaw;
        for (size_t j = 0; j < frame.vista.figures.count; j++)
            sum += dio_length3(frame.vista.figures.items[j].place.origin) +
                   dio_affine_determinant(&frame.vista.figures.items[j].place);
        for (size_t j = 0; j < frame.vista.particles.count; j++)
            sum += frame.vista.particles.items[j].position[0] + frame.vista.particles.items[j].color[3];
        if (!isfinite(sum)) FAIL("scene %d", i);
        dio_draw_release(&frame);
        dio_world_destroy(world);
    }
}

static size_t count_particles(const DioWorld *world) {
    DioDrawList frame = frame_of(world, 1);
    size_t count = frame.vista.particles.count;
    dio_draw_release(&frame);
    return count;
}

TEST(each_preset_has_its_rate_times_its_life_of_particles_from_the_start) {
    const struct {
        const char *name;
        double count, size, way;
        bool adds;
    } presets[] = {{"fire", 100, 0.5, 1, true},
                   {"smoke", 100, 0.5, 1, true},
                   {"explosion", 100, 0.5, 0, true},
                   {"sparks", 0.4 * 50 * 0.44, 0.16, 0, true},
                   {"rain", 4 * 50 * 0.6, 0.2, -1, false},
                   {"snow", 0.6 * 50 * 6, 0.75, -1, false},
                   {"custom", 100, 0.5, 0, false}};
    for (size_t i = 0; i < DIO_COUNT(presets); i++) {
        DioWorld *world = playground(
            LEVEL "<ParticleSystem pos='0 20 -30' preset='%s' rate='50' size='0.5'/>", presets[i].name);
        for (int pass = 0; pass < 2; pass++, step_for(world, 1.3)) {
            DioDrawList frame = frame_of(world, 1);
            size_t count = frame.vista.particles.count;
            assert_near((double)count, presets[i].count, 1);
            const DioParticle *youngest = &frame.vista.particles.items[count - 1];
            assert_near(youngest->size, presets[i].size, 0.02);
            assert_int_equal(youngest->adds, presets[i].adds);
            double rise = 0;
            for (size_t j = 0; j < count; j++)
                rise += (frame.vista.particles.items[j].position[1] - 20) / (double)count;
            REQUIRE(rise * presets[i].way >= 0.4 * fabs(presets[i].way));
            dio_draw_release(&frame);
        }
        dio_world_destroy(world);
    }
}

TEST(emitters_that_end_are_stopped_unseen_or_absurd_have_the_particles_they_should) {
    const struct {
        const char *markup;
        size_t counts[3]; /* at 0, 1.5 and 3 seconds */
    } cases[] = {
        {"ParticleBurst count='70'", {70, 70, 0}}, {"ParticleSystem looping='0' rate='10'", {1, 16, 9}},
        {"ParticleSystem playing='0'", {0}},       {"ParticleSystem rate='0'", {0}},
        {"ParticleSystem pos='0 0 50'", {0}},      {"ParticleSystem rate='1e6'", {4000, 4000, 4000}}};
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        DioWorld *world = playground(LEVEL "<%s/>", cases[i].markup);
        for (int j = 0; j < 3; j++, step_for(world, 1.5))
            assert_int_equal(count_particles(world), cases[i].counts[j]);
        dio_world_destroy(world);
    }
}

TEST(a_moving_emitter_leaves_its_particles_behind) {
    DioWorld *world = playground(
        LEVEL "<kinematic-part pos='0 0 -40' vel='10 0 0'><ParticleSystem rate='10'/></kinematic-part>");
    step_for(world, 3);
    DioDrawList frame = frame_of(world, 1);
    assert_int_equal(frame.vista.particles.count, 20);
    for (int i = 0; i < 20; i++) assert_near(frame.vista.particles.items[i].position[0], 11 + i, 0.5);
    dio_draw_release(&frame);
    dio_world_destroy(world);
}

TEST(an_animator_hears_of_its_walker_poses_its_figure_and_emits_its_events) {
    write_box_model();
    char *machine =
        with_double_quotes("{'model': 'box.glb', 'parameters': {'speed': 0}, 'clips': {'rise': {'events': "
                           "[{'time': 0.5, 'name': 'step'}]}},"
                           "'states': {'idle': {'clip': 'rise', 'speed': 0, 'transitions': [{'to': 'rise', "
                           "'when': 'speed > 1', 'blendTime': 0}]}, 'rise': {}}}");
    write_scratch("box.anim.json", machine, strlen(machine));
    free(machine);
    DioWorld *world =
        playground(LEVEL "<GLTFLoader url='box.glb' clip='rise' pos='0 0 -9'/>"
                         "<Player><GLTFLoader name='coat' url='box.glb' animator='box.anim.json'/></Player>");
    assert_int_equal(count_events(world, 1.4, "step"), 0);
    assert_string_equal(state_of(world, "coat"), "idle");
    DioDrawList frame = frame_of(world, 0.5);
    REQUIRE(frame.vista.figures.items[0].first_node >= 0);
    assert_near(frame.vista.nodes.items[frame.vista.figures.items[0].first_node].origin.y, 0.39, 1e-5);
    dio_draw_release(&frame);
    hold(world, "forward", true);
    assert_int_equal(count_events(world, 3, "step"), 3);
    assert_string_equal(state_of(world, "coat"), "rise");
    dio_world_destroy(world);
}

TEST(a_spatial_sound_comes_from_its_side_and_fades_and_spawned_ones_are_one) {
    write_scratch("hum.wav", "RIFF", 4);
    DioWorld *world =
        playground(LEVEL "<AudioSource url='hum.wav' pos='9 0 0' volume='0.25' spatial='0' event='jump'/>"
                         "<SpawnGroup count='50' region-min='8 0 0' region-max='90 0 0'><AudioSource "
                         "url='hum.wav' loop='1' playing='1'/></SpawnGroup>");
    assert_int_equal(world->sounds.count, 2);
    const DioSound *sounds = world->sounds.items;
    assert_string_equal(sounds[0].event, "jump");
    REQUIRE(sounds[1].loops && sounds[1].starts_playing && !sounds[0].loops && !sounds[0].starts_playing);
    double near = sounds[1].muffling;
    REQUIRE(sounds[1].pan > 0.5 && near < 0.8);
    hold_for(world, "left", 4);
    REQUIRE(sounds[1].muffling > near + 0.1);
    REQUIRE(sounds[0].muffling == 0.75 && sounds[0].pan == 0);
    dio_world_destroy(world);
}

static const char *make_rocket(DioObject *object, const DioNode *attributes, void *made) {
    int *fuse = dio_object_state(object);
    REQUIRE(*fuse == 0);
    *fuse = (int)strtol(dio_node_string(dio_node_find(attributes, "fuse"), "50"), NULL, 10);
    ++*(int *)made;
    return *fuse > 0 && dio_object_set_velocity(object, (double[]){0, 5, 0}) ? NULL : "the fuse is too short";
}

static void step_rocket(DioObject *object, void *made) {
    (void)made;
    if (--*(int *)dio_object_state(object) > 0) return;
    char name[8] = "bang";
    REQUIRE(dio_object_emit(object, name) && dio_object_remove(object));
    name[0] = 0;
}

TEST(a_users_recipe_is_made_and_stepped_for_each_instance_and_may_refuse_the_file) {
    int made = 0;
    const DioRecipe rocket =
        DIO_RECIPE(.name = "Rocket", .attributes = (const char *const[]){"fuse", NULL},
                   .construct = make_rocket, .step = step_rocket, .user = &made, .state_size = sizeof(int));
    const DioLoadOptions *options = DIO_LOAD_OPTIONS(.recipes = &rocket, .recipe_count = 1);
    DioWorld *world = playground_with(
        options, LEVEL "<Rocket name='late' fuse='101'><PointLight name='tail' pos='0 -1 0'/></Rocket>"
                       "<SpawnGroup count='7' region-max='9 0 9'><Rocket/></SpawnGroup>");
    assert_int_equal(made, 8);
    assert_int_equal(count_events(world, 2, "bang"), 7);
    assert_near(where(world, "tail").y, 9, 1e-9);
    assert_int_equal(count_events(world, 1, "bang"), 1);
    assert_string_equal(state_of(world, "tail"), "removed");
    DioDrawList frame = frame_of(world, 1);
    assert_int_equal(frame.vista.lights.count, 0);
    dio_draw_release(&frame);
    dio_world_destroy(world);

    const char text[] =
        "<Scene>" LEVEL "<SpawnGroup count='7' region-max='9 0 9'>\n<Rocket fuse='0'/></SpawnGroup></Scene>";
    DioDiagnostics *found = dio_diagnostics_create();
    assert_null(dio_world_load_memory("rockets.xml", text, strlen(text), options, found));
    assert_int_equal(dio_diagnostics_count(found), 1);
    assert_string_equal(dio_diagnostics_get(found, 0)->message, "<Rocket>: the fuse is too short");
    assert_int_equal(dio_diagnostics_get(found, 0)->line, 2);
    dio_diagnostics_destroy(found);
}

TEST(objects_take_what_they_can_do_and_refuse_the_rest) {
    DioWorld *world = playground(
        LEVEL "<dynamic-part name='a' pos='5 9 0' mass='4' gravity-scale='0'/><PointLight name='lamp'/>");
    DioObject *crate = object_named(world, "a");
    DioObject *player = object_named(world, "player");
    double numbers[4];
    dio_world_step(world);
    REQUIRE(dio_object_apply_impulse(crate, (double[]){8, 0, 0}) &&
            dio_object_set_rotation(crate, (double[]){0, 2, 0, 0}));
    REQUIRE(dio_object_set_position(player, (double[]){-7, -3, 0}) &&
            dio_object_set_velocity(player, (double[]){0, 12, 0}));
    step_for(world, 0.2);
    assert_vec3(where(world, "player"), -7, 1.2, 0, 1e-6);
    dio_object_velocity(crate, numbers);
    assert_near(numbers[0], 2, 1e-6);
    dio_object_rotation(crate, numbers);
    assert_near(fabs(numbers[1]), 1, 1e-6);
    REQUIRE(!dio_object_set_position(crate, (double[]){NAN, 0, 0}) &&
            !dio_object_set_position(crate, (double[]){1e30, 0, 0}));
    REQUIRE(!dio_object_set_velocity(object_named(world, "lamp"), (double[]){1, 0, 0}) &&
            !dio_object_remove(player));
    REQUIRE(!dio_object_set_parameter(crate, "speed", 1) && !dio_object_remove(NULL) &&
            !dio_world_object(world, 3));
    dio_world_destroy(world);
    world = load_level(KEEP);
    assert_null(dio_world_object(world, 0));
    dio_world_destroy(world);
}

static void check_above_ground(DioWorld *world, void *unused) {
    (void)unused;
    DioVec3 feet = place_of(dio_world_player(world));
    REQUIRE(feet.y >= ground_at(world, feet) - 1e-9);
}

static const char *const moves[] = {"forward", "left", "right", "jump", "run", "turn-left", NULL};

TEST(the_same_seed_and_input_give_the_same_world) {
    DioWorld *worlds[3];
    for (int i = 0; i < 3; i++) {
        worlds[i] = playground_with(
            DIO_LOAD_OPTIONS(.seed = i == 2),
            "<Terrain world-size='40' max-height='6'/><NPC name='a' behavior='wander'/><SpawnGroup "
            "count='120' base-y-offset='3' region-min='-7 0 -7' "
            "region-max='7 0 7'><dynamic-part/><dynamic-part shape='sphere'/><static-part/></SpawnGroup>");
        play_at_random(worlds[i], 5, 150, moves, check_above_ground, NULL);
    }
    for (size_t i = 0; dio_world_entity(worlds[0], i); i++)
        assert_memory_equal(dio_world_entity(worlds[0], i)->position,
                            dio_world_entity(worlds[1], i)->position, 3 * sizeof(double));
    REQUIRE(where(worlds[0], "a").x != where(worlds[2], "a").x);
    for (int i = 0; i < 3; i++) dio_world_destroy(worlds[i]);
}

TEST(real_scenes_play_and_their_bodies_come_to_rest_on_the_ground) {
    const char *const names[] = {"hello-world", "rpg-village", "rpg-forest", "rpg-ruins", "rpg-old-tags"};
    for (size_t i = 0; i < DIO_COUNT(names); i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/terrain/examples/%s.html",
                 getenv("DIORAMA_DATA") ? getenv("DIORAMA_DATA") : "", names[i]);
        if (access(path, R_OK) != 0) {
            print_message("Skipped: the sample terrain scenes are not in DIORAMA_DATA\n");
            return;
        }
        DioWorld *world = load_level(path);
        step_for(world, 12);
        assert_string_equal(dio_world_player(world)->state, "standing");
        for (size_t j = 0; dio_world_object(world, j); j++) {
            const DioObject *object = dio_world_object(world, j);
            if (!dio_object_is_free(object)) continue;
            DioVec3 centre = dio_hull_of(object->element, &object->place).centre;
            assert_string_equal(dio_world_entity(world, j)->state, "resting");
            REQUIRE(centre.y > ground_at(world, centre));
        }
        play_at_random(world, i, 300, moves, check_above_ground, NULL);
        dio_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(steering_keeps_within_its_caps_and_at_its_height),
        CASE(a_seeker_goes_round_a_fixed_body_and_one_that_is_not_active_stays),
        CASE(wanderers_keep_walking_and_keep_dry_on_the_land_and_in_range),
        CASE(extreme_but_legal_walkers_cameras_and_emitters_leave_every_number_finite),
        CASE(each_preset_has_its_rate_times_its_life_of_particles_from_the_start),
        CASE(emitters_that_end_are_stopped_unseen_or_absurd_have_the_particles_they_should),
        CASE(a_moving_emitter_leaves_its_particles_behind),
        CASE(an_animator_hears_of_its_walker_poses_its_figure_and_emits_its_events),
        CASE(a_spatial_sound_comes_from_its_side_and_fades_and_spawned_ones_are_one),
        CASE(a_users_recipe_is_made_and_stepped_for_each_instance_and_may_refuse_the_file),
        CASE(objects_take_what_they_can_do_and_refuse_the_rest),
        CASE(the_same_seed_and_input_give_the_same_world),
        CASE(real_scenes_play_and_their_bodies_come_to_rest_on_the_ground),
    };
    return lacks_physics() ? 0 : cmocka_run_group_tests(tests, NULL, NULL);
}
