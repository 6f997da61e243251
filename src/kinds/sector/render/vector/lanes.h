/* Eight 32-bit lanes. The files of this folder are written once, and compiled for the instruction set of the
 * build, whose header here defines the same types and functions as avx2.h, with the same results. */
#ifndef DIO_SECTOR_VECTOR_LANES_H
#define DIO_SECTOR_VECTOR_LANES_H

#include "kinds/sector/render/paint_shared.h"

/* Lanes in memory, for a later loop to read one at a time. Fetching in the loop that computes the indices
 * makes a chain of waits too long for the processor to overlap. */
typedef struct Lanes {
    alignas(32) uint32_t of[8];
} Lanes;

#ifdef DIO_HAS_NEON
#include "kinds/sector/render/vector/neon.h"
#else
#include "kinds/sector/render/vector/avx2.h"
#endif

#endif
