/* Solid walls, portals and stacks, each read as one or more bands. */
#include "kinds/sector/toml/reader.h"

static const DioBand SOLID_BAND = {
    .top = HUGE_VAL, .next = DIO_NONE, .middle_bottom = -HUGE_VAL, .middle_top = HUGE_VAL};

/* A texture whose top row is at height z. */
static DioMaterial hanging_from(DioReader *reader, DioValue value, double z, bool sky) {
    return dio_read_material(reader, value, (DioVec2){0, -z}, sky ? DIO_AS_SKY : DIO_ON_SURFACE);
}

static int32_t find_tag(DioReader *reader, DioValue tag) {
    int32_t number = tag.node ? dio_names_find(&reader->tags, tag.text) : 0;
    if (number != DIO_NONE) return number;
    if (dio_warning(reader->reporter, "unknown-tag", tag.node->span, "no door or lift has the tag \"%s\"",
                    tag.text))
        dio_did_you_mean(reader->reporter, dio_names_nearest(&reader->tags, tag.text));
    return 0;
}

static void read_solid(DioReader *reader, const DioNode *table, const DioWallRecord *record, double top,
                       DioBand *band) {
    if (!record->texture.given) {
        dio_error(reader->reporter, "missing-key", table->span,
                  "a wall needs a \"texture\", a \"next\" or \"walls\"");
        reader->links_broken = true;
    }
    band->upper = hanging_from(reader, record->texture, top, record->parallax.flag);
    const DioValue unused[] = {record->upper,         record->lower,    record->bare,  record->middle,
                               record->middle_height, record->middle_z, record->solid, record->tripwire};
    for (size_t i = 0; i < DIO_COUNT(unused); i++) dio_no_effect(reader, unused[i], "without \"next\"");
}

static void read_middle(DioReader *reader, const DioWallRecord *record, double top, DioBand *band) {
    if (!record->middle.given) dio_no_effect(reader, record->middle_height, "without \"middle\"");
    if (!record->middle.given) dio_no_effect(reader, record->middle_z, "without \"middle\"");
    DioVec2 limits;
    if (record->middle.given && record->middle_height.node) {
        band->rail = record->middle_height.number;
        dio_no_effect(reader, record->middle_z, "beside \"middleHeight\"");
    } else if (record->middle.given && dio_read_pair(reader, record->middle_z, "[bottom, top]", &limits)) {
        if (limits.x >= limits.y)
            dio_error(reader->reporter, "bad-number", record->middle_z.node->span,
                      "the middle's top (%g) must be above its bottom (%g)", limits.y, limits.x);
        band->middle_bottom = limits.x;
        band->middle_top = top = limits.y;
    }
    band->middle = hanging_from(reader, record->middle, band->rail > 0 ? 0 : top, false);
    band->blocks = record->solid.node ? record->solid.flag : record->middle.given;
}

static void read_portal(DioReader *reader, const DioWallRecord *record, double top, DioBand *band) {
    if (record->next.node) band->next = dio_find_sector(reader, record->next.text, record->next.node->span);
    reader->links_broken |= band->next == DIO_NONE;
    if (record->texture.given) {
        dio_no_effect(reader, record->upper, "beside \"texture\"");
        dio_no_effect(reader, record->lower, "beside \"texture\"");
    }
    size_t errors = reader->reporter->error_count;
    band->lower = hanging_from(reader, record->texture.given ? record->texture : record->lower, 0, false);
    reader->reporter->muted = record->texture.given && reader->reporter->error_count > errors; /* said once */
    band->upper = hanging_from(reader, record->texture.given ? record->texture : record->upper, 0,
                               record->parallax.flag);
    reader->reporter->muted = false;
    band->bare_lower = record->bare.flag && !band->lower.texture;
    band->bare_upper = record->bare.flag && !band->upper.texture;
    if (record->bare.flag && !band->bare_lower && !band->bare_upper)
        dio_no_effect(reader, record->bare, "where both steps have a texture");
    band->tripwire_tag = find_tag(reader, record->tripwire);
    band->lower.anchor = DIO_ANCHOR_NEXT_FLOOR;
    band->upper.anchor = DIO_ANCHOR_NEXT_CEILING;
    if (band->next != DIO_NONE) top = dio_min(top, reader->level->sectors[band->next].ceiling.z);
    read_middle(reader, record, top, band);
}

static void read_band(DioReader *reader, const DioNode *table, const DioWallRecord *record, double top,
                      DioBand *band) {
    band->switch_tag = find_tag(reader, record->switch_tag);
    if (record->next.given) {
        read_portal(reader, record, top, band);
    } else {
        read_solid(reader, table, record, top, band);
    }
}

