/* One step of a scene: the keys that every game has, the actors, what they touch, the camera and animation.
 */
#include "kinds/level2d/scene.h"
#include "world/story.h"

static const double RESTART_AFTER = 1.5; /* seconds */
/* Units. Sleepers are looked for each time the view has gone WAKE_STRIDE. */
static const double WAKE_STRIDE = 2, SLEEP_MARGIN = 4, SUPPORT_MARGIN = 12;

DioVec2 dio_input_direction(const DioInput *input) {
    double x = dio_input_active(input, DIO_ACTION_RIGHT) - dio_input_active(input, DIO_ACTION_LEFT);
    double y = (dio_input_active(input, DIO_ACTION_UP) || dio_input_active(input, DIO_ACTION_FORWARD)) -
               (dio_input_active(input, DIO_ACTION_DOWN) || dio_input_active(input, DIO_ACTION_BACK));
    return (DioVec2){dio_clamp(x + input->axes[DIO_AXIS_MOVE_X], -1, 1),
                     dio_clamp(y + input->axes[DIO_AXIS_MOVE_Y], -1, 1)};
}

void dio_scene_finish(DioScene *scene, DioStatus status) {
    if (scene->status != DIO_PLAYING || !scene->player) return;
    scene->status = status;
    scene->ended_at = scene->time;
    scene->input = (DioInput){0};
    dio_actor_set(scene, scene->player, status == DIO_WON ? DIO_SIGNAL_WON : DIO_SIGNAL_DEAD, 1);
    dio_actor_emit(scene, scene->player, status == DIO_WON ? "win" : "die");
}

void dio_scene_aim(DioScene *scene, DioVec2 corner) {
    DioBox allowed = dio_box_union(scene->bounds, scene->first_view);
    DioVec2 size = dio_box_size(scene->first_view);
    corner = (DioVec2){dio_clamp(corner.x, allowed.min.x, allowed.max.x - size.x),
                       dio_clamp(corner.y, allowed.min.y, allowed.max.y - size.y)};
    scene->view = (DioBox){corner, dio_add(corner, size)};
}

void dio_scene_scroll_right(DioScene *scene, double lead) {
    const DioActor *player = scene->player;
    double x = dio_actor_centre(player).x + (scene->rules->y_up ? 0 : player->picture.min.x);
    dio_scene_aim(scene, (DioVec2){dio_max(scene->view.min.x, x - lead), scene->view.min.y});
}

double dio_scene_left_limit(const DioScene *scene) {
    return scene->view.min.x > scene->first_view.min.x ? scene->view.min.x : -HUGE_VAL;
}

static bool has_life(const DioActor *actor) {
    return actor->type->step || actor->type->wake || actor->traits & DIO_ANIMATED || actor->program.on_step;
}

/* The player may be out of view, and still needs ground to stand on. */
static bool is_within(const DioScene *scene, const DioActor *actor, double margin) {
    DioBox bounds = dio_turned_bounds(actor->shape);
    if (actor->traits & DIO_SUPPORTS) margin += SUPPORT_MARGIN + 2 * scene->roamer_reach;
    bounds = dio_box_grown(bounds, scene->level.scene.wake_distance.number + margin);
    return dio_boxes_touch(bounds, scene->view) ||
           (scene->player && dio_boxes_touch(bounds, scene->player->shape.box));
}

static void wake_near(DioScene *scene, DioBox box) {
    double distance =
        scene->level.scene.wake_distance.number + WAKE_STRIDE + SUPPORT_MARGIN + 2 * scene->roamer_reach;
    for (DioNear near = dio_near(scene, dio_box_grown(box, distance), 0); dio_near_next(&near);)
        if (!near.actor->awake && has_life(near.actor) && is_within(scene, near.actor, WAKE_STRIDE))
            scene->arena.failed |= !DIO_APPEND(scene->drawn, near.actor);
    /* In file order, so that nothing depends on how they were found. */
    dio_actors_sort(scene->drawn.items, scene->drawn.count);
    for (size_t i = 0; i < scene->drawn.count; i++) dio_actor_wake(scene, scene->drawn.items[i]);
    scene->drawn.count = 0;
}

static void wake_and_sleep(DioScene *scene) {
    DioVec2 player = scene->player ? dio_actor_centre(scene->player) : scene->view.min;
    if (dio_length(dio_sub(scene->view.min, scene->woke_at[0])) < WAKE_STRIDE &&
        dio_length(dio_sub(player, scene->woke_at[1])) < WAKE_STRIDE)
        return;
    scene->woke_at[0] = scene->view.min;
    scene->woke_at[1] = player;
    for (size_t i = 0; i < scene->awake.count; i++)
        if (!is_within(scene, scene->awake.items[i], SLEEP_MARGIN))
            dio_actor_sleep(scene, scene->awake.items[i]);
    wake_near(scene, scene->view);
    if (scene->player && !dio_boxes_touch(scene->player->shape.box, scene->view))
        wake_near(scene, scene->player->shape.box);
}

