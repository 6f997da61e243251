/* Moving, turning and resizing, as changes to whichever attributes the file uses. */
#include "kinds/terrain/edit/state.h"

#include <string.h>

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
static const double FINEST = 1000;     /* parts of a metre, or of a degree, by which a number changes */
static const double LEAST_SIDE = 0.25; /* of an area */

/* Where a few numbers are written, or would be. */
typedef struct Setting {
    const DioNode *element;
    const char *attribute, *property;
    double numbers[4];
    size_t count; /* 0 if they are not written */
} Setting;

static bool is_among(const char *key, const char *const *keys) {
    while (*keys && !dio_equal_ignoring_case(key, *keys)) keys++;
    return *keys != NULL;
}

static void take(Setting *setting, const DioNode *element, const DioNode *attribute,
                 const DioNode *property) {
    *setting = (Setting){element, attribute->key, property ? property->key : NULL};
    for (const char *cursor = (property ? property : attribute)->text; setting->count < 4; setting->count++) {
        cursor += strspn(cursor, DIO_HTML_SPACE);
        if (!dio_scan_number(&cursor, &setting->numbers[setting->count])) break;
    }
}

/* In the order that a load reads them, so that the last one found is the one that counts. */
static void search(DioSceneChange *change, const DioNode *element, DioPart part, const char *const *keys,
                   Setting *setting) {
    for (uint32_t i = 0; i < 2 * element->count; i++) {
        const DioNode *attribute = &element->children[i % element->count];
        if (attribute->type != DIO_NODE_STRING || dio_markup_attribute(element, attribute->key) != attribute)
            continue;
        if (i < element->count && part != DIO_PART_PLACE && is_among(attribute->key, keys))
            take(setting, element, attribute, NULL);
        if (i < element->count || dio_part_named(attribute->key) != part) continue;
        const char *dot = strchr(attribute->key, '.');
        if (dot && is_among(dot + 1, keys)) take(setting, element, attribute, NULL);
        if (dot) continue;
        if (!setting->count) *setting = (Setting){element, attribute->key, keys[0]};
        DioNode table = dio_attribute_properties(attribute, &change->arena, &(DioReporter){.muted = true});
        for (uint32_t j = 0; j < table.count; j++)
            if (is_among(table.children[j].key, keys)) take(setting, element, attribute, &table.children[j]);
    }
}

static Setting setting_of(DioSceneChange *change, int32_t row, DioPart part, const char *const *keys) {
    const DioSceneRow *rows = change->rows;
    bool is_place = part == DIO_PART_PLACE;
    Setting setting = {rows[row].node, is_place ? "place" : keys[0], is_place ? keys[0] : NULL};
    search(change, rows[row].node, part, keys, &setting);
    for (int32_t child = row + 1; part == DIO_PART_TRANSFORM && child < row + rows[row].extent;
         child += rows[child].extent)
        if (dio_row_has(&rows[child], DIO_PART_BIT(TRANSFORM)))
            search(change, rows[child].node, part, keys, &setting);
    if (part == DIO_PART_TRANSFORM && setting.count == 1)
        setting.numbers[1] = setting.numbers[2] = setting.numbers[0];
    return setting;
}

static void write_numbers(DioSceneChange *change, const Setting *setting, const double *numbers,
                          uint32_t count) {
    if (memcmp(numbers, setting->numbers, count * sizeof *numbers) == 0) return;
    DioNode values[4];
    for (uint32_t i = 0; i < count; i++) values[i] = dio_number_value(numbers[i]);
    dio_markup_set(change->document, setting->element, setting->attribute, setting->property,
                   &(DioNode){DIO_NODE_ARRAY, count, values}, &change->arena);
}

static double rounded(double number) {
    return round(number * FINEST) / FINEST + 0.0;
}

static void add_to(DioSceneChange *change, Setting setting, const double *amounts, uint32_t count) {
    double numbers[4];
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = rounded(amounts[i]) == 0 ? setting.numbers[i]
                                              : dio_tidy_number(setting.numbers[i] + rounded(amounts[i]));
    write_numbers(change, &setting, numbers, count);
}

