/* Fixed bodies may number millions. They are found by place, and given to the solver only while something
 * that moves is near. A spawned one costs about ten bytes here. */
#include "base/box_tree.h"
#include "kinds/terrain/grown/walls.h"
#include "kinds/terrain/play/state.h"
#include "world/cells.h"

#include <stdlib.h>

enum { MOST_PER_SEARCH = 2048, MOST_PRESENT = 32768, STEPS_KEPT = 200, DISMISSED_PER_STEP = 64 };

static const double SLACK =
    0.25; /* for what does not shrink with an instance: margins, and the least thickness */
static const uint32_t FORGOTTEN = 2; /* in place of a tick, each of which is kept odd */

/* A group's instances, by place. */
typedef struct Grid {
    const DioGroup *group;
    DioCells cells;
    uint32_t *used_at; /* for each instance, the tick at which it was last summoned; 0 if it is absent */
} Grid;

typedef struct Present {
    DioMass *body;
    uint32_t *used_at;
} Present;

typedef struct DioFixtures {
    DioTerrainPlay *play;
    DioArena arena;
    DIO_LIST(Grid) grids;
    DIO_LIST(const DioElement *) loose; /* those outside any group */
    DioBoxTree tree;
    uint32_t *loose_used_at;
    DIO_LIST(Present) present; /* an instance's bodies are side by side */
    DioWalls walls;
} DioFixtures;

/* One instance, or one loose element. */
typedef struct Site {
    const DioElement *first;
    size_t count;
    const DioPose *pose; /* NULL if it is loose */
    uint32_t *used_at;
} Site;

typedef struct Search {
    DioFixtures *fixtures;
    DioBox box;
    void (*visit)(const struct Search *search, Site site);
    DioHullVisitor *visit_hull;
    void *context;
} Search;

bool dio_element_is_fixture(const DioElement *element) {
    return element->body && (!element->moves || element->waits_for_script) && !element->merged &&
           !element->left_out && !(element->collider->is_sensor && dio_element_has_object(element));
}

/* At a scale of 1 or less; 0 if it has no fixtures. */
static double reach_of(const DioElement *root) {
    double reach = 0;
    for (const DioElement *part = root; part < root + root->extent; part++) {
        if (!dio_element_is_fixture(part)) continue;
        DioHull hull = dio_hull_of(part, &part->world);
        double margin = 2 * fabs(part->collider->margin) + 0.01;
        reach = dio_max(dio_length3(hull.centre) + dio_length3(hull.size) / 2 + margin, reach);
    }
    return reach;
}

static bool add_grid(DioFixtures *fixtures, const DioGroup *group) {
    double *reaches = DIO_NEW(&fixtures->arena, double, group->template_count);
    DioScatter *scatter = DIO_NEW(&fixtures->arena, DioScatter, 1);
    if (!reaches || !scatter) return false;
    bool has_fixtures = false;
    for (uint32_t i = 0; i < group->template_count; i++) {
        reaches[i] = reach_of(group->templates[i]);
        has_fixtures |= reaches[i] > 0;
    }
    if (!has_fixtures || !group->count) return true;
    *scatter = (DioScatter){group->poses, group->choices, group->count};
    Grid grid = {group, {scatter, reaches}, DIO_NEW(&fixtures->arena, uint32_t, group->count)};
    if (grid.used_at && dio_cells_build(&grid.cells) && DIO_APPEND(fixtures->grids, grid)) return true;
    dio_cells_release(&grid.cells);
    return false;
}

static bool is_still_fixed(const DioTerrainPlay *play, const DioElement *element) {
    return dio_element_is_fixture(element) && !element->in_template &&
           !(element->waits_for_script && dio_object_of(play, element)->is_loosed);
}

static bool add_loose(DioFixtures *fixtures, const DioTerrainScene *scene) {
    for (const DioElement *element = scene->elements; element < scene->elements + scene->element_count;
         element++)
        if (is_still_fixed(fixtures->play, element) && !DIO_APPEND(fixtures->loose, element)) return false;
    size_t count = fixtures->loose.count;
    DioBox *boxes = DIO_NEW(&fixtures->arena, DioBox, count + 1);
    fixtures->loose_used_at = DIO_NEW(&fixtures->arena, uint32_t, count + 1);
    if (fixtures->arena.failed) return false;
    for (size_t i = 0; i < count; i++) {
        DioHull hull = dio_hull_of(fixtures->loose.items[i], &fixtures->loose.items[i]->world);
        DioBounds bounds = dio_hull_bounds(&hull);
        boxes[i] = (DioBox){dio_on_map(bounds.min), dio_on_map(bounds.max)};
    }
    return dio_box_tree_build(&fixtures->tree, &fixtures->arena, boxes, (int32_t)count);
}

DioFixtures *dio_fixtures_create(DioTerrainPlay *play) {
    DioFixtures *fixtures = calloc(1, sizeof *fixtures);
    if (!fixtures) return NULL;
    fixtures->play = play;
    fixtures->walls = (DioWalls){play->scene};
    bool made = add_loose(fixtures, play->scene);
    for (size_t i = 0; made && i < play->scene->group_count; i++)
        made = add_grid(fixtures, &play->scene->groups[i]);
    if (made) return fixtures;
    dio_fixtures_destroy(fixtures);
    return NULL;
}

void dio_fixtures_destroy(DioFixtures *fixtures) {
    if (!fixtures) return;
    dio_walls_release(&fixtures->walls);
    for (size_t i = 0; i < fixtures->grids.count; i++) dio_cells_release(&fixtures->grids.items[i].cells);
    free(fixtures->grids.items);
    free(fixtures->loose.items);
    free(fixtures->present.items);
    dio_arena_release(&fixtures->arena);
    free(fixtures);
}

