#include "kinds/sector/build/group.h"

#include <string.h>

/* The header is like an entry, with the signature for a name and the count for a size. */
enum { NAME_SIZE = 12, ENTRY_SIZE = 16 };

bool dio_is_group(const DioFile *file) {
    char signature[NAME_SIZE];
    return dio_file_read(file, 0, signature, NAME_SIZE) && memcmp(signature, "KenSilverman", NAME_SIZE) == 0;
}

void dio_group_list(const DioFile *file, const char *path, DioArena *arena, DioMembers *members,
                    DioReporter *reporter) {
    uint8_t header[ENTRY_SIZE];
    DioBytes directory = {0};
    if (dio_is_group(file) && dio_file_read(file, 0, header, sizeof header))
        directory = dio_file_load(file, ENTRY_SIZE, (size_t)dio_u32(header + NAME_SIZE) * ENTRY_SIZE, arena);
    if (!directory.data && !arena->failed)
        dio_warning(reporter, "bad-map", DIO_NO_SPAN,
                    "%s is not a GRP archive, or is cut short in its directory", path);
    size_t offset = ENTRY_SIZE + directory.size;
    for (size_t at = 0; directory.data && at < directory.size && !arena->failed; at += ENTRY_SIZE) {
        const char *name = (const char *)directory.data + at;
        DioMember member = {dio_arena_string(arena, name, strnlen(name, NAME_SIZE)), *file, offset,
                            dio_u32(directory.data + at + NAME_SIZE)};
        offset += member.size;
        if (member.name && offset > file->size) {
            dio_warning(reporter, "bad-map", DIO_NO_SPAN,
                        "%s is cut short in %s; that and what follows are left out", path, member.name);
            return;
        }
        arena->failed |= !member.name || !DIO_APPEND(*members, member);
    }
}

DioBytes dio_member_read(const DioMember *member, size_t offset, size_t size, DioArena *arena) {
    if (offset > member->size || size > member->size - offset) return (DioBytes){0};
    return dio_file_load(&member->file, member->offset + offset, size, arena);
}
