/* From a grammar and a host's options to a city: constants, settings, compiling and growing. */
#include "base/limits.h"
#include "base/suggest.h"
#include "kinds/grammar/grow/grower.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_BUDGET = 10 * 1000 * 1000, ATTEMPTS_FOR_A_SHAPE = 5, BYTES_FOR_AN_ATTEMPT = 64 };

static uint64_t fnv1a(const char *name) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *name; name++) hash = (hash ^ (uint8_t)*name) * 0x100000001B3U;
    return hash;
}

static bool read_number(const char *text, double *number) {
    bool hexadecimal = text[0] == '0' && dio_lower(text[1]) == 'x' && text[2] &&
                       !text[2 + strspn(text + 2, "0123456789abcdefABCDEF")];
    if (hexadecimal) *number = (double)strtoull(text, NULL, 16);
    return hexadecimal || dio_parse_number(text, number);
}

static void read_define(DioCity *city, const char *define, double *values, bool *given,
                        DioReporter *reporter) {
    const DioGrammar *grammar = city->grammar;
    size_t length = strcspn(define, "=");
    DioSuggestion suggestion = {.wanted = dio_arena_string(&city->arena, define, length)};
    double value = 0;
    if (!suggestion.wanted) return;
    if (!define[length] || !read_number(define + length + 1, &value)) {
        dio_error(reporter, "bad-option", DIO_NO_SPAN, "a constant is set as NAME=NUMBER, not as \"%s\"",
                  define);
        return;
    }
    for (size_t i = 0; i < grammar->constants.count; i++) {
        dio_suggestion_offer(&suggestion, grammar->constants.items[i].name);
        if (strcmp(grammar->constants.items[i].name, suggestion.wanted) != 0) continue;
        values[i] = value;
        given[i] = true;
        return;
    }
    dio_error(reporter, "unknown-constant", DIO_NO_SPAN, "there is no constant \"%s\" to set",
              suggestion.wanted);
    dio_did_you_mean(reporter, suggestion.best);
}

static bool find_constants(DioGrowth *growth, DioReporter *reporter) {
    DioCity *city = growth->city;
    const DioGrammar *grammar = city->grammar;
    double *values = DIO_NEW(&city->arena, double, grammar->constants.count);
    bool *given = DIO_NEW(&city->arena, bool, grammar->constants.count);
    if (!values || !given) return false;
    size_t errors = reporter->error_count;
    for (const char *const *define = growth->options.defines; define && *define; define++)
        read_define(city, *define, values, given, reporter);
    city->constants = growth->evaluator.constants = growth->evaluator.scope.parameters = values;
    for (size_t i = 0; i < grammar->constants.count; i++) {
        growth->evaluator.key = dio_key(growth->seed, fnv1a(grammar->constants.items[i].name));
        growth->evaluator.draws = 0;
        if (!given[i]) values[i] = dio_evaluate(&growth->evaluator, &grammar->constants.items[i].value);
    }
    return !city->arena.failed && reporter->error_count == errors;
}

static bool are_finite(const double *numbers, size_t count) {
    for (size_t i = 0; numbers && i < count; i++)
        if (!isfinite(numbers[i])) return false;
    return true;
}

static bool read_host_space(DioGrowth *growth, DioReporter *reporter) {
    const double *bounds = growth->options.bounds;
    if (growth->options.frame)
        memcpy(&growth->first_frame, growth->options.frame, sizeof growth->first_frame);
    if (bounds) memcpy(&growth->bounds, bounds, sizeof growth->bounds);
    const char *problem =
        !are_finite(growth->options.frame, 12) || dio_affine_determinant(&growth->first_frame) == 0
            ? "the first frame is flat, or is not finite"
        : bounds && !(bounds[0] < bounds[3] && bounds[1] < bounds[4] && bounds[2] < bounds[5])
            ? "the bounds are empty"
            : NULL;
    if (problem) dio_error(reporter, "bad-option", DIO_NO_SPAN, "%s", problem);
    return !problem;
}

