/* Seeded random edits to JSON and TOML. A plain tree that takes the same edits says what the text must parse
 * to. */
#include "support/testing.h"

#include "document/brackets.h"
#include "document/document.h"

#include <stdio.h>

enum { MOST_CHILDREN = 400 };

typedef struct Trial {
    Random random;
    DioArena arena;
    DioDocument *document;
    bool is_toml, removes;
    uint32_t rarity; /* one node in so many is edited */
    unsigned fresh_keys;
} Trial;

static const char *fresh_key(Trial *trial) {
    static const char *const stems[] = {"k", "two words", "é.", "a\"b"};
    return dio_arena_print(&trial->arena, "%s%u", stems[random_below(&trial->random, 4)],
                           trial->fresh_keys++);
}

static DioNode random_value(Trial *trial, uint32_t depth, bool table) {
    static const char *const strings[] = {"", "brick 2,2", "it's \"so\"\\", "# [x]\n\t,",
                                          "Tür \xF0\x9F\x98\x80\x7F"};
    static const char *const keys[] = {"name", "floor", "loops", "v", "walls", "things", "rect"};
    Random *random = &trial->random;
    uint32_t form = table ? 4 : random_below(random, depth < 3 ? 7 : 4);
    if (form == 0) return dio_number_value((double)random_below(random, 200) - 100);
    if (form == 1)
        return dio_number_value(random_between(random, -1, 1) * pow(10, random_between(random, -9, 20)));
    if (form == 2) return dio_string_value(strings[random_below(random, DIO_COUNT(strings))]);
    if (form == 3) return dio_boolean_value(random_below(random, 2));
    uint32_t count = random_below(random, 4);
    DioNode *children = DIO_NEW(&trial->arena, DioNode, count);
    for (uint32_t i = 0, first = random_below(random, 7); i < count; i++) {
        children[i] = random_value(trial, depth + 1, form == 5);
        children[i].key = form == 4 ? keys[(first + i) % DIO_COUNT(keys)] : NULL;
    }
    return (DioNode){form == 4 ? DIO_NODE_TABLE : DIO_NODE_ARRAY, count, children};
}

static bool chance(Trial *trial) {
    return random_below(&trial->random, trial->rarity) == 0;
}

/* Notes edits at and below a node, and gives the tree that they should leave. */
static DioNode edit(Trial *trial, const DioNode *node) {
    DioNode result;
    if (!dio_node_is_container(node)) return dio_node_copy(&result, node, &trial->arena), result;
    DioNode *children = DIO_NEW(&trial->arena, DioNode, 3 * (node->count + 1));
    bool table = node->type == DIO_NODE_TABLE;
    bool of_tables = trial->is_toml && dio_node_is_list_of_tables(node);
    uint32_t count = 0;
    for (uint32_t i = 0; i <= node->count; i++) {
        const DioNode *child = dio_node_child(node, i);
        for (uint32_t added =
                 chance(trial) && node->count < MOST_CHILDREN ? 1 + random_below(&trial->random, 2) : 0;
             added > 0; added--) {
            children[count] = random_value(trial, 1, of_tables);
            children[count].key = table ? fresh_key(trial) : NULL;
            dio_document_insert(trial->document, node, child, &children[count++]);
        }
        if (!child) break;
        const char *key = table ? dio_arena_string(&trial->arena, child->key, strlen(child->key)) : NULL;
        if (trial->removes && chance(trial)) {
            edit(trial, child); /* which must come to nothing */
            dio_document_remove(trial->document, node, child);
            continue;
        }
        if (chance(trial) && (!dio_node_is_container(child) || trial->removes)) {
            children[count] = random_value(trial, 1, of_tables);
            if (trial->is_toml && child->count && children[count].type == child->type)
                children[count] = (DioNode){child->type};
            dio_document_replace(trial->document, node, child, &children[count]);
        } else {
            bool renames = table && chance(trial);
            bool repeats_key = trial->is_toml && dio_node_is_container(child) &&
                               !dio_is_bracketed(dio_document_source(trial->document), child);
            if (renames && repeats_key) {
                dio_node_copy(&children[count], child, &trial->arena);
            } else {
                children[count] = edit(trial, child);
            }
            if (renames) dio_document_rename(trial->document, node, child, key = fresh_key(trial));
        }
        children[count++].key = key;
    }
    return (DioNode){node->type, count, children};
}

