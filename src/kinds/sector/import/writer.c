/* The parts of a level's document that do not depend on where it came from. */
#include "kinds/sector/import/import.h"

#include <string.h>

/* Finer than any texel, and short to read. */
static double rounded(double number) {
    return round(number * 1e7) / 1e7 + 0.0;
}

static double wrapped(double shift, int32_t size) {
    return round(fmod(shift, size) * 1e3) / 1e3 + 0.0;
}

void dio_import_skin(DioImport *import, const char *key, DioWallSkin skin) {
    const DioTexture *texture = skin.picture.texture;
    if (!texture) return;
    const double numbers[] = {skin.size.x, skin.size.y, wrapped(skin.shift.x, texture->width),
                              wrapped(skin.shift.y, texture->height)};
    import->words.length = 0;
    dio_text_add(&import->words, skin.picture.name, strlen(skin.picture.name));
    for (int i = 0; i < (numbers[2] == 0 && numbers[3] == 0 ? 2 : 4); i++) {
        dio_text_add(&import->words, i % 2 ? "," : " ", 1);
        dio_text_add_decimal(&import->words, numbers[i]);
    }
    dio_tree_string(&import->tree, key, dio_import_keep_words(import));
}

void dio_import_number(DioImport *import, const char *key, double number) {
    if (rounded(number) != 0) dio_tree_number(&import->tree, key, rounded(number));
}

void dio_import_flag(DioImport *import, const char *key, bool flag) {
    if (flag) dio_tree_boolean(&import->tree, key, true);
}

void dio_import_define(DioImport *import, DioDefinition definition) {
    if (dio_names_find(&import->definition_names, definition.name) != DIO_NONE) return;
    import->scratch.failed |= !DIO_APPEND(import->definitions, definition) ||
                              !dio_names_set(&import->definition_names, definition.name, 0);
}

void dio_import_place(DioImport *import, DioPlacement placement) {
    import->scratch.failed |= !DIO_APPEND(import->placements, placement);
}

void dio_import_player(DioImport *import, DioSpot eye, double angle, const DioBodyShape *body) {
    DioTree *tree = &import->tree;
    dio_tree_open_table(tree, "player");
    dio_tree_string(tree, "sector", import->rooms.rooms.items[eye.sector].name);
    static const char *const keys[] = {"x",      "y",    "z",     "angle", "eyeHeight", "height",
                                       "radius", "step", "speed", "jump",  "reach"};
    const double values[] = {eye.at.x,         eye.at.y,     eye.z,        remainder(angle, 2 * DIO_PI),
                             body->eye_height, body->height, body->radius, body->step,
                             body->speed,      body->jump,   body->reach};
    for (size_t i = 0; i < DIO_COUNT(keys); i++) dio_tree_number(tree, keys[i], values[i]);
    dio_tree_close(tree);
}

static void write_definitions(DioImport *import) {
    DioTree *tree = &import->tree;
    if (import->definitions.count == 0) return;
    dio_tree_open_table(tree, "things");
    for (size_t i = 0; i < import->definitions.count; i++) {
        const DioDefinition *definition = &import->definitions.items[i];
        dio_tree_open_table(tree, definition->name);
        if (definition->type != DIO_THING_FACE)
            dio_tree_string(tree, "type", definition->type == DIO_THING_WALL ? "wall" : "flat");
        dio_tree_string(tree, "texture", definition->texture);
        dio_import_flag(import, "directional", definition->directional);
        dio_import_flag(import, "solid", definition->solid);
        dio_import_flag(import, "bright", definition->bright);
        dio_import_flag(import, "overlapsFlats", definition->overlaps_flats);
        dio_tree_close(tree);
    }
    dio_tree_close(tree);
}

