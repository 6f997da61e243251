/* Flat portals. An interface is the floors above it and the ceilings below it that name the same pair. */
#include "kinds/sector/toml/reader.h"

#include <stdlib.h>
#include <string.h>

enum { ABOVE, BELOW };

typedef struct Member {
    int32_t pair[2]; /* the sectors that its `next` names */
    int32_t side, sector;
} Member;

typedef struct Interface {
    const Member *members[2];
    int32_t counts[2];
} Interface;

static const DioNode *next_of(const DioReader *reader, const Member *member) {
    const DioDraft *draft = &reader->drafts[member->sector];
    return member->side == ABOVE ? draft->floor_next : draft->ceiling_next;
}

static DioFlat *flat_of(const DioReader *reader, const Member *member) {
    DioSector *sector = &reader->level->sectors[member->sector];
    return member->side == ABOVE ? &sector->floor : &sector->ceiling;
}

static const char *name_of(const DioReader *reader, int32_t sector) {
    return reader->level->sectors[sector].name;
}

static const char *or_nearest(const DioLevel *level, const char *name) {
    return dio_names_find(&level->sector_names, name) != DIO_NONE ? name
                                                                  : dio_level_nearest_name(level, name);
}

static void suggest_split(DioReader *reader, char *text) {
    for (char *hyphen = strchr(text, '-'); hyphen; hyphen = strchr(hyphen + 1, '-')) {
        *hyphen = '\0';
        const char *upper = or_nearest(reader->level, text);
        const char *lower = upper ? or_nearest(reader->level, hyphen + 1) : NULL;
        if (lower) dio_add_to_message(reader->reporter, "; did you mean \"%s-%s\"?", upper, lower);
        *hyphen = '-';
        if (lower) return;
    }
}

static bool split_names(DioReader *reader, const DioNode *next, int32_t pair[2]) {
    char *text = dio_arena_string(&reader->scratch, next->text, strlen(next->text));
    if (!text) return false;
    int splits = 0;
    for (char *hyphen = strchr(text, '-'); hyphen; hyphen = strchr(hyphen + 1, '-')) {
        *hyphen = '\0';
        int32_t upper = dio_names_find(&reader->level->sector_names, text);
        int32_t lower =
            upper == DIO_NONE ? DIO_NONE : dio_names_find(&reader->level->sector_names, hyphen + 1);
        *hyphen = '-';
        if (lower == DIO_NONE) continue;
        pair[ABOVE] = upper;
        pair[BELOW] = lower;
        splits++;
    }
    if (splits == 0 && dio_error(reader->reporter, "bad-interface", next->span,
                                 "\"%s\" does not split into two sectors' names, as UP-DOWN", text))
        suggest_split(reader, text);
    if (splits > 1) {
        dio_error(reader->reporter, "bad-interface", next->span,
                  "\"%s\" splits into two sectors' names in %d ways", text, splits);
        dio_set_fix(reader->reporter, "write it as a pair, such as [\"%s\", \"%s\"]",
                    name_of(reader, pair[ABOVE]), name_of(reader, pair[BELOW]));
    }
    return splits == 1;
}

static bool read_member(DioReader *reader, Member *member) {
    const DioNode *next = next_of(reader, member);
    if (next->type == DIO_NODE_ARRAY) {
        for (int side = ABOVE; side <= BELOW; side++)
            member->pair[side] =
                dio_find_sector(reader, next->children[side].text, next->children[side].span);
        if (member->pair[ABOVE] == DIO_NONE || member->pair[BELOW] == DIO_NONE) return false;
    } else if (!split_names(reader, next, member->pair)) {
        return false;
    }
    const DioSector *upper = &reader->level->sectors[member->pair[ABOVE]];
    const DioSector *lower = &reader->level->sectors[member->pair[BELOW]];
    bool heights_known =
        reader->drafts[member->pair[ABOVE]].sound && reader->drafts[member->pair[BELOW]].sound;
    if (!heights_known || upper->floor.tilted || upper->floor.z >= lower->floor.z ||
        upper->ceiling.z >= lower->ceiling.z)
        return true;
    dio_error(reader->reporter, "bad-interface", next->span,
              "the names are in the wrong order: \"%s\" is the upper sector", lower->name);
    dio_set_fix(reader->reporter, "next = \"%s-%s\"", lower->name, upper->name);
    return false;
}