typedef struct GridSearch {
    const Search *search;
    const Grid *grid;
    int left;
} GridSearch;

static bool visit_instance(void *context, uint32_t instance) {
    GridSearch *within = context;
    const DioGroup *group = within->grid->group;
    const DioElement *root = dio_group_template(group, instance);
    within->search->visit(within->search, (Site){root, root->extent, &group->poses[instance],
                                                 &within->grid->used_at[instance]});
    return --within->left > 0;
}

static void search_grid(const Search *search, const Grid *grid) {
    dio_cells_within(&grid->cells, dio_box_grown(search->box, SLACK), visit_instance,
                     &(GridSearch){search, grid, MOST_PER_SEARCH});
}

static void run_search(const Search *search) {
    DioFixtures *fixtures = search->fixtures;
    if (!fixtures) return;
    DioBoxQuery query = {.tree = &fixtures->tree, .box = search->box};
    int32_t index = 0;
    for (int left = MOST_PER_SEARCH; left > 0 && dio_box_query_next(&query, &index); left--)
        if (fixtures->loose_used_at[index] != FORGOTTEN)
            search->visit(search,
                          (Site){fixtures->loose.items[index], 1, NULL, &fixtures->loose_used_at[index]});
    for (size_t i = 0; i < fixtures->grids.count; i++) search_grid(search, &fixtures->grids.items[i]);
}

static DioAffine place_at(Site site, const DioElement *part) {
    if (!site.pose) return part->world;
    DioAffine root = dio_affine_of(dio_pose_transform(site.pose));
    return dio_affine_product(&root, &part->world);
}

static void summon_site(const Search *search, Site site) {
    DioFixtures *fixtures = search->fixtures;
    size_t wanted = fixtures->present.count + site.count;
    if (!*site.used_at && (wanted > MOST_PRESENT || !DIO_RESERVE(fixtures->present, wanted))) return;
    for (const DioElement *part = site.first; !*site.used_at && part < site.first + site.count; part++) {
        if (!dio_element_is_fixture(part)) continue;
        DioAffine place = place_at(site, part);
        DioMassDef definition = dio_mass_def_of(part, &place);
        fixtures->present.items[fixtures->present.count++] =
            (Present){dio_mass_create(fixtures->play->dynamics, &definition), site.used_at};
    }
    *site.used_at = (uint32_t)fixtures->play->tick | 1;
}

void dio_fixtures_summon(DioFixtures *fixtures, DioVec3 centre, double reach) {
    run_search(&(Search){fixtures, dio_box_around(dio_on_map(centre), reach), summon_site});
    if (!fixtures) return;
    fixtures->walls.dynamics = fixtures->play->dynamics;
    dio_walls_summon(&fixtures->walls, dio_box_around(dio_on_map(centre), reach), fixtures->play->tick);
}

static int compare_addresses(const void *first, const void *second) {
    const DioElement *a = *(const DioElement *const *)first;
    const DioElement *b = *(const DioElement *const *)second;
    return (a > b) - (a < b);
}

void dio_fixtures_forget(DioFixtures *fixtures, const DioElement *element) {
    if (!fixtures || !fixtures->loose.count) return;
    const DioElement **found = bsearch(&element, fixtures->loose.items, fixtures->loose.count,
                                       sizeof(const DioElement *), compare_addresses);
    if (!found) return;
    uint32_t *used_at = &fixtures->loose_used_at[found - fixtures->loose.items];
    for (size_t i = 0; *used_at && i < fixtures->present.count; i++) {
        Present *present = &fixtures->present.items[i];
        if (present->used_at != used_at) continue;
        dio_mass_destroy(fixtures->play->dynamics, present->body, true);
        present->body = NULL;
    }
    *used_at = FORGOTTEN;
}

void dio_fixtures_dismiss_unused(DioFixtures *fixtures) {
    if (!fixtures) return;
    uint32_t now = (uint32_t)fixtures->play->tick | 1;
    size_t kept = 0;
    for (size_t i = 0; i < fixtures->present.count; i++) {
        Present present = fixtures->present.items[i];
        if (*present.used_at == FORGOTTEN) continue;
        if (i - kept < DISMISSED_PER_STEP && now - *present.used_at > STEPS_KEPT) *present.used_at = 0;
        if (*present.used_at) {
            fixtures->present.items[kept++] = present;
        } else {
            dio_mass_destroy(fixtures->play->dynamics, present.body, false);
        }
    }
    fixtures->present.count = kept;
    if (fixtures->play->tick > STEPS_KEPT)
        dio_walls_dismiss(&fixtures->walls, fixtures->play->tick - STEPS_KEPT);
}

static void visit_hulls(const Search *search, Site site) {
    for (const DioElement *part = site.first; part < site.first + site.count; part++) {
        if (!dio_element_is_fixture(part) || part->collider->is_sensor) continue;
        DioAffine place = place_at(site, part);
        DioHull hull = dio_hull_of(part, &place);
        search->visit_hull(&hull, search->context);
    }
}

void dio_fixtures_each_solid(DioFixtures *fixtures, DioVec3 centre, double reach, DioHullVisitor *visit,
                             void *context) {
    run_search(&(Search){fixtures, dio_box_around(dio_on_map(centre), reach), visit_hulls, visit, context});
    if (fixtures)
        dio_walls_each_hull(&fixtures->walls, dio_box_around(dio_on_map(centre), reach), visit, context);
}
