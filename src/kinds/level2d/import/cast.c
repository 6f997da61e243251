/* Gives each foreign object a category, and a shape that the category allows. */
#include "kinds/level2d/import/writer.h"
#include "kinds/level2d/physics/physics.h"

#define DECORATION "Decoration"
#define LEAST_SIZE 0.01 /* units */

static void add(DioWriter *writer, DioCast cast) {
    DIO_DRAFT_ADD(writer->draft, writer->cast, cast);
}

/* It keeps its picture, its class and its properties, but takes no part in the game. */
static void add_decoration(DioWriter *writer, DioDraftObject object) {
    if (dio_draft_is_lines(&object)) return;
    DioCast cast = {object, DECORATION, dio_rules_category(writer->rules, DECORATION, false)};
    dio_cast_properties(writer, &cast);
    add(writer, cast);
}

static void add_picture_of(DioWriter *writer, DioDraftObject object) {
    object.properties.count = 0;
    object.labels[DIO_LABEL_CLASS] = object.labels[DIO_LABEL_NAME] = NULL;
    add_decoration(writer, object);
}

static const DioBreed *breed_of(const DioWriter *writer, const DioDraftObject *object) {
    const char *class = object->labels[DIO_LABEL_CLASS];
    const DioBreed *breed = class ? dio_load_breed(writer->draft->load, class, false) : NULL;
    return breed || !class ? breed : dio_load_breed(writer->draft->load, class, true);
}

/* Where there is gravity, a point is something to stand on. */
static void give_size(const DioWriter *writer, DioDraftObject *object) {
    const DioBreed *breed = breed_of(writer, object);
    DioVec2 unit = writer->draft->unit;
    DioVec2 size = breed ? (DioVec2){unit.x * breed->width, unit.y * breed->height} : unit;
    if (object->shape == DIO_DRAFT_POINT || (dio_draft_is_lines(object) && object->point_count < 2)) {
        DioVec2 at = dio_box_centre(dio_draft_bounds(object));
        DioVec2 corner = {at.x - size.x / 2, at.y - size.y / (writer->rules->side_on ? 1 : 2)};
        dio_draft_make_box(object, (DioBox){corner, dio_add(corner, size)});
    }
    object->size =
        (DioVec2){dio_max(object->size.x, unit.x * LEAST_SIZE), dio_max(object->size.y, unit.y * LEAST_SIZE)};
}

static void make_lines(DioDraft *draft, DioDraftObject *object, bool top_only) {
    DioVec2 *points = DIO_NEW(&draft->arena, DioVec2, 4);
    if (!points) return;
    dio_box_corners(dio_draft_bounds(object), points);
    object->points = points;
    object->point_count = top_only ? 2 : 4;
    object->shape = top_only ? DIO_DRAFT_POLYLINE : DIO_DRAFT_POLYGON;
}

/* Some rule sets have a category of their own for a wall of this shape. */
static const DioCategoryRule *refined(const DioWriter *writer, DioCast *cast) {
    const DioCategoryRule *slope = dio_rules_category(writer->rules, "Slope", false);
    const DioCategoryRule *terrain = dio_rules_category(writer->rules, "Terrain", false);
    bool is_wall = dio_category_is(cast->rule, "Static");
    cast->is_ramp =
        slope && (is_wall || cast->rule == slope) && dio_draft_is_ramp(&cast->object, &cast->rises_right);
    if (cast->is_ramp) return slope;
    return terrain && is_wall && dio_draft_is_lines(&cast->object) && !dio_draft_fills_bounds(&cast->object)
               ? terrain
               : cast->rule;
}

/* Returns NULL, or what about the shape the category cannot take. */
static const char *fit_shape(DioWriter *writer, DioCast *cast) {
    DioDraftObject *object = &cast->object;
    unsigned shapes = cast->rule->shapes;
    bool is_platform = dio_category_is(cast->rule, "Platform");
    bool lines = dio_draft_is_lines(object);
    if (!lines && object->angle != 0 && (shapes & DIO_TURNED)) return NULL;
    bool is_player = dio_category_is(cast->rule, DIO_PLAYER_CATEGORY);
    if (dio_draft_fills_bounds(object) || cast->is_ramp || is_player) {
        /* A wall that is turned by quarters is still upright, but its picture is not. */
        if (object->angle != 0 && object->tile && (cast->rule->properties & DIO_TAKES_SPRITE)) {
            add_picture_of(writer, *object);
            object->tile = 0;
        }
        if (shapes & DIO_UPRIGHT) dio_draft_make_box(object, dio_draft_bounds(object));
        if (!(shapes & DIO_UPRIGHT)) make_lines(writer->draft, object, is_platform);
        give_size(writer, object);
        return NULL;
    }
    if (!lines) return "turned";
    if (!(shapes & DIO_LINES)) return object->shape == DIO_DRAFT_POLYGON ? "a polygon" : "a polyline";
    return is_platform && !dio_draft_is_level(object) ? "slanted" : NULL;
}

