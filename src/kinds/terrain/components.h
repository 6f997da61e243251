/* What a scene's elements are made of, as it was read and checked. Each number is finite and in its range. */
#ifndef DIO_KINDS_TERRAIN_COMPONENTS_H
#define DIO_KINDS_TERRAIN_COMPONENTS_H

#include "base/source.h"
#include "world/scenery.h"

typedef enum DioRigidType {
    DIO_RIGID_DYNAMIC,
    DIO_RIGID_FIXED,
    DIO_RIGID_KINEMATIC_POSITION,
    DIO_RIGID_KINEMATIC_VELOCITY
} DioRigidType;

typedef struct DioRigidbody {
    int32_t type; /* a DioRigidType */
    double mass, gravity_scale, linear_damping, angular_damping;
    DioVec3 velocity, spin; /* radians a second */
} DioRigidbody;

typedef struct DioCollider {
    int32_t shape; /* a DioSolid */
    DioVec3 size;  /* the full extent before scaling, as dio_model_of_solid takes it */
    bool fitted;   /* to the entity's model and `margin`, in place of `size` */
    double margin, friction, restitution;
    bool is_sensor;
    DioVec3 centre; /* unless it is fitted */
} DioCollider;

typedef enum DioPreset {
    DIO_PRESET_FIRE,
    DIO_PRESET_SMOKE,
    DIO_PRESET_EXPLOSION,
    DIO_PRESET_SPARKS,
    DIO_PRESET_RAIN,
    DIO_PRESET_SNOW,
    DIO_PRESET_CUSTOM
} DioPreset;

typedef struct DioEmitter {
    int32_t preset; /* a DioPreset */
    double rate, lifetime, size;
    bool looping, playing;
    bool is_burst;
    double count; /* of a burst */
} DioEmitter;

typedef enum DioBehavior { DIO_BEHAVIOR_SEEK, DIO_BEHAVIOR_WANDER, DIO_BEHAVIOR_FLEE } DioBehavior;

typedef struct DioAgent {
    int32_t behavior; /* a DioBehavior */
    double max_speed, max_force;
    bool active;
    DioVec3 target;
    double range; /* a wanderer turns back this far from its start; 0 means nowhere */
} DioAgent;

typedef struct DioWalker {
    double speed, jump_height, rotation_speed;
} DioWalker;

/* Angles are in radians, but for the field of view, which is vertical and in degrees. */
typedef struct DioChaseCamera {
    bool follows; /* a FollowCamera, which alone uses the last four */
    double distance, min_distance, max_distance, pitch, yaw, offset_y, smoothness, fov;
    double yaw_smoothness, position_lag, auto_rotate_delay;
    bool auto_rotate;
} DioChaseCamera;

/* A spot shines along its entity's -Z. */
typedef struct DioLightSource {
    DioRgb color;
    double intensity, distance, decay, angle, penumbra; /* the angle is 0 for a point light */
    bool casts_shadow;
} DioLightSource;

/* A <Spot> or a <Door>. */
typedef struct DioLandmark {
    const char *leads_to; /* may be NULL */
    DioSpan span;         /* of that */
    const char *file;     /* that the span is in; NULL for the scene's */
    int32_t by_use;
    double radius, height, yaw; /* the last is in degrees, on top of its element's turn */
} DioLandmark;

typedef struct DioAudioSource {
    const char *url;
    DioBytes bytes; /* none if the file is missing */
    double volume;
    bool loop, playing, spatial;
    const char *event; /* it plays at each event of this name; may be NULL */
} DioAudioSource;

#endif
