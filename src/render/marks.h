/* The dots that stand, on a map, for copies too small to draw. */
#ifndef DIO_RENDER_MARKS_H
#define DIO_RENDER_MARKS_H

#include "render/throng.h"

/* Paints over a clear image of the whole view, top row first, with alpha multiplied in. Returns whether it
 * painted any. */
bool dio_paint_marks(const DioThrong *throng, const DioVista *vista, const DioView *view,
                     const DioImage *image);

#endif
