/* Named spots, and those that are exits. */
#include "kinds/sector/toml/reader.h"

#include <string.h>

static const char *keep(DioReader *reader, DioValue value) {
    return value.node ? dio_arena_string(reader->arena, value.text, strlen(value.text)) : NULL;
}

static void read_spot(DioReader *reader, int32_t sector, const DioNode *table, DioNames *offsets) {
    DioLevel *level = reader->level;
    DioSpotRecord record;
    if (!dio_schema_read(&dio_spot_schema, table, &record, reader->reporter)) return;
    int32_t first = dio_names_find(offsets, record.name.text);
    if (first != DIO_NONE) {
        dio_error(reader->reporter, "repeated-name", record.name.node->span,
                  "there is already a spot \"%s\", on line %u", record.name.text,
                  dio_source_line_at(reader->reporter->source, (uint32_t)first) + 1);
        return;
    }
    reader->scratch.failed |=
        !dio_names_set(offsets, record.name.text, (int32_t)record.name.node->span.begin);
    if (record.to.node && !*record.to.text)
        dio_error(reader->reporter, "bad-door", record.to.node->span,
                  "\"to\" is empty; write \"FILE\", \"FILE#SPOT\" or \"#SPOT\"");
    if (!record.to.given) dio_no_effect(reader, record.trigger, "without \"to\"");
    DioNamedSpot *spot = &level->spots[level->spot_count++];
    *spot = (DioNamedSpot){.name = keep(reader, record.name),
                           .sector = sector,
                           .at = {record.x.number, record.y.number},
                           .degrees = record.angle.number,
                           .radius = record.radius.number,
                           .leads_to = keep(reader, record.to),
                           .by_use = record.to.node && record.trigger.number != 0,
                           .span = record.to.node ? record.to.node->span : DIO_NO_SPAN};
    level->sectors[sector].spot_count++;
    dio_check_inside(reader, "the spot", dio_named_spot_floor(level, spot), table->span, DIO_SEVERITY_ERROR);
}

void dio_read_spots(DioReader *reader) {
    DioLevel *level = reader->level;
    size_t count = 0;
    for (int32_t i = 0; i < level->sector_count; i++)
        count += reader->drafts[i].spots ? reader->drafts[i].spots->count : 0;
    level->spots = DIO_NEW(reader->arena, DioNamedSpot, count);
    DioNames offsets = {0};
    for (int32_t i = 0; i < level->sector_count && !dio_reader_failed(reader); i++) {
        const DioNode *spots = reader->drafts[i].spots;
        level->sectors[i].first_spot = level->spot_count;
        dio_enter_sector(reader, i);
        for (uint32_t j = 0; spots && j < spots->count; j++) {
            dio_scope_enter(reader->reporter, "spot", NULL, j);
            read_spot(reader, i, &spots->children[j], &offsets);
            dio_scope_leave(reader->reporter);
        }
        dio_scope_leave(reader->reporter);
    }
    dio_names_release(&offsets);
}
