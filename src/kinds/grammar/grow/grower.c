#include "kinds/grammar/grow/grower.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { ASK_EVERY = 1 << 16 }; /* attempts, between looks at the limits and at `cancel` */
static const double FURTHEST_SOLID = 1e30;

/* An instance. On a stage's stack it stands for all of its chains that wait there. Its parameters follow it,
 * and then its family's counters. */
typedef struct Task {
    DioAffine frame;
    uint64_t key;
    const DioProduction *production;
    const DioBranch *branch;
    DioRgb color;
    uint32_t depth, step;
    uint32_t chain;       /* the next to try */
    uint32_t least_stage; /* chains of this stage, up to the stack's own, are its to try */
    uint32_t below;       /* the length of the task under it, in words */
    DioLineage lineage;
    double values[];
} Task;

typedef struct Stack {
    DIO_LIST(uint64_t) words;
    size_t top; /* where the last task starts */
} Stack;

typedef struct Grower {
    DioEvaluator evaluator;
    const DioGrowth *growth;
    DioCity *city;
    DioSiting *siting;
    DioSolids solids;
    Stack stacks[DIO_STAGES];
    uint32_t stage;
    uint64_t attempts, next_look;
    size_t room; /* for more shapes and markers */
    Task *child, *spare;
    double *weights;
    DioAffine *frames; /* of a node's shapes, where its box needs them first */
    DioRgb *colors;
} Grower;

static size_t words_of(uint32_t parameter_count, uint32_t counter_count) {
    return sizeof(Task) / sizeof(uint64_t) + parameter_count + (counter_count + 1) / 2;
}

static uint32_t *counters_of(Task *task) {
    return (uint32_t *)(task->values + task->production->parameter_count);
}

static void look_from(Grower *grower, const Task *task) {
    grower->evaluator.scope = (DioTermScope){&task->frame, task->values, task->depth};
}

static void stop(Grower *grower, DioFault fault, double value) {
    dio_fault(&grower->evaluator, fault, grower->child->production->where, value);
}

/* `words` more are about to wait. */
static void check_memory(Grower *grower, size_t words) {
    const DioCity *city = grower->city;
    for (uint32_t i = grower->stage; i < DIO_STAGES; i++) words += grower->stacks[i].words.count;
    uint64_t bytes = words * sizeof(uint64_t) + grower->solids.bytes +
                     (city->shapes.count + city->markers.count) * sizeof(DioGrown);
    uint64_t most = grower->growth->options.max_bytes;
    if (bytes > most) stop(grower, DIO_FAULT_BYTES, (double)most);
}

static inline void inherit(Grower *grower, Task *parent, const DioAttempt *attempt) {
    Task *child = grower->child;
    const DioProduction *production = child->production = attempt->production;
    child->frame = parent->frame;
    child->color = parent->color;
    child->step = parent->step;
    child->depth = parent->depth;
    child->lineage = parent->lineage;
    look_from(grower, parent);
    for (uint32_t i = 0; i < production->parameter_count; i++)
        child->values[i] =
            attempt->arguments ? dio_evaluate(&grower->evaluator, &attempt->arguments[i]) : parent->values[i];
    dio_apply_moves(&grower->evaluator, attempt->moves, &child->frame, &child->color);
    bool related = production->family == parent->production->family;
    for (uint32_t i = 0; i < production->counter_count; i++)
        counters_of(child)[i] = related ? counters_of(parent)[i] : 0;
    if (production->symbol != DIO_NONE)
        child->depth = production->counter == DIO_NONE ? 0 : counters_of(child)[production->counter]++;
    if (production->symbol != DIO_NONE)
        child->lineage = dio_lineage_with(parent->lineage, (uint32_t)production->symbol);
    look_from(grower, child);
}

