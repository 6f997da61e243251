/* The layout of a ZIP archive, from PKWARE's APPNOTE.TXT. */
#ifndef DIO_BASE_ZIP_FORMAT_H
#define DIO_BASE_ZIP_FORMAT_H

#include "base/zip.h"

#define DIO_ZIP_HEADER_MARK "PK\3\4"
#define DIO_ZIP_RECORD_MARK "PK\1\2"
#define DIO_ZIP_END_MARK "PK\5\6"
/* The comment that vouches for a stride, with the directory's place and size. A tool that changes the archive
 * and keeps its comment makes those untrue. */
#define DIO_ZIP_SORTED_COMMENT "Diorama pack, index %zu+%zu"

enum {
    DIO_ZIP_HEADER_SIZE = 30,
    DIO_ZIP_RECORD_SIZE = 46,
    DIO_ZIP_END_SIZE = 22,
    DIO_ZIP_COMMENT_ROOM = 64,
    DIO_ZIP_STORED = 0,
    DIO_ZIP_DEFLATED = 8,
    DIO_ZIP_ENCRYPTED = 1,
    DIO_ZIP_UTF8 = 1 << 11,
};

/* Where an entry's bytes begin. */
const char *dio_zip_find_data(const DioZip *zip, const DioZipEntry *entry, size_t *offset);

#endif
