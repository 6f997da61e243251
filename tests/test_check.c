/* Every error and warning of the sector format. Each case edits a clean level in one place, and an @ marks
 * where the diagnostic must point. */
#include "app/messages.h"
#include "support/testing.h"

static const char CLEAN[] =
    "name = 'clean'\n"
    "player = {sector = 'main', x = 1, y = 1, z = 1.5, angle = 0}\n"
    "lights = [{sector = 'main', x = 2, y = 2, z = 2}]\n"
    "[things]\n"
    "bush = {texture = 'bush'}\n"
    "torch = {clips = {burn = {frames = ['torch', 'glow'], times = [1, 2]}}, clip = 'burn'}\n"
    "crate = {type = 'voxel', texture = 'crate', w = 16, h = 16, d = 16}\n"
    "[[sectors]]\n"
    "name = 'main'\n"
    "light = 0.5\n"
    "floor = {z = 0, texture = 'tiles 2,2'}\n"
    "ceiling = {z = 6, texture = 'beams'}\n"
    "things = [{thing = 'bush', x = 1, y = 7, z = 1}]\n"
    "[[sectors.loops]]\n"
    "name = 'border'\n"
    "v = [0,0, 8,0, 8,8, 0,8]\n"
    "walls = [\n"
    "  {texture = 'stone'},\n"
    "  {walls = [{next = 'ramp', upper = 'brick', z = 3}, {texture = 'window', z = 4}, {texture = "
    "'rock'}]},\n"
    "  {texture = 'ashlar'},\n"
    "  {texture = 'slabs'},\n"
    "]\n"
    "[[sectors.loops]]\n"
    "name = 'hole'\n"
    "v = [4,4, 4,6, 6,4]\n"
    "walls = [{next = 'well'}, {next = 'well'}, {next = 'well'}] # hole\n"
    "[[sectors]]\n"
    "name = 'ramp'\n"
    "slopeFloor = {z = [0, 1, 1, 0], sidewall = 'brick'}\n"
    "floor = {z = 0, texture = 'planks'}\n"
    "ceiling = {z = 2.5, texture = 'plate'}\n"
    "loops = [{name = 'border', v = [8,0, 12,0, 12,8, 8,8], "
    "walls = [{texture = 'crypt'}, {texture = '-'}, {texture = 'grass'}, {next = 'main'}]}]\n"
    "[[sectors]]\n"
    "name = 'well'\n"
    "floor = {z = 0, next = 'well-pit'}\n"
    "ceiling = {z = 6, texture = 'sky', parallax = true}\n"
    "loops = [{name = 'border', v = [4,4, 6,4, 4,6], walls = [{next = 'main'}, {next = 'main'}, {next = "
    "'main'}]}]\n"
    "[[sectors]]\n"
    "name = 'pit'\n"
    "floor = {z = -3, texture = 'water'}\n"
    "ceiling = {z = 0.0, next = 'well-pit'}\n"
    "loops = [{name = 'border', v = [6,4, 4,6, 4,4], walls = [{texture = 'door'}, {texture = 'door'}, "
    "{texture = 'door'}]}]\n"
    "# end\n";

#define TRIANGLE(points)                                                                                     \
    "loops = [{name = 'border', v = [" points                                                                \
    "], walls = [{texture = '-'}, {texture = '-'}, {texture = '-'}]}]\n"
#define FLATS "floor = {z = 0, texture = '-'}\nceiling = {z = 1, texture = '-'}\n"
#define HOLE(name, points)                                                                                   \
    "# hole\n[[sectors.loops]]\nname = " name "\nv = " points                                                \
    "\nwalls = [{texture = '-'}, {texture = '-'}, {texture = '-'}]"

typedef struct Fault {
    const char *name, *find, *put, *code, *says;
    int others; /* further diagnostics that the edit rightly causes */
} Fault;

