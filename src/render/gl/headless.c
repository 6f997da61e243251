/* The backend that draws with no window: an EGL context, and a framebuffer that is read back. */
#include "render/gl/headless.h"

#include "world/backend.h"

#include <diorama/opengl.h>
#include <epoxy/egl.h>
#include <stdlib.h>

typedef struct Current {
    EGLDisplay display;
    EGLSurface draws, reads;
    EGLContext context;
} Current;

typedef struct Headless {
    EGLDisplay display; /* shared by the whole process, so it is never terminated */
    EGLContext context;
    DioGlPainter *painter;
    GLuint framebuffer, pixels;
    uint32_t width, height;
} Headless;

/* Gives whatever the program had current, to be put back. */
static bool enter(const Headless *headless, Current *before) {
    eglBindAPI(EGL_OPENGL_API);
    *before = (Current){eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
                        eglGetCurrentSurface(EGL_READ), eglGetCurrentContext()};
    return eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context);
}

static void leave(const Headless *headless, Current before) {
    eglMakeCurrent(before.context ? before.display : headless->display, before.draws, before.reads,
                   before.context);
}

static EGLDisplay open_display(void) {
    if (!epoxy_has_egl()) return EGL_NO_DISPLAY;
    EGLDisplay display = EGL_NO_DISPLAY;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (display && eglInitialize(display, NULL, NULL)) return display;
    display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return display && eglInitialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

static void destroy(void *state) {
    Headless *headless = state;
    Current before;
    if (headless->painter && enter(headless, &before)) {
        dio_gl_painter_destroy(headless->painter);
        leave(headless, before);
    }
    if (headless->context) eglDestroyContext(headless->display, headless->context);
    free(headless);
}

static void *create(DioReporter *reporter) {
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     3,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
    Headless *headless = calloc(1, sizeof *headless);
    if (!headless) return NULL;
    headless->display = open_display();
    if (headless->display && eglBindAPI(EGL_OPENGL_API))
        headless->context = eglCreateContext(headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    Current before;
    if (headless->context && enter(headless, &before)) {
        headless->painter = dio_gl_painter_create(reporter);
        glGenFramebuffers(1, &headless->framebuffer);
        glGenRenderbuffers(1, &headless->pixels);
        leave(headless, before);
    } else {
        dio_error(reporter, "no-opengl", DIO_NO_SPAN, "cannot start OpenGL 3.3 through EGL");
        dio_set_fix(reporter, "install libegl1, libegl-mesa0 and libgl1-mesa-dri, which need no GPU");
    }
    if (headless->painter) return headless;
    destroy(headless);
    return NULL;
}

static bool draw(void *state, const DioDrawList *list, DioImage *frame, DioReporter *reporter) {
    Headless *headless = state;
    Current before;
    if (!enter(headless, &before)) {
        dio_error(reporter, "no-opengl", DIO_NO_SPAN, "cannot make the OpenGL context current");
        return false;
    }
    if (headless->width != frame->width || headless->height != frame->height) {
        glBindRenderbuffer(GL_RENDERBUFFER, headless->pixels);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, list->width, list->height);
        glBindFramebuffer(GL_FRAMEBUFFER, headless->framebuffer);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, headless->pixels);
        headless->width = frame->width;
        headless->height = frame->height;
    }
    bool drawn = dio_gl_paint(headless->painter, list, false, reporter);
    glPixelStorei(GL_PACK_ROW_LENGTH, (GLint)(frame->stride / 4));
    if (drawn) glReadPixels(0, 0, list->width, list->height, GL_RGBA, GL_UNSIGNED_BYTE, frame->pixels);
    leave(headless, before);
    return drawn;
}

const DioGlPainter *dio_headless_painter(const void *state) {
    return ((const Headless *)state)->painter;
}

const DioBackend *dio_opengl(void) {
    static const DioBackend backend = {create, draw, destroy};
    return &backend;
}
