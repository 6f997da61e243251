/* Small 2D levels for the editor's tests, spelt so that whole texts can be compared. */
#ifndef DIO_TESTS_FLAT_LEVELS_H
#define DIO_TESTS_FLAT_LEVELS_H

#include "support/desks.h"

#define RECT_IN(up, x, y, width, height)                                                                     \
    "{\"x\": " #x ", \"y\": " #y ", \"width\": " #width ", \"height\": " #height ", \"yUp\": " up "}"
#define RECT(...) "\"rect\": " RECT_IN("false", __VA_ARGS__)
#define RECT_UP(...) "\"rect\": " RECT_IN("true", __VA_ARGS__)
#define TURNED_IN(up, x, y, width, height, angle)                                                            \
    "\"rotRect\": {\"cx\": " #x ", \"cy\": " #y ", \"width\": " #width ", \"height\": " #height              \
    ", \"angle\": " #angle ", \"yUp\": " up "}"
#define TURNED(...) TURNED_IN("false", __VA_ARGS__)
#define POINT(x, y) "{\"x\": " #x ", \"y\": " #y "}"
#define LINE(points) "\"multiline\": [" points "]"
#define NEW_LINE(from, to)                                                                                   \
    LINE("\n      " from ",\n      " to "\n    ") /* where the file has none to follow */
#define OBJECT(category, rest) "\n    {\"category\": " #category ", " rest "}"
#define FLAT_LEVEL(game, up, categories, objects)                                                            \
    "{" game "\n  \"categories\": [" categories "],\n  \"scene\": {\"rect\": " RECT_IN(                      \
        up, 0, 0, 20,                                                                                        \
        15) ", \"pixelUnitSize\": {\"x\": 16, \"y\": 16}, \"dt\": 0.01},\n  \"objects\": [" objects          \
            "\n  ]\n}\n"
#define GAME(name) "\n  \"game\": \"" #name "\","

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are string literals, to be joined
/* Each starts with a player, out of the way. */
#define RPG_CATEGORIES "\"Link\", \"Static\", \"Bush\""
#define RPG_WITH(categories, objects)                                                                        \
    FLAT_LEVEL(GAME(rpg), "false", categories, OBJECT(0, RECT(18, 13, 1, 1)) objects)
#define RPG(objects) RPG_WITH(RPG_CATEGORIES, objects)
#define PHYSICS_WITH(categories, objects)                                                                    \
    FLAT_LEVEL(GAME(physics), "true", categories, OBJECT(0, RECT_UP(18, 13, 1, 1)) objects)
#define PHYSICS(objects) PHYSICS_WITH("\"Player\", \"Static\"", objects)
// NOLINTEND(bugprone-macro-parentheses)
#define THEN(...) "," OBJECT(__VA_ARGS__)

#define AT(x, y) ((DioVec2){x, y})
#define assert_text(desk, expected) assert_string_equal(desk_text(desk), expected)
#define assert_holds(text, part) (strstr(text, part) ? (void)0 : FAIL("no \"%s\" in:\n%s", part, text))

#endif
