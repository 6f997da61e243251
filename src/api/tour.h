/* Visits every world that doors lead to, and checks the doors. */
#ifndef DIO_API_TOUR_H
#define DIO_API_TOUR_H

#include "api/doors.h"

/* Loads a game's first world and all that can be reached from it. Every file that they read is added to
 * `watch`, which may be NULL, with those that they looked for and missed. It reports the first world's
 * problems and the others' errors, and returns false if there was any error. */
bool dio_tour_game(const char *path, const DioLoadOptions *options, DioWatch *watch,
                   DioDiagnostics *diagnostics);

/* Remembers the worlds seen, so that each is loaded once however many doors and walks lead to it. Start one
 * as `{.finder.watch = watch}`. */
typedef struct DioTour {
    DioFinder finder;
    DIO_LIST(struct DioStop *) stops;
    size_t walks;
} DioTour;

/* As dio_tour_game, from a world that has been loaded with these options. They are the same for each walk. */
bool dio_tour_from(DioTour *tour, const DioWorld *start, const DioLoadOptions *options,
                   DioDiagnostics *diagnostics);
void dio_tour_release(DioTour *tour);

#endif
