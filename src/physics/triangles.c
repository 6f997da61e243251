#include "physics/triangles.h"

#include "assets/model_parts.h"

static const double LONGEST_SIDE = 12; /* the solver is poor with long triangles */
enum { MOST_HALVINGS = 48 };

static void offer(DioTriangleSearch *search, const DioVec3 corners[3], int halvings) {
    DioBounds box =
        dio_bounds_with(dio_bounds_with((DioBounds){corners[0], corners[0]}, corners[1]), corners[2]);
    if (search->left-- <= 0 || !dio_bounds_touch(box, search->box)) return;
    double sides[3];
    int longest = 0;
    for (int i = 0; i < 3; i++) {
        sides[i] = dio_length3(dio_sub3(corners[(i + 1) % 3], corners[i]));
        if (sides[i] > sides[longest]) longest = i;
    }
    if (sides[longest] > LONGEST_SIDE && halvings < MOST_HALVINGS) {
        DioVec3 middle = dio_mix3(corners[longest], corners[(longest + 1) % 3], 0.5);
        for (int end = 0; end < 2; end++)
            offer(search, (DioVec3[]){corners[(longest + end) % 3], middle, corners[(longest + 2) % 3]},
                  halvings + 1);
    } else if (!search->take(corners, search->context)) {
        search->left = 0;
    }
}

void dio_find_triangles(DioTriangleSearch *search, const DioModel *model, const DioAffine *place) {
    for (DioPart part = {model}; search->left > 0 && dio_next_part(&part);)
        for (uint32_t i = 0; i + 2 < part.primitive->index_count && search->left > 0; i += 3) {
            DioVec3 corners[3];
            for (uint32_t j = 0; j < 3; j++) {
                DioVertex vertex = dio_part_vertex(&part, part.primitive->indices[i + j]);
                corners[j] = dio_affine_point(place, dio_vec3_of_floats(vertex.position));
            }
            offer(search, corners, 0);
        }
}
