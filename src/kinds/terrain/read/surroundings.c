/* The land, the water, the sky and the light. */
#include "kinds/terrain/read/reader.h"

enum { MOST_LANDS = 256, MOST_SUNS = 3 };
static const double DAYLIGHT = 2.5; /* times the lights' defaults, which alone make a dusk */

static size_t count_of(const DioSceneReader *reader, DioPart part) {
    size_t count = 0;
    for (size_t i = 0; i < reader->count; i++) count += reader->drafts[i].parts[part] != NULL;
    return count;
}

/* Where it is before anything is placed, as placing needs the ground. */
static DioVec3 origin_of(DioSceneReader *reader, const DioDraft *draft) {
    DioAffine world = DIO_IDENTITY;
    for (const DioDraft *step = draft; step; step = step->parent) {
        DioAffine local = dio_affine_of(step->element->local);
        world = dio_affine_product(&local, &world);
        if (step != draft && step->parts[DIO_PART_PLACE])
            dio_error(reader->reporter, "misplaced", draft->element->span,
                      "it cannot stand inside an object that has \"place\"");
    }
    dio_report_idle_turn(reader, draft, "a terrain");
    return world.origin;
}

static void choose_colors(const DioDraft *draft, DioLand *land) {
    DioRgb *const bands[] = {&land->mid, &land->low, &land->high, &land->rock};
    for (size_t i = 0; i < DIO_COUNT(bands); i++) {
        if (dio_written(draft, bands[i])) land->has_bands = true;
        if (!dio_written(draft, bands[i])) *bands[i] = i ? land->mid : land->color;
    }
}

static bool read_land(DioSceneReader *reader, const DioDraft *draft, DioTerrainRecord *record) {
    DioLand *land = &record->land;
    DioHeightfield *field = &land->field;
    field->origin = origin_of(reader, draft);
    field->smoothing = dio_clamp(field->smoothing, 0, 1);
    field->spread = dio_max(field->spread, 0.25);
    choose_colors(draft, land);
    land->texture = dio_read_picture(reader, draft, &record->texture);
    if (land->collision_resolution != 32 && land->collision_resolution != 64 &&
        land->collision_resolution != 128)
        dio_error(reader->reporter, "bad-number", dio_written_span(draft, &land->collision_resolution),
                  "\"collision-resolution\" takes 32, 64 or 128");
    if (record->heightmap && dio_written(draft, &record->seed))
        dio_warning(reader->reporter, "no-effect", dio_written_span(draft, &record->seed),
                    "\"seed\" has no effect beside \"heightmap\"");
    if (record->heightmap && dio_read_heights(reader, draft, &record->heightmap, field, true)) return true;
    /* In an editor, hills stand in for a heightmap that is missing. */
    return (!record->heightmap || reader->reuse) &&
           dio_make_hills(reader, dio_seed_of(reader, record->seed), field);
}

void dio_read_lands(DioSceneReader *reader) {
    DioScenery *scenery = &reader->scene->scenery;
    size_t count = count_of(reader, DIO_PART_TERRAIN);
    DioLand *lands = DIO_NEW(reader->arena, DioLand, count);
    scenery->lands = lands;
    reader->has_terrain = count > 0;
    for (const DioDraft *draft = reader->drafts; lands && draft < reader->drafts + reader->count; draft++) {
        DioTerrainRecord *record = dio_part(draft, DIO_PART_TERRAIN);
        if (!record) continue;
        dio_speak_of(reader, draft);
        if (scenery->land_count == MOST_LANDS) {
            dio_error(reader->reporter, "limit", draft->element->span,
                      "there are more terrains than the limit, %d", MOST_LANDS);
            return;
        }
        const DioWritten *size = dio_written(draft, &record->land.field.size);
        if (read_land(reader, draft, record) && !scenery->land_count && !(size && size->refused))
            reader->ground = &lands[0].field;
        lands[scenery->land_count++] = record->land;
    }
}

static DioWater water_of(DioSceneReader *reader, const DioDraft *draft, DioWaterRecord *record) {
    record->water.centre = draft->element->world.origin;
    if (dio_written(draft, &record->level) && fabs(record->level - record->water.centre.y) > 1e-6) {
        dio_warning(reader->reporter, "no-effect", dio_written_span(draft, &record->level),
                    "\"water-level\" is %g, but the water is at the height of its position, %g",
                    record->level, record->water.centre.y);
        dio_set_fix(reader->reporter, "give both the same height");
    }
    return record->water;
}

