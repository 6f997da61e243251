/* Finds records by a number. Empty when zeroed. */
#ifndef DIO_RENDER_ID_TABLE_H
#define DIO_RENDER_ID_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The first member of every record. */
typedef struct DioRecord {
    struct DioRecord *next;
    uint64_t id;
    uint64_t used; /* the table's `now` when it was last asked for */
} DioRecord;

typedef struct DioIdTable {
    DioRecord **buckets;
    size_t count, capacity;
    uint64_t now;
} DioIdTable;

void *dio_id_find(DioIdTable *table, uint64_t id); /* NULL if there is none */
/* Finds it, or adds a zeroed one, which never moves. NULL when out of memory. */
void *dio_id_claim(DioIdTable *table, uint64_t id, size_t size);

void dio_id_each(DioIdTable *table, void (*visit)(void *record, void *context), void *context);

typedef void DioRecordVisitor(void *record);
/* Frees the records that were not asked for since `now` last changed. `release` frees what they hold, and may
 * be NULL. */
void dio_id_sweep(DioIdTable *table, DioRecordVisitor *release);
void dio_id_release(DioIdTable *table, DioRecordVisitor *release);

#endif
