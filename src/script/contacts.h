/* Finds which of many moving boxes meet, in time that grows in step with their number. */
#ifndef DIO_SCRIPT_CONTACTS_H
#define DIO_SCRIPT_CONTACTS_H

#include "base/memory.h"
#include "base/space.h"

#include <stdint.h>

enum { DIO_MAX_CONTACTS = 100000 };

typedef struct DioToucher {
    DioBounds bounds;
    int32_t entity;
    bool listens, is_felt; /* a contact is between one that listens and another that is felt */
    uint8_t level;         /* this and the rest are the finder's own */
    int32_t next, cell[3];
} DioToucher;

typedef struct DioContact {
    int32_t listener, other;
} DioContact;
typedef DIO_LIST(DioContact) DioContacts;

/* Empty when zeroed. Fill `touchers` before each search. */
typedef struct DioContactFinder {
    DIO_LIST(DioToucher) touchers;
    DIO_LIST(int32_t) buckets;
    bool gave_up; /* the last search, because too many overlap */
} DioContactFinder;

/* In order of listener, then of other. False when out of memory. */
bool dio_contacts_find(DioContactFinder *finder, DioContacts *contacts);
int dio_contact_order(const void *first, const void *second);
void dio_contact_finder_release(DioContactFinder *finder);

#endif