// clang-format off
static const Fault errors[] = {
    {"a tilt of one number", "z = 0, texture = 'tiles 2,2'", "z = 0, tilt = @[1], texture = 'tiles 2,2'", "wrong-type", "two numbers, [dx, dy]"},
    {"a tilt beside a slope", "z = 0, texture = 'planks'", "z = 0, @tilt = [0, 0], texture = 'planks'", "bad-slope", "not both"},
    {"a tilt through the floor", "z = 2.5, texture = 'plate'", "z = 2.5, tilt = @[-0.5, 0], texture = 'plate'", "bad-heights", "the ceiling (0.5) is below the floor (1) at 12,0"},
    {"a tilt on one side of an interface", "z = 0.0, next", "z = @0.0, tilt = [0.5, 0], next", "bad-interface", "the ceiling is at -1, but the floor of \"well\" in the same interface is at 0 at 4,6"},
    {"a fence of three points", "light = 0.5", "light = 0.5\nfences = [{v = @[1,2, 3,2, 3,3], walls = [{texture = '-'}, {texture = '-'}]}]", "bad-loop", "fence 0: a fence's \"v\" is its two ends"},
    {"a fence through a wall", "light = 0.5", "light = 0.5\nfences = [{v = [@-1,2, 3,2], walls = [{texture = '-'}, {texture = '-'}]}]", "bad-loop", "crosses wall 3 of loop \"border\""},
    {"a middle upside down", "next = 'ramp',", "next = 'ramp', middle = 'bush', middleZ = @[2, 1],", "bad-number", "must be above its bottom"},
    {"syntax", "light = 0.5", "light = 0.5 @0.6", "syntax", "expected"},
    {"a repeated key", "light = 0.5", "light = 0.5\nlight = @1", "syntax", "redefine"},
    {"a byte that is not UTF-8", "'clean'", "'caf@\xE9'", "syntax", "0xE9 is not UTF-8"},
    {"a NUL in a name", "'clean'", "@\"a\\u0000b\"", "syntax", "NUL"},
    {"a column after accents", "name = 'clean'", "fade = {'é→😀' = 1, end = @'far'}", "wrong-type", "a number", 1},
    {"a string for a number", "z = 6, texture = 'beams'", "z = @'6', texture = 'beams'", "wrong-type", "sector \"main\": \"z\" takes a number, not a string"},
    {"a number for a table", "floor = {z = -3, texture = 'water'}", "floor = @3", "wrong-type", "a table"},
    {"a string for a boolean", "parallax = true", "parallax = @'yes'", "wrong-type", "true or false"},
    {"a string among vertices", "[4,4, 4,6, 6,4]", "[4,4, 4,@'6', 6,4]", "wrong-type", "loop \"hole\": \"v\" takes numbers"},
    {"a name for a wall", "{texture = 'stone'}", "@'stone'", "wrong-type", "takes tables"},
    {"vertices in pairs", "[4,4, 4,6, 6,4]", "[@[4,4], [4,6], [6,4]]", "wrong-type", "not an array"},
    {"NaN", "light = 0.5", "light = @nan", "bad-number", "NaN"},
    {"infinity", "[4,4, 4,6, 6,4]", "[4,4, @-inf,6, 6,4]", "bad-number", "infinity"},
    {"a number too large", "x = 1, y = 1,", "x = @1e300, y = 1,", "bad-number", "from -1000000 to 1000000"},
    {"no floor", "[[sectors]]\nname = 'pit'\nfloor = {z = -3, texture = 'water'}", "@[[sectors]]\nname = 'pit'", "missing-key", "no \"floor\" table"},
    {"no sector name", "# end", "@[[sectors]]\n" FLATS TRIANGLE("20,0, 21,0, 20,1"), "missing-key", "sector 4: the sector has no \"name\"", 1},
    {"no floor texture", "{z = -3, texture = 'water'}", "@{z = -3}", "missing-key", "no \"texture\""},
    {"no wall texture", "{texture = 'ashlar'}", "@{}", "missing-key", "sector \"main\", loop \"border\", wall 2: "},
    {"no sidewall", "{z = [0, 1, 1, 0], sidewall = 'brick'}", "@{z = [0, 1, 1, 0]}", "missing-key", "\"sidewall\""},
    {"a thing with no z", "{thing = 'bush', x = 1, y = 7, z = 1}", "@{thing = 'bush', x = 1, y = 7}", "missing-key", "\"z\""},
    {"no sectors", CLEAN, "@name = 'empty'", "missing-key", "no \"sectors\""},
    {"an empty list of sectors", CLEAN, "sectors = @[]", "missing-key", "no sectors"},
    {"a newer format", "name = 'clean'", "version = @2", "newer-format", "version 2"},
    {"a repeated sector", "# end", "[[sectors]]\nname = @'ramp'\n" FLATS TRIANGLE("20,0, 21,0, 20,1"), "repeated-name", "already a sector \"ramp\", on line 28"},
    {"a repeated loop", "# hole", HOLE("@'hole'", "[1,3, 1,4, 2,3]"), "repeated-name", "already has a loop \"hole\""},
    {"no border", "'border', v = [8,0", "@'outline', v = [8,0", "bad-loop", "no loop named \"border\""},
    {"an odd v", "[4,4, 4,6, 6,4]", "@[4,4, 4,6, 6,4, 5]", "bad-loop", "7 numbers"},
    {"two vertices", "[4,4, 4,6, 6,4]", "@[4,4, 4,6]", "bad-loop", "at least 3"},
    {"too few walls", "walls = [{next = 'well'}, ", "@walls = [", "bad-loop", "3 vertices but \"walls\" has 2"},
    {"a zero-length edge", "[0,0, 8,0, 8,8, 0,8]", "[0,0, 8,0, @8,0, 0,8]", "bad-loop", "wall 1 has zero length"},
    {"zero area", "[4,4, 4,6, 6,4]", "@[4,4, 5,5, 6,6]", "bad-loop", "zero area"},
    {"a loop that crosses itself", "[8,0, 12,0, 12,8, 8,8]", "[8,0, 12,0, 8,8, @12,8]", "bad-loop", "wall 3 crosses wall 1 of the same loop", 1},
    {"a loop that crosses itself at a vertex", "# end", "[[sectors]]\nname = 'x'\n" FLATS "loops = [{name = 'border', v = @[20,0, 22,2, 26,6, 26,-2, 22,2, 20,4], walls = [{texture = '-'}, {texture = '-'}, {texture = '-'}, {texture = '-'}, {texture = '-'}, {texture = '-'}]}]", "bad-loop", "crosses itself"},
    {"a loop that crosses another", "# hole", HOLE("'pillar'", "[@7,1, 9,2, 9,1]"), "bad-loop", "crosses wall 1 of loop \"border\""},
    {"a hole within a hole", "# hole", HOLE("'pillar'", "@[4.2,4.2, 4.2,5, 5,4.2]"), "bad-loop", "overlaps the hole \"hole\""},
    {"a border wound backwards", "[6,4, 4,6, 4,4]", "@[4,4, 4,6, 6,4]", "wrong-winding", "reverse it"},
    {"a hole wound backwards", "[4,4, 4,6, 6,4]", "@[4,4, 6,4, 4,6]", "wrong-winding", "reverse it"},
    {"a hole outside the border", "# hole", HOLE("'pillar'", "@[-3,1, -3,2, -2,1]"), "bad-loop", "outside the border"},
    {"a ceiling under its floor", "{z = 2.5,", "{z = @-1,", "bad-heights", "ceiling (-1) is below the floor (0)"},
    {"a slope through the ceiling", "[0, 1, 1, 0]", "@[0, 3, 3, 0]", "bad-heights", "ceiling (2.5) is below the floor (3) at 12,"},
    {"an unknown next", "{next = 'ramp'", "{next = @'rmap'", "unknown-sector", "wall 1, subwall 0: unknown sector \"rmap\"; did you mean \"ramp\"?"},
    {"an unknown player sector", "player = {sector = 'main'", "player = {sector = @'Main'", "unknown-sector", "did you mean \"main\"?"},
    {"an unknown light sector", "[{sector = 'main'", "[{sector = @'mainn'", "unknown-sector", "did you mean \"main\"?"},
    {"an unknown type", "'voxel'", "@'voxels'", "unknown-choice", "did you mean \"voxel\"?"},
    {"an unknown clip", "clip = 'burn'", "clip = @'brun'", "unknown-clip", "did you mean \"burn\"?"},
    {"a portal to a sector elsewhere", "{texture = 'stone'}", "{next = @'ramp'}", "portal-mismatch", "not on the boundary of sector \"ramp\""},
    {"a portal to the wrong neighbour", "{next = 'main'}]}]\n[[sectors]]\nname = 'well'", "{next = @'well'}]}]\n[[sectors]]\nname = 'well'", "portal-mismatch", "did you mean \"main\"?"},
    {"a portal longer than its neighbour", "12,8, 8,8], walls = [{texture = 'crypt'}, {texture = '-'}, {texture = 'grass'}, {next = 'main'}", "12,8, 8,9], walls = [{texture = 'crypt'}, {texture = '-'}, {texture = 'grass'}, {next = @'main'}", "portal-mismatch", "not wholly"},
    {"a visible step with no texture", "{next = 'ramp', upper = 'brick', z = 3}", "@{next = 'ramp', z = 3}", "missing-texture", "upper step, 0.5 high"},
    {"a portal that just misses", "6,4, 4,6], walls = [{next = 'main'}, {next = 'main'}, {next = 'main'}]", "6,4, 4.02,5.98], walls = [{next = 'main'}, {next = 'main'}, {next = @'main'}]", "portal-mismatch", "it misses by 0.02", 3},
    {"a scale on a thing", "{texture = 'bush'}", "{texture = @'bush 2,2'}", "bad-texture", "not an image's name"},
    {"a band with no z under a portal", "{next = 'ramp', upper = 'brick', z = 3}, {texture = 'window', z = 4}", "@{texture = '-'}, {next = 'ramp', z = 4}", "bad-stack", "needs a \"z\""},
    {"a malformed texture", "'tiles 2,2'", "@'tiles 2'", "bad-texture", "\"tiles 2\" is not a texture value"},
    {"a texture with too many parts", "'tiles 2,2'", "@'tiles 2,2 1,1 3'", "bad-texture", "not a texture value"},
    {"a zero scale", "'tiles 2,2'", "@'tiles 2,0'", "bad-texture", "cannot be zero"},
    {"an image that does not decode", "'stone'", "@'broken'", "bad-image", "broken.png: it is not a PNG"},
    {"an image past the limit", "'stone'", "@'huge'", "bad-image", "16384 pixels a side"},
    {"a voxel image of the wrong size", "texture = 'crate', w = 16", "texture = @'crate', w = 8", "bad-thing", "is 256x16, but w * d by h is 128x16"},
    {"times and frames that differ", "times = [1, 2]", "times = @[1]", "bad-thing", "\"times\" has 1 values but \"frames\" has 2"},
    {"an empty stack", "{texture = 'stone'}", "{walls = @[]}", "bad-stack", "empty"},
    {"a nested stack", "{texture = 'rock'}", "{@walls = [{texture = 'rock'}]}", "bad-stack", "another stack"},
    {"a band with no z", "{texture = 'window', z = 4}", "@{texture = 'window'}", "bad-stack", "needs a \"z\""},
    {"a z that does not rise", "'window', z = 4", "'window', z = @2", "bad-stack", "2 follows 3"},
    {"a z above the wall", "'window', z = 4", "'window', z = @7", "bad-stack", "outside the wall"},
    {"an interface that does not split", "0.0, next = 'well-pit'", "0.0, next = @'wel-pit'", "bad-interface", "did you mean \"well-pit\"?"},
    {"an interface that splits twice", "# end", "[[sectors]]\nname = 'well-well'\n" FLATS TRIANGLE("20,0, 21,0, 20,1") "[[sectors]]\nname = 'well-pit'\nfloor = {next = @'well-well-pit'}\nceiling = {z = 1, texture = '-'}\n" TRIANGLE("30,0, 31,0, 30,1"), "bad-interface", "in 2 ways"},
    {"an unknown name in a pair", "0.0, next = 'well-pit'", "0.0, next = ['well', @'pitt']", "unknown-sector", "did you mean \"pit\"?"},
    {"interface names in the wrong order", "0.0, next = 'well-pit'", "0.0, next = @'pit-well'", "bad-interface", "wrong order"},
    {"an interface with an empty side", "{z = 0, next = 'well-pit'}\nceiling = {z = 6, texture = 'sky', parallax = true}", "{z = 0, texture = '-'}\nceiling = {z = 6, next = @'well-pit'}", "bad-interface", "empty side"},
    {"members at different heights", "{z = 0.0,", "{z = @-0.5,", "bad-interface", "ceiling is at -0.5, but the floor of \"well\""},
    {"sides of different areas", "next = 'well-pit'}\nloops = [{name = 'border', v = [6,4, 4,6,", "next = @'well-pit'}\nloops = [{name = 'border', v = [8,4, 4,6,", "bad-interface", "open over 2 of this sector's 4"},
    {"storeys in a cycle", "# end", "[[sectors]]\nname = 'a'\nfloor = {next = 'a-b'}\nceiling = {next = 'b-a'}\n" TRIANGLE("20,0, 21,0, 20,1") "[[sectors]]\nname = 'b'\nfloor = {next = @'b-a'}\nceiling = {next = 'a-b'}\n" TRIANGLE("20,0, 21,0, 20,1"), "bad-interface", "cycle"},
    {"a slope of the wrong length", "[0, 1, 1, 0]", "@[0, 1, 1]", "bad-slope", "3 values but the border has 4"},
    {"a slope that is not planar", "[0, 1, 1, 0]", "[0, 1, 1, @0.5]", "bad-slope", "vertex 3 at 8,8 has 0.5, where the plane of the others has 0"},
    {"a slope on a flat portal", "name = 'well'", "name = 'well'\n@slopeFloor = {z = [0, 1, 0], sidewall = '-'}", "bad-slope", "flat portal"},
    {"a player in another sector", "{sector = 'main', x = 1, y = 1,", "@{sector = 'main', x = 9, y = 1,", "outside", "it is in sector \"ramp\""},
    {"a player under the floor", "{sector = 'main', x = 1, y = 1, z = 1.5", "@{sector = 'main', x = 1, y = 1, z = -2", "outside", "from z = 0 to 6"},
    {"a light in another sector", "{sector = 'main', x = 2, y = 2,", "@{sector = 'main', x = 4.5, y = 4.5,", "outside", "it is in sector \"well\""},
    {"a fade that ends before it starts", "name = 'clean'", "fade = {start = 9, end = @4}", "bad-number", "beyond"},
    {"a fade colour by name", "name = 'clean'", "fade = {end = 4, color = @'red'}", "wrong-type", "a colour"},
    {"a door that opens downwards", "name = 'ramp'", "name = 'ramp'\ndoor = {to = @1}", "bad-mover", "above its ceiling"},
    {"a door with nowhere to go", "name = 'main'", "name = 'main'\n@door = {}", "bad-mover", "give \"to\""},
    {"a lift through its ceiling", "name = 'pit'", "name = 'pit'\nlift = {to = @1}", "bad-mover", "through its ceiling"},
    {"a flat portal that moves", "name = 'well'", "name = 'well'\n@lift = {to = 1}", "bad-mover", "flat portal"},
    {"a door that is a lift", "name = 'ramp'", "name = 'ramp'\ndoor = {}\n@lift = {to = 1}", "bad-mover", "not both"},
};

