/* Every attribute of a terrain scene, with its default, its range and its line of help. */
#include "kinds/terrain/read/records.h"

#define FIELD(member, name, type, ...) DIO_FIELD(RECORD, member, name, type, __VA_ARGS__)
#define ALIAS(member, name, type, ...) FIELD(member, name, type, __VA_ARGS__, .computed = true)
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FROM(least) .min = (least), .max = DIO_LARGEST_NUMBER
#define AT_LEAST(least) .min = (least), .max = DIO_NO_BOUND
#define ABOVE_ZERO .positive = true, .max = DIO_LARGEST_NUMBER
#define FRACTION .max = 1
#define SOLIDS .choices = WORDS("box", "sphere", "capsule")
#define GROUNDINGS                                                                                           \
    .choices = WORDS("none", "aabb"),                                                                        \
    .synonyms = WORDS("bounds", "aabb", "auto", "aabb", "0", "none", "false", "none", "no", "none")
#define SPREADS .choices = WORDS("linear", "discrete"), .synonyms = WORDS("continuous", "linear")
#define BODY_TYPES                                                                                           \
    .choices = WORDS("dynamic", "fixed", "kinematic-position", "kinematic-velocity"),                        \
    .synonyms = WORDS("static", "fixed", "kinematic", "kinematic-velocity")
#define PRESETS .choices = WORDS("fire", "smoke", "explosion", "sparks", "rain", "snow", "custom")

// clang-format off
#define RECORD DioLabels
static const DioField labels[] = {
    FIELD(name, "name", STRING, "A label, by which dumps, exports and checks know it."),
    FIELD(id, "id", STRING, "A label."),
    FIELD(tag, "tag", STRING, "A label."),
    FIELD(layer, "layer", STRING, "A label."),
    FIELD(role, "role", STRING, "A label for tools: visual, dynamic, static or kinematic."),
    FIELD(profile, "profile", STRING, "A set of defaults."),
    FIELD(script, "script", STRING, "A script for another engine, which is not run."),
    FIELD(weight, "weight", NUMBER, "On a template: how often it is picked, beside the others.", .initial = 1, ABOVE_ZERO),
};
#undef RECORD
#define RECORD DioTransformRecord
static const DioField transform[] = {
    FIELD(position, "pos", EXTENT, "Where it is, in its parent."),
    FIELD(euler, "euler", EXTENT, "Degrees about its own X, then Y, then Z."),
    ALIAS(euler, "rotation", EXTENT, "The same as euler."),
    FIELD(rot, "rot", NUMBERS, "Three numbers as euler, or four as a quaternion."),
    FIELD(scale, "scale", EXTENT, "Its size along each axis, as a factor.", .initial = 1),
};
#undef RECORD
#define RECORD DioPlaceRecord
static const DioField place[] = {
    FIELD(at, "at", PAIR, "Where on the ground: x and z.", .required = true),
    FIELD(base_y_offset, "base-y-offset", NUMBER, "Height above the ground."),
    FIELD(y_offset, "y-offset", NUMBER, "The same, where there is no base-y-offset."),
    FIELD(aligns, "align-to-terrain", BOOLEAN, "Tilts it with the ground.", .initial = 1),
    FIELD(grounding, "ground-align", CHOICE, "aabb rests each child model's base on it.", .initial = DIO_GROUND_AABB, GROUNDINGS),
    FIELD(max_slope, "max-slope-deg", NUMBER, "On steeper ground it is left out.", .initial = 90),
    FIELD(normal_step, "surface-epsilon", NUMBER, "Metres each way over which slope is measured.", .initial = 0.75),
};
#undef RECORD
#define RECORD DioRigidbody
static const DioField body[] = {
    FIELD(type, "body-type", CHOICE, "How it moves.", BODY_TYPES),
    ALIAS(type, "type", CHOICE, "The same as body-type.", BODY_TYPES),
    FIELD(mass, "mass", NUMBER, "In kilograms.", .initial = 1, FROM(0)),
    FIELD(gravity_scale, "gravity-scale", NUMBER, "A factor on gravity.", .initial = 1),
    FIELD(linear_damping, "linear-damping", NUMBER, "How quickly it slows.", FROM(0)),
    FIELD(angular_damping, "angular-damping", NUMBER, "How quickly it stops turning.", FROM(0)),
    FIELD(velocity, "vel", VECTOR, "Metres a second."),
    FIELD(spin, "rot-vel", VECTOR, "Radians a second."),
};
#undef RECORD
#define RECORD DioCollider
static const DioField collider[] = {
    FIELD(shape, "shape", CHOICE, "What others bump into.", SOLIDS),
    ALIAS(shape, "collider-shape", CHOICE, "The same, leaving what is drawn as it is.", SOLIDS),
    FIELD(size, "size", EXTENT, "The full extent. Without it, a model's collider is fitted.", .initial = 1, FROM(0)),
    FIELD(margin, "collider-margin", NUMBER, "Added on each side of a fitted collider.", .initial = 0.02),
    ALIAS(margin, "margin", NUMBER, "The same as collider-margin."),
    FIELD(friction, "friction", NUMBER, "0 is ice.", .initial = 0.5, FROM(0)),
    FIELD(restitution, "restitution", NUMBER, "1 is a perfect bounce.", FROM(0)),
    FIELD(is_sensor, "is-sensor", BOOLEAN, "Things pass through it, and it tells of that."),
};
#undef RECORD
#define RECORD DioShapeRecord
static const DioField shape[] = {
    FIELD(solid, "shape", CHOICE, "What is drawn.", SOLIDS),
    FIELD(size, "size", EXTENT, "The full extent; a sphere takes the first number.", .initial = 1, FROM(0)),
    FIELD(color, "color", COLOR, "Its colour.", .initial = 0xFFFFFF),
};
#undef RECORD
#define RECORD DioEmitter
#define PARTICLE_FIELDS \
    FIELD(lifetime, "lifetime", NUMBER, "Seconds that a particle lasts.", .initial = 2, FROM(0)), \
    FIELD(size, "size", NUMBER, "Metres across a particle.", .initial = 0.2, FROM(0)), \
    FIELD(playing, "playing", BOOLEAN, "Whether it emits.", .initial = 1)
