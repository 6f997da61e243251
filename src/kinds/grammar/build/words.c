#include "kinds/grammar/build/words.h"

#include <string.h>

#define TAKES(count) (1U << (count))
#define ONE_OR_MORE (~1U)

static const DioWord words[] = {
    {"include", DIO_WORD_STATEMENT},
    {"const", DIO_WORD_STATEMENT},
    {"node", DIO_WORD_STATEMENT},
    {"seed", DIO_WORD_SETTING, DIO_SET_SEED},
    {"budget", DIO_WORD_SETTING, DIO_SET_BUDGET},
    {"bounds", DIO_WORD_SETTING, DIO_SET_BOUNDS, TAKES(6), "bounds(x0, y0, z0, x1, y1, z1)"},
    {"start", DIO_WORD_SETTING, DIO_SET_START},
    {"solid", DIO_WORD_PROPERTY, 0, TAKES(0) | TAKES(3), "solid(width, height, depth) or plain solid"},
    {"limit", DIO_WORD_PROPERTY},
    {"stage", DIO_WORD_PROPERTY},
    {"settle", DIO_WORD_PROPERTY},
    {"and", DIO_WORD_JOINER},
    {"else", DIO_WORD_JOINER},
    {"weight", DIO_WORD_JOINER},
    {"if", DIO_WORD_JOINER},
    {"otherwise", DIO_WORD_JOINER},
    {"nil", DIO_WORD_SUCCESSOR},
    {"mesh", DIO_WORD_SUCCESSOR},
    {"box", DIO_WORD_PRIMITIVE, DIO_PRIMITIVE_BOX},
    {"cylinder", DIO_WORD_PRIMITIVE, DIO_PRIMITIVE_CYLINDER},
    {"cone", DIO_WORD_PRIMITIVE, DIO_PRIMITIVE_CONE},
    {"sphere", DIO_WORD_PRIMITIVE, DIO_PRIMITIVE_SPHERE},
    {"pyramid", DIO_WORD_PRIMITIVE, DIO_PRIMITIVE_PYRAMID},
    {"wedge", DIO_WORD_PRIMITIVE, DIO_PRIMITIVE_WEDGE},
    {"at", DIO_WORD_MODIFIER, DIO_MODIFY_AT, TAKES(3), "at(x, y, z)"},
    {"turn", DIO_WORD_MODIFIER, DIO_MODIFY_TURN, TAKES(1), "turn(degrees)"},
    {"pitch", DIO_WORD_MODIFIER, DIO_MODIFY_PITCH, TAKES(1), "pitch(degrees)"},
    {"roll", DIO_WORD_MODIFIER, DIO_MODIFY_ROLL, TAKES(1), "roll(degrees)"},
    {"scale", DIO_WORD_MODIFIER, DIO_MODIFY_SCALE, TAKES(1) | TAKES(3), "scale(factor) or scale(x, y, z)"},
    {"color", DIO_WORD_MODIFIER, DIO_MODIFY_COLOR, TAKES(1), "color(0xRRGGBB) or color(rgb(r, g, b))"},
    {"snap", DIO_WORD_MODIFIER, DIO_MODIFY_SNAP, TAKES(0), "snap"},
    {"abs", DIO_WORD_FUNCTION, DIO_TERM_ABS, TAKES(1), "abs(a)"},
    {"floor", DIO_WORD_FUNCTION, DIO_TERM_FLOOR, TAKES(1), "floor(a)"},
    {"sqrt", DIO_WORD_FUNCTION, DIO_TERM_SQRT, TAKES(1), "sqrt(a)"},
    {"min", DIO_WORD_FUNCTION, DIO_TERM_MIN, ONE_OR_MORE, "min(a, b, ...)"},
    {"max", DIO_WORD_FUNCTION, DIO_TERM_MAX, ONE_OR_MORE, "max(a, b, ...)"},
    {"rgb", DIO_WORD_FUNCTION, DIO_TERM_RGB, TAKES(3), "rgb(r, g, b)"},
    {"rand", DIO_WORD_FUNCTION, DIO_TERM_RAND, TAKES(2), "rand(low, high)"},
    {"randint", DIO_WORD_FUNCTION, DIO_TERM_RANDINT, TAKES(2), "randint(low, high)"},
    {"pick", DIO_WORD_FUNCTION, DIO_TERM_PICK, ONE_OR_MORE, "pick(a, b, ...)"},
    {"probe", DIO_WORD_FUNCTION, DIO_TERM_PROBE, TAKES(4), "probe(Symbol, x, y, z)"},
    {"ground", DIO_WORD_FUNCTION, DIO_TERM_GROUND, TAKES(2), "ground(x, z)"},
    {"depth", DIO_WORD_VARIABLE, DIO_TERM_DEPTH, TAKES(0), "depth"},
    {"x", DIO_WORD_VARIABLE, DIO_TERM_X, TAKES(0), "x"},
    {"y", DIO_WORD_VARIABLE, DIO_TERM_Y, TAKES(0), "y"},
    {"z", DIO_WORD_VARIABLE, DIO_TERM_Z, TAKES(0), "z"},
};

const DioWord *dio_word_find(const char *text, size_t length) {
    if (length == 0 || text[0] < 'a') return NULL;
    for (const DioWord *word = words; word < words + DIO_COUNT(words); word++)
        if (word->text[0] == text[0] && strncmp(word->text, text, length) == 0 && !word->text[length])
            return word;
    return NULL;
}

const DioWord *dio_word_meaning(DioWordRole role, int meaning) {
    for (const DioWord *word = words; word < words + DIO_COUNT(words); word++)
        if (word->role == role && word->meaning == meaning) return word;
    return NULL;
}

const DioWord *dio_word_of_term(DioTermType type) {
    if (type < DIO_TERM_ABS) return NULL;
    const DioWord *function = dio_word_meaning(DIO_WORD_FUNCTION, (int)type);
    return function ? function : dio_word_meaning(DIO_WORD_VARIABLE, (int)type);
}

void dio_offer_names(DioSuggestion *suggestion, const DioNames *names) {
    const char *nearest = dio_names_nearest(names, suggestion->wanted);
    if (nearest) dio_suggestion_offer(suggestion, nearest);
}

const char *dio_within_two_edits(const DioSuggestion *suggestion) {
    return suggestion->distance <= 2 ? suggestion->best : NULL;
}

void dio_words_offer(DioSuggestion *suggestion, DioWordRole role) {
    for (const DioWord *word = words; word < words + DIO_COUNT(words); word++)
        if (word->role == role) dio_suggestion_offer(suggestion, word->text);
}

const DioOperatorSign *dio_operator_sign(DioOperator type) {
    static const DioOperatorSign signs[DIO_OPERATORS] = {
        [DIO_OP_OR] = {"||", 0},      [DIO_OP_AND] = {"&&", 1},     [DIO_OP_LESS] = {"<", 2},
        [DIO_OP_AT_MOST] = {"<=", 2}, [DIO_OP_MORE] = {">", 2},     [DIO_OP_AT_LEAST] = {">=", 2},
        [DIO_OP_EQUAL] = {"==", 2},   [DIO_OP_UNEQUAL] = {"!=", 2}, [DIO_OP_PLUS] = {"+", 3},
        [DIO_OP_MINUS] = {"-", 3},    [DIO_OP_TIMES] = {"*", 4},    [DIO_OP_OVER] = {"/", 4},
        [DIO_OP_MODULO] = {"%", 4}};
    return &signs[type];
}
