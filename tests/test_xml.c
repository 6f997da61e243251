#include "support/testing.h"

#include "document/xml.h"

static const DioNode *parse(DioArena *arena, DioReporter *reporter, const char *text) {
    reporter->source = dio_source_create(arena, text, strlen(text));
    return dio_xml_parse(arena, reporter);
}

static void assert_spans(const char *text, DioSpan span, const char *expected) {
    assert_int_equal(span.end - span.begin, strlen(expected));
    assert_memory_equal(text + span.begin, expected, strlen(expected));
}

TEST(elements_attributes_and_text_know_their_bytes) {
    const char *text = "<?xml version='1.0'?>\r\n<!-- a -->\r\n<a  b = 'x\"&amp;>'\r\nc=\"\">\r\n <é "
                       "d='1'/>1,\r\n22<![CDATA[<]]></a>";
    DioArena arena = {0};
    DioReporter reporter = {0};
    const DioNode *root = parse(&arena, &reporter, text);
    REQUIRE(root && root->count == 4);
    assert_spans(text, root->span, strstr(text, "<a "));
    assert_string_equal(dio_xml_attribute(root, "b")->text, "x\"&>");
    assert_spans(text, dio_xml_attribute(root, "b")->span, "'x\"&amp;>'");
    assert_spans(text, dio_xml_attribute(root, "c")->key_span, "c");
    assert_null(dio_xml_attribute(root, "é"));
    assert_spans(text, root->children[2].span, "<é d='1'/>");
    assert_spans(text, root->children[2].children->span, "'1'");
    const DioNode *words = dio_node_find(root, DIO_XML_TEXT);
    assert_string_equal(words->text, "1,\n22<");
    assert_spans(text, dio_xml_span_within(reporter.source, words, 3, 5), "22");
    dio_arena_release(&arena);
}

TEST(what_is_not_one_plain_element_is_refused) {
    static const char *const texts[] = {"",
                                        "<a>",
                                        "<a/><b/>",
                                        "<a b/>",
                                        "<a b='1' b='2'/>",
                                        "<a>&unknown;</a>",
                                        "<!DOCTYPE a [<!ENTITY b SYSTEM 'other.xml'>]><a>&b;</a>"};
    for (size_t i = 0; i < DIO_COUNT(texts); i++) {
        DioArena arena = {0};
        DioReporter reporter = {0};
        assert_null(parse(&arena, &reporter, texts[i]));
        assert_int_equal(reporter.error_count, 1);
        dio_arena_release(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(elements_attributes_and_text_know_their_bytes),
        CASE(what_is_not_one_plain_element_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
