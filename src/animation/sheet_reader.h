/* What the two halves of reading a sheet share. */
#ifndef DIO_ANIMATION_SHEET_READER_H
#define DIO_ANIMATION_SHEET_READER_H

#include "animation/sheet.h"
#include "document/schema.h"

/* One JSON file of a sheet that may have several. */
typedef struct DioSheetPack {
    DioReporter reporter;
    const DioNode *root;
    DioValue tags, animations;
    uint32_t first_frame, frame_count;
    bool timed; /* as Aseprite's are */
} DioSheetPack;

/* Fills in the clips of a sheet that has its frames. */
void dio_sheet_find_clips(DioSheet *sheet, DioArena *arena, DioSheetPack *packs, size_t pack_count);
/* The length of a frame's name without an ending such as ".png". */
size_t dio_frame_stem_length(const char *name);

/* Exports hold much that is for other programs, so their unknown keys are not reported. */
#define DIO_OPEN_SCHEMA(name, fields)                                                                        \
    { name, fields, DIO_COUNT(fields), true }

#endif
