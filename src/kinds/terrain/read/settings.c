/* An element's attributes, read into its parts over the defaults of its recipe and its profile. */
#include "base/suggest.h"
#include "kinds/terrain/read/reader.h"

#include <string.h>

const DioWritten *dio_written(const DioDraft *draft, const void *member) {
    const DioWritten *written = draft->written;
    while (written && written->member != member) written = written->earlier;
    return written;
}

DioSpan dio_written_span(const DioDraft *draft, const void *member) {
    const DioWritten *written = dio_written(draft, member);
    return written ? written->value->span : draft->element->span;
}

void dio_speak_of(DioSceneReader *reader, const DioDraft *draft) {
    reader->reporter->document = draft ? draft->element : NULL;
}

/* A merged element keeps its labels, and has no transform unless that is what it gives. */
static DioDraft *owner_of(DioDraft *draft, DioPart part) {
    bool kept = part == DIO_PART_LABELS || part == DIO_PART_PLACE ||
                (part == DIO_PART_TRANSFORM && !(draft->recipe->parts & DIO_PART_BIT(TRANSFORM)));
    return kept ? draft : draft->host;
}

void *dio_add_part(DioSceneReader *reader, DioDraft *draft, DioPart part) {
    void **record = &owner_of(draft, part)->parts[part];
    if (*record) return *record;
    *record = dio_arena_alloc(reader->arena, 1, dio_part_rows[part].size);
    if (*record) dio_attributes_start(&dio_part_rows[part].schema, *record);
    return *record;
}

static bool set_field(DioSceneReader *reader, DioDraft *draft, DioPart part, const DioField *field,
                      const DioNode *value) {
    void *record = dio_add_part(reader, draft, part);
    if (!record) return false;
    bool read = dio_attribute_read(field, value, record, reader->arena, reader->reporter);
    if (value->key_span.begin == UINT32_MAX) return read; /* a default */
    DioDraft *owner = owner_of(draft, part);
    DioWritten *written = DIO_NEW(&reader->scratch, DioWritten, 1);
    if (written) *written = (DioWritten){(char *)record + field->offset, value, !read, owner->written};
    if (written) owner->written = written;
    return read;
}

static bool has_own(const DioDraft *draft, DioPart part) {
    return part <= DIO_PART_TRANSFORM || draft->recipe->parts >> part & 1;
}

/* Each of the recipe's parts that has such a field takes it. */
static bool set_plain(DioSceneReader *reader, DioDraft *draft, const DioNode *value) {
    bool known = false;
    for (DioPart part = 0; part < DIO_PART_COUNT; part++) {
        const DioField *field =
            has_own(draft, part) ? dio_attribute_field(&dio_part_rows[part].schema, value->key) : NULL;
        known |= field != NULL;
        if (field && !set_field(reader, draft, part, field, value)) break;
    }
    return known;
}

static void offer_fields(DioSuggestion *suggestion, DioPart part) {
    const DioSchema *schema = &dio_part_rows[part].schema;
    for (size_t i = 0; i < schema->field_count; i++) dio_suggestion_offer(suggestion, schema->fields[i].key);
}

static void set_property(DioSceneReader *reader, DioDraft *draft, DioPart part, const char *key,
                         const DioNode *value) {
    const DioSchema *schema = &dio_part_rows[part].schema;
    const DioField *field = dio_attribute_field(schema, key);
    if (field) set_field(reader, draft, part, field, value);
    if (field || !(part == DIO_PART_TRANSFORM ? dio_error : dio_warning)(
                     reader->reporter, "unknown-key", value->key_span, "unknown key \"%s\" in \"%s\"%s", key,
                     schema->name, part == DIO_PART_TRANSFORM ? "" : " is ignored"))
        return;
    DioSuggestion suggestion = {.wanted = key};
    offer_fields(&suggestion, part);
    dio_did_you_mean(reader->reporter, suggestion.best);
}

static void set_properties(DioSceneReader *reader, DioDraft *draft, DioPart part, const DioNode *value) {
    const DioSchema *schema = &dio_part_rows[part].schema;
    DioNode table = dio_attribute_properties(value, &reader->scratch, reader->reporter);
    size_t idle = 0;
    for (const DioNode *child = table.children; child < table.children + table.count; child++)
        if (!schema->open || dio_attribute_field(schema, child->key))
            set_property(reader, draft, part, child->key, child);
    if (!schema->field_count)
        dio_warning(reader->reporter, "no-effect", value->key_span, "the effect \"%s\" is not drawn",
                    schema->name);
    for (uint32_t i = 0; schema->open && schema->field_count && i < table.count; i++) {
        const DioNode *child = &table.children[i];
        if (dio_attribute_field(schema, child->key)) continue;
        if (!idle++)
            dio_warning(reader->reporter, "no-effect", child->key_span, "\"%s\" is drawn without",
                        schema->name);
        if (idle <= 8) dio_add_to_message(reader->reporter, "%s \"%s\"", idle > 1 ? "," : "", child->key);
    }
}