static int compare_members(const void *first, const void *second) {
    const Member *a = first;
    const Member *b = second;
    for (int side = ABOVE; side <= BELOW; side++)
        if (a->pair[side] != b->pair[side]) return a->pair[side] - b->pair[side];
    return a->side != b->side ? a->side - b->side : a->sector - b->sector;
}

static DioVec2 farthest_apart(const DioLoop *border, const DioFlat *a, const DioFlat *b) {
    DioVec2 worst = border->points[0];
    for (const DioVec2 *at = border->points; at < border->points + border->count; at++)
        if (fabs(dio_flat_height(a, *at) - dio_flat_height(b, *at)) >
            fabs(dio_flat_height(a, worst) - dio_flat_height(b, worst)))
            worst = *at;
    return worst;
}

static bool check_heights(DioReader *reader, const Interface *interface) {
    const Member *first = interface->members[ABOVE];
    bool level = true;
    for (const Member *member = first + 1;
         member < first + interface->counts[ABOVE] + interface->counts[BELOW]; member++) {
        const DioDraft *draft = &reader->drafts[member->sector];
        const DioFlat *own = flat_of(reader, member);
        const DioFlat *common = flat_of(reader, first);
        DioVec2 at = farthest_apart(draft->border, own, common);
        double slack = own->tilted || common->tilted ? DIO_CONTACT : 0;
        if (fabs(dio_flat_height(own, at) - dio_flat_height(common, at)) <= slack) continue;
        dio_enter_sector(reader, member->sector);
        dio_error(reader->reporter, "bad-interface",
                  dio_span_of(member->side == ABOVE ? draft->floor : draft->ceiling, "z"),
                  "the %s is at %.10g, but the floor of \"%s\" in the same interface is at %.10g",
                  member->side == ABOVE ? "floor" : "ceiling", dio_flat_height(own, at),
                  name_of(reader, first->sector), dio_flat_height(common, at));
        if (slack > 0) dio_add_to_message(reader->reporter, " at %g,%g", at.x, at.y);
        dio_scope_leave(reader->reporter);
        level = false;
    }
    return level;
}

/* Names a sector that meets the member's flat but is not in its interface. */
static void name_closed_side(DioReader *reader, const Member *member) {
    const DioLevel *level = reader->level;
    DioBoxQuery query = {.tree = &level->sector_tree, .box = level->sectors[member->sector].box};
    for (Member other = {.side = !member->side}; dio_box_query_next(&query, &other.sector);) {
        const DioDraft *draft = &reader->drafts[other.sector];
        if (!draft->sound || next_of(reader, &other) ||
            flat_of(reader, &other)->z != flat_of(reader, member)->z ||
            dio_shared_area(draft, &reader->drafts[member->sector]) <= DIO_CONTACT)
            continue;
        dio_add_to_message(reader->reporter, "; the %s of \"%s\" has no \"next\"",
                           other.side == ABOVE ? "floor" : "ceiling", name_of(reader, other.sector));
        return;
    }
}

static void check_areas(DioReader *reader, const Interface *interface) {
    for (int side = ABOVE; side <= BELOW; side++)
        for (const Member *member = interface->members[side];
             member < interface->members[side] + interface->counts[side]; member++) {
            const DioDraft *draft = &reader->drafts[member->sector];
            DioBox box = draft->border->box;
            double met = 0;
            for (int32_t i = 0; i < interface->counts[!side]; i++) {
                const DioDraft *other = &reader->drafts[interface->members[!side][i].sector];
                if (dio_boxes_touch(box, other->border->box)) met += dio_shared_area(draft, other);
            }
            if (fabs(met - draft->area) <= 2 * DIO_CONTACT * (box.max.x - box.min.x + box.max.y - box.min.y))
                continue;
            dio_enter_sector(reader, member->sector);
            dio_error(reader->reporter, "bad-interface", next_of(reader, member)->span,
                      "the interface's sides cover different areas: the %s open over %g of this sector's %g "
                      "square units",
                      side == ABOVE ? "ceilings below are" : "floors above are", round(met * 1e4) / 1e4 + 0.0,
                      draft->area);
            name_closed_side(reader, member);
            dio_set_fix(reader->reporter,
                        "give both storeys one outline, and their inner sectors the same \"next\"");
            dio_scope_leave(reader->reporter);
        }
}

