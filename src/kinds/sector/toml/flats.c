/* Floors and ceilings, their slopes, and the doors and lifts that move them. */
#include "kinds/sector/toml/reader.h"

static const double OFF_PLANE = 2e-3;

static DioVec2 first_vertex(const DioDraft *draft) {
    return draft->border && draft->border->points ? draft->border->points[0] : (DioVec2){0};
}

/* In TOML, a key written after [sectors.floor] belongs to the floor. Returns the table without such keys. */
static DioNode without_sector_keys(DioReader *reader, const DioNode *table, const char *flat_name) {
    DioNode rest = *table;
    DioNode *kept = DIO_NEW(&reader->scratch, DioNode, table->count);
    rest.children = kept;
    rest.count = 0;
    for (uint32_t i = 0; kept && i < table->count; i++) {
        const DioNode *child = &table->children[i];
        if (!dio_schema_field(&dio_sector_schema, child->key)) {
            kept[rest.count++] = *child;
            continue;
        }
        dio_warning(reader->reporter, "no-effect", child->key_span,
                    "\"%s\" has no effect inside the %s: it is a key of the sector", child->key, flat_name);
        dio_set_fix(reader->reporter, "move it up, to just under [[sectors]]");
    }
    return rest;
}

static void read_tilt(DioReader *reader, DioDraft *draft, DioValue tilt, bool has_wedge, DioFlat *flat) {
    if (has_wedge && tilt.node) {
        dio_error(reader->reporter, "bad-slope", tilt.node->key_span,
                  "a flat has a \"tilt\" or a slope, not both");
    } else if (dio_read_pair(reader, tilt, "[dx, dy]", &flat->gradient)) {
        flat->sloped = flat->tilted = true;
        flat->rise = -dio_dot(flat->gradient, first_vertex(draft));
    }
    draft->sound &= flat->tilted || !tilt.given;
}

static void read_flat(DioReader *reader, DioDraft *draft, const DioSchema *schema, DioValue table,
                      bool sloped, DioFlat *flat, const DioNode **next) {
    DioFlatRecord record;
    draft->sound &= table.node != NULL;
    if (!table.node) return;
    DioNode own_keys = without_sector_keys(reader, table.node, schema->name);
    dio_schema_read(schema, &own_keys, &record, reader->reporter);
    draft->sound &= record.z.node || !record.z.given;
    flat->z = flat->rest = record.z.number;
    flat->turn = (DioVec2){1, 0};
    flat->shade = record.shade.number;
    *next = record.next.node;
    read_tilt(reader, draft, record.tilt, sloped, flat);
    if (record.next.given) {
        reader->members_lost |= !record.next.node;
        dio_no_effect(reader, record.texture, "beside \"next\"");
        const DioValue unused[] = {record.parallax, record.backdrop, record.is_relative, record.angle,
                                   record.shade};
        for (size_t i = 0; i < DIO_COUNT(unused); i++)
            if (unused[i].flag) dio_no_effect(reader, unused[i], "beside \"next\"");
        return;
    }
    if (!record.texture.given)
        dio_error(reader->reporter, "missing-key", table.node->span, "the %s has no \"texture\"",
                  schema->name);
    if (record.parallax.flag || record.backdrop.flag) {
        if (record.parallax.flag && record.backdrop.flag)
            dio_no_effect(reader, record.parallax, "beside \"backdrop\"");
        const DioValue unused[] = {record.is_relative, record.angle, record.shade};
        for (size_t i = 0; i < DIO_COUNT(unused); i++)
            if (unused[i].flag) dio_no_effect(reader, unused[i], "on the sky");
        flat->material = dio_read_material(reader, record.texture, (DioVec2){0},
                                           record.backdrop.flag ? DIO_AS_BACKDROP : DIO_AS_SKY);
        return;
    }
    DioVec2 origin = record.is_relative.flag || sloped ? first_vertex(draft) : (DioVec2){0};
    flat->turn = dio_heading(dio_radians(record.angle.number));
    flat->material = dio_read_material(reader, record.texture,
                                       (DioVec2){dio_dot(flat->turn, origin), dio_cross(flat->turn, origin)},
                                       DIO_ON_SURFACE);
    if (flat->material.texture) flat->material.texture = dio_flat_texture(reader, flat->material.texture);
}

