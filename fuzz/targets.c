#include "targets.h"

#define SMALL_WORLDS "tests/frozen/0.1/worlds"
#define MODEL(name) name, "host.xml", "<Scene><GLTFDynamic url='" name "' pos='0 2 -3'/></Scene>"
#define HEIGHTMAP(name)                                                                                      \
    name, "host.xml",                                                                                        \
        "<Scene><Terrain world-size='16' levels='1' resolution='4' heightmap='" name "' texture='" name      \
        "'/></Scene>"
#define ROOM                                                                                                 \
    "host.toml",                                                                                             \
        "player = {x = 1, y = 2, z = 1.5}\n[[sectors]]\nname = \"main\"\nfloor = {texture = \"#808080\"}\n"  \
        "ceiling = {z = 3, texture = \"#808080\"}\nloops = [{name = \"border\", v = [0,0, 9,2, 0,4], "       \
        "walls = [{texture = \"#a06040\"}, {texture = \"#a06040\"}, {texture = \"#a06040\"}]}]\n"

const FuzzTarget fuzz_targets[] = {
    {"sector", "examples/starters/sector", fuzz_world, {{NULL, "input.toml"}}},
    {"doom", NULL, fuzz_world, {{NULL, "input.wad"}}},
    {"build", GENERATED_MAPS, fuzz_world, {{"KenSilverman", "input.grp"}, {NULL, "input.map"}}},
    {"level2d", "examples/slopes", fuzz_world, {{NULL, "input.json"}}},
    {"tiles",
     "tests/levels",
     fuzz_world,
     {{"<map", "input.tmx"}, {"\"defs\"", "input.ldtk"}, {NULL, "input.tmj"}}},
    {"animator",
     "examples/starters/animator",
     fuzz_world,
     {{"\"meta\"", "input.json"}, {NULL, "input.anim.json"}}},
    {"terrain", SMALL_WORLDS, fuzz_world, {{"<?xml", "input.xml"}, {NULL, "input.html"}}},
    {"grammar", "examples/town", fuzz_world, {{NULL, "input.grammar"}}},
    {"assets",
     SMALL_WORLDS "/models",
     fuzz_world,
     {{"glTF", MODEL("input.glb")},
      {"\"asset\"", MODEL("input.gltf")},
      {"IHDR", HEIGHTMAP("input.png")},
      {"JFIF", HEIGHTMAP("input.jpg")},
      {NULL, MODEL("input.obj")}}},
    {"script", "examples/starters/sector/textures", fuzz_world, {{NULL, "host.lua", ROOM}}},
    {"pack", NULL, fuzz_world, {{NULL, "input.diorama"}}},
    {"recording", NULL, fuzz_recording, {{NULL, "input.txt", ROOM}}},
    {"patches",
     NULL,
     fuzz_patches,
     {{"<Scene", "input.html"}, {":=", "input.grammar"}, {"\":", "input.json"}, {NULL, "input.toml"}}},
    {0},
};
