/* An export of Aseprite or TexturePacker: named frames, and the clips that its tags or names make of them. */
#ifndef DIO_ANIMATION_SHEET_H
#define DIO_ANIMATION_SHEET_H

#include "animation/name_index.h"
#include "animation/sprites.h"
#include "document/node.h"

typedef struct DioSheetFrame {
    DioFrame frame;
    const char *name;
    const char *image_path;
    double seconds;
} DioSheetFrame;

typedef struct DioSheetClip {
    const char *name;
    const uint32_t *frames; /* at least one */
    uint32_t frame_count;
    DioDirection direction;
    uint32_t passes; /* 0 for ever */
} DioSheetClip;

struct DioSheet {
    const DioSheetFrame *frames;
    const DioSheetClip *clips; /* at least one, and no two of one name */
    uint32_t frame_count, clip_count;
    DioNameIndex frame_names, clip_names;
};

bool dio_is_sheet(const DioNode *root);
/* The same as dio_sheet_read, for the reporter's file once it is parsed. */
const DioSheet *dio_sheet_from(DioStore *store, const DioNode *root, DioReporter *reporter);

extern const char *const dio_direction_names[]; /* ends with NULL */

/* Reports a frame that is not all within its bitmap, if it has one. */
bool dio_check_frame(const DioFrame *frame, DioSpan span, DioReporter *reporter);
/* Decodes the image at `path`, or reports at `span` why it cannot. */
const DioBitmap *dio_require_bitmap(DioStore *store, const char *path, DioSpan span, DioReporter *reporter);

#endif