typedef struct Plane {
    DioVec2 centre, gradient;
    double height; /* at the centre */
} Plane;

/* The least-squares plane through the border's vertices, but for the one to skip. */
static bool fit_plane(const DioLoop *border, const DioNode *heights, int32_t skip, Plane *plane) {
    *plane = (Plane){0};
    double count = border->count - (skip != DIO_NONE);
    for (int32_t i = 0; i < border->count; i++) {
        if (i == skip) continue;
        plane->centre = dio_along(plane->centre, border->points[i], 1 / count);
        plane->height += heights[i].number / count;
    }
    DioVec2 with_x = {0};
    DioVec2 with_y = {0};
    DioVec2 with_z = {0};
    for (int32_t i = 0; i < border->count; i++) {
        if (i == skip) continue;
        DioVec2 offset = dio_sub(border->points[i], plane->centre);
        with_x = dio_along(with_x, offset, offset.x);
        with_y = dio_along(with_y, offset, offset.y);
        with_z = dio_along(with_z, offset, heights[i].number - plane->height);
    }
    double determinant = dio_cross(with_x, with_y);
    if (determinant <= 1e-12 * with_x.x * with_y.y) return false;
    plane->gradient =
        (DioVec2){dio_cross(with_z, with_y) / determinant, dio_cross(with_x, with_z) / determinant};
    return true;
}

static double height_on(const Plane *plane, DioVec2 at) {
    return plane->height + dio_dot(plane->gradient, dio_sub(at, plane->centre));
}

bool dio_fit_wedge(const DioLoop *border, const DioNode *heights, DioVec2 *gradient, double *rise) {
    Plane plane;
    if (!fit_plane(border, heights, DIO_NONE, &plane)) return false;
    *gradient = plane.gradient;
    *rise = height_on(&plane, (DioVec2){0});
    return true;
}

static double worst_miss(const DioLoop *border, const DioNode *heights, const Plane *plane, int32_t skip,
                         int32_t *worst) {
    double largest = 0;
    for (int32_t i = 0; i < border->count; i++) {
        double miss = i == skip ? 0 : fabs(heights[i].number - height_on(plane, border->points[i]));
        if (miss <= largest) continue;
        largest = miss;
        *worst = i;
    }
    return largest;
}

/* Blames the last vertex without which the rest are a plane, or else the one farthest from the best fit. */
static void report_not_planar(DioReader *reader, const DioLoop *border, const DioNode *heights, Plane plane,
                              int32_t worst) {
    for (int32_t i = border->count - 1, unused = 0; border->count <= 64 && i >= 0; i--) {
        Plane without;
        if (!fit_plane(border, heights, i, &without) ||
            worst_miss(border, heights, &without, i, &unused) > OFF_PLANE)
            continue;
        plane = without;
        worst = i;
        break;
    }
    DioVec2 at = border->points[worst];
    dio_error(reader->reporter, "bad-slope", heights[worst].span,
              "the slope is not planar: vertex %d at %g,%g has %g, where the plane of the others has %g",
              worst, at.x, at.y, heights[worst].number, round(height_on(&plane, at) * 1e4) / 1e4 + 0.0);
    if (border->count == 4) dio_set_fix(reader->reporter, "change that value, or any one of the other three");
}

