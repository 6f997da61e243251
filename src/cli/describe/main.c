/* Run by the build: diorama_describe FORMAT OUT. */
#include "app/messages.h"
#include "cli/describe/describe.h"

#include <string.h>

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*describe)(DioText *text);
    } formats[] = {{"man", dio_describe_manual},
                   {"bash", dio_describe_bash},
                   {"zsh", dio_describe_zsh},
                   {"fish", dio_describe_fish}};
    for (size_t i = 0; argc == 3 && i < DIO_COUNT(formats); i++) {
        if (strcmp(argv[1], formats[i].name) != 0) continue;
        DioDiagnostics *diagnostics = dio_diagnostics_create();
        DioText text = {0};
        formats[i].describe(&text);
        bool written = !text.failed && dio_file_replace(argv[2], text.bytes, text.length, diagnostics);
        if (diagnostics) dio_print_diagnostics(stderr, diagnostics);
        dio_diagnostics_destroy(diagnostics);
        dio_text_release(&text);
        return written ? DIO_EXIT_OK : DIO_EXIT_BAD_INPUT;
    }
    fputs("usage: diorama_describe man|bash|zsh|fish OUT\n", stderr);
    return DIO_EXIT_WRONG_CALL;
}
