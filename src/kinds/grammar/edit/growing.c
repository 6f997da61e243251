/* Growing the city again after an edit, for no longer than someone at a window will wait. */
#include "edit/soundness.h"
#include "kinds/grammar/edit/editing.h"
#include "kinds/grammar/kind.h"

#include <string.h>
#include <time.h>

static const double HELD_SECONDS = 0.1, FIRST_SECONDS = 1;
enum { MOST_EXTENSIONS = 5 }; /* each gives four times as long */

typedef struct Patience {
    double until;
    bool ran_out;
    const DioLoadOptions *asked; /* which may have a hook of its own */
} Patience;

/* The thread's own time, so that a busy machine does not change what grows. */
static double seconds_worked(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool gives_up(uint64_t attempts, void *user) {
    Patience *patience = user;
    patience->ran_out |= attempts && seconds_worked() > patience->until;
    return (patience->asked->cancel && patience->asked->cancel(attempts, patience->asked->user)) ||
           patience->ran_out;
}

/* A call stands in the first column only where the first rule is taken for the start. */
static bool lacks_a_start(const DioDiagnostic *error) {
    return !strcmp(error->code, "no-start") || (!strcmp(error->code, "argument-count") && error->column == 1);
}

static bool wants_only_more_text(const DioDiagnostic *error) {
    return lacks_a_start(error) || !strcmp(error->code, "missing-file");
}

static bool suits_a_part(const DioDiagnostic *error) {
    return wants_only_more_text(error) || !strcmp(error->code, "unknown-symbol");
}

/* A file of parts may use symbols of the file that includes it. */
static DioSoundness judge(const DioDiagnostics *problems) {
    bool is_part = false;
    for (size_t i = 0; problems && i < dio_diagnostics_count(problems); i++)
        is_part |= lacks_a_start(dio_diagnostics_get(problems, i));
    return dio_judge_errors(problems, is_part ? suits_a_part : wants_only_more_text);
}

static bool blocks_differ(const DioDesk *desk, const DioCity *grown) {
    const DioTown *before = dio_desk_town(desk);
    for (size_t i = 0; before && i < desk->selection.count; i++) {
        DioPick pick = desk->selection.items[i];
        size_t shape = (size_t)pick.index[0];
        if (pick.type == DIO_PICK_BLOCK && shape < before->city->shapes.count &&
            (shape >= grown->shapes.count ||
             grown->shapes.items[shape].use != before->city->shapes.items[shape].use))
            return true;
    }
    return false;
}

DioSoundness dio_regrow(DioDesk *desk, const DioLoad *request, DioWorld **world) {
    DioGrammarEditing *editing = desk->state;
    double seconds = editing->is_held ? HELD_SECONDS : ldexp(FIRST_SECONDS, 2 * editing->extensions);
    Patience patience = {seconds_worked() + seconds, .asked = &request->options};
    DioLoad load = *request;
    load.options.flags |= DIO_LOAD_TRAILS;
    load.options.cancel = gives_up;
    load.options.user = &patience;
    *world = dio_world_create(&dio_grammar_kind);
    bool loaded = *world && dio_grammar_kind.load(*world, &load);
    const DioTown *town = *world ? (*world)->state : NULL;
    editing->was_cut_short = !loaded && patience.ran_out;
    if (loaded && town) {
        editing->blocks_differ = blocks_differ(desk, town->city);
        return DIO_SOUND;
    }
    if (editing->was_cut_short)
        dio_set_fix(load.reporter, "it took over %g s; M gives it more time", seconds);
    if (!load.reporter->error_count) dio_report_out_of_memory(load.reporter);
    /* What goes wrong in growing is a matter of the numbers, in a text that is well formed. */
    DioSoundness soundness = town && town->grammar ? DIO_UNFINISHED : judge(load.reporter->list);
    dio_world_destroy(*world);
    *world = NULL;
    return soundness;
}

void dio_regrow_for_longer(DioDesk *desk) {
    DioGrammarEditing *editing = desk->state;
    editing->extensions += editing->extensions < MOST_EXTENSIONS;
    dio_desk_reload(desk);
}
