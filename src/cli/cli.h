/* What the commands share. */
#ifndef DIO_CLI_H
#define DIO_CLI_H

#include "app/session.h"
#include "document/json_writer.h"

enum { DIO_EXIT_OK, DIO_EXIT_BAD_INPUT, DIO_EXIT_WRONG_CALL };

/* Which options a command takes. */
enum {
    DIO_OPTIONS_EVERYWHERE = 1,
    DIO_OPTIONS_JSON = 2,
    DIO_OPTIONS_LENS = 4,
    DIO_OPTIONS_SHOT = 8,
    DIO_OPTIONS_OUTPUT = 16,
    DIO_OPTIONS_PLAY = 32,
    DIO_OPTIONS_BENCH = 64,
    DIO_OPTIONS_INPUT = 128,
    DIO_OPTIONS_MOVIE = 256,
    DIO_OPTIONS_TRACE = 512,
    DIO_OPTIONS_CHECK = 1024,
};

typedef struct DioOption {
    const char *text; /* NULL if not given; a flag has its own name */
    double numbers[5];
    size_t count;
} DioOption;

typedef struct DioGrowthMeter {
    double started, shown_at; /* the first is 0 between growths */
} DioGrowthMeter;

typedef struct DioCall {
    const struct DioCommand *command;
    char **operands;
    size_t operand_count;
    DioDiagnostics *diagnostics; /* printed to standard error when the command ends */
    DioOption help, version, threads, seed, assets, level, base, game, define, max_instances;
    DioOption json, size, fov, pixel_aspect, camera, sector, time, map, output;
    DioOption path_trace, samples;
    DioOption record, input, headless, steps, dump, frames, seconds, fps;
    DioOption spot, saves, no_script;
    DioOption city_size, sun, why, grow;
    DioArena arena;
    const char **defines; /* from every --define and -d; the list ends with NULL */
    size_t define_count;
    DioGrowthMeter *growth;
} DioCall;

typedef struct DioCommand {
    const char *name, *operands, *summary, *example;
    size_t fewest, most; /* operands */
    unsigned options;
    int (*run)(const DioCall *call);
} DioCommand;

extern const DioCommand dio_check_command, dio_render_command, dio_play_command, dio_edit_command,
    dio_set_command, dio_bench_command, dio_convert_command, dio_export_command, dio_pack_command,
    dio_new_command, dio_schema_command;
extern const DioCommand *const dio_commands[]; /* ends with NULL */

/* run.c. The words are those after the program's name. Gives the exit status. */
int dio_run_command_line(char **words, size_t count);

/* options.c. Parsing moves the operands to the front of `words`. */
bool dio_parse_options(DioCall *call, char **words, size_t count);
void dio_print_options(unsigned groups);
/* Reports a mistake in the command line, and returns its exit status. */
int dio_wrong_call(const DioCall *call, const char *nearest, const char *format, ...) DIO_PRINTF(3, 4);

/* shared.c */
DioLoadOptions dio_load_options(const DioCall *call);
DioRendererOptions dio_renderer_options(const DioCall *call);
const DioKind *dio_kind_operand(const DioCall *call);     /* NULL after a wrong call */
int dio_print_result(const DioCall *call, DioText *text); /* and releases it */
/* Plays the session, or edits its file if it has no world yet. */
bool dio_run_in_window(const DioCall *call, DioSession *session);

double dio_seconds_now(void);

/* progress.c. A negative share takes the bar away. */
void dio_show_progress(double started, double share);
/* As DioLoadOptions.cancel, with a DioGrowthMeter. It never cancels, and is told 0 when growth has ended. */
bool dio_show_growth(uint64_t attempts, void *user);

/* counts.c, for a kind that grows. A trail goes to `json` if there is one. */
void dio_describe_symbols(DioText *text, const DioWorld *world);
void dio_describe_trail(DioText *text, DioJson *json, const DioWorld *world, size_t shape);

/* shot.c */
typedef struct DioShot {
    DioSession session;
    DioRenderer *renderer;
    DioCamera camera;
    double load_seconds;
    double started;
} DioShot;

int dio_shot_prepare(DioShot *shot, const DioCall *call); /* gives an exit status; release it either way */
void dio_shot_advance(DioShot *shot, const DioCall *call, double seconds); /* to this time, with its camera */
double dio_shot_seconds(const DioCall *call);                              /* how long a GIF runs */
const DioImage *dio_shot_draw(const DioShot *shot, const DioCall *call);
void dio_shot_release(DioShot *shot);

#endif
