/* Drawing a world into memory. This needs no window and no GPU. */
#ifndef DIORAMA_RENDER_H
#define DIORAMA_RENDER_H

#include <diorama/image.h>
#include <diorama/world.h>

/* In a 2D level, `position` is the view's centre and its height in units (0 means the level's own), and the
 * angles are not used. */
typedef struct DioCamera {
    uint32_t struct_size;
    double position[3];
    double yaw;
    double pitch;        /* positive looks up; between -89 and 89 */
    double fov;          /* horizontal, between 1 and 179; 0 means 90 */
    double pixel_aspect; /* vertical stretch; 0 means the world's own */
    const char *sector;  /* picks among rooms that overlap; NULL finds the one at `position` */
    double lag;          /* what moves is drawn this far before the latest step, from 0 to 1 step */
} DioCamera;
#define DIO_CAMERA(...) ((DioCamera){.struct_size = sizeof(DioCamera), __VA_ARGS__})

/* Fills in the player's view. `blend`, from 0 to 1, runs from the step before to the latest one. */
DIO_API void dio_world_camera(const DioWorld *world, double blend, DioCamera *camera);

typedef struct DioRenderer DioRenderer;

enum {
    DIO_RENDER_FOR_PLAY = 1,  /* meshes are drawn as quickly as in a window, not as finely as for a still */
    DIO_RENDER_PATH_TRACE = 2 /* for 3D worlds; it needs no backend */
};

typedef struct DioRendererOptions {
    uint32_t struct_size;
    uint32_t thread_count;  /* 0 means one per core; never changes the picture */
    uint32_t width, height; /* up to 16,384; 0 means 1280 and 720 */
    const char *simd;       /* "scalar" or "avx2"; NULL means the fastest here; never changes the picture */
    const struct DioBackend *backend; /* dio_opengl() from opengl.h, which all but sector levels need */
    uint64_t flags;
    /* The rest are for path tracing. */
    uint64_t samples; /* for each pixel, up to 65,536; 0 means 16 */
    /* May be NULL. Called on the thread that renders, with a share that rises to 1 for each picture. */
    void (*progress)(void *context, double share);
    void *progress_context;
} DioRendererOptions;
#define DIO_RENDERER_OPTIONS(...)                                                                            \
    (&(DioRendererOptions){.struct_size = sizeof(DioRendererOptions), __VA_ARGS__})

/* NULL on failure. `options` may be NULL. */
DIO_API DioRenderer *dio_renderer_create(const DioRendererOptions *options, DioDiagnostics *diagnostics);
DIO_API void dio_renderer_destroy(DioRenderer *renderer); /* accepts NULL */
DIO_API const char *dio_renderer_simd(const DioRenderer *renderer);
DIO_API uint32_t dio_renderer_thread_count(const DioRenderer *renderer);

/* Both return the renderer's own frame, valid until its next call, or NULL on failure. Memory is kept from
 * frame to frame. A NULL camera means the player's view. */
DIO_API const DioImage *dio_render(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera,
                                   DioDiagnostics *diagnostics);
/* From above: the surroundings of `camera`, or the whole world if it is NULL. */
DIO_API const DioImage *dio_render_map(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera,
                                       DioDiagnostics *diagnostics);

#endif
