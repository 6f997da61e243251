/* The pixel loops. Each instruction set fills one DioPaint table, and all give the same bytes.
 *
 * A frame is painted in tiles, and a tile in blocks of 8 by 8 pixels, left to right and then down.
 * Here x and y count from the tile's corner. A "phase" is a place within one repeat of a texture as a 32-bit
 * fraction, so it wraps by itself for any image size. A "gain" is brightness from 0 to DIO_FULL_GAIN.
 */
#ifndef DIO_SECTOR_PAINT_H
#define DIO_SECTOR_PAINT_H

#include "base/simd.h"
#include "kinds/sector/level.h"
#include "kinds/sector/render/area.h"

#include <stdalign.h>

enum {
    DIO_BLOCK = 8,
    DIO_TILE_WIDTH = 192,
    DIO_TILE_HEIGHT = 216,
    DIO_GROUPS = DIO_TILE_WIDTH / DIO_BLOCK, /* columns of blocks */
    DIO_FULL_GAIN = 32767,
    DIO_PAST_LAST_ROW = 32767,
};

typedef struct DioTarget {
    uint32_t *pixels;
    ptrdiff_t stride; /* in pixels */
    float *nearness;  /* 1 / depth, in rows of DIO_TILE_WIDTH; filled only around things */
    int32_t height;
    ptrdiff_t ahead; /* from a pixel to its like in the tile that will probably be painted next */
} DioTarget;

/* The rows that one surface covers in each column. An unused column has DIO_PAST_LAST_ROW and 0. */
typedef struct DioCover {
    alignas(32) int32_t top[DIO_TILE_WIDTH];
    int32_t bottom[DIO_TILE_WIDTH];
    int32_t x0, x1;
} DioCover;

typedef struct DioLinear {
    float at_zero, slope;
} DioLinear;

typedef struct DioRamp {
    float at_zero, per_x, per_y;
} DioRamp;

typedef struct DioLook {
    DioTexture texture;
    const DioLightmap *lightmap; /* NULL where the light is even */
    /* At a depth, the light is `light` + min(glow / depth, DIO_MOST_GLOW) - dimming * depth, from `least`
     * to 1. */
    float light, glow, dimming, least;
    float blur, blur_squared;    /* texels a pixel spans: the larger of depth * one and depth^2 * the other */
    float fade_start, fade_rate; /* a rate of 0 is no fade */
    uint32_t fade_color;
} DioLook;

/* An upright surface. In a column, v and the lightmap's y run steadily down from the horizon. */
typedef struct DioWallJob {
    DioLook look;
    DioLinear nearness;
    DioLinear along;                           /* of the column, times nearness */
    DioLinear u, v, light_x;                   /* of `along`; in repeats and samples */
    float v_per_row, light_y, light_y_per_row; /* the rates are at a depth of 1 */
    float horizon;
} DioWallJob;

/* A level surface. In a row the depth is fixed, and a value is its `eye` + depth * its ray(x). */
typedef struct DioFlatAxis {
    float eye;
    DioLinear ray;
} DioFlatAxis;

typedef struct DioFlatJob {
    DioLook look;
    float horizon, depth_times_rows;
    DioFlatAxis u, v, light_x, light_y;
} DioFlatJob;

/* Any plane, with a division at each pixel. s and t are its own coordinates. */
typedef struct DioPlaneJob {
    DioLook look;
    DioRamp nearness, s, t;         /* of the pixel; s and t are times nearness */
    DioRamp u, v, light_x, light_y; /* of (s, t) */
    DioRamp ground;                 /* for DIO_PASS_SUNK: the nearness of a flat that hides nothing */
} DioPlaneJob;

/* A wall job worked out for each column. */
typedef struct DioColumns {
    alignas(32) int32_t first_texel[DIO_TILE_WIDTH];
    int32_t height[DIO_TILE_WIDTH];
    uint32_t phase[DIO_TILE_WIDTH]; /* at row 0 */
    uint32_t phase_step[DIO_TILE_WIDTH];
    int32_t gain[DIO_TILE_WIDTH]; /* in whatever form the instruction set likes */
    float nearness[DIO_TILE_WIDTH];
    uint32_t haze[DIO_TILE_WIDTH]; /* the fade's colour to add */
    float light_x[DIO_TILE_WIDTH], light_y[DIO_TILE_WIDTH], light_y_step[DIO_TILE_WIDTH];
} DioColumns;

/* What becomes of a texture's alpha. */
typedef enum DioHoles {
    DIO_NO_HOLES,
    DIO_HOLES,           /* it is 0 or 255, as for the next */
    DIO_HOLES_AND_DEPTH, /* only where it is nearer than what is there, which it then hides */
    DIO_BLENDED,         /* where it is nearer; the caller orders these far to near */
} DioHoles;

typedef enum DioThingPass {
    DIO_PASS_SOLID,       /* texels of full alpha, which hide what comes later */
    DIO_PASS_SUNK,        /* the same, and also over the job's ground */
    DIO_PASS_TRANSLUCENT, /* the rest, blended; the caller orders these far to near */
} DioThingPass;

typedef struct DioPaint {
    /* Adds the part of an area that lies between two lines, unless that would leave a gap in a column. */
    bool (*cover)(DioCover *cover, DioRect area, DioLinear top, DioLinear bottom);
    /* Keeps only what lies between two lines. */
    void (*trim)(DioCover *cover, DioLinear top, DioLinear bottom);
    void (*plan_columns)(DioColumns *columns, const DioCover *cover, const DioWallJob *job);
    void (*columns)(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                    const DioLook *look, DioHoles holes);
    void (*flat)(const DioTarget *target, const DioCover *cover, const DioFlatJob *job);
    /* Light, fade and mipmap are worked out at the edges of blocks for a slope, and at each pixel for a
     * plane. */
    void (*slope)(const DioTarget *target, const DioCover *cover, const DioPlaneJob *job);
    void (*plane)(const DioTarget *target, const DioCover *cover, const DioPlaneJob *job);
    void (*nearness)(const DioTarget *target, const DioCover *cover, DioRamp nearness);
    /* Draws the square 0 <= s, t <= 1, where it is nearer than what is there. */
    void (*thing)(const DioTarget *target, DioRect area, const DioPlaneJob *job, DioThingPass pass);
} DioPaint;

extern const DioPaint dio_paint_scalar;
extern const DioPaint dio_paint_vector; /* in the one instruction set that the build has */

#endif
