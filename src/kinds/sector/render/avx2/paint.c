#include "kinds/sector/render/avx2/kernels.h"

const DioPaint dio_paint_avx2 = {
    .cover = dio_add_cover,
    .plan_columns = dio_avx2_plan_columns,
    .columns = dio_avx2_columns,
    .cutout = dio_avx2_cutout,
    .flat = dio_avx2_flat,
    .slope = dio_avx2_slope,
    .plane = dio_avx2_plane,
    .nearness = dio_avx2_nearness,
    .thing = dio_avx2_thing,
};
