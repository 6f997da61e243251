/* Shortest paths round the solids, by A* on a grid of half a unit. */
#ifndef DIO_RPG_PATH_H
#define DIO_RPG_PATH_H

#include "kinds/level2d/rpg/rpg.h"

enum { DIO_RPG_MOST_TURNS = 8 };

/* The places where a path turns, with the next one last. Of a longer path it holds the start. */
typedef struct DioRpgPath {
    DioVec2 turns[DIO_RPG_MOST_TURNS];
    int32_t count;
} DioRpgPath;

typedef struct DioRpgSearch DioRpgSearch;
DioRpgSearch *dio_rpg_search_create(DioArena *arena); /* NULL when out of memory */

/* For a box whose centre is to get to `goal`. A search looks at a bounded number of places, whatever the
 * level's size; where those hold no path, the path is empty. */
DioRpgPath dio_rpg_find_path(DioRpgSearch *search, const DioScene *scene, DioBox box, DioVec2 goal,
                             uint32_t obstacles);

#endif
