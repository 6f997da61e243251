/* What lies over the plan's rooms: things, spots, lights, the player, the camera, and what is picked. */
#include "kinds/sector/edit/studio.h"

#include "kinds/sector/toml/records.h"

#include <stdio.h>
#include <string.h>

#define PLAYER DIO_RGBA(255, 84, 64, 255)
#define CAMERA DIO_RGBA(90, 230, 255, 255)
#define SPOT DIO_RGBA(80, 208, 255, 255)
#define EXIT DIO_RGBA(232, 96, 255, 255)
enum { DIMMED = 60, MOST_LABELS = 8 };

static DioColor with_alpha(DioColor color, unsigned alpha) {
    return (color & 0xFFFFFF) | (DioColor)alpha << 24;
}

static unsigned alpha_of(const DioDesk *desk, const DioSurveyItem *item) {
    return dio_studio_counts(desk, item->spot.sector) ? 255 : DIMMED;
}

static void draw_diamond(DioDrawList *list, DioVec2 at, double radius, DioColor color) {
    const DioVec2 corners[] = {
        {at.x, at.y - radius}, {at.x + radius, at.y}, {at.x, at.y + radius}, {at.x - radius, at.y}};
    dio_draw_shape(list, corners, color);
}

void dio_draw_lamp(DioDrawList *list, DioVec2 pixel, unsigned alpha) {
    for (int dark = 1; dark >= 0; dark--) {
        DioColor color = dark ? DIO_RGBA(40, 30, 0, alpha) : DIO_RGBA(255, 236, 130, alpha);
        dio_draw_box(list, dio_box_around(pixel, 4 + dark), color);
        draw_diamond(list, pixel, 6 + 1.5 * dark, color);
    }
}

static DioColor spot_color(const DioSurveyItem *spot, unsigned alpha) {
    return with_alpha(dio_node_find(spot->node, "to") ? EXIT : SPOT, alpha);
}

void dio_draw_flag(DioDrawList *list, const DioSurveyItem *spot, DioVec2 pixel, unsigned alpha) {
    draw_diamond(list, pixel, 6, DIO_RGBA(0, 0, 0, alpha));
    draw_diamond(list, pixel, 4.5, spot_color(spot, alpha));
    if (alpha > DIMMED)
        dio_draw_label(list, spot->name, (DioVec2){pixel.x, pixel.y - 22}, spot_color(spot, 255));
}

static void draw_spot(const DioDesk *desk, const DioSurveyItem *spot, DioDrawList *list) {
    DioVec2 at = dio_plan_to_pixel(desk, spot->spot.at);
    double radius = dio_node_number(dio_node_find(spot->node, "radius"),
                                    dio_schema_field(&dio_spot_schema, "radius")->initial);
    double half = dio_max(radius * desk->plan.zoom, 7);
    if (!dio_boxes_touch(dio_box_around(at, half), list->clip)) return;
    DioColor color = spot_color(spot, alpha_of(desk, spot));
    DioVec2 corners[4];
    dio_box_corners(dio_box_around(at, half), corners);
    dio_draw_outline(list, corners, 1.5, color);
    dio_draw_line(list, at, dio_along(at, dio_heading(spot->angle), half + 8), 1.5, color);
    dio_draw_flag(list, spot, at, alpha_of(desk, spot));
}

const char *dio_definition_image(const DioNode *definition, char *buffer, size_t size) {
    const DioNode *clip = dio_node_child(dio_node_find(definition, "clips"), 0);
    const DioNode *name =
        clip ? dio_node_child(dio_node_find(clip, "frames"), 0) : dio_node_find(definition, "texture");
    if (!name || !name->text) return "";
    bool directional = dio_node_boolean(dio_node_find(definition, "directional"), false);
    if (!dio_node_boolean(dio_node_find(clip, "directional"), directional)) return name->text;
    return snprintf(buffer, size, "%s1", name->text) < (int)size ? buffer : "";
}

