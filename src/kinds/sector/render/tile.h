/* What one thread needs to draw one tile of a frame. Tiles share nothing that changes, and their
 * size is fixed, so the picture does not depend on the number of threads. */
#ifndef DIO_SECTOR_TILE_H
#define DIO_SECTOR_TILE_H

#include "base/space.h"
#include "kinds/sector/beams.h"
#include "kinds/sector/render/paint.h"

/* The direction of a column's ray, which only the sky needs. */
typedef struct DioBearing {
    double turns; /* right of straight ahead */
    double cosine, secant;
} DioBearing;

typedef struct DioScene {
    const DioLevel *level;
    DioView view;
    const DioPaint *paint;
    const DioBearing *bearings; /* for each column, and to the end of its tile */
    bool light_each_pixel;      /* in a small frame a block is too coarse a step for light */
} DioScene;

/* Windows that look alike, gathered to be painted in one go. */
typedef struct DioPending {
    DioCover cover;
    DioHit hit;
} DioPending;

enum { DIO_PENDING_SKY = DIO_PART_NOTHING + 1 };

typedef struct DioTile {
    DioPending pending[DIO_PENDING_SKY + 1]; /* by part, and one for the sky */
    DioColumns columns;
    DioCover spare_cover; /* left empty after each use */
    DioScene scene;       /* with its rows counted from the tile's top */
    DioTarget target;
    int32_t left, width; /* the frame's columns */
    uint64_t serial;     /* marks what this tile has met */
    DioBeams beams;
    DIO_LIST(struct DioBackdrop) backdrops;
    DIO_LIST(struct DioSighting) sightings; /* for each thing */
    DIO_LIST(int32_t) sighted;              /* the things that this tile met */
    DIO_LIST(struct DioGrate) grates;
    DIO_LIST(struct DioQuad) translucent;
    DIO_LIST(int32_t) order;
    DioRect overlaid; /* holds every thing, and every grate that is not a cutout */
    double deepest;   /* the farthest that any reaches */
    bool nearness_cleared, shows_sky;
} DioTile;

/* jobs.c: from the level's terms to the painters'. */

/* The points origin + s * s_axis + t * t_axis. */
typedef struct DioSheet {
    DioVec3 origin, s_axis, t_axis;
} DioSheet;

/* A wall's texture: (u, v) at the wall's start and height 0, and their rates along it and upwards. */
typedef struct DioWallMapping {
    const DioTexture *texture;
    DioVec2 at_start, per_length;
    double v_per_z;
} DioWallMapping;

typedef struct DioAmbience {
    double light, dimming;
} DioAmbience;

DioLinear dio_tile_line(const DioTile *tile, DioLine line);
DioLook dio_look_of(const DioScene *scene, const DioTexture *texture, DioAmbience ambience,
                    const DioLightmap *lightmap);
DioWallMapping dio_wall_mapping(const DioLevel *level, const DioHit *hit, const DioMaterial *material);
/* Sets the job's nearness, s and t. False if the sheet is seen edge on. */
bool dio_aim_plane(DioPlaneJob *job, const DioTile *tile, DioSheet sheet);
/* The wall from its start and height `top`; s = 1 is `length` along it and t = 1 is `height` down. */
DioSheet dio_wall_sheet(const DioWall *wall, double top, double length, double height);
bool dio_wall_plane(DioPlaneJob *job, const DioTile *tile, const DioHit *hit, DioWallMapping mapping,
                    DioSheet sheet);
void dio_flat_plane(DioPlaneJob *job, const DioTile *tile, const DioSector *sector, const DioFlat *flat);
DioWallJob dio_wall_job(const DioTile *tile, const DioHit *hit, DioWallMapping mapping, int32_t first_column);
DioFlatJob dio_flat_job(const DioTile *tile, const DioSector *sector, const DioFlat *flat);

/* sky.c */

void dio_sky_paint(DioTile *tile, const DioCover *cover, const DioMaterial *material);

/* surfaces.c: floors, ceilings and walls. */

void dio_cover_reset(DioCover *cover);
void dio_cover_clear(DioCover *cover); /* the same, for one that was reset before it was last used */
void dio_surfaces_add(DioTile *tile, const DioHit *hit, const DioWindow *window);
void dio_surfaces_finish(DioTile *tile);
bool dio_surface_is_sky(const DioLevel *level, const DioHit *hit);
/* What a hit shows, which for a bare step may be the flat beyond it. */
DioHit dio_surface_shown(const DioScene *scene, const DioHit *hit);
/* The nearness of what a hit shows: 0 for the sky. */
DioRamp dio_surface_nearness(const DioTile *tile, const DioHit *hit);

/* overlay.c: which things and grates go over the surfaces. */

bool dio_overlay_reserve(DioTile *tile, const DioLevel *level); /* false when out of memory */
void dio_overlay_begin(DioTile *tile);
void dio_overlay_note(DioTile *tile, const DioHit *hit, const DioWindow *window);
void dio_overlay_paint(DioTile *tile);
void dio_overlay_release(DioTile *tile);

/* things.c */

DioRect dio_thing_area(const DioTile *tile, const DioThing *thing);
void dio_thing_paint(DioTile *tile, const DioThing *thing, DioRect area);

/* quads.c */

enum { DIO_MOST_TRANSLUCENT = 1024 }; /* in a tile; more are sorted in batches */

typedef struct DioQuad {
    DioPlaneJob job; /* aimed at the sheet, whose t runs downwards if it is upright */
    DioRect area;
    DioSheet sheet;
} DioQuad;

DioRect dio_pixels_in(const DioTile *tile, DioBox box); /* `box` is in the frame's columns */
DioRect dio_sheet_area(const DioTile *tile, DioSheet sheet);
void dio_quad_paint(DioTile *tile, DioQuad *quad); /* one that is translucent waits for the finish */
/* Whether it is an upright rectangle with no translucent texel. Such a one can be painted within a window. */
bool dio_quad_is_cutout(DioSheet sheet, const DioTexture *texture);
void dio_quad_paint_in_window(DioTile *tile, DioQuad *quad, const DioWindow *window, DioHoles holes);
/* After dio_quad_paint: the part of it in `area` again, over a flat. */
void dio_quad_paint_sunk(DioTile *tile, DioQuad *quad, DioRect area, const DioHit *flat);
void dio_quads_finish(DioTile *tile);

#endif
