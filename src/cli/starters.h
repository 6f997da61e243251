/* The projects that `new` writes. The build gathers them from the starters.txt in each kind's folder. */
#ifndef DIO_CLI_STARTERS_H
#define DIO_CLI_STARTERS_H

#include "base/embedded.h"

typedef struct DioStarter {
    const char *kind, *name, *world;
} DioStarter;

extern const DioStarter dio_starters[];           /* ends with a NULL kind; a kind's first is its default */
extern const DioEmbeddedFile dio_starter_files[]; /* as NAME/PATH */

#endif
