/* Parsing only what an edit touched. Most of a large file is one array of [[tables]]. Each run of those that
 * no splice touched is cut down to its first header, the rest is parsed, and the old nodes take each stub's
 * place. */
#include "document/toml.h"

#include <stdlib.h>
#include <string.h>

typedef struct Run {
    uint32_t first, end;         /* elements of the old array */
    uint32_t shift;              /* from the old text to the new, modulo 2^32 */
    uint32_t stub;               /* where its header starts in the short text */
    uint32_t cut_at, cut_so_far; /* in the short text; bytes cut up to and with this run */
} Run;

typedef struct Mender {
    const DioMending *mending;
    const DioNode *array;
    DioArena scratch;
    bool *touched;
    Run *runs;
    DioSplice *cuts;
    size_t run_count;
} Mender;

static const DioNode *longest_list(const DioNode *root) {
    const DioNode *best = NULL;
    for (uint32_t i = 0; i < root->count; i++) {
        const DioNode *child = &root->children[i];
        if (dio_node_is_list_of_tables(child) && child->children->span.begin == child->span.begin &&
            (!best || child->count > best->count))
            best = child;
    }
    return best;
}

static uint32_t start_of(const Mender *mender, uint32_t element) {
    const DioSource *source = mender->mending->source_before;
    return source->line_starts[dio_source_line_at(source, mender->array->children[element].span.begin)];
}

/* An element's text runs to the next one's line, and a span at the very edge touches both. */
static void touch(Mender *mender, DioSpan span) {
    uint32_t low = 0;
    for (uint32_t high = mender->array->count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(start_of(mender, middle) < span.begin ? &low : &high) = middle;
    }
    for (; low < mender->array->count && start_of(mender, low) <= span.end; low++)
        mender->touched[low] = true;
}

static void touch_others(Mender *mender, const DioNode *parent) {
    for (uint32_t i = 0; i < parent->count; i++) {
        const DioNode *child = &parent->children[i];
        if (child == mender->array || !dio_node_is_container(child)) continue;
        touch(mender, child->span);
        touch_others(mender, child);
    }
}

static void find_runs(Mender *mender) {
    const DioMending *mending = mender->mending;
    const DioSplice *splice = mending->splices;
    uint32_t shift = 0;
    uint32_t cut = 0;
    for (uint32_t first = 0, end = 0; first < mender->array->count; first = end + 1) {
        for (end = first; !mender->touched[end];) end++;
        if (end == first) continue;
        uint32_t header = mender->array->children[first].span.begin;
        for (; splice < mending->splices + mending->splice_count && splice->span.end < header; splice++)
            shift += splice->length - (splice->span.end - splice->span.begin);
        const DioSource *before = mending->source_before;
        DioSpan body = {before->line_starts[dio_source_line_at(before, header) + 1] + shift,
                        start_of(mender, end) + shift};
        mender->cuts[mender->run_count] = (DioSplice){body, ""};
        mender->runs[mender->run_count++] =
            (Run){first, end, shift, header + shift - cut, body.begin - cut, cut + body.end - body.begin};
        cut += body.end - body.begin;
    }
}

static uint32_t cut_before(const Mender *mender, uint32_t offset) {
    size_t low = 0;
    for (size_t high = mender->run_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (mender->runs[middle].cut_at <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? mender->runs[low - 1].cut_so_far : 0;
}

/* The trees are this file's own until it returns them. */
static DioNode *children_of(const DioNode *node) {
    DioNode *children = NULL;
    memcpy(&children, &node->children, sizeof(DioNode *));
    return children;
}

/* With a mender, from the short text to the whole; without, by `shift`. An absent key stays at 0. */
static DioSpan moved(DioSpan span, const Mender *mender, uint32_t shift) {
    if (mender)
        return (DioSpan){span.begin + cut_before(mender, span.begin),
                         span.end + cut_before(mender, span.end)};
    return span.end ? (DioSpan){span.begin + shift, span.end + shift} : span;
}

static void move_spans(DioNode *node, const Mender *mender, uint32_t shift) {
    node->span = moved(node->span, mender, shift);
    node->key_span = moved(node->key_span, mender, shift);
    for (uint32_t i = 0; i < node->count; i++) move_spans(&children_of(node)[i], mender, shift);
}

/* False if the edits have swallowed a stub or added to one. */
static bool fill_stubs(const Mender *mender, DioNode *array, DioArena *arena) {
    DioNode *elements = DIO_NEW(arena, DioNode, (size_t)array->count + mender->array->count);
    const Run *run = mender->runs;
    const Run *end = run + mender->run_count;
    uint32_t count = 0;
    for (uint32_t i = 0; elements && i < array->count; i++) {
        const DioNode *parsed = &array->children[i];
        if (run == end || parsed->span.begin != run->stub + (run > mender->runs ? run[-1].cut_so_far : 0)) {
            elements[count++] = *parsed;
            continue;
        }
        if (parsed->count) return false;
        for (uint32_t old = run->first; old < run->end; old++) {
            if (!dio_node_copy(&elements[count], &mender->array->children[old], arena)) return false;
            move_spans(&elements[count++], NULL, run->shift);
        }
        run++;
    }
    array->children = elements;
    array->count = count;
    return elements && run == end;
}

static const DioNode *mend(Mender *mender, DioArena *arena) {
    const DioMending *mending = mender->mending;
    uint32_t count = mender->array->count;
    mender->touched = DIO_NEW(&mender->scratch, bool, count);
    mender->runs = DIO_NEW(&mender->scratch, Run, count);
    mender->cuts = DIO_NEW(&mender->scratch, DioSplice, count);
    if (!mender->touched || !mender->runs || !mender->cuts) return NULL;
    mender->touched[count - 1] = true; /* no header follows, to end a cut at */
    for (size_t i = 0; i < mending->splice_count; i++) touch(mender, mending->splices[i].span);
    touch_others(mender, mending->root_before);
    find_runs(mender);
    DioReporter reporter = {
        .source = dio_source_spliced(mending->source, mender->cuts, mender->run_count, &mender->scratch)};
    const DioNode *root = reporter.source && mender->run_count ? dio_toml_parse(arena, &reporter) : NULL;
    const DioNode *array = root ? dio_node_find(root, mender->array->key) : NULL;
    if (!array || array->type != DIO_NODE_ARRAY || reporter.error_count) return NULL;
    for (uint32_t i = 0; i < root->count; i++) move_spans(&children_of(root)[i], mender, 0);
    return fill_stubs(mender, &children_of(root)[array - root->children], arena) ? root : NULL;
}

const DioNode *dio_toml_mend(const DioMending *mending, DioArena *arena) {
    Mender mender = {mending, longest_list(mending->root_before)};
    const DioNode *root = mender.array ? mend(&mender, arena) : NULL;
    dio_arena_release(&mender.scratch);
    return root;
}
