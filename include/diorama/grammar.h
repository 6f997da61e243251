/* Block grammars, read from text or built by calls. See docs/grammar.md, and city.h for growing one. */
#ifndef DIORAMA_GRAMMAR_H
#define DIORAMA_GRAMMAR_H

#include <diorama/city.h>

/* These return NULL after errors. Includes and meshes are found beside `path`, which messages name too. */
DIO_API DioGrammar *dio_grammar_load(const char *path, DioDiagnostics *diagnostics);
DIO_API DioGrammar *dio_grammar_parse(const char *path, const char *text, size_t size,
                                      DioDiagnostics *diagnostics);
DIO_API DioGrammar *dio_grammar_create(void);          /* an empty one; NULL when out of memory */
DIO_API void dio_grammar_destroy(DioGrammar *grammar); /* accepts NULL */

/* Text that grows the same city, with what was included in place; release it with free. NULL after errors.
 * Meshes are named from the folder that it will be saved in, or from the root if that is NULL or does not
 * exist. */
DIO_API char *dio_grammar_print(DioGrammar *grammar, const char *folder, DioDiagnostics *diagnostics);

/* A number, or text such as "n - 1". A zeroed one is not given. The macros are initializers. */
typedef struct DioAmount {
    const char *text;
    double number;
    bool is_number;
} DioAmount;
#define DIO_NUMBER(value)                                                                                    \
    { .number = (value), .is_number = true }
#define DIO_FORMULA(formula)                                                                                 \
    { .text = (formula) }

typedef struct DioSuccessor {
    uint32_t struct_size;
    /* One of these: a symbol's name, or any other successor as text, such as "box" or "(A | B) turn(90)"; a
     * file. */
    const char *symbol, *mesh;
    const DioAmount *arguments;
    size_t argument_count;
    /* Those that are given apply in this order, after any in the text. A scale with only its first is
     * uniform. */
    DioAmount at[3];
    bool snap;
    DioAmount turn, pitch, roll, scale[3], color;
    const struct DioSuccessor *fallback; /* `else` */
} DioSuccessor;
#define DIO_SUCCESSOR(...) (&(DioSuccessor){.struct_size = sizeof(DioSuccessor), __VA_ARGS__})
/* A list of successors and its length, as two arguments. */
#define DIO_SUCCESSORS(...)                                                                                  \
    (const DioSuccessor *const[]){__VA_ARGS__},                                                              \
        sizeof((const DioSuccessor *const[]){__VA_ARGS__}) / sizeof(DioSuccessor *)

/* The calls below add to a grammar, loaded or not, and copy what they are given. A `head` is a symbol's name
 * with any parameters, such as "Road(n)". Names may be used before they are defined: dio_grammar_build checks
 * them. Once a call has returned false the grammar will not grow, so it is enough to see whether
 * dio_grammar_build fails. */

DIO_API bool dio_grammar_node(DioGrammar *grammar, const char *head,
                              DioDiagnostics *diagnostics); /* an empty one */
DIO_API bool dio_grammar_load_node(DioGrammar *grammar, const char *head, const char *path,
                                   DioDiagnostics *diagnostics);

/* A member left at zero changes nothing. */
typedef struct DioNodePlan {
    uint32_t struct_size;
    uint32_t stage;
    const DioSuccessor *const *shapes; /* primitives and meshes, after those that it has */
    size_t shape_count;
    bool solid;        /* with the bounds of its shapes, unless there is a size */
    DioAmount size[3]; /* makes it solid; a side that is not given is 1 */
    DioAmount limit;
} DioNodePlan;
#define DIO_NODE_PLAN(...) (&(DioNodePlan){.struct_size = sizeof(DioNodePlan), __VA_ARGS__})
/* For a symbol that a node or a rule has made. */
DIO_API bool dio_grammar_set_node(DioGrammar *grammar, const char *name, const DioNodePlan *plan,
                                  DioDiagnostics *diagnostics);

typedef struct DioOdds {
    uint32_t struct_size;
    bool otherwise;
    DioAmount weight, condition;
} DioOdds;
#define DIO_ODDS(...) (&(DioOdds){.struct_size = sizeof(DioOdds), __VA_ARGS__})
/* The first adds an option for each successor, and the second one option that holds them all. `weights` and
 * `odds` may be NULL. */
DIO_API bool dio_grammar_or(DioGrammar *grammar, const char *head, const DioSuccessor *const *successors,
                            size_t count, const double *weights, DioDiagnostics *diagnostics);
DIO_API bool dio_grammar_and(DioGrammar *grammar, const char *head, const DioSuccessor *const *successors,
                             size_t count, const DioOdds *odds, DioDiagnostics *diagnostics);

DIO_API bool dio_grammar_constant(DioGrammar *grammar, const char *name, const DioAmount *value,
                                  DioDiagnostics *diagnostics);

/* As in a file, each can be given once. */
typedef struct DioGrammarSettings {
    uint32_t struct_size;
    uint64_t seed; /* 0, the default, is not given */
    DioAmount budget;
    DioAmount bounds[6]; /* the low corner, then the high one; a number that is not given is 0 */
    const DioSuccessor *start;
} DioGrammarSettings;
#define DIO_GRAMMAR_SETTINGS(...)                                                                            \
    (&(DioGrammarSettings){.struct_size = sizeof(DioGrammarSettings), __VA_ARGS__})
DIO_API bool dio_grammar_set(DioGrammar *grammar, const DioGrammarSettings *settings,
                             DioDiagnostics *diagnostics);

#endif
