#include "render/id_table.h"

#include "base/random.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

static DioRecord **bucket_of(const DioIdTable *table, uint64_t id) {
    return &table->buckets[dio_random_bits(&(DioRandom){id}) & (table->capacity - 1)];
}

static void link_record(DioIdTable *table, DioRecord *record) {
    DioRecord **bucket = bucket_of(table, record->id);
    record->next = *bucket;
    *bucket = record;
}

static bool grow(DioIdTable *table) {
    DioIdTable grown = *table;
    grown.capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY;
    grown.buckets = calloc(grown.capacity, sizeof *grown.buckets);
    if (!grown.buckets) return false;
    for (size_t i = 0; i < table->capacity; i++)
        while (table->buckets[i]) {
            DioRecord *record = table->buckets[i];
            table->buckets[i] = record->next;
            link_record(&grown, record);
        }
    free(table->buckets);
    *table = grown;
    return true;
}

void *dio_id_find(DioIdTable *table, uint64_t id) {
    DioRecord *record = table->capacity ? *bucket_of(table, id) : NULL;
    while (record && record->id != id) record = record->next;
    if (record) record->used = table->now;
    return record;
}

void *dio_id_claim(DioIdTable *table, uint64_t id, size_t size) {
    DioRecord *record = dio_id_find(table, id);
    if (record || (table->count == table->capacity && !grow(table))) return record;
    record = calloc(1, size);
    if (!record) return NULL;
    *record = (DioRecord){NULL, id, table->now};
    link_record(table, record);
    table->count++;
    return record;
}

void dio_id_each(DioIdTable *table, void (*visit)(void *record, void *context), void *context) {
    for (size_t i = 0; i < table->capacity; i++)
        for (DioRecord *record = table->buckets[i]; record; record = record->next) visit(record, context);
}

void dio_id_sweep(DioIdTable *table, DioRecordVisitor *release) {
    for (size_t i = 0; i < table->capacity; i++)
        for (DioRecord **link = &table->buckets[i]; *link;) {
            DioRecord *record = *link;
            if (record->used == table->now) {
                link = &record->next;
                continue;
            }
            *link = record->next;
            if (release) release(record);
            free(record);
            table->count--;
        }
}

void dio_id_release(DioIdTable *table, DioRecordVisitor *release) {
    table->now++;
    dio_id_sweep(table, release);
    free(table->buckets);
    *table = (DioIdTable){0};
}