static void file_moved(DioScene *scene, DioActor *actor) {
    bool fresh = actor->traits & DIO_ROAMS && !actor->hashed;
    if (actor->traits & DIO_ROAMS && actor != scene->player && !actor->program.owns) {
        if (actor->started_inside && !dio_boxes_touch(dio_actor_reach(actor), scene->bounds))
            dio_actor_remove(scene, actor);
        if (!is_within(scene, actor, SLEEP_MARGIN) && !actor->region && !(actor->traits & DIO_BRED))
            dio_actor_remove(scene, actor);
        if (!is_within(scene, actor, SLEEP_MARGIN)) dio_actor_sleep(scene, actor);
    }
    dio_places_update(scene, actor);
    if (!actor->awake && (fresh || actor->program.owns || scene->disturbed) && has_life(actor) &&
        is_within(scene, actor, SLEEP_MARGIN))
        dio_actor_wake(scene, actor);
    if (!actor->gone)
        (actor->traits & DIO_KEEPS_ANIMATOR ? dio_actor_publish_place : dio_actor_publish)(scene, actor);
}

void dio_scene_settle(DioScene *scene) {
    for (size_t i = 0; i < scene->moved.count; i++) file_moved(scene, scene->moved.items[i]);
    wake_and_sleep(scene);
    for (size_t i = 0; i < scene->removed.count; i++) dio_places_update(scene, scene->removed.items[i]);
    size_t kept = 0;
    for (size_t i = 0; i < scene->awake.count; i++) {
        DioActor *actor = scene->awake.items[i];
        actor->listed_as_awake = actor->awake;
        if (actor->awake) scene->awake.items[kept++] = actor;
    }
    scene->awake.count = kept;
}

/* What a program moved, added or removed since the last step is settled first. */
static void forget_last_step(DioScene *scene) {
    bool is_filed = scene->disturbed;
    if (scene->disturbed) dio_scene_settle(scene);
    scene->disturbed = false;
    for (size_t i = 0; i < scene->moved.count; i++) {
        DioActor *actor = scene->moved.items[i];
        actor->listed_as_moved = false;
        actor->moved = (DioVec2){0};
        actor->turned = 0;
        if (!actor->gone && !is_filed) dio_places_update(scene, actor);
    }
    for (size_t i = 0; i < scene->removed.count; i++) {
        DioActor *actor = scene->removed.items[i];
        if (actor->region || !(actor->traits & DIO_ROAMS)) continue;
        actor->next = scene->unused;
        scene->unused = actor;
    }
    scene->moved.count = scene->removed.count = 0;
    scene->roamer_drift = 0;
    scene->view_moved = (DioVec2){0};
}

static void fly(DioScene *scene, const DioInput *input) {
    const double views_per_second = 0.8;
    DioVec2 size = dio_box_size(scene->free_view);
    double notches =
        input->axes[DIO_AXIS_WHEEL] + input->pressed[DIO_ACTION_JUMP] - input->pressed[DIO_ACTION_ATTACK];
    double first = dio_box_size(scene->first_view).y;
    double zoom = dio_clamp(size.y * exp2(-round(notches)), first / 1024, first * 1024) / size.y;
    DioVec2 way = dio_scale(dio_input_direction(input),
                            size.y * scene->dt * views_per_second * (input->held[DIO_ACTION_RUN] ? 3 : 1));
    scene->view_moved = (DioVec2){way.x, scene->level.settings.y_up ? way.y : -way.y};
    scene->free_view = dio_box_at(dio_add(dio_box_centre(scene->free_view), scene->view_moved), size.x * zoom,
                                  size.y * zoom);
}

static void begin_step(DioWorld *world) {
    DioScene *scene = world->state;
    const DioInput *input = &world->input;
    forget_last_step(scene);
    bool again = input->pressed[DIO_ACTION_JUMP] || input->pressed[DIO_ACTION_ENTER];
    bool over = scene->status != DIO_PLAYING && scene->time - scene->ended_at >= RESTART_AFTER;
    if (over && (scene->status == DIO_LOST || again)) {
        dio_scene_restart(scene);
    } else if (scene->status == DIO_PLAYING) {
        scene->paused ^=
            input->pressed[DIO_ACTION_PAUSE] || (scene->rules->side_on && input->pressed[DIO_ACTION_ENTER]);
    }
    world->story->is_paused = scene->paused;
    scene->shows_colliders ^= input->pressed[DIO_ACTION_COLLIDERS];
    scene->shows_regions ^= input->pressed[DIO_ACTION_REGIONS];
    if (input->pressed[DIO_ACTION_FLY] && scene->player) {
        scene->free_camera = !scene->free_camera;
        scene->free_view = scene->view;
    }
    if (scene->free_camera) fly(scene, input);
    scene->input = scene->status == DIO_PLAYING && !scene->free_camera ? *input : (DioInput){0};
    if (dio_scene_is_live(scene) && scene->rules->simulate) scene->rules->simulate(scene);
}

