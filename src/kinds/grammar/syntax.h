/* A grammar as it was written or built. Members marked "checked" are filled in by dio_grammar_check. */
#ifndef DIO_KINDS_GRAMMAR_SYNTAX_H
#define DIO_KINDS_GRAMMAR_SYNTAX_H

#include "assets/model.h"

#include <diorama/city.h>

typedef struct DioGrammarFile {
    const char *path;
    const DioSource *source;
    const struct DioGrammarFile *includer; /* NULL for the main file */
    DioSpan included_at;
} DioGrammarFile;

typedef struct DioWhere {
    const DioGrammarFile *file; /* NULL for what a program built */
    DioSpan span;
} DioWhere;

typedef enum DioOperator {
    DIO_OP_OR,
    DIO_OP_AND,
    DIO_OP_LESS,
    DIO_OP_AT_MOST,
    DIO_OP_MORE,
    DIO_OP_AT_LEAST,
    DIO_OP_EQUAL,
    DIO_OP_UNEQUAL,
    DIO_OP_PLUS,
    DIO_OP_MINUS,
    DIO_OP_TIMES,
    DIO_OP_OVER,
    DIO_OP_MODULO
} DioOperator;

typedef enum DioTermType {
    DIO_TERM_NUMBER,
    DIO_TERM_NAME, /* until it is checked, when it becomes one of the next two */
    DIO_TERM_CONSTANT,
    DIO_TERM_PARAMETER,
    DIO_TERM_SERIES, /* two or more operands of one precedence, from left to right */
    DIO_TERM_NEGATIVE,
    DIO_TERM_NOT,
    DIO_TERM_ABS,
    DIO_TERM_FLOOR,
    DIO_TERM_SQRT,
    DIO_TERM_MIN, /* this, the next and PICK take one operand or more */
    DIO_TERM_MAX,
    DIO_TERM_RGB,
    DIO_TERM_RAND,
    DIO_TERM_RANDINT,
    DIO_TERM_PICK,
    DIO_TERM_DEPTH,
    DIO_TERM_X,
    DIO_TERM_Y,
    DIO_TERM_Z,
    DIO_TERM_PROBE, /* `name` is the symbol, and the operands are the point */
    DIO_TERM_GROUND
} DioTermType;

/* An expression. Terms nest no deeper than a few times DIO_MAX_NESTING, as do groups. */
typedef struct DioTerm {
    DioTermType type;
    DioOperator before; /* in a series, what joins it to the operands before it */
    double number;
    const char *name;
    uint32_t index; /* checked: of the constant, the parameter or the probed symbol */
    uint32_t count;
    struct DioTerm *operands;
    DioWhere where;
} DioTerm;

typedef struct DioTerms {
    DioTerm *items;
    uint32_t count;
} DioTerms;

typedef enum DioModifierType {
    DIO_MODIFY_AT,
    DIO_MODIFY_TURN,
    DIO_MODIFY_PITCH,
    DIO_MODIFY_ROLL,
    DIO_MODIFY_SCALE, /* by one argument or three */
    DIO_MODIFY_COLOR,
    DIO_MODIFY_SNAP
} DioModifierType;

typedef struct DioModifier {
    DioModifierType type;
    DioTerms arguments;
    DioWhere where;
} DioModifier;

/* Each is in the grammar's list once, however often it is used. */
typedef struct DioGrammarShape {
    const char *name; /* a primitive's, or a mesh's path as first written */
    const char *path; /* of a mesh, from the root and with no links */
    bool is_mesh;
    const DioModel *model; /* NULL only in a grammar with errors */
} DioGrammarShape;

typedef enum DioSuccessorType {
    DIO_NEXT_SYMBOL,
    DIO_NEXT_SHAPE,
    DIO_NEXT_NIL,
    DIO_NEXT_GROUP
} DioSuccessorType;

typedef struct DioChoice {
    struct DioAlternative *options;
    uint32_t count;
} DioChoice;

typedef struct DioNext {
    DioSuccessorType type;
    const char *name; /* of a symbol */
    uint32_t index;   /* of a shape; or, checked, of the symbol */
    DioTerms arguments;
    DioChoice group;
    DioModifier *modifiers;
    uint32_t modifier_count;
    DioWhere where;
} DioNext;

typedef struct DioChain {
    DioNext *successors; /* at least one; each after the first is an `else` */
    uint32_t count;
} DioChain;

