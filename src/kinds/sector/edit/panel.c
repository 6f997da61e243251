/* The panel: the height filter, the tool's settings, and the properties of the selection or of the level. */
#include "kinds/sector/edit/studio.h"

#include "kinds/sector/toml/records.h"
#include "kinds/sector/toml/toml_level.h"

#include <stdio.h>
#include <stdlib.h>

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void filter_widgets(DioDesk *desk, const DioWidgets *widgets) {
    DioStudio *studio = desk->state;
    DioRange all = {0, 1};
    for (int32_t i = 0; i < studio->survey.sector_count; i++)
        all = (DioRange){dio_min(all.low, studio->survey.sectors[i].flats[0].z),
                         dio_max(all.high, studio->survey.sectors[i].flats[1].z)};
    if (!studio->is_cut) studio->cut = round(dio_clamp(desk->camera.position[2], all.low, all.high) * 4) / 4;
    widgets->flag(widgets->ui,
                  (DioLabel){"height filter", "Dims the rooms that do not reach one height. Keys: [ ] \\"},
                  &studio->is_cut);
    if (widgets->slider(widgets->ui, (DioLabel){"at height", NULL, !studio->is_cut}, &studio->cut, all.low,
                        all.high, false))
        studio->is_cut = true;
}

static void pen_widgets(DioDesk *desk, const DioWidgets *widgets) {
    DioStudio *studio = desk->state;
    if (desk->tool == DIO_PEN_THING && widgets->section(widgets->ui, "Thing to place", true))
        dio_studio_choose_thing(desk, widgets);
    if (desk->tool == DIO_PEN_SHAFT && widgets->section(widgets->ui, "New opening", true))
        widgets->flag(widgets->ui, (DioLabel){"in the floor", "Otherwise it is in the ceiling."},
                      &studio->shaft_goes_down);
    if (desk->tool != DIO_PEN_BRIDGE || !widgets->section(widgets->ui, "New bridge", true)) return;
    bool is_found = !studio->deck_is_given;
    widgets->flag(
        widgets->ui,
        (DioLabel){"find its height", "The floor of a higher room that it meets, or else half way up."},
        &is_found);
    studio->deck_is_given = !is_found;
    if (studio->deck_is_given)
        widgets->numbers(widgets->ui, (DioLabel){"deck", "The z of its top."}, &studio->deck, 1);
    widgets->numbers(widgets->ui, (DioLabel){"thickness", "Of the deck."}, &studio->deck_thickness, 1);
    studio->deck_thickness = dio_clamp(studio->deck_thickness, 0.01, 100);
}

/* The functions below give true after a change, which ends the panel for this frame. */

static bool table_widgets(DioDesk *desk, const DioWidgets *widgets, const DioNode *table,
                          const DioSchema *schema, const char *const *hidden) {
    return table && table->type == DIO_NODE_TABLE &&
           dio_desk_properties(desk, widgets,
                               (DioProperties){&table, 1, (const DioSchema *const[]){schema, NULL}, hidden});
}

static bool is_stacked_face(const DioDesk *desk, DioPick pick) {
    return pick.type >= DIO_PICKED_FACE &&
           dio_studio_node_of(desk, pick) !=
               dio_studio_node_of(desk, dio_studio_pick(DIO_PICKED_WALL, dio_picked_id(pick)));
}

/* The table of this type that a pick has, or NULL. */
static const DioNode *table_as(const DioDesk *desk, DioPick pick, int32_t type) {
    bool is_flat = type == DIO_PICKED_FLOOR || type == DIO_PICKED_CEILING;
    if ((is_flat && pick.type == DIO_PICKED_SECTOR) || (type == DIO_PICKED_SECTOR && dio_picks_a_room(pick)))
        pick.type = type;
    int32_t own = pick.type < DIO_PICKED_FACE   ? pick.type
                  : is_stacked_face(desk, pick) ? DIO_PICKED_FACE
                                                : DIO_PICKED_WALL;
    const DioNode *table = own == type ? dio_studio_node_of(desk, pick) : NULL;
    return table && table->type == DIO_NODE_TABLE ? table : NULL;
}

