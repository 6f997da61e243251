/* What the parts of the grammars' editor share. */
#ifndef DIO_KINDS_GRAMMAR_EDIT_EDITING_H
#define DIO_KINDS_GRAMMAR_EDIT_EDITING_H

#include "edit/plan.h"
#include "edit/ranges.h"
#include "kinds/grammar/edit/outline.h"
#include "kinds/grammar/world/town.h"

/* The first index is that of a shape in the city, or of a symbol in the grammar. */
enum { DIO_PICK_BLOCK = 1, DIO_PICK_SYMBOL };

#define DIO_REMARK_COLOR DIO_RGBA(150, 158, 175, 255)
#define DIO_RULE_COLOR DIO_RGBA(150, 205, 255, 255)

typedef struct DioConstantSlider {
    DioSliderRange first, range;
    bool is_held;
} DioConstantSlider;

typedef struct DioGrammarEditing {
    DioArena arena; /* of the sliders' names */
    DioNames slider_of_name;
    DIO_LIST(DioConstantSlider) sliders;
    uint32_t seeds_sown;

    bool is_held;       /* a slider is, so growth gets little time */
    bool was_cut_short; /* the last growth was, for want of time */
    int extensions;     /* how often more time has been asked for */
    bool blocks_differ; /* those that are selected are other blocks in the city just grown */

    /* In the world whose scenery has this id: the symbol that is lit, and the tints to show and to go back
     * to. */
    uint64_t lit_scenery;
    int32_t lit_symbol;
    DioRgb *lit_tints;
    const DioRgb *own_tints;
} DioGrammarEditing;

static inline const DioTown *dio_desk_town(const DioDesk *desk) {
    return desk->world ? desk->world->state : NULL;
}

/* growing.c */
DioSoundness dio_regrow(DioDesk *desk, const DioLoad *request, DioWorld **world);
void dio_regrow_for_longer(DioDesk *desk);

/* blocks.c */
DioPick dio_block_under(const DioDesk *desk, const DioPointer *pointer, int32_t *handle);
void dio_outline_blocks(const DioDesk *desk, DioPane pane, DioDrawList *list);
DioBounds dio_bounds_of_blocks(const DioDesk *desk, DioPick pick);
/* The index of the latest of this type in the selection, or DIO_NONE. */
int32_t dio_latest_selected(const DioDesk *desk, int32_t type);
/* Lights the blocks of the selected symbol and dims the rest; with none selected, puts their colours back. */
void dio_light_symbol(DioDesk *desk);
/* Selects this symbol in place of any other, or puts it out if it was. A selected block stays so. */
void dio_toggle_symbol(DioDesk *desk, int32_t symbol);

/* constants.c */
void dio_list_constants(DioDesk *desk, const DioWidgets *widgets);
void dio_sow_new_seed(DioDesk *desk);

/* rules.c */
void dio_list_selected_block(DioDesk *desk, const DioWidgets *widgets);
void dio_list_symbol_counts(DioDesk *desk, const DioWidgets *widgets);
const char *dio_grammar_file_name(const DioGrammarFile *file); /* without its folders */

#endif