typedef struct DioAlternative {
    DioChain *chains; /* at least one */
    uint32_t count;
    DioTerm *weight, *condition; /* each may be NULL */
    bool otherwise;
    DioWhere where;
} DioAlternative;

/* How what grows from a symbol comes to rest on a plot's hills. */
typedef enum DioSettling {
    DIO_SETTLE_BY_SHAPE,
    DIO_SETTLE_UPRIGHT,
    DIO_SETTLE_LEANING,
    DIO_SETTLE_DRAPED,
    DIO_SETTLINGS
} DioSettling;
static inline const char *dio_settling_name(DioSettling settling) {
    return (const char *[]){"", "upright", "leaning", "draped"}[settling];
}

typedef struct DioSymbol {
    const char *name;
    const char **parameters;
    uint32_t parameter_count;
    DioNext *shapes; /* each of the type DIO_NEXT_SHAPE */
    uint32_t shape_count;
    bool is_solid;
    DioTerms solid;  /* three, or none for the bounds of its shapes */
    DioTerm *limit;  /* may be NULL */
    uint32_t stage;  /* below DIO_STAGES */
    DioChoice rules; /* the options of them all, in reading order; there may be none */
    DioWhere where;  /* of the name in its `node` line, or else in its first rule */
    DioSettling settles;
    const char *leads_to; /* NULL unless it is a door */
    DioWhere leads_where;
    bool by_use;
    bool has_node;
    size_t rule_capacity;
} DioSymbol;
enum { DIO_STAGES = 16 };

typedef struct DioConstant {
    const char *name;
    DioTerm value; /* of earlier constants; it uses no depth, origin, probe or ground */
    DioWhere where;
} DioConstant;

typedef enum DioSetting {
    DIO_SET_SEED,
    DIO_SET_BUDGET,
    DIO_SET_BOUNDS,
    DIO_SET_START,
    DIO_SETTINGS
} DioSetting;

struct DioGrammar {
    DioArena arena; /* holds all but the lists' items; its flag says whether memory ran out */
    DioStore store;
    const DioGrammarFile *main; /* NULL if a program built it all */
    DIO_LIST(DioSymbol) symbols;
    DIO_LIST(DioConstant) constants;
    DIO_LIST(DioGrammarShape) shapes;
    uint64_t seed;
    /* These are of constants, and use no chance, depth, origin, probe or ground. */
    DioTerm *budget; /* may be NULL */
    DioTerms bounds; /* six, or none */
    DioNext *start;  /* checked: never NULL. It has no parameters to use, and a depth of 0 */
    bool is_set[DIO_SETTINGS];
    DioWhere set_at[DIO_SETTINGS];
    DioNames symbol_of_name, constant_of_name, shape_of_path;
    const char *assets; /* a second folder for meshes; may be NULL */
    /* What an error kept from being defined is not reported again where it is used. */
    DioNames lost_names;
    bool lost_a_file, has_errors;
};

/* Resolves names, and reports each error that needs no constant's value. It may be called again, after more
 * is built. */
bool dio_grammar_check(DioGrammar *grammar, DioReporter *reporter);
/* Reports what is odd or hopeless in a checked grammar, given each constant's value; false after an error. */
bool dio_grammar_review(const DioGrammar *grammar, const double *constants, bool has_bounds, bool has_plot,
                        DioReporter *reporter);

/* As dio_error and dio_warning, in the place's own file and with the trail of includes. More may be added to
 * the message through `reporter`. */
bool dio_grammar_error(DioReporter *reporter, const char *code, DioWhere where, const char *format, ...)
    DIO_PRINTF(4, 5);
bool dio_grammar_warning(DioReporter *reporter, const char *code, DioWhere where, const char *format, ...)
    DIO_PRINTF(4, 5);

/* grow/terms.c. Whether a checked term has one value whatever the instance and the chance, and that value. */
bool dio_term_is_fixed(const DioTerm *term, const double *constants, double *value);
/* grow/frames.c. Applies modifiers to a frame if all that move it are fixed and none snaps. */
bool dio_modifiers_are_fixed(const DioModifier *modifiers, uint32_t count, const double *constants,
                             DioAffine *frame);
/* grow/compile.c. The same for a solid symbol's box, in its own frame. */
bool dio_solid_is_fixed(const DioGrammar *grammar, const DioSymbol *symbol, const double *constants,
                        DioBounds *box);

#endif