/* The element's part, unless enough others have had one. */
static void *if_wanted(DioSceneReader *reader, const DioDraft *draft, DioPart part,
                       size_t seen[DIO_PART_COUNT], size_t most) {
    if (!draft->parts[part] || seen[part]++ < most) return draft->parts[part];
    dio_warning(reader->reporter, "no-effect", draft->element->span,
                "this \"%s\" is ignored: a scene has at most %zu", dio_part_rows[part].schema.name, most);
    return NULL;
}

static DioSun sun_of(DioSceneReader *reader, const DioDraft *draft, DioSun sun) {
    sun.direction = dio_unit3(sun.direction);
    if (dio_length3(sun.direction) > 0) return sun;
    dio_warning(reader->reporter, "bad-number", draft->element->span,
                "the sun has no direction, and is put overhead");
    sun.direction = DIO_UP;
    return sun;
}

static void read_effects(DioSceneReader *reader, const DioDraft *draft, size_t seen[DIO_PART_COUNT]) {
    DioEffects *effects = &reader->scene->scenery.effects;
    const DioEffectRecord *tones = if_wanted(reader, draft, DIO_PART_TONEMAPPING, seen, 1);
    const DioEffectRecord *vignette = if_wanted(reader, draft, DIO_PART_VIGNETTE, seen, 1);
    const DioEffectRecord *noise = if_wanted(reader, draft, DIO_PART_NOISE, seen, 1);
    if (vignette) effects->vignette = vignette->amount;
    if (vignette) effects->vignette_offset = vignette->offset;
    if (noise) effects->grain = noise->amount;
    if (!tones) return;
    const char *mode = tones->mode ? tones->mode : "aces-filmic";
    effects->filmic = !dio_equal_ignoring_case(mode, "linear");
    if (effects->filmic && !dio_equal_ignoring_case(mode, "aces-filmic"))
        dio_warning(reader->reporter, "no-effect", dio_written_span(draft, &tones->mode),
                    "the mode \"%s\" is drawn as \"aces-filmic\"", mode);
}

static void read_sky(DioSceneReader *reader, const DioDraft *draft, size_t seen[DIO_PART_COUNT]) {
    DioScenery *scenery = &reader->scene->scenery;
    const DioSceneRecord *scene = dio_part(draft, DIO_PART_SCENE);
    const DioSkyboxRecord *skybox = if_wanted(reader, draft, DIO_PART_SKYBOX, seen, 1);
    const DioSkyLight *light = if_wanted(reader, draft, DIO_PART_SKY_LIGHT, seen, 1);
    const DioFog *fog = if_wanted(reader, draft, DIO_PART_FOG, seen, 1);
    if (scene && (draft == reader->drafts || dio_written(draft, &scene->sky)))
        scenery->sky_color = scene->sky;
    if (skybox) scenery->skybox = skybox->skybox;
    if (skybox) scenery->skybox.image = dio_read_picture(reader, draft, &skybox->url);
    if (light) scenery->sky_light = *light;
    if (fog) scenery->fog = fog;
}

void dio_read_surroundings(DioSceneReader *reader) {
    DioScenery *scenery = &reader->scene->scenery;
    DioWater *waters = DIO_NEW(reader->arena, DioWater, count_of(reader, DIO_PART_WATER));
    DioSun *suns = DIO_NEW(reader->arena, DioSun, MOST_SUNS);
    size_t seen[DIO_PART_COUNT] = {0};
    if (!waters || !suns) return;
    scenery->waters = waters;
    scenery->suns = suns;
    for (const DioDraft *draft = reader->drafts; draft < reader->drafts + reader->count; draft++) {
        if (draft->element->left_out) continue;
        dio_speak_of(reader, draft);
        DioWaterRecord *water = dio_part(draft, DIO_PART_WATER);
        const DioSun *sun = if_wanted(reader, draft, DIO_PART_SUN, seen, MOST_SUNS);
        if (water) waters[scenery->water_count++] = water_of(reader, draft, water);
        if (sun) suns[scenery->sun_count++] = sun_of(reader, draft, *sun);
        read_sky(reader, draft, seen);
        read_effects(reader, draft, seen);
    }
    if (seen[DIO_PART_SUN] || seen[DIO_PART_SKY_LIGHT]) return;
    dio_attributes_start(&dio_part_rows[DIO_PART_SKY_LIGHT].schema, &scenery->sky_light);
    dio_attributes_start(&dio_part_rows[DIO_PART_SUN].schema, &suns[scenery->sun_count++]);
    suns[0].direction = dio_unit3(suns[0].direction);
    suns[0].intensity *= DAYLIGHT;
    scenery->sky_light.intensity *= DAYLIGHT;
}