static DioBounds box_of_shapes(Grower *grower) {
    const Task *child = grower->child;
    DioAffine inverse = dio_affine_inverse(&child->frame);
    DioBounds box = DIO_EMPTY_BOUNDS;
    for (uint32_t i = 0; i < child->production->emission_count; i++) {
        const DioEmission *emission = &child->production->emissions[i];
        grower->frames[i] = child->frame;
        grower->colors[i] = child->color;
        dio_apply_moves(&grower->evaluator, emission->moves, &grower->frames[i], &grower->colors[i]);
        DioAffine local = dio_affine_product(&inverse, &grower->frames[i]);
        box = dio_bounds_union(box, dio_bounds_through(emission->model->bounds, &local));
    }
    return box;
}

static DioBounds varying_box(Grower *grower) {
    const DioProduction *production = grower->child->production;
    DioVec3 size = {0};
    if (production->claims == DIO_CLAIMS_SIZE) {
        size.x = dio_evaluate(&grower->evaluator, production->size);
        size.y = dio_evaluate(&grower->evaluator, production->size + 1);
        size.z = dio_evaluate(&grower->evaluator, production->size + 2);
    }
    DioBounds box = production->claims == DIO_CLAIMS_SIZE ? dio_standing_box(size) : box_of_shapes(grower);
    size = dio_sub3(box.max, box.min);
    if (!(size.x > 0 && size.y > 0 && size.z > 0))
        stop(grower, DIO_FAULT_SOLID, dio_min(dio_min(size.x, size.y), size.z));
    return box;
}

static bool lies_within(const DioBounds *inner, const DioBounds *outer, double slack) {
    return inner->min.x >= outer->min.x - slack && inner->min.y >= outer->min.y - slack &&
           inner->min.z >= outer->min.z - slack && inner->max.x <= outer->max.x + slack &&
           inner->max.y <= outer->max.y + slack && inner->max.z <= outer->max.z + slack;
}

static bool plot_allows(Grower *grower, DioBounds box) {
    const Task *child = grower->child;
    bool allows =
        dio_siting_allows(grower->siting, child->step, box, &child->frame, child->production->claims);
    if (grower->siting->failed) stop(grower, DIO_FAULT_MEMORY, 0);
    return allows;
}

/* On a plot, the shapes of what is not solid are worked out before it is admitted. */
static inline bool is_sited_by_shapes(const Grower *grower, const DioProduction *production) {
    return grower->siting && !production->claims && production->emission_count && !production->is_marker;
}

static bool claim_space(Grower *grower, DioSymbolCount *count) {
    const DioProduction *production = grower->child->production;
    DioBounds local = production->claims == DIO_CLAIMS_FIXED ? production->box : varying_box(grower);
    DioSolidBox box = dio_solid_box(&grower->child->frame, &local);
    if (!lies_within(&box.hull, &(DioBounds){0}, FURTHEST_SOLID)) stop(grower, DIO_FAULT_FRAME, 0);
    if (grower->evaluator.fault) return false;
    bool inside = lies_within(&box.hull, &grower->growth->bounds, DIO_TOUCHING);
    if (!inside || dio_solids_collide(&grower->solids, &box)) {
        ++*(inside ? &count->collided : &count->out_of_bounds);
        return false;
    }
    if (grower->siting && !plot_allows(grower, local)) return false;
    if (!dio_solids_add(&grower->solids, &box, (uint32_t)production->symbol))
        stop(grower, DIO_FAULT_MEMORY, 0);
    if (grower->solids.bytes > grower->growth->options.max_bytes) check_memory(grower, 0);
    return true;
}