static bool is_called(const char *text, size_t length, const char *name) {
    for (size_t i = 0; name && i < length; i++)
        if (dio_lower(text[i]) != name[i]) return false;
    return name && !name[length];
}

DioPart dio_part_named(const char *attribute) {
    size_t length = strcspn(attribute, ".");
    DioPart part = DIO_PART_TRANSFORM;
    while (part < DIO_PART_COUNT && !is_called(attribute, length, dio_part_rows[part].schema.name) &&
           !is_called(attribute, length, dio_part_rows[part].other_name))
        part++;
    return part;
}

static bool set_component(DioSceneReader *reader, DioDraft *draft, const DioNode *value) {
    DioPart part = dio_part_named(value->key);
    const char *dot = strchr(value->key, '.');
    if (part == DIO_PART_COUNT ||
        (!has_own(draft, part) && (part >= DIO_PART_MODEL || draft->parts[DIO_PART_SCENE])))
        return false;
    dio_add_part(reader, draft, part);
    if (dot) set_property(reader, draft, part, dot + 1, value);
    if (!dot) set_properties(reader, draft, part, value);
    return true;
}

/* Words that people reach for, which no spelling would lead from. */
static const char *usual_meaning(const DioDraft *draft, const char *key) {
    static const char *const meanings[][2] = {{"position", "pos"},       {"src", "url"},
                                              {"href", "url"},           {"src", "heightmap"},
                                              {"url", "heightmap"},      {"height", "max-height"},
                                              {"size", "world-size"},    {"color", "base-color"},
                                              {"color", "tint-r"},       {"density", "density-per-km2"},
                                              {"spacing", "min-spacing"}};
    for (size_t i = 0; i < DIO_COUNT(meanings); i++)
        for (DioPart part = 0; part < DIO_PART_COUNT && dio_equal_ignoring_case(key, meanings[i][0]); part++)
            if (has_own(draft, part) && dio_attribute_field(&dio_part_rows[part].schema, meanings[i][1]))
                return meanings[i][1];
    return NULL;
}

/* Of a user's recipe or a breed; may be NULL. */
static const char *const *own_attributes(const DioElement *element) {
    return element->custom  ? element->custom->attributes
           : element->breed ? element->breed->defined->properties
                            : NULL;
}

static void report_unknown(DioSceneReader *reader, const DioDraft *draft, const DioNode *value) {
    if (!dio_warning(reader->reporter, "unknown-key", value->key_span, "unknown attribute \"%s\" is ignored",
                     value->key))
        return;
    DioSuggestion suggestion = {.wanted = value->key};
    for (const char *const *own = own_attributes(draft->element); own && *own; own++)
        dio_suggestion_offer(&suggestion, *own);
    for (DioPart part = 0; part < DIO_PART_COUNT; part++)
        if (has_own(draft, part)) offer_fields(&suggestion, part);
    for (DioPart part = DIO_PART_TRANSFORM; part < DIO_PART_MODEL; part++)
        dio_suggestion_offer(&suggestion, dio_part_rows[part].schema.name);
    const char *meant = usual_meaning(draft, value->key);
    dio_did_you_mean(reader->reporter, meant ? meant : suggestion.best);
}

static void set_defaults(DioSceneReader *reader, DioDraft *draft, const char *defaults) {
    if (!defaults) return;
    DioNode string = {DIO_NODE_STRING, .key = "defaults", .key_span = DIO_NO_SPAN, .span = DIO_NO_SPAN,
                      .text = defaults};
    DioNode table = dio_attribute_properties(&string, &reader->scratch, reader->reporter);
    for (uint32_t i = 0; i < table.count; i++)
        if (!set_plain(reader, draft, &table.children[i]) &&
            !set_component(reader, draft, &table.children[i]))
            report_unknown(reader, draft, &table.children[i]);
}

