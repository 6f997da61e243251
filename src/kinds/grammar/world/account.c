/* What grew, for `check` and for exporters. */
#include "kinds/grammar/world/town.h"

enum { REASONS = 3 };

static DioOutcome outcome_of(const DioSymbol *symbol, const DioSymbolCount *count, DioStat *dropped) {
    const DioStat reasons[REASONS] = {
        {"limit", count->over_limit}, {"bounds", count->out_of_bounds}, {"collision", count->collided}};
    const DioGrammarFile *file = symbol->where.file;
    DioOutcome outcome = {
        symbol->name,    file ? dio_source_line_at(file->source, symbol->where.span.begin) + 1 : 0,
        count->attempts, count->placed,
        dropped,         .file = file && file->includer ? file->path : NULL};
    for (size_t i = 0; i < REASONS; i++)
        if (reasons[i].value) dropped[outcome.reason_count++] = reasons[i];
    return outcome;
}

bool dio_town_count(DioWorld *world) {
    const DioTown *town = world->state;
    const DioCity *city = town->city;
    DioStat *dropped = DIO_NEW(&world->arena, DioStat, REASONS * city->symbol_count + 1);
    if (!dropped) return false;
    for (size_t i = 0; i < city->symbol_count; i++)
        if (!DIO_APPEND(world->outcomes, outcome_of(&town->grammar->symbols.items[i], &city->counts[i],
                                                    dropped + REASONS * i)))
            return false;
    return DIO_APPEND(world->stats, (DioStat){"instances", city->shapes.count + city->markers.count}) &&
           DIO_APPEND(world->stats, (DioStat){"shapes", city->shapes.count}) &&
           DIO_APPEND(world->stats, (DioStat){"markers", city->markers.count}) &&
           DIO_APPEND(world->stats, (DioStat){"symbols", city->symbol_count}) &&
           DIO_APPEND(world->stats, (DioStat){"attempts", city->attempts});
}

bool dio_town_explain(const DioWorld *world, size_t shape, DioTrailVisitor *visit, void *user) {
    return dio_city_trail(((const DioTown *)world->state)->city, shape, visit, user);
}

bool dio_town_each_placed(const DioWorld *world, DioPlacedVisitor *visit, void *context) {
    static const DioGrammarShape no_shape = {""};
    const DioTown *town = world->state;
    const DioCity *city = town->city;
    for (size_t i = 0; i < city->shapes.count + city->markers.count; i++) {
        bool is_shape = i < city->shapes.count;
        const DioGrown *grown =
            is_shape ? &city->shapes.items[i] : &city->markers.items[i - city->shapes.count];
        const DioGrammarShape *shape = is_shape ? dio_town_shape(town, grown) : &no_shape;
        DioPlaced placed = {"",
                            shape->is_mesh ? shape->name : "",
                            "",
                            "",
                            i + town->paving.shape_count < city->shapes.count ? shape->model : NULL,
                            dio_grown_frame(grown),
                            .is_instance = true,
                            .is_tinted = grown->color != DIO_RGB_WHITE,
                            .tint = grown->color,
                            .symbol = dio_town_symbol(town, grown),
                            .shape = shape->is_mesh ? "mesh" : shape->name};
        placed.transform = dio_transform_of(&placed.place);
        if (!visit(&placed, context)) return false;
    }
    for (uint32_t i = 0; i < town->paving.model_count; i++)
        if (!visit(&(DioPlaced){"", "", "paving", "", town->paving.models[i], DIO_IDENTITY, DIO_NO_TRANSFORM},
                   context))
            return false;
    return true;
}
