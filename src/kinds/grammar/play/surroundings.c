/* The triangles round the walker, as fixed bodies. They are gathered again whenever it has gone a little way.
 */
#include "assets/model_parts.h"
#include "kinds/grammar/play/stroll.h"

/* Metres. What is felt reaches past the walker by the leash and a step's fall. The solver is poor with long
 * triangles. */
static const DioBounds FELT = {{-2, -2.75, -2}, {2, 3.5, 2}};
static const double LEASH = 1, LONGEST_SIDE = 12;
enum { MOST_TRIANGLES = 8192, MOST_LOOKED_AT = 1 << 18, MOST_HALVINGS = 48 };

typedef struct Gathering {
    DioStroll *stroll;
    int32_t left; /* triangles that may still be looked at */
} Gathering;

static void add_triangle(Gathering *gathering, const DioVec3 corners[3], int halvings) {
    DioStroll *stroll = gathering->stroll;
    DioBounds box =
        dio_bounds_with(dio_bounds_with((DioBounds){corners[0], corners[0]}, corners[1]), corners[2]);
    if (gathering->left-- <= 0 || !dio_bounds_touch(box, FELT)) return;
    double sides[3];
    int longest = 0;
    for (int i = 0; i < 3; i++) {
        sides[i] = dio_length3(dio_sub3(corners[(i + 1) % 3], corners[i]));
        if (sides[i] > sides[longest]) longest = i;
    }
    if (sides[longest] > LONGEST_SIDE && halvings < MOST_HALVINGS) {
        DioVec3 middle = dio_mix3(corners[longest], corners[(longest + 1) % 3], 0.5);
        for (int end = 0; end < 2; end++)
            add_triangle(gathering,
                         (DioVec3[]){corners[(longest + end) % 3], middle, corners[(longest + 2) % 3]},
                         halvings + 1);
    } else if (stroll->triangles.count < MOST_TRIANGLES &&
               DIO_RESERVE(stroll->triangles, stroll->triangles.count + 1)) {
        stroll->triangles.items[stroll->triangles.count++] =
            dio_mass_create_triangle(stroll->dynamics, corners, DIO_NONE);
    } else {
        gathering->left = 0;
    }
}

static void add_model(Gathering *gathering, const DioModel *model, const DioAffine *place) {
    for (DioPart part = {model}; gathering->left > 0 && dio_next_part(&part);)
        for (uint32_t i = 0; i + 2 < part.primitive->index_count && gathering->left > 0; i += 3) {
            DioVec3 corners[3];
            for (uint32_t j = 0; j < 3; j++) {
                DioVertex vertex = dio_part_vertex(&part, part.primitive->indices[i + j]);
                corners[j] = dio_affine_point(place, dio_vec3_of_floats(vertex.position));
            }
            add_triangle(gathering, corners, 0);
        }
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
    Gathering gathering = {stroll, stroll->dynamics ? MOST_LOOKED_AT : 0};
    DioBounds box;
    for (const DioGrown *grown; gathering.left-- > 0 && (grown = dio_town_next_near(&query, &box));) {
        DioAffine frame = dio_grown_frame(grown);
        DioAffine place = dio_affine_product(&to_metres, &frame);
        add_model(&gathering, dio_town_shape(town, grown)->model, &place);
    }
}