static bool is_hollow(const DioNode *node) {
    for (uint32_t i = 0; i < node->count; i++)
        if (!is_hollow(&node->children[i])) return false;
    return dio_node_is_container(node);
}

/* Keys are compared in any order. In TOML, a table or an array with no text of its own goes with its last
 * child. */
static bool agrees(const Trial *trial, const DioNode *found, const DioNode *expected) {
    if (!found) return trial->is_toml && expected->key && is_hollow(expected);
    if (dio_node_is_number(expected)) return dio_node_is_number(found) && found->number == expected->number;
    if (found->type != expected->type) return false;
    if (found->type == DIO_NODE_STRING) return strcmp(found->text, expected->text) == 0;
    uint32_t matched = 0;
    for (uint32_t i = 0; i < expected->count; i++) {
        const DioNode *wanted = &expected->children[i];
        const DioNode *child = wanted->key ? dio_node_find(found, wanted->key) : dio_node_child(found, i);
        if (!agrees(trial, child, wanted)) return false;
        matched += child != NULL;
    }
    return matched == found->count && found->number == expected->number;
}

static bool same_spans(const DioNode *a, const DioNode *b) {
    if (a->count != b->count || memcmp(&a->span, &b->span, sizeof a->span) != 0 ||
        memcmp(&a->key_span, &b->key_span, sizeof a->span) != 0) {
        print_error("\"%s\" is at %u to %u, not %u to %u\n", a->key ? a->key : "", a->span.begin, a->span.end,
                    b->span.begin, b->span.end);
        return false;
    }
    for (uint32_t i = 0; i < a->count; i++)
        if (!same_spans(&a->children[i], &b->children[i])) return false;
    return true;
}

