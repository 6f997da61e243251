/* The instruction sets that kernels are written for, slowest first. */
#ifndef DIO_BASE_SIMD_H
#define DIO_BASE_SIMD_H

#include "base/report.h"

typedef enum DioSimd { DIO_SIMD_SCALAR, DIO_SIMD_AVX2, DIO_SIMD_NEON, DIO_SIMD_COUNT } DioSimd;

const char *dio_simd_name(DioSimd simd);
/* Whether this build has the set and this processor runs it. */
bool dio_simd_usable(DioSimd simd);
/* NULL or "" picks the fastest. Reports a name that cannot be used here. */
bool dio_simd_choose(const char *name, DioSimd *simd, DioReporter *reporter);

#endif
