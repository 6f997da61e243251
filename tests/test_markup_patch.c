#include "document/markup.h"

#include "edit/editor.h"
#include "kinds/terrain/kind.h"
#include "support/testing.h"

#include <stdio.h>

static DioDocument *open_as(const char *name, const char *text) {
    DioDocument *document =
        dio_document_open(dio_terrain_editor.syntax(name, NULL),
                          (DioBytes){(const uint8_t *)text, strlen(text)}, &(DioReporter){0});
    REQUIRE(document);
    return document;
}

/* A NULL value removes, and a NULL result means a refusal. */
static void check_as(const char *name, const char *text, const char *pointer, const char *json,
                     const char *expected) {
    DioArena arena = {0};
    DioDocument *document = open_as(name, text);
    DioReporter reporter = {.source = json ? dio_source_create(&arena, json, strlen(json)) : NULL};
    const DioNode *value = json ? dio_json_syntax.parse(&arena, &reporter) : NULL;
    REQUIRE(value || !json);
    reporter = (DioReporter){0};
    assert_int_equal(dio_document_set(document, pointer, value, &reporter), expected != NULL);
    assert_int_equal(reporter.error_count > 0, !expected);
    assert_string_equal(dio_document_source(document)->text, expected ? expected : text);
    dio_document_close(document);
    dio_arena_release(&arena);
}

static void check(const char *text, const char *pointer, const char *json, const char *expected) {
    check_as("a.html", text, pointer, json, expected);
}

#define SCENE(attributes) "<Scene" attributes "></Scene>"

TEST(a_value_keeps_its_quotes_and_gets_some_when_it_needs_them) {
    check(SCENE(" A='x'"), "/scene/a", "\"it's <b> & \\\"c\\\"\"",
          SCENE(" A='it&#39;s &lt;b&gt; &amp; \"c\"'"));
    check(SCENE(" a = \"x\""), "/Scene/a", "\"\\\"\"", SCENE(" a = \"&quot;\""));
    check(SCENE(" a=1 b='2'"), "/Scene/a", "2.5", SCENE(" a=2.5 b='2'"));
    check(SCENE(" a=1 b='2'"), "/Scene/a", "[1, 2]", SCENE(" a='1 2' b='2'"));
    check(SCENE(" a=1"), "/Scene/a", "\"dir/\"", SCENE(" a=\"dir/\""));
}

TEST(a_switch_keeps_its_way_of_saying_so) {
    check(SCENE(" a=\"yes\""), "/Scene/a", "false", SCENE(" a=\"no\""));
    check(SCENE(" a=\"TRUE\""), "/Scene/a", "true", SCENE(" a=\"TRUE\""));
    check(SCENE(" loop"), "/Scene/loop", "true", SCENE(" loop"));
    check(SCENE(" loop"), "/Scene/loop", "false", SCENE(" loop=\"0\""));
}

TEST(only_the_numbers_that_changed_are_written_again) {
    check(SCENE(" pos=\" 1.50  +2e0\n -0.0 \""), "/Scene/pos", "[1.5, 7, 0]",
          SCENE(" pos=\" 1.50  7\n -0.0 \""));
    check(SCENE(" at=\"1.0  2\""), "/Scene/at", "\"1 3\"", SCENE(" at=\"1.0  3\""));
    check(SCENE(" pos=\"1.0\""), "/Scene/pos", "[1, 2, 3]", SCENE(" pos=\"1.0 2 3\""));
    check(SCENE(" place=\"AT:1.0  2 ; b: &#49;\""), "/Scene/place/at", "[1, 5]",
          SCENE(" place=\"AT:1.0  5 ; b: &#49;\""));
    check(SCENE(" a=\"caf&eacute; 1 &copy;\""), "/Scene/a", "\"caf\u00e9 2 \u00a9\"",
          SCENE(" a=\"caf&eacute; 2 &copy;\""));
    check(SCENE(" a=\"x&\""), "/Scene/a", "\"x&lt;\"", SCENE(" a=\"x&amp;lt;\""));
}