static void expect_tree_of_its_text(const Trial *trial, const DioNode *expected) {
    DioArena arena = {0};
    DioReporter reporter = {.source = dio_document_source(trial->document)};
    const DioNode *fresh = dio_document_syntax(trial->document)->parse(&arena, &reporter);
    const DioNode *kept = dio_document_root(trial->document);
    if (!fresh || (expected && !agrees(trial, fresh, expected)))
        fputs(reporter.source->text, stderr), FAIL("the wrong tree");
    if (!same_spans(kept, fresh) || !dio_node_equal(kept, fresh))
        fputs(reporter.source->text, stderr), FAIL("not as parsed afresh");
    dio_arena_release(&arena);
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static void expect_bytes(const Trial *trial, const DioText *wanted) {
    DioText bytes = {0};
    dio_document_bytes(trial->document, &bytes);
    REQUIRE(bytes.length == wanted->length && memcmp(bytes.bytes, wanted->bytes, bytes.length) == 0);
    dio_text_release(&bytes);
}

static size_t count_nodes(const DioNode *node) {
    size_t count = 1;
    for (uint32_t i = 0; i < node->count; i++) count += count_nodes(&node->children[i]);
    return count;
}

static void run_trial(const DioSyntax *syntax, const DioText *original, uint64_t seed) {
    DioReporter reporter = {.list = dio_diagnostics_create()};
    Trial trial = {{seed}, .is_toml = syntax == &dio_toml_syntax, .removes = seed % 4};
    trial.document =
        dio_document_open(syntax, (DioBytes){(const uint8_t *)original->bytes, original->length}, &reporter);
    REQUIRE(trial.document);
    size_t remarks = count_of(dio_document_source(trial.document)->text, "# remark");
    for (int step = 0; step < 6; step++) {
        trial.rarity = 8 + (uint32_t)count_nodes(dio_document_root(trial.document)) / (step % 2 ? 1 : 6);
        DioNode expected = edit(&trial, dio_document_root(trial.document));
        if (!dio_document_commit(trial.document, "", step == 4, &reporter))
            FAIL("seed %d: %s in\n%s\nof\n%s", (int)seed, dio_diagnostics_get(reporter.list, 0)->message,
                 dio_diagnostics_get(reporter.list, 0)->excerpt, dio_document_source(trial.document)->text);
        expect_tree_of_its_text(&trial, &expected);
    }
    const char *text = dio_document_source(trial.document)->text;
    REQUIRE(trial.removes || count_of(text, "# remark") == remarks);
    REQUIRE(!strchr(text, '\r') || count_of(text, "\r\n") == count_of(text, "\n") || trial.removes);
    DioText edited = {0};
    dio_document_bytes(trial.document, &edited);
    while (dio_document_undo(trial.document, &reporter)) expect_tree_of_its_text(&trial, NULL);
    expect_bytes(&trial, original);
    while (dio_document_redo(trial.document, &reporter)) continue;
    expect_bytes(&trial, &edited);
    dio_text_release(&edited);
    dio_document_close(trial.document);
    dio_diagnostics_destroy(reporter.list);
    dio_arena_release(&trial.arena);
}

/* Each trial has the text as some program would save it. */
static void run_trials(const DioSyntax *syntax, const char *text, uint64_t count) {
    for (uint64_t seed = 0; seed < count; seed++) {
        DioText lines = {0};
        DioText bytes = {0};
        for (const char *at = text; *at; at++) {
            if (*at == '\n' && seed % 3 == 1) dio_text_add(&lines, "\r", 1);
            dio_text_add(&lines, at, 1);
        }
        dio_source_encode((DioEncoding){.utf16 = seed % 7 == 3, .marks = seed % 5 == 2 || seed % 7 == 3},
                          lines.bytes, lines.length, &bytes);
        run_trial(syntax, &bytes, seed);
        dio_text_release(&lines);
        dio_text_release(&bytes);
    }
}

static void run_trials_on_file(const DioSyntax *syntax, const char *path, uint64_t count) {
    DioFile file;
    DioArena arena = {0};
    REQUIRE(!dio_file_open(&file, path));
    const DioSource *source = dio_file_load_text(&file, &arena, &(DioReporter){0});
    REQUIRE(source);
    run_trials(syntax, source->text, count);
    dio_file_close(&file);
    dio_arena_release(&arena);
}

TEST(edited_json_parses_to_the_expected_tree_and_undoing_gives_every_byte_back) {
    run_trials(&dio_json_syntax, "{\"a\":[1,2.50,{\"b\":[]},[{}]],\"é\":{\"c\":null,\"d\":\"\\u00e9\"}}",
               150);
    run_trials(&dio_json_syntax,
               "{\n\t\"rect\" : { \"x\" : 1.0 , \"y\" : -2E1 }\n\t, \"v\" : [\n\t\t1,\n\n\t\t2\n\t],\n"
               "\t\"things\": [\n\t\t{\n\t\t\t\"name\": \"a\"\n\t\t}\n\t], \"e\": [ ]\n}\n",
               150);
    run_trials_on_file(&dio_json_syntax, "examples/platformer/level.json", 10);
}

TEST(edited_toml_parses_to_the_expected_tree_and_undoing_gives_every_byte_back) {
    run_trials(
        &dio_toml_syntax,
        "# remark\nname = 'Tür' # remark\nfloor.z = 1\nbig = 1_000\nfloor.\"a b\" .c = 2.0\n"
        "v = [ # remark, with a comma\n  0,0, 8,0 # remark\n  , 8,6,\n  # remark\n]\nempty = [ # remark\n]\n"
        "text = \"\"\"\n[[sectors]]\nnot = 'a header'\n\"\"\"\n\n"
        "[looks.oak]\nh = 1\n  [ looks.elm ] # remark\n  h = {w = [1]}\n[[looks.elm.clips]]\n\n"
        "# remark\n[[sectors]]\nname = \"a\"\n[sectors.floor]\nz = 0\n[[sectors.loops]]\nwalls = [{}, {n = "
        "1},]\n\n"
        "[[sectors]]\nname = \"é\"\n# remark\nfloor = { z = 1 }\n[[sectors]]\n[[sectors]]\nloops = []\n"
        "[[lights]]\nx = 1\n[[sectors]]\nn = 1\n[[sectors]]\nn = 2\n[[sectors]]\n[fade]\n[sectors.floor]\nz "
        "= 3 # remark",
        400);
    run_trials(&dio_toml_syntax, "[[a.b]]\n[[a.b]]\n", 100);
    run_trials_on_file(&dio_toml_syntax, KEEP, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(edited_json_parses_to_the_expected_tree_and_undoing_gives_every_byte_back),
        CASE(edited_toml_parses_to_the_expected_tree_and_undoing_gives_every_byte_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
