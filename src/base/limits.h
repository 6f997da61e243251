/* Limits on input. Each is checked before the memory is taken. */
#ifndef DIO_BASE_LIMITS_H
#define DIO_BASE_LIMITS_H

enum {
    DIO_MAX_TEXT_MIB = 256,
    DIO_MAX_NESTING = 256,
    DIO_MAX_IMAGE_SIDE = 16384,
    DIO_MAX_IMPORTED_MEGATEXELS = 128,    /* a few bytes of a WAD can ask for a huge picture */
    DIO_MAX_INSTANCES = 20 * 1000 * 1000, /* unless the caller raises it */
    DIO_MAX_DIAGNOSTICS = 100,
    DIO_MAX_THREADS = 256,
};

#endif
