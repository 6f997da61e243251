#include "kinds/level2d/import/part.h"

#include "base/suggest.h"
#include "document/json.h"
#include "document/xml.h"

#include <stdlib.h>
#include <string.h>

DioSpan dio_part_span(DioPart part) {
    if (!part.node) return DIO_NO_SPAN;
    return part.file->xml && part.node->type == DIO_NODE_TABLE ? part.node->key_span : part.node->span;
}

DioPart dio_part_within(DioPart string, const char *begin, size_t length, DioNode *storage) {
    size_t offset = (size_t)(begin - string.node->text);
    *storage =
        (DioNode){DIO_NODE_STRING, .span = (string.file->xml ? dio_xml_span_within : dio_json_span_within)(
                                       string.file->reporter.source, string.node, offset, offset + length)};
    return (DioPart){string.file, storage};
}

DioPart dio_part_value(DioPart table, const char *key) {
    if (!table.node) return table;
    const DioNode *node = (table.file->xml ? dio_xml_attribute : dio_node_find)(table.node, key);
    return (DioPart){table.file, node && node->type != DIO_NODE_NULL ? node : NULL};
}

static bool expect(bool holds, DioPart value, const char *label, const char *wanted) {
    if (holds || !value.node) return holds;
    if (value.node->text) {
        DIO_PART_ERROR(value, "wrong-type", "\"%s\" takes %s, not \"%.40s\"", label, wanted,
                       value.node->text);
    } else {
        DIO_PART_ERROR(value, "wrong-type", "\"%s\" takes %s, not %s", label, wanted,
                       dio_node_type_name(value.node));
    }
    return false;
}

DioPart dio_part_table(DioPart table, const char *key) {
    DioPart part = {table.file};
    if (table.node && table.file->xml) {
        DioParts parts = dio_parts(table, key, key);
        dio_parts_next(&parts, &part);
        return part;
    }
    part = dio_part_value(table, key);
    if (part.node && !expect(part.node->type == DIO_NODE_TABLE, part, key, "a table")) part.node = NULL;
    return part;
}

bool dio_part_need(DioPart table, const char *key) {
    if (dio_part_has(table, key)) return true;
    if (table.node && table.file->xml) {
        DIO_PART_ERROR(table, "missing-key", "<%s> has no \"%s\"", table.node->key, key);
    } else if (table.node) {
        DIO_PART_ERROR(table, "missing-key", "\"%s\" is missing", key);
    }
    return false;
}

bool dio_part_as_number(DioPart value, const char *label, DioRange range, double *number) {
    double read = value.node->number;
    bool numeric =
        value.node->text ? dio_parse_number(value.node->text, &read) : dio_node_is_number(value.node);
    if (!expect(numeric, value, label, "a number")) return false;
    if (!(read >= range.min && read <= range.max) || (range.whole && read != floor(read))) {
        DIO_PART_ERROR(value, "bad-number", "\"%s\" takes a %snumber from %.10g to %.10g", label,
                       range.whole ? "whole " : "", range.min, range.max);
        return false;
    }
    *number = read;
    return true;
}

double dio_part_number(DioPart table, const char *key, DioRange range, double initial) {
    DioPart value = dio_part_value(table, key);
    if (value.node) dio_part_as_number(value, key, range, &initial);
    return initial;
}

double dio_part_needed_number(DioPart table, const char *key, DioRange range) {
    return dio_part_need(table, key) ? dio_part_number(table, key, range, range.min) : range.min;
}

DioVec2 dio_part_point(DioPart table, const char *x_key, const char *y_key, DioRange range, double initial) {
    double x = dio_part_number(table, x_key, range, initial);
    return (DioVec2){x, dio_part_number(table, y_key, range, initial)};
}

bool dio_part_numbers(DioPart table, const char *key, DioRange range, double *numbers, uint32_t count) {
    DioPart array = dio_part_value(table, key);
    if (!array.node) return false;
    bool sound = array.node->type == DIO_NODE_ARRAY && array.node->count == count;
    if (!sound) DIO_PART_ERROR(array, "wrong-type", "\"%s\" takes an array of %u numbers", key, count);
    for (uint32_t i = 0; sound && i < count; i++)
        sound = dio_part_as_number((DioPart){table.file, &array.node->children[i]}, key, range, &numbers[i]);
    return sound;
}

bool dio_part_flag(DioPart table, const char *key, bool initial) {
    DioPart value = dio_part_value(table, key);
    if (!value.node) return initial;
    const char *text = value.node->text ? value.node->text : "";
    if (strcmp(text, "1") == 0 || strcmp(text, "true") == 0) return true;
    if (strcmp(text, "0") == 0 || strcmp(text, "false") == 0) return false;
    bool sound = value.node->type == DIO_NODE_BOOLEAN || value.node->type == DIO_NODE_INTEGER;
    return expect(sound, value, key, table.file->xml ? "1 or 0" : "true or false") ? value.node->number != 0
                                                                                   : initial;
}

const char *dio_part_text(DioPart table, const char *key) {
    DioPart value = dio_part_value(table, key);
    if (!value.node || !expect(value.node->text != NULL, value, key, "a string")) return NULL;
    return value.node->text && *value.node->text ? value.node->text : NULL;
}

bool dio_parse_argb(const char *text, DioColor *color) {
    text += *text == '#';
    size_t length = strlen(text);
    if ((length != 6 && length != 8) || strspn(text, "0123456789abcdefABCDEF") != length) return false;
    uint32_t argb = (uint32_t)strtoul(text, NULL, 16);
    *color = DIO_RGBA(argb >> 16 & 255, argb >> 8 & 255, argb & 255, length == 8 ? argb >> 24 : 255);
    return true;
}

DioColor dio_part_color(DioPart table, const char *key, DioColor initial) {
    const char *text = dio_part_text(table, key);
    if (text)
        expect(dio_parse_argb(text, &initial), dio_part_value(table, key), key,
               "a colour such as \"#80a0c0\"");
    return initial;
}

int dio_part_choice(DioPart table, const char *key, const char *const *choices) {
    const char *text = dio_part_text(table, key);
    for (int i = 0; text && choices[i]; i++)
        if (strcmp(choices[i], text) == 0) return i;
    if (text && DIO_PART_ERROR(dio_part_value(table, key), "unknown-choice", "unknown %s \"%s\"", key, text))
        dio_did_you_mean(&table.file->reporter, dio_nearest_name(text, choices));
    return 0;
}

DioParts dio_parts(DioPart table, const char *key, const char *element) {
    if (!table.node || table.file->xml) return (DioParts){table, element};
    DioPart list = dio_part_value(table, key);
    if (list.node && !expect(list.node->type == DIO_NODE_ARRAY, list, key, "an array")) list.node = NULL;
    return (DioParts){list};
}

bool dio_parts_next(DioParts *parts, DioPart *part) {
    while (parts->list.node && parts->next < parts->list.node->count) {
        DioPart next = {parts->list.file, &parts->list.node->children[parts->next++]};
        bool is_table = next.node->type == DIO_NODE_TABLE;
        if (!next.file->xml) expect(is_table, next, parts->list.node->key, "tables");
        if (!is_table || (parts->element && strcmp(parts->element, next.node->key) != 0)) continue;
        *part = next;
        return true;
    }
    return false;
}
