/* A sprite's frames as cards: flat models, which renderers turn towards the viewer. */
#ifndef DIO_ANIMATION_CARDS_H
#define DIO_ANIMATION_CARDS_H

#include "animation/facing.h"
#include "animation/guise.h"

enum { DIO_MAX_CARDS = 16384 }; /* different frames of one sprite */

typedef struct DioCards DioCards;

/* NULL after a report, or when out of memory. */
const DioCards *dio_cards_of(DioArena *arena, const DioMachine *machine, const DioGuiseWish *wish,
                             DioReporter *reporter);
const DioModel *dio_first_card(const DioCards *cards); /* from the front */
/* Gives a figure the card that the lens sees now, and mirrors it where that stands for the opposite view. */
void dio_choose_card(const DioCards *cards, const DioAnimators *set, DioAnimator animator,
                     const DioLens *lens, DioFigure *figure);

#endif
