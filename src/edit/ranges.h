/* The ends of a slider for a number that has no range of its own. */
#ifndef DIO_EDIT_RANGES_H
#define DIO_EDIT_RANGES_H

#include <stdbool.h>

typedef struct DioSliderRange {
    double min, max;
} DioSliderRange;

/* From 0 to a round number at least twice the value, and as far the other way for a negative one. A fraction
 * that could be a share of something runs to 1. */
DioSliderRange dio_slider_range(double value, bool whole);

#endif
