/* Finds what lies across each wall in and round the rooms that were reshaped, and cuts walls where that
 * changes. Rooms that were back to back with a wall between them stay so. */
#include "kinds/sector/edit/rooms/site.h"

#include <stdlib.h>
#include <string.h>

typedef struct Edge {
    DioWall line;
    int32_t loop;
    DioSurveyWall wall;
} Edge;

/* Another edge that lies along the one being joined. */
typedef struct Contact {
    const Edge *edge;
    DioRange run;
    bool faces; /* it runs the other way */
} Contact;

typedef struct Cut {
    double along;
    DioVec2 at;
} Cut;

typedef struct Piece {
    DioSurveyWall wall;
    bool relinked;
} Piece;

typedef struct Joiner {
    DioSite *site;
    DIO_LIST(Edge) edges;
    DioBoxTree tree;
    DioBox region; /* of all that was reshaped */
    DIO_LIST(Contact) contacts;
    DIO_LIST(Cut) cuts;
    DIO_LIST(Piece) pieces; /* of the loop being joined */
} Joiner;

static DioBox box_of(const DioWall *line) {
    return dio_box_grown(dio_box_with((DioBox){line->a, line->a}, line->b), DIO_CONTACT);
}

static void add_cut(Joiner *joiner, const DioWall *line, DioVec2 at) {
    double along = dio_dot(line->direction, dio_sub(at, line->a));
    if (along > 2 * DIO_CONTACT && along < line->length - 2 * DIO_CONTACT)
        joiner->site->arena->failed |= !DIO_APPEND(joiner->cuts, (Cut){along, at});
}

static int compare_cuts(const void *first, const void *second) {
    double a = ((const Cut *)first)->along;
    double b = ((const Cut *)second)->along;
    return (a > b) - (a < b);
}

/* Returns whether any is of a room that was reshaped. */
static bool find_contacts(Joiner *joiner, const Edge *edge) {
    bool reshaped = false;
    joiner->contacts.count = joiner->cuts.count = 0;
    DioBoxQuery query = {.tree = &joiner->tree, .box = box_of(&edge->line)};
    for (int32_t i = 0; dio_box_query_next(&query, &i);) {
        const Edge *other = &joiner->edges.items[i];
        bool faces = dio_dot(edge->line.direction, other->line.direction) < 0;
        DioWall facing = faces ? other->line : dio_wall_between(other->line.b, other->line.a, 0);
        DioRange run = dio_run_back(&edge->line, &facing);
        if (other == edge || run.low >= run.high) continue;
        joiner->site->arena->failed |= !DIO_APPEND(joiner->contacts, (Contact){other, run, faces});
        add_cut(joiner, &edge->line, other->line.a);
        add_cut(joiner, &edge->line, other->line.b);
        reshaped |= joiner->site->rooms[other->line.sector].reshaped;
    }
    joiner->site->arena->failed |= !DIO_APPEND(joiner->cuts, (Cut){edge->line.length, edge->line.b});
    if (joiner->cuts.count) qsort(joiner->cuts.items, joiner->cuts.count, sizeof(Cut), compare_cuts);
    return reshaped;
}

static bool covers(const Contact *contact, double along) {
    return contact->run.low <= along && along <= contact->run.high;
}

/* Whether another loop of its sector lies against an edge there. */
static bool is_hidden(const Joiner *joiner, const Edge *edge, bool faces, double along) {
    for (size_t i = 0; i < joiner->contacts.count; i++) {
        const Contact *other = &joiner->contacts.items[i];
        if (other->faces != faces && covers(other, along) && other->edge->line.sector == edge->line.sector &&
            other->edge->loop != edge->loop)
            return true;
    }
    return false;
}

static bool was_hidden(const DioSurvey *survey, DioVertexId id, DioVec2 at) {
    const DioSurveySector *sector = &survey->sectors[id.sector];
    for (DioWallWalk walk = {sector}; dio_walk_walls(&walk);)
        if (walk.loop != &sector->loops[id.loop] && dio_lies_between(at, walk.wall->at, walk.end))
            return true;
    return false;
}

static DioWall line_of(const DioSurvey *survey, DioVertexId id) {
    const DioSurveyLoop *loop = &survey->sectors[id.sector].loops[id.loop];
    return dio_wall_between(loop->walls[id.index].at, dio_survey_wall_end(loop, id.index), id.sector);
}

