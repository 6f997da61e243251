/* Messages about a breed point at the line of the script that defines it. */
#ifndef DIO_WORLD_BREED_PLACE_H
#define DIO_WORLD_BREED_PLACE_H

#include "assets/store.h"
#include "world/stagehand.h"

/* Points a forked reporter at the breed's file, whose text it reads into `scratch` unless it is there
 * already. DIO_NO_SPAN where that cannot be read. */
DioSpan dio_breed_place(const DioBreed *breed, DioArena *scratch, DioReporter *reporter);

#endif
