/* What a kind's loader checks of the breeds that its file uses. */
#ifndef DIO_WORLD_BREEDS_H
#define DIO_WORLD_BREEDS_H

#include "document/node.h"
#include "world/stagehand.h"

/* Warns of each key of the table that the script gives no default for. */
void dio_breed_check_properties(const DioBreed *breed, const DioNode *table, DioReporter *reporter);

#endif
