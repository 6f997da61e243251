/* A hall with a shop and a loft over it, for the sector editor's tests. */
#ifndef DIO_TESTS_SHOP_H
#define DIO_TESTS_SHOP_H

#include "support/desks.h"

enum { HALL, SHOP, LOFT };

static const char SHOP_LEVEL[] =
    "# Kept as it is written.\n"
    "player = {sector = \"hall\", x = 1, y = 3, z = 1.5}\n"
    "things = {pot = {texture = \"clay\"}}\n"
    "lights = [{sector = \"hall\", x = 2, y = 1, z = 4}]\n"
    "\n[[sectors]]\nname = \"hall\"\nlight = 0.5\n"
    "floor = {z = 0, texture = \"tiles 2,2 3,4\"}\nceiling = {z = 5, texture = \"clay\"}\n"
    "things = [{thing = \"pot\", x = 5, y = 5, z = 0.5}]\n"
    "[[sectors.loops]]\nname = \"border\"\nv = [0,0, 8,0, 8,6, 0,6]\n"
    "walls = [\n    {texture = \"clay 2,2\"},\n"
    "    {walls = [{next = \"shop\", upper = \"clay 3,3\", z = 2.75}, {next = \"loft\", lower = \"clay "
    "5,5\"}]},\n"
    "    {texture = \"clay 2,2\"},\n    {texture = \"clay 2,2\"},\n]\n"
    "\n[[sectors]]\nname = \"shop\"\nlight = 0.5\n"
    "floor = {z = 0, texture = \"tiles\"}\nceiling = {z = 2.25, texture = \"clay\"}\n"
    "[[sectors.loops]]\nname = \"border\"\nv = [8,0, 12,0, 12,6, 8,6]\n"
    "walls = [{texture = \"clay\"}, {texture = \"clay\"}, {texture = \"clay\"}, {next = \"hall\"}]\n"
    "\n[[sectors]]\nname = \"loft\"\nlight = 0.5\n"
    "floor = {z = 3, texture = \"tiles\"}\nceiling = {z = 5, texture = \"clay\"}\n"
    "[[sectors.loops]]\nname = \"border\"\nv = [8,0, 12,0, 12,6, 8,6]\n"
    "walls = [{texture = \"clay\"}, {texture = \"clay\"}, {texture = \"clay\"}, {next = \"hall\"}]\n";

static inline DioDesk *open_with_images(const char *text) {
    write_plain_png("clay.png", 4, 4, 0xFF3060C0);
    write_plain_png("tiles.png", 8, 8, 0xFFC0C0C0);
    write_plain_png("moss.png", 3, 5, 0xFF20A020);
    return desk_open("shop.toml", text);
}

#endif
