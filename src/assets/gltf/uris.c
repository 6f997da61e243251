/* Data URIs, and names of files beside the model. Nothing is fetched. */
#include "assets/gltf/reader.h"
#include "assets/uri.h"

#include <string.h>
#include <strings.h>

static DioUriTarget read_data(const char *uri, uint8_t *bytes) {
    static const char mark[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (!comma) return (DioUriTarget){.problem = "the data URI has no comma"};
    size_t size = dio_uri_unescape(comma + 1, strlen(comma + 1), (char *)bytes);
    bool base64 =
        (size_t)(comma - uri) >= strlen(mark) && strncasecmp(comma - strlen(mark), mark, strlen(mark)) == 0;
    const char *stray = NULL;
    if (base64) size = dio_decode_base64((const char *)bytes, bytes, &stray);
    if (size == SIZE_MAX) return (DioUriTarget){.problem = "the data URI is not valid base64"};
    return (DioUriTarget){{bytes, size}};
}

DioUriTarget dio_gltf_follow(DioGltf *gltf, const DioNode *uri) {
    uint8_t *bytes = DIO_GLTF_BORROW(gltf, uri, uint8_t, strlen(uri->text) + 1);
    if (!bytes) return (DioUriTarget){.problem = "out of memory"};
    if (strncasecmp(uri->text, "data:", 5) == 0) return read_data(uri->text, bytes);
    if (dio_uri_has_scheme(uri->text))
        return (DioUriTarget){.problem = "only data URIs and paths from the model's folder are read"};
    const char *name = (const char *)bytes;
    size_t length = dio_uri_unescape(uri->text, strlen(uri->text), (char *)bytes);
    const char *path =
        length == strlen(name) ? dio_store_locate(gltf->store, gltf->reporter.file, name) : NULL;
    /* Some exporters do not escape a % in a name. */
    if (!path && strchr(uri->text, '%')) path = dio_store_locate(gltf->store, gltf->reporter.file, uri->text);
    return (DioUriTarget){.path = path, .problem = path ? NULL : "there is no such file"};
}
