#include "assets/model.h"

const DioModel *dio_model_simplified(DioArena *arena, const DioModel *model, double share, double *error) {
    (void)arena, (void)share;
    *error = 0;
    return model;
}
