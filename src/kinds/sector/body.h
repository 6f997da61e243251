/* An upright cylinder that collides with a level. It decides where to go; dio_trace then takes the eye
 * there, so whatever this gets wrong, the eye stays in the map. */
#ifndef DIO_SECTOR_BODY_H
#define DIO_SECTOR_BODY_H

#include "kinds/sector/level.h"

typedef struct DioBody {
    DioSpot eye;
    double stance; /* the eye's height over the feet; less when crouching */
} DioBody;

/* What the body finds around it. */
typedef struct DioClearance {
    double floor, ceiling; /* infinite if there is none near */
    double depth;          /* how far it is into the worst obstacle */
    DioVec2 out;           /* the way out of that one */
    DioVec2 uphill;        /* if the floor is too steep to walk up; else zero */
    bool squeezed;         /* there is less height than it needs */
} DioClearance;

static inline double dio_body_feet(const DioBody *body) {
    return body->eye.z - body->stance;
}

/* From the eye to the top of the head. */
static inline double dio_body_crown(const DioLevel *level) {
    return level->body.height - level->body.eye_height;
}

DioBody dio_body_at(const DioLevel *level, DioSpot eye);
DioClearance dio_body_clearance(const DioLevel *level, const DioBody *body);
/* Moves in plan, sliding along walls and rising onto steps. */
void dio_body_slide(const DioLevel *level, DioBody *body, DioVec2 move);
/* Puts the feet at a height, which must be within the body's clearance. */
void dio_body_lift(const DioLevel *level, DioBody *body, double feet, double stance);

#endif