static const DioField emitter[] = {
    FIELD(preset, "preset", CHOICE, "What the particles are like.", PRESETS),
    FIELD(rate, "rate", NUMBER, "Particles a second.", .initial = 20, FROM(0)),
    FIELD(looping, "looping", BOOLEAN, "Whether it goes on for ever.", .initial = 1),
    PARTICLE_FIELDS,
};
static const DioField burst[] = {
    FIELD(preset, "preset", CHOICE, "What the particles are like.", .initial = DIO_PRESET_EXPLOSION, PRESETS),
    FIELD(count, "count", NUMBER, "How many.", .initial = 100, FROM(0)),
    PARTICLE_FIELDS,
};
#undef RECORD
#define RECORD DioAgent
static const DioField agent[] = {
    FIELD(behavior, "behavior", CHOICE, "How it steers.", .choices = WORDS("seek", "wander", "flee")),
    FIELD(max_speed, "max-speed", NUMBER, "Metres a second.", .initial = 3, FROM(0)),
    FIELD(max_force, "max-force", NUMBER, "How sharply it can change course.", .initial = 10, FROM(0)),
    FIELD(active, "active", BOOLEAN, "Whether it moves.", .initial = 1),
    FIELD(target.x, "target-x", NUMBER, "What it seeks or flees."),
    FIELD(target.y, "target-y", NUMBER, "What it seeks or flees."),
    FIELD(target.z, "target-z", NUMBER, "What it seeks or flees."),
    FIELD(range, "range", NUMBER, "How far it wanders from its start; 0 is anywhere.", FROM(0)),
};
#undef RECORD
#define RECORD DioWalker
static const DioField walker[] = {
    FIELD(speed, "speed", NUMBER, "Metres a second, at a walk.", .initial = 5.3, FROM(0)),
    FIELD(jump_height, "jump-height", NUMBER, "In metres.", .initial = 2.3, FROM(0)),
    FIELD(rotation_speed, "rotation-speed", NUMBER, "Radians a second that it turns.", .initial = 10, FROM(0)),
};
#undef RECORD
#define RECORD DioChaseCamera
#define CAMERA_FIELDS(away, nearest, above, aim, easing) \
    FIELD(distance, "target-distance", NUMBER, "Metres from the player.", .initial = (away), FROM(0)), \
    FIELD(min_distance, "min-distance", NUMBER, "The nearest that it zooms.", .initial = (nearest), FROM(0)), \
    FIELD(max_distance, "max-distance", NUMBER, "The furthest that it zooms.", .initial = 25, FROM(0)), \
    FIELD(pitch, "target-pitch", NUMBER, "Radians above the player.", .initial = (above)), \
    FIELD(yaw, "target-yaw", NUMBER, "Radians round the player."), \
    FIELD(offset_y, "offset-y", NUMBER, "The height that it looks at, above the feet.", .initial = (aim)), \
    FIELD(smoothness, "smoothness", NUMBER, "How quickly it catches up.", .initial = (easing), FRACTION), \
    FIELD(fov, "fov", NUMBER, "Degrees from the top of the view to the bottom.", .initial = 75, .min = 1, .max = 170)
