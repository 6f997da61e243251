/* Any text that parses takes edits. Its tree is then what a fresh parse gives, and undoing restores its
 * bytes. */
#include "targets.h"

#include "api/kinds.h"
#include "base/random.h"
#include "document/document.h"
#include "edit/editor.h"

#include <string.h>

enum { EDITS = 6 };

static bool same_text(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "") == 0;
}

static void check_same(const DioNode *a, const DioNode *b) {
    FUZZ_CHECK(a->type == b->type && a->count == b->count && same_text(a->key, b->key));
    FUZZ_CHECK(a->type != DIO_NODE_STRING || same_text(a->text, b->text));
    FUZZ_CHECK(a->count || (a->span.begin == b->span.begin && a->span.end == b->span.end));
    for (uint32_t i = 0; i < a->count; i++) check_same(&a->children[i], &b->children[i]);
}

static void check_tree(const DioDocument *document) {
    DioArena arena = {0};
    const DioNode *fresh = dio_document_syntax(document)->parse(
        &arena, &(DioReporter){.file = "", .source = dio_document_source(document)});
    FUZZ_CHECK(fresh);
    check_same(dio_document_root(document), fresh);
    dio_arena_release(&arena);
}

static uint32_t below(DioRandom *random, size_t bound) {
    return (uint32_t)(dio_random_bits(random) % bound);
}

static void note_edit(DioDocument *document, DioRandom *random) {
    static const char *const strings[] = {"", "a b", "\"'<&>\\\n#;", "T\xC3\xBCr"};
    const DioNode *parent = dio_document_root(document);
    const DioNode *node = parent->count ? &parent->children[below(random, parent->count)] : NULL;
    while (node && node->count && below(random, 5)) {
        parent = node;
        node = &parent->children[below(random, parent->count)];
    }
    DioNode value = below(random, 2) ? dio_number_value(below(random, 40) / 4.0 - 3)
                                     : dio_string_value(strings[below(random, DIO_COUNT(strings))]);
    if (node && !below(random, 4)) value = *node;
    value.key = "added";
    switch (node ? below(random, 4) : 0) {
    case 0: dio_document_insert(document, parent, below(random, 2) ? node : NULL, &value); break;
    case 1: dio_document_remove(document, parent, node); break;
    case 2: dio_document_replace(document, parent, node, &value); break;
    default:
        if (parent->type == DIO_NODE_TABLE) dio_document_rename(document, parent, node, "renamed");
    }
}

void fuzz_patches(Fuzzer *fuzzer, const FuzzForm *form, DioBytes input) {
    DioArena arena = {0};
    DioReporter reporter = {.file = form->name};
    DioFile file = dio_file_in_memory(input.data, input.size);
    const char *path = fuzzer_write(fuzzer, form->name, input, &arena);
    const DioKind *kind = dio_kind_at(path, NULL);
    const DioSyntax *syntax = kind ? kind->editor->syntax(path, &file) : NULL;
    DioDocument *document = syntax ? dio_document_open(syntax, input, &reporter) : NULL;
    DioRandom random = {fuzz_hash(input)};
    for (int i = 0; document && i < EDITS; i++) {
        note_edit(document, &random);
        dio_document_commit(document, "", false, &(DioReporter){.file = form->name});
        check_tree(document);
    }
    if (document) {
        DioText bytes = {0};
        while (dio_document_undo(document, &reporter)) check_tree(document);
        dio_document_bytes(document, &bytes);
        FUZZ_CHECK(bytes.length == input.size &&
                   (!input.size || memcmp(bytes.bytes, input.data, input.size) == 0));
        dio_text_release(&bytes);
    }
    dio_document_close(document);
    dio_arena_release(&arena);
}
