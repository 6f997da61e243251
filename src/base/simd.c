#include "base/simd.h"

const char *dio_simd_name(DioSimd simd) {
    static const char *const names[DIO_SIMD_COUNT] = {"scalar", "avx2", "neon"};
    return names[simd];
}

bool dio_simd_usable(DioSimd simd) {
#ifdef DIO_HAS_AVX2
    if (simd == DIO_SIMD_AVX2) return __builtin_cpu_supports("avx2");
#endif
#ifdef DIO_HAS_NEON
    if (simd == DIO_SIMD_NEON) return true;
#endif
    return simd == DIO_SIMD_SCALAR;
}

bool dio_simd_choose(const char *name, DioSimd *simd, DioReporter *reporter) {
    for (int i = DIO_SIMD_COUNT - 1; i >= 0; i--) {
        *simd = (DioSimd)i;
        if (dio_simd_usable(*simd) &&
            (!name || !*name || dio_equal_ignoring_case(name, dio_simd_name(*simd))))
            return true;
    }
    dio_error(reporter, "bad-option", DIO_NO_SPAN, "there is no \"%s\" path here; this machine has", name);
    for (int i = 0; i < DIO_SIMD_COUNT; i++)
        if (dio_simd_usable((DioSimd)i))
            dio_add_to_message(reporter, "%s %s", i ? "," : "", dio_simd_name((DioSimd)i));
    return false;
}
