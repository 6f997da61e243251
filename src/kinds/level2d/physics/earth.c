/* The `map` picture: earth under the terrain, and turf on it. */
#include "kinds/level2d/physics/physics.h"

static const double HAIR = 1e-6;         /* units */
static const double STEEPEST_TURF = 1.8; /* rise over run */

/* The segment that a slab was made from. */
typedef struct Edge {
    DioVec2 left, right;
    bool faces_up;
} Edge;

static Edge edge_of(const DioActor *slab) {
    DioVec2 corners[4];
    dio_turned_corners(slab->shape, corners);
    bool faces_up = corners[2].x > corners[3].x;
    return (Edge){corners[faces_up ? 3 : 2], corners[faces_up ? 2 : 3], faces_up};
}

static double height_at(Edge edge, double x) {
    return edge.left.y + (edge.right.y - edge.left.y) * (x - edge.left.x) / (edge.right.x - edge.left.x);
}

/* The first edge under `top` just right of `x`, or else the scene's floor. Narrows `until` to where that may
 * change. */
static Edge edge_under(const DioScene *scene, Edge top, double x, double *until) {
    double bottom =
        dio_min(dio_min(scene->bounds.min.y, scene->first_view.min.y), dio_min(top.left.y, top.right.y));
    Edge found = {{top.left.x, bottom}, {top.right.x, bottom}};
    DioBox column = {{x, bottom}, {*until, dio_max(top.left.y, top.right.y)}};
    double just_right = x + HAIR;
    for (DioNear near = dio_near(scene, column, DIO_TERRAIN); dio_near_next(&near);) {
        Edge edge = edge_of(near.actor);
        if (edge.right.x - edge.left.x < HAIR || edge.right.x <= just_right) continue;
        *until = dio_min(*until, edge.left.x > just_right ? edge.left.x : edge.right.x);
        if (edge.left.x > just_right) continue;
        double height = height_at(edge, just_right);
        if (height < height_at(top, just_right) - HAIR * HAIR && height > height_at(found, just_right))
            found = edge;
    }
    return found;
}

/* Earth reaches down to an underside or to the floor. Where more ground lies below, there is air between. */
static void fill_under(const DioScene *scene, Edge top, const DioLook *earth, const DioView *view) {
    double end = dio_min(top.right.x, view->seen.max.x);
    for (double x = dio_max(top.left.x, view->seen.min.x); x + HAIR < end;) {
        double until = end;
        Edge under = edge_under(scene, top, x, &until);
        const DioVec2 corners[] = {{x, height_at(top, x)},
                                   {until, height_at(top, until)},
                                   {until, dio_min(height_at(under, until), height_at(top, until))},
                                   {x, dio_min(height_at(under, x), height_at(top, x))}};
        if (!under.faces_up) dio_look_fill(&scene->looks, earth, corners, view);
        x = until;
    }
}

void dio_trace_terrain(const DioScene *scene, const DioActor *slab, const DioView *view) {
    const DioLook *earth = dio_looks_find(&scene->looks, "terrain");
    DioVec2 corners[4];
    dio_turned_corners(slab->shape, corners);
    dio_look_fill(&scene->looks, earth, corners, view);
    Edge edge = edge_of(slab);
    if (!edge.faces_up) return;
    fill_under(scene, edge, earth, view);
    if (fabs(edge.right.y - edge.left.y) > STEEPEST_TURF * (edge.right.x - edge.left.x)) return;
    view->list->layer++; /* over the earth of the slabs that come later */
    dio_look_line(&scene->looks, dio_looks_find(&scene->looks, "grass"), edge.left, edge.right, view);
    view->list->layer--;
}

void dio_trace_static(const DioScene *scene, const DioActor *actor, const DioView *view) {
    if (!actor->look && !actor->tile)
        dio_look_repeat(&scene->looks, dio_looks_find(&scene->looks, "terrain"),
                        dio_actor_place(actor, actor->picture, view), DIO_WHITE, view);
}
