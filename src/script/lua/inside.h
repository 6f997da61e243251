/* What the files of the Lua runner share. A function that takes a lua_State may raise a Lua error, so it is
 * called only under dio_lua_enter, and keeps what it allocates in the script. */
#ifndef DIO_SCRIPT_LUA_INSIDE_H
#define DIO_SCRIPT_LUA_INSIDE_H

#include "assets/store.h"
#include "base/keys.h"
#include "base/random.h"
#include "script/contacts.h"
#include "script/runner.h"
#include "world/waypoints.h"

#include <lauxlib.h>
#include <locale.h>
#include <string.h>
#include <time.h>

enum {
    DIO_LUA_TOP_BUDGET = 50 * 1000 * 1000, /* instructions, or work in the library that takes as long */
    DIO_LUA_STEP_BUDGET = 10 * 1000 * 1000,
    DIO_LUA_MEMORY_MIB = 64,
    DIO_LUA_MESSAGE_SIZE = 512,
};

typedef struct DioLuaPlace {
    size_t file;
    uint32_t line; /* 0 if it is not known */
} DioLuaPlace;

typedef struct DioLuaFault {
    DioLuaPlace place;
    const char *code; /* NULL if there is no fault */
    char message[DIO_LUA_MESSAGE_SIZE];
} DioLuaFault;

typedef struct DioLuaFile {
    const char *path;
    const char *chunk; /* "=", then its path from the world's folder */
    const DioSource *source;
    int value; /* what it returned; LUA_NOREF until it has */
} DioLuaFile;

typedef struct DioLuaMeter {
    int64_t budget, left;
    size_t bytes, allowed;
    uint32_t objects;  /* made so far */
    const void *block; /* the last of them */
    bool halted;       /* past a limit: no more Lua runs until the handler has been left */
    bool refused;      /* an allocation, for its size */
    DioLuaPlace refused_at;
    time_t second;
    double first_seconds; /* of processor time; 0 until the clock is first read */
} DioLuaMeter;

/* It lies before each of Lua's blocks. */
typedef struct DioLuaTag {
    uint32_t serial; /* stands for an object's address, which differs from run to run */
    int32_t entity;  /* of a table that is a handle; else one of the next */
} DioLuaTag;
enum { DIO_LUA_NO_HANDLE = -1, DIO_LUA_REMOVED = -2 };

typedef enum DioLuaHandler {
    DIO_LUA_START,
    DIO_LUA_STEP,
    DIO_LUA_EVENT,
    DIO_LUA_TOUCH,
    DIO_LUA_USE,
    DIO_LUA_HANDLER_COUNT
} DioLuaHandler;

/* Here and below, an int that holds a Lua value is a reference in the registry, or 0 for none. */
typedef struct DioLuaBreed {
    int handlers[DIO_LUA_HANDLER_COUNT], defaults;
    DioLuaPlace place;
} DioLuaBreed;

/* What the script knows of an entity. Zeroed, it knows nothing. */
typedef struct DioLuaActor {
    int handle, listeners; /* the second maps what e:on was given to lists of functions */
    uint32_t breed;        /* its index + 1 */
    uint8_t hears;         /* a bit for each DioLuaHandler */
    bool is_unstarted;
    bool is_leaving;      /* removed, but it has yet to hear this step's events */
    bool is_known;        /* to the last search for contacts */
    uint64_t birth;       /* the step in which a handler spawned it, + 1 */
    size_t events_before; /* in that step */
    double position[3];
} DioLuaActor;

typedef struct DioLuaTimer {
    uint64_t step, order;
    int function;
} DioLuaTimer;

typedef enum DioLuaTable {
    DIO_LUA_API,
    DIO_LUA_METHODS,
    DIO_LUA_HANDLE_METATABLE,
    DIO_LUA_LISTENERS,   /* of d.on */
    DIO_LUA_BROKEN,      /* handlers that are switched off */
    DIO_LUA_NAMED,       /* handles that d.find has given, or d.spawn named */
    DIO_LUA_WALKS,       /* where `next` is in each table */
    DIO_LUA_LAST_PLACES, /* of removed handles */
    DIO_LUA_TABLE_COUNT
} DioLuaTable;

struct DioScript {
    lua_State *lua, *running;
    locale_t locale;
    DioLuaMeter meter;
    DioLuaFault fault;
    DioRandom random;
    int tables[DIO_LUA_TABLE_COUNT];

