/* The parts of the rule set `slopes`. */
#ifndef DIO_LEVEL2D_SLOPES_H
#define DIO_LEVEL2D_SLOPES_H

#include "kinds/level2d/side_on/side_on.h"

/* Each is a category's constructor. */
typedef void DioConstructor(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);
DioConstructor dio_add_block, dio_add_brick, dio_add_wood, dio_add_coin, dio_add_walker, dio_add_grower;

/* blocks.c */
void dio_strike(DioScene *scene, DioActor *actor, bool by_a_big_player);

/* grower.c: the player, who grows and shrinks. */
void dio_give(DioScene *scene, DioContent content);

#endif