__attribute__((always_inline)) static inline bool admit(Grower *grower, const DioAttempt *attempt) {
    Task *child = grower->child;
    const DioProduction *production = child->production;
    DioCity *city = grower->city;
    DioSymbolCount *count = &city->counts[production->symbol];
    count->attempts++;
    if (production->limit && child->depth >= dio_evaluate(&grower->evaluator, production->limit)) {
        count->over_limit++;
        return false;
    }
    if (production->claims && !claim_space(grower, count)) return false;
    if (is_sited_by_shapes(grower, production) && !plot_allows(grower, box_of_shapes(grower))) return false;
    count->placed++;
    if (!grower->growth->options.keep_trails) return true;
    if (grower->siting) dio_siting_add_step(grower->siting, child->step);
    if (city->steps.count == UINT32_MAX || (grower->siting && grower->siting->failed) ||
        !DIO_APPEND(city->steps, (DioTrailStep){child->step, attempt->origin}))
        stop(grower, DIO_FAULT_MEMORY, 0);
    child->step = (uint32_t)city->steps.count;
    return true;
}

static inline void keep(Grower *grower, const DioAffine *frame, DioRgb color, uint32_t use) {
    DioCity *city = grower->city;
    bool is_marker = grower->child->production->is_marker;
    double numbers[12];
    memcpy(numbers, frame, sizeof numbers);
    DioGrown block = {.color = color, .use = use};
    int32_t finite = -1;
#pragma omp simd reduction(& : finite)
    for (int i = 0; i < 12; i++) {
        block.frame[i] = (float)numbers[i] + 0.0F; /* never -0 */
        finite &= -(fabsf(block.frame[i]) <= FLT_MAX);
    }
    if (!finite) stop(grower, DIO_FAULT_FRAME, 0);
    if (!grower->room) stop(grower, DIO_FAULT_SHAPES, (double)grower->growth->options.max_shapes);
    if (grower->room % ASK_EVERY == 0) check_memory(grower, 0);
    if (grower->evaluator.fault) return;
    bool has_room = is_marker ? DIO_RESERVE(city->markers, city->markers.count + 1)
                              : DIO_RESERVE(city->shapes, city->shapes.count + 1);
    if (!has_room ||
        (is_marker && grower->siting && !DIO_APPEND(grower->siting->step_of_marker, grower->child->step)) ||
        (!is_marker && grower->growth->options.keep_trails &&
         !DIO_APPEND(city->step_of_shape, grower->child->step))) {
        stop(grower, DIO_FAULT_MEMORY, 0);
        return;
    }
    *(is_marker ? &city->markers.items[city->markers.count++] : &city->shapes.items[city->shapes.count++]) =
        block;
    grower->room--;
}

static inline void emit(Grower *grower) {
    const Task *child = grower->child;
    const DioProduction *production = child->production;
    for (uint32_t i = 0; i < production->emission_count; i++) {
        bool known = production->claims == DIO_CLAIMS_SHAPES || is_sited_by_shapes(grower, production);
        DioAffine frame = known ? grower->frames[i] : child->frame;
        DioRgb color = known ? grower->colors[i] : child->color;
        if (!known) dio_apply_moves(&grower->evaluator, production->emissions[i].moves, &frame, &color);
        keep(grower, &frame, color, production->emissions[i].use);
    }
}

/* Gives each option the running sum of the weights, and returns their total. */
static double weigh(Grower *grower, const DioProduction *production, bool otherwise) {
    double total = 0;
    for (uint32_t i = 0; i < production->branch_count; i++) {
        const DioBranch *branch = &production->branches[i];
        if (branch->otherwise == otherwise &&
            (!branch->condition || dio_evaluate(&grower->evaluator, branch->condition) != 0)) {
            double weight = branch->weight ? dio_evaluate(&grower->evaluator, branch->weight) : 1;
            if (branch->weight && weight < 0)
                dio_fault(&grower->evaluator, DIO_FAULT_WEIGHT, branch->weight->where, weight);
            total += weight;
        }
        grower->weights[i] = total;
    }
    if (!isfinite(total)) stop(grower, DIO_FAULT_NOT_FINITE, total);
    return total;
}

/* The first whose running sum passes the mark is counted to, as a branch on chance would often be
 * mispredicted. */