static const Fault warnings[] = {
    {"a fence outside", "light = 0.5", "light = 0.5\nfences = [{v = @[-3,2, -1,2], walls = [{texture = '-'}, {texture = '-'}]}]", "outside", "fence 0 is outside"},
    {"a switch that calls nothing", "{texture = 'slabs'}", "{texture = 'slabs', switch = @'gate'}", "unknown-tag", "no door or lift has the tag \"gate\""},
    {"a tripwire on a solid wall", "{texture = 'slabs'}", "{texture = 'slabs', @tripwire = 'gate'}", "no-effect", "without \"next\""},
    {"bare steps with textures", "next = 'ramp',", "next = 'ramp', lower = 'brick', @bare = true,", "no-effect", "both steps"},
    {"Doom's light beside lights", "name = 'clean'", "@lighting = 'doom'", "no-effect", "[[lights]]"},
    {"a shade on the sky", "parallax = true", "parallax = true, @shade = 0.5", "no-effect", "on the sky"},
    {"a key in the wrong case", "'tiles 2,2'", "'tiles 2,2', @isrelative = true", "unknown-key", "did you mean \"isRelative\"?"},
    {"a key spelt out", "light = 0.5", "@slopeCeiling = {}", "unknown-key", "did you mean \"slopeCeil\"?"},
    {"upper beside texture", "upper = 'brick', z", "texture = 'rock', @upper = 'brick', z", "no-effect", "beside \"texture\""},
    {"z on the last subwall", "{texture = 'rock'}", "{texture = 'rock', @z = 5}", "no-effect", "last subwall"},
    {"parallax beside next", "{z = 0, next = 'well-pit'}", "{z = 0, next = 'well-pit', @parallax = true}", "no-effect", "beside \"next\""},
    {"a slope inside the floor", "{z = -3,", "{@slopeFloor = {z = [0, 0, 0]}, z = -3,", "no-effect", "a key of the sector"},
    {"a key for another type of thing", "y = 7, z = 1", "y = 7, z = 1, @doubleSide = false", "no-effect", "except on a wall sprite"},
    {"a thing with no definition", "thing = 'bush'", "thing = @'bushh'", "unknown-thing", "did you mean \"bush\"?"},
    {"a missing image", "'stone'", "@'stnoe 2,2'", "missing-image", "did you mean \"stone\"?"},
    {"an image named with its extension", "'stone'", "@'stone.png'", "missing-image", "did you mean \"stone\"?"},
    {"a negative slope", "[0, 1, 1, 0]", "[0, @-1, -1, 0]", "out-of-range", "negative"},
    {"light above 1", "light = 0.5", "light = @128", "out-of-range", "0 to 1"},
    {"a player angle in degrees", "angle = 0", "angle = @90", "out-of-range", "degrees"},
    {"no portal back", "{texture = 'grass'}, {next = 'main'}", "{texture = 'grass'}, {texture = '-'}", "one-way-portal", "\"ramp\" has no portal back"},
    {"a band that misses its sector", "{texture = 'rock'}", "{next = @'ramp', upper = '-'}", "band-misses", "from z = 4 to 6, misses sector \"ramp\""},
    {"a band up to the ceiling", "'window', z = 4", "'window', z = @6", "band-misses", "those above it are empty"},
    {"eight missing images", "{texture = 'bush'}", "{texture = @'hedge', directional = true}", "missing-image", "hedge1.png"},
    {"a negative slope beside a portal", "[0, 1, 1, 0]", "[@-1, 0, 0, -1]", "out-of-range", "negative"},
    {"a sector out of reach", "# end", "[[sectors]]\nname = @'far'\n" FLATS TRIANGLE("20,0, 21,0, 20,1"), "unreachable", "cannot be reached"},
    {"a thing outside its sector", "{thing = 'bush', x = 1,", "@{thing = 'bush', x = 10,", "outside", "it is in sector \"ramp\""},
    {"sectors in each other's space", "# end", "[[sectors]]\nname = @'far'\n" FLATS TRIANGLE("1,1, 3,1, 1,3"), "overlap", "overlaps sector \"main\" over 2 square units", 1},
};
// clang-format on