/* `up` is 1 for a floor and -1 for a ceiling. Returns false if the slope is there but cannot be used. */
static bool read_slope(DioReader *reader, const DioDraft *draft, DioValue table, bool is_portal,
                       DioFlat *flat, double up) {
    DioSlopeRecord record;
    if (!table.node) return !table.given;
    dio_schema_read(&dio_slope_schema, table.node, &record, reader->reporter);
    flat->sidewall = dio_read_material(reader, record.sidewall, (DioVec2){0}, DIO_ON_SURFACE);
    flat->sidewall_leans = record.is_relative.flag;
    if (is_portal)
        dio_error(reader->reporter, "bad-slope", table.node->key_span, "a flat portal cannot have a slope");
    const DioLoop *border = draft->border;
    if (is_portal || !record.z.node || !border || !border->points) return false;
    const DioNode *heights = record.z.node->children;
    if (record.z.node->count != (uint32_t)border->count) {
        dio_error(reader->reporter, "bad-slope", record.z.node->span,
                  "the slope's \"z\" has %u values but the border has %d vertices", record.z.node->count,
                  border->count);
        return false;
    }
    for (int32_t i = 0; i < border->count; i++) {
        if (heights[i].number >= 0) continue;
        dio_warning(reader->reporter, "out-of-range", heights[i].span,
                    "a negative slope value goes %s, and the gap beside it shows the next sector's texture",
                    up > 0 ? "below the floor" : "above the ceiling");
        break;
    }
    Plane plane;
    int32_t worst = 0;
    if (!fit_plane(border, heights, DIO_NONE, &plane))
        return true; /* the loop has no area, which is reported */
    if (worst_miss(border, heights, &plane, DIO_NONE, &worst) > OFF_PLANE) {
        report_not_planar(reader, border, heights, plane, worst);
        return false;
    }
    flat->sloped = true;
    flat->gradient = dio_scale(plane.gradient, up);
    flat->rise = up * height_on(&plane, (DioVec2){0});
    return true;
}

/* The least height of the sector, and where. */
static double least_headroom(const DioDraft *draft, const DioSector *sector, DioVec2 *where) {
    double least = HUGE_VAL;
    for (int32_t i = 0; i < draft->border->count; i++) {
        DioVec2 at = draft->border->points[i];
        double headroom = dio_flat_height(&sector->ceiling, at) - dio_flat_height(&sector->floor, at);
        if (headroom >= least) continue;
        least = headroom;
        *where = at;
    }
    return least;
}

static void check_heights(DioReader *reader, DioDraft *draft, const DioSector *sector) {
    DioVec2 where = {0};
    bool sloped = sector->floor.sloped || sector->ceiling.sloped;
    bool tilted = sector->floor.tilted || sector->ceiling.tilted;
    if (sector->ceiling.z < sector->floor.z) {
        dio_error(reader->reporter, "bad-heights", dio_span_of(draft->ceiling, "z"),
                  "the ceiling (%g) is below the floor (%g)", sector->ceiling.z, sector->floor.z);
    } else if (sloped && least_headroom(draft, sector, &where) < -OFF_PLANE) {
        dio_error(reader->reporter, "bad-heights",
                  tilted ? dio_span_of(sector->floor.tilted ? draft->floor : draft->ceiling, "tilt")
                         : dio_span_of(sector->floor.sloped ? draft->slope_floor : draft->slope_ceiling, "z"),
                  "with the slope, the ceiling (%g) is below the floor (%g) at %g,%g",
                  dio_flat_height(&sector->ceiling, where), dio_flat_height(&sector->floor, where), where.x,
                  where.y);
    } else {
        return;
    }
    draft->sound = false;
}

static int32_t number_of_tag(DioReader *reader, const char *tag) {
    if (!tag) return 0;
    if (dio_names_find(&reader->tags, tag) == DIO_NONE)
        reader->scratch.failed |= !dio_names_set(&reader->tags, tag, (int32_t)reader->tags.count + 1);
    return dio_names_find(&reader->tags, tag);
}