    DioArena arena;
    DioArena scratch; /* this and `text` are for one call */
    DioText text;
    DIO_LIST(char) sorting;
    DioStore store;        /* while the top level runs */
    DioReporter *reporter; /* while the world loads */
    DioKeys reported;      /* places */
    size_t printed;

    DIO_LIST(DioLuaFile) files;
    const struct DioLuaRequire *requiring;
    DIO_LIST(DioBreed) breeds;
    DIO_LIST(DioLuaBreed) conducts; /* one for each breed */
    DioNames breed_of_name;
    DIO_LIST(DioScriptDoor) doors;
    DIO_LIST(DioSound) sounds;
    size_t first_sound; /* in the world's list */
    const char *saves;

    DioWorld *world; /* NULL while the top level runs */
    DIO_LIST(DioLuaActor) actors;
    DIO_LIST(DioLuaTimer) timers; /* a heap */
    uint64_t timers_made;
    DioContactFinder finder;
    DioContacts contacts, old_contacts, new_contacts;
    DioNames event_of_name;
    DIO_LIST(const char *) event_names;
    size_t news_read, events_heard;
    int depth, overruns; /* of handlers within handlers; of the budget in this step */
    bool has_started, must_start, has_unstarted, has_leavers, has_broken;
};

static inline DioScript *dio_lua_script(lua_State *L) {
    return *(DioScript **)lua_getextraspace(L);
}
static inline void dio_lua_push(lua_State *L, int reference) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, reference);
}
static inline void dio_lua_push_table(lua_State *L, DioLuaTable table) {
    dio_lua_push(L, dio_lua_script(L)->tables[table]);
}
static inline int dio_lua_keep(lua_State *L) {
    return luaL_ref(L, LUA_REGISTRYINDEX);
}
static inline void dio_lua_drop(lua_State *L, int reference) {
    if (reference) luaL_unref(L, LUA_REGISTRYINDEX, reference);
}

/* meter.c: the limits on time and memory. */
bool dio_lua_create(DioScript *script);
void dio_lua_refill(DioScript *script, int64_t budget);
void dio_lua_check_meter(lua_State *L);
/* Counts work against the budget, and halts if it is spent. */
static inline void dio_lua_spend(lua_State *L, uint64_t work) {
    DioLuaMeter *meter = &dio_lua_script(L)->meter;
    int64_t before = meter->left;
    meter->left -= work < INT32_MAX ? (int64_t)work : INT32_MAX;
    /* Now and then as well, for the memory and the clock. */
    if (meter->left < 0 || meter->halted || (before ^ meter->left) >> 16) dio_lua_check_meter(L);
}
void dio_lua_check_size(lua_State *L, double bytes); /* halts if a string so long could not be kept */
void dio_lua_note_status(lua_State *L, int status);  /* of a protected call: no memory is a halt */
void dio_lua_recover(DioScript *script);             /* from a halt */
DioLuaTag *dio_lua_tag(lua_State *L, int index);     /* NULL for a value that Lua did not allocate */

/* faults.c: errors and warnings, with their places. */
_Noreturn void dio_lua_fail(lua_State *L, const char *format, ...) DIO_PRINTF(2, 3);
_Noreturn void dio_lua_fail_unknown(lua_State *L, const char *what, const char *name, const char *nearest);
void dio_lua_need(lua_State *L, bool had_memory);
DioLuaPlace dio_lua_place(lua_State *L); /* of the Lua that is running */

/* Each line of a script is reported once. */
void dio_lua_report(DioScript *script, DioSeverity severity, const DioLuaFault *fault, const char *fix);
void dio_lua_warn(lua_State *L, const char *code, const char *format, ...) DIO_PRINTF(3, 4);
/* Runs a C function with `argument` as a light userdata. False after an error, which is reported. */
bool dio_lua_enter(DioScript *script, lua_CFunction function, void *argument);
/* Pops a handler and calls it with the arguments under it, which stay. One that fails is switched off. */
void dio_lua_call_handler(lua_State *L, int argument_count);
int dio_lua_add_place(lua_State *L); /* a message handler, for an error that will be raised again */
int dio_lua_print(lua_State *L);

