#include "export/stream.h"

static char *room_after(DioText *text, const char *before, size_t size) {
    dio_add_words(text, before);
    return dio_room(text, size);
}

void dio_add_whole(DioText *text, const char *before, uint64_t number) {
    char *at = room_after(text, before, DIO_NUMBER_ROOM);
    if (at) dio_room_ends(text, dio_put_whole(at, number));
}

void dio_add_float(DioText *text, const char *before, double number) {
    char *at = room_after(text, before, DIO_NUMBER_ROOM);
    if (at) dio_room_ends(text, dio_put_float(at, number));
}

void dio_add_floats(DioText *text, const char *before, const float *numbers, size_t count) {
    char *at = room_after(text, before, (count + 1) * DIO_NUMBER_ROOM);
    if (!at) return;
    for (size_t i = 0; i < count; i++) {
        *at++ = i ? ',' : '[';
        at = dio_put_float(at, numbers[i]);
    }
    *at++ = ']';
    dio_room_ends(text, at);
}

void dio_add_vector(DioText *text, const char *before, DioVec3 vector) {
    dio_add_floats(text, before, (float[]){(float)vector.x, (float)vector.y, (float)vector.z}, 3);
}

void dio_add_rotation(DioText *text, const char *before, DioQuat rotation) {
    dio_add_floats(text, before,
                   (float[]){(float)rotation.x, (float)rotation.y, (float)rotation.z, (float)rotation.w}, 4);
}

static bool is_plain(char byte) {
    return (uint8_t)byte >= ' ' && (uint8_t)byte < 0x7F && byte != '"' && byte != '\\';
}

void dio_add_string(DioText *text, const char *before, const char *string) {
    dio_add_words(text, before);
    dio_add_words(text, "\"");
    for (const char *end = string + strlen(string); string < end;) {
        const char *start = string;
        while (is_plain(*string)) string++;
        dio_add_bytes(text, start, (size_t)(string - start));
        if (string == end) break;
        uint32_t character = dio_utf8_next(&string, end);
        if (character == '"' || character == '\\') {
            dio_text_print(text, "\\%c", (char)character);
        } else if (character < 0xA0 || character == 0x2028 ||
                   character == 0x2029) { /* controls and line ends */
            dio_text_print(text, "\\u%04x", character);
        } else {
            dio_text_add_code_point(text, character);
        }
    }
    dio_add_words(text, "\"");
}

void dio_add_label(DioText *text, const char *before, const char *string) {
    if (*string) dio_add_string(text, before, string);
}

static bool send(DioStream *stream, DioText *text) {
    bool sent = !text->failed && (!stream->writer ||
                                  dio_writer_put(stream->writer, stream->offset, text->bytes, text->length));
    stream->offset += text->length;
    text->length = 0;
    return sent;
}

bool dio_stream_flush(DioStream *stream) {
    return send(stream, &stream->text);
}

bool dio_stream_send(DioStream *stream, DioText *text) {
    return dio_stream_flush(stream) && send(stream, text);
}
