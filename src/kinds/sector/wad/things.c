/* The player's start, and the things of a one-player game at medium skill as still sprites. */
#include "kinds/sector/wad/map.h"

#include <stdlib.h>
#include <string.h>

enum { THING_ANGLE = 4, THING_TYPE = 6, THING_FLAGS = 8 }; /* byte offsets */
enum {
    MEDIUM_SKILL = 0x02,
    MULTIPLAYER_ONLY = 0x10,
    PLAYER_START = 1,
    DEATHMATCH_START = 11,
    EYE_HEIGHT = 41
};

typedef struct Rotation {
    const DioPatchImage *patch;
    bool mirrored;
} Rotation;

/* Every rotation is drawn on a canvas of one size, with the origin in its middle column. */
typedef struct Sprite {
    const DioDoomThingType *type;
    bool found;
    int32_t half_width, top, bottom; /* from the origin, upwards */
} Sprite;

typedef DIO_LIST(Sprite) Sprites;

/* Returns how many there are: none, one or eight. A lump's name is four letters, a frame and a rotation, and
 * perhaps a second frame and rotation for which it is mirrored. */
static int find_rotations(DioWadArt *art, const char *sprite, Rotation rotations[DIO_VIEWS]) {
    int count = 0;
    for (int32_t i = 0; (size_t)i < art->wad->lumps.count; i++) {
        const DioLump *lump = &art->wad->lumps.items[i];
        if (lump->space != DIO_LUMPS_SPRITES || memcmp(lump->name.text, sprite, 4) != 0) continue;
        for (int at = 4; at < 8; at += 2) {
            int number = lump->name.text[at + 1] - '0';
            if (lump->name.text[at] != sprite[4] || number < 0 || number > DIO_VIEWS ||
                !dio_wad_patch(art, i)->image.pixels)
                continue;
            for (int facing = 0; facing < DIO_VIEWS; facing++)
                if (number == 0 || count == 0 || facing == number - 1)
                    rotations[facing] = (Rotation){dio_wad_patch(art, i), at == 6};
            count = number == 0 ? 1 : DIO_VIEWS;
        }
    }
    return count;
}

static int32_t origin_column(Rotation rotation) {
    return rotation.mirrored ? (int32_t)rotation.patch->image.width - rotation.patch->left
                             : rotation.patch->left;
}

static void make_shadow(const DioImage *canvas) {
    for (uint8_t *pixel = canvas->pixels; pixel < canvas->pixels + canvas->height * canvas->stride;
         pixel += 4)
        if (pixel[3]) memcpy(pixel, (uint8_t[]){0, 0, 0, 96}, 4);
}

static bool draw_rotation(DioImport *import, const Sprite *sprite, Rotation rotation, const char *name) {
    if (dio_import_find_picture(import, name).texture) return true;
    DioImage canvas = dio_import_canvas(import, 2 * sprite->half_width, sprite->top - sprite->bottom);
    if (!canvas.pixels) return false;
    dio_image_stamp(&canvas, &rotation.patch->image, sprite->half_width - origin_column(rotation),
                    sprite->top - rotation.patch->top, rotation.mirrored);
    if (sprite->type->flags & DIO_DOOM_SHADOW) make_shadow(&canvas);
    return dio_import_add_picture(import, name, canvas).texture != NULL;
}

static Sprite make_sprite(DioDoomMap *map, const DioDoomThingType *type) {
    DioImport *import = map->import;
    Rotation rotations[DIO_VIEWS];
    int count = find_rotations(&map->art, type->sprite, rotations);
    Sprite sprite = {type, count > 0, 0, INT32_MIN, INT32_MAX};
    for (int i = 0; i < count; i++) {
        const DioPatchImage *patch = rotations[i].patch;
        sprite.half_width = dio_max_int(sprite.half_width,
                                        dio_max_int(patch->left, (int32_t)patch->image.width - patch->left));
        sprite.top = dio_max_int(sprite.top, patch->top);
        sprite.bottom = dio_min_int(sprite.bottom, patch->top - (int32_t)patch->image.height);
    }
    const char *name =
        dio_import_text(import, "sprites/%s%s", type->sprite, type->flags & DIO_DOOM_SHADOW ? "-shadow" : "");
    for (int i = 0; i < count; i++)
        sprite.found &= draw_rotation(import, &sprite, rotations[i],
                                      count == 1 ? name : dio_import_text(import, "%s%d", name, i + 1));
    if (sprite.found) {
        dio_import_define(import,
                          (DioDefinition){type->name, name, DIO_THING_FACE, count > 1,
                                          type->flags & DIO_DOOM_SOLID, type->flags & DIO_DOOM_BRIGHT, true});
    } else if (!import->scratch.failed) {
        dio_warning(import->reporter, "missing-image", DIO_NO_SPAN,
                    "sprite %s is missing or damaged, so things of type %u are left out", type->sprite,
                    type->number);
    }
    return sprite;
}

