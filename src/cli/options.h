/* The table of options, for what describes the command line. */
#ifndef DIO_CLI_OPTIONS_H
#define DIO_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct DioOptionRule {
    const char *name, *letter;
    const char *value; /* how help shows it; NULL for a flag */
    size_t offset;
    unsigned group;
    const char *help;
    size_t fewest, most; /* numbers in the value; none means that it is text */
    double min, max;
    bool whole;
} DioOptionRule;

const DioOptionRule *dio_option_rule(size_t index); /* NULL past the last */

#endif
