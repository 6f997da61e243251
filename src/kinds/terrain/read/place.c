/* Each element's place in the world: on the ground where it has `place`, and otherwise through its parents.
 */
#include "kinds/terrain/read/reader.h"
#include "kinds/terrain/spawn/standing.h"

static DioSpan span_of_place(const DioDraft *draft, const DioPlaceRecord *place) {
    return dio_written_span(draft, &place->at);
}

static bool can_be_placed(DioSceneReader *reader, const DioDraft *draft, const DioPlaceRecord *place) {
    DioSpan span = span_of_place(draft, place);
    const DioWritten *at = dio_written(draft, &place->at);
    if (draft->element->in_template) {
        dio_warning(reader->reporter, "no-effect", span, "\"place\" is ignored in a template");
    } else if (draft->recipe != dio_recipes && !dio_element_has_front(draft->element) &&
               !draft->parts[DIO_PART_GRAMMAR]) {
        dio_warning(
            reader->reporter, "no-effect", span,
            "\"place\" is ignored on anything but a <GameObject>, <Grammar>, <Sprite>, <Spot> or <Door>");
        dio_set_fix(reader->reporter, "put this element inside <GameObject place=\"...\">");
    } else if (!at) {
        dio_error(reader->reporter, "missing-key", span, "\"place\" has no \"at\"");
        dio_set_fix(reader->reporter, "write place=\"at: X Z\"");
    } else if (!reader->has_terrain) {
        dio_error(reader->reporter, "no-terrain", span,
                  "\"place\" needs a <Terrain>, and the scene has none");
        dio_note_unfinished(reader);
    } else {
        return reader->ground && !at->refused;
    }
    return false;
}

static void rest_child_models(DioDraft *draft) {
    for (DioDraft *child = draft + 1; child < draft + draft->element->extent;
         child += child->element->extent) {
        DioElement *element = child->element;
        bool loads = child->recipe->parts & DIO_PART_BIT(MODEL) && !element->agent && !element->player;
        if (loads && element->look.models[0])
            element->local.position.y +=
                dio_lift_of(element->look.models[0]->bounds.min.y, element->local.scale.y);
    }
}

static void report_idle_rotation(DioSceneReader *reader, const DioDraft *draft) {
    const DioTransformRecord *transform = dio_part(draft, DIO_PART_TRANSFORM);
    if (fabs(draft->element->local.rotation.w) == 1) return;
    dio_warning(reader->reporter, "no-effect",
                dio_written_span(draft, dio_written(draft, &transform->rot) ? (const void *)&transform->rot
                                                                            : &transform->euler),
                "\"place\" replaces the object's own rotation");
    dio_set_fix(reader->reporter, "turn its children instead");
}

static bool stands_upright(const DioElement *element) {
    return !element->look.models[0] || element->look.models[0]->is_card;
}

static void place_element(DioSceneReader *reader, DioDraft *draft, const DioPlaceRecord *place) {
    DioElement *element = draft->element;
    const DioHeightfield *ground = reader->ground;
    DioVec2 at = {place->at.x + element->world.origin.x, place->at.y + element->world.origin.z};
    DioVec3 normal = dio_heightfield_normal(ground, at.x, at.y, place->normal_step);
    element->is_placed = true;
    if (!dio_element_has_front(element) && !draft->parts[DIO_PART_GRAMMAR])
        report_idle_rotation(reader, draft);
    if (!dio_box_encloses(dio_heightfield_box(ground), (DioBox){at, at}))
        dio_warning(reader->reporter, "off-terrain", span_of_place(draft, place),
                    "x %g, z %g is past the terrain's edge", at.x, at.y);
    if (normal.y < dio_least_upness(place->max_slope)) {
        dio_warning(reader->reporter, "too-steep", span_of_place(draft, place),
                    "it is left out: the ground slopes %.1f degrees, and \"max-slope-deg\" is %g",
                    dio_degrees(acos(normal.y)), place->max_slope);
        element->left_out = true;
        return;
    }
    double offset = dio_written(draft, &place->base_y_offset) ? place->base_y_offset : place->y_offset;
    DioTransform placed = {{at.x, dio_heightfield_ground(ground, at.x, at.y) + offset, at.y},
                           place->aligns ? dio_tilt_onto(normal) : DIO_NO_TURN,
                           element->local.scale};
    if (dio_element_has_front(element))
        placed.rotation = stands_upright(element)
                              ? element->local.rotation
                              : dio_quat_product(placed.rotation, element->local.rotation);
    if (draft->parts[DIO_PART_GRAMMAR]) placed.rotation = element->local.rotation;
    if (element->breed && place->grounding == DIO_GROUND_AABB && !stands_upright(element))
        placed.position.y += dio_lift_of(element->breed->bounds.min.y, placed.scale.y);
    element->world = dio_affine_of(placed);
    element->is_instance = true;
    DioAffine from_parent = element->parent ? dio_affine_inverse(&element->parent->world) : DIO_IDENTITY;
    from_parent = dio_affine_product(&from_parent, &element->world);
    element->local = element->parent ? dio_transform_of(&from_parent) : placed;
    if (place->grounding == DIO_GROUND_AABB) rest_child_models(draft);
}

/* What moves is lifted out when play starts. */
static void report_burial(DioSceneReader *reader, const DioElement *element) {
    if (!reader->ground || !element->look.models[0] || element->is_instance || element->moves ||
        element->left_out)
        return;
    DioBounds bounds = dio_bounds_through(element->look.models[0]->bounds, &element->world);
    DioBox box = {dio_on_map(bounds.min), dio_on_map(bounds.max)};
    DioVec2 spots[5] = {[4] = dio_box_centre(box)};
    dio_box_corners(box, spots);
    double lowest = HUGE_VAL;
    for (size_t i = 0; i < DIO_COUNT(spots); i++)
        lowest = dio_min(lowest, dio_heightfield_ground(reader->ground, spots[i].x, spots[i].y));
    if (bounds.max.y >= lowest || !dio_box_encloses(dio_heightfield_box(reader->ground), box)) return;
    dio_warning(reader->reporter, "buried", element->span,
                "it is buried: its top is at %.3g, and the ground there at %.3g", bounds.max.y, lowest);
    dio_set_fix(reader->reporter, "put it inside <GameObject place=\"at: %g %g\">, with no \"pos\"",
                element->world.origin.x, element->world.origin.z);
}

static bool is_in_reach(const DioAffine *world) {
    return dio_length3(world->x) + dio_length3(world->y) + dio_length3(world->z) +
               dio_length3(world->origin) <
           1e9;
}

void dio_place_elements(DioSceneReader *reader) {
    for (DioDraft *draft = reader->drafts; draft < reader->drafts + reader->count; draft++) {
        DioElement *element = draft->element;
        const DioPlaceRecord *place = dio_part(draft, DIO_PART_PLACE);
        dio_speak_of(reader, draft);
        if (!dio_is_template(draft)) element->world = dio_affine_of(element->local);
        if (element->parent) element->world = dio_affine_product(&element->parent->world, &element->world);
        if (!is_in_reach(&element->world)) {
            dio_error(reader->reporter, "limit", element->span,
                      "with its parents' scale, it reaches past the limit, a million kilometres");
            element->world = DIO_IDENTITY;
        }
        element->left_out = draft->parent && draft->parent->element->left_out;
        element->is_instance = element->in_template || (element->parent && element->parent->is_instance);
        if (place && can_be_placed(reader, draft, place) && !element->left_out)
            place_element(reader, draft, place);
        report_burial(reader, element);
    }
}
