/* Spots and doors, and putting the player at one. */
#include "kinds/level2d/scene.h"
#include "world/story.h"

static const double QUARTER_TURN = 90; /* degrees */

void dio_add_waypoint(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {DIO_SPOT_CATEGORY};
    const char *to = properties->to.node && *properties->to.text ? properties->to.text : NULL;
    bool is_door = to || dio_equal_ignoring_case(scene->category, DIO_DOOR_CATEGORY);
    if (is_door && !to && (properties->to.node || !properties->to.given)) {
        dio_error(scene->reporter, "missing-key", region->node->span, "the door has no \"to\"");
        dio_set_fix(scene->reporter, "say where it leads, as in \"to\": \"cave.json#mouth\"");
    } else if (!is_door && !*region->name) {
        dio_error(scene->reporter, "missing-key", region->node->span, "the spot has no \"name\"");
    }
    scene->category = is_door ? "door" : "spot";
    DioActor *actor = dio_actor_add_region(scene, &type, region);
    if (actor->gone) return;
    DioFacing facing = properties->facing.node ? (DioFacing)properties->facing.number
                       : scene->rules->side_on ? DIO_FACES_RIGHT
                                               : DIO_FACES_DOWN;
    scene->arena.failed |= !dio_story_add_waypoint(
        scene->world,
        (DioWaypoint){.entity = actor->index,
                      .yaw = facing * QUARTER_TURN,
                      .leads_to = to,
                      .by_use = properties->trigger.number != 0,
                      .span = to && scene->reporter->source ? properties->to.node->span : DIO_NO_SPAN});
}

void dio_actor_face(DioScene *scene, DioActor *actor, double yaw) {
    const double aside = 1e-6; /* less than this is straight up or down */
    DioVec2 way = dio_heading(dio_radians(yaw));
    if (scene->rules->face) {
        scene->rules->face(scene, actor, way);
    } else if (fabs(way.x) > aside) {
        actor->flipped = way.x < 0;
    }
}

/* Some cameras only go right, and some never rise, so each starts again from where it sees the player. */
static void look_at_player(DioScene *scene) {
    DioVec2 centre = dio_actor_centre(scene->player);
    DioBox first = scene->first_view;
    bool is_level = centre.y > first.min.y && centre.y < first.max.y;
    dio_scene_aim(scene, (DioVec2){dio_min(first.min.x, centre.x - dio_box_size(first).x / 2),
                                   is_level ? first.min.y : centre.y - dio_box_size(first).y / 2});
    if (scene->rules->follow) scene->rules->follow(scene);
    scene->view_moved = (DioVec2){0};
}

void dio_scene_leap(DioScene *scene, DioVec2 centre) {
    dio_actor_teleport(scene, scene->player, centre);
    if (!dio_boxes_touch(scene->player->shape.box, scene->view)) look_at_player(scene);
}

void dio_scene_arrive(DioScene *scene, DioBox spot, double yaw) {
    DioActor *player = scene->player;
    if (!player || scene->status == DIO_LOST) return;
    scene->start = spot;
    DioVec2 centre = dio_box_centre(spot);
    double slack = (dio_box_size(spot).y - dio_box_size(player->shape.box).y) / 2;
    if (scene->rules->side_on) centre.y += scene->rules->y_up ? -slack : slack;
    scene->rules->push(scene, player, (DioVec2){0});
    dio_actor_face(scene, player, yaw);
    dio_actor_teleport(scene, player, centre);
    look_at_player(scene);
    dio_scene_settle(scene);
}