static DioDiagnostics *check_text(const char *text, bool *loaded) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = dio_world_load_memory(scratch_path("level.toml"), text, strlen(text),
                                            DIO_LOAD_OPTIONS(.assets = TEST_ASSETS), found);
    *loaded = world != NULL;
    dio_world_destroy(world);
    return found;
}

static void edit(DioText *text, const char *from, const char *find, const char *put) {
    const char *at = strstr(from, find);
    if (!at) FAIL("the level has no \"%s\"", find);
    dio_text_print(text, "%.*s%s%s", (int)(at - from), from, put, at + strlen(find));
}

/* Takes out the @, and gives its place. Without one, any place in the text will do. */
static DioDiagnostic take_mark(DioText *text) {
    DioDiagnostic place = {.line = 1, .column = 1};
    char *mark = strchr(text->bytes, '@');
    if (!mark) return (DioDiagnostic){0};
    for (const char *at = text->bytes; at < mark; at++) {
        place.line += *at == '\n';
        place.column = *at == '\n' ? 1 : place.column + ((*at & 0xC0) != 0x80);
    }
    memmove(mark, mark + 1, strlen(mark));
    return place;
}

static void expect_fault(const Fault *fault, DioSeverity severity) {
    DioText text = {0};
    edit(&text, CLEAN, fault->find, fault->put);
    DioDiagnostic place = take_mark(&text);
    bool loaded = false;
    DioDiagnostics *found = check_text(text.bytes, &loaded);
    bool matched = false;
    for (size_t i = 0; i < dio_diagnostics_count(found); i++) {
        const DioDiagnostic *one = dio_diagnostics_get(found, i);
        matched |= one->severity == severity && strcmp(one->code, fault->code) == 0 &&
                   strstr(one->message, fault->says) && strcmp(one->file, scratch_path("level.toml")) == 0 &&
                   (place.line ? one->line == place.line && one->column == place.column : one->line > 0);
    }
    bool right = matched && loaded == (severity == DIO_SEVERITY_WARNING) &&
                 dio_diagnostics_count(found) == (size_t)fault->others + 1;
    if (!right) dio_print_diagnostics(stderr, found);
    dio_diagnostics_destroy(found);
    dio_text_release(&text);
    if (!right) FAIL("expected %s at %u:%u, saying: %s", fault->code, place.line, place.column, fault->says);
}