static inline const DioBranch *choose(Grower *grower) {
    const DioProduction *production = grower->child->production;
    const DioBranch *branches = production->branches;
    const uint32_t last = production->branch_count - 1;
    if (production->has_fixed_odds && last == 0) return branches;
    double total =
        production->has_fixed_odds ? branches[last].running_weight : weigh(grower, production, false);
    if (total == 0) total = weigh(grower, production, true);
    if (!(total > 0)) return NULL;
    double mark = dio_key_fraction(dio_key(grower->child->key, 0)) * total;
    uint32_t passed = 0;
    for (uint32_t i = 0; i < last; i++) {
        double sum = production->has_fixed_odds ? branches[i].running_weight : grower->weights[i];
        passed += (sum <= mark) & (sum < total);
    }
    return &branches[passed];
}

static inline uint32_t chain_from(const Task *task, uint32_t chain, uint32_t stage) {
    const DioBranch *branch = task->branch;
    while (chain < branch->chain_count &&
           (branch->chains[chain].stage < task->least_stage || branch->chains[chain].stage > stage))
        chain++;
    return chain;
}

static bool make_room(Grower *grower, Stack *stack, size_t words) {
    check_memory(grower, words);
    if (!grower->evaluator.fault && !DIO_RESERVE(stack->words, stack->words.count + words))
        stop(grower, DIO_FAULT_MEMORY, 0);
    return !grower->evaluator.fault;
}

static inline void push(Grower *grower, uint32_t stage) {
    const Task *child = grower->child;
    Stack *stack = &grower->stacks[stage];
    size_t words = words_of(child->production->parameter_count, child->production->counter_count);
    if (stack->words.count + words > stack->words.capacity && !make_room(grower, stack, words)) return;
    Task *task = (Task *)(stack->words.items + stack->words.count);
    *task = *child;
    for (size_t i = 0; i < words - words_of(0, 0); i++)
        memcpy(&task->values[i], &child->values[i], sizeof(double));
    task->least_stage = stage == grower->stage ? 0 : stage;
    task->chain = chain_from(task, 0, stage);
    task->below = (uint32_t)(stack->words.count - stack->top);
    stack->top = stack->words.count;
    stack->words.count += words;
}

static inline void schedule(Grower *grower) {
    uint32_t stages = grower->child->branch->stages;
    if (stages & ((2U << grower->stage) - 1)) push(grower, grower->stage);
    for (uint32_t stage = grower->stage + 1; stages >> stage; stage++)
        if (stages >> stage & 1) push(grower, stage);
}

static bool may_go_on(Grower *grower, const Task *parent, const DioAttempt *attempt) {
    const DioGrowth *growth = grower->growth;
    bool spent = grower->attempts == growth->budget;
    if (spent || (growth->options.cancel && growth->options.cancel(grower->attempts, growth->options.user))) {
        dio_fault(&grower->evaluator, spent ? DIO_FAULT_BUDGET : DIO_FAULT_CANCELLED, attempt->written->where,
                  0);
    }
    grower->child->production = parent->production; /* for a fault's place */
    grower->child->lineage = parent->lineage;
    make_room(grower, &grower->stacks[grower->stage], 0);
    grower->next_look =
        growth->budget - grower->attempts < ASK_EVERY ? growth->budget : grower->attempts + ASK_EVERY;
    return !grower->evaluator.fault;
}

/* What grows in the stead of `tried` others fills the gaps that they left. */
static bool admit_to_plot(Grower *grower, const DioAttempt *attempt, uint32_t tried) {
    DioSiting *siting = grower->siting;
    const DioProduction *production = attempt->production;
    if (!tried) siting->gaps_before_chain = siting->gaps.count;
    siting->has_pending = false;
    bool admitted = production->symbol != DIO_NONE ? admit(grower, attempt)
                                                   : !is_sited_by_shapes(grower, production) ||
                                                         plot_allows(grower, box_of_shapes(grower));
    if (admitted) siting->gaps.count = siting->gaps_before_chain;
    return admitted;
}