/* Returns the top of a subwall's band. */
static double read_band_top(DioReader *reader, const DioWall *wall, const DioNode *table, DioValue z,
                            double bottom) {
    DioDraft *draft = &reader->drafts[wall->sector];
    const DioSector *sector = &reader->level->sectors[wall->sector];
    double top = sector->floor.z + z.number;
    double ceiling = dio_flat_travel(reader->level, sector, &sector->ceiling).high;
    if (!z.node) {
        if (!z.given)
            dio_error(reader->reporter, "bad-stack", table->span, "every subwall but the last needs a \"z\"");
    } else if (z.number <= 0 || (draft->sound && top > ceiling + 1e-9)) {
        dio_error(reader->reporter, "bad-stack", z.node->span,
                  "\"z\" (%g) is outside the wall, which is %g high; it counts from the floor", z.number,
                  sector->ceiling.z - sector->floor.z);
    } else if (top <= bottom) {
        dio_error(reader->reporter, "bad-stack", z.node->span, "\"z\" must rise, but %g follows %g", z.number,
                  bottom - sector->floor.z);
    } else {
        if (draft->sound && top >= ceiling)
            dio_warning(reader->reporter, "band-misses", z.node->span,
                        "this band reaches the ceiling, so those above it are empty");
        return top;
    }
    return bottom;
}

static void read_stack(DioReader *reader, DioWall *wall, const DioNode *subwalls) {
    const DioSector *sector = &reader->level->sectors[wall->sector];
    double top = sector->floor.z;
    for (int32_t i = 0; i < wall->band_count; i++) {
        const DioNode *table = &subwalls->children[i];
        const DioNode *nested = dio_node_find(table, "walls");
        bool last = i + 1 == wall->band_count;
        DioWallRecord record;
        dio_scope_enter(reader->reporter, "subwall", NULL, (size_t)i);
        if (nested) {
            dio_error(reader->reporter, "bad-stack", nested->key_span, "a stack cannot hold another stack");
            reader->links_broken = true;
        } else {
            dio_schema_read(&dio_subwall_schema, table, &record, reader->reporter);
            if (last) dio_no_effect(reader, record.z, "on the last subwall, which reaches the ceiling");
            top = last ? sector->ceiling.z : read_band_top(reader, wall, table, record.z, top);
            read_band(reader, table, &record, top, &wall->bands[i]);
        }
        if (!last) wall->bands[i].top = top;
        dio_scope_leave(reader->reporter);
    }
}

static void read_wall(DioReader *reader, DioWrittenEdge *edge) {
    DioWall *wall = &edge->wall;
    const DioSector *sector = &reader->level->sectors[wall->sector];
    DioWallRecord record;
    dio_schema_read(&dio_wall_schema, edge->node, &record, reader->reporter);
    wall->shade = record.shade.number;
    wall->band_count = dio_max_int((int32_t)dio_value_count(record.walls), 1);
    wall->bands = DIO_NEW(reader->arena, DioBand, wall->band_count);
    if (!wall->bands) return;
    for (int32_t i = 0; i < wall->band_count; i++) wall->bands[i] = SOLID_BAND;
    if (!edge->node || !record.walls.given) {
        if (edge->node) read_band(reader, edge->node, &record, sector->ceiling.z, wall->bands);
        DioBand *band = wall->bands;
        band->open_sky = band->bare_upper && !record.parallax.flag && band->next != DIO_NONE &&
                         sector->ceiling.material.sky &&
                         dio_same_material(&sector->ceiling.material,
                                           &reader->level->sectors[band->next].ceiling.material);
        reader->links_broken |= !edge->node;
        return;
    }
    const DioValue unused[] = {record.texture, record.next,          record.upper,      record.lower,
                               record.middle,  record.middle_height, record.middle_z,   record.bare,
                               record.solid,   record.parallax,      record.switch_tag, record.tripwire};
    for (size_t i = 0; i < DIO_COUNT(unused); i++) dio_no_effect(reader, unused[i], "beside \"walls\"");
    if (dio_value_count(record.walls) > 0) {
        read_stack(reader, wall, record.walls.node);
        return;
    }
    if (record.walls.node)
        dio_error(reader->reporter, "bad-stack", record.walls.node->span, "the stack is empty");
    reader->links_broken = true;
}

void dio_read_walls(DioReader *reader) {
    for (size_t i = 0; i < reader->edges.count && !dio_reader_failed(reader); i++) {
        DioWrittenEdge *edge = &reader->edges.items[i];
        /* An edge that can never be seen may hold anything. */
        if (edge->wall.length > 0 && edge->part_count == 0) continue;
        dio_enter_edge(reader, edge);
        size_t errors = reader->reporter->error_count;
        read_wall(reader, edge);
        edge->faulty = reader->reporter->error_count > errors;
        dio_leave_edge(reader);
        for (int32_t j = edge->first_part; j < edge->first_part + edge->part_count; j++) {
            reader->level->walls[j].bands = edge->wall.bands;
            reader->level->walls[j].shade = edge->wall.shade;
            reader->level->walls[j].band_count = edge->wall.band_count;
        }
    }
}
