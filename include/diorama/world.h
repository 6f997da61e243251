/* Loading a world of any kind, asking about it and stepping it.
 * Positions are in the file's own axes and units, and angles in degrees. */
#ifndef DIORAMA_WORLD_H
#define DIORAMA_WORLD_H

#include <diorama/diagnostics.h>

typedef struct DioWorld DioWorld;

enum {
    DIO_LOAD_SEEDED = 1,    /* `seed` replaces a grammar's own even if it is 0 */
    DIO_LOAD_TRAILS = 2,    /* a grammar remembers which rules led to each shape */
    DIO_LOAD_UNSCRIPTED = 4 /* the script beside the file is not run */
};

typedef struct DioLoadOptions {
    uint32_t struct_size;
    uint32_t thread_count; /* 0 means one per core; never changes the world */
    const char *assets;    /* a folder searched before the usual ones */
    const char *level;     /* which map of a WAD, a GRP or an LDtk project; NULL means the first */
    const char *base;      /* the WAD that a PWAD extends */
    const char *game;      /* a 2D level's rule set; NULL leaves the choice to the file */
    uint64_t seed;         /* for a world that uses chance */
    const struct DioCategory *categories; /* your own, for a 2D level; see level2d.h */
    size_t category_count;
    const struct DioRecipe *recipes; /* your own, for a terrain scene; see terrain.h */
    size_t recipe_count;
    uint64_t max_instances; /* 0 means 20 million */
    const char *simd;       /* as in DioRendererOptions; never changes the world */
    uint64_t flags;
    /* The rest are for a grammar; see docs/cities.md. */
    const char *const *defines; /* each "NAME=NUMBER", replacing a constant; the list ends with NULL */
    const double *sun;          /* its azimuth, clockwise from -Z, and its elevation; NULL means afternoon */
    /* Asked every few milliseconds of growth, and told 0 attempts when that has ended; may be NULL. */
    bool (*cancel)(uint64_t attempts, void *user);
    void *user;
    /* These are for a game; see game.h. */
    const char *spot;  /* where the player starts, in place of the file's own start */
    const char *saves; /* the folder for saved progress; NULL keeps it only while the game runs */
} DioLoadOptions;
#define DIO_LOAD_OPTIONS(...) (&(DioLoadOptions){.struct_size = sizeof(DioLoadOptions), __VA_ARGS__})

/* Reports every problem that it finds, and returns NULL if any is an error. `options` may be NULL. */
DIO_API DioWorld *dio_world_load(const char *path, const DioLoadOptions *options,
                                 DioDiagnostics *diagnostics);
/* The same for a file already in memory. `path` names it in messages and says where its assets are. */
DIO_API DioWorld *dio_world_load_memory(const char *path, const void *bytes, size_t size,
                                        const DioLoadOptions *options, DioDiagnostics *diagnostics);
DIO_API void dio_world_destroy(DioWorld *world); /* accepts NULL */

/* "sector", "level2d", "animator", "terrain" or "grammar". */
DIO_API const char *dio_world_kind(const DioWorld *world);
DIO_API const char *dio_world_name(const DioWorld *world);

/* Input, by the names in docs/commands.md. Both return false for an unknown name or a value that is not
 * finite. An action holds until it is released. */
DIO_API bool dio_world_set_action(DioWorld *world, const char *action, bool held);
DIO_API bool dio_world_set_axis(DioWorld *world, const char *axis, double value);
/* Sets a parameter of an animator that is being previewed; other than 0 is true, and fires a trigger. A
 * grammar has "grow", which replays its growth over so many seconds. */
DIO_API bool dio_world_set_parameter(DioWorld *world, const char *name, double value);

DIO_API double dio_world_step_seconds(const DioWorld *world); /* 1/60; 1/50 on terrain; a 2D level's own */
/* Advances one fixed step. The same file and input give the same world. */
DIO_API void dio_world_step(DioWorld *world);
DIO_API double dio_world_time(const DioWorld *world); /* seconds stepped so far */

/* No string is NULL; one that does not apply is empty. */
typedef struct DioEntity {
    const char *name;
    const char *category; /* each kind has its own */
    const char *state;
    const char *sector;
    double position[3]; /* for the player of a sector level, the eye */
    uint32_t frame;
} DioEntity;

typedef struct DioEvent {
    uint64_t step;
    size_t entity; /* an index for dio_world_entity */
    const char *name;
} DioEvent;

/* Each returns NULL where there is no such item; a result is valid until the next step. */
DIO_API const DioEntity *dio_world_player(const DioWorld *world);
DIO_API const DioEntity *dio_world_entity(const DioWorld *world, size_t index);
DIO_API const DioEvent *dio_world_event(const DioWorld *world, size_t index); /* those of the last step */

#endif
