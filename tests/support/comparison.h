/* Comparing the renderer with the ray caster, and pictures with each other. */
#ifndef DIO_TEST_COMPARISON_H
#define DIO_TEST_COMPARISON_H

#include "support/cameras.h"

typedef struct Comparison {
    int cameras, samples, tolerance;
    bool awkward_places;
    bool from_start;                     /* the first camera is the player's */
    uint32_t width, height;              /* 0 takes a few odd sizes in turn */
    double least_for_one, least_for_all; /* percentages of the samples that must agree */
} Comparison;

void compare(DioWorld *world, Comparison how);

/* Gives each surface a colour of its own, and takes away things and grates. */
void name_surfaces_by_color(DioWorld *world);
void light_fully(DioLevel *level);
void drop_all_mipmaps(DioWorld *world);

bool same_pixels(const DioImage *a, const DioImage *b);
/* Converts a map, and requires a level with no error that draws the same pixels all over. */
void check_conversion(const char *path, const char *level_name, const DioWorld *original);

#endif