static void add_to_position(DioSceneChange *change, int32_t row, DioVec3 amount) {
    add_to(change, setting_of(change, row, DIO_PART_TRANSFORM, KEYS("pos")),
           (double[]){amount.x, amount.y, amount.z}, 3);
}

static void add_to_corner(DioSceneChange *change, Setting corner, DioVec2 amount) {
    add_to(change, corner, (double[]){amount.x, 0, amount.y}, 3);
}

static void shift_exclusion(DioSceneChange *change, int32_t row, DioVec2 shift) {
    Setting at = setting_of(change, row, DIO_PART_EXCLUSION, KEYS("at"));
    if (!at.count && !dio_row_element(change->desk, row)->parent &&
        setting_of(change, row, DIO_PART_TRANSFORM, KEYS("pos")).count)
        add_to_position(change, row, (DioVec3){shift.x, 0, shift.y});
    else
        add_to(change, at, (double[]){shift.x, shift.y}, 2);
}

static void shift_placed(DioSceneChange *change, int32_t row, DioVec2 shift, double lift) {
    Setting height = setting_of(change, row, DIO_PART_PLACE, KEYS("base-y-offset"));
    add_to(change, setting_of(change, row, DIO_PART_PLACE, KEYS("at")), (double[]){shift.x, shift.y}, 2);
    add_to(change, height.count ? height : setting_of(change, row, DIO_PART_PLACE, KEYS("y-offset")), &lift,
           1);
}

/* What is over water keeps its height over that, and what is under it follows the bed. */
static double rise_of(const DioDesk *desk, DioVec3 from, DioVec2 shift) {
    DioVec2 start = dio_on_map(from);
    DioVec2 end = dio_add(start, shift);
    double surface = dio_scene_surface(desk, start).y;
    double ground = dio_scene_ground(desk, start);
    return from.y < surface && surface > ground ? dio_scene_ground(desk, end) - ground
                                                : dio_scene_surface(desk, end).y - surface;
}

void dio_shift_row(DioSceneChange *change, int32_t row, DioVec2 shift, double lift) {
    const DioElement *element = dio_row_in_space(change->desk, row);
    const DioSceneRow *text = &change->rows[row];
    if (!element) return;
    if (dio_row_has(text, DIO_PART_BIT(GROUP))) {
        add_to_corner(change, setting_of(change, row, DIO_PART_GROUP, KEYS("region-min")), shift);
        add_to_corner(change, setting_of(change, row, DIO_PART_GROUP, KEYS("region-max")), shift);
    } else if (dio_row_has(text, DIO_PART_BIT(EXCLUSION))) {
        shift_exclusion(change, row, shift);
    } else if (element->is_placed) {
        shift_placed(change, row, shift, lift);
    } else {
        if (!dio_row_has(text, DIO_PART_BIT(WATER)))
            lift += rise_of(change->desk, element->world.origin, shift);
        DioAffine to_parent = element->parent ? dio_affine_inverse(&element->parent->world) : DIO_IDENTITY;
        add_to_position(change, row, dio_affine_direction(&to_parent, (DioVec3){shift.x, lift, shift.y}));
    }
}

/* How much a side of this length grows, which never takes it below the least. */
static double growth_of(double length, double side, double shift) {
    return dio_max(side * shift, dio_min(LEAST_SIDE - length, 0));
}

/* Either corner may be the lesser. */
static void resize_region(DioSceneChange *change, int32_t row, DioVec2 sides, DioVec2 moved) {
    Setting first = setting_of(change, row, DIO_PART_GROUP, KEYS("region-min"));
    Setting second = setting_of(change, row, DIO_PART_GROUP, KEYS("region-max"));
    DioVec2 of_first = {(first.numbers[0] <= second.numbers[0]) == (sides.x < 0) ? moved.x : 0,
                        (first.numbers[2] <= second.numbers[2]) == (sides.y < 0) ? moved.y : 0};
    add_to_corner(change, first, of_first);
    add_to_corner(change, second, dio_sub(moved, of_first));
}

