#include "animation/facing.h"

#include "animation/animators.h"

#include <string.h>

static const char *const SUFFIXES[DIO_VIEWS] = {"_s", "_sw", "_w", "_nw", "_n", "_ne", "_e", "_se"};

/* The length of a name without its view. */
static size_t stem_length(const char *name) {
    const char *last = strrchr(name, '_');
    for (int32_t view = 0; last && view < DIO_VIEWS; view++)
        if (dio_equal_ignoring_case(last, SUFFIXES[view])) return (size_t)(last - name);
    return strlen(name);
}

static int32_t view_named(const char *suffix) {
    for (int32_t view = 0; view < DIO_VIEWS; view++)
        if (dio_equal_ignoring_case(suffix, SUFFIXES[view])) return view;
    return 0;
}

/* The clips of one stem. */
typedef struct Family {
    int32_t clips[DIO_VIEWS]; /* counted from 1, and 0 for none */
    uint32_t first, count;
} Family;

static DioViewClip nearest_view(const Family *family, int32_t view) {
    /* Of two that are as near, the one to the side wins: it shows which way the sprite is going. */
    int32_t sideways = view % 4 == 1 ? 1 : -1;
    for (int32_t turn = 0;; turn++) {
        int32_t near = (view + (turn % 2 ? sideways : -sideways) * ((turn + 1) / 2)) & (DIO_VIEWS - 1);
        if (family->clips[near]) return (DioViewClip){(uint32_t)family->clips[near] - 1, false};
        int32_t opposite = family->clips[dio_view_mirror(near)];
        if (opposite) return (DioViewClip){(uint32_t)opposite - 1, true};
    }
}

static bool join(Family *family, const DioMachine *machine, uint32_t index, DioSpan span,
                 DioReporter *reporter) {
    const DioAnimationClip *clip = &machine->clips[index];
    if (family->count == 0) family->first = index;
    const DioAnimationClip *first = &machine->clips[family->first];
    if (clip->frame_count != first->frame_count) {
        dio_warning(reporter, "bad-views", span,
                    "the clip \"%s\" has %u frames but \"%s\" has %u, so it is not used as a view",
                    clip->name, clip->frame_count, first->name, first->frame_count);
        return false;
    }
    family->clips[view_named(clip->name + stem_length(clip->name))] = (int32_t)index + 1;
    family->count++;
    return true;
}

const DioViewClip *dio_views_of(DioArena *arena, const DioMachine *machine, DioSpan span,
                                DioReporter *reporter) {
    DioArena scratch = {0};
    DioNames stems = {0};
    DioViewClip *views = DIO_NEW(arena, DioViewClip, (size_t)machine->clip_count * DIO_VIEWS);
    Family *families = DIO_NEW(&scratch, Family, machine->clip_count);
    int32_t *family_of = DIO_NEW(&scratch, int32_t, machine->clip_count);
    bool complete = views && families && family_of;
    for (uint32_t i = 0; complete && i < machine->clip_count; i++) {
        const char *name = machine->clips[i].name;
        const char *stem = dio_arena_string(&scratch, name, stem_length(name));
        int32_t known = stem ? dio_names_find(&stems, stem) : DIO_NONE;
        int32_t family = known == DIO_NONE ? (int32_t)i : known;
        complete = stem && dio_names_set(&stems, stem, family);
        family_of[i] = join(&families[family], machine, i, span, reporter) ? family : DIO_NONE;
    }
    bool any = false;
    for (uint32_t i = 0; complete && i < machine->clip_count; i++) {
        bool has_views = family_of[i] != DIO_NONE && families[family_of[i]].count > 1;
        any |= has_views;
        for (int32_t view = 0; view < DIO_VIEWS; view++)
            views[(size_t)i * DIO_VIEWS + (size_t)view] =
                has_views ? nearest_view(&families[family_of[i]], view) : (DioViewClip){i, false};
    }
    if (complete && !any &&
        dio_warning(reporter, "bad-views", span, "no clip has views, so it looks the same from every side"))
        dio_set_fix(reporter, "name clips as walk_s, walk_sw, walk_w, walk_nw and walk_n");
    dio_names_release(&stems);
    dio_arena_release(&scratch);
    arena->failed |= !complete;
    return complete ? views : NULL;
}

int32_t dio_views_find_state(const DioMachine *machine, const char *name) {
    int32_t state = dio_machine_find_state(machine, name);
    size_t length = strlen(name);
    for (uint32_t i = 0; state == DIO_NONE && i < machine->state_count; i++) {
        const char *other = machine->states[i].name;
        if (strncmp(other, name, length) == 0 && dio_equal_ignoring_case(other + length, SUFFIXES[0]))
            state = (int32_t)i;
    }
    return state;
}

bool dio_animator_shown(const DioAnimators *set, DioAnimator animator, DioShown *shown) {
    DioClipShare shares[DIO_MOST_CLIP_SHARES];
    size_t count = dio_animator_clips(set, animator, shares);
    if (count == 0) return false;
    DioClipShare heaviest = shares[0];
    for (size_t i = 1; i < count; i++)
        if (shares[i].weight > heaviest.weight) heaviest = shares[i];
    *shown = (DioShown){(uint32_t)(heaviest.clip - dio_animator_record(set, animator)->machine->clips),
                        heaviest.clip->timeline.steps[heaviest.step].frame};
    return true;
}

DioShown dio_state_shown(const DioMachine *machine, int32_t state) {
    const DioAnimationClip *clip = machine->states[state].clip;
    if (clip == &dio_no_clip) clip = machine->clips;
    return (DioShown){(uint32_t)(clip - machine->clips), clip->timeline.steps[0].frame};
}

const DioFrame *dio_view_frame(const DioMachine *machine, const DioViewClip *views, DioShown shown,
                               int32_t view, bool *mirrored) {
    DioViewClip source = views[(size_t)shown.clip * DIO_VIEWS + (size_t)view];
    *mirrored = source.mirrored;
    return &machine->clips[source.clip].frames[shown.frame];
}
