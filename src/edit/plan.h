/* Between a pane's pixels and the world, and the marks that every kind's editor shares. */
#ifndef DIO_EDIT_PLAN_H
#define DIO_EDIT_PLAN_H

#include "edit/desk.h"

#define DIO_SELECTED_COLOR DIO_RGBA(255, 200, 64, 255)
#define DIO_HOVERED_COLOR DIO_RGBA(255, 255, 255, 220)
#define DIO_TOOL_COLOR DIO_RGBA(96, 220, 160, 255)
enum { DIO_GRAB_PIXELS = 6 };

DioVec2 dio_plan_to_pixel(const DioDesk *desk, DioVec2 at);
DioVec2 dio_plan_from_pixel(const DioDesk *desk, DioVec2 pixel);
DioBox dio_plan_in_view(const DioDesk *desk);
/* In an orbiting scene. False for a point behind the camera. */
bool dio_scene_to_pixel(const DioDesk *desk, DioVec3 point, DioVec2 *pixel);

/* To the grid if snapping is on, and else to as many decimals as the zoom can tell apart. */
double dio_snap(const DioDesk *desk, double value);
DioVec2 dio_snap_point(const DioDesk *desk, DioVec2 at);

void dio_plan_draw_grid(const DioDesk *desk, DioDrawList *list); /* if it is shown */
void dio_draw_handle(DioDrawList *list, DioVec2 pixel, DioColor color);
/* Centred, on a dark ground. */
void dio_draw_label(DioDrawList *list, const char *text, DioVec2 pixel, DioColor color);

#endif
