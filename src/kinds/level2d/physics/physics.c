#include "kinds/level2d/scene.h"

const DioRules dio_physics_rules = {
    .name = "physics", .categories = (const DioCategoryRule[]){{0}}, .y_up = true};