TEST(properties_come_and_go_in_the_manner_of_their_string) {
    check(SCENE(" p=\"a: 1\""), "/Scene/p/b", "[2, 3]", SCENE(" p=\"a: 1; b: 2 3\""));
    check(SCENE(" p=\"a:1;b:2;\""), "/Scene/p/c", "true", SCENE(" p=\"a:1;b:2;c:1;\""));
    check(SCENE(" p=\"\n  a: 1;\n\""), "/Scene/p/b", "2", SCENE(" p=\"\n  a: 1;\n  b: 2;\n\""));
    check(SCENE(" p=\"a: 1; b: 2; c: 3\""), "/Scene/p/a", NULL, SCENE(" p=\"b: 2; c: 3\""));
    check(SCENE(" p=\"a: 1; b: 2; c: 3\""), "/Scene/p/b", NULL, SCENE(" p=\"a: 1; c: 3\""));
    check(SCENE(" p=\"a: 1; b: 2; c: 3\""), "/Scene/p/c", NULL, SCENE(" p=\"a: 1; b: 2\""));
    check(SCENE(" p=\"a: 1.0 2; b: 2\""), "/Scene/p", "{\"a\": [1, 3], \"c\": \"x\"}",
          SCENE(" p=\"a: 1.0 3; c: x\""));
    check(SCENE(" p=\"a: 1\""), "/Scene/p/a", "\"1; b: 2\"", NULL);
}

TEST(attributes_come_and_go_as_their_neighbours_stand) {
    check(SCENE(" a='1'"), "/Scene/b", "2", SCENE(" a='1' b='2'"));
    check(SCENE("\r\n\ta=\"1\"\r\n"), "/Scene/b", "2", SCENE("\r\n\ta=\"1\"\r\n\tb=\"2\"\r\n"));
    check(SCENE(" a=1\n  b=2 c=3"), "/Scene/b", NULL, SCENE(" a=1\n  c=3"));
    check(SCENE(" a=1\n  b=2\n  c=3"), "/Scene/b", NULL, SCENE(" a=1\n  c=3"));
    check(SCENE(" a='1'b='2'"), "/Scene/a", NULL, SCENE(" b='2'"));
    check(SCENE(" a=x/ b=2"), "/Scene/b", NULL, SCENE(" a=x/ "));
    check(SCENE(""), "/Scene/a b", "1", NULL);
    check(SCENE(""), "/Scene/a", "null", NULL);
}

TEST(elements_come_and_go_as_their_neighbours_stand) {
    const char *fog = "{\"a\": 1, \"b\": 2, \"Inner\": {}}";
    check("<Scene>\n\t<A x='1' /> <!-- a -->\n</Scene>", "/Scene/Fog", fog,
          "<Scene>\n\t<A x='1' /> <!-- a -->\n\t<Fog a='1' b='2'>\n\t\t<Inner />\n\t</Fog>\n</Scene>");
    check("<Scene>\n  <A\n    x=\"1\"\n    y=\"2\"></A>\n</Scene>", "/Scene/B", "{\"z\": 3}",
          "<Scene>\n  <A\n    x=\"1\"\n    y=\"2\"></A>\n  <B\n    z=\"3\"></B>\n</Scene>");
    check("<Scene><A></A></Scene>", "/Scene/Fog", fog,
          "<Scene><A></A><Fog a=\"1\" b=\"2\"><Inner></Inner></Fog></Scene>");
    check_as("a.xml", "<Scene>\r\n   <A />\r\n</Scene>", "/Scene/A/B", "{}",
             "<Scene>\r\n   <A>\r\n      <B />\r\n   </A>\r\n</Scene>");
    check("<Scene>\n  <!-- a -->\n  <A></A>\n  <B></B>\n</Scene>", "/Scene/A", NULL,
          "<Scene>\n  <!-- a -->\n  <B></B>\n</Scene>");
    check("<Scene>\n\n  <A></A>\n\n  <B></B>\n</Scene>", "/Scene/A", NULL, "<Scene>\n\n  <B></B>\n</Scene>");
    check("<Scene><A></A></Scene>", "/Scene/A", "1", NULL);
}

TEST(a_pointer_finds_an_element_by_tag_by_count_or_by_name) {
#define THREE(first, second, third)                                                                          \
    "<p>x</p><world><A name=n" first "></A><B id=m" second "></B><a name=m" third "></a></world>"
    const char *text = THREE("", "", "");
    check(text, "/world/a/v", "1", THREE(" v=1", "", ""));
    check(text, "/world/A:1/v", "1", THREE("", "", " v=1"));
    check(text, "/world/A:m/v", "1", THREE("", "", " v=1"));
    check(text, "/world/@m/v", "1", THREE("", " v=1", ""));
    check(text, "/world/A:2/v", "1", NULL);
    check(text, "/world/A:2", "1", NULL);
    check(text, "/sky", "1", NULL);
}

