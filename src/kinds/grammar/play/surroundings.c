/* The triangles round the walker, as fixed bodies. They are gathered again whenever it has gone a little way.
 */
#include "kinds/grammar/play/folk.h"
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

static DioBounds in_metres(const DioStroll *stroll, DioBounds bounds) {
    return (DioBounds){dio_scale3(dio_sub3(bounds.min, stroll->anchor), 1 / stroll->metre),
                       dio_scale3(dio_sub3(bounds.max, stroll->anchor), 1 / stroll->metre)};
}

void dio_stroll_disturb(const DioTown *town, DioBounds bounds) {
    if (town->stroll) town->stroll->is_disturbed |= dio_bounds_touch(in_metres(town->stroll, bounds), FELT);
}

static void feel_for_entities(const DioTown *town) {
    enum { MOST_BOXES = 256 };
    DioStroll *stroll = town->stroll;
    const DioFolk *folk = town->folk;
    while (stroll->boxes.count)
        dio_mass_destroy(stroll->dynamics, stroll->boxes.items[--stroll->boxes.count], false);
    stroll->is_disturbed = false;
    for (size_t i = 0; folk->has_solids && i < folk->entities.count && stroll->boxes.count < MOST_BOXES;
         i++) {
        if (!dio_town_entity_is_solid(&folk->entities.items[i])) continue;
        DioBounds box = in_metres(stroll, dio_town_entity_bounds(&folk->entities.items[i]));
        if (!dio_bounds_touch(box, FELT) || !DIO_RESERVE(stroll->boxes, stroll->boxes.count + 1)) continue;
        DioHull hull = {DIO_HULL_BOX, dio_sub3(box.max, box.min), dio_mix3(box.min, box.max, 0.5),
                        DIO_NO_TURN};
        stroll->boxes.items[stroll->boxes.count++] =
            dio_mass_create(stroll->dynamics, &(DioMassDef){DIO_MASS_FIXED, hull, .tag = DIO_NONE});
    }
}

static void feel_for_shapes(const DioTown *town) {
    DioStroll *stroll = town->stroll;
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

void dio_stroll_feel_around(const DioTown *town) {
    const DioStroll *stroll = town->stroll;
    bool has_strayed = !stroll->has_triangles || dio_length3(stroll->walker.feet) >= LEASH;
    if (has_strayed) feel_for_shapes(town);
    if (has_strayed || stroll->is_disturbed) feel_for_entities(town);
}
