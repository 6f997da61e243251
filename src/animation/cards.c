#include "animation/cards.h"

#include "animation/machine.h"
#include "assets/model_builder.h"
#include "base/keys.h"

#include <stdlib.h>

/* A card is lit nearly as the ground is, so that it does not go dark as the viewer walks round it. */
static const DioVec3 LIT_FROM = {0, 0.92, 0.39};

typedef struct Card {
    DioModelLook looks[2]; /* by whether it casts a shadow */
} Card;

struct DioCards {
    const DioMachine *machine;
    const DioViewClip *views; /* NULL unless it is directional */
    const Card ***of_clips;   /* by clip, then by frame */
};

typedef struct Maker {
    DioArena *arena;
    DioVec2 metres; /* across a pixel, and down it */
    bool bright;
    DioKeys known;
    DIO_LIST(const Card *) cards;
} Maker;

/* A picture of its own, in the sheet's memory, so that no neighbour bleeds into it. */
static const DioBitmap *cut_out(DioArena *arena, const DioFrame *frame) {
    const DioImage *sheet = &frame->bitmap->image;
    DioBitmap *bitmap = DIO_NEW(arena, DioBitmap, 1);
    const int32_t part[] = {frame->x, frame->y, frame->rotated ? frame->height : frame->width,
                            frame->rotated ? frame->width : frame->height};
    if (bitmap)
        *bitmap = (DioBitmap){{sheet->pixels + (size_t)part[1] * sheet->stride + 4 * (size_t)part[0],
                               (uint32_t)part[2], (uint32_t)part[3], sheet->stride},
                              dio_model_hash(frame->bitmap->id, part, sizeof part)};
    return bitmap;
}

/* `at` is in fractions of the frame, from its top left. */
static DioVertex corner_of(const Maker *maker, const DioFrame *frame, DioVec2 at) {
    DioVec2 canvas = dio_canvas_of(frame).min;
    DioVec3 position = {(canvas.x + frame->left + at.x * frame->width) * maker->metres.x,
                        -(canvas.y + frame->top + at.y * frame->height) * maker->metres.y, 0};
    return dio_vertex_of(position, dio_unit3(LIT_FROM), frame->rotated ? (DioVec2){1 - at.y, at.x} : at);
}

static const Card *make_card(const Maker *maker, const DioFrame *frame) {
    DioModelBuilder builder = {0};
    DioModelMaterial material = DIO_PLAIN_MATERIAL;
    material.name = "sprite";
    material.color_texture =
        (DioModelTexture){cut_out(maker->arena, frame), {DIO_WRAP_CLAMP, DIO_WRAP_CLAMP}, true};
    material.alpha = DIO_ALPHA_MASK;
    material.double_sided = true;
    material.unlit = maker->bright;
    dio_model_builder_add_material(&builder, &material);
    const DioVertex corners[] = {
        corner_of(maker, frame, (DioVec2){0, 0}), corner_of(maker, frame, (DioVec2){0, 1}),
        corner_of(maker, frame, (DioVec2){1, 1}), corner_of(maker, frame, (DioVec2){1, 0}),
        corner_of(maker, frame, (DioVec2){0, 0})};
    dio_model_builder_add_triangle(&builder, 0, corners);
    dio_model_builder_add_triangle(&builder, 0, corners + 2);
    const DioModel *flat = dio_model_builder_finish(&builder, maker->arena, "sprite");
    DioModel *model = DIO_NEW(maker->arena, DioModel, 1);
    Card *card = DIO_NEW(maker->arena, Card, 1);
    if (!flat || maker->arena->failed) return NULL;
    *model = *flat;
    model->is_card = true;
    double reach = dio_max(-flat->bounds.min.x, flat->bounds.max.x);
    model->bounds = (DioBounds){{-reach, flat->bounds.min.y, -reach}, {reach, flat->bounds.max.y, reach}};
    *card = (Card){{{{model}}, {{model}, .casts_shadow = true}}};
    return card;
}

