/* Preloaded into a Doom port, this takes out its copy to the screen and its sleep, and times what is left.
 * PEER_TIMES names a file that gets the wall and CPU time of each frame, in ms. If PEER_FRAMES names a
 * folder, every frame whose number is a multiple of PEER_EVERY goes there as NUMBER.ppm. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_FRAMES = 4096 };

static double wall_ms[MOST_FRAMES], cpu_ms[MOST_FRAMES];
static int presented;

static double now_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

__attribute__((destructor)) static void write_times(void) {
    const char *path = getenv("PEER_TIMES");
    FILE *file = path && presented ? fopen(path, "w") : NULL;
    for (int i = 1; file && i < presented; i++)
        fprintf(file, "%f %f\n", wall_ms[i] - wall_ms[i - 1], cpu_ms[i] - cpu_ms[i - 1]);
    if (file) fclose(file);
}

static void write_frame(const SDL_Surface *frame, const char *folder) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%d.ppm", folder, presented);
    FILE *file = frame->format->palette ? fopen(path, "wb") : NULL;
    if (!file) return;
    fprintf(file, "P6 %d %d 255\n", frame->w, frame->h);
    for (ptrdiff_t y = 0; y < frame->h; y++)
        for (ptrdiff_t x = 0; x < frame->w; x++)
            fwrite(&frame->format->palette->colors[((const Uint8 *)frame->pixels)[y * frame->pitch + x]], 1,
                   3, file);
    fclose(file);
}

int SDL_LowerBlit(SDL_Surface *src, SDL_Rect *srcrect, SDL_Surface *dst, SDL_Rect *dstrect) {
    (void)srcrect, (void)dst, (void)dstrect;
    const char *folder = getenv("PEER_FRAMES");
    const char *every = getenv("PEER_EVERY");
    if (folder && every && presented % strtol(every, NULL, 10) == 0) write_frame(src, folder);
    return 0;
}

int SDL_UpdateTexture(SDL_Texture *texture, const SDL_Rect *rect, const void *pixels, int pitch) {
    (void)texture, (void)rect, (void)pixels, (void)pitch;
    return 0;
}

int SDL_RenderClear(SDL_Renderer *renderer) {
    (void)renderer;
    return 0;
}

int SDL_RenderCopy(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *srcrect,
                   const SDL_Rect *dstrect) {
    (void)renderer, (void)texture, (void)srcrect, (void)dstrect;
    return 0;
}

void SDL_Delay(Uint32 ms) {
    (void)ms;
}

void SDL_RenderPresent(SDL_Renderer *renderer) {
    (void)renderer;
    if (presented == MOST_FRAMES) return;
    wall_ms[presented] = now_ms(CLOCK_MONOTONIC);
    cpu_ms[presented++] = now_ms(CLOCK_THREAD_CPUTIME_ID);
}
