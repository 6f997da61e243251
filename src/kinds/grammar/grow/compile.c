#include "base/graph.h"
#include "kinds/grammar/grow/program.h"

#include <stdlib.h>

typedef struct Compiler {
    DioProgram *program;
    DioArena *arena;
    DioCity *city;
    const DioGrammar *grammar;
    const double *constants;
    DioProduction *productions; /* the symbols, and then the nameless */
    uint32_t count;
    int32_t symbol; /* whose rules these are */
    DIO_LIST(DioEdge) edges;
} Compiler;

bool dio_solid_is_fixed(const DioGrammar *grammar, const DioSymbol *symbol, const double *constants,
                        DioBounds *box) {
    const DioTerm *terms = symbol->solid.items;
    DioVec3 size = {0};
    if (symbol->solid.count &&
        (!dio_term_is_fixed(terms, constants, &size.x) || !dio_term_is_fixed(terms + 1, constants, &size.y) ||
         !dio_term_is_fixed(terms + 2, constants, &size.z)))
        return false;
    *box = symbol->solid.count ? dio_standing_box(size) : DIO_EMPTY_BOUNDS;
    for (uint32_t i = 0; !symbol->solid.count && i < symbol->shape_count; i++) {
        const DioNext *shape = &symbol->shapes[i];
        const DioModel *model = grammar->shapes.items[shape->index].model;
        DioAffine frame = DIO_IDENTITY;
        if (!model || !dio_modifiers_are_fixed(shape->modifiers, shape->modifier_count, constants, &frame))
            return false;
        *box = dio_bounds_union(*box, dio_bounds_through(model->bounds, &frame));
    }
    return box->min.x < box->max.x && box->min.y < box->max.y && box->min.z < box->max.z;
}

static bool asks_for_depth(const DioTerm *terms, uint32_t count) {
    for (uint32_t i = 0; terms && i < count; i++)
        if (terms[i].type == DIO_TERM_DEPTH || asks_for_depth(terms[i].operands, terms[i].count)) return true;
    return false;
}

static void note_depth(Compiler *compiler, const DioTerm *terms, uint32_t count) {
    if (compiler->symbol != DIO_NONE && asks_for_depth(terms, count))
        compiler->productions[compiler->symbol].uses_depth = true;
}

static const DioTerm *compile_terms(Compiler *compiler, const DioTerm *terms, uint32_t count) {
    note_depth(compiler, terms, count);
    return dio_terms_folded(compiler->arena, terms, count, compiler->constants);
}

static DioMoves compile_moves(Compiler *compiler, const DioNext *next) {
    for (uint32_t i = 0; i < next->modifier_count; i++)
        note_depth(compiler, next->modifiers[i].arguments.items, next->modifiers[i].arguments.count);
    return dio_moves_of(compiler->arena, next->modifiers, next->modifier_count, compiler->constants);
}

static DioEmission emission_of(Compiler *compiler, const DioNext *written, DioMoves moves) {
    int32_t shape = written ? (int32_t)written->index : DIO_NONE;
    compiler->arena->failed |=
        !DIO_APPEND(compiler->city->uses, (DioShapeUse){shape, compiler->symbol, written});
    return (DioEmission){moves, (uint32_t)compiler->city->uses.count - 1,
                         shape == DIO_NONE ? NULL : compiler->grammar->shapes.items[shape].model};
}

static void raise_to(uint32_t *most, uint32_t count) {
    if (count > *most) *most = count;
}

static void compile_choice(Compiler *compiler, DioChoice choice, DioProduction *production);

