/* Data URIs, and names of files beside the model. Nothing is fetched. */
#include "assets/gltf/reader.h"

#include <string.h>
#include <strings.h>

static int hex_digit(char letter) {
    static const char digits[] = "0123456789abcdef";
    const char *found = letter ? strchr(digits, dio_lower(letter)) : NULL;
    return found ? (int)(found - digits) : -1;
}

/* A % that starts no escape stands for itself. */
static size_t unescape(const char *text, uint8_t *bytes) {
    size_t size = 0;
    while (*text) {
        bool escape = text[0] == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0;
        bytes[size++] = (uint8_t)(escape ? hex_digit(text[1]) * 16 + hex_digit(text[2]) : text[0]);
        text += escape ? 3 : 1;
    }
    bytes[size] = 0;
    return size;
}

static DioUriTarget read_data(const char *uri, uint8_t *bytes) {
    static const char mark[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (!comma) return (DioUriTarget){.problem = "the data URI has no comma"};
    size_t size = unescape(comma + 1, bytes);
    bool base64 =
        (size_t)(comma - uri) >= strlen(mark) && strncasecmp(comma - strlen(mark), mark, strlen(mark)) == 0;
    const char *stray = NULL;
    if (base64) size = dio_decode_base64((const char *)bytes, bytes, &stray);
    if (size == SIZE_MAX) return (DioUriTarget){.problem = "the data URI is not valid base64"};
    return (DioUriTarget){{bytes, size}};
}

static bool has_scheme(const char *uri) {
    size_t length = strcspn(uri, ":/\\");
    return (uri[length] == ':' && length > 0) || strncmp(uri, "//", 2) == 0;
}

DioUriTarget dio_gltf_follow(DioGltf *gltf, const DioNode *uri) {
    uint8_t *bytes = DIO_GLTF_BORROW(gltf, uri, uint8_t, strlen(uri->text) + 1);
    if (!bytes) return (DioUriTarget){.problem = "out of memory"};
    if (strncasecmp(uri->text, "data:", 5) == 0) return read_data(uri->text, bytes);
    if (has_scheme(uri->text))
        return (DioUriTarget){.problem = "only data URIs and paths from the model's folder are read"};
    const char *name = (const char *)bytes;
    size_t length = unescape(uri->text, bytes);
    const char *path =
        length == strlen(name) ? dio_store_locate(gltf->store, gltf->reporter.file, name) : NULL;
    /* Some exporters do not escape a % in a name. */
    if (!path && strchr(uri->text, '%')) path = dio_store_locate(gltf->store, gltf->reporter.file, uri->text);
    return (DioUriTarget){.path = path, .problem = path ? NULL : "there is no such file"};
}