static void draw_thing(const DioDesk *desk, const DioNode *definitions, const DioSurveyItem *thing,
                       DioDrawList *list) {
    DioVec2 at = dio_plan_to_pixel(desk, thing->spot.at);
    double side = dio_clamp(1.25 * desk->plan.zoom, 8, 56);
    if (!dio_boxes_touch(dio_box_around(at, side), list->clip)) return;
    const DioNode *definition = dio_node_find(definitions, thing->name);
    /* A voxel model is shown by one of its slices. */
    bool is_voxel = strcmp(dio_node_string(dio_node_find(definition, "type"), ""), "voxel") == 0;
    char name[256];
    const DioFrame *frame =
        dio_gallery_frame(&dio_studio(desk)->gallery, dio_definition_image(definition, name, sizeof name),
                          is_voxel ? HUGE_VAL : side);
    unsigned alpha = alpha_of(desk, thing);
    if (!frame) {
        draw_diamond(list, at, 7, DIO_RGBA(0, 0, 0, alpha));
        draw_diamond(list, at, 5.5, DIO_RGBA(112, 224, 112, alpha));
        return;
    }
    DioFrame shown = *frame;
    double slices = dio_node_number(dio_node_find(definition, "d"), 1);
    if (is_voxel && slices >= 1 && slices <= frame->width) {
        int32_t width = frame->width / (int32_t)slices;
        shown = dio_frame_of(frame->bitmap, width * (int32_t)(slices * 0.75), 0, width, frame->height);
        side *= 0.7;
    }
    DioVec2 half =
        dio_scale((DioVec2){shown.width, shown.height}, side / 2 / dio_max_int(shown.width, shown.height));
    dio_draw_frame(list, &shown, dio_place_of((DioBox){dio_sub(at, half), dio_add(at, half)}),
                   with_alpha(DIO_WHITE, alpha));
}

static void draw_player(const DioDesk *desk, const DioSurveyItem *player, DioDrawList *list) {
    DioVec2 at = dio_plan_to_pixel(desk, player->spot.at);
    for (int rim = 1; rim >= 0; rim--) {
        DioVec2 tip = dio_along(at, dio_heading(player->angle), 12 + 4 * rim);
        const DioVec2 corners[] = {tip, dio_along(at, dio_heading(player->angle + 2.3), 10 + 3 * rim),
                                   dio_along(at, dio_heading(player->angle - 2.3), 10 + 3 * rim), tip};
        dio_draw_shape(list, corners, with_alpha(rim ? DIO_WHITE : PLAYER, alpha_of(desk, player)));
    }
}

static void draw_arrow(DioDrawList *list, DioVec2 at, double angle, DioColor color) {
    DioVec2 tip = dio_along(at, dio_heading(angle), DIO_ARROW_PIXELS);
    dio_draw_line(list, at, tip, 1.5, color);
    dio_draw_handle(list, tip, color);
}

static void draw_camera(const DioDesk *desk, DioDrawList *list) {
    DioVec2 at = dio_plan_to_pixel(desk, (DioVec2){desk->camera.position[0], desk->camera.position[1]});
    double yaw = dio_radians(desk->camera.yaw);
    double half = dio_radians(desk->camera.fov > 0 ? desk->camera.fov : 90) / 2;
    const DioVec2 cone[] = {at, dio_along(at, dio_heading(yaw - half), 56),
                            dio_along(at, dio_heading(yaw + half), 56), at};
    dio_draw_shape(list, cone, with_alpha(CAMERA, 56));
    dio_draw_line(list, at, cone[1], 1, CAMERA);
    dio_draw_line(list, at, cone[2], 1, CAMERA);
    draw_arrow(list, at, yaw, CAMERA);
    draw_diamond(list, at, 7, DIO_BLACK);
    draw_diamond(list, at, 5, CAMERA);
}

static void mark_wall(const DioDesk *desk, const DioSurveyLoop *loop, int32_t index, bool shows_side,
                      DioColor color, DioDrawList *list) {
    DioVec2 from = dio_plan_to_pixel(desk, loop->walls[index].at);
    DioVec2 to = dio_plan_to_pixel(desk, dio_survey_wall_end(loop, index));
    DioVec2 run = dio_sub(to, from);
    DioVec2 middle = dio_along(from, run, 0.5);
    dio_draw_line(list, from, to, shows_side ? 4 : 2, color);
    if (shows_side)
        dio_draw_line(list, middle, dio_along(middle, dio_right_of(run), 10 / dio_length(run)), 2, color);
}

