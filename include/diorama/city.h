/* Growing a block grammar, and what it grew. This needs no world and no renderer. See docs/grammar.md. */
#ifndef DIORAMA_CITY_H
#define DIORAMA_CITY_H

#include <diorama/diagnostics.h>

typedef struct DioGrammar DioGrammar;
typedef struct DioCity DioCity;

typedef struct DioGrowOptions {
    uint32_t struct_size;
    bool has_seed;    /* `seed` replaces the grammar's */
    bool keep_trails; /* for dio_city_trail; it costs 8 bytes for each symbol placed */
    uint64_t seed;
    const char *const *defines; /* each "NAME=NUMBER", replacing a constant; the list ends with NULL */
    /* The first frame: where the X, Y and Z axes go, and then the origin. The start's own modifiers follow
     * it. */
    const double *frame;
    const double *bounds;                             /* six numbers, replacing the grammar's */
    double (*ground)(double x, double z, void *user); /* NULL means a height of 0 */
    bool (*cancel)(uint64_t attempts, void *user);    /* asked every few milliseconds; may be NULL */
    void *user;
    uint64_t max_shapes;   /* 0 means 20 million */
    uint64_t max_attempts; /* caps the grammar's budget; 0 means five for each shape allowed */
    uint64_t max_bytes;    /* working memory; 0 means 64 for each attempt of the budget, 640 MB at least */
} DioGrowOptions;
#define DIO_GROW_OPTIONS(...) (&(DioGrowOptions){.struct_size = sizeof(DioGrowOptions), __VA_ARGS__})

/* Checks the grammar and grows it. The same grammar, options and ground give the same city, bit for bit. NULL
 * if it has errors or memory runs out. An error while growing, or cancelling, gives what had grown, marked as
 * partial. The city borrows the grammar's names. `options` may be NULL. */
DIO_API DioCity *dio_grammar_build(DioGrammar *grammar, const DioGrowOptions *options,
                                   DioDiagnostics *diagnostics);
DIO_API void dio_city_destroy(DioCity *city); /* accepts NULL */

DIO_API bool dio_city_is_partial(const DioCity *city);
DIO_API uint64_t dio_city_attempts(const DioCity *city);
DIO_API size_t dio_city_shape_count(const DioCity *city);
DIO_API size_t dio_city_marker_count(const DioCity *city);

/* A shape, or a marker: a symbol with no shapes and no rules. */
typedef struct DioBlock {
    uint32_t struct_size;
    uint32_t color;     /* 0xrrggbb */
    const char *symbol; /* for a bare shape, that of the rule that holds it */
    const char *shape;  /* a primitive's name, or a mesh's path as written; empty for a marker */
    double frame[12];   /* as in the options; kept to a float's precision */
} DioBlock;
#define DIO_BLOCK_RESULT ((DioBlock){.struct_size = sizeof(DioBlock)})
/* In the order made. False past the end. */
DIO_API bool dio_city_shape(const DioCity *city, size_t index, DioBlock *block);
DIO_API bool dio_city_marker(const DioCity *city, size_t index, DioBlock *block);

typedef struct DioSymbolCount {
    const char *symbol;
    uint64_t attempts, placed;
    uint64_t over_limit, out_of_bounds, collided; /* the refusals */
} DioSymbolCount;
DIO_API const DioSymbolCount *dio_city_count(const DioCity *city,
                                             size_t index); /* NULL past the last symbol */

/* Calls `visit` for each symbol that led to a shape, from its own back to the start, with the place in the
 * text that asked for that symbol, until it returns false. The line is 0 for what a program built. False
 * without trails. */
typedef bool DioTrailVisitor(const char *symbol, const char *file, uint32_t line, void *user);
DIO_API bool dio_city_trail(const DioCity *city, size_t shape, DioTrailVisitor *visit, void *user);

#endif
