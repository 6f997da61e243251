/* Brings a city that grew on the level down onto its plot's hills. */
#ifndef DIO_KINDS_GRAMMAR_SETTLE_SETTLE_H
#define DIO_KINDS_GRAMMAR_SETTLE_SETTLE_H

#include "kinds/grammar/grow/siting.h"

/* The shapes that are bent to the ground, as models in the outer world's space. */
typedef struct DioPaving {
    const DioModel *const *models;
    uint32_t model_count;
    size_t shape_count; /* they are the city's last */
} DioPaving;

/* Moves the city's frames into the outer world, drops what cannot stand, adds foundations and tells the plot
 * what is covered. False after an error, or when out of memory. */
bool dio_settle(DioGrammar *grammar, DioCity *city, const DioSiting *siting, DioPaving *paving,
                DioReporter *reporter);

#endif