static void write_placement(DioImport *import, const DioPlacement *placement) {
    DioTree *tree = &import->tree;
    dio_tree_open_table(tree, NULL);
    dio_tree_string(tree, "thing", placement->thing);
    static const char *const keys[] = {"x", "y", "z", "w", "h"};
    const double values[] = {placement->centre.at.x, placement->centre.at.y, placement->centre.z,
                             placement->width, placement->height};
    for (size_t i = 0; i < DIO_COUNT(keys); i++) dio_tree_number(tree, keys[i], rounded(values[i]));
    dio_import_number(import, "angle", placement->angle);
    dio_import_number(import, "shade", placement->shade);
    if (placement->hides_back) dio_tree_boolean(tree, "doubleSide", false);
    if (placement->hides_top) dio_tree_boolean(tree, "floor", false);
    if (placement->hides_underside) dio_tree_boolean(tree, "ceiling", false);
    dio_tree_close(tree);
}

static void write_outline(DioImport *import, const DioOutline *outline, const char *name,
                          DioRoomWriter writer) {
    DioTree *tree = &import->tree;
    dio_tree_open_table(tree, NULL);
    if (name) dio_tree_string(tree, "name", name);
    dio_tree_open_array(tree, "v");
    for (int32_t i = 0; i < outline->count; i++) {
        dio_tree_number(tree, NULL, dio_outline_side(&import->rooms, outline, i)->a.x);
        dio_tree_number(tree, NULL, dio_outline_side(&import->rooms, outline, i)->a.y);
    }
    dio_tree_close(tree);
    dio_tree_open_array(tree, "walls");
    for (int32_t i = 0; i < outline->count; i++) {
        const DioSide *side = dio_outline_side(&import->rooms, outline, i);
        dio_tree_open_table(tree, NULL);
        if (side->invented && dio_outline_is_fence(outline)) {
            /* The back of a lone wall is not there at all. */
            dio_tree_string(tree, "next", import->rooms.rooms.items[side->room].name);
        } else {
            writer.wall(writer.context, side);
        }
        dio_tree_close(tree);
    }
    dio_tree_close(tree);
    dio_tree_close(tree);
}

static void write_outlines(DioImport *import, const DioRoom *room, bool fences, DioRoomWriter writer) {
    int32_t written = 0;
    for (int32_t i = room->border; i != DIO_NONE; i = import->rooms.outlines.items[i].next) {
        const DioOutline *outline = &import->rooms.outlines.items[i];
        if (dio_outline_is_fence(outline) != fences) continue;
        if (written++ == 0) dio_tree_open_array(&import->tree, fences ? "fences" : "loops");
        write_outline(import, outline,
                      fences         ? NULL
                      : written == 1 ? "border"
                                     : dio_import_text(import, "hole %d", written - 1),
                      writer);
    }
    if (written) dio_tree_close(&import->tree);
}

void dio_import_rooms(DioImport *import, DioRoomWriter writer) {
    DioTree *tree = &import->tree;
    /* Each room's placements as a chain, counted from 1. */
    size_t *first = DIO_NEW(&import->scratch, size_t, import->rooms.rooms.count);
    size_t *next = DIO_NEW(&import->scratch, size_t, import->placements.count + 1);
    if (!first || !next) return;
    for (size_t i = import->placements.count; i > 0; i--) {
        next[i] = first[import->placements.items[i - 1].centre.sector];
        first[import->placements.items[i - 1].centre.sector] = i;
    }
    write_definitions(import);
    dio_tree_open_array(tree, "sectors");
    for (size_t i = 0; i < import->rooms.rooms.count && !import->scratch.failed; i++) {
        const DioRoom *room = &import->rooms.rooms.items[i];
        dio_tree_open_table(tree, NULL);
        dio_tree_string(tree, "name", room->name);
        writer.room(writer.context, room);
        if (first[i]) dio_tree_open_array(tree, "things");
        for (size_t at = first[i]; at; at = next[at])
            write_placement(import, &import->placements.items[at - 1]);
        if (first[i]) dio_tree_close(tree);
        write_outlines(import, room, false, writer);
        write_outlines(import, room, true, writer);
        dio_tree_boolean(tree, "irregular", true);
        dio_tree_close(tree);
    }
    dio_tree_close(tree);
}