/* Whether two edges could have been a portal before, so that it was the author's choice. */
static bool met_before(const DioSite *site, const Edge *a, const Edge *b) {
    const DioSurvey *survey = site->rooms[a->line.sector].source;
    DioVertexId ids[2] = {a->wall.origin, b->wall.origin};
    if (survey != site->rooms[b->line.sector].source || ids[0].sector == DIO_NONE ||
        ids[1].sector == DIO_NONE)
        return false;
    DioWall lines[2] = {line_of(survey, ids[0]), line_of(survey, ids[1])};
    DioRange run = dio_run_back(&lines[0], &lines[1]);
    DioVec2 at = dio_along(lines[0].a, lines[0].direction, (run.low + run.high) / 2);
    return run.low < run.high &&
           dio_share_air(&survey->sectors[ids[0].sector], &survey->sectors[ids[1].sector], at) &&
           !was_hidden(survey, ids[0], at) && !was_hidden(survey, ids[1], at);
}

static bool is_meant_for(const DioSite *site, const Edge *edge, int32_t sector) {
    const DioNode *tables = NULL;
    for (uint32_t i = dio_wall_tables(edge->wall.node, &tables); i-- > 0;)
        if (dio_site_leads_to(site, &tables[i], sector)) return true;
    return false;
}

static void add_link(DioLinks *links, int32_t sector) {
    int32_t place = 0;
    while (place < links->count && links->sectors[place] < sector) place++;
    if (links->count == DIO_MOST_LINKS || (place < links->count && links->sectors[place] == sector)) return;
    memmove(&links->sectors[place + 1], &links->sectors[place],
            (size_t)(links->count++ - place) * sizeof(int32_t));
    links->sectors[place] = sector;
}

static DioLinks links_at(const Joiner *joiner, const Edge *edge, double along) {
    const DioSite *site = joiner->site;
    int32_t own = edge->line.sector;
    DioVec2 at = dio_along(edge->line.a, edge->line.direction, along);
    DioLinks links = {0};
    int32_t shut = DIO_NONE; /* a plain portal stays one while its opening is shut */
    for (size_t i = 0; i < joiner->contacts.count; i++) {
        const Contact *contact = &joiner->contacts.items[i];
        int32_t other = contact->edge->line.sector;
        if (!contact->faces || !covers(contact, along) || is_hidden(joiner, contact->edge, true, along))
            continue;
        if (!dio_share_air(&site->now.sectors[own], &site->now.sectors[other], at)) {
            if (site->rooms[own].kin == DIO_NONE && dio_survey_next(&site->now, edge->wall.node) == other)
                shut = other;
        } else if (is_meant_for(site, edge, other) ||
                   (other != own && !dio_is_irregular(&site->now.sectors[other]) &&
                    !met_before(site, edge, contact->edge))) {
            add_link(&links, other);
        }
    }
    if (links.count == 0 && shut != DIO_NONE) add_link(&links, shut);
    /* An irregular room's portals need not fit. */
    int32_t next = dio_survey_next(&site->now, edge->wall.node);
    if (links.count == 0 && next != DIO_NONE && !site->rooms[next].gone &&
        dio_is_irregular(&site->now.sectors[next]))
        add_link(&links, next);
    return links;
}

static bool names_reshaped(const DioSite *site, const DioNode *wall, bool only_gone) {
    const DioNode *tables = NULL;
    for (uint32_t i = dio_wall_tables(wall, &tables); i-- > 0;) {
        int32_t next = dio_survey_next(&site->now, &tables[i]);
        if (next != DIO_NONE && (only_gone ? site->rooms[next].gone : site->rooms[next].reshaped))
            return true;
    }
    return false;
}

static bool names_only(const DioSite *site, const DioNode *wall, const DioLinks *links) {
    DioLinks named = {0};
    const DioNode *tables = NULL;
    for (uint32_t i = dio_wall_tables(wall, &tables); i-- > 0;)
        if (dio_node_find(&tables[i], "next")) add_link(&named, dio_survey_next(&site->now, &tables[i]));
    return memcmp(&named, links, sizeof named) == 0;
}

static void add_piece(Joiner *joiner, const Edge *edge, DioVec2 from, DioVec2 to, const DioLinks *links) {
    Piece piece = {edge->wall, links && !names_only(joiner->site, edge->wall.node, links)};
    DioWall where = dio_wall_between(from, to, edge->line.sector);
    piece.wall.at = from;
    if (links) piece.wall.node = dio_site_wall(joiner->site, &where, edge->wall.node, links);
    joiner->site->arena->failed |= !DIO_APPEND(joiner->pieces, piece);
}

/* What is hidden goes with whatever is beside it, and an edge that is all hidden is left as it is. */
static void cut_edge(Joiner *joiner, const Edge *edge) {
    DioLinks links = {0};
    bool seen = false;
    DioVec2 start = edge->line.a;
    Cut from = {0, start};
    for (size_t i = 0; i < joiner->cuts.count; i++) {
        Cut to = joiner->cuts.items[i];
        double middle = (from.along + to.along) / 2;
        if (to.along - from.along <= 2 * DIO_CONTACT && joiner->cuts.count > 1) continue;
        if (!is_hidden(joiner, edge, false, middle)) {
            DioLinks here = links_at(joiner, edge, middle);
            if (seen && memcmp(&here, &links, sizeof links) != 0) {
                add_piece(joiner, edge, start, from.at, &links);
                start = from.at;
            }
            links = here;
            seen = true;
        }
        from = to;
    }
    bool stale = names_reshaped(joiner->site, edge->wall.node, true);
    add_piece(joiner, edge, start, edge->line.b, seen || stale ? &links : NULL);
}

