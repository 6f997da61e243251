/* Asking about a city. */
#include "kinds/grammar/city.h"

#include <stdlib.h>

void dio_city_destroy(DioCity *city) {
    if (!city) return;
    void *lists[] = {city->shapes.items,  city->markers.items, city->uses.items,
                     city->origins.items, city->steps.items,   city->step_of_shape.items};
    for (size_t i = 0; i < DIO_COUNT(lists); i++) free(lists[i]);
    dio_arena_release(&city->arena);
    free(city);
}

bool dio_city_is_partial(const DioCity *city) {
    return city->partial;
}

uint64_t dio_city_attempts(const DioCity *city) {
    return city->attempts;
}

size_t dio_city_shape_count(const DioCity *city) {
    return city->shapes.count;
}

size_t dio_city_marker_count(const DioCity *city) {
    return city->markers.count;
}

static bool describe(const DioCity *city, const DioGrown *grown, DioBlock *block) {
    DioShapeUse use = city->uses.items[grown->use];
    DioBlock whole = {sizeof whole, grown->color,
                      use.symbol == DIO_NONE ? "" : city->counts[use.symbol].symbol,
                      use.shape == DIO_NONE ? "" : city->grammar->shapes.items[use.shape].name};
    for (size_t i = 0; i < DIO_COUNT(whole.frame); i++) whole.frame[i] = grown->frame[i];
    dio_copy_sized(block, &whole);
    return true;
}

bool dio_city_shape(const DioCity *city, size_t index, DioBlock *block) {
    return index < city->shapes.count && describe(city, &city->shapes.items[index], block);
}

bool dio_city_marker(const DioCity *city, size_t index, DioBlock *block) {
    return index < city->markers.count && describe(city, &city->markers.items[index], block);
}

const DioSymbolCount *dio_city_count(const DioCity *city, size_t index) {
    return index < city->symbol_count ? &city->counts[index] : NULL;
}

bool dio_city_trail(const DioCity *city, size_t shape, DioTrailVisitor *visit, void *user) {
    if (shape >= city->step_of_shape.count) return false;
    for (uint32_t step = city->step_of_shape.items[shape]; step; step = city->steps.items[step - 1].parent) {
        const DioNext *origin = city->origins.items[city->steps.items[step - 1].origin];
        const DioGrammarFile *file = origin->where.file;
        uint32_t line =
            file && file->source ? dio_source_line_at(file->source, origin->where.span.begin) + 1 : 0;
        if (!visit(city->counts[origin->index].symbol, file ? file->path : "", line, user)) break;
    }
    return true;
}
