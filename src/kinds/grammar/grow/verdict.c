/* What is said of a growth that failed, or came to nothing. */
#include "kinds/grammar/grow/grower.h"

enum { BUSIEST_NAMED = 3 };

static void add_lineage(const DioGrowth *growth, DioReporter *reporter) {
    DioLineage lineage = growth->lineage;
    const uint32_t symbols[] = {(uint32_t)lineage.newer, (uint32_t)(lineage.newer >> 32),
                                (uint32_t)lineage.older, (uint32_t)(lineage.older >> 32)};
    size_t count = 0;
    while (count < DIO_COUNT(symbols) && symbols[count]) count++;
    if (count) dio_add_to_message(reporter, "; in %s", count == DIO_COUNT(symbols) ? "... > " : "");
    while (count--)
        dio_add_to_message(reporter, "%s%s", growth->city->counts[symbols[count] - 1].symbol,
                           count ? " > " : "");
}

/* The one with the most attempts after `last`, or NULL. */
static const DioSymbolCount *next_busiest(const DioCity *city, const DioSymbolCount *last) {
    const DioSymbolCount *best = NULL;
    for (const DioSymbolCount *count = city->counts; count < city->counts + city->symbol_count; count++) {
        bool later =
            !last || count->attempts < last->attempts || (count->attempts == last->attempts && count > last);
        if (later && count->attempts > (best ? best->attempts : 0)) best = count;
    }
    return best;
}

static void report_limit(const DioGrowth *growth, DioReporter *reporter) {
    const DioCity *city = growth->city;
    const DioEvaluator *evaluator = &growth->evaluator;
    const DioSymbolCount *busy = next_busiest(city, NULL);
    DioWhere where = busy ? city->grammar->symbols.items[busy - city->counts].where : evaluator->where;
    bool own_budget = evaluator->fault != DIO_FAULT_SHAPES && growth->budget < growth->options.max_attempts;
    if (evaluator->fault == DIO_FAULT_BUDGET)
        dio_grammar_error(reporter, "limit", where, "growth stopped at %s of %llu attempts",
                          own_budget ? "its budget" : "the limit", (unsigned long long)growth->budget);
    if (evaluator->fault == DIO_FAULT_SHAPES)
        dio_grammar_error(reporter, "limit", where, "growth stopped at the limit of %.0f shapes",
                          evaluator->value);
    if (evaluator->fault == DIO_FAULT_BYTES)
        dio_grammar_error(reporter, "limit", where,
                          "growth stopped at the limit of %.0f bytes of working memory", evaluator->value);
    if (evaluator->fault == DIO_FAULT_MEMORY)
        dio_grammar_error(reporter, "out-of-memory", where, "out of memory: growth stopped at %zu shapes",
                          city->shapes.count);
    for (int i = 0; busy && i < BUSIEST_NAMED; i++, busy = next_busiest(city, busy))
        dio_add_to_message(reporter, "%s \"%s\" (%llu)", i ? "," : "; the most tried:", busy->symbol,
                           (unsigned long long)busy->attempts);
    dio_set_fix(reporter, "end it with \"limit\", \"if\" or bounds, or %s",
                evaluator->fault == DIO_FAULT_MEMORY ? "give it more memory"
                : own_budget                         ? "raise \"budget\""
                                                     : "raise --max-instances");
}

void dio_report_fault(const DioGrowth *growth, DioReporter *reporter) {
    DioWhere where = growth->evaluator.where;
    double value = growth->evaluator.value;
    if (growth->evaluator.fault == DIO_FAULT_MEMORY && !next_busiest(growth->city, NULL)) {
        dio_report_out_of_memory(reporter);
        return;
    }
    switch (growth->evaluator.fault) {
    case DIO_FAULT_NONE: return;
    case DIO_FAULT_NOT_FINITE:
        dio_grammar_error(reporter, "bad-number", where, "this is not finite: it comes to %s",
                          isnan(value) ? "no number" : "infinity");
        break;
    case DIO_FAULT_ZERO_SCALE: dio_grammar_error(reporter, "bad-number", where, "this scales by zero"); break;
    case DIO_FAULT_COLOR:
        dio_grammar_error(reporter, "bad-number", where, "a colour runs from 0 to 0xFFFFFF, and this is %g",
                          value);
        break;
    case DIO_FAULT_WEIGHT:
        dio_grammar_error(reporter, "bad-number", where, "this weight is negative: it comes to %g", value);
        break;
    case DIO_FAULT_SOLID:
        dio_grammar_error(reporter, "bad-number", where,
                          "each side of a solid must be above 0, and one is %g", value);
        break;
    case DIO_FAULT_FRAME:
        dio_grammar_error(reporter, "bad-number", where,
                          "its place or its scale has grown too large to be finite");
        break;
    case DIO_FAULT_CANCELLED: dio_grammar_error(reporter, "cancelled", where, "growth was cancelled"); break;
    default: report_limit(growth, reporter); break;
    }
    add_lineage(growth, reporter);
}

static void add_reasons(const DioSymbolCount *count, DioReporter *reporter) {
    const uint64_t refusals[] = {count->over_limit, count->out_of_bounds, count->collided};
    static const char *const reasons[] = {"at its limit", "out of bounds", "in collision"};
    for (size_t i = 0, said = 0; i < DIO_COUNT(refusals); i++)
        if (refusals[i])
            dio_add_to_message(reporter, "%s %llu %s", said++ ? "," : ":", (unsigned long long)refusals[i],
                               reasons[i]);
}

void dio_report_barrenness(const DioGrowth *growth, DioReporter *reporter) {
    const DioCity *city = growth->city;
    const DioNext *start = city->grammar->start;
    if (start->type == DIO_NEXT_SYMBOL && !city->counts[start->index].placed) {
        dio_grammar_warning(reporter, "refused", start->where,
                            "the start, \"%s\", is refused, so nothing grows",
                            city->counts[start->index].symbol);
        add_reasons(&city->counts[start->index], reporter);
        return;
    }
    for (size_t i = 0; i < city->symbol_count; i++) {
        const DioSymbolCount *count = &city->counts[i];
        if (!count->attempts || count->placed) continue;
        dio_grammar_warning(reporter, "refused", city->grammar->symbols.items[i].where,
                            "\"%s\" is refused every time", count->symbol);
        add_reasons(count, reporter);
    }
    if (!city->shapes.count && !city->markers.count)
        dio_grammar_warning(reporter, "empty", start->where, "the result is empty: no shape is placed");
}
