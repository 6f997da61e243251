/* What the files of the property panel share. */
#ifndef DIO_EDIT_SHEET_H
#define DIO_EDIT_SHEET_H

#include "edit/desk.h"

/* One frame of the panel. A change is noted as it is made and committed at the end, so all of it is shown. */
typedef struct DioPropertySheet {
    DioDesk *desk;
    const DioWidgets *widgets;
    bool is_markup;
    DioArena arena;
    DioTouch touch;
    const char *label; /* of the step */
} DioPropertySheet;

/* The same table of each thing selected. The first is shown. */
typedef struct DioTables {
    const DioNode *const *items;
    size_t count;
} DioTables;

/* sheet.c */
const char *dio_sheet_print(DioPropertySheet *sheet, const char *format, ...)
    DIO_PRINTF(2, 3);                                               /* never NULL */
const char *dio_sheet_keep(DioPropertySheet *sheet, DioText *text); /* the same; it releases the text */
bool dio_sheet_same_key(const DioPropertySheet *sheet, const char *a, const char *b);
const DioNode *dio_sheet_find(const DioPropertySheet *sheet, const DioNode *table, const char *key);
void dio_sheet_note(DioPropertySheet *sheet, DioTouch touch, const char *verb, const char *key);
/* A NULL value takes the key out. */
void dio_sheet_put(DioPropertySheet *sheet, DioTables tables, const char *key, const DioNode *value,
                   DioTouch touch);
/* A line of text. Gives what was typed once it is done, and else NULL. */
const char *dio_sheet_ask(DioPropertySheet *sheet, DioLabel label, const char *shown);
/* Typed JSON, or else a string. NULL, having said why, for what starts as JSON and is not. */
const DioNode *dio_sheet_parse(DioPropertySheet *sheet, const char *typed);
void dio_sheet_show_raw(DioPropertySheet *sheet, DioTables tables, DioLabel label, const DioNode *node);

/* fields.c: any field but one of tables. */
void dio_sheet_show_field(DioPropertySheet *sheet, DioTables tables, const DioField *field);

#endif
