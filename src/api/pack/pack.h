/* Gathering a game, and exactly the files that it uses, into one file. */
#ifndef DIO_API_PACK_H
#define DIO_API_PACK_H

#include "api/doors.h"

typedef struct DioPackedFile {
    const char *name; /* in the pack */
    const char *path; /* NULL for the manifest, and for a folder that a path only passes through */
} DioPackedFile;

/* Empty when zeroed. */
typedef struct DioPacking {
    DioArena arena;
    const char *folder; /* the one asked for, or the first world's */
    DioAddress start;   /* with names in the pack for paths */
    DioWatch used;
    DIO_LIST(DioPackedFile) files; /* in order of name */
    size_t file_count;             /* of those that have a path */
    uint64_t size;
} DioPacking;

/* `game` is a folder or its first world. False on failure, which is reported and leaves `output` as it was.
 */
bool dio_pack(DioPacking *packing, const char *game, const DioLoadOptions *options, const char *output,
              DioDiagnostics *diagnostics);
/* Adds a line for each file in the folder that was not packed; one line stands for a whole folder. */
void dio_list_left_out(DioPacking *packing, const char *output, DioText *lines);
void dio_packing_release(DioPacking *packing);

/* The steps. Each gives NULL or false on failure, which is reported unless memory has run out. */

/* start.c */
const char *dio_find_first_world(const char *folder, const DioLoadOptions *options, DioArena *arena,
                                 DioReporter *reporter);
/* gather.c: tours the game, and fills in `start`, `used` and `files`. */
bool dio_gather_game(DioPacking *packing, DioAddress first, DioReporter *reporter);

#endif
