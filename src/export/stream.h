/* Adding to a text quickly, and sending a text to a file as it grows. */
#ifndef DIO_EXPORT_STREAM_H
#define DIO_EXPORT_STREAM_H

#include "base/digits.h"
#include "base/space.h"
#include "base/writer.h"

/* Unlike those in base/text.h, these leave no terminator. Write up to `size` bytes at the room, which is NULL
 * when out of memory, and say where they end. */
static inline char *dio_room(DioText *text, size_t size) {
    size_t wanted = text->length + size + 1;
    if (wanted <= text->capacity || dio_grow(&text->bytes, &text->capacity, wanted, 1))
        return text->bytes + text->length;
    text->failed = true;
    return NULL;
}

static inline void dio_room_ends(DioText *text, const char *end) {
    text->length = (size_t)(end - text->bytes);
}

static inline void dio_add_bytes(DioText *text, const void *bytes, size_t size) {
    char *at = size ? dio_room(text, size) : NULL;
    if (!at) return;
    memcpy(at, bytes, size);
    text->length += size;
}

static inline void dio_add_words(DioText *text, const char *words) {
    dio_add_bytes(text, words, strlen(words));
}

/* Each of these adds `before`, and then its value as JSON. */
void dio_add_whole(DioText *text, const char *before, uint64_t number);
void dio_add_float(DioText *text, const char *before, double number);
void dio_add_floats(DioText *text, const char *before, const float *numbers, size_t count);
void dio_add_vector(DioText *text, const char *before, DioVec3 vector);
void dio_add_rotation(DioText *text, const char *before, DioQuat rotation);
void dio_add_string(DioText *text, const char *before, const char *string);
void dio_add_label(DioText *text, const char *before, const char *string); /* nothing if it is empty */

typedef struct DioStream {
    DioText text;      /* what has not been sent yet */
    DioWriter *writer; /* NULL only counts */
    uint64_t offset;   /* of that text in the file */
} DioStream;

enum { DIO_STREAM_BYTES = 256 << 10 }; /* stays in a core's cache */

/* All are false once memory has run out or a write has failed. */
bool dio_stream_flush(DioStream *stream);
bool dio_stream_send(DioStream *stream, DioText *text); /* after its own, and empties it */
static inline bool dio_stream_spill(DioStream *stream) {
    return stream->text.length < DIO_STREAM_BYTES
               ? !stream->text.failed && !(stream->writer && stream->writer->error)
               : dio_stream_flush(stream);
}

static inline uint64_t dio_stream_end(const DioStream *stream) {
    return stream->offset + stream->text.length;
}

#endif