static const DioField follow[] = {
    CAMERA_FIELDS(6, 2, 0.35, 1.6, 0.25),
    FIELD(yaw_smoothness, "yaw-smoothness", NUMBER, "How quickly it swings round.", .initial = 0.07, FRACTION),
    FIELD(position_lag, "position-lag", NUMBER, "How far it trails.", .initial = 0.14, FROM(0)),
    FIELD(auto_rotate, "auto-rotate", BOOLEAN, "Whether it swings behind the player.", .initial = 1),
    FIELD(auto_rotate_delay, "auto-rotate-delay", NUMBER, "Seconds before it does.", .initial = 0.4, FROM(0)),
};
static const DioField orbit[] = {CAMERA_FIELDS(4, 1, DIO_PI / 6, 1.25, 0.5)};
#undef RECORD
#define RECORD DioLightSource
#define LIGHT_FIELDS \
    FIELD(color, "color", COLOR, "Its colour.", .initial = 0xFFFFFF), \
    FIELD(intensity, "intensity", NUMBER, "Its strength at one metre.", .initial = 1, FROM(0)), \
    FIELD(distance, "distance", NUMBER, "How far it reaches; 0 is no limit.", FROM(0)), \
    FIELD(decay, "decay", NUMBER, "The power of distance by which it fades.", .initial = 2, .max = 16), \
    FIELD(casts_shadow, "cast-shadow", BOOLEAN, "Has no effect: only the sun casts shadows.")