static void is_an_error(void **fault) {
    expect_fault(*fault, DIO_SEVERITY_ERROR);
}

static void is_a_warning(void **fault) {
    expect_fault(*fault, DIO_SEVERITY_WARNING);
}

static void expect_clean(const char *path) {
    DioDiagnostics *found = dio_diagnostics_create();
    dio_world_destroy(dio_world_load(path, DIO_LOAD_OPTIONS(.assets = TEST_ASSETS), found));
    dio_print_diagnostics(stderr, found);
    assert_int_equal(dio_diagnostics_count(found), 0);
    dio_diagnostics_destroy(found);
}

static void expect_clean_if_toml(const char *path) {
    if (dio_ends_with_ignoring_case(path, ".toml")) expect_clean(path);
}

TEST(good_levels_get_no_message) {
    expect_clean(write_scratch("clean.toml", CLEAN, strlen(CLEAN)));
    for_each_level(expect_clean_if_toml);
}

TEST(one_run_reports_every_fault_in_file_order) {
    static const char *const edits[][2] = {
        {"angle = 0", "angle = 45"}, {"'tiles 2,2'", "'tiles 0,2'"},   {"{next = 'ramp'", "{next = 'rmap'"},
        {"[0, 1, 1, 0]", "[0, 1]"},  {"{z = -3,", "{zz = 1, z = -3,"},
    };
    static const uint32_t lines[] = {2, 11, 19, 29, 40};
    DioText text = {0};
    dio_text_print(&text, "%s", CLEAN);
    for (size_t i = 0; i < DIO_COUNT(edits); i++) {
        DioText edited = {0};
        edit(&edited, text.bytes, edits[i][0], edits[i][1]);
        dio_text_release(&text);
        text = edited;
    }
    bool loaded = true;
    DioDiagnostics *found = check_text(text.bytes, &loaded);
    assert_false(loaded);
    assert_int_equal(dio_diagnostics_count(found), DIO_COUNT(lines));
    for (size_t i = 0; i < DIO_COUNT(lines); i++)
        assert_int_equal(dio_diagnostics_get(found, i)->line, lines[i]);
    dio_diagnostics_destroy(found);
    dio_text_release(&text);
}

