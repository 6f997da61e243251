/* The property panel: a table's fields, the keys that no schema knows, and then the tables inside it. */
#include "document/xml.h"
#include "edit/inside.h"
#include "edit/sheet.h"

#include <string.h>

enum { MOST_SECTIONS = 32, MOST_UNKNOWN_KEYS = 100 };

typedef struct Page {
    DioPropertySheet *sheet;
    DioTables tables;
    const DioSchema *const *schemas;
    const char *const *hidden;
    const char *title; /* NULL for the outermost */
} Page;

static void show_page(const Page *page);

static bool is_hidden(const Page *page, const char *key) {
    for (const char *const *hidden = page->hidden; hidden && *hidden; hidden++)
        if (dio_sheet_same_key(page->sheet, *hidden, key)) return true;
    return false;
}

/* Of several with one key, the first counts. */
static const DioField *field_named(const Page *page, const char *key) {
    for (const DioSchema *const *schema = page->schemas; *schema; schema++)
        for (size_t i = 0; i < (*schema)->field_count; i++)
            if (dio_sheet_same_key(page->sheet, (*schema)->fields[i].key, key)) return &(*schema)->fields[i];
    return NULL;
}

static bool holds_tables(const DioField *field) {
    return field->type == DIO_FIELD_TABLE || field->type == DIO_FIELD_TABLES ||
           field->type == DIO_FIELD_NAMED_TABLES;
}

static bool pressed(DioPropertySheet *sheet, const char *text, const char *help) {
    return sheet->widgets->button(sheet->widgets->ui, (DioLabel){text, help}) && !sheet->touch;
}

static void offer_removal(const Page *page, const char *key) {
    DioPropertySheet *sheet = page->sheet;
    sheet->widgets->same_line(sheet->widgets->ui);
    if (pressed(sheet, "×", dio_sheet_print(sheet, "Take \"%s\" out of the file.", key)))
        dio_sheet_put(sheet, page->tables, key, NULL, DIO_TOUCH_DONE);
}

static void show_plain_field(const Page *page, const DioField *field) {
    if (holds_tables(field)) return;
    dio_sheet_show_field(page->sheet, page->tables, field);
    if (!field->required && dio_sheet_find(page->sheet, page->tables.items[0], field->key))
        offer_removal(page, field->key);
}

static void show_unknown_keys(const Page *page) {
    DioPropertySheet *sheet = page->sheet;
    const DioNode *table = page->tables.items[0];
    for (uint32_t i = 0, shown = 0; i < table->count; i++) {
        const DioNode *child = &table->children[i];
        if (sheet->is_markup && (child->type != DIO_NODE_STRING || strcmp(child->key, DIO_XML_TEXT) == 0))
            continue;
        if (field_named(page, child->key) || is_hidden(page, child->key)) continue;
        if (shown++ == MOST_UNKNOWN_KEYS) {
            sheet->widgets->text(sheet->widgets->ui, "There are more keys in the file.", 0);
            return;
        }
        if (dio_sheet_find(sheet, table, child->key) != child) continue;
        dio_sheet_show_raw(sheet, page->tables,
                           (DioLabel){child->key, "Diorama does not know this key, and keeps it."}, child);
        offer_removal(page, child->key);
    }
}

static void offer_new_key(const Page *page) {
    DioPropertySheet *sheet = page->sheet;
    const char *typed = dio_sheet_ask(sheet, (DioLabel){"add a key", "Type KEY = VALUE.", true}, "");
    if (!typed || !*typed) return;
    typed += strspn(typed, " ");
    size_t length = strcspn(typed, "=");
    const char *rest = typed + length + (typed[length] == '=');
    rest += strspn(rest, " ");
    while (length && typed[length - 1] == ' ') length--;
    if (!length || !*rest) {
        dio_desk_say(sheet->desk, "Type a key and its value, as in: note = mind the gap");
        return;
    }
    const DioNode *value = dio_sheet_parse(sheet, rest);
    if (value)
        dio_sheet_put(sheet, page->tables, dio_sheet_print(sheet, "%.*s", (int)length, typed), value,
                      DIO_TOUCH_DONE);
}

