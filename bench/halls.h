/* A sector level of any size, with the textures of the example keep. */
#ifndef DIO_BENCH_HALLS_H
#define DIO_BENCH_HALLS_H

#include "base/text.h"

/* The level is a square of halls, each 5 by 5 sectors, with a doorway in each wall and a bush in some. */
enum { HALL = 5, CELL = 4 };

/* The doorways of a hall are never in line, so no view is longer than three halls. */
static inline bool is_open(int line, int along) {
    return line % HALL != 0 || along % HALL == (line / HALL % 2 ? 0 : HALL - 1);
}

static inline void add_wall(DioText *text, int columns, int count, int x, int y, bool open) {
    if (open && x >= 0 && y >= 0 && x < columns && y * columns + x < count) {
        dio_text_print(text, "{next = '%d', texture = 'brick 2,2'}, ", y * columns + x);
    } else {
        dio_text_print(text, "{texture = 'stone 4,4'}, ");
    }
}

static inline void write_halls(DioText *text, int columns, int count) {
    dio_text_print(text,
                   "player = {sector = '%d', x = 50, y = 50, z = 1.8}\nthings.bush = {texture = 'bush'}\n",
                   12 * columns + 12);
    for (int i = 0; i < count; i++) {
        int x = i % columns;
        int y = i / columns;
        dio_text_print(text, "[[sectors]]\nname = '%d'\nfloor = {z = 0.%d, texture = 'slabs 2,2'}\n", i,
                       (x + 2 * y) % 4);
        dio_text_print(text, "ceiling = {z = 4.%d, texture = 'beams 2,2'}\n", (x * y) % 5);
        if ((x + 3 * y) % 7 == 0)
            dio_text_print(text, "things = [{thing = 'bush', x = %d, y = %d, z = 0.8}]\n", CELL * x + 1,
                           CELL * y + 1);
        dio_text_print(text, "loops = [{name = 'border', v = [%d,%d, %d,%d, %d,%d, %d,%d], walls = [",
                       CELL * x, CELL * y, CELL * x + CELL, CELL * y, CELL * x + CELL, CELL * y + CELL,
                       CELL * x, CELL * y + CELL);
        add_wall(text, columns, count, x, y - 1, is_open(y, x));
        add_wall(text, columns, count, x + 1, y, is_open(x + 1, y));
        add_wall(text, columns, count, x, y + 1, is_open(y + 1, x));
        add_wall(text, columns, count, x - 1, y, is_open(x, y));
        dio_text_print(text, "]}]\n");
    }
}

#endif
