/* The tags, as the parts that each is made of; and the profiles. */
#include "kinds/terrain/read/records.h"

_Static_assert(DIO_PART_COUNT <= 32, "a set of parts is a uint32_t");

#define HAS DIO_PART_BIT
#define PRIMITIVE (HAS(BODY) | HAS(COLLIDER) | HAS(SHAPE))

const DioRecipeRow dio_recipes[] = {
    {"GameObject", "entity"},
    {"Scene", "world", HAS(SCENE)},
    {"Terrain", NULL, HAS(TERRAIN)},
    {"SpawnGroup", "spawn-group", HAS(GROUP)},
    {"StaticSpawner", NULL, HAS(GROUP)},
    {"DynamicSpawner", NULL, HAS(GROUP)},
    {"SpawnExclusion", NULL, HAS(EXCLUSION)},
    {"Grammar", NULL, HAS(GRAMMAR)},
    {"GLTFLoader", "gltf-load", HAS(MODEL)},
    {"GLTFDynamic", "gltf-dynamic", HAS(MODEL) | HAS(BODY) | HAS(COLLIDER),
     "linear-damping: 0.2; angular-damping: 0.4"},
    {"Sprite", NULL, HAS(MODEL), .is_sprite = true},
    {"Spot", NULL, HAS(LANDMARK)},
    {"Door", NULL, HAS(LANDMARK), .is_door = true},
    {"dynamic-part", NULL, PRIMITIVE},
    {"static-part", NULL, PRIMITIVE, "body-type: fixed"},
    {"kinematic-part", NULL, PRIMITIVE, "body-type: kinematic-velocity"},
    {"ParticleSystem", "particle-emitter", HAS(EMITTER)},
    {"ParticleBurst", "particle-burst", HAS(BURST)},
    {"NPC", NULL, HAS(AGENT) | HAS(MODEL), .merges = true},
    {"Player", NULL, HAS(WALKER) | HAS(MODEL)},
    {"PlayerGLTF", "player-gltf", HAS(WALKER) | HAS(MODEL)},
    {"FollowCamera", "follow-camera", HAS(FOLLOW)},
    {"OrbitCamera", "orbit-camera", HAS(ORBIT)},
    {"PointLight", "point-light", HAS(POINT_LIGHT)},
    {"SpotLight", "spot-light", HAS(SPOT_LIGHT)},
    {"Skybox", "sky", HAS(SKYBOX)},
    {"Fog", NULL, HAS(FOG)},
    {"Water", NULL, HAS(WATER)},
    {"AudioSource", "audio-clip", HAS(SOUND)},
    {"Transform", NULL, HAS(TRANSFORM), .merges = true},
    {"Rigidbody", NULL, HAS(BODY), .merges = true},
    {"Collider", NULL, HAS(COLLIDER), .merges = true},
    {"MeshRenderer", "renderer", HAS(SHAPE), .merges = true},
    {NULL},
};

#define PLANT "align-to-terrain: 1; ground-align: aabb; base-y-offset: 0.02; random-yaw: 1; avoid-water: 1; "

const DioProfile dio_profiles[] = {
    {"none", NULL, ""},
    {"tree", NULL, PLANT "scale-min: 1.6; scale-max: 2.2; max-distance: 300"},
    {"foliage", NULL, PLANT "scale-min: 0.9; scale-max: 1.3; max-distance: 120"},
    {"physics-box", NULL, "base-y-offset: 0.425; random-yaw: 1; max-distance: 200"},
    {"gltf-crate", NULL,
     "base-y-offset: 0.35; random-yaw: 1; scale-min: 0.85; scale-max: 1.1; max-distance: 200"},
    {"place", NULL, "align-to-terrain: 1; ground-align: aabb; max-slope-deg: 90; max-slope-attempts: 1"},
    {"physics-crate", "dynamic-part", "shape: box; size: 0.85; color: #8b6914; mass: 1.2; restitution: 0.15"},
    {"gltf-crate", "GLTFDynamic", "mass: 1.5; friction: 0.55; collider-margin: 0.02; collider-shape: box"},
    {NULL},
};
