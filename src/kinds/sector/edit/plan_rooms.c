/* The plan's floors and walls, from the lowest room up. */
#include "kinds/sector/edit/studio.h"

#include "base/triangulate.h"

#include <stdlib.h>
#include <string.h>

#define GROUND DIO_RGBA(20, 22, 27, 255)
#define SOLID DIO_RGBA(244, 244, 240, 255)
#define PORTAL DIO_RGBA(110, 170, 235, 255)
#define STACK DIO_RGBA(225, 120, 235, 255)
#define MOVER DIO_RGBA(255, 150, 60, 255)
#define ASTRAY DIO_RGBA(255, 70, 70, 255)
static const double VERTICES_FROM_ZOOM = 7;

typedef struct Storey {
    double floor;
    bool counts;
    int32_t sector;
} Storey;

/* A frame to repeat, or just a colour. */
typedef struct Paint {
    DioColor color;
    const DioFrame *frame;
    DioPlace place;
} Paint;

static bool cut_up(const DioDesk *desk, const DioSurveySector *sector, DioTriangulator *work) {
    work->outline.count = 0;
    for (const DioSurveyLoop *loop = sector->loops; loop < sector->loops + sector->loop_count; loop++) {
        uint32_t first = (uint32_t)work->outline.count;
        for (int32_t i = 0; !loop->is_fence && loop->count > 2 && i < loop->count; i++) {
            DioOutlinePoint point = {dio_plan_to_pixel(desk, loop->walls[i].at),
                                     first + (uint32_t)((i + 1) % loop->count)};
            if (!DIO_APPEND(work->outline, point)) return false;
        }
    }
    return dio_triangulate(work);
}

static void fill(const DioDesk *desk, const DioSurveySector *sector, const Paint *paint,
                 DioTriangulator *work, DioDrawList *list) {
    list->failed |= !cut_up(desk, sector, work);
    for (size_t i = 0; !list->failed && i < work->corners.count; i += 3) {
        DioVec2 corners[4];
        for (size_t j = 0; j < 4; j++)
            corners[j] = work->outline.items[work->corners.items[i + j - j / 3]].at;
        if (paint->frame) {
            dio_draw_pattern(list, paint->frame, corners, paint->place, paint->color);
        } else {
            dio_draw_shape(list, corners, paint->color);
        }
    }
}

void dio_studio_fill(const DioDesk *desk, const DioSurveySector *sector, DioColor color, DioDrawList *list) {
    DioTriangulator work = {0};
    fill(desk, sector, &(Paint){color}, &work, list);
    dio_triangulator_release(&work);
}

static double repeat_size(const char **cursor) {
    double size = 0;
    *cursor += strspn(*cursor, " \t,");
    return dio_scan_number(cursor, &size) && fabs(size) > 1e-3 ? size : 1;
}

static Paint floor_paint(const DioDesk *desk, const DioSurveySector *sector, bool counts) {
    const DioNode *floor = sector->flats[0].node;
    const char *value = dio_node_string(dio_node_find(floor, "texture"), "");
    if (dio_node_find(floor, "next")) return (Paint){DIO_RGBA(10, 20, 40, counts ? 110 : 0)};
    const char *cursor = value + strspn(value, " \t");
    cursor += strcspn(cursor, " \t");
    double width = repeat_size(&cursor) * desk->plan.zoom;
    double height = repeat_size(&cursor) * desk->plan.zoom;
    bool is_sky = dio_node_boolean(dio_node_find(floor, "parallax"), false);
    DioVec2 turn = dio_heading(dio_radians(dio_node_number(dio_node_find(floor, "angle"), 0)));
    unsigned grey = counts ? 185 : 60;
    Paint paint = {DIO_RGBA(grey, grey, grey, 255),
                   dio_gallery_frame(&dio_studio(desk)->gallery, value, is_sky ? 0 : fabs(width)),
                   {dio_plan_to_pixel(desk, (DioVec2){0}), dio_scale(turn, width),
                    dio_scale(dio_right_of(turn), height)}};
    if (!paint.frame) paint.color = DIO_RGBA(grey / 2, grey / 3, grey / 2, 255);
    return paint;
}