static void link_interface(DioReader *reader, const Interface *interface) {
    const Member *first = interface->members[ABOVE];
    int32_t count = interface->counts[ABOVE] + interface->counts[BELOW];
    if (interface->counts[ABOVE] == 0 || interface->counts[BELOW] == 0) {
        if (reader->members_lost) return; /* the other side may be the one already reported */
        dio_enter_sector(reader, first->sector);
        dio_error(reader->reporter, "bad-interface", next_of(reader, first)->span,
                  "the interface has an empty side: no %s opens into it",
                  first->side == ABOVE ? "ceiling" : "floor");
        dio_set_fix(reader->reporter, "give the %s of \"%s\" the same \"next\"",
                    first->side == ABOVE ? "ceiling" : "floor", name_of(reader, first->pair[!first->side]));
        dio_scope_leave(reader->reporter);
        return;
    }
    int32_t *sectors = DIO_NEW(reader->arena, int32_t, count);
    if (!sectors) return;
    bool sound = true;
    for (int32_t i = 0; i < count; i++) {
        sectors[i] = first[i].sector;
        sound &= reader->drafts[first[i].sector].sound;
        DioFlat *flat = flat_of(reader, &first[i]);
        flat->beyond = first[i].side == ABOVE ? sectors + interface->counts[ABOVE] : sectors;
        flat->beyond_count = interface->counts[!first[i].side];
    }
    if (sound && check_heights(reader, interface) && !reader->members_lost) check_areas(reader, interface);
}

/* Goes down through floors, depth first, and reports a sector that lies under itself. */
static void check_cycles(DioReader *reader) {
    enum { UNSEEN, ON_PATH, DONE };
    const DioLevel *level = reader->level;
    uint8_t *marks = DIO_NEW(&reader->scratch, uint8_t, level->sector_count);
    int32_t *path = DIO_NEW(&reader->scratch, int32_t, level->sector_count);
    int32_t *tried = DIO_NEW(&reader->scratch, int32_t, level->sector_count);
    for (int32_t start = 0; marks && path && tried && start < level->sector_count; start++) {
        path[0] = start;
        for (int32_t depth = marks[start] == UNSEEN; depth > 0;) {
            int32_t sector = path[depth - 1];
            const DioFlat *floor = &level->sectors[sector].floor;
            marks[sector] = tried[sector] < floor->beyond_count ? ON_PATH : DONE;
            if (marks[sector] == DONE) {
                depth--;
                continue;
            }
            int32_t below = floor->beyond[tried[sector]++];
            if (marks[below] == UNSEEN) path[depth++] = below;
            if (marks[below] != ON_PATH || reader->drafts[sector].irregular) continue;
            dio_enter_sector(reader, sector);
            dio_error(reader->reporter, "bad-interface", reader->drafts[sector].floor_next->span,
                      "the storeys form a cycle: going down leads back to \"%s\"", name_of(reader, below));
            dio_scope_leave(reader->reporter);
        }
    }
}

static size_t read_members(DioReader *reader, Member *members) {
    size_t count = 0;
    for (int32_t i = 0; i < 2 * reader->level->sector_count; i++) {
        members[count] = (Member){.side = i % 2, .sector = i / 2};
        if (!next_of(reader, &members[count])) continue;
        dio_enter_sector(reader, i / 2);
        bool read = read_member(reader, &members[count]);
        dio_scope_leave(reader->reporter);
        reader->members_lost |= !read;
        count += read;
    }
    return count;
}

void dio_link_interfaces(DioReader *reader) {
    Member *members = DIO_NEW(&reader->scratch, Member, 2 * reader->level->sector_count);
    if (!members) return;
    size_t errors = reader->reporter->error_count;
    size_t count = read_members(reader, members);
    qsort(members, count, sizeof *members, compare_members);
    for (size_t first = 0, end = 0; first < count; first = end) {
        Interface interface = {0};
        for (; end < count && memcmp(members[end].pair, members[first].pair, sizeof members->pair) == 0;
             end++)
            interface.counts[members[end].side]++;
        interface.members[ABOVE] = members + first;
        interface.members[BELOW] = members + first + interface.counts[ABOVE];
        link_interface(reader, &interface);
    }
    check_cycles(reader);
    reader->links_broken |= reader->members_lost || reader->reporter->error_count > errors;
}
