/* The panel's grids of pictures: textures, and things to place. */
#include "kinds/sector/edit/studio.h"

#include <stdio.h>
#include <string.h>

/* The level's definitions of things, if there are any here, and then its images. */
typedef struct Choices {
    DioGallery *gallery;
    const DioNode *definitions;
    size_t definition_count;
} Choices;

static const char *name_of(void *context, size_t index) {
    const Choices *choices = context;
    return index < choices->definition_count
               ? choices->definitions->children[index].key
               : choices->gallery->names.items[index - choices->definition_count];
}

static const DioImage *image_of(void *context, size_t index) {
    const Choices *choices = context;
    char buffer[256];
    return dio_gallery_image(
        choices->gallery,
        index < choices->definition_count
            ? dio_definition_image(&choices->definitions->children[index], buffer, sizeof buffer)
            : name_of(context, index));
}

/* The name that was clicked, or NULL. `present` may be a whole texture value. */
static const char *choose(const DioWidgets *widgets, Choices *choices, const char *present) {
    dio_gallery_list(choices->gallery);
    size_t count = choices->definition_count + choices->gallery->names.count;
    size_t length = strcspn(present, " \t");
    size_t chosen = 0;
    while (chosen < count &&
           (strncmp(name_of(choices, chosen), present, length) != 0 || name_of(choices, chosen)[length]))
        chosen++;
    if (count == 0)
        widgets->text(widgets->ui, "There are no images. Put PNG files in textures/ beside the level.", 0);
    bool clicked =
        count && widgets->swatches(widgets->ui, count, name_of, image_of, choices, &chosen) == DIO_TOUCH_DONE;
    return clicked && chosen < count ? name_of(choices, chosen) : NULL;
}

void dio_studio_choose_thing(DioDesk *desk, const DioWidgets *widgets) {
    DioStudio *studio = desk->state;
    const DioNode *definitions = dio_node_find(studio->survey.root, "things");
    Choices choices = {&studio->gallery, definitions,
                       definitions && definitions->type == DIO_NODE_TABLE ? definitions->count : 0};
    const char *name = choose(widgets, &choices, dio_studio_thing(desk));
    if (!name) return;
    studio->thing.length = 0;
    dio_text_print(&studio->thing, "%s", name);
}

static const char *texture_of(const DioDesk *desk, DioPick pick) {
    size_t coat = dio_studio(desk)->coat;
    if (pick.type == DIO_PICKED_SECTOR && coat < 2) pick.type = DIO_PICKED_FLOOR + (int32_t)coat;
    const DioNode *table = dio_studio_node_of(desk, pick);
    bool is_lower = pick.type >= DIO_PICKED_FACE && (pick.type - DIO_PICKED_FACE) % 2;
    const char *const keys[] = {"texture", is_lower ? "lower" : "upper", "lower"};
    for (size_t i = 0; i < DIO_COUNT(keys); i++) {
        const DioNode *value = dio_node_find(table, keys[i]);
        if (value && value->text) return value->text;
    }
    return "";
}

static bool color_widget(DioDesk *desk, const DioWidgets *widgets, const char *present) {
    DioStudio *studio = desk->state;
    char name[9];
    uint8_t rgba[4] = {128, 128, 128, 255};
    (void)snprintf(name, sizeof name, "%.*s", (int)dio_min(8, (double)strcspn(present, " \t")), present);
    bool is_color = dio_names_a_color(name, rgba);
    DioColor color = studio->mixed ? studio->mixed : DIO_RGBA(rgba[0], rgba[1], rgba[2], 255);
    DioTouch touch = widgets->color(
        widgets->ui, (DioLabel){"plain colour", "In place of an image.", !is_color}, &color, false);
    if (touch) studio->mixed = touch == DIO_TOUCH_HELD ? color | DIO_BLACK : 0;
    if (touch != DIO_TOUCH_DONE) return false;
    (void)snprintf(name, sizeof name, "#%02x%02x%02x", color & 255, color >> 8 & 255, color >> 16 & 255);
    dio_studio_coat(desk, name);
    return true;
}

bool dio_studio_choose_coat(DioDesk *desk, const DioWidgets *widgets) {
    static const char *const coats[] = {"floor", "ceiling", "walls"};
    DioStudio *studio = desk->state;
    DioPick first = *desk->selection.items;
    if (!(dio_picks_a_room(first) || dio_picks_a_wall(first)) ||
        !widgets->section(widgets->ui, "Texture", true))
        return false;
    if (first.type == DIO_PICKED_SECTOR)
        widgets->choice(widgets->ui, (DioLabel){"of its"}, coats, DIO_COUNT(coats), &studio->coat);
    const char *present = texture_of(desk, first);
    const char *name = choose(widgets, &(Choices){&studio->gallery}, present);
    if (name) dio_studio_coat(desk, name);
    return name || color_widget(desk, widgets, present);
}