static void mark_sector(const DioDesk *desk, const DioSurveySector *sector, DioColor color,
                        DioDrawList *list) {
    dio_studio_fill(desk, sector, with_alpha(color, color == DIO_SELECTED_COLOR ? 56 : 24), list);
    for (int32_t i = 0; i < sector->loop_count; i++)
        for (int32_t j = 0; j < sector->loops[i].count; j++)
            mark_wall(desk, &sector->loops[i], j, false, color, list);
}

static void mark(const DioDesk *desk, DioPick pick, DioColor color, DioDrawList *list) {
    const DioSurvey *survey = dio_studio_shown(desk);
    const DioSurveyItem *item = dio_picked_item(survey, pick);
    const DioSurveyLoop *loop = dio_picked_loop(survey, pick);
    if (item || pick.type == DIO_PICKED_CAMERA) {
        DioVec2 at = dio_plan_to_pixel(
            desk, item ? item->spot.at : (DioVec2){desk->camera.position[0], desk->camera.position[1]});
        DioVec2 corners[4];
        dio_box_corners(dio_box_around(at, 12), corners);
        dio_draw_outline(list, corners, 2, color);
        if (item && pick.type == DIO_PICKED_PLAYER && color == DIO_SELECTED_COLOR)
            draw_arrow(list, at, item->angle, color);
    } else if (loop && pick.type == DIO_PICKED_VERTEX) {
        dio_draw_handle(list, dio_plan_to_pixel(desk, loop->walls[pick.index[2]].at), color);
    } else if (loop) {
        mark_wall(desk, loop, pick.index[2], true, color, list);
    } else if (dio_picks_a_room(pick) && pick.index[0] < survey->sector_count) {
        mark_sector(desk, &survey->sectors[pick.index[0]], color, list);
    }
}

enum { LABEL_ROW = 20 }; /* pixels */

static void label_room(const DioDesk *desk, DioPick pick, DioDrawList *list) {
    const DioSurvey *survey = dio_studio_shown(desk);
    if (!dio_picks_a_room(pick) || pick.index[0] >= survey->sector_count) return;
    const DioSurveySector *sector = &survey->sectors[pick.index[0]];
    char text[96];
    (void)snprintf(text, sizeof text, "%.48s  %g to %g", sector->name, sector->flats[0].z,
                   sector->flats[1].z);
    DioVec2 at = dio_plan_to_pixel(desk, dio_box_centre(sector->box));
    /* A label would hide a small room, so it goes beside it. */
    double half = (sector->box.max.y - sector->box.min.y) * desk->plan.zoom / 2;
    bool is_ceiling = pick.type == DIO_PICKED_CEILING;
    if (half < 2 * LABEL_ROW) at.y += (half + LABEL_ROW * 0.75) * (is_ceiling ? 1 : -1);
    if (half >= 2 * LABEL_ROW && is_ceiling) at.y += LABEL_ROW;
    dio_draw_label(list, text, at, DIO_SELECTED_COLOR);
}

void dio_studio_draw_marks(const DioDesk *desk, DioDrawList *list) {
    const DioSurvey *survey = dio_studio_shown(desk);
    const DioNode *definitions = dio_node_find(survey->root, "things");
    for (int32_t i = 0; i < survey->sector_count; i++)
        for (int32_t j = 0; j < survey->sectors[i].thing_count; j++) {
            const DioSurveyItem *item = &survey->sectors[i].things[j];
            if (item->is_spot) {
                draw_spot(desk, item, list);
            } else {
                draw_thing(desk, definitions, item, list);
            }
        }
    for (const DioSurveyItem *light = survey->lights; light < survey->lights + survey->light_count; light++)
        dio_draw_lamp(list, dio_plan_to_pixel(desk, light->spot.at), alpha_of(desk, light));
    if (survey->player.node) draw_player(desk, &survey->player, list);
    if (desk->world) draw_camera(desk, list);
    if (!desk->drag && !desk->tool) mark(desk, desk->hovered, DIO_HOVERED_COLOR, list);
    for (size_t i = 0; i < desk->selection.count; i++)
        mark(desk, desk->selection.items[i], DIO_SELECTED_COLOR, list);
    for (size_t i = 0; desk->selection.count <= MOST_LABELS && i < desk->selection.count; i++)
        label_room(desk, desk->selection.items[i], list);
}
