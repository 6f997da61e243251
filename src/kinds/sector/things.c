#include "kinds/sector/things.h"

DioRange dio_thing_heights(const DioLevel *level, const DioThing *thing) {
    double z = dio_thing_z(level, thing);
    if (thing->look->type == DIO_THING_VOXEL)
        return (DioRange){z, z + thing->size[2] * thing->look->cells[2] / DIO_CELLS_PER_UNIT};
    double half = thing->look->type == DIO_THING_FLAT ? 0 : thing->size[1] / 2;
    return (DioRange){z - half, z + half};
}

const DioTexture *dio_thing_image(const DioThing *thing, DioVec2 eye) {
    if (!thing->look->directional) return dio_thing_images(thing)[0];
    return dio_thing_images(thing)[dio_view_seen(-thing->angle, dio_sub(eye, thing->spot.at))];
}

double dio_thing_girth(const DioThing *thing) {
    /* A sprite is mostly air at its sides, and a box is narrower than its diagonal. */
    return thing->reach * (thing->look->type == DIO_THING_FACE ? 0.4 : 0.75);
}

double dio_thing_reach(const DioThing *thing) {
    const int32_t *cells = thing->look->cells;
    switch (thing->look->type) {
    case DIO_THING_VOXEL:
        return hypot(thing->size[0] * cells[0], thing->size[1] * cells[1]) / (2 * DIO_CELLS_PER_UNIT);
    case DIO_THING_FLAT: return hypot(thing->size[0], thing->size[1]) / 2;
    default: return thing->size[0] / 2;
    }
}

void dio_look_show(DioThingLook *look, DioShown shown) {
    for (size_t i = 0; i < (look->directional ? DIO_VIEWS : 1); i++)
        look->images[i] = dio_look_images(look, shown)[i];
}