static const char *fate_of(const DioDraftObject *object) {
    return dio_draft_is_lines(object) ? "it is left out" : "it is only a decoration";
}

static void note_stranger(DioWriter *writer, const DioDraftObject *object) {
    const char *label =
        object->labels[DIO_LABEL_CLASS] ? object->labels[DIO_LABEL_CLASS] : object->labels[DIO_LABEL_NAME];
    if (object->labels[DIO_LABEL_CLASS] || dio_any_category(label)) {
        dio_draft_note(writer->draft, object->origin, "%s has no category \"%.60s\", so %s",
                       writer->rules->name, label, fate_of(object));
    } else {
        dio_draft_note(writer->draft, object->origin, "an object has no class, so %s", fate_of(object));
    }
}

static bool is_too_large(const DioWriter *writer, const DioCast *cast) {
    DioVec2 unit = writer->draft->unit;
    DioVec2 size = cast->object.size;
    double units = cast->object.angle == 0 ? dio_max(size.x / unit.x, size.y / unit.y)
                                           : dio_max(size.x, size.y) / dio_min(unit.x, unit.y);
    return units > DIO_LARGEST_MOVER &&
           (dio_category_is(cast->rule, "Box") || dio_category_is(cast->rule, "Gear"));
}

static void check_reach(const DioWriter *writer, const DioDraftObject *object) {
    DioBox box = dio_draft_bounds(object);
    DioVec2 a = dio_writer_point(writer, box.min);
    DioVec2 b = dio_writer_point(writer, box.max);
    if (dio_max(dio_max(fabs(a.x), fabs(a.y)), dio_max(fabs(b.x), fabs(b.y))) > DIO_FURTHEST_BODY / 2)
        DIO_PART_ERROR(object->origin, "limit",
                       "in physics, an object must lie within %g tiles of the map's bottom left",
                       DIO_FURTHEST_BODY / 2);
}

/* Many maps have doors of their own that say nothing of ours. */
static bool is_whole_waypoint(DioDraft *draft, const DioCast *cast) {
    if (!(cast->rule->properties & DIO_TAKES_WAY)) return true;
    const DioNode *to = dio_node_find(&(DioNode){DIO_NODE_TABLE, cast->known_count, cast->known}, "to");
    bool is_door = dio_category_is(cast->rule, DIO_DOOR_CATEGORY);
    if (*dio_node_string(to, "") || (!is_door && cast->object.labels[DIO_LABEL_NAME])) return true;
    dio_draft_note(draft, cast->object.origin, "a %s needs %s, and this has none, so %s", cast->rule->name,
                   is_door ? "a property \"to\"" : "a name", fate_of(&cast->object));
    return false;
}

static bool suits(DioWriter *writer, DioCast *cast, const DioDraftObject *object) {
    DioDraft *draft = writer->draft;
    bool is_player = dio_category_is(cast->rule, DIO_PLAYER_CATEGORY);
    const char *fault = fit_shape(writer, cast);
    if (!fault && is_too_large(writer, cast)) fault = "so large";
    if (writer->rules == &dio_physics_rules) check_reach(writer, object);
    if (fault) {
        dio_draft_note(draft, object->origin, "in %s, %s cannot be %s, so %s", writer->rules->name,
                       cast->rule->name, fault, fate_of(object));
    } else if (is_player && writer->has_player) {
        dio_draft_note(draft, object->origin, "a level has one player, and this is another, so %s",
                       fate_of(object));
    } else if (dio_category_is(cast->rule, "Portal") && !object->labels[DIO_LABEL_NAME]) {
        dio_draft_note(draft, object->origin,
                       "a Portal needs the same name as its twin, and this has none, so %s", fate_of(object));
    } else if (dio_cast_properties(writer, cast) || is_player) {
        return is_whole_waypoint(draft, cast);
    }
    return false;
}