static void join_edge(Joiner *joiner, const Edge *edge) {
    const DioSite *site = joiner->site;
    int32_t own = edge->line.sector;
    bool irregular = dio_is_irregular(&site->now.sectors[own]);
    bool named = names_reshaped(site, edge->wall.node, irregular);
    bool near = edge->line.length > 0 &&
                (named || (!irregular && dio_boxes_touch(box_of(&edge->line), joiner->region)));
    if (near && (find_contacts(joiner, edge) || named || site->rooms[own].reshaped)) {
        cut_edge(joiner, edge);
    } else {
        add_piece(joiner, edge, edge->line.a, edge->line.b, NULL);
    }
}

/* A wall that was cut for a portal is one again when the portal has gone. */
static void merge_pieces(Joiner *joiner) {
    Piece *pieces = joiner->pieces.items;
    size_t count = 0;
    for (size_t i = 0; i < joiner->pieces.count; i++) {
        Piece *last = count ? &pieces[count - 1] : NULL;
        DioVec2 end = pieces[(i + 1) % joiner->pieces.count].wall.at;
        if (last && (last->relinked || pieces[i].relinked) &&
            dio_tables_alike(last->wall.node, pieces[i].wall.node) &&
            fabs(dio_cross(dio_sub(end, last->wall.at), dio_sub(pieces[i].wall.at, last->wall.at))) < 1e-9 &&
            dio_lies_between(pieces[i].wall.at, last->wall.at, end)) {
            last->relinked = pieces[i].relinked;
        } else {
            pieces[count++] = pieces[i];
        }
    }
    joiner->pieces.count = count;
}

static void join_loop(Joiner *joiner, const Edge *edges, DioSurveyLoop *loop) {
    DioSite *site = joiner->site;
    joiner->pieces.count = 0;
    for (int32_t i = 0; i < loop->count; i++) join_edge(joiner, &edges[i]);
    merge_pieces(joiner);
    bool same = joiner->pieces.count == (size_t)loop->count;
    for (size_t i = 0; same && i < joiner->pieces.count; i++)
        same = joiner->pieces.items[i].wall.node == loop->walls[i].node;
    DioSurveyWall *walls = same ? NULL : DIO_NEW(site->arena, DioSurveyWall, joiner->pieces.count);
    if (!walls) return;
    for (size_t i = 0; i < joiner->pieces.count; i++) walls[i] = joiner->pieces.items[i].wall;
    loop->walls = walls;
    loop->count = (int32_t)joiner->pieces.count;
    site->rooms[edges->line.sector].touched = true;
}

static void list_edges(Joiner *joiner) {
    DioSite *site = joiner->site;
    for (int32_t i = 0; i < site->now.sector_count; i++)
        for (DioWallWalk walk = {&site->now.sectors[i]}; !site->rooms[i].gone && dio_walk_walls(&walk);) {
            Edge edge = {dio_wall_between(walk.wall->at, walk.end, i), dio_walk_place(&walk, i).loop,
                         *walk.wall};
            if (!walk.loop->is_fence) site->arena->failed |= !DIO_APPEND(joiner->edges, edge);
        }
    DioBox *boxes = DIO_NEW(site->arena, DioBox, joiner->edges.count);
    for (size_t i = 0; boxes && i < joiner->edges.count; i++) boxes[i] = box_of(&joiner->edges.items[i].line);
    site->arena->failed |=
        !boxes || !dio_box_tree_build(&joiner->tree, site->arena, boxes, (int32_t)joiner->edges.count);
}

void dio_site_join(DioSite *site) {
    Joiner joiner = {site, .region = DIO_EMPTY_BOX};
    bool any = false;
    for (int32_t i = 0; i < site->now.sector_count; i++) {
        if (site->rooms[i].reshaped) joiner.region = dio_box_union(joiner.region, site->now.sectors[i].box);
        any |= site->rooms[i].reshaped;
    }
    if (any) list_edges(&joiner);
    for (size_t i = 0; i < joiner.edges.count && !site->arena->failed;) {
        const Edge *first = &joiner.edges.items[i];
        DioSurveyLoop *loop = &site->now.sectors[first->line.sector].loops[first->loop];
        i += (size_t)loop->count;
        join_loop(&joiner, first, loop);
    }
    free(joiner.edges.items);
    free(joiner.contacts.items);
    free(joiner.cuts.items);
    free(joiner.pieces.items);
}