TEST(a_text_with_an_error_does_not_open_even_in_silence) {
    const char *text = "<Scene><A></Scene>";
    assert_null(dio_document_open(dio_terrain_editor.syntax("a.html", NULL),
                                  (DioBytes){(const uint8_t *)text, strlen(text)},
                                  &(DioReporter){.muted = true}));
}

/* The model of a document: plain arrays, changed without any text. */
enum { MOST_CHILDREN = 12, MOST_ITEMS = 400 };
typedef struct Item {
    char key[24], text[48];
    bool is_element;
    uint32_t count;
    struct Item *children[MOST_CHILDREN];
} Item;

typedef struct Trial {
    Random random;
    DioDocument *document;
    Item items[MOST_ITEMS];
    size_t item_count, names;
} Trial;

static Item *new_item(Trial *trial, const char *key, const char *text) {
    REQUIRE(trial->item_count < MOST_ITEMS);
    Item *item = &trial->items[trial->item_count++];
    *item = (Item){.is_element = !text};
    snprintf(item->key, sizeof item->key, "%s", key ? key : "");
    snprintf(item->text, sizeof item->text, "%s", text ? text : "");
    return item;
}

static Item *model_of(Trial *trial, const DioNode *node) {
    Item *item = new_item(trial, node->key, node->text);
    for (; item->count < node->count; item->count++)
        item->children[item->count] = model_of(trial, &node->children[item->count]);
    return item;
}

static void check_same(const Item *item, const DioNode *node, const char *text) {
    if (strcmp(item->key, node->key ? node->key : "") != 0 ||
        strcmp(item->text, node->text ? node->text : "") != 0 || item->count != node->count ||
        item->is_element != (node->type == DIO_NODE_TABLE))
        FAIL("%s = \"%s\", with %u children, is not in:\n%s", item->key, item->text, item->count, text);
    for (uint32_t i = 0; i < item->count; i++) check_same(item->children[i], &node->children[i], text);
}

static void invent_text(Trial *trial, char text[48]) {
    static const char *const pieces[] = {"a",  "1.5", " ", "\"", "'", "&",      "amp;",
                                         "lt", "<",   ">", "/",  "=", "\u00e9", "-->"};
    size_t length = 0;
    *text = 0;
    for (uint32_t left = random_below(&trial->random, 6); left > 0; left--)
        length += (size_t)snprintf(text + length, 48 - length, "%s",
                                   pieces[random_below(&trial->random, DIO_COUNT(pieces))]);
}

static Item *invent(Trial *trial, bool is_element) {
    Item *item = new_item(trial, NULL, is_element ? NULL : "");
    snprintf(item->key, sizeof item->key, "%s%zu", is_element ? "Tag" : "key-", trial->names++);
    if (!is_element) invent_text(trial, item->text);
    for (; is_element && item->count < 2 && random_below(&trial->random, 2); item->count++)
        item->children[item->count] = invent(trial, item->count == 1 && random_below(&trial->random, 2));
    return item;
}

static DioNode node_of(const Item *item, DioArena *arena) {
    DioNode *children = DIO_NEW(arena, DioNode, item->count + 1);
    REQUIRE(children);
    for (uint32_t i = 0; i < item->count; i++) children[i] = node_of(item->children[i], arena);
    return (DioNode){item->is_element ? DIO_NODE_TABLE : DIO_NODE_STRING, item->count, children, item->key,
                     .text = item->is_element ? NULL : item->text};
}

/* Whether the child stays. */
static bool change_child(Trial *trial, Item *child, const DioNode *parent, const DioNode *node,
                         uint32_t deed) {
    if (deed == 0) dio_document_remove(trial->document, parent, node);
    if (deed == 1) {
        snprintf(child->key, sizeof child->key, "Name%zu", trial->names++);
        dio_document_rename(trial->document, parent, node, child->key);
    }
    if ((deed == 2 || deed == 3) && !child->is_element) {
        invent_text(trial, child->text);
        DioNode value = dio_string_value(child->text);
        dio_document_replace(trial->document, parent, node, &value);
    }
    return deed != 0;
}