static const DioField point_light[] = {LIGHT_FIELDS};
static const DioField spot_light[] = {
    LIGHT_FIELDS,
    FIELD(angle, "angle", NUMBER, "Radians from its axis, -Z, to its edge.", .initial = DIO_PI / 3, .positive = true, .max = 3.15),
    FIELD(penumbra, "penumbra", NUMBER, "The share of that over which it fades.", FRACTION),
};
#undef RECORD
#define RECORD DioSkyLight
static const DioField sky_light[] = {
    FIELD(sky, "sky-color", COLOR, "Light from above.", .initial = 0x87CEEB),
    FIELD(ground, "ground-color", COLOR, "Light from below.", .initial = 0x4A4A4A),
    FIELD(intensity, "intensity", NUMBER, "Its strength.", .initial = 0.6, FROM(0)),
};
#undef RECORD
#define RECORD DioSun
static const DioField sun[] = {
    FIELD(color, "color", COLOR, "Its colour.", .initial = 0xFFFFFF),
    FIELD(intensity, "intensity", NUMBER, "Its strength.", .initial = 1, FROM(0)),
    FIELD(direction.x, "direction-x", NUMBER, "Towards the sun.", .initial = -1),
    FIELD(direction.y, "direction-y", NUMBER, "Towards the sun.", .initial = 2),
    FIELD(direction.z, "direction-z", NUMBER, "Towards the sun.", .initial = -1),
    FIELD(casts_shadow, "cast-shadow", BOOLEAN, "Whether things cast shadows in it.", .initial = 1),
    FIELD(shadow_map_size, "shadow-map-size", INTEGER, "Texels along a side of its shadows.", .initial = 4096, .min = 16, .max = 16384),
    FIELD(distance, "distance", NUMBER, "Metres round the viewer in which shadows are sharpest.", .initial = 30, ABOVE_ZERO),
};
#undef RECORD
#define RECORD DioSkyboxRecord
static const DioField skybox[] = {
    FIELD(url, "url", STRING, "An equirectangular image.", .required = true),
    FIELD(skybox.rotation, "rotation-deg", NUMBER, "Turns it about Y."),
    FIELD(skybox.is_background, "set-background", BOOLEAN, "Whether it is seen, besides giving light.", .initial = 1),
};
#undef RECORD
#define RECORD DioFog
static const DioField fog[] = {
    FIELD(mode, "mode", CHOICE, "How it thickens with distance.", .choices = WORDS("exponential", "exponential-squared", "linear")),
    FIELD(color, "color", COLOR, "Its colour.", .initial = 0x8899AA),
    FIELD(density, "density", NUMBER, "For each metre, in the exponential modes.", .initial = 0.015, FROM(0)),
    FIELD(near, "near", NUMBER, "Where linear fog starts.", .initial = 1),
    FIELD(far, "far", NUMBER, "Where it hides everything.", .initial = 1000),
    FIELD(height_falloff, "height-falloff", NUMBER, "How quickly mist thins with height.", .initial = 1, FROM(0)),
    FIELD(base_height, "base-height", NUMBER, "The height that mist lies at."),
    FIELD(volumetric_strength, "volumetric-strength", NUMBER, "How thick mist is.", .initial = 0.5, FROM(0)),
    FIELD(quality, "quality", CHOICE, "How finely mist is drawn.", .initial = 1, .choices = WORDS("low", "medium", "high")),
    FIELD(noise_scale, "noise-scale", NUMBER, "How small its patches are.", .initial = 1, FROM(0)),
};
#undef RECORD
#define RECORD DioWaterRecord
static const DioField water[] = {
    FIELD(water.size, "size", NUMBER, "The side of its square.", .initial = 256, ABOVE_ZERO),
    FIELD(level, "water-level", NUMBER, "Repeats the height in pos, which is what counts.", .initial = 5),
    FIELD(water.opacity, "opacity", NUMBER, "How much it hides.", .initial = 0.8, FRACTION),
    FIELD(water.tint.x, "tint-r", NUMBER, "Its colour.", .initial = 0.1, FRACTION),
    FIELD(water.tint.y, "tint-g", NUMBER, "Its colour.", .initial = 0.35, FRACTION),
    FIELD(water.tint.z, "tint-b", NUMBER, "Its colour.", .initial = 0.5, FRACTION),
    FIELD(water.wave_speed, "wave-speed", NUMBER, "How fast waves run.", .initial = 1),
    FIELD(water.wave_scale, "wave-scale", NUMBER, "How strong they are.", .initial = 0.3, FROM(0)),
    FIELD(water.underwater_color.x, "underwater-fog-color-r", NUMBER, "The colour from under it.", FRACTION),
    FIELD(water.underwater_color.y, "underwater-fog-color-g", NUMBER, "The colour from under it.", .initial = 0.05, FRACTION),
    FIELD(water.underwater_color.z, "underwater-fog-color-b", NUMBER, "The colour from under it.", .initial = 0.15, FRACTION),
    FIELD(water.underwater_density, "underwater-fog-density", NUMBER, "How murky it is.", .initial = 0.15, FROM(0)),
};
#undef RECORD
#define RECORD DioAudioSource
static const DioField sound[] = {
    FIELD(url, "url", STRING, "A sound file.", .required = true),
    FIELD(volume, "volume", NUMBER, "1 is as recorded.", .initial = 1, FROM(0)),
    FIELD(loop, "loop", BOOLEAN, "Whether it repeats."),
    FIELD(playing, "playing", BOOLEAN, "Whether it starts with the scene."),
    FIELD(spatial, "spatial", BOOLEAN, "Whether it comes from its place.", .initial = 1),
    FIELD(event, "event", STRING, "It plays at each event of this name."),
};
#undef RECORD
#define RECORD DioEffectRecord
static const DioField tonemapping[] = {FIELD(mode, "mode", STRING, "aces-filmic or linear.")};
static const DioField vignette[] = {
    FIELD(amount, "darkness", NUMBER, "At the corners.", .initial = 0.5, FROM(0)),
    FIELD(offset, "offset", NUMBER, "Where it starts.", .initial = 0.5, FROM(0)),
};
static const DioField noise[] = {FIELD(amount, "opacity", NUMBER, "Of the grain.", .initial = 0.05, FRACTION)};
#undef RECORD
#define RECORD DioModelRecord
static const DioField model[] = {
    FIELD(url, "url", STRING, "A .glb or .gltf file; or a picture, sheet or animator, which stands as a sprite."),
    ALIAS(url, "model-url", STRING, "The same as url."),
    FIELD(lod_urls, "lod-urls", STRING, "Up to three models, finest first."),
    FIELD(lod_url[0], "lod1-url", STRING, "A simpler model."),
    FIELD(lod_url[1], "lod2-url", STRING, "The simplest."),
    FIELD(look.level_distances[0], "lod-threshold-near", NUMBER, "Past this, the simpler one is drawn.", .initial = 40, FROM(0)),
    FIELD(look.level_distances[1], "lod-threshold-mid", NUMBER, "Past this, the simplest.", .initial = 120, FROM(0)),
    FIELD(look.max_distance, "max-distance", NUMBER, "Past this, nothing; 0 is no limit.", .computed = true, FROM(0)),
    FIELD(look.casts_shadow, "cast-shadow", BOOLEAN, "Whether it casts a shadow.", .initial = 1),
    FIELD(clip, "clip", STRING, "One of its animations, to loop; or the state that a sprite starts in."),
    FIELD(animator, "animator", STRING, "An .anim.json file that plays them."),
    FIELD(width, "width", NUMBER, "Of a sprite, in metres. Without it, the picture keeps its shape.", .computed = true, ABOVE_ZERO),
    FIELD(height, "height", NUMBER, "Of a sprite, in metres.", .computed = true, ABOVE_ZERO),
    FIELD(directional, "directional", BOOLEAN, "A sprite has a view for each of eight sides."),
};
#undef RECORD
#define RECORD DioLandmark
static const DioField landmark[] = {
    FIELD(leads_to, "to", STRING, "Where it leads: FILE, FILE#SPOT or #SPOT."),
    FIELD(by_use, "trigger", CHOICE, "What takes the player through.", .choices = WORDS("touch", "use")),
    FIELD(radius, "radius", NUMBER, "How far it reaches along x and z.", .initial = 1, FROM(0)),
    FIELD(height, "height", NUMBER, "How far it reaches upwards.", .initial = 2, FROM(0)),
    FIELD(yaw, "yaw", NUMBER, "Degrees left of -Z that one who arrives faces."),
};
#undef RECORD
#define RECORD DioTerrainRecord
static const DioField terrain[] = {
    FIELD(heightmap, "heightmap", STRING, "A PNG or JPEG whose top is the +Z edge. Without it there are rolling hills."),
    FIELD(seed, "seed", NUMBER, "Which hills.", .initial = 1, .min = -DIO_NO_BOUND, .max = DIO_NO_BOUND),
    FIELD(land.field.size, "world-size", NUMBER, "The side of its square.", .initial = 256, ABOVE_ZERO, .min = 0.001),
    FIELD(land.field.max_height, "max-height", NUMBER, "The height of white.", .initial = 50),
    FIELD(land.field.smoothing, "height-smoothing", NUMBER, "From 0 to 1.", .initial = 0.35),
    FIELD(land.field.spread, "height-smoothing-spread", NUMBER, "In texels; at least 0.25.", .initial = 1.25),
    FIELD(texture, "texture", STRING, "An image stretched over it."),
    FIELD(land.color, "base-color", COLOR, "Its colour without one.", .initial = 0x4A7A3A),
    FIELD(land.low, "color-low", COLOR, "Below shore-height.", .computed = true),
    FIELD(land.mid, "color-mid", COLOR, "Between the two heights.", .computed = true),
    FIELD(land.high, "color-high", COLOR, "Above snow-height.", .computed = true),
    FIELD(land.rock, "color-rock", COLOR, "Past slope-threshold.", .computed = true),
    FIELD(land.shore_height, "shore-height", NUMBER, "A fraction of max-height.", .initial = 0.15, FRACTION),
    FIELD(land.snow_height, "snow-height", NUMBER, "A fraction of max-height.", .initial = 0.75, FROM(0)),
    FIELD(land.slope_threshold, "slope-threshold", NUMBER, "0 is level and 1 upright.", .initial = 0.55, FRACTION),
    FIELD(land.slope_softness, "slope-softness", NUMBER, "How gradually rock begins.", .initial = 0.1, FRACTION),
    FIELD(land.roughness, "roughness", NUMBER, "0 is a mirror.", .initial = 0.85, FRACTION),
    FIELD(land.metalness, "metalness", NUMBER, "1 is metal.", FRACTION),
    FIELD(land.normal_strength, "normal-strength", NUMBER, "How strongly slopes are shaded.", .initial = 1, FROM(0)),
    FIELD(land.levels, "levels", INTEGER, "Levels of detail.", .initial = 6, .min = 1, .max = 16),
    FIELD(land.resolution, "resolution", INTEGER, "Segments along a chunk.", .initial = 64, .min = 2, .max = 256),
    FIELD(land.lod_distance_ratio, "lod-distance-ratio", NUMBER, "A chunk splits this many of its sides away.", .initial = 2, .positive = true, .max = 16),
    FIELD(land.lod_hysteresis, "lod-hysteresis", NUMBER, "A factor on that before it merges again.", .initial = 1.2, .min = 1, .max = 4),
    FIELD(land.skirt_depth, "skirt-depth", NUMBER, "Metres of the skirts that hide cracks.", .initial = 1, FROM(0)),
    FIELD(land.skirt_width, "skirt-width", NUMBER, "Their width, as a fraction of a chunk.", .initial = 0.015625, FRACTION),
    FIELD(land.collision_resolution, "collision-resolution", INTEGER, "32, 64 or 128: how finely a box feels the ground.", .initial = 64, .min = 32, .max = 128),
    FIELD(land.wireframe, "wireframe", BOOLEAN, "Shows the triangles."),
    FIELD(land.shows_chunk_borders, "show-chunk-borders", BOOLEAN, "Shows the chunks."),
};
#undef RECORD
#define RECORD DioGroupRecord
static const DioField group[] = {
    FIELD(count, "count", NUMBER, "How many.", .computed = true, AT_LEAST(1)),
    FIELD(density, "density-per-km2", NUMBER, "How many to a square kilometre.", .computed = true, AT_LEAST(0)),
    FIELD(count_min, "count-min", INTEGER, "The fewest.", .computed = true, AT_LEAST(0)),
    FIELD(count_max, "count-max", INTEGER, "The most.", .computed = true, AT_LEAST(0)),
    FIELD(seed, "seed", NUMBER, "The same seed gives the same places.", .initial = 1, .min = -DIO_NO_BOUND, .max = DIO_NO_BOUND),
    FIELD(region_min, "region-min", VECTOR, "A corner; y is not used."),
    FIELD(region_max, "region-max", VECTOR, "The opposite corner."),
    FIELD(pick, "pick-strategy", CHOICE, "How a template is chosen.", .choices = WORDS("random", "round-robin"), .synonyms = WORDS("round_robin", "round-robin")),
    FIELD(aligns, "align-to-terrain", BOOLEAN, "Tilts each with the ground."),
    FIELD(grounding, "ground-align", CHOICE, "aabb rests a model's base on the ground.", GROUNDINGS),
    FIELD(base_y_offset, "base-y-offset", NUMBER, "Height above the ground."),
    FIELD(scale_min, "scale-min", NUMBER, "The least factor on the template's scale.", .initial = 1),
    FIELD(scale_max, "scale-max", NUMBER, "The greatest.", .initial = 1),
    FIELD(scale_spread, "scale-distribution", CHOICE, "discrete needs scale-discrete.", SPREADS),
    FIELD(scales, "scale-discrete", NUMBERS, "Factors to choose from."),
    FIELD(random_yaw, "random-yaw", BOOLEAN, "Turns each at random."),
    FIELD(yaw_spread, "yaw-distribution", CHOICE, "discrete needs a list or a step.", SPREADS),
    FIELD(yaws, "yaw-discrete-deg", NUMBERS, "Angles to choose from."),
    FIELD(yaw_step, "yaw-step-deg", NUMBER, "Makes that list, from 0.", .computed = true, .positive = true, .max = 360),
    FIELD(normal_step, "surface-epsilon", NUMBER, "Metres each way over which slope is measured.", .initial = 0.75),
    FIELD(auto_step, "surface-epsilon-auto", BOOLEAN, "Makes that two texels, and at least 0.75."),
    FIELD(max_slope, "max-slope-deg", NUMBER, "The steepest ground.", .initial = 45),
    FIELD(attempts, "max-slope-attempts", NUMBER, "Places tried for each before it is dropped.", .initial = 32),
    FIELD(avoids_water, "avoid-water", BOOLEAN, "Keeps out of water."),
    FIELD(min_slope, "min-slope-deg", NUMBER, "The gentlest ground.", .max = 90),
    FIELD(min_height, "height-min", NUMBER, "The lowest ground.", .computed = true),
    FIELD(max_height, "height-max", NUMBER, "The highest ground.", .computed = true),
    FIELD(spacing, "min-spacing", NUMBER, "Metres between any two of them.", FROM(0)),
    FIELD(others_spacing, "min-spacing-others", NUMBER, "Metres from the instances of earlier groups.", FROM(0)),
    FIELD(avoids_overlaps, "avoid-overlaps", BOOLEAN, "Keeps its footprint off all earlier ones, and off colliders."),
    FIELD(footprint, "footprint-radius", NUMBER, "Before scaling; 0 is half the model's width.", FROM(0)),
    FIELD(mask, "density-mask", STRING, "An image over the terrain: white is dense, and black bare."),
    FIELD(cluster_count, "cluster-count", INTEGER, "Gathers them in this many clumps.", FROM(0)),
    FIELD(cluster_radius, "cluster-radius", NUMBER, "Of a clump.", .initial = 10, ABOVE_ZERO),
    FIELD(max_distance, "max-distance", NUMBER, "Past this they are not drawn; 0 is no limit.", FROM(0)),
    FIELD(instanced, "instanced", BOOLEAN, "Has no effect: whatever can be instanced is.", .initial = 1),
};
#undef RECORD
#define RECORD DioExclusionRecord
static const DioField exclusion[] = {
    FIELD(at, "at", PAIR, "Its centre, x and z, from its own position."),
    FIELD(radius, "radius", NUMBER, "Of a disc; or, with a size, a margin round that.", FROM(0)),
    FIELD(size, "size", PAIR, "Of a rectangle, along x and z.", FROM(0)),
};
#undef RECORD
#define RECORD DioGrammarRecord
static const DioField grammar[] = {
    FIELD(url, "url", STRING, "A .grammar file.", .required = true),
    FIELD(seed, "seed", NUMBER, "In place of the grammar's own.", .computed = true, .min = -DIO_NO_BOUND, .max = DIO_NO_BOUND),
    FIELD(defines, "define", STRING, "A property string that sets its constants, such as \"size: 40; lit: 0\"."),
    FIELD(max_slope, "max-slope-deg", NUMBER, "The steepest ground that it builds on.", .initial = 25, .max = 90),
    FIELD(avoids_water, "avoid-water", BOOLEAN, "Keeps out of water; without that, it stands on it.", .initial = 1),
    FIELD(clearance, "clearance", NUMBER, "Metres that groups and later grammars keep from it.", .initial = 1, FROM(0)),
};
#undef RECORD
#define RECORD DioSceneRecord
static const DioField scene[] = {
    FIELD(sky, "sky", COLOR, "The background.", .initial = 0x87CEEB),
    FIELD(for_browsers, "canvas", STRING, "For browsers."),
    FIELD(for_browsers, "resume-audio-on-user-gesture", STRING, "For browsers."),
};

