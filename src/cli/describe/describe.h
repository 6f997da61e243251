/* The manual page and the shells' completions, made from the tables of commands and options. */
#ifndef DIO_CLI_DESCRIBE_H
#define DIO_CLI_DESCRIBE_H

#include "cli/cli.h"
#include "cli/options.h"

void dio_describe_manual(DioText *text);
void dio_describe_bash(DioText *text);
void dio_describe_zsh(DioText *text);
void dio_describe_fish(DioText *text);

#endif
