#include "cli/cli.h"

const DioCommand *const dio_commands[] = {&dio_check_command,   &dio_render_command, &dio_play_command,
                                          &dio_edit_command,    &dio_set_command,    &dio_bench_command,
                                          &dio_convert_command, &dio_export_command, &dio_pack_command,
                                          &dio_new_command,     &dio_schema_command, NULL};
