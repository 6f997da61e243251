/* A foreign object's properties: those that its category takes are checked and respelled, and the rest are
 * kept aside. */
#include "kinds/level2d/import/writer.h"
#include "kinds/level2d/looks.h"

/* The importer sets these from what the map shows. */
static const char *const reserved[] = {"layer", "tile", "opacity", "hidden", NULL};

static const DioField *field_for(const DioCast *cast, const char *key) {
    for (const char *const *name = reserved; *name; name++)
        if (dio_equal_ignoring_case(*name, key)) return NULL;
    for (size_t i = DIO_FORMAT_FIELD_COUNT; cast->rule && i < dio_object_schema.field_count; i++) {
        const DioField *field = &dio_object_schema.fields[i];
        if ((cast->rule->properties >> (i - DIO_FORMAT_FIELD_COUNT) & 1) &&
            dio_equal_ignoring_case(field->key, key))
            return field;
    }
    return NULL;
}

/* Editors make a property a string unless told otherwise, and capitalise the values of an enum. */
static DioNode respelled(DioArena *arena, const DioField *field, DioNode value) {
    const char *text = value.text;
    DioColor color = 0;
    value.key = field->key;
    if (!text) return value;
    if (field->type == DIO_FIELD_NUMBER && dio_parse_number(text, &value.number))
        return (DioNode){DIO_NODE_FLOAT, .key = field->key, .number = value.number};
    if (field->type == DIO_FIELD_BOOLEAN &&
        (dio_equal_ignoring_case(text, "true") || dio_equal_ignoring_case(text, "false")))
        return (DioNode){DIO_NODE_BOOLEAN, .key = field->key, .number = dio_lower(*text) == 't'};
    for (const char *const *choice = field->choices; choice && *choice; choice++)
        if (dio_equal_ignoring_case(*choice, text)) value.text = *choice;
    DioNode *channels =
        field->type == DIO_FIELD_RGBA && dio_parse_argb(text, &color) ? DIO_NEW(arena, DioNode, 4) : NULL;
    for (int i = 0; channels && i < 4; i++)
        channels[i] = (DioNode){DIO_NODE_INTEGER, .number = color >> 8 * i & 255};
    return channels ? (DioNode){DIO_NODE_ARRAY, 4, channels, field->key} : value;
}

/* The schema has the words for what is wrong, but this is no error here. */
static bool is_sound(DioDraft *draft, const DioField *field, const DioNode *value, DioPart origin,
                     const char *fate) {
    const DioSchema schema = {"object", field, 1};
    const DioNode table = {DIO_NODE_TABLE, 1, value};
    DioObjectRecord record;
    DioReporter reporter = {0};
    if (dio_schema_read(&schema, &table, &record, &reporter)) return true;
    reporter.list = dio_diagnostics_create();
    draft->arena.failed |= !reporter.list;
    if (!reporter.list) return false;
    dio_schema_read(&schema, &table, &record, &reporter);
    dio_draft_note(draft, origin, "%s, so %s", dio_diagnostics_get(reporter.list, 0)->message, fate);
    dio_diagnostics_destroy(reporter.list);
    return false;
}

/* In Tiled a reference is an object's id, and in LDtk a table that holds an entity's. */
static const DioDraftObject *referred_to(DioWriter *writer, const DioNode *value) {
    const DioNode *entity = dio_node_find(value, "entityIid");
    const char *id = entity ? entity->text
                     : dio_node_is_number(value)
                         ? dio_arena_print(&writer->draft->arena, "%.0f", value->number)
                         : value->text;
    int32_t index = id ? dio_names_find(&writer->object_of_id, id) : DIO_NONE;
    return index == DIO_NONE ? NULL : &writer->draft->objects.items[index];
}

static bool is_built_in(DioWriter *writer, const char *name) {
    DioReporter quiet = {.muted = true};
    DioLooks looks = {writer->draft->store, writer->rules->name, writer->draft->unit, dio_animators_create()};
    writer->draft->arena.failed |= !looks.animators;
    bool found = looks.animators && dio_looks_load(&looks, name, DIO_NO_SPAN, &quiet);
    dio_looks_release(&looks);
    return found;
}

