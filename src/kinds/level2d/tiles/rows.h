/* The text of a layer's rows: numbers with flip letters, or characters of a legend. */
#ifndef DIO_LEVEL2D_TILES_ROWS_H
#define DIO_LEVEL2D_TILES_ROWS_H

#include "kinds/level2d/tiles/catalogue.h"

/* Start one as `{.catalogue = catalogue, .reporter = reporter}`. */
typedef struct DioRowReader {
    const DioTileCatalogue *catalogue;
    DioReporter *reporter;
    bool has_legend;
    DIO_LIST(struct DioLegendEntry) legend; /* by character */
    DIO_LIST(DioTile) cells;                /* of the last row read */
    bool failed;                            /* memory ran out */
} DioRowReader;

/* Sets the legend for the rows that follow; NULL means none. */
void dio_rows_set_legend(DioRowReader *reader, const DioNode *legend);
/* Fills `cells`, up to the row's first fault, which is reported. */
void dio_rows_read(DioRowReader *reader, const DioNode *row);
void dio_rows_release(DioRowReader *reader);

/* Appends a tile as a row has it. */
void dio_tile_write(DioTile tile, DioText *text);

#endif
