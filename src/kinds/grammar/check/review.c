#include "kinds/grammar/build/define.h"

static void review_bounds(const DioGrammar *grammar, const double *constants, DioReporter *reporter) {
    for (uint32_t axis = 0; axis < grammar->bounds.count / 2; axis++) {
        const DioTerm *low = &grammar->bounds.items[axis];
        double from = 0;
        double to = 0;
        if (dio_term_is_fixed(low, constants, &from) && dio_term_is_fixed(low + 3, constants, &to) &&
            from >= to)
            dio_grammar_error(reporter, "empty-bounds", low->where,
                              "the bounds are empty: %c runs from %g to %g", "xyz"[axis], from, to);
    }
}

bool dio_grammar_review(const DioGrammar *grammar, const double *constants, bool has_bounds,
                        DioReporter *reporter) {
    size_t errors = reporter->error_count;
    if (has_bounds) review_bounds(grammar, constants, reporter);
    return reporter->error_count == errors;
}