static int by_address(const void *first, const void *second) {
    uintptr_t a = (uintptr_t) * (const DioNode *const *)first;
    uintptr_t b = (uintptr_t) * (const DioNode *const *)second;
    return (a > b) - (a < b);
}

/* A section for all selected tables of one type. */
static bool shared_widgets(DioDesk *desk, const DioWidgets *widgets, const char *title, bool open,
                           int32_t type, const DioSchema *schema, const char *const *hidden) {
    const DioNode **tables = (const DioNode **)calloc(desk->selection.count + 1, sizeof *tables);
    size_t found = 0;
    for (size_t i = 0; tables && i < desk->selection.count; i++) {
        tables[found] = table_as(desk, desk->selection.items[i], type);
        found += tables[found] != NULL;
    }
    if (found > 1) qsort((void *)(tables + 1), found - 1, sizeof *tables, by_address);
    size_t count = found > 0;
    for (size_t i = 1; i < found; i++)
        if (tables[i] != tables[count - 1] && tables[i] != tables[0]) tables[count++] = tables[i];
    bool changed =
        count && widgets->section(widgets->ui, title, open) &&
        dio_desk_properties(desk, widgets,
                            (DioProperties){tables, count, (const DioSchema *const[]){schema, NULL}, hidden});
    free((void *)tables);
    return changed;
}

/* Heights and places go through the operations that keep stacks, steps and sectors right. */
static bool height_widget(DioDesk *desk, const DioWidgets *widgets, DioLabel label, double z,
                          DioPartType sectors_as) {
    double wanted = z;
    if (widgets->numbers(widgets->ui, label, &wanted, 1) != DIO_TOUCH_DONE || wanted == z) return false;
    dio_studio_raise(desk, sectors_as, wanted - z);
    return true;
}

static bool place_widget(DioDesk *desk, const DioWidgets *widgets, DioVec2 at) {
    double wanted[] = {at.x, at.y};
    if (widgets->numbers(widgets->ui, (DioLabel){"x, y", "Where it is in the plan."}, wanted, 2) !=
        DIO_TOUCH_DONE)
        return false;
    dio_studio_move(desk, (DioVec2){wanted[0] - at.x, wanted[1] - at.y});
    return true;
}

static bool room_widgets(DioDesk *desk, const DioWidgets *widgets, DioPick first) {
    const DioSurveySector *sector = &dio_studio(desk)->survey.sectors[first.index[0]];
    DioText name = {0};
    dio_text_print(&name, "%s", sector->name);
    bool renamed = widgets->string(widgets->ui, (DioLabel){"name", "What refers to it follows."}, &name) ==
                   DIO_TOUCH_DONE;
    if (renamed) dio_studio_rename(desk, dio_text_string(&name));
    dio_text_release(&name);
    const char *help = "Its height. All that is selected moves by as much.";
    return renamed ||
           (first.type != DIO_PICKED_CEILING &&
            height_widget(desk, widgets, (DioLabel){"floor z", help}, sector->flats[0].z, DIO_PART_FLOOR)) ||
           (first.type != DIO_PICKED_FLOOR && height_widget(desk, widgets, (DioLabel){"ceiling z", help},
                                                            sector->flats[1].z, DIO_PART_CEILING));
}

static bool stack_widgets(DioDesk *desk, const DioWidgets *widgets, const DioNode *stack) {
    for (uint32_t i = stack->count; i-- > 0;) {
        char title[32];
        (void)snprintf(title, sizeof title, "Subwall %u", i);
        if (widgets->section(widgets->ui, title, true) &&
            table_widgets(desk, widgets, &stack->children[i], &dio_subwall_schema, NULL))
            return true;
    }
    return false;
}