TEST(past_a_hundred_diagnostics_are_counted_and_errors_are_kept_first) {
    DioText text = {0};
    for (int i = 0; i < 150; i++) dio_text_print(&text, "key%d = 1\n", i);
    bool loaded = true;
    DioDiagnostics *found = check_text(text.bytes, &loaded);
    assert_int_equal(dio_diagnostics_count(found), 100);
    assert_int_equal(dio_diagnostics_total(found, DIO_SEVERITY_WARNING), 150);
    assert_int_equal(dio_diagnostics_total(found, DIO_SEVERITY_ERROR), 1);
    assert_string_equal(dio_diagnostics_get(found, 1)->code, "missing-key");
    dio_diagnostics_destroy(found);
    dio_text_release(&text);
}

TEST(deep_nesting_is_refused_and_does_not_crash) {
    static const char *const shapes[][3] = {
        {"a", ".a", " = 1"}, {"[a", ".a", "]"}, {"a = ", "[", ""}, {"a = ", "{'b'.c = ", ""}};
    for (size_t i = 0; i < DIO_COUNT(shapes); i++) {
        DioText text = {0};
        dio_text_print(&text, "s = \"\"\"\\\"'[\"\"\"\" # '\n%s", shapes[i][0]);
        for (int j = 0; j < 100000; j++) dio_text_add(&text, shapes[i][1], strlen(shapes[i][1]));
        dio_text_print(&text, "%s\n", shapes[i][2]);
        bool loaded = true;
        DioDiagnostics *found = check_text(text.bytes, &loaded);
        assert_string_equal(dio_diagnostics_get(found, 0)->code, "limit");
        assert_int_equal(dio_diagnostics_get(found, 0)->line, 2);
        REQUIRE(strlen(dio_diagnostics_get(found, 0)->excerpt) < 400);
        dio_diagnostics_destroy(found);
        dio_text_release(&text);
    }
}