#define ROW(part, name, fields, Record, other_name) [DIO_PART_##part] = {{name, fields, DIO_COUNT(fields)}, sizeof(Record), other_name}
#define EFFECT(part, name, fields, count) [DIO_PART_##part] = {{name, fields, count, true}, sizeof(DioEffectRecord)}
const DioPartRow dio_part_rows[DIO_PART_COUNT] = {
    ROW(LABELS, "labels", labels, DioLabels, NULL),
    ROW(TRANSFORM, "transform", transform, DioTransformRecord, NULL),
    ROW(PLACE, "place", place, DioPlaceRecord, NULL),
    ROW(BODY, "rigidbody", body, DioRigidbody, "body"),
    ROW(COLLIDER, "collider", collider, DioCollider, NULL),
    ROW(SHAPE, "mesh-renderer", shape, DioShapeRecord, "renderer"),
    ROW(EMITTER, "particle-system", emitter, DioEmitter, "particle-emitter"),
    ROW(BURST, "particle-burst", burst, DioEmitter, NULL),
    ROW(AGENT, "npc", agent, DioAgent, "steering-agent"),
    ROW(WALKER, "player", walker, DioWalker, NULL),
    ROW(FOLLOW, "follow-camera", follow, DioChaseCamera, NULL),
    ROW(ORBIT, "orbit-camera", orbit, DioChaseCamera, NULL),
    ROW(POINT_LIGHT, "point-light", point_light, DioLightSource, NULL),
    ROW(SPOT_LIGHT, "spot-light", spot_light, DioLightSource, NULL),
    ROW(SKY_LIGHT, "ambient-light", sky_light, DioSkyLight, NULL),
    ROW(SUN, "directional-light", sun, DioSun, NULL),
    ROW(SKYBOX, "skybox", skybox, DioSkyboxRecord, NULL),
    ROW(FOG, "fog", fog, DioFog, NULL),
    ROW(WATER, "water", water, DioWaterRecord, NULL),
    ROW(SOUND, "audio-source", sound, DioAudioSource, NULL),
    EFFECT(TONEMAPPING, "tonemapping", tonemapping, DIO_COUNT(tonemapping)),
    EFFECT(VIGNETTE, "vignette", vignette, DIO_COUNT(vignette)),
    EFFECT(NOISE, "noise", noise, DIO_COUNT(noise)),
    EFFECT(BLOOM, "bloom", noise, 0),
    EFFECT(SMAA, "smaa", noise, 0),
    ROW(MODEL, "model", model, DioModelRecord, NULL),
    ROW(LANDMARK, "spot", landmark, DioLandmark, NULL),
    ROW(TERRAIN, "terrain", terrain, DioTerrainRecord, NULL),
    ROW(GROUP, "spawn-group", group, DioGroupRecord, NULL),
    ROW(EXCLUSION, "spawn-exclusion", exclusion, DioExclusionRecord, NULL),
    ROW(GRAMMAR, "grammar", grammar, DioGrammarRecord, NULL),
    ROW(SCENE, "scene", scene, DioSceneRecord, NULL),
};