/* Whether one of the chain's successors is placed; it is then the child. */
static inline bool try_chain(Grower *grower, Task *parent, const DioAttempts *chain, uint64_t key) {
    for (uint32_t i = 0; i < chain->count && !grower->evaluator.fault; i++) {
        const DioAttempt *attempt = &chain->items[i];
        if (grower->attempts == grower->next_look && !may_go_on(grower, parent, attempt)) return false;
        grower->attempts++;
        if (!attempt->production) return false;
        grower->evaluator.key = grower->child->key = dio_key(key, i);
        grower->evaluator.draws = 0;
        inherit(grower, parent, attempt);
        if (grower->siting ? admit_to_plot(grower, attempt, i)
                           : attempt->production->symbol == DIO_NONE || admit(grower, attempt))
            return true;
    }
    return false;
}

/* An only child would be the next off the stack, so it does not go on. */
static inline void follow_chain(Grower *grower, Task *parent, const DioAttempts *chain, uint64_t key) {
    while (try_chain(grower, parent, chain, key)) {
        Task *child = grower->child;
        emit(grower);
        if (!child->production->branch_count || !(child->branch = choose(grower))) return;
        chain = child->branch->chains;
        if (child->branch->chain_count > 1 || chain->stage > grower->stage) {
            schedule(grower);
            return;
        }
        if (grower->evaluator.fault) return;
        key = dio_key(child->key, 1);
        parent = child;
        grower->child = grower->spare;
        grower->spare = child;
    }
}

/* The start is the one chain of a task that has no instance, and its key is the seed itself. */
static void run_stage(Grower *grower) {
    Stack *stack = &grower->stacks[grower->stage];
    while (stack->words.count && !grower->evaluator.fault) {
        Task *parent = (Task *)(stack->words.items + stack->top);
        uint32_t chain = parent->chain;
        parent->chain = chain_from(parent, chain + 1, grower->stage);
        if (parent->chain == parent->branch->chain_count) {
            stack->words.count = stack->top; /* it stays readable until the next push */
            stack->top -= parent->below;
        }
        follow_chain(grower, parent, &parent->branch->chains[chain],
                     grower->attempts ? dio_key(parent->key, chain + 1) : parent->key);
    }
    free(stack->words.items);
    *stack = (Stack){0};
}

void dio_run_growth(DioGrowth *growth) {
    const DioProgram *program = growth->program;
    DioArena arena = {0};
    size_t words = words_of(program->most_parameters, program->most_counters);
    Grower grower = {growth->evaluator,
                     growth,
                     growth->city,
                     growth->siting,
                     .room = (size_t)growth->options.max_shapes,
                     .child = (Task *)DIO_NEW(&arena, uint64_t, words),
                     .spare = (Task *)DIO_NEW(&arena, uint64_t, words),
                     .weights = DIO_NEW(&arena, double, program->most_branches),
                     .frames = DIO_NEW(&arena, DioAffine, program->most_emissions),
                     .colors = DIO_NEW(&arena, DioRgb, program->most_emissions)};
    grower.evaluator.solids = &grower.solids;
    const DioProduction root = {DIO_NONE, .family = UINT32_MAX, .where = growth->city->grammar->start->where};
    if (grower.child && grower.spare && grower.weights && grower.frames && grower.colors) {
        *grower.child = (Task){growth->first_frame, growth->seed, &root, &program->start, 0xFFFFFF};
        schedule(&grower);
        for (; grower.stage < DIO_STAGES; grower.stage++) run_stage(&grower);
        growth->lineage = grower.child->lineage;
    } else {
        dio_fault(&grower.evaluator, DIO_FAULT_MEMORY, root.where, 0);
    }
    growth->evaluator = grower.evaluator;
    growth->evaluator.solids = NULL;
    growth->city->attempts = grower.attempts;
    dio_solids_release(&grower.solids);
    dio_arena_release(&arena);
}
