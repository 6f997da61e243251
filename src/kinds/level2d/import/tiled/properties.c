/* Tiled's custom properties, as typed values. */
#include "document/xml.h"
#include "kinds/level2d/import/tiled/tiled.h"

#include <string.h>

static DioNode xml_value(DioDraft *draft, DioPart property);

/* The members of a class, or the items of a list. */
static DioNode xml_children(DioDraft *draft, DioPart holder, DioNodeType type) {
    DioNode *children = DIO_NEW(&draft->arena, DioNode, holder.node ? holder.node->count : 0);
    DioNode node = {type, .children = children};
    DioPart child;
    for (DioParts parts = dio_parts(holder, NULL, NULL); children && dio_parts_next(&parts, &child);) {
        children[node.count] = xml_value(draft, child);
        children[node.count].key = dio_part_text(child, "name");
        node.count += children[node.count].key || type == DIO_NODE_ARRAY;
    }
    return node;
}

static DioNode xml_value(DioDraft *draft, DioPart property) {
    const char *type = dio_part_text(property, "type");
    if (!type) type = "string";
    if (strcmp(type, "class") == 0)
        return xml_children(draft, dio_part_table(property, "properties"), DIO_NODE_TABLE);
    if (strcmp(type, "list") == 0) return xml_children(draft, property, DIO_NODE_ARRAY);
    if (strcmp(type, "bool") == 0)
        return (DioNode){DIO_NODE_BOOLEAN, .number = dio_part_flag(property, "value", false)};
    const DioNode *value = dio_part_value(property, "value").node;
    if (!value) value = dio_node_find(property.node, DIO_XML_TEXT);
    DioNode node = {DIO_NODE_STRING, .text = value ? value->text : ""};
    bool numeric = strcmp(type, "int") == 0 || strcmp(type, "float") == 0 || strcmp(type, "object") == 0;
    return numeric && dio_parse_number(node.text, &node.number)
               ? (DioNode){DIO_NODE_FLOAT, .number = node.number}
               : node;
}

DioDraftProperties dio_tiled_properties(DioDraft *draft, DioPart owner) {
    if (!owner.node) return (DioDraftProperties){0};
    DioPart list = (owner.file->xml ? dio_part_table : dio_part_value)(owner, "properties");
    DioDraftProperty *items =
        list.node ? dio_draft_details(draft, list, list.node->count, sizeof *items) : NULL;
    DioDraftProperties properties = {items};
    if (!items) return properties;
    if (!owner.file->xml && list.node->type == DIO_NODE_TABLE) { /* before Tiled 1.2 */
        for (const DioNode *child = list.node->children; properties.count < list.node->count; child++)
            items[properties.count++] = (DioDraftProperty){{list.file, child}, *child};
        return properties;
    }
    DioPart property;
    for (DioParts parts = dio_parts(owner.file->xml ? list : owner, "properties", "property");
         dio_parts_next(&parts, &property);) {
        const DioNode *given = dio_part_value(property, "value").node;
        DioNode value = owner.file->xml ? xml_value(draft, property)
                        : given         ? *given
                                        : (DioNode){DIO_NODE_NULL};
        value.key = dio_part_need(property, "name") ? dio_part_text(property, "name") : NULL;
        if (value.key) items[properties.count++] = (DioDraftProperty){property, value};
    }
    return properties;
}

bool dio_tiled_solidity(const DioDraftProperty *property, bool *solid) {
    static const char *const names[] = {"solid", "collision", "collisions", "collides", "collidable"};
    const DioNode *value = &property->value;
    for (size_t i = 0; i < DIO_COUNT(names); i++) {
        if (!dio_equal_ignoring_case(value->key, names[i])) continue;
        *solid = value->text ? dio_equal_ignoring_case(value->text, "true") || strcmp(value->text, "1") == 0
                             : value->number != 0;
        return true;
    }
    return false;
}
