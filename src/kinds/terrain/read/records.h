/* What the attributes of a scene's elements are read into: a record for each part of an element. */
#ifndef DIO_KINDS_TERRAIN_READ_RECORDS_H
#define DIO_KINDS_TERRAIN_READ_RECORDS_H

#include "document/attributes.h"
#include "kinds/terrain/components.h"

typedef struct DioLabels {
    const char *name, *id, *tag, *layer, *role, *profile, *script;
    double weight;
} DioLabels;

typedef struct DioTransformRecord {
    DioVec3 position, euler, scale;
    DioNumbers rot;
} DioTransformRecord;

enum { DIO_GROUND_NONE, DIO_GROUND_AABB };

typedef struct DioPlaceRecord {
    DioVec2 at;
    double base_y_offset, y_offset, max_slope, normal_step;
    bool aligns;
    int32_t grounding;
} DioPlaceRecord;

typedef struct DioModelRecord {
    const char *url, *lod_urls, *lod_url[DIO_LOOK_LEVELS - 1], *clip, *animator;
    DioModelLook look;
    double width, height;
    bool directional;
} DioModelRecord;

typedef struct DioShapeRecord {
    int32_t solid;
    DioVec3 size;
    DioRgb color;
} DioShapeRecord;

typedef struct DioSkyboxRecord {
    const char *url;
    DioSkybox skybox;
} DioSkyboxRecord;

typedef struct DioWaterRecord {
    DioWater water;
    double level;
} DioWaterRecord;

typedef struct DioTerrainRecord {
    const char *heightmap, *texture;
    double seed;
    DioLand land;
} DioTerrainRecord;

enum { DIO_PICK_RANDOM, DIO_PICK_ROUND_ROBIN };
enum { DIO_SPREAD_LINEAR, DIO_SPREAD_DISCRETE };

typedef struct DioGroupRecord {
    double count, density, count_min, count_max, seed;
    DioVec3 region_min, region_max;
    int32_t pick, grounding, scale_spread, yaw_spread;
    bool aligns, random_yaw, avoids_water, avoids_overlaps, auto_step, instanced;
    double base_y_offset, scale_min, scale_max, yaw_step, normal_step, max_slope, attempts;
    DioNumbers scales, yaws;
    double min_slope, min_height, max_height, spacing, others_spacing, footprint, cluster_count,
        cluster_radius;
    const char *mask;
    double max_distance;
} DioGroupRecord;

typedef struct DioExclusionRecord {
    DioVec2 at, size;
    double radius;
} DioExclusionRecord;

typedef struct DioGrammarRecord {
    const char *url, *defines;
    double seed, max_slope, clearance;
    bool avoids_water;
} DioGrammarRecord;

typedef struct DioSceneRecord {
    DioRgb sky;
    const char *for_browsers;
} DioSceneRecord;

typedef struct DioEffectRecord {
    const char *mode;
    double amount, offset;
} DioEffectRecord;

/* Each with its record. Those from the transform to the effects may also be written as attributes. */
typedef enum DioPart {
    DIO_PART_LABELS,    /* DioLabels */
    DIO_PART_TRANSFORM, /* DioTransformRecord */
    DIO_PART_PLACE,     /* DioPlaceRecord */
    DIO_PART_BODY,      /* DioRigidbody */
    DIO_PART_COLLIDER,  /* DioCollider */
    DIO_PART_SHAPE,     /* DioShapeRecord */
    DIO_PART_EMITTER,   /* DioEmitter, as is the next */
    DIO_PART_BURST,
    DIO_PART_AGENT,  /* DioAgent */
    DIO_PART_WALKER, /* DioWalker */
    DIO_PART_FOLLOW, /* DioChaseCamera, as is the next */
    DIO_PART_ORBIT,
    DIO_PART_POINT_LIGHT, /* DioLightSource, as is the next */
    DIO_PART_SPOT_LIGHT,
    DIO_PART_SKY_LIGHT,   /* DioSkyLight */
    DIO_PART_SUN,         /* DioSun */
    DIO_PART_SKYBOX,      /* DioSkyboxRecord */
    DIO_PART_FOG,         /* DioFog */
    DIO_PART_WATER,       /* DioWaterRecord */
    DIO_PART_SOUND,       /* DioAudioSource */
    DIO_PART_TONEMAPPING, /* DioEffectRecord, as are the next four */
    DIO_PART_VIGNETTE,
    DIO_PART_NOISE,
    DIO_PART_BLOOM,
    DIO_PART_SMAA,
    DIO_PART_MODEL,     /* DioModelRecord */
    DIO_PART_LANDMARK,  /* DioLandmark */
    DIO_PART_TERRAIN,   /* DioTerrainRecord */
    DIO_PART_GROUP,     /* DioGroupRecord */
    DIO_PART_EXCLUSION, /* DioExclusionRecord */
    DIO_PART_GRAMMAR,   /* DioGrammarRecord */
    DIO_PART_SCENE,     /* DioSceneRecord */
    DIO_PART_COUNT
} DioPart;
#define DIO_PART_BIT(part) ((uint32_t)1 << DIO_PART_##part)

typedef struct DioPartRow {
    DioSchema schema; /* its name is the attribute's; an open one has keys that do nothing here */
    size_t size;
    const char *other_name;
} DioPartRow;
extern const DioPartRow dio_part_rows[DIO_PART_COUNT];
/* Of `part="key: value"` or `part.key="value"`; DIO_PART_COUNT for any other name. */
DioPart dio_part_named(const char *attribute);

typedef struct DioRecipeRow {
    const char *name, *old_name;
    uint32_t parts;       /* besides the labels and the transform */
    const char *defaults; /* a property string; may be NULL */
    bool merges;
    bool is_sprite, is_door;
} DioRecipeRow;
extern const DioRecipeRow dio_recipes[];                /* ends with a NULL name */
const DioRecipeRow *dio_recipe_named(const char *name); /* NULL if none is built in */

typedef struct DioProfile {
    const char *name;
    const char *recipe; /* NULL for a group's */
    const char *defaults;
} DioProfile;
extern const DioProfile dio_profiles[]; /* the same */

extern const DioSchema dio_terrain_schema;

#endif
