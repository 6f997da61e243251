/* A whole kind of world: a lamp, which `use` switches off and on. */
#include "world/kind.h"
#include "document/json.h"

#include <string.h>

typedef struct Record {
    DioValue brightness;
} Record;

static const DioField fields[] = {
    DIO_FIELD(Record, brightness, "brightness", INTEGER, "While it is on.", .initial = 255, .max = 255),
};
static const DioSchema schema = {"lamp", fields, DIO_COUNT(fields)};

typedef struct Lamp {
    uint8_t brightness;
    bool is_off;
    int32_t entity;
} Lamp;

static bool recognise(const char *path, const DioFile *file) {
    (void)file;
    return dio_ends_with_ignoring_case(path, ".lamp");
}

static void run(DioWorld *world) {
    Lamp *lamp = world->state;
    lamp->is_off ^= world->input.pressed[DIO_ACTION_USE];
    world->entities.items[lamp->entity].state = lamp->is_off ? "off" : "on";
}

static bool load(DioWorld *world, const DioLoad *request) {
    DioArena *arena = &world->arena;
    DioReporter *reporter = request->reporter;
    const DioNode *root =
        dio_file_load_text(&request->file, arena, reporter) ? dio_json_parse(arena, reporter) : NULL;
    Lamp *lamp = world->state = DIO_NEW(arena, Lamp, 1);
    Record record;
    if (!root || !lamp || !dio_schema_read(&schema, root, &record, reporter)) return false;
    lamp->brightness = (uint8_t)record.brightness.number;
    return dio_world_add_entity(world, "lamp", "lamp", &lamp->entity) &&
           dio_world_add_system(world, DIO_PRIORITY_MOVEMENT, run);
}

static bool draw(const DioWorld *world, const DioDraw *order) {
    const Lamp *lamp = world->state;
    const DioImage *frame = order->frame;
    memset(frame->pixels, lamp->is_off ? 0 : lamp->brightness, frame->stride * frame->height);
    return true;
}

const DioKind dio_lamp_kind = {
    .name = "lamp",
    .files = "lamps (.lamp)",
    .schema = &schema,
    .recognise = recognise,
    .load = load,
    .draw = draw,
};
