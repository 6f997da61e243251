/* A GRP archive, in which Build games keep their maps and art. */
#ifndef DIO_SECTOR_BUILD_GROUP_H
#define DIO_SECTOR_BUILD_GROUP_H

#include "base/files.h"

/* A whole file, or a part of an archive. */
typedef struct DioMember {
    const char *name;
    DioFile file; /* borrowed */
    size_t offset, size;
} DioMember;

typedef DIO_LIST(DioMember) DioMembers;

bool dio_is_group(const DioFile *file);
/* Adds the archive's members. One that is cut short is reported, and ends the list. */
void dio_group_list(const DioFile *file, const char *path, DioArena *arena, DioMembers *members,
                    DioReporter *reporter);
/* `data` is NULL if the range is not all in the member. */
DioBytes dio_member_read(const DioMember *member, size_t offset, size_t size, DioArena *arena);

#endif
