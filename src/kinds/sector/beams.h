/* Visibility: which surface each part of a view shows. The renderer and the light baker both use it.
 *
 * With no roll and no true pitch, every outline in the picture is a straight line and every corner stands
 * in one column. So a window (a run of columns between two lines) is cut by lines into smaller windows, each
 * of which either shows one surface or goes on through a portal. The work depends on what is visible, not on
 * the number of pixels. The pieces on both sides of a cut share its very numbers, so nothing falls between.
 */
#ifndef DIO_SECTOR_BEAMS_H
#define DIO_SECTOR_BEAMS_H

#include "kinds/sector/level.h"

/* A value that changes steadily from column to column. */
typedef struct DioLine {
    double at_zero, slope;
} DioLine;

static inline double dio_line_at(DioLine line, double x) {
    return line.at_zero + line.slope * x;
}

/* Columns x0 <= x < x1, and in each the rows top <= y < bottom. */
typedef struct DioWindow {
    int32_t x0, x1;
    DioLine top, bottom;
} DioWindow;

/* Whole numbers of columns and rows are the centres of pixels. */
typedef struct DioView {
    DioSpot eye; /* strictly inside its sector */
    DioVec2 forward;
    double focal_x, focal_y;
    double centre_x, horizon;
    int32_t columns;
} DioView;

/* `vector` . (the column's ray in plan, taken to a depth of 1). */
static inline DioLine dio_view_dot_ray(const DioView *view, DioVec2 vector) {
    double slope = dio_cross(view->forward, vector) / view->focal_x;
    return (DioLine){dio_dot(view->forward, vector) - slope * view->centre_x, slope};
}

/* The row at which an upright surface passes height z. */
static inline DioLine dio_view_row(const DioView *view, DioLine nearness, double z) {
    double scale = view->focal_y * (view->eye.z - z);
    return (DioLine){view->horizon + scale * nearness.at_zero, scale * nearness.slope};
}

typedef enum DioPart {
    DIO_PART_CEILING,
    DIO_PART_FLOOR,
    DIO_PART_UPPER, /* an upper step, or a solid band */
    DIO_PART_LOWER,
    DIO_PART_CEILING_SIDE, /* the side of the next sector's slope */
    DIO_PART_FLOOR_SIDE,
    DIO_PART_NOTHING, /* a gap in a broken map */
    DIO_PART_OPENING, /* not a surface: the beam passes a wall portal */
    DIO_PART_ROOM,    /* not a surface: the beam is in this sector */
} DioPart;

typedef struct DioHit {
    DioPart part;
    int32_t sector;
    const DioWall *wall; /* this and the rest apply only to parts of walls */
    const DioBand *band;
    DioLine nearness; /* 1 / depth */
} DioHit;

/* Returning false for an opening ends the beam there; otherwise the result is ignored. */
typedef bool DioBeamSink(void *context, const DioHit *hit, const DioWindow *window);

/* One thread's working memory. Empty when zeroed. */
typedef struct DioBeams {
    const DioLevel *level;
    DioView view; /* its horizon alone may change without a new aim */
    DioBeamSink *sink;
    void *context;
    uint64_t aim; /* marks the sectors projected for this view */
    DIO_LIST(struct DioProjected) projected;
    DIO_LIST(struct DioEdge) edges;
    DIO_LIST(struct DioEdge) candidates;
    DIO_LIST(struct DioBeam) waiting;
} DioBeams;

/* Makes room for a level, after which nothing here allocates. False when out of memory. */
bool dio_beams_reserve(DioBeams *beams, const DioLevel *level);
void dio_beams_aim(DioBeams *beams, const DioLevel *level, const DioView *view);
/* The surfaces handed to the sink tile the window exactly. */
void dio_beams_trace(DioBeams *beams, DioWindow window, DioBeamSink *sink, void *context);
void dio_beams_release(DioBeams *beams);

#endif
