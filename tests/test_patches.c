/* What edits do to JSON and TOML texts, byte for byte. */
#include "support/testing.h"

#include "document/document.h"
#include "document/json.h"

static DioDocument *open_text(const DioSyntax *syntax, const char *text) {
    DioDocument *document =
        dio_document_open(syntax, (DioBytes){(const uint8_t *)text, strlen(text)}, &(DioReporter){0});
    REQUIRE(document);
    return document;
}

static bool set(DioDocument *document, const char *pointer, const char *json) {
    DioArena arena = {0};
    DioReporter reporter = {0};
    const DioNode *value = json ? dio_json_parse_value(json, "", &arena, &reporter) : NULL;
    REQUIRE(value || !json);
    bool done = dio_document_set(document, pointer, value, &reporter);
    REQUIRE(done == (reporter.error_count == 0));
    dio_arena_release(&arena);
    return done;
}

#define assert_text(document, expected) assert_string_equal(dio_document_source(document)->text, expected)

static void expect(const DioSyntax *syntax, const char *before, const char *pointer, const char *json,
                   const char *after) {
    DioDocument *document = open_text(syntax, before);
    if (set(document, pointer, json) != (after != NULL)) FAIL("%s in %s", pointer, before);
    assert_text(document, after ? after : before);
    dio_document_undo(document, &(DioReporter){0});
    assert_text(document, before);
    dio_document_close(document);
}
#define JSON(...) expect(&dio_json_syntax, __VA_ARGS__)
#define TOML(...) expect(&dio_toml_syntax, __VA_ARGS__)

TEST(only_the_numbers_that_differ_are_written_again) {
    JSON("{\"r\": {\"x\": 1e0, \"y\": 2.50, \"w\": 3}}", "/r", "{\"x\": 1, \"y\": 2.5, \"w\": 4}",
         "{\"r\": {\"x\": 1e0, \"y\": 2.50, \"w\": 4}}");
    TOML("v = [0x10,1_000, 8,0] # corners\n", "/v", "[16, 1000, 9.5, 0]",
         "v = [0x10,1_000, 9.5,0] # corners\n");
}

TEST(a_whole_number_has_a_point_where_the_author_gives_them_one) {
    JSON("[1.0, 2.5]", "/0", "3", "[3.0, 2.5]");
    JSON("[1.0, 2.5]", "/1", "3", "[1.0, 3.0]");
    JSON("[1, 2.5]", "/1", "3", "[1, 3]");
    JSON("{\"dt\": 1.0}", "/layer", "3", "{\"dt\": 1.0, \"layer\": 3}");
    JSON("[0]", "/0", "0.30000000000000004", "[0.30000000000000004]");
}

TEST(a_new_json_value_is_laid_out_like_its_neighbour) {
    const char *value = "{\"a\": 5, \"r\": {\"x\": 6, \"y\": 7}}";
    JSON("[\n\t{\n\t\t\"a\" : 1,\n\t\t\"r\" : { \"x\" : 2.0 }\n\t}\n]", "/-", value,
         "[\n\t{\n\t\t\"a\" : 1,\n\t\t\"r\" : { \"x\" : 2.0 }\n\t},\n"
         "\t{\n\t\t\"a\" : 5,\n\t\t\"r\" : { \"x\" : 6.0, \"y\" : 7 }\n\t}\n]");
    JSON("[{\"a\":1,\"r\":{\"x\":2,\"y\":3}},{}]", "/-", value,
         "[{\"a\":1,\"r\":{\"x\":2,\"y\":3}},{},{\"a\":5,\"r\":{\"x\":6,\"y\":7}}]");
    JSON("{\r\n  \"o\": [],\r\n  \"n\": 1\r\n}", "/o/-", "{\"a\": [1, 2]}",
         "{\r\n  \"o\": [\r\n    {\"a\": [1, 2]}\r\n  ],\r\n  \"n\": 1\r\n}");
}

TEST(a_key_given_twice_is_changed_where_it_counts) {
    JSON("{\"a\": 1, \"a\": 2}", "/a", "3", "{\"a\": 1, \"a\": 3}");
    JSON("{\"a\": 1, \"b\": 0, \"a\": 2}", "/a", NULL, "{\"b\": 0}");
}