static Sprite sprite_of(DioDoomMap *map, Sprites *known, const DioDoomThingType *type) {
    for (size_t i = 0; i < known->count; i++)
        if (known->items[i].type == type) return known->items[i];
    Sprite sprite = make_sprite(map, type);
    map->import->scratch.failed |= !DIO_APPEND(*known, sprite);
    return sprite;
}

/* Doom keeps only eighths of a turn. */
static int32_t angle_of(const uint8_t *thing) {
    return dio_i16(thing + THING_ANGLE) / 45 * 45;
}

static const DioDoomSector *sector_of_room(const DioDoomMap *map, int32_t room) {
    return &map->sectors[map->import->rooms.rooms.items[room].sector];
}

static void place(DioDoomMap *map, const uint8_t *thing, int32_t room, Sprite sprite) {
    const DioDoomSector *sector = sector_of_room(map, room);
    int32_t origin = sprite.type->hangs ? sector->ceiling - sprite.type->hangs : sector->floor;
    dio_import_place(map->import,
                     (DioPlacement){sprite.type->name,
                                    {room, dio_doom_point(thing),
                                     (origin + (sprite.top + sprite.bottom) / 2.0) / DIO_DOOM_UNITS},
                                    2 * sprite.half_width / DIO_DOOM_UNITS,
                                    (sprite.top - sprite.bottom) / DIO_DOOM_UNITS,
                                    angle_of(thing)});
}

static void write_player(DioDoomMap *map) {
    DioImport *import = map->import;
    const uint8_t *start = NULL;
    for (uint32_t i = 0; i < map->things.count; i++) {
        uint32_t type = dio_u16(dio_record(map->things, i) + THING_TYPE);
        if (type == PLAYER_START || (type == DEATHMATCH_START && !start)) start = dio_record(map->things, i);
    }
    if (start && dio_u16(start + THING_TYPE) != PLAYER_START)
        dio_warning(import->reporter, "outside", DIO_NO_SPAN,
                    "THINGS has no player start (type 1), so a deathmatch start is used");
    DioSpot eye = {DIO_NONE};
    if (start)
        eye =
            (DioSpot){dio_rooms_find(&import->rooms, dio_doom_point(start), DIO_NONE), dio_doom_point(start)};
    if (eye.sector == DIO_NONE) {
        dio_warning(import->reporter, "outside", DIO_NO_SPAN, "%s, so the player starts in sector %s",
                    start ? "the player's start is outside the map" : "THINGS has no player start (type 1)",
                    import->rooms.rooms.items->name);
        eye = (DioSpot){0, dio_room_inner_point(&import->rooms, 0)};
    }
    const DioDoomSector *sector = sector_of_room(map, eye.sector);
    eye.z = dio_min_int(sector->floor + EYE_HEIGHT, sector->ceiling) / DIO_DOOM_UNITS;
    /* The radius is a little under Doom's 16, so that a round body fits its narrowest gaps. */
    const DioBodyShape marine = {EYE_HEIGHT / DIO_DOOM_UNITS, 56 / DIO_DOOM_UNITS, 15 / DIO_DOOM_UNITS,
                                 24 / DIO_DOOM_UNITS,         .speed = 8,          .jump = 1,
                                 .reach = 64 / DIO_DOOM_UNITS};
    dio_import_player(import, eye, start ? -dio_radians(angle_of(start)) : 0, &marine);
}

void dio_doom_read_things(DioDoomMap *map) {
    DioImport *import = map->import;
    write_player(map);
    Sprites sprites = {0};
    DioTally unknown = {0};
    DioTally outside = {0};
    DioTally other_games = {0};
    for (int32_t i = 0; (uint32_t)i < map->things.count && !map->art.absent && !import->scratch.failed; i++) {
        const uint8_t *thing = dio_record(map->things, (uint32_t)i);
        const DioDoomThingType *type = dio_doom_thing_type(dio_u16(thing + THING_TYPE));
        if (type && !type->sprite) continue;
        int32_t room = dio_rooms_find(&import->rooms, dio_doom_point(thing), DIO_NONE);
        bool in_this_game =
            (dio_u16(thing + THING_FLAGS) & (MEDIUM_SKILL | MULTIPLAYER_ONLY)) == MEDIUM_SKILL;
        if (!type || !in_this_game || room == DIO_NONE) {
            dio_tally(!type ? &unknown : !in_this_game ? &other_games : &outside, i);
            continue;
        }
        Sprite sprite = sprite_of(map, &sprites, type);
        if (sprite.found) place(map, thing, room, sprite);
    }
    free(sprites.items);
    dio_tally_report(import, &unknown, "unknown-thing", "thing",
                     "of a type that Doom does not have, and left out");
    dio_tally_report(import, &outside, "outside", "thing", "outside the map, and left out");
    dio_tally_report(import, &other_games, "unsupported", "thing",
                     "not in a one-player game at medium skill, and left out");
}
