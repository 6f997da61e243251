/* Face, wall and floor sprites. */
#include "kinds/sector/build/map.h"

/* Byte offsets in a sprite, and the bits of its cstat. */
enum {
    Z = 8,
    CSTAT = 12,
    TILE = 14,
    SHADE = 16,
    PALETTE,
    X_REPEAT = 20,
    Y_REPEAT,
    X_OFFSET,
    Y_OFFSET,
    SECTOR,
    ANGLE = 28
};
enum {
    BLOCKS = 0x01,
    TRANSLUCENT = 0x02,
    FLIP_X = 0x04,
    FLIP_Y = 0x08,
    ON_WALL = 0x10,
    ON_FLOOR = 0x20,
    ONE_SIDED = 0x40,
    CENTRED = 0x80,
    FAINT = 0x200,
    INVISIBLE = 0x8000
};
enum { LAST_MARKER = 10 }; /* tiles from 1 to this are effects, sounds and the like in most games */

typedef struct Sprite {
    uint32_t cstat;
    DioThingType type;
    DioArtTile tile;
    DioTileUse use;
    DioVec2 texel;  /* the size of one */
    DioVec2 offset; /* of its origin from its middle, in texels, as it is shown */
    DioPlacement placement;
} Sprite;

static void stand(Sprite *sprite) {
    DioPlacement *placement = &sprite->placement;
    placement->centre.z +=
        sprite->offset.y * sprite->texel.y + (sprite->cstat & CENTRED ? 0 : placement->height / 2);
    if (sprite->type == DIO_THING_FACE) {
        sprite->use.shift_x = (int32_t)sprite->offset.x;
        placement->width += 2 * fabs(sprite->offset.x) * sprite->texel.x;
        placement->angle = 0;
        return;
    }
    /* Its angle points at whoever reads it rightly, and ours away. */
    placement->angle = remainder(placement->angle + 180, 360);
    placement->centre.at =
        dio_along(placement->centre.at, dio_right_of(dio_heading(dio_radians(placement->angle))),
                  -sprite->offset.x * sprite->texel.x);
    placement->hides_back = sprite->cstat & ONE_SIDED;
}

/* Seen from above, the top of its picture points along its angle. The y flip turns it face down. */
static void lay(Sprite *sprite) {
    DioPlacement *placement = &sprite->placement;
    placement->angle = remainder(placement->angle + 90, 360);
    DioVec2 across = dio_heading(dio_radians(placement->angle));
    placement->centre.at =
        dio_along(dio_along(placement->centre.at, across, -sprite->offset.x * sprite->texel.x),
                  dio_right_of(across), -sprite->offset.y * sprite->texel.y);
    placement->hides_top = sprite->cstat & ONE_SIDED && sprite->cstat & FLIP_Y;
    placement->hides_underside = sprite->cstat & ONE_SIDED && !(sprite->cstat & FLIP_Y);
}

static Sprite read_sprite(const DioBuildMap *map, const uint8_t *record, int32_t room) {
    uint32_t cstat = dio_u16(record + CSTAT);
    Sprite sprite = {cstat,
                     cstat & ON_FLOOR  ? DIO_THING_FLAT
                     : cstat & ON_WALL ? DIO_THING_WALL
                                       : DIO_THING_FACE,
                     dio_build_tile(&map->art, dio_i16(record + TILE)),
                     {dio_i16(record + TILE), cstat & FLIP_X, cstat & FLIP_Y,
                      .thirds = !(cstat & TRANSLUCENT) ? 0
                                : cstat & FAINT        ? 1
                                                       : 2}};
    /* A repeat counts quarters of a unit to a texel, but a face sprite is narrower. */
    sprite.texel = (DioVec2){record[X_REPEAT] / (sprite.type == DIO_THING_FACE ? 5.0 : 4.0) / DIO_BUILD_UNITS,
                             record[Y_REPEAT] / 4.0 / DIO_BUILD_UNITS};
    sprite.offset =
        (DioVec2){(sprite.tile.centre_x + dio_i8(record + X_OFFSET)) * (sprite.use.flip_x ? -1 : 1),
                  (sprite.tile.centre_y + dio_i8(record + Y_OFFSET)) *
                      (sprite.use.flip_y && sprite.type != DIO_THING_FACE ? -1 : 1)};
    sprite.placement =
        (DioPlacement){.centre = {room, dio_build_point(record), dio_i32(record + Z) / DIO_BUILD_Z_UNITS},
                       .width = sprite.tile.width * sprite.texel.x,
                       .height = sprite.tile.height * sprite.texel.y,
                       .angle = dio_i16(record + ANGLE) * 360 / DIO_BUILD_TURN,
                       .shade = dio_i8(record + SHADE) / DIO_BUILD_SHADES};
    (sprite.type == DIO_THING_FLAT ? lay : stand)(&sprite);
    return sprite;
}

static void place(DioBuildMap *map, Sprite sprite) {
    static const char *const types[] = {"", "-wall", "-flat"};
    DioPicture picture = dio_build_picture(&map->art, sprite.use);
    if (!picture.texture) return;
    /* A solid thing is round, which would not do for a wall. */
    bool solid = sprite.cstat & BLOCKS && sprite.type != DIO_THING_WALL;
    sprite.placement.thing =
        dio_import_text(map->import, "%s%s%s", picture.name, types[sprite.type], solid ? "-solid" : "");
    dio_import_define(map->import,
                      (DioDefinition){sprite.placement.thing, picture.name, sprite.type, .solid = solid});
    dio_import_place(map->import, sprite.placement);
}

/* Sprites often stand a little outside their sector, on the face of a wall. */
static int32_t room_of(const DioRooms *rooms, DioVec2 at, int32_t sector) {
    int32_t room = dio_rooms_find(rooms, at, sector);
    bool own = room != DIO_NONE && rooms->rooms.items[room].sector == sector;
    return own || dio_room_count(rooms, sector) == 0 ? room : rooms->first_room[sector];
}

void dio_build_place_sprites(DioBuildMap *map) {
    DioImport *import = map->import;
    DioTally hidden = {0};
    DioTally lost = {0};
    for (int32_t i = 0; (uint32_t)i < map->sprites.count && !import->scratch.failed; i++) {
        const uint8_t *record = dio_record(map->sprites, (uint32_t)i);
        int32_t tile = dio_i16(record + TILE);
        int32_t sector = dio_i16(record + SECTOR);
        if (dio_u16(record + CSTAT) & INVISIBLE || (tile >= 1 && tile <= LAST_MARKER) || !record[X_REPEAT] ||
            !record[Y_REPEAT]) {
            dio_tally(&hidden, i);
            continue;
        }
        int32_t room = (uint32_t)sector < map->sector_records.count
                           ? room_of(&import->rooms, dio_build_point(record), sector)
                           : DIO_NONE;
        if (room == DIO_NONE) dio_tally(&lost, i);
        if (room != DIO_NONE) place(map, read_sprite(map, record, room));
        if (room != DIO_NONE && record[PALETTE]) dio_tally(&map->recolored, sector);
    }
    dio_tally_report(import, &lost, "bad-map", "sprite", "in a sector that is not there, and left out");
    dio_tally_report(import, &hidden, "unsupported", "sprite",
                     "invisible or a game's marker (tiles 1 to 10), and left out");
}