/* Whatever is done to a level, it is refused with a place, or it can be stepped and drawn. */
TEST(a_damaged_level_is_refused_or_works) {
    static const char *const words[] = {"0",      "1",          "4",      "-1",     "8",
                                        "1e6",    "1e-9",       "'main'", "'well'", "'pit'",
                                        "'ramp'", "'pit-well'", "[]",     "{}",     "true"};
    DioRenderer *renderer =
        dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 64, .height = 40, .thread_count = 1), NULL);
    Random random = {7};
    int survivors = 0;
    for (int i = 0; i < 1500; i++) {
        DioText text = {0};
        for (const char *at = CLEAN; *at;) {
            size_t length = *at == '\'' ? strcspn(at + 1, "'") + 2 : strspn(at, "-.0123456789");
            bool changes = length && random_below(&random, 90) == 0;
            if (changes)
                dio_text_print(&text, "%s", words[random_below(&random, *at == '\'' ? DIO_COUNT(words) : 7)]);
            if (!changes) dio_text_add(&text, at, length ? length : 1);
            at += length ? length : 1;
        }
        DioDiagnostics *found = dio_diagnostics_create();
        DioWorld *world = dio_world_load_memory("x.toml", text.bytes, text.length,
                                                DIO_LOAD_OPTIONS(.thread_count = 1), found);
        for (size_t j = 0; j < dio_diagnostics_count(found); j++)
            REQUIRE(dio_diagnostics_get(found, j)->line > 0);
        if (world) {
            dio_world_set_action(world, "forward", true);
            step_for(world, 2);
            REQUIRE(dio_render(renderer, world, NULL, NULL) && dio_render_map(renderer, world, NULL, NULL));
            survivors++;
        }
        dio_world_destroy(world);
        dio_diagnostics_destroy(found);
        dio_text_release(&text);
    }
    REQUIRE(survivors > 200 && survivors < 1300);
    dio_renderer_destroy(renderer);
}

int main(void) {
    /* A PNG header for 20000 by 1 pixels. */
    static const char huge[] =
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x4e\x20\0\0\0\1\x08\6\0\0\0\x3b\xb4\x9e\x8e";
    write_scratch("broken.png", "not a picture", 13);
    write_scratch("huge.png", huge, sizeof huge);
    struct CMUnitTest tests[5 + DIO_COUNT(errors) + DIO_COUNT(warnings)] = {
        CASE(good_levels_get_no_message),
        CASE(one_run_reports_every_fault_in_file_order),
        CASE(past_a_hundred_diagnostics_are_counted_and_errors_are_kept_first),
        CASE(deep_nesting_is_refused_and_does_not_crash),
        CASE(a_damaged_level_is_refused_or_works),
    };
    static Fault faults[DIO_COUNT(errors) + DIO_COUNT(warnings)];
    for (size_t i = 0; i < DIO_COUNT(faults); i++) {
        faults[i] = i < DIO_COUNT(errors) ? errors[i] : warnings[i - DIO_COUNT(errors)];
        tests[5 + i] = (struct CMUnitTest){faults[i].name, i < DIO_COUNT(errors) ? is_an_error : is_a_warning,
                                           .initial_state = &faults[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