enum { BUILT_IN = DIO_TILE_NUMBER + 1 };

/* A picture of the user's own becomes a tile, so that it comes along when the level is converted. */
static int32_t find_sprite(DioWriter *writer, const DioDraftProperty *property) {
    DioDraft *draft = writer->draft;
    DioNode name = *property->origin.node;
    name.text = dio_arena_print(&draft->arena, "sprites/%s.png", property->value.text);
    if (!name.text) return 0;
    if (!dio_store_locate(draft->store, draft->load->path, name.text))
        return is_built_in(writer, property->value.text) ? BUILT_IN : 0;
    DioDraftTileset set = {
        property->value.text,
        dio_draft_image_beside(draft, (DioPart){property->origin.file, &name}, draft->load->path)};
    const DioDraftTileset *kept = set.image ? dio_draft_tileset(draft, property->origin, set) : NULL;
    return kept ? (int32_t)kept->first : 0;
}

/* Returns whether the name itself is to be kept. */
static bool take_sprite(DioWriter *writer, DioCast *cast, const DioDraftProperty *property) {
    const char *name = property->value.text;
    int32_t found = *name ? dio_names_find(&writer->tile_of_sprite, name) : 0;
    if (found == DIO_NONE) {
        found = find_sprite(writer, property);
        writer->draft->arena.failed |= !dio_names_set(&writer->tile_of_sprite, name, found);
    }
    if (found) cast->object.tile = found == BUILT_IN ? 0 : (DioTile)found;
    if (!found && *name)
        dio_draft_note(
            writer->draft, property->origin,
            "the sprite \"%.60s\" is neither built in nor a PNG in the folder sprites, so it is left out",
            name);
    return found == BUILT_IN;
}

/* As the script spells it; NULL if the script has no use for it. */
static const char *bred_key(const DioCast *cast, const char *key) {
    for (const char *const *own = cast->breed ? cast->breed->properties : NULL; own && *own; own++)
        if (dio_equal_ignoring_case(*own, key)) return *own;
    return NULL;
}

static bool is_known(const DioCast *cast, const char *key) {
    return dio_node_find(&(DioNode){DIO_NODE_TABLE, cast->known_count, cast->known}, key) != NULL;
}

bool dio_cast_properties(DioWriter *writer, DioCast *cast) {
    DioDraft *draft = writer->draft;
    DioDraftProperties properties = cast->object.properties;
    DioNode *known = DIO_NEW(&draft->arena, DioNode, properties.count);
    DioNode *others = DIO_NEW(&draft->arena, DioNode, properties.count);
    if (!known || !others) return false;
    cast->known = known;
    cast->others = others;
    bool lenient = writer->rules == &dio_no_rules || dio_category_is(cast->rule, DIO_PLAYER_CATEGORY) ||
                   dio_category_is(cast->rule, "Decoration");
    const char *fate = lenient ? "it is set aside" : "the object is only a decoration";
    bool sound = true;
    for (uint32_t i = 0; i < properties.count; i++) {
        const DioDraftProperty *property = &properties.items[i];
        const DioField *field = field_for(cast, property->value.key);
        DioNode value = field ? respelled(&draft->arena, field, property->value) : property->value;
        if (bred_key(cast, value.key)) {
            others[cast->other_count] = property->value;
            others[cast->other_count++].key = bred_key(cast, value.key);
        } else if (field && field->type == DIO_FIELD_TABLE) {
            cast->patrol = referred_to(writer, &value);
        } else if (!field || is_known(cast, field->key) ||
                   (field->type == DIO_FIELD_RGBA && value.text && !*value.text)) {
            others[cast->other_count++] = property->value;
        } else if (!is_sound(draft, field, &value, property->origin, fate)) {
            others[cast->other_count++] = property->value;
            sound = lenient;
        } else if (strcmp(field->key, "sprite") != 0 || take_sprite(writer, cast, property)) {
            known[cast->known_count++] = value;
        }
    }
    if (sound && !cast->patrol && cast->rule && (cast->rule->properties & DIO_TAKES_PATROL))
        dio_draft_note(
            draft, cast->object.origin,
            "no property \"patrolRect\" refers to another object, so the %s walks round its own rectangle",
            cast->rule->name);
    return sound;
}