void dio_resize_area(DioSceneChange *change, int32_t row, int32_t handle, DioVec2 shift) {
    const DioElement *element = dio_row_element(change->desk, row);
    DioVec2 sides = dio_handle_sides(handle);
    DioVec2 size = dio_sub(element->area.max, element->area.min);
    DioVec2 growth = {growth_of(size.x, sides.x, shift.x), growth_of(size.y, sides.y, shift.y)};
    DioVec2 moved = {sides.x * growth.x, sides.y * growth.y};
    if (dio_row_has(&change->rows[row], DIO_PART_BIT(GROUP))) {
        resize_region(change, row, sides, moved);
    } else if (element->margin > 0 && dio_length(size) == 0) {
        add_to(change, setting_of(change, row, DIO_PART_EXCLUSION, KEYS("radius")),
               (double[]){growth_of(element->margin, 1, dio_dot(sides, shift))}, 1);
    } else {
        add_to(change, setting_of(change, row, DIO_PART_EXCLUSION, KEYS("size")),
               (double[]){growth.x, growth.y}, 2);
        shift_exclusion(change, row, dio_scale(moved, 0.5));
    }
}

static void turn_itself(DioSceneChange *change, int32_t row, double degrees) {
    Setting setting = setting_of(change, row, DIO_PART_TRANSFORM, KEYS("euler", "rotation", "rot"));
    const double *old = setting.numbers;
    DioQuat turn = dio_quat_product(dio_quat_about(DIO_UP, dio_radians(degrees)),
                                    dio_row_element(change->desk, row)->local.rotation);
    DioAffine axes = dio_affine_of((DioTransform){.rotation = turn, .scale = {1, 1, 1}});
    bool is_locked = fabs(axes.z.x) > 1 - 1e-12; /* X and Z then turn about one axis */
    if (setting.count == 4) {
        write_numbers(change, &setting,
                      (double[]){dio_tidy_number(turn.x), dio_tidy_number(turn.y), dio_tidy_number(turn.z),
                                 dio_tidy_number(turn.w)},
                      4);
    } else if (old[0] == 0) {
        write_numbers(change, &setting,
                      (double[]){old[0], dio_tidy_number(fmod(old[1] + degrees, 360)), old[2]}, 3);
    } else {
        write_numbers(change, &setting,
                      (double[]){rounded(dio_degrees(is_locked ? atan2(axes.y.z, axes.y.y)
                                                               : atan2(-axes.z.y, axes.z.z))),
                                 rounded(dio_degrees(asin(dio_clamp(axes.z.x, -1, 1)))),
                                 is_locked ? 0 : rounded(dio_degrees(atan2(-axes.y.x, axes.x.x)))},
                      3);
    }
}

static DioVec3 swing_of(DioVec3 offset, double degrees) {
    return dio_sub3(dio_rotate(dio_quat_about(DIO_UP, dio_radians(degrees)), offset), offset);
}

/* `place` replaces an object's own rotation, so there its children go round it instead. */
void dio_turn_row(DioSceneChange *change, int32_t row, double degrees) {
    const DioElement *element = dio_row_in_space(change->desk, row);
    const DioSceneRow *rows = change->rows;
    if (!element || dio_row_is_area(&rows[row]) || dio_row_has(&rows[row], DIO_PART_BIT(WATER))) return;
    bool turns_children = element->is_placed && !dio_element_has_front(element) &&
                          !dio_row_has(&rows[row], DIO_PART_BIT(GRAMMAR));
    if (!turns_children) turn_itself(change, row, degrees);
    for (int32_t child = row + 1; turns_children && child < row + rows[row].extent;
         child += rows[child].extent) {
        const DioElement *inner = dio_row_in_space(change->desk, child);
        if (!inner) continue;
        if (inner->is_placed || dio_row_is_area(&rows[child]))
            dio_shift_row(change, child,
                          dio_on_map(swing_of(
                              dio_sub3(dio_row_anchor(change->desk, child), element->world.origin), degrees)),
                          0);
        else
            add_to_position(change, child, swing_of(inner->local.position, degrees));
        const DioLightSource *light = inner->light;
        if (inner->look.models[0] || inner->collider || dio_element_has_front(inner) || inner->extent > 1 ||
            (light && light->angle > 0))
            dio_turn_row(change, child, degrees);
    }
}