static DioProduction *compile_nameless(Compiler *compiler, const DioNext *next, const DioProduction *parent) {
    DioProduction *production = &compiler->productions[compiler->count++];
    *production = (DioProduction){DIO_NONE, .counter = DIO_NONE, .where = next->where};
    DioEmission *emission = next->type == DIO_NEXT_SHAPE ? DIO_NEW(compiler->arena, DioEmission, 1) : NULL;
    if (emission) {
        *emission = emission_of(compiler, next, (DioMoves){0});
        production->emissions = emission;
        production->emission_count = 1;
    }
    if (next->type == DIO_NEXT_GROUP) {
        production->parameter_count = parent ? parent->parameter_count : 0;
        compile_choice(compiler, next->group, production);
    }
    return production;
}

static DioAttempt compile_successor(Compiler *compiler, const DioNext *next, const DioProduction *parent) {
    DioAttempt attempt = {NULL, compile_terms(compiler, next->arguments.items, next->arguments.count),
                          compile_moves(compiler, next), (uint32_t)compiler->city->origins.count, next};
    if (next->type == DIO_NEXT_NIL) return attempt;
    attempt.production = next->type == DIO_NEXT_SYMBOL ? &compiler->productions[next->index]
                                                       : compile_nameless(compiler, next, parent);
    compiler->arena->failed |= next->type == DIO_NEXT_SYMBOL && !DIO_APPEND(compiler->city->origins, next);
    compiler->arena->failed |=
        parent &&
        !DIO_APPEND(compiler->edges, (DioEdge){(uint32_t)(parent - compiler->productions),
                                               (uint32_t)(attempt.production - compiler->productions)});
    return attempt;
}

static DioBranch compile_option(Compiler *compiler, const DioAlternative *option,
                                const DioProduction *parent) {
    DioAttempts *chains = DIO_NEW(compiler->arena, DioAttempts, option->count);
    DioBranch branch = {chains,
                        option->count,
                        0,
                        compile_terms(compiler, option->condition, 1),
                        compile_terms(compiler, option->weight, 1),
                        option->otherwise};
    for (uint32_t i = 0; chains && i < option->count; i++) {
        const DioChain *chain = &option->chains[i];
        DioAttempt *attempts = DIO_NEW(compiler->arena, DioAttempt, chain->count);
        for (uint32_t j = 0; attempts && j < chain->count; j++)
            attempts[j] = compile_successor(compiler, &chain->successors[j], parent);
        const DioNext *first = chain->successors;
        bool waits = parent && first->type == DIO_NEXT_SYMBOL; /* the start does not */
        chains[i] = (DioAttempts){attempts, chain->count,
                                  waits ? compiler->grammar->symbols.items[first->index].stage : 0};
        branch.stages |= 1U << chains[i].stage;
    }
    return branch;
}

static void compile_choice(Compiler *compiler, DioChoice choice, DioProduction *production) {
    DioBranch *branches = DIO_NEW(compiler->arena, DioBranch, choice.count);
    double total = 0;
    bool fixed = true;
    for (uint32_t i = 0; branches && i < choice.count; i++) {
        DioBranch *branch = &branches[i];
        *branch = compile_option(compiler, &choice.options[i], production);
        double weight = !branch->weight                           ? 1
                        : branch->weight->type == DIO_TERM_NUMBER ? branch->weight->number
                                                                  : 0;
        fixed &= !branch->condition && !branch->otherwise && weight > 0;
        branch->running_weight = total += weight;
    }
    production->branches = branches;
    production->branch_count = choice.count;
    production->has_fixed_odds = fixed && isfinite(total);
    raise_to(&compiler->program->most_branches, choice.count);
}

