/* A whole step of a world in which 1,000 scripted entities each move themselves, in every kind, against the
 * same handlers in bare Lua moving plain tables. It writes its files in the folder that it is given. */
#include "timing.h"

#include <diorama/diorama.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

enum { STEPS = 600 };

#define STEP                                                                                                 \
    "local function step(self, dt)\n"                                                                        \
    "  self.age = self.age + dt\n"                                                                           \
    "  local x, y, z = self:position()\n"                                                                    \
    "  self:move(x + math.cos(self.age) * dt, y, z)\n"                                                       \
    "end\n"

static const char BARE[] =
    STEP "local Mote, motes = {}, {} Mote.__index = Mote\n"
         "function Mote:position() return self.x, self.y, self.z end\n"
         "function Mote:move(x, y, z) self.x, self.y, self.z = x, y, z end\n"
         "for i = 1, 1000 do motes[i] = setmetatable({age = 0, x = i, y = 0, z = 0}, Mote) end\n"
         "return function() for i = 1, #motes do step(motes[i], 1 / 60) end end";

#define SCRIPT                                                                                               \
    STEP "diorama.define('Mote', {width = 0.5, properties = {age = 0.0}, step = step, touch = %s})\n"        \
         "diorama.on('start', function() for i = 0, 999 do\n"                                                \
         "  local a, b = 5 + i %% %d, 5 + i // %d assert(diorama.spawn('Mote', %s)) end end)"

typedef struct World {
    const char *file, *place, *text;
} World;

#define STONE "texture = 'stone'"
static const World worlds[] = {
    {"motes.toml", "a, b, 1",
     "player = {sector = 'hall', x = 1, y = 1, z = 1.5}\n[[sectors]]\nname = 'hall'\nfloor = {z = 0, " STONE
     "}\n"
     "ceiling = {z = 4, " STONE "}\nloops = [{name = 'border', v = [0,0, 60,0, 60,60, 0,60],"
     " walls = [{" STONE "}, {" STONE "}, {" STONE "}, {" STONE "}]}]\n"},
    {"motes.json", "a, -b",
     "{\"game\": \"platformer\", \"categories\": [\"Static\", \"Player\"], \"scene\": {\"rect\": {\"x\": 0, "
     "\"y\": -60,"
     " \"width\": 60, \"height\": 63, \"yUp\": false}, \"pixelUnitSize\": {\"x\": 16, \"y\": 16}, \"dt\": "
     "0.01}, \"objects\": ["
     "{\"category\": 0, \"rect\": {\"x\": 0, \"y\": 1, \"width\": 60, \"height\": 2, \"yUp\": false}},"
     "{\"category\": 1, \"rect\": {\"x\": 1, \"y\": 0, \"width\": 1, \"height\": 1, \"yUp\": false}}]}"},
    {"motes.xml", "a, 3, b", "<Scene><Terrain world-size='200' max-height='1'/></Scene>"},
    {"motes.grammar", "a, 1, b",
     "start Town\nTown := Player and box at(0, -1, 0) scale(200, 1, 200)\nnode Player\n"},
};

static FILE *create(const char *folder, const char *name, char path[1024]) {
    snprintf(path, 1024, "%s/%s", folder, name);
    FILE *file = fopen(path, "w");
    if (!file) perror(path), exit(1);
    return file;
}

/* Steps the world and the bare loop in turn, and gives the median of each in milliseconds. */
static bool time_steps(const char *folder, const World *kind, bool touches, lua_State *bare,
                       double medians[2]) {
    enum { ROW = 32 };
    char path[1024];
    FILE *file = create(folder, "motes.lua", path);
    fprintf(file, SCRIPT, touches ? "function() end" : "nil", ROW, ROW, kind->place);
    fclose(file);
    file = create(folder, kind->file, path);
    fputs(kind->text, file);
    fclose(file);
    DioDiagnostics *problems = dio_diagnostics_create();
    DioWorld *world =
        dio_world_load(path, DIO_LOAD_OPTIONS(.assets = "examples/starters/sector/textures"), problems);
    double times[2][STEPS];
    for (int i = 0; world && i < STEPS; i++) {
        double start = now_ms();
        dio_world_step(world);
        double middle = now_ms();
        lua_pushvalue(bare, -1);
        lua_call(bare, 0, 0);
        times[0][i] = middle - start;
        times[1][i] = now_ms() - middle;
    }
    bool ran = world && dio_world_take_problems(world, problems) == 0;
    for (int i = 0; ran && i < 2; i++) medians[i] = median_of(times[i], STEPS);
    for (size_t i = 0; !ran && i < dio_diagnostics_count(problems); i++)
        fprintf(stderr, "%s: %s\n", path, dio_diagnostics_get(problems, i)->message);
    if (ran) printf("%-8s %-10s", dio_world_kind(world), touches ? "with touch" : "");
    dio_world_destroy(world);
    dio_diagnostics_destroy(problems);
    return ran;
}

int main(int count, char **arguments) {
    lua_State *bare = luaL_newstate();
    luaL_openlibs(bare);
    if (count != 2 || luaL_dostring(bare, BARE)) return fprintf(stderr, "usage: bench_scripts FOLDER\n"), 2;
    printf("A step of 1,000 scripted entities that move themselves\n");
    int status = 0;
    for (size_t i = 0; i < 2 * sizeof worlds / sizeof *worlds; i++) {
        double ms[2];
        if (time_steps(arguments[1], &worlds[i / 2], i % 2, bare, ms)) {
            printf(" %6.3f ms, %.1f times bare Lua's %.3f ms\n", ms[0], ms[0] / ms[1], ms[1]);
        } else {
            status = 1;
        }
    }
    lua_close(bare);
    return status;
}
