/* Where a door leads, and where it is written. */
#ifndef DIO_API_DOORS_H
#define DIO_API_DOORS_H

#include "assets/finder.h"
#include "world/kind.h"

/* A door in a world's file or in its script. */
typedef struct DioDoorway {
    const char *leads_to; /* "FILE?LEVEL#SPOT", of which any part may be missing */
    const char *file;     /* that declares it */
    DioSpan span;         /* or DIO_NO_SPAN */
    uint32_t line;        /* in place of a span; or 0 */
} DioDoorway;

/* Gives the next door from `cursor`, which starts at 0, or returns false. The strings are the world's. */
bool dio_next_doorway(const DioWorld *world, size_t *cursor, DioDoorway *door);
/* Files an error at the door's own line. The reporter lends only its list and its count. */
void dio_doorway_error(DioReporter *reporter, const DioDoorway *door, const char *code, const char *format,
                       ...) DIO_PRINTF(4, 5);

/* What to load. */
typedef struct DioAddress {
    const char *path;
    DioLoadOptions options;
} DioAddress;

/* `from` is the path of the door's world, and `first` is how the game began: the options that are about one
 * file apply only to that one. The strings of `to` last as long as these and the finder do. False on failure,
 * which is reported. */
bool dio_follow_doorway(DioFinder *finder, const DioAddress *first, const char *from, const DioDoorway *door,
                        DioAddress *to, DioReporter *reporter);

#endif