/* A table with only the keys that it must have. */
static DioNode blank_table(DioPropertySheet *sheet, const DioSchema *schema) {
    DioNode *children = schema ? DIO_NEW(&sheet->arena, DioNode, schema->field_count) : NULL;
    DioNode table = {DIO_NODE_TABLE, 0, children};
    for (size_t i = 0; children && i < schema->field_count; i++) {
        const DioField *field = &schema->fields[i];
        if (!field->required) continue;
        double number =
            field->min < field->max ? dio_clamp(field->initial, field->min, field->max) : field->initial;
        DioNode value = {DIO_NODE_ARRAY};
        switch (field->type) {
        case DIO_FIELD_NUMBER:
        case DIO_FIELD_INTEGER:
            value = dio_number_value(field->positive && number <= 0 ? dio_min(1, field->max) : number);
            break;
        case DIO_FIELD_BOOLEAN: value = dio_boolean_value(number != 0); break;
        case DIO_FIELD_CHOICE: value = dio_string_value(field->choices[(size_t)field->initial]); break;
        case DIO_FIELD_COLOR: value = dio_string_value("#ffffff"); break;
        case DIO_FIELD_NAME:
        case DIO_FIELD_NAME_OR_PAIR:
        case DIO_FIELD_ANY:
        case DIO_FIELD_STRING: value = dio_string_value(""); break;
        case DIO_FIELD_TABLE:
        case DIO_FIELD_NAMED_TABLES: value.type = DIO_NODE_TABLE; break;
        default: break;
        }
        value.key = field->key;
        children[table.count++] = value;
    }
    return table;
}

/* The child of this type that each table has, by key or else by index. */
static DioTables children_of(DioPropertySheet *sheet, DioTables parents, const char *key, size_t index,
                             DioNodeType type) {
    const DioNode **children =
        (const DioNode **)dio_arena_alloc(&sheet->arena, parents.count, sizeof(DioNode *));
    DioTables found = {children};
    for (size_t i = 0; children && i < parents.count; i++) {
        const DioNode *child =
            key ? dio_node_find(parents.items[i], key) : dio_node_child(parents.items[i], index);
        if (child && child->type == type) children[found.count++] = child;
    }
    return found;
}

/* The section for a child of `parents`, by key or else by index. */
static void show_section(const Page *page, const DioField *field, DioTables parents, const char *key,
                         size_t index, const char *title) {
    DioPropertySheet *sheet = page->sheet;
    if (!sheet->widgets->section(sheet->widgets->ui, title, false)) return;
    Page inner = {sheet, children_of(sheet, parents, key, index, DIO_NODE_TABLE),
                  (const DioSchema *const[]){field->element, NULL}, NULL, title};
    if (inner.tables.count) show_page(&inner);
    if ((field->required && field->type == DIO_FIELD_TABLE) ||
        !pressed(sheet, dio_sheet_print(sheet, "Remove %s", title), NULL))
        return;
    for (size_t i = 0; i < parents.count; i++) {
        const DioNode *child =
            key ? dio_node_find(parents.items[i], key) : dio_node_child(parents.items[i], index);
        if (child) dio_document_remove(sheet->desk->document, parents.items[i], child);
    }
    dio_sheet_note(sheet, DIO_TOUCH_DONE, "Remove", title);
}

static void add_table(const Page *page, const DioField *field, const char *name) {
    DioPropertySheet *sheet = page->sheet;
    DioNode blank = blank_table(sheet, field->element);
    blank.key = name;
    const DioNode holder = {name ? DIO_NODE_TABLE : DIO_NODE_ARRAY, 1, &blank};
    for (size_t i = 0; i < page->tables.count; i++) {
        const DioNode *table = page->tables.items[i];
        const DioNode *old = dio_node_find(table, field->key);
        if (!old) {
            dio_document_put(sheet->desk->document, table, field->key,
                             field->type == DIO_FIELD_TABLE ? &blank : &holder);
        } else if (field->type != DIO_FIELD_TABLE && old->type == holder.type &&
                   !(name && dio_node_find(old, name))) {
            dio_document_insert(sheet->desk->document, old, NULL, &blank);
        }
    }
    dio_sheet_note(sheet, DIO_TOUCH_DONE, "Add", name ? name : field->key);
}