static void step_actors(DioScene *scene, unsigned leading) {
    for (size_t i = 0, count = scene->awake.count; i < count; i++) {
        DioActor *actor = scene->awake.items[i];
        if ((actor->traits & DIO_LEADS) != leading) continue;
        if (actor->awake && actor->type->step) actor->type->step(scene, actor);
        if (actor->awake && actor->program.on_step)
            actor->program.on_step(scene->world, (size_t)actor->index, actor->program.user);
    }
}

static void touch_player(DioScene *scene) {
    DioActor *player = scene->player;
    for (DioNear near = dio_near(scene, dio_box_grown(dio_turned_bounds(player->shape), DIO_CONTACT), 0);
         scene->status == DIO_PLAYING && dio_near_next(&near);) {
        DioActor *actor = near.actor;
        DioEntityCallback *callback = actor->program.on_touch;
        if ((!actor->type->touch && !callback) || actor->locked ||
            dio_turned_overlap(player->shape, actor->shape, NULL) <=
                (actor->traits & DIO_SOLID ? -DIO_CONTACT : 0))
            continue;
        if (actor->type->touch) actor->type->touch(scene, actor);
        if (callback) callback(scene->world, (size_t)actor->index, actor->program.user);
    }
}

static void run_triggers(DioScene *scene) {
    for (size_t i = 0; i < scene->triggers.count; i++) {
        DioSceneTrigger trigger = scene->triggers.items[i];
        if (trigger.spent) continue;
        const DioActor *watched =
            trigger.watched == DIO_THE_PLAYER ? scene->player : scene->actors.items[trigger.watched];
        bool inside = watched && !watched->gone &&
                      dio_turned_overlap(watched->shape, (DioTurnedBox){trigger.box}, NULL) > 0;
        scene->triggers.items[i].inside = inside;
        scene->triggers.items[i].spent = !watched || watched->gone; /* its number may go to another */
        if (inside != trigger.inside && (inside || scene->rules->triggers_on_exit))
            trigger.callback(scene->world, inside, trigger.user);
    }
}

/* A player who starts below the scene has one more view's height to land in. */
static bool has_fallen_out(const DioScene *scene) {
    double down = scene->level.settings.y_up ? -1 : 1;
    DioBox box = scene->player->shape.box;
    double bottom = down * (down > 0 ? scene->bounds.max.y : scene->bounds.min.y);
    double started = down * dio_box_centre(scene->start).y;
    if (started > bottom) bottom = started + dio_box_size(scene->first_view).y;
    return down * (down > 0 ? box.min.y : box.max.y) > bottom;
}

static void move(DioWorld *world) {
    DioScene *scene = world->state;
    if (!dio_scene_is_live(scene)) return;
    step_actors(scene, DIO_LEADS);
    step_actors(scene, 0);
    if (scene->player) touch_player(scene);
    run_triggers(scene);
    if (scene->player && scene->rules->side_on && has_fallen_out(scene)) dio_scene_finish(scene, DIO_LOST);
    DioVec2 before = scene->view.min;
    if (scene->rules->follow && scene->status != DIO_LOST) scene->rules->follow(scene);
    DioVec2 moved = dio_sub(scene->view.min, before);
    bool cut = dio_length(moved) > dio_box_size(scene->view).y / 4;
    if (!scene->free_camera && !cut) scene->view_moved = moved;
    scene->time += scene->dt;
    dio_scene_settle(scene);
}

static void animate(DioWorld *world) {
    DioScene *scene = world->state;
    if (!dio_scene_is_live(scene)) return;
    dio_animators_update(scene->looks.animators, scene->dt);
    size_t cursor = 0;
    for (const DioAnimationEvent *event;
         (event = dio_animators_next_event(scene->looks.animators, &cursor));) {
        if (event->entity >= scene->actors.count) continue;
        const DioActor *actor = scene->actors.items[event->entity];
        if (event->type == DIO_ANIMATION_FRAME) dio_actor_emit(scene, actor, event->name);
        if (!actor->awake) dio_actor_publish(scene, actor);
    }
    for (size_t i = 0; i < scene->awake.count; i++)
        if (scene->awake.items[i]->animator) dio_actor_publish(scene, scene->awake.items[i]);
}

bool dio_scene_add_systems(DioScene *scene) {
    return dio_world_add_system(scene->world, DIO_PRIORITY_PHYSICS, begin_step) &&
           dio_world_add_system(scene->world, DIO_PRIORITY_MOVEMENT, move) &&
           dio_world_add_system(scene->world, DIO_PRIORITY_ANIMATION, animate);
}