TEST(points_stay_in_pairs) {
    TOML("v = [0,0, 8,0, 8,6]", "/v", "[0,0, 4,0, 8,0, 8,6]", "v = [0,0, 4,0, 8,0, 8,6]");
    TOML("v = [0,0, 8,0, 8,6]", "/v", "[0,0, 8,0, 8,3, 8,6]", "v = [0,0, 8,0, 8,3, 8,6]");
    TOML("v = [0,0, 8,0, 8,6]", "/v", "[0,0, 8,0, 8,6, 0,6]", "v = [0,0, 8,0, 8,6, 0,6]");
    TOML("v = [0,0, 8,0, 8,6]", "/v", "[1,1, 0,0, 8,0, 8,6]", "v = [1,1, 0,0, 8,0, 8,6]");
    TOML("v = [0,0, 8,0, 8,3, 8,6]", "/v", "[0,0, 8,0, 8,6]", "v = [0,0, 8,0, 8,6]");
}

TEST(comments_in_an_array_stay_with_what_they_describe) {
    const char *walls =
        "w = [\n  {t = 'a'}, # north\n  # the rest\n  {t = 'b'}, # south\n  {t = 'c'} # west\n]\n";
    TOML(walls, "/w/1", NULL, "w = [\n  {t = 'a'}, # north\n  # the rest\n  {t = 'c'} # west\n]\n");
    TOML(walls, "/w/2", NULL, "w = [\n  {t = 'a'}, # north\n  # the rest\n  {t = 'b'} # south\n]\n");
    TOML(walls, "/w/-", "{\"t\": \"d\"}",
         "w = [\n  {t = 'a'}, # north\n  # the rest\n  {t = 'b'}, # south\n  {t = 'c'}, # west\n  {t = "
         "'d'}\n]\n");
    TOML("w = [ # none yet\n]", "/w/-", "1", "w = [1 # none yet\n]");
}

TEST(a_new_key_goes_above_the_headers_that_would_take_it) {
    TOML("[s]\n  n = 1 # one\n\n[s.f]\nz = 0\n", "/s/light", "0.5",
         "[s]\n  n = 1 # one\n  light = 0.5\n\n[s.f]\nz = 0\n");
    TOML("# Title\n\n# Rooms\n[s]\n", "/name", "\"a\"", "# Title\nname = \"a\"\n\n# Rooms\n[s]\n");
    TOML("a=1\r\nb=2", "/c d", "true", "a=1\r\nb=2\r\n\"c d\"=true");
    TOML("f.z = 1\nn = 2\n", "/f/t", "\"x\"", "f.z = 1\nf.t = \"x\"\nn = 2\n");
    TOML("[t.a]\nx = 1\n", "/t/n", "2", "[t.a]\nx = 1\n\n[t]\nn = 2\n");
    TOML("", "/n", "2", "n = 2\n");
}

TEST(a_new_toml_table_has_headers_where_its_neighbour_does) {
    const char *room = "{\"n\": 2, \"l\": [{\"v\": [5]}], \"f\": {\"z\": 3}}";
    TOML("x = 0\n\n[[s]]\nn = 1\nf = { z = 0 }\n[[s.l]]\nv = [1]\n\n# Looks\n[t]\n", "/s/-", room,
         "x = 0\n\n[[s]]\nn = 1\nf = { z = 0 }\n[[s.l]]\nv = [1]\n"
         "\n[[s]]\nn = 2\nf = { z = 3 }\n[[s.l]]\nv = [5]\n\n# Looks\n[t]\n");
    TOML("[[s]]\nn = 1\nl = [{v = [1]}]\n\n[s.f]\nz = 0\n", "/s/-", room,
         "[[s]]\nn = 1\nl = [{v = [1]}]\n\n[s.f]\nz = 0\n\n[[s]]\nn = 2\nl = [{v = [5]}]\n\n[s.f]\nz = 3\n");
}

TEST(a_removed_toml_table_takes_its_own_lines_and_no_others) {
    TOML("[[s]]\nn = 1\n\n[[s]]\nn = 2 # two\n[s.f]\nz = 0\n\n# Third\n[[s]]\nn = 3\n", "/s/1", NULL,
         "[[s]]\nn = 1\n\n# Third\n[[s]]\nn = 3\n");
    TOML("f.z = 1\nn = 2\nf.t = 3\n", "/f", NULL, "n = 2\n");
}

