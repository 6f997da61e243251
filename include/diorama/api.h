/* Rules that hold for the whole API.
 *
 * The library has no global state, never prints and never exits. Use each object from one thread at a time.
 *
 * A struct that you allocate starts with `struct_size`, which its DIO_... macro sets; a field left at zero
 * takes its default. A struct that the library hands out by pointer may gain fields at its end.
 */
#ifndef DIORAMA_API_H
#define DIORAMA_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define DIO_LINKAGE extern "C"
#else
#define DIO_LINKAGE extern
#endif

#ifdef __GNUC__
#define DIO_API DIO_LINKAGE __attribute__((visibility("default")))
#else
#define DIO_API DIO_LINKAGE
#endif

/* Such as "0.1.0". */
DIO_API const char *dio_version(void);

#endif