/* 0 for a wall that is never seen. */
static DioColor wall_color(const DioSurvey *survey, const DioSurveySector *sector, const DioNode *wall) {
    if (!wall) return ASTRAY;
    if (wall->count == 0) return 0;
    if (dio_node_find(wall, "walls")) return STACK;
    if (!dio_node_find(wall, "next")) return SOLID;
    int32_t next = dio_survey_next(survey, wall);
    if (next == DIO_NONE) return ASTRAY;
    const DioSurveySector *sides[] = {sector, &survey->sectors[next]};
    for (size_t i = 0; i < 4; i++)
        if (sides[i / 2]->flats[i % 2].to != sides[i / 2]->flats[i % 2].z) return MOVER;
    return PORTAL;
}

/* Portals are drawn under the rest, which a room's other side must not hide. */
static void stroke_loop(const DioDesk *desk, const DioSurveySector *sector, const DioSurveyLoop *loop,
                        bool counts, DioDrawList *list) {
    int64_t layer = list->layer;
    for (int32_t i = 0; i < loop->count; i++) {
        DioVec2 from = dio_plan_to_pixel(desk, loop->walls[i].at);
        DioVec2 to = dio_plan_to_pixel(desk, dio_survey_wall_end(loop, i));
        if (!dio_boxes_touch(dio_box_with(dio_box_around(from, 2), to), list->clip)) continue;
        DioColor color = wall_color(dio_studio_shown(desk), sector, loop->walls[i].node);
        list->layer = layer + (counts ? 1 + (color != PORTAL) : 0);
        dio_draw_line(list, from, to, color == PORTAL || !counts ? 1 : 2,
                      counts ? color : color & 0x40FFFFFF);
        list->layer = layer + 3;
        if (counts && desk->plan.zoom >= VERTICES_FROM_ZOOM)
            dio_draw_box(list, dio_box_around(from, 2), SOLID);
    }
    list->layer = layer;
}

static int lowest_first(const void *first, const void *second) {
    const Storey *a = first;
    const Storey *b = second;
    if (a->counts != b->counts) return a->counts - b->counts;
    return a->floor != b->floor ? (a->floor > b->floor) - (a->floor < b->floor) : a->sector - b->sector;
}

void dio_studio_draw_rooms(const DioDesk *desk, DioDrawList *list) {
    const DioSurvey *survey = dio_studio_shown(desk);
    Storey *storeys = calloc((size_t)survey->sector_count + 1, sizeof *storeys);
    list->failed |= !storeys;
    if (!storeys) return;
    size_t count = 0;
    DioBox view = dio_plan_in_view(desk);
    for (int32_t i = 0; i < survey->sector_count; i++)
        if (dio_boxes_touch(survey->sectors[i].box, view))
            storeys[count++] = (Storey){survey->sectors[i].flats[0].z, dio_studio_counts(desk, i), i};
    qsort(storeys, count, sizeof *storeys, lowest_first);
    dio_draw_box(list, list->clip, GROUND);
    DioTriangulator work = {0};
    for (size_t i = 0; i < count; i++) {
        const DioSurveySector *sector = &survey->sectors[storeys[i].sector];
        Paint paint = floor_paint(desk, sector, storeys[i].counts);
        fill(desk, sector, &paint, &work, list);
    }
    dio_triangulator_release(&work);
    dio_plan_draw_grid(desk, list);
    for (size_t i = 0; i < count; i++) {
        const DioSurveySector *sector = &survey->sectors[storeys[i].sector];
        for (int32_t j = 0; j < sector->loop_count; j++)
            stroke_loop(desk, sector, &sector->loops[j], storeys[i].counts, list);
    }
    list->layer += 4;
    free(storeys);
}
