#include "cli/cli.h"
#include "document/json_writer.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { DEFAULT_FRAMES = 240 };

static int compare_times(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double peak_mib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss / (1 << 20);
#else
    return (double)usage.ru_maxrss / (1 << 10);
#endif
}

static double in_ms(double seconds) {
    return round(seconds * 1e7) / 1e4;
}

static int print_figures(const DioCall *call, const DioShot *shot, const DioImage *frame,
                         const double *sorted, size_t count) {
    double median = in_ms((sorted[(count - 1) / 2] + sorted[count / 2]) / 2);
    double p99 = in_ms(sorted[(count * 99 + 99) / 100 - 1]);
    uint32_t threads = dio_renderer_thread_count(shot->renderer);
    DioText text = {0};
    if (!call->json.text) {
        dio_text_print(&text, "load    %.1f ms\nframe   %.3f ms median, %.3f ms p99, over %zu at %ux%u\n",
                       in_ms(shot->load_seconds), median, p99, count, frame->width, frame->height);
        dio_text_print(&text, "threads %u\nsimd    %s\nmemory  %.0f MiB at most\n", threads,
                       dio_renderer_simd(shot->renderer), peak_mib());
        return dio_print_result(call, &text);
    }
    DioJson json = dio_json_start(&text, false);
    dio_json_number(&json, "load_ms", in_ms(shot->load_seconds));
    dio_json_open_object(&json, "frame_ms");
    dio_json_number(&json, "median", median);
    dio_json_number(&json, "p99", p99);
    dio_json_close_object(&json);
    dio_json_number(&json, "threads", threads);
    dio_json_string(&json, "simd", dio_renderer_simd(shot->renderer));
    dio_json_number(&json, "peak_mib", round(peak_mib() * 10) / 10);
    dio_json_finish(&json);
    return dio_print_result(call, &text);
}

static int time_frames(const DioCall *call, DioShot *shot) {
    size_t count = call->frames.text ? (size_t)call->frames.numbers[0] : DEFAULT_FRAMES;
    double *times = calloc(count, sizeof *times);
    if (!times) dio_report_out_of_memory(&(DioReporter){.list = call->diagnostics});
    const DioImage *frame = times ? dio_shot_draw(shot, call) : NULL; /* the first frame allocates */
    for (size_t i = 0; frame && i < count; i++) {
        double started = dio_seconds_now();
        frame = dio_shot_draw(shot, call);
        times[i] = dio_seconds_now() - started;
        shot->camera.yaw += 360.0 / (double)count;
    }
    if (frame) qsort(times, count, sizeof *times, compare_times);
    int status = frame ? print_figures(call, shot, frame, times, count) : DIO_EXIT_BAD_INPUT;
    free(times);
    return status;
}

static int bench(const DioCall *call) {
    DioShot shot;
    int status = dio_shot_prepare(&shot, call);
    if (status == DIO_EXIT_OK) status = time_frames(call, &shot);
    dio_shot_release(&shot);
    return status;
}

const DioCommand dio_bench_command = {
    .name = "bench",
    .operands = "FILE",
    .summary = "Time loading, and drawing over a full turn of the camera.",
    .example = "diorama bench level.toml --size 1920x1080 --threads 1",
    .fewest = 1,
    .most = 1,
    .options = DIO_OPTIONS_JSON | DIO_OPTIONS_BENCH | DIO_OPTIONS_LENS | DIO_OPTIONS_SHOT | DIO_OPTIONS_INPUT,
    .run = bench,
};