/* NULL when out of memory, and past the limit. */
static const Card *card_for(Maker *maker, const DioFrame *frame) {
    DioVec2 canvas = dio_canvas_of(frame).min;
    const double facts[] = {frame->x,
                            frame->y,
                            frame->width,
                            frame->height,
                            frame->rotated,
                            canvas.x + frame->left,
                            canvas.y + frame->top};
    uint64_t key = dio_model_hash(frame->bitmap->id, facts, sizeof facts);
    int32_t number = dio_keys_add(&maker->known, &key, sizeof key);
    if (number == DIO_NONE || number >= DIO_MAX_CARDS) return NULL;
    if ((size_t)number < maker->cards.count) return maker->cards.items[number];
    const Card *card = make_card(maker, frame);
    return card && DIO_APPEND(maker->cards, card) ? card : NULL;
}

static bool make_all(Maker *maker, DioCards *cards) {
    const DioMachine *machine = cards->machine;
    cards->of_clips = DIO_NEW(maker->arena, const Card **, machine->clip_count);
    for (uint32_t i = 0; cards->of_clips && i < machine->clip_count; i++) {
        const DioAnimationClip *clip = &machine->clips[i];
        const Card **of_frames = cards->of_clips[i] = DIO_NEW(maker->arena, const Card *, clip->frame_count);
        for (uint32_t j = 0; j < clip->frame_count; j++)
            if (!of_frames || !(of_frames[j] = card_for(maker, &clip->frames[j]))) return false;
    }
    return cards->of_clips;
}

static DioVec2 metres_of_pixel(const DioFrame *first, const DioGuiseWish *wish) {
    DioVec2 metres = {wish->width / first->canvas_width, wish->height / first->canvas_height};
    if (metres.y <= 0) metres.y = metres.x > 0 ? metres.x : 1.0 / first->canvas_height;
    return (DioVec2){metres.x > 0 ? metres.x : metres.y, metres.y};
}

const DioCards *dio_cards_of(DioArena *arena, const DioMachine *machine, const DioGuiseWish *wish,
                             DioReporter *reporter) {
    DioCards *cards = DIO_NEW(arena, DioCards, 1);
    if (!cards) return NULL;
    *cards =
        (DioCards){machine, wish->directional ? dio_views_of(arena, machine, wish->span, reporter) : NULL};
    Maker maker = {arena, metres_of_pixel(dio_machine_first_frame(machine), wish), wish->bright};
    bool made = make_all(&maker, cards);
    if (dio_keys_count(&maker.known) > DIO_MAX_CARDS)
        dio_error(reporter, "limit", wish->span, "the sprite has more different frames than the limit, %d",
                  DIO_MAX_CARDS);
    else
        arena->failed |= !made;
    dio_keys_release(&maker.known);
    free(maker.cards.items);
    return made && !arena->failed ? cards : NULL;
}

static DioShown first_shown(const DioMachine *machine) {
    return dio_state_shown(machine, (int32_t)(machine->initial - machine->states));
}

static DioViewClip view_of(const DioCards *cards, DioShown shown, int32_t view) {
    return cards->views ? cards->views[(size_t)shown.clip * DIO_VIEWS + (size_t)view]
                        : (DioViewClip){shown.clip};
}

const DioModel *dio_first_card(const DioCards *cards) {
    DioShown shown = first_shown(cards->machine);
    return cards->of_clips[view_of(cards, shown, 0).clip][shown.frame]->looks[0].models[0];
}

void dio_choose_card(const DioCards *cards, const DioAnimators *set, DioAnimator animator,
                     const DioLens *lens, DioFigure *figure) {
    DioShown shown = first_shown(cards->machine);
    if (animator) dio_animator_shown(set, animator, &shown);
    DioAffine *place = &figure->place;
    DioVec2 to_eye = lens->map_span > 0 ? (DioVec2){0, 1} : dio_on_map(dio_sub3(lens->eye, place->origin));
    DioViewClip view =
        view_of(cards, shown, cards->views ? dio_view_seen(atan2(place->z.z, place->z.x), to_eye) : 0);
    figure->look = &cards->of_clips[view.clip][shown.frame]->looks[figure->look->casts_shadow];
    if (view.mirrored) place->x = dio_scale3(place->x, -1);
}
