/* The binary part, and the views and accessors that say what is in it. */
#include "export/glb/document.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers go into the file as they are in memory");

DioText *dio_glb_item(DioGlbArray *array) {
    if (array->count++) dio_add_words(&array->text, ",");
    return &array->text;
}

bool dio_glb_is_too_large(const DioGlb *glb) {
    return dio_stream_end(&glb->json) + dio_stream_end(&glb->binary) - glb->binary_start > UINT32_MAX - 16;
}

bool dio_glb_spill(DioGlb *glb) {
    glb->failed |=
        !dio_stream_spill(&glb->json) || !dio_stream_spill(&glb->binary) || dio_glb_is_too_large(glb);
    return !glb->failed;
}

void dio_glb_add(DioGlb *glb, const void *bytes, size_t size) {
    dio_add_bytes(&glb->binary.text, bytes, size);
    if (glb->binary.text.length >= DIO_STREAM_BYTES) dio_glb_spill(glb);
}

uint64_t dio_glb_skip(DioGlb *glb, uint64_t size) {
    glb->failed |= !dio_stream_flush(&glb->binary);
    glb->binary.offset += size;
    return glb->binary.offset - size;
}

uint32_t dio_glb_view(DioGlb *glb, uint32_t target) {
    uint64_t size = dio_stream_end(&glb->binary) - glb->binary_start - glb->view_start;
    DioText *text = dio_glb_item(&glb->views);
    dio_add_whole(text, "{\"buffer\":0,\"byteOffset\":", glb->view_start);
    dio_add_whole(text, ",\"byteLength\":", size);
    if (target) dio_add_whole(text, ",\"target\":", target);
    dio_add_words(text, "}");
    dio_glb_add(glb, "\0\0\0", -size % 4);
    glb->view_start += size + -size % 4;
    return glb->views.count - 1;
}

uint32_t dio_glb_accessor(DioGlb *glb, DioGlbAccessor accessor) {
    DioText *text = dio_glb_item(&glb->accessors);
    dio_add_whole(text, "{\"bufferView\":", dio_glb_view(glb, accessor.target));
    dio_add_whole(text, ",\"componentType\":", accessor.component);
    dio_add_whole(text, ",\"count\":", accessor.count);
    dio_add_string(text, ",\"type\":", accessor.type);
    if (accessor.normalized) dio_add_words(text, ",\"normalized\":true");
    if (accessor.min) {
        size_t width = strcmp(accessor.type, "SCALAR") == 0 ? 1 : 3;
        dio_add_floats(text, ",\"min\":", accessor.min, width);
        dio_add_floats(text, ",\"max\":", accessor.max, width);
    }
    dio_add_words(text, "}");
    return glb->accessors.count - 1;
}