#define PART(part, name, help) {name, .type = DIO_FIELD_TABLE, help, .element = &dio_part_rows[DIO_PART_##part].schema}
static const DioField all_parts[] = {
    PART(SCENE, "Scene", "Holds a world."),
    PART(TERRAIN, "Terrain", "The ground."),
    PART(GROUP, "SpawnGroup", "Scatters copies of the elements in it."),
    PART(EXCLUSION, "SpawnExclusion", "Keeps all groups out of a place."),
    PART(GRAMMAR, "Grammar", "Grows a block grammar over the land."),
    PART(MODEL, "GLTFLoader", "A model. GLTFDynamic, Player, PlayerGLTF and NPC have these attributes too."),
    PART(MODEL, "Sprite", "A picture, a sheet or an animator, which stands upright and faces the camera."),
    PART(LANDMARK, "Spot", "A named place, to which doors lead."),
    PART(LANDMARK, "Door", "A spot that leads to another, in any file."),
    PART(BODY, "Rigidbody", "A body. GLTFDynamic and the parts have these attributes too."),
    PART(COLLIDER, "Collider", "A body's shape. GLTFDynamic and the parts have these attributes too."),
    PART(SHAPE, "MeshRenderer", "A drawn solid. The parts have these attributes too."),
    PART(EMITTER, "ParticleSystem", "A stream of particles."),
    PART(BURST, "ParticleBurst", "One puff of them."),
    PART(AGENT, "NPC", "Something that walks about."),
    PART(WALKER, "Player", "The player."),
    PART(FOLLOW, "FollowCamera", "A camera that swings behind the player."),
    PART(ORBIT, "OrbitCamera", "A camera that circles the player."),
    PART(POINT_LIGHT, "PointLight", "A lamp."),
    PART(SPOT_LIGHT, "SpotLight", "A cone of light."),
    PART(SKYBOX, "Skybox", "A picture of the sky."),
    PART(FOG, "Fog", "Fog and mist."),
    PART(WATER, "Water", "A square of water."),
    PART(SOUND, "AudioSource", "A sound."),
    PART(LABELS, "GameObject", "An empty entity. Any element has these attributes."),
    PART(TRANSFORM, "transform", "A property string, on any element."),
    PART(PLACE, "place", "A property string that sets a GameObject on the ground."),
    PART(SKY_LIGHT, "ambient-light", "A property string: light from the sky."),
    PART(SUN, "directional-light", "A property string: the sun."),
    PART(TONEMAPPING, "tonemapping", "A property string, on a camera."),
    PART(VIGNETTE, "vignette", "A property string, on a camera."),
    PART(NOISE, "noise", "A property string, on a camera."),
};
// clang-format on

const DioSchema dio_terrain_schema = {"terrain scene", all_parts, DIO_COUNT(all_parts)};
