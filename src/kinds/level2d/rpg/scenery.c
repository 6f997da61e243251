/* What stands still: solids and clippers, and how they look on a `map` picture. */
#include "kinds/level2d/rpg/rpg.h"

#include <string.h>

static const double SLAB = 0.1;
static const double WALL_DRAWN = 0.375; /* a slab is too thin to show its stones */
static const DioColor WALL_EDGE = DIO_RGBA(52, 48, 74, 255);

const DioActorType dio_rpg_solid_type = {"Static", DIO_SOLID};

void dio_rpg_draw_ground(const DioScene *scene, const char *name, DioBox box, const DioView *view) {
    DioVec2 corners[4];
    dio_box_corners(box, corners);
    const char *sprite = strcmp(name, "linkhouse") == 0 ? "floor" : "ground";
    dio_look_fill(&scene->looks, dio_looks_find(&scene->looks, sprite), corners, view);
}

static bool has_picture(const DioActor *actor) {
    return actor->look || actor->tile;
}

static void trace_stone(const DioScene *scene, const DioActor *actor, const DioView *view) {
    if (has_picture(actor)) return;
    DioBox picture = actor->picture;
    if (actor->region->shape == DIO_SHAPE_MULTILINE) picture.max.y = picture.min.y + WALL_DRAWN;
    DioPlace place = dio_actor_place(actor, picture, view);
    dio_look_repeat(&scene->looks, dio_looks_find(&scene->looks, "stone"), place, DIO_WHITE, view);
    DioVec2 far = dio_add(place.corner, place.across);
    const DioVec2 corners[] = {place.corner, far, dio_add(far, place.down),
                               dio_add(place.corner, place.down)};
    dio_draw_outline(view->list, corners, dio_max(view->scale.x / 16, 1), WALL_EDGE);
}

static void trace_bush(const DioScene *scene, const DioActor *actor, const DioView *view) {
    if (!has_picture(actor))
        dio_look_repeat(&scene->looks, dio_looks_find(&scene->looks, "bush"),
                        dio_actor_place(actor, actor->picture, view), DIO_WHITE, view);
}

/* Its face hangs down the screen, whichever way the line was drawn. */
static void trace_cliff(const DioScene *scene, const DioActor *actor, const DioView *view) {
    DioVec2 corners[4];
    dio_turned_corners(actor->shape, corners);
    bool leftwards = corners[1].x < corners[0].x;
    dio_look_line(&scene->looks, dio_looks_find(&scene->looks, "cliff"), corners[leftwards],
                  corners[!leftwards], view);
}

void dio_rpg_add_static(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Static", DIO_SOLID, .trace = trace_stone};
    (void)properties;
    if (region->shape == DIO_SHAPE_MULTILINE) {
        dio_actor_add_slabs(scene, &type, region, SLAB);
    } else {
        dio_actor_add_region(scene, &type, region);
    }
}

void dio_rpg_add_bush(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Bush", DIO_SOLID, .trace = trace_bush};
    (void)properties;
    dio_actor_add_region(scene, &type, region);
}

void dio_rpg_add_cliff(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Cliff", DIO_SOLID, .trace = trace_cliff};
    (void)properties;
    dio_actor_add_slabs(scene, &type, region, SLAB);
}

static void draw_clipper(const DioScene *scene, const DioActor *actor, const DioView *view) {
    /* On a map of everything, each would otherwise go through the whole backdrop. Elsewhere, parallax needs
     * the view as it is. */
    DioView part = *view;
    if (view->whole) part.seen = actor->shape.box;
    dio_scene_draw_mask(scene, actor->shape.box, &part);
}

void dio_rpg_add_clipper(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Clipper", .draw = draw_clipper};
    (void)properties;
    dio_actor_add(scene, &type, dio_box_of(region->rect));
}