static bool first_widgets(DioDesk *desk, const DioWidgets *widgets, DioPick first) {
    const DioSurvey *survey = &dio_studio(desk)->survey;
    const DioSurveyItem *item = dio_picked_item(survey, first);
    const DioSurveyLoop *loop = dio_picked_loop(survey, first);
    if (item)
        return place_widget(desk, widgets, item->spot.at) ||
               (!item->is_spot &&
                height_widget(desk, widgets, (DioLabel){"z", "Its height."}, item->spot.z, DIO_PART_FLOOR));
    if (loop && first.type == DIO_PICKED_VERTEX)
        return place_widget(desk, widgets, loop->walls[first.index[2]].at);
    return dio_picks_a_room(first) && room_widgets(desk, widgets, first);
}

static void selection_widgets(DioDesk *desk, const DioWidgets *widgets) {
    DioPick first = *desk->selection.items;
    const DioNode *stack = first.type == DIO_PICKED_WALL && desk->selection.count == 1
                               ? dio_node_find(dio_studio_node_of(desk, first), "walls")
                               : NULL;
    bool is_whole = first.type == DIO_PICKED_SECTOR;
    if ((widgets->section(widgets->ui, "Selection", true) && first_widgets(desk, widgets, first)) ||
        dio_studio_choose_coat(desk, widgets))
        return;
    if (stack) {
        stack_widgets(desk, widgets, stack);
        return;
    }
    const DioSurvey *survey = &dio_studio(desk)->survey;
    const DioSurveyItem *thing = first.type == DIO_PICKED_THING ? dio_picked_item(survey, first) : NULL;
    if (thing && thing->is_spot) {
        if (widgets->section(widgets->ui, "Spot", true))
            table_widgets(desk, widgets, thing->node, &dio_spot_schema, KEYS("x", "y"));
        return;
    }
    const struct {
        const char *title;
        bool open;
        int32_t type;
        const DioSchema *schema;
        const char *const *hidden;
    } sections[] = {
        {"Floor", !is_whole, DIO_PICKED_FLOOR, &dio_floor_schema, KEYS("z")},
        {"Ceiling", !is_whole, DIO_PICKED_CEILING, &dio_ceiling_schema, KEYS("z")},
        {"Sector", true, DIO_PICKED_SECTOR, &dio_sector_schema,
         KEYS("name", "floor", "ceiling", "loops", "fences", "things", "spots")},
        {"Wall", true, DIO_PICKED_WALL, &dio_wall_schema, KEYS("walls")},
        {"Subwall", true, DIO_PICKED_FACE, &dio_subwall_schema, NULL},
        {"Thing", true, DIO_PICKED_THING, &dio_placement_schema, KEYS("x", "y", "z")},
        {"Light", true, DIO_PICKED_LIGHT, &dio_light_schema, KEYS("x", "y", "z")},
        {"Player", true, DIO_PICKED_PLAYER, &dio_player_schema, KEYS("x", "y", "z")},
    };
    for (size_t i = 0; i < DIO_COUNT(sections); i++)
        if (shared_widgets(desk, widgets, sections[i].title, sections[i].open, sections[i].type,
                           sections[i].schema, sections[i].hidden))
            return;
    const DioNode *definition =
        thing ? dio_node_find(dio_node_find(survey->root, "things"), thing->name) : NULL;
    if (definition && widgets->section(widgets->ui, "Its definition", false))
        table_widgets(desk, widgets, definition, &dio_definition_schema, NULL);
}

void dio_studio_panel(DioDesk *desk, const DioWidgets *widgets) {
    filter_widgets(desk, widgets);
    pen_widgets(desk, widgets);
    if (desk->selection.count && desk->selection.items->type != DIO_PICKED_CAMERA) {
        selection_widgets(desk, widgets);
    } else if (widgets->section(widgets->ui, "Level", true)) {
        table_widgets(desk, widgets, dio_studio(desk)->survey.root, &dio_level_schema,
                      KEYS("sectors", "things", "lights", "player"));
    }
}