/* library.c, tables.c, order.c and patterns.c: the standard library, made bounded and repeatable. */
void dio_lua_open_library(lua_State *L);
/* A replacement has the original as its upvalue. */
static inline int dio_lua_call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}
const char *dio_lua_push_text(lua_State *L, int index, size_t *length); /* as `tostring` */
extern const luaL_Reg dio_lua_table_functions[], dio_lua_order_functions[], dio_lua_pattern_functions[];
lua_Integer dio_lua_push_keys(lua_State *L,
                              int table); /* a list, in the order of `pairs`; gives its length */

/* files.c */
void dio_lua_run_file(lua_State *L, const char *path, const char *name); /* pushes what it returns */
int dio_lua_require(lua_State *L);
/* A name that the running file gives, as it would be from the world's folder. */
const char *dio_lua_from_world(lua_State *L, const char *name);

/* arguments.c */
const char *dio_lua_check_name(lua_State *L, int index);  /* a string with no zero in it */
const char *dio_lua_copy(lua_State *L, const char *text); /* that lasts as long as the script */
double dio_lua_check_number(lua_State *L, int index);     /* as a stagehand takes them */
DioVec3 dio_lua_check_vector(lua_State *L, int index, double z);
void dio_lua_check_keys(lua_State *L, int table, const char *const *keys);
const char *dio_lua_nearest_key(lua_State *L, int table, const char *name);
void dio_lua_check_top_level(lua_State *L, const char *function);
DioWorld *dio_lua_check_world(lua_State *L);
/* Pushes whether the kind did as it was asked. If not, it warns and pushes why as well. */
int dio_lua_answer(lua_State *L, const char *function, const char *refusal);
const DioStagehand *dio_lua_stagehand(const DioWorld *world); /* never NULL */
#define DIO_LUA_ASK(world, function, ...)                                                                    \
    (dio_lua_stagehand(world)->function ? dio_lua_stagehand(world)->function(world, __VA_ARGS__)             \
                                        : "this kind of world has no such thing")

/* actors.c: handles, and the story's news. */
void dio_lua_open_handles(lua_State *L);
DioLuaActor *dio_lua_actor(lua_State *L, int32_t entity); /* valid until Lua next runs */
void dio_lua_push_handle(lua_State *L, int32_t entity);
int32_t dio_lua_check_handle(lua_State *L, int index); /* its entity, or DIO_LUA_REMOVED */
DioVec3 dio_lua_check_position(lua_State *L, int index);
bool dio_lua_is_present(const DioScript *script, int32_t entity);
bool dio_lua_is_reserved(lua_State *L, const char *field);
void dio_lua_read_news(lua_State *L);
/* `is_there` says that the world still has its last position. */
void dio_lua_retire(lua_State *L, int32_t entity, bool is_there);
void dio_lua_forget_leavers(lua_State *L);

/* properties.c: sets the fields of the handle on top of the stack, from the defaults and a JSON object. */
void dio_lua_give_properties(lua_State *L, size_t breed, const char *json, size_t size);

/* steps.c */
void dio_lua_step(DioWorld *world);
void dio_lua_start_actor(lua_State *L, int32_t entity);
/* Adds the function at index `name` + 1 to those that the table on top of the stack has under that name. */
void dio_lua_listen(lua_State *L, int name);
#define DIO_LUA_SOUND_EVENT "sound:"

/* timers.c */
int dio_lua_after(lua_State *L);
void dio_lua_run_timers(lua_State *L);
void dio_lua_clear_timers(lua_State *L);

/* state.c: d.state as JSON. */
enum { DIO_LUA_STATE_MIB = 1 };
void dio_lua_write_state(lua_State *L); /* into the script's `text` */
/* Parses into the script's scratch arena. NULL unless it is a JSON object. */
const DioNode *dio_lua_parse(lua_State *L, const char *json, size_t size, const DioSource **source);
bool dio_lua_push_state(lua_State *L, const char *json, size_t size); /* nothing if it is damaged */
void dio_lua_take_carried(lua_State *L);

/* The API, from declarations.c, stage.c, saves.c and methods.c. */
extern const luaL_Reg dio_lua_declarations[], dio_lua_stage_functions[], dio_lua_save_functions[],
    dio_lua_methods[];
void dio_lua_emit(lua_State *L, int32_t entity, const char *name); /* which is borrowed */

#endif
