#include "kinds/terrain/spawn/sounding.h"

void dio_sound_ground_wide(const DioRelief *relief, DioTries *tries, size_t first, size_t count) {
    sound_ground(*relief, tries, first, count);
}