static const char *title_of(const Page *page, const DioField *field) {
    return page->title ? dio_sheet_print(page->sheet, "%s / %s", page->title, field->key) : field->key;
}

static DioNodeType holder_type(const DioField *field) {
    return field->type == DIO_FIELD_TABLES ? DIO_NODE_ARRAY : DIO_NODE_TABLE;
}

/* What is not a section comes before them all, since nothing marks where a section ends. */
static void show_table_buttons(const Page *page, const DioField *field) {
    DioPropertySheet *sheet = page->sheet;
    if (!holds_tables(field) || sheet->is_markup) return;
    const DioNode *node = dio_node_find(page->tables.items[0], field->key);
    const char *label =
        dio_sheet_print(sheet, field->type == DIO_FIELD_TABLE ? "Add %s" : "Add to %s", field->key);
    if (node && node->type != holder_type(field)) {
        dio_sheet_show_raw(sheet, page->tables, (DioLabel){field->key, field->help}, node);
    } else if (node && field->type != DIO_FIELD_TABLE && node->count > MOST_SECTIONS) {
        sheet->widgets->text(sheet->widgets->ui,
                             dio_sheet_print(sheet, "%s: %u, too many to list", field->key, node->count), 0);
    } else if (field->type == DIO_FIELD_NAMED_TABLES) {
        const char *name = dio_sheet_ask(sheet, (DioLabel){label, "Type the new one's name.", true}, "");
        if (name && *name && !sheet->touch) add_table(page, field, name);
    } else if ((!node || field->type == DIO_FIELD_TABLES) && pressed(sheet, label, field->help)) {
        add_table(page, field, NULL);
    }
}

static void show_sections(const Page *page, const DioField *field) {
    DioPropertySheet *sheet = page->sheet;
    const DioNode *node = dio_node_find(page->tables.items[0], field->key);
    if (!holds_tables(field) || sheet->is_markup || !node || node->type != holder_type(field)) return;
    const char *title = title_of(page, field);
    if (field->type == DIO_FIELD_TABLE) {
        show_section(page, field, page->tables, field->key, 0, title);
        return;
    }
    DioTables holders = children_of(sheet, page->tables, field->key, 0, node->type);
    for (uint32_t i = 0; node->count <= MOST_SECTIONS && i < node->count; i++) {
        const char *name = node->children[i].key;
        show_section(page, field, holders, name, i,
                     name ? dio_sheet_print(sheet, "%s / %s", title, name)
                          : dio_sheet_print(sheet, "%s %u", title, i + 1));
    }
}

static void for_each_field(const Page *page, void (*show)(const Page *page, const DioField *field)) {
    for (const DioSchema *const *schema = page->schemas; *schema; schema++) {
        for (const DioField *field = (*schema)->fields; field < (*schema)->fields + (*schema)->field_count;
             field++)
            if (!is_hidden(page, field->key) && field_named(page, field->key) == field) show(page, field);
    }
}

static void show_page(const Page *page) {
    for_each_field(page, show_plain_field);
    show_unknown_keys(page);
    offer_new_key(page);
    for_each_field(page, show_table_buttons);
    for_each_field(page, show_sections);
}

bool dio_desk_properties(DioDesk *desk, const DioWidgets *widgets, DioProperties properties) {
    const DioNode *first = properties.table_count ? properties.tables[0] : NULL;
    if (!first || first->type != DIO_NODE_TABLE) return false;
    DioPropertySheet sheet = {desk, widgets, properties.is_markup};
    show_page(
        &(Page){&sheet, {properties.tables, properties.table_count}, properties.schemas, properties.hidden});
    if (sheet.touch && sheet.arena.failed) {
        dio_document_discard(desk->document);
        dio_desk_say_out_of_memory(desk);
    } else if (sheet.touch) {
        (sheet.touch == DIO_TOUCH_HELD ? dio_desk_commit_held : dio_desk_commit)(desk, sheet.label);
    }
    dio_arena_release(&sheet.arena);
    return sheet.touch != DIO_TOUCH_NONE;
}