static void compile_symbol(Compiler *compiler, const DioSymbol *symbol, DioProduction *production) {
    *production = (DioProduction){compiler->symbol,
                                  symbol->parameter_count,
                                  .counter = DIO_NONE,
                                  .uses_depth = symbol->limit != NULL,
                                  .is_marker = !symbol->shape_count && !symbol->rules.count,
                                  .where = symbol->where};
    production->limit = compile_terms(compiler, symbol->limit, 1);
    production->size = compile_terms(compiler, symbol->solid.items, symbol->solid.count);
    if (symbol->is_solid)
        production->claims =
            dio_solid_is_fixed(compiler->grammar, symbol, compiler->constants, &production->box)
                ? DIO_CLAIMS_FIXED
            : symbol->solid.count ? DIO_CLAIMS_SIZE
                                  : DIO_CLAIMS_SHAPES;
    production->emission_count = symbol->shape_count + production->is_marker;
    DioEmission *emissions = DIO_NEW(compiler->arena, DioEmission, production->emission_count);
    for (uint32_t i = 0; emissions && i < symbol->shape_count; i++)
        emissions[i] = emission_of(compiler, &symbol->shapes[i], compile_moves(compiler, &symbol->shapes[i]));
    if (emissions && production->is_marker) emissions[0] = emission_of(compiler, NULL, (DioMoves){0});
    production->emissions = emissions;
    compile_choice(compiler, symbol->rules, production);
    raise_to(&compiler->program->most_parameters, symbol->parameter_count);
    raise_to(&compiler->program->most_emissions, production->emission_count);
}

static void find_families(Compiler *compiler) {
    uint32_t *families = DIO_NEW(compiler->arena, uint32_t, compiler->count);
    uint32_t *counters = DIO_NEW(compiler->arena, uint32_t, compiler->count);
    bool *recurs = DIO_NEW(compiler->arena, bool, compiler->count);
    compiler->arena->failed |=
        !families || !counters || !recurs ||
        !dio_find_components(compiler->count, compiler->edges.items, compiler->edges.count, families, NULL);
    if (compiler->arena->failed) return;
    for (size_t i = 0; i < compiler->edges.count; i++) {
        DioEdge edge = compiler->edges.items[i];
        recurs[edge.to] |= families[edge.from] == families[edge.to];
    }
    for (uint32_t i = 0; i < compiler->count; i++)
        if (recurs[i] && compiler->productions[i].uses_depth)
            compiler->productions[i].counter = (int32_t)counters[families[i]]++;
    for (uint32_t i = 0; i < compiler->count; i++) {
        compiler->productions[i].family = families[i];
        compiler->productions[i].counter_count = counters[families[i]];
        raise_to(&compiler->program->most_counters, counters[families[i]]);
    }
}

static size_t count_nameless(DioChoice choice) {
    size_t count = 0;
    for (uint32_t i = 0; i < choice.count; i++)
        for (const DioChain *chain = choice.options[i].chains;
             chain < choice.options[i].chains + choice.options[i].count; chain++)
            for (const DioNext *next = chain->successors; next < chain->successors + chain->count; next++)
                count += next->type == DIO_NEXT_GROUP ? 1 + count_nameless(next->group)
                                                      : next->type == DIO_NEXT_SHAPE;
    return count;
}

bool dio_compile(DioProgram *program, DioCity *city) {
    const DioGrammar *grammar = city->grammar;
    DioAlternative start = {&(DioChain){grammar->start, 1}, 1};
    size_t count = grammar->symbols.count + count_nameless((DioChoice){&start, 1});
    for (size_t i = 0; i < grammar->symbols.count; i++)
        count += count_nameless(grammar->symbols.items[i].rules);
    Compiler compiler = {program,
                         &program->arena,
                         city,
                         grammar,
                         city->constants,
                         DIO_NEW(&program->arena, DioProduction, count),
                         (uint32_t)grammar->symbols.count};
    if (!compiler.productions) return false;
    program->most_emissions = 1;
    for (; (size_t)compiler.symbol < grammar->symbols.count; compiler.symbol++)
        compile_symbol(&compiler, &grammar->symbols.items[compiler.symbol],
                       &compiler.productions[compiler.symbol]);
    compiler.symbol = DIO_NONE;
    program->start = compile_option(&compiler, &start, NULL);
    find_families(&compiler);
    free(compiler.edges.items);
    return !program->arena.failed;
}
