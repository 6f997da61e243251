/* What stands still in a 3D world, for any renderer or exporter. Nothing in it changes once it is made. Units
 * are metres. Light follows three.js: a white sun of intensity pi shows a surface that faces it in its own
 * colour. */
#ifndef DIO_WORLD_SCENERY_H
#define DIO_WORLD_SCENERY_H

#include "assets/heightfield.h"
#include "assets/model.h"

enum { DIO_LOOK_LEVELS = 3 };

typedef struct DioModelLook {
    /* Finest first. The first is NULL if nothing is drawn; without the others, a renderer may make its own.
     */
    const DioModel *models[DIO_LOOK_LEVELS];
    double level_distances[DIO_LOOK_LEVELS - 1]; /* past each, the next model that exists is drawn */
    double max_distance;                         /* 0 means none */
    bool casts_shadow;
} DioModelLook;

typedef struct DioPiece {
    DioModelLook look;
    DioAffine local;
} DioPiece;

typedef struct DioPrefab {
    const DioPiece *pieces; /* there may be none */
    uint32_t piece_count;
    DioRgb map_color; /* in place of its scatter's, unless it is black */
} DioPrefab;

/* What a pose cannot hold: how far its Y and Z axes reach along the earlier ones, once scaled. */
typedef struct DioLean {
    float y_along_x, z_along_x, z_along_y;
} DioLean;

/* Copies of a few prefabs, in no order of place. There may be millions. */
typedef struct DioScatter {
    const DioPose *poses;
    const uint32_t *choices; /* each copy's prefab; NULL if it is always the first */
    size_t count;
    const DioPrefab *prefabs;
    uint32_t prefab_count;
    DioRgb map_color;     /* marks them where they are too small to see; black means no marks */
    const DioRgb *tints;  /* each copy's, which multiplies its base colours; NULL if all are white */
    const DioLean *leans; /* each copy's; NULL if none is sheared */
    bool is_blockwork;    /* the copies fit together, as flat pictures of them would not */
} DioScatter;

#define DIO_RGB_WHITE 0xFFFFFFU
static inline DioRgb dio_copy_tint(const DioScatter *scatter, size_t copy) {
    return scatter->tints ? scatter->tints[copy] : DIO_RGB_WHITE;
}

/* Where a copy's prefab goes. */
static inline DioAffine dio_copy_place(const DioScatter *scatter, size_t copy) {
    DioTransform pose = dio_pose_transform(&scatter->poses[copy]);
    DioAffine place = dio_affine_of(pose);
    if (!scatter->leans) return place;
    const DioLean *lean = &scatter->leans[copy];
    place.y = dio_add3(place.y, dio_rotate(pose.rotation, (DioVec3){lean->y_along_x, 0, 0}));
    place.z = dio_add3(place.z, dio_rotate(pose.rotation, (DioVec3){lean->z_along_x, lean->z_along_y, 0}));
    return place;
}

typedef struct DioLand {
    DioHeightfield field;
    const DioBitmap *texture; /* stretched over the square as the heightmap is; may be NULL */
    DioRgb color;             /* where there is neither a texture nor bands */
    /* Colours by height: `low` at 0, `mid` from `shore_height` and `high` from `snow_height`, both fractions
     * of the greatest height; and `rock` where 1 - normal.y passes the threshold, over `slope_softness`
     * either way. */
    bool has_bands;
    DioRgb low, mid, high, rock;
    double shore_height, snow_height, slope_threshold, slope_softness;
    double roughness, metalness, normal_strength;
    double levels, resolution; /* of the quadtree, and segments along a chunk; whole numbers */
    double lod_distance_ratio, lod_hysteresis, skirt_depth, skirt_width;
    double collision_resolution;
    bool wireframe, shows_chunk_borders;
} DioLand;

typedef struct DioWater {
    DioVec3 centre;
    double size, opacity, wave_speed, wave_scale;
    DioVec3 tint, underwater_color; /* linear */
    double underwater_density;
} DioWater;

typedef enum DioFogMode { DIO_FOG_EXPONENTIAL, DIO_FOG_EXPONENTIAL_SQUARED, DIO_FOG_LINEAR } DioFogMode;

typedef struct DioFog {
    int32_t mode; /* a DioFogMode */
    DioRgb color;
    double density, near, far;
    /* Mist that lies low, in patches, on top of that. */
    double height_falloff, base_height, volumetric_strength, noise_scale;
    int32_t quality; /* low, medium or high, from 0 */
} DioFog;

typedef struct DioSkyLight {
    DioRgb sky, ground;
    double intensity;
} DioSkyLight;

typedef struct DioSun {
    DioRgb color;
    double intensity;
    DioVec3 direction; /* towards it; of length 1 */
    bool casts_shadow;
    double shadow_map_size, distance; /* shadows are sharpest this far round the viewer */
} DioSun;

typedef struct DioSkybox {
    const DioBitmap *image; /* equirectangular; it adds to the sky's light */
    double rotation;        /* degrees */
    bool is_background;
} DioSkybox;

/* What a camera does to the picture; 0 is off. */
typedef struct DioEffects {
    bool filmic;                      /* tone mapping */
    double vignette, vignette_offset; /* darkness at the corners, and where it starts */
    double grain;                     /* opacity */
} DioEffects;

typedef struct DioScenery {
    uint64_t id; /* differs from that of any other scenery, so a renderer may keep what it works out */
    /* Unless they are 0: sceneries with the first in common share their models and pictures, and with the
     * second have equal lands and waters. */
    uint64_t assets_id, ground_id;
    const DioLand *lands;
    const DioWater *waters;
    const DioScatter *scatters;
    const DioSun *suns; /* the first that casts a shadow is the only one to */
    uint32_t land_count, water_count, scatter_count, sun_count;
    DioRgb sky_color;
    DioSkyLight sky_light; /* may have no intensity */
    DioSkybox skybox;      /* may have no image */
    const DioFog *fog;     /* may be NULL */
    DioEffects effects;
    DioBounds bounds; /* of the land, or with none of all that is in the world; never empty */
} DioScenery;

uint64_t dio_scenery_fresh_id(const DioScenery *scenery);

#endif