/* Several changes to one element, in one commit. */
static void change_element(Trial *trial, Item *item, const DioNode *node) {
    Item was = *item;
    DioArena arena = {0};
    item->count = 0;
    for (uint32_t i = 0; i <= was.count; i++) {
        bool may_be_element = i == was.count || was.children[i]->is_element;
        bool may_be_attribute = i == 0 || !was.children[i - 1]->is_element;
        for (int is_element = !may_be_attribute; is_element <= may_be_element; is_element++) {
            if (item->count + was.count - i >= MOST_CHILDREN || random_below(&trial->random, 5)) continue;
            DioNode value = node_of(item->children[item->count++] = invent(trial, is_element), &arena);
            dio_document_insert(trial->document, node, dio_node_child(node, i), &value);
        }
        if (i < was.count &&
            change_child(trial, was.children[i], node, &node->children[i], random_below(&trial->random, 8)))
            item->children[item->count++] = was.children[i];
    }
    dio_arena_release(&arena);
}

static void change_somewhere(Trial *trial, Item *item, const DioNode *node) {
    uint32_t next = random_below(&trial->random, item->count + 1);
    if (next < item->count && item->children[next]->is_element)
        change_somewhere(trial, item->children[next], &node->children[next]);
    else
        change_element(trial, item, node);
}

static void run_trial(const char *name, const char *text, uint64_t seed) {
    static Trial trial;
    trial = (Trial){{seed}, open_as(name, text)};
    Item *root = model_of(&trial, dio_document_root(trial.document));
    for (int step = 0; step < 12; step++) {
        change_somewhere(&trial, root->children[0], dio_document_root(trial.document)->children);
        if (!dio_document_commit(trial.document, "Edit", false, &(DioReporter){0}))
            FAIL("seed %u, step %d is refused in:\n%s", (unsigned)seed, step,
                 dio_document_source(trial.document)->text);
        const char *now = dio_document_source(trial.document)->text;
        check_same(root, dio_document_root(trial.document), now);
        for (const char *end = strchr(now, '\n'); end && strchr(text, '\r'); end = strchr(end + 1, '\n'))
            assert_int_equal(end[-1], '\r');
        assert_true(!strstr(text, "<!-- kept -->") || strstr(now, "<!-- kept -->"));
    }
    while (dio_document_undo(trial.document, &(DioReporter){0})) {
    }
    DioText bytes = {0};
    dio_document_bytes(trial.document, &bytes);
    assert_string_equal(dio_text_string(&bytes), text);
    dio_text_release(&bytes);
    dio_document_close(trial.document);
}

TEST(random_edits_give_the_tree_expected_and_undo_to_the_same_bytes) {
    static const char *const texts[][2] = {
        {"a.html", "<!doctype html>\n<script>'<Scene>'</script>\n<Scene sky=\"a &amp; b\">\n\n  <A x=\"1\" "
                   "y=\"&eacute;\"></A> <!-- kept -->\n\n"
                   "  <B loop>\n    <C z=\"a&b\"></C><C></C>\n  </B>\n\n  <D\n    p=\"1\"\n    q=\"2\"\n  "
                   "></D>\n</Scene>\n<p>end"},
        {"a.html", "\xEF\xBB\xBF<SCENE A=1 b = 'x'c='y'>\r\n\t<!-- kept -->\r\n\t<a u=dir/ v=2>\r\n\t</A "
                   ">\r\n\t<b w=3/> <c bare/>\r\n</scene>"},
        {"a.xml", "<?xml version=\"1.0\"?>\r\n<world>\r\n    <a x='1' />\r\n    <b x='1'\r\n       "
                  "y='&lt;'>\r\n        <c />\r\n    </b><!-- kept --></world>\r\n"},
        {"a.xml", "<Scene><a/><b x=\"\"><c/></b> <d></d></Scene>"},
        {"a.xml", "<Scene/>"},
    };
    for (uint64_t seed = 0; seed < 1000; seed++)
        run_trial(texts[seed % DIO_COUNT(texts)][0], texts[seed % DIO_COUNT(texts)][1], seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_value_keeps_its_quotes_and_gets_some_when_it_needs_them),
        CASE(a_switch_keeps_its_way_of_saying_so),
        CASE(only_the_numbers_that_changed_are_written_again),
        CASE(properties_come_and_go_in_the_manner_of_their_string),
        CASE(attributes_come_and_go_as_their_neighbours_stand),
        CASE(elements_come_and_go_as_their_neighbours_stand),
        CASE(a_pointer_finds_an_element_by_tag_by_count_or_by_name),
        CASE(a_text_with_an_error_does_not_open_even_in_silence),
        CASE(random_edits_give_the_tree_expected_and_undo_to_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