/* Foreign levels draw their spikes with tiles; one with no pictures at all needs ours to be seen. */
static void dress(DioWriter *writer, DioCast *cast, const DioDraftObject *original) {
    DioDraftObject *object = &cast->object;
    bool takes_picture = (cast->rule->properties & DIO_TAKES_SPRITE) && !dio_draft_is_lines(object);
    if (object->hidden && !(cast->rule->properties & DIO_TAKES_OPACITY)) object->tile = 0;
    if (object->tile && !takes_picture && dio_category_is_area(cast->rule)) {
        add_picture_of(writer, *original);
    } else if (object->tile && !takes_picture) {
        dio_draft_note(writer->draft, object->origin, "%s is drawn with its own sprite, not with its tile",
                       cast->rule->name);
    } else if (object->tile && object->opacity < 1 && !(cast->rule->properties & DIO_TAKES_OPACITY)) {
        dio_draft_note(writer->draft, object->origin, "only a decoration can be translucent");
    }
    if (!takes_picture) object->tile = 0;
    if (!takes_picture || object->tile) return;
    bool is_hazard = dio_category_is(cast->rule, "Hazard");
    if (is_hazard ? object->hidden || writer->has_art : object->hidden && dio_category_is(cast->rule, "Goal"))
        cast->sprite = "";
    if (dio_category_is(cast->rule, "Static") && !writer->has_art) cast->sprite = "terrain";
    if (dio_category_is(cast->rule, "Lift")) cast->sprite = "platform";
}

static void cast_for_game(DioWriter *writer, DioDraftObject object) {
    DioCast cast = {object, .rule = dio_object_category(writer->rules, &object)};
    if (cast.rule) cast.rule = refined(writer, &cast);
    if (!cast.rule) note_stranger(writer, &object);
    if (!cast.rule || !suits(writer, &cast, &object)) {
        add_decoration(writer, object);
        return;
    }
    cast.category = cast.rule->name;
    dress(writer, &cast, &object);
    add(writer, cast);
    if (!dio_category_is(cast.rule, DIO_PLAYER_CATEGORY)) return;
    writer->has_player = true;
    writer->player = dio_draft_bounds(&cast.object);
    writer->layer_shift = writer->rules->layer - object.layer; /* what the game adds goes on that layer too */
}

static void cast_as_breed(DioWriter *writer, DioDraftObject object, const DioBreed *breed) {
    DioCategoryRule *rule = DIO_NEW(&writer->draft->arena, DioCategoryRule, 1);
    if (!rule) return;
    *rule = dio_breed_rule(writer->rules, breed);
    DioCast cast = {object, breed->name, rule, breed};
    if (!suits(writer, &cast, &object)) {
        add_decoration(writer, object);
        return;
    }
    if (breed->look || object.hidden)
        cast.object.tile = 0; /* it only stands for the look in the map's editor */
    add(writer, cast);
}

static void cast_for_show(DioWriter *writer, DioDraftObject object) {
    DioCast cast = {object, object.labels[DIO_LABEL_CLASS], dio_object_category(writer->rules, &object)};
    if (cast.category && !dio_any_category(cast.category)) cast.rule = NULL;
    cast.category = cast.rule                     ? cast.rule->name
                    : cast.category               ? cast.category
                    : dio_draft_is_lines(&object) ? "Line"
                                                  : DECORATION;
    dio_cast_properties(writer, &cast);
    add(writer, cast);
}

static void survey(DioWriter *writer) {
    DioDraft *draft = writer->draft;
    for (size_t i = 0; i < draft->layers.count; i++) writer->has_art |= !draft->layers.items[i].style.hidden;
    for (size_t i = 0; i < draft->objects.count; i++) {
        DioDraftObject *object = &draft->objects.items[i];
        give_size(writer, object);
        object->angle = remainder(object->angle, 360);
        writer->has_art |= object->tile != 0;
        if (object->id) draft->arena.failed |= !dio_names_set(&writer->object_of_id, object->id, (int32_t)i);
    }
}

void dio_cast_objects(DioWriter *writer) {
    DioDraft *draft = writer->draft;
    survey(writer);
    for (const DioDraftObject *object = draft->objects.items;
         object && object < draft->objects.items + draft->objects.count; object++) {
        const char *class = object->labels[DIO_LABEL_CLASS];
        if (breed_of(writer, object)) {
            cast_as_breed(writer, *object, breed_of(writer, object));
        } else if (class && dio_program_category(&draft->load->options, class) && !dio_any_category(class)) {
            DioCast cast = {*object, class};
            dio_cast_properties(writer, &cast);
            add(writer, cast);
        } else {
            (writer->rules == &dio_no_rules ? cast_for_show : cast_for_game)(writer, *object);
        }
    }
}
