/* Layer data as base64, plain or compressed. */
#include "kinds/level2d/import/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#ifdef DIO_HAS_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

enum { PLAIN, ZLIB, GZIP, ZSTD };
const char *const dio_tiled_compressions[] = {"", "zlib", "gzip", "zstd", NULL};

#define DAMAGED SIZE_MAX
#define TOO_LONG (SIZE_MAX - 1)

static size_t inflate_all(DioDraft *draft, DioBytes packed, uint8_t *bytes, size_t size) {
    const int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.size, .avail_out = (uInt)size};
    stream.next_out = bytes;
    int status = inflateInit2(&stream, zlib_or_gzip);
    if (status == Z_OK) status = inflate(&stream, Z_FINISH);
    draft->arena.failed |= status == Z_MEM_ERROR;
    inflateEnd(&stream);
    if (status == Z_STREAM_END) return size - stream.avail_out;
    return status == Z_BUF_ERROR && stream.avail_in ? TOO_LONG : DAMAGED;
}

static size_t expand(DioDraft *draft, DioBytes packed, int compression, uint8_t *bytes, size_t size) {
#ifdef DIO_HAS_ZSTD
    if (compression == ZSTD) {
        size_t result = ZSTD_decompress(bytes, size, packed.data, packed.size);
        draft->arena.failed |= ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation;
        if (!ZSTD_isError(result)) return result;
        return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? TOO_LONG : DAMAGED;
    }
#endif
    if (compression != PLAIN) return inflate_all(draft, packed, bytes, size);
    if (packed.size == size) memcpy(bytes, packed.data, size);
    return packed.size;
}

bool dio_tiled_unpack(DioDraft *draft, DioPart where, int compression, uint8_t *bytes, size_t size) {
#ifndef DIO_HAS_ZSTD
    if (compression == ZSTD) {
        DIO_PART_ERROR(where, "unsupported", "this build cannot read layers that are packed with zstd");
        dio_set_fix(&where.file->reporter,
                    "install libzstd-dev and build with -DDIORAMA_ZSTD=ON, or save the map with zlib");
        return false;
    }
#endif
    const char *stray = NULL;
    uint8_t *packed = malloc(strlen(where.node->text) + 1);
    draft->arena.failed |= !packed;
    if (!packed) return false;
    size_t packed_size = dio_decode_base64(where.node->text, packed, &stray);
    size_t got = packed_size == DAMAGED
                     ? DAMAGED
                     : expand(draft, (DioBytes){packed, packed_size}, compression, bytes, size);
    free(packed);
    if (packed_size == DAMAGED) {
        DioNode place;
        where = dio_part_within(where, stray, 1, &place);
        DIO_PART_ERROR(where, "bad-data", "this character is not base64");
    } else if (got != size && !draft->arena.failed) {
        DioNode place;
        where = dio_part_within(where, where.node->text + strspn(where.node->text, " \t\r\n"), 1, &place);
        if (got == DAMAGED)
            DIO_PART_ERROR(where, "bad-data", "the %s data is damaged or cut short",
                           dio_tiled_compressions[compression]);
        if (got == TOO_LONG)
            DIO_PART_ERROR(where, "bad-data",
                           "the data holds more than the %zu tiles of its width and height", size / 4);
        if (got < TOO_LONG)
            DIO_PART_ERROR(where, "bad-data",
                           "the data holds %zu bytes, but its width and height need %zu, for %zu tiles", got,
                           size, size / 4);
    }
    return got == size;
}
