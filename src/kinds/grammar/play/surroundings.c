/* The triangles round the walker, as fixed bodies. They are gathered again whenever it has gone a little way.
 */
#include "kinds/grammar/play/stroll.h"
#include "physics/triangles.h"

/* Metres. What is felt reaches past the walker by the leash and a step's fall. */
static const DioBounds FELT = {{-2, -2.75, -2}, {2, 3.5, 2}};
static const double LEASH = 1;
enum { MOST_TRIANGLES = 8192, MOST_LOOKED_AT = 1 << 18 };

static bool take(const DioVec3 corners[3], void *context) {
    DioStroll *stroll = context;
    if (stroll->triangles.count == MOST_TRIANGLES ||
        !DIO_RESERVE(stroll->triangles, stroll->triangles.count + 1))
        return false;
    stroll->triangles.items[stroll->triangles.count++] =
        dio_mass_create_triangle(stroll->dynamics, corners, DIO_NONE);
    return true;
}

void dio_stroll_feel_around(const DioTown *town) {
    DioStroll *stroll = town->stroll;
    if (stroll->has_triangles && dio_length3(stroll->walker.feet) < LEASH) return;
    if (!stroll->dynamics)
        stroll->dynamics = dio_dynamics_create(&(DioDynamicsDef){.step_seconds = DIO_STEP_SECONDS});
    while (stroll->triangles.count)
        dio_mass_destroy(stroll->dynamics, stroll->triangles.items[--stroll->triangles.count], false);
    stroll->anchor = dio_stroll_feet(stroll);
    stroll->walker.floor_height -= stroll->walker.feet.y;
    stroll->walker.feet = (DioVec3){0, 0, 0};
    stroll->ground.floor = (town->ground - stroll->anchor.y) / stroll->metre;
    stroll->has_triangles = true;

    DioAffine to_city = dio_affine_of(
        (DioTransform){stroll->anchor, DIO_NO_TURN, {stroll->metre, stroll->metre, stroll->metre}});
    DioAffine to_metres = dio_affine_inverse(&to_city);
    DioTownQuery query = {town, dio_bounds_through(FELT, &to_city)};
    DioTriangleSearch search = {FELT, stroll->dynamics ? MOST_LOOKED_AT : 0, take, stroll};
    DioBounds box;
    for (const DioGrown *grown; search.left-- > 0 && (grown = dio_town_next_near(&query, &box));) {
        DioAffine frame = dio_grown_frame(grown);
        DioAffine place = dio_affine_product(&to_metres, &frame);
        dio_find_triangles(&search, dio_town_shape(town, grown)->model, &place);
    }
}
