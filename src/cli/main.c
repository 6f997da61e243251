#include "cli/cli.h"

int main(int argc, char **argv) {
    return dio_run_command_line(argv + 1, (size_t)argc - 1);
}