static bool read_settings(DioGrowth *growth, DioReporter *reporter) {
    const DioGrammar *grammar = growth->city->grammar;
    DioGrowOptions *options = &growth->options;
    if (!options->max_shapes || options->max_shapes > INT32_MAX)
        options->max_shapes = options->max_shapes ? INT32_MAX : DIO_MAX_INSTANCES;
    uint64_t usual = options->max_shapes > DIO_MAX_INSTANCES ? options->max_shapes : DIO_MAX_INSTANCES;
    if (!options->max_attempts) options->max_attempts = ATTEMPTS_FOR_A_SHAPE * usual;
    double budget = grammar->budget ? dio_evaluate(&growth->evaluator, grammar->budget) : DEFAULT_BUDGET;
    growth->budget =
        budget < (double)options->max_attempts ? (uint64_t)dio_max(budget, 0) : options->max_attempts;
    /* So a runaway that has not asked for a larger budget stops well within a gigabyte. */
    double paid_for = dio_clamp((double)growth->budget, DEFAULT_BUDGET, 1e15);
    if (!options->max_bytes) options->max_bytes = BYTES_FOR_AN_ATTEMPT * (uint64_t)paid_for;
    double bounds[] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (uint32_t i = 0; i < grammar->bounds.count && i < DIO_COUNT(bounds); i++)
        bounds[i] = dio_evaluate(&growth->evaluator, &grammar->bounds.items[i]);
    memcpy(&growth->bounds, bounds, sizeof bounds);
    return read_host_space(growth, reporter);
}

static bool prepare(DioGrowth *growth, DioProgram *program, DioReporter *reporter) {
    DioCity *city = growth->city;
    const DioGrammar *grammar = city->grammar;
    city->counts = DIO_NEW(&city->arena, DioSymbolCount, grammar->symbols.count);
    for (; city->counts && city->symbol_count < grammar->symbols.count; city->symbol_count++)
        city->counts[city->symbol_count].symbol = grammar->symbols.items[city->symbol_count].name;
    return city->counts && find_constants(growth, reporter) && read_settings(growth, reporter) &&
           !growth->evaluator.fault &&
           dio_grammar_review(grammar, city->constants, grammar->bounds.count || growth->options.bounds,
                              growth->siting, reporter) &&
           dio_compile(program, city);
}

DioCity *dio_grow_city_on(DioGrammar *grammar, const DioGrowOptions *options, DioSiting *siting,
                          DioReporter *reporter) {
    size_t errors = reporter->error_count;
    DioProgram program = {0};
    DioCity *city = dio_grammar_check(grammar, reporter) ? calloc(1, sizeof *city) : NULL;
    DioGrowth growth = {
        &program, city, {sizeof(DioGrowOptions)}, .first_frame = DIO_IDENTITY, .siting = siting};
    dio_copy_sized(&growth.options, options);
    growth.options.keep_trails |= siting != NULL;
    growth.seed = growth.options.has_seed ? growth.options.seed : grammar->seed;
    growth.evaluator = (DioEvaluator){
        .ground = growth.options.ground, .user = growth.options.user, .scope.frame = &growth.first_frame};
    if (city) city->grammar = grammar;
    bool ready = city && prepare(&growth, &program, reporter);
    if (ready) dio_run_growth(&growth);
    if (city) dio_report_fault(&growth, reporter);
    if (ready && !growth.evaluator.fault && !(siting && siting->refusals))
        dio_report_barrenness(&growth, reporter);
    if (!ready && reporter->error_count == errors) dio_report_out_of_memory(reporter);
    dio_arena_release(&program.arena);
    if (ready && growth.evaluator.fault != DIO_FAULT_MEMORY) {
        city->partial = growth.evaluator.fault != DIO_FAULT_NONE;
        return city;
    }
    dio_city_destroy(city);
    return NULL;
}

DioCity *dio_grow_city(DioGrammar *grammar, const DioGrowOptions *options, DioReporter *reporter) {
    return dio_grow_city_on(grammar, options, NULL, reporter);
}

DioCity *dio_grammar_build(DioGrammar *grammar, const DioGrowOptions *options, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics,
                            .file = grammar && grammar->main ? grammar->main->path : NULL};
    if (!grammar) dio_error(&reporter, "bad-option", DIO_NO_SPAN, "there is no grammar to grow");
    return grammar ? dio_grow_city(grammar, options, &reporter) : NULL;
}