static void read_mover(DioReader *reader, int32_t index, const DioSectorRecord *sector_record) {
    DioDraft *draft = &reader->drafts[index];
    DioSector *sector = &reader->level->sectors[index];
    bool door = sector_record->door.node != NULL;
    const DioNode *table = door ? sector_record->door.node : sector_record->lift.node;
    DioMoverRecord record;
    if (!table ||
        !dio_schema_read(door ? &dio_door_schema : &dio_lift_schema, table, &record, reader->reporter))
        return;
    DioVec2 where;
    double spare = draft->sound ? least_headroom(draft, sector, &where) : HUGE_VAL;
    if (door && sector_record->lift.node) {
        dio_error(reader->reporter, "bad-mover", sector_record->lift.node->key_span,
                  "a sector is a door or a lift, not both");
    } else if (door ? draft->ceiling_next : draft->floor_next) {
        dio_error(reader->reporter, "bad-mover", table->key_span, "a flat portal cannot move");
    } else if (door && record.to.node && record.to.number <= sector->ceiling.z) {
        dio_error(reader->reporter, "bad-mover", record.to.node->span,
                  "a door opens upwards, so \"to\" must be above its ceiling (%g)", sector->ceiling.z);
    } else if (!door && record.to.number - sector->floor.z > spare + OFF_PLANE) {
        dio_error(reader->reporter, "bad-mover", record.to.node->span,
                  "the lift would rise through its ceiling (%g)", sector->ceiling.z);
    } else {
        draft->mover = table;
        sector->mover = reader->level->mover_count++;
        reader->level->movers[sector->mover] = (DioMover){index,
                                                          door,
                                                          record.to.node ? record.to.number : HUGE_VAL,
                                                          record.speed.number,
                                                          record.wait.number,
                                                          (DioTrigger)record.trigger.number,
                                                          number_of_tag(reader, record.tag.text)};
    }
}

void dio_read_flats(DioReader *reader, int32_t index, const DioSectorRecord *record) {
    DioDraft *draft = &reader->drafts[index];
    DioSector *sector = &reader->level->sectors[index];
    bool shape_sound = draft->sound;
    draft->sound = true;
    draft->floor = record->floor.node;
    draft->ceiling = record->ceiling.node;
    draft->slope_floor = record->slope_floor.node;
    draft->slope_ceiling = record->slope_ceiling.node;
    read_flat(reader, draft, &dio_floor_schema, record->floor, draft->slope_floor, &sector->floor,
              &draft->floor_next);
    read_flat(reader, draft, &dio_ceiling_schema, record->ceiling, draft->slope_ceiling, &sector->ceiling,
              &draft->ceiling_next);
    bool slopes_sound = read_slope(reader, draft, record->slope_floor, draft->floor_next, &sector->floor, 1);
    slopes_sound &=
        read_slope(reader, draft, record->slope_ceiling, draft->ceiling_next, &sector->ceiling, -1);
    /* A slope's heights are found at the border's vertices. */
    bool measurable =
        (draft->border && draft->border->points) || !(sector->floor.sloped || sector->ceiling.sloped);
    if (draft->sound && measurable && !draft->irregular) check_heights(reader, draft, sector);
    draft->sound &= shape_sound && slopes_sound && !draft->irregular;
    read_mover(reader, index, record);
}

void dio_aim_doors(DioReader *reader) {
    const DioLevel *level = reader->level;
    for (DioMover *mover = level->movers; mover < level->movers + level->mover_count; mover++) {
        if (mover->target != HUGE_VAL) continue;
        const DioSector *sector = &level->sectors[mover->sector];
        for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector);
             wall++)
            for (const DioBand *band = wall->bands; band < wall->bands + wall->band_count; band++)
                if (band->next != DIO_NONE && level->sectors[band->next].ceiling.z > sector->ceiling.z)
                    mover->target = dio_min(mover->target, level->sectors[band->next].ceiling.z);
        if (mover->target != HUGE_VAL) continue;
        mover->target = sector->ceiling.z;
        if (reader->links_broken || !reader->drafts[mover->sector].sound) continue;
        dio_enter_sector(reader, mover->sector);
        dio_error(reader->reporter, "bad-mover", reader->drafts[mover->sector].mover->key_span,
                  "no ceiling next to the door is higher than its own; give \"to\"");
        dio_scope_leave(reader->reporter);
    }
}
