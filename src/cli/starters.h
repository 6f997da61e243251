/* The files of each kind's starter project, which the build embeds from examples/starters. */
#ifndef DIO_CLI_STARTERS_H
#define DIO_CLI_STARTERS_H

#include <stddef.h>

typedef struct DioStarterFile {
    const char *kind, *path;
    const unsigned char *bytes;
    size_t size;
} DioStarterFile;

/* Ends with a NULL kind. A project's world is its only file outside a folder. */
extern const DioStarterFile dio_starter_files[];

#endif
