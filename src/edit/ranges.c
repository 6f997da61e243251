#include "edit/ranges.h"

#include "base/geometry.h"

static const double FARTHEST = 1e30; /* well within a float */

static double round_up(double value) {
    double power = pow(10, floor(log10(value)));
    return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}

DioSliderRange dio_slider_range(double value, bool whole) {
    double size = dio_min(fabs(value), FARTHEST);
    bool is_share = !whole && size < 1 && (size >= 0.05 || size < 1 / FARTHEST);
    double end = is_share ? 1 : round_up(dio_max(2 * size, whole ? 10 : 0));
    return (DioSliderRange){value < 0 ? -end : 0, end};
}
