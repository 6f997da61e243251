/* A toothed wheel that nothing can stop. */
#include "kinds/level2d/physics/physics.h"

enum { TEETH = 12 };
static const double SPIN = -0.5;                            /* radians a second */
static const double DISC_RADIUS = 0.45, TOOTH_WIDTH = 0.11; /* of its width */
static const double TOOTH_HEIGHT = 0.05;                    /* of its height */

/* A tooth is rooted as deep as it stands out, so that no crack opens under its sides. */
static void shapes_of(const DioActor *gear, DioShapeDef shapes[TEETH + 1]) {
    DioRect rect = gear->region->rect;
    double radius = DISC_RADIUS * rect.width;
    shapes[TEETH] = (DioShapeDef){DIO_CIRCLE_SHAPE, 2 * radius, .friction = DIO_RIGID_FRICTION};
    for (int i = 0; i < TEETH; i++) {
        double angle = 2 * DIO_PI * i / TEETH;
        shapes[i] = (DioShapeDef){DIO_BOX_SHAPE,
                                  2 * TOOTH_HEIGHT * rect.height,
                                  TOOTH_WIDTH * rect.width,
                                  dio_scale(dio_heading(angle), radius),
                                  angle,
                                  .friction = DIO_RIGID_FRICTION};
    }
}

static void wake_gear(DioScene *scene, DioActor *gear) {
    DioShapeDef shapes[TEETH + 1];
    shapes_of(gear, shapes);
    dio_rigid_embody(scene, gear, (DioBodyDef){DIO_BODY_KINEMATIC}, shapes, TEETH + 1);
}

static void outline_gear(const DioScene *scene, const DioActor *gear, const DioView *view) {
    DioShapeDef shapes[TEETH + 1];
    (void)scene;
    shapes_of(gear, shapes);
    dio_outline_shapes(gear, shapes, TEETH + 1, view);
}

void dio_add_gear(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Gear",
                                      DIO_OBSTACLE,
                                      sizeof(DioRigid),
                                      .wake = wake_gear,
                                      .sleep = dio_rigid_disembody,
                                      .draw_collider = outline_gear};
    (void)properties;
    if (!dio_rigid_check(scene, region, DIO_LARGEST_MOVER)) return;
    /* The wheel is round even if its region is not square, and the picture shows it as it is. */
    double side = 2 * (DISC_RADIUS * region->rect.width + TOOTH_HEIGHT * region->rect.height);
    DioBox box = dio_box_at(dio_box_centre(dio_box_of(region->rect)), side, side);
    DioActor *gear = dio_actor_add_figure(scene, &type, "gear", box, box);
    gear->shape.angle = region->angle;
    gear->travel = side * (sqrt(2) - 1) / 2;
    ((DioRigid *)gear)->spin = SPIN;
}
