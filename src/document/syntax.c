#include "document/syntax.h"

#include <math.h>
#include <string.h>

void dio_patch_splice(DioTextPatch *patch, DioSpan span, const char *text) {
    size_t length = strlen(text);
    DioSplice splice = {span, dio_arena_string(patch->arena, text, length), (uint32_t)length,
                        .order = patch->splices.count};
    patch->arena->failed |= !splice.text || !DIO_APPEND(patch->splices, splice);
}

void dio_patch_splice_text(DioTextPatch *patch, DioSpan span, DioText *text) {
    patch->arena->failed |= text->failed;
    dio_patch_splice(patch, span, dio_text_string(text));
    dio_text_release(text);
}

const char *dio_line_ending(const DioSource *source) {
    bool returns = source->line_count > 1 && dio_source_line(source, 0).end + 2 == source->line_starts[1];
    return returns ? "\r\n" : "\n";
}

DioSpan dio_indentation_at(const DioSource *source, uint32_t offset) {
    uint32_t start = source->line_starts[dio_source_line_at(source, offset)];
    return (DioSpan){start, start + (uint32_t)strspn(source->text + start, " \t")};
}

static void spell_in_full(DioText *text, double number) {
    size_t start = text->length;
    double read = NAN;
    for (int digits = 15; digits <= 17 && read != number && !text->failed; digits++) {
        text->length = start;
        dio_text_print(text, "%.*g", digits, isfinite(number) ? number : 0);
        if (!text->failed) dio_parse_number(dio_text_string(text) + start, &read);
    }
}

void dio_spell_number(DioText *text, double number, const char *like, size_t like_length) {
    const double seven_places = 1e7; /* all that the quick way writes */
    if (!(fabs(number) < seven_places && round(number * seven_places) / seven_places == number)) {
        spell_in_full(text, number);
        return;
    }
    dio_text_add_decimal(text, number);
    if (like && memchr(like, '.', like_length) && like[like_length - 1] == '0' && number == floor(number))
        dio_text_add(text, ".0", 2);
}

static void index_models(DioTextPatch *patch, const DioNode *parent) {
    for (uint32_t i = 0; i < parent->count && !patch->arena->failed; i++) {
        const DioNode *child = &parent->children[i];
        if (!child->count) continue;
        if (child->key && dio_names_find(&patch->model_of_key, child->key) == DIO_NONE)
            patch->arena->failed |=
                !DIO_APPEND(patch->models, child) ||
                !dio_names_set(&patch->model_of_key, child->key, (int32_t)patch->models.count - 1);
        index_models(patch, child);
    }
}

const DioNode *dio_patch_model(DioTextPatch *patch, const char *key) {
    if (!patch->models.count) index_models(patch, patch->root);
    int32_t index = key ? dio_names_find(&patch->model_of_key, key) : DIO_NONE;
    return index == DIO_NONE ? NULL : patch->models.items[index];
}