static void set_profile(DioSceneReader *reader, DioDraft *draft, const DioNode *value) {
    const DioLabels *labels = dio_part(draft, DIO_PART_LABELS);
    set_plain(reader, draft, value);
    if (!labels || !labels->profile) return;
    bool is_group = draft->recipe->parts & DIO_PART_BIT(GROUP);
    DioSuggestion suggestion = {.wanted = labels->profile};
    const DioProfile *misplaced = NULL;
    for (const DioProfile *profile = dio_profiles; profile->name; profile++) {
        bool fits = profile->recipe ? strcmp(profile->recipe, draft->recipe->name) == 0 : is_group;
        if (fits) dio_suggestion_offer(&suggestion, profile->name);
        if (!dio_equal_ignoring_case(profile->name, labels->profile)) continue;
        misplaced = profile;
        if (!fits) continue;
        set_defaults(reader, draft, profile->defaults);
        return;
    }
    if (misplaced) {
        dio_warning(reader->reporter, "no-effect", value->span,
                    "the profile \"%s\" is for a <%s>, and is ignored here", misplaced->name,
                    misplaced->recipe ? misplaced->recipe : "SpawnGroup");
    } else {
        dio_warning(reader->reporter, "unknown-choice", value->span, "unknown profile \"%s\" is ignored",
                    labels->profile);
        dio_did_you_mean(reader->reporter, suggestion.best);
    }
}

/* Gives the attributes that count: as in a browser, the first of each name. */
static size_t distinct_attributes(DioSceneReader *reader, const DioNode *node, const DioNode **distinct) {
    DioNames seen = {0};
    size_t count = 0;
    for (uint32_t i = 0; i < node->count && node->children[i].type == DIO_NODE_STRING; i++) {
        const DioNode *value = &node->children[i];
        char *name = dio_arena_string(&reader->scratch, value->key, strlen(value->key));
        for (char *letter = name; letter && *letter; letter++) *letter = dio_lower(*letter);
        if (name && dio_names_find(&seen, name) != DIO_NONE) {
            dio_warning(reader->reporter, "duplicate-key", value->key_span,
                        "\"%s\" is given again, and the first counts", value->key);
        } else {
            reader->scratch.failed |= !name || !dio_names_set(&seen, name, 0);
            distinct[count++] = value;
        }
    }
    dio_names_release(&seen);
    return count;
}

/* Takes the attributes of a user's recipe, or a breed's properties, out of the list. */
static void take_custom(DioSceneReader *reader, DioElement *element, const DioNode **values, size_t count) {
    const char *const *names = own_attributes(element);
    DioNode *table = DIO_NEW(reader->arena, DioNode, count + 1);
    if (!table) return;
    *table = (DioNode){DIO_NODE_TABLE, 0, table + 1, .span = element->span};
    element->custom_attributes = table;
    for (; names && *names; names++)
        for (size_t i = 0; i < count; i++) {
            if (!values[i] || !dio_equal_ignoring_case(values[i]->key, *names)) continue;
            DioNode *copy = &table[++table->count];
            *copy = *values[i];
            copy->key = dio_arena_string(reader->arena, *names, strlen(*names));
            copy->text = dio_arena_string(reader->arena, copy->text, strlen(copy->text));
            values[i] = NULL;
        }
}

void dio_read_settings(DioSceneReader *reader, DioDraft *draft, const DioNode *node) {
    DioElement *element = draft->element;
    for (DioPart part = 0; part < DIO_PART_COUNT; part++)
        if (has_own(draft, part)) dio_add_part(reader, draft, part);
    set_defaults(reader, draft, draft->recipe->defaults);
    if (element->custom) set_defaults(reader, draft, element->custom->defaults);
    const DioNode **values = DIO_NEW(&reader->scratch, const DioNode *, node->count);
    size_t count = values ? distinct_attributes(reader, node, values) : 0;
    if (element->custom || element->breed) take_custom(reader, element, values, count);
    for (size_t i = 0; i < count; i++) /* for messages, until the labels are read */
        if (values[i] && dio_equal_ignoring_case(values[i]->key, "name")) element->name = values[i]->text;
    /* A profile gives way to plain attributes, and those to property strings. */
    for (size_t i = 0; i < count; i++) {
        if (!values[i] || !dio_equal_ignoring_case(values[i]->key, "profile")) continue;
        set_profile(reader, draft, values[i]);
        values[i] = NULL;
    }
    for (size_t i = 0; i < count; i++)
        if (values[i] && set_plain(reader, draft, values[i])) values[i] = NULL;
    for (size_t i = 0; i < count; i++)
        if (values[i] && !set_component(reader, draft, values[i])) report_unknown(reader, draft, values[i]);
}
