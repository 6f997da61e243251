#include "kinds/level2d/scene.h"

const DioRules dio_rpg_rules = {.name = "rpg", .categories = (const DioCategoryRule[]){{0}}, .y_up = false};
