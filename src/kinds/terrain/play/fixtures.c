/* Fixed bodies may number millions. They are found by place, and given to the solver only while something
 * that moves is near. A spawned one costs about nine bytes here. */
#include "base/box_tree.h"
#include "kinds/terrain/grown/walls.h"
#include "kinds/terrain/play/state.h"

#include <stdlib.h>

enum {
    PER_CELL = 6,
    MOST_PER_SEARCH = 2048,
    MOST_PRESENT = 32768,
    STEPS_KEPT = 200,
    DISMISSED_PER_STEP = 64
};

static const uint32_t FORGOTTEN = 2; /* in place of a tick, each of which is kept odd */

/* A group's instances, sorted into a grid. */
typedef struct Grid {
    const DioGroup *group;
    DioBox box;
    double reach; /* of any instance, from its position */
    int32_t side;
    uint32_t *starts, *order;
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
static double reach_of_templates(const DioGroup *group) {
    double reach = 0;
    for (uint32_t i = 0; i < group->template_count; i++)
        for (const DioElement *part = group->templates[i];
             part < group->templates[i] + group->templates[i]->extent; part++) {
            if (!dio_element_is_fixture(part)) continue;
            DioHull hull = dio_hull_of(part, &part->world);
            double margin = 2 * fabs(part->collider->margin) + 0.01;
            reach = dio_max(dio_length3(hull.centre) + dio_length3(hull.size) / 2 + margin, reach);
        }
    return reach;
}

static int32_t cell_along(const Grid *grid, double at, double least, double most) {
    return (int32_t)dio_clamp((at - least) / (most - least) * grid->side, 0, grid->side - 1);
}

static DioVec2 spot_of(const DioPose *pose) {
    return (DioVec2){pose->position[0], pose->position[2]};
}

static size_t cell_of(const Grid *grid, DioVec2 spot) {
    return (size_t)cell_along(grid, spot.y, grid->box.min.y, grid->box.max.y) * (size_t)grid->side +
           (size_t)cell_along(grid, spot.x, grid->box.min.x, grid->box.max.x);
}

static bool add_grid(DioFixtures *fixtures, const DioGroup *group, double reach) {
    Grid grid = {group, DIO_EMPTY_BOX, reach, (int32_t)sqrt((double)group->count / PER_CELL) + 1};
    size_t cells = (size_t)grid.side * (size_t)grid.side;
    grid.starts = DIO_NEW(&fixtures->arena, uint32_t, cells + 1);
    grid.order = DIO_NEW(&fixtures->arena, uint32_t, group->count);
    grid.used_at = DIO_NEW(&fixtures->arena, uint32_t, group->count);
    if (fixtures->arena.failed) return false;
    for (const DioPose *pose = group->poses; pose < group->poses + group->count; pose++) {
        grid.box = dio_box_with(grid.box, spot_of(pose));
        for (int axis = 0; axis < 3; axis++)
            grid.reach = dio_max(reach * fabsf(pose->scale[axis]), grid.reach);
    }
    for (size_t i = 0; i < group->count; i++) grid.starts[cell_of(&grid, spot_of(&group->poses[i]))]++;
    for (size_t i = 1; i <= cells; i++) grid.starts[i] += grid.starts[i - 1];
    for (size_t i = group->count; i-- > 0;)
        grid.order[--grid.starts[cell_of(&grid, spot_of(&group->poses[i]))]] = (uint32_t)i;
    return DIO_APPEND(fixtures->grids, grid);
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
    for (size_t i = 0; made && i < play->scene->group_count; i++) {
        const DioGroup *group = &play->scene->groups[i];
        double reach = reach_of_templates(group);
        if (reach > 0 && group->count) made = group->count <= UINT32_MAX && add_grid(fixtures, group, reach);
    }
    if (made) return fixtures;
    dio_fixtures_destroy(fixtures);
    return NULL;
}

void dio_fixtures_destroy(DioFixtures *fixtures) {
    if (!fixtures) return;
    dio_walls_release(&fixtures->walls);
    free(fixtures->grids.items);
    free(fixtures->loose.items);
    free(fixtures->present.items);
    dio_arena_release(&fixtures->arena);
    free(fixtures);
}

static void search_grid(const Search *search, const Grid *grid) {
    DioBox box = dio_box_grown(search->box, grid->reach);
    if (!dio_boxes_touch(box, grid->box)) return;
    size_t side = (size_t)grid->side;
    size_t first = cell_of(grid, box.min);
    size_t last = cell_of(grid, box.max);
    int left = MOST_PER_SEARCH;
    for (size_t row = first / side; row <= last / side; row++)
        for (uint32_t i = grid->starts[row * side + first % side];
             i < grid->starts[row * side + last % side + 1]; i++) {
            uint32_t instance = grid->order[i];
            const DioPose *pose = &grid->group->poses[instance];
            if (!dio_boxes_touch(box, dio_box_around(spot_of(pose), 0))) continue;
            if (left-- == 0) return;
            const DioElement *root = dio_group_template(grid->group, instance);
            search->visit(search, (Site){root, root->extent, pose, &grid->used_at[instance]});
        }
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
    if (fixtures)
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