TEST(a_renamed_toml_table_is_renamed_in_every_header) {
    DioDocument *document = open_text(&dio_toml_syntax, "[t.oak] # tall\nh = 1\n[t.oak.clips]\n");
    const DioNode *looks = dio_node_find(dio_document_root(document), "t");
    dio_document_rename(document, looks, looks->children, "old elm");
    REQUIRE(dio_document_commit(document, "", false, &(DioReporter){0}));
    assert_text(document, "[t.\"old elm\"] # tall\nh = 1\n[t.\"old elm\".clips]\n");
    dio_document_close(document);
}

TEST(a_users_text_stays_text) {
    TOML("n = 'a'\n", "/n", "\"it's\\n[x] \\\\\"", "n = \"it's\\n[x] \\\\\"\n");
    TOML("n = 'a'\n", "/n", "\"C:\\\\art\"", "n = 'C:\\art'\n");
    JSON("{}", "/\"", "\"\\\", \\\"x\"", "{\"\\\"\": \"\\\", \\\"x\"}");
}

TEST(what_a_format_cannot_hold_is_refused_and_nothing_changes) {
    TOML("n = 1\n", "/n", "null", NULL);
    TOML("[[s]]\n", "/s/-", "1", NULL);
    TOML("f = {a.b = 1}\n", "/f/c", "1", NULL);
    TOML("f = {a.b = 1}\n", "/f/a/b", "2", "f = {a.b = 2}\n");
    JSON("[1]", "/0", "1e999", NULL);
    JSON("[1]", "/1", "2", NULL);
    JSON("[1]", "/0/x", "2", NULL);
}

TEST(joined_steps_are_undone_as_one_and_a_version_names_its_text) {
    DioDocument *document = open_text(&dio_json_syntax, "{\"x\": 0}");
    DioReporter reporter = {0};
    uint64_t versions[5] = {dio_document_version(document)};
    for (int i = 1; i < 5; i++) {
        dio_document_put_number(document, dio_document_root(document), "x", i * 50);
        REQUIRE(dio_document_commit(document, i > 1 ? "Slide" : "Type", i > 2, &reporter));
        versions[i] = dio_document_version(document);
    }
    assert_string_equal(dio_document_undo_label(document), "Slide");
    REQUIRE(dio_document_undo(document, &reporter) && dio_document_version(document) == versions[1]);
    assert_text(document, "{\"x\": 50}");
    REQUIRE(set(document, "/x", "50.0") &&
            dio_document_redo(document, &reporter)); /* no change, so no step */
    assert_text(document, "{\"x\": 200}");
    REQUIRE(dio_document_undo(document, &reporter) && set(document, "/x", "7") &&
            !dio_document_redo(document, &reporter));
    for (int i = 0; i < 5; i++) REQUIRE(dio_document_version(document) != versions[i]);
    dio_document_close(document);
}

TEST(a_splice_that_breaks_the_text_or_meets_another_is_refused) {
    DioDocument *document = open_text(&dio_json_syntax, "[10]");
    dio_document_splice(document, (DioSpan){1, 3}, "]");
    assert_false(dio_document_commit(document, "", false, &(DioReporter){0}));
    dio_document_splice(document, (DioSpan){1, 3}, "2");
    dio_document_splice(document, (DioSpan){2, 3}, "3");
    assert_false(dio_document_commit(document, "", false, &(DioReporter){0}));
    assert_text(document, "[10]");
    REQUIRE(!dio_document_undo_label(document));
    dio_document_close(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(only_the_numbers_that_differ_are_written_again),
        CASE(a_whole_number_has_a_point_where_the_author_gives_them_one),
        CASE(a_new_json_value_is_laid_out_like_its_neighbour),
        CASE(a_key_given_twice_is_changed_where_it_counts),
        CASE(points_stay_in_pairs),
        CASE(comments_in_an_array_stay_with_what_they_describe),
        CASE(a_new_key_goes_above_the_headers_that_would_take_it),
        CASE(a_new_toml_table_has_headers_where_its_neighbour_does),
        CASE(a_removed_toml_table_takes_its_own_lines_and_no_others),
        CASE(a_renamed_toml_table_is_renamed_in_every_header),
        CASE(a_users_text_stays_text),
        CASE(what_a_format_cannot_hold_is_refused_and_nothing_changes),
        CASE(joined_steps_are_undone_as_one_and_a_version_names_its_text),
        CASE(a_splice_that_breaks_the_text_or_meets_another_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
