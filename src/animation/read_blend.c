/* A state's "blend" and "clips". */
#include "animation/reader.h"

#include <stdlib.h>

static int32_t read_parameter(DioMachineReader *reader, const DioNode *name) {
    const DioMachine *machine = reader->machine;
    int32_t index = dio_name_index_require(machine->parameter_names, name->text, "unknown-parameter",
                                           "parameter", name->span, reader->reporter);
    if (index == DIO_NONE || machine->parameters[index].type == DIO_PARAMETER_NUMBER) return index;
    dio_error(reader->reporter, "wrong-type", name->span, "a blend needs a number, and \"%s\" is a %s",
              name->text, dio_parameter_type_names[machine->parameters[index].type]);
    return DIO_NONE;
}

static bool read_stop(DioMachineReader *reader, const DioNode *node, DioBlendStop *stop) {
    int32_t clip = reader->clips_unknown
                       ? DIO_NONE
                       : dio_name_index_require(reader->clip_names, node->key, "unknown-clip", "clip",
                                                node->key_span, reader->reporter);
    bool placed = dio_node_is_number(node) && fabs(node->number) <= DIO_LARGEST_NUMBER;
    if (!placed)
        dio_error(reader->reporter, dio_node_is_number(node) ? "bad-number" : "wrong-type", node->span,
                  "a blended clip takes the value at which it alone shows, a number within a million of 0");
    if (!placed || clip == DIO_NONE) return false;
    *stop = (DioBlendStop){&reader->machine->clips[clip], node->number};
    return stop->clip->timeline.steps; /* or else it has had an error of its own */
}

static int compare_stops(const void *first, const void *second) {
    const DioBlendStop *a = first;
    const DioBlendStop *b = second;
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at) : (a->clip > b->clip) - (a->clip < b->clip);
}

static bool check_neighbours(DioMachineReader *reader, const DioNode *table, const DioBlendStop *low,
                             const DioBlendStop *high) {
    bool agree = low->clip->timeline.loops == high->clip->timeline.loops;
    if (low->at == high->at)
        dio_error(reader->reporter, "conflict", table->span, "\"%s\" and \"%s\" are both at %g",
                  low->clip->name, high->clip->name, low->at);
    else if (!agree)
        dio_error(reader->reporter, "conflict", table->span,
                  "of \"%s\" and \"%s\" only one loops, so they cannot keep in step", low->clip->name,
                  high->clip->name);
    return agree && low->at != high->at;
}

static bool has_its_keys(DioMachineReader *reader, const DioStateRecord *record) {
    const DioNode *table = record->clips.node;
    const DioNode *given = table ? table : record->blend.node;
    if (record->clip.node)
        dio_error(reader->reporter, "conflict", record->clip.node->key_span,
                  "give \"clip\" or a blend, not both");
    if (given && (!record->blend.given || !record->clips.given))
        dio_error(reader->reporter, "missing-key", given->key_span,
                  "a blend needs both \"blend\", a parameter's name, and \"clips\"");
    bool listed = table && table->type == DIO_NODE_TABLE && table->count > 0;
    if (table && !listed)
        dio_error(reader->reporter, "wrong-type", table->span,
                  "\"clips\" takes names and values, such as {\"walk\": 2, \"run\": 6}");
    return listed && record->blend.node;
}

const DioBlend *dio_read_blend(DioMachineReader *reader, const DioStateRecord *record) {
    if (!has_its_keys(reader, record)) return NULL;
    const DioNode *table = record->clips.node;
    int32_t parameter = read_parameter(reader, record->blend.node);
    DioBlend *blend = DIO_NEW(reader->arena, DioBlend, 1);
    DioBlendStop *stops = DIO_NEW(reader->arena, DioBlendStop, table->count);
    DioMachineState *copies = DIO_NEW(reader->arena, DioMachineState, table->count);
    if (!blend || !stops || !copies) return NULL;
    bool good = parameter != DIO_NONE;
    for (uint32_t i = 0; i < table->count; i++) good &= read_stop(reader, &table->children[i], &stops[i]);
    if (good) qsort(stops, table->count, sizeof *stops, compare_stops);
    for (uint32_t i = 1; good && i < table->count; i++)
        good = check_neighbours(reader, table, &stops[i - 1], &stops[i]);
    *blend = (DioBlend){stops, copies, table->count, (uint32_t)parameter};
    return good ? blend : NULL;
}
