#include "kinds/level2d/import/import.h"
#define UNUSED __attribute__((unused))
__attribute__((weak)) bool dio_level2d_is_foreign(const char *path UNUSED, const DioFile *file UNUSED) {
    return false;
}
__attribute__((weak)) bool dio_level2d_import(const DioLoad *load UNUSED, DioStore *store UNUSED,
                                              DioText *json UNUSED) {
    return false;
}
__attribute__((weak)) bool dio_level2d_convert(const DioLoad *load UNUSED, const char *output UNUSED,
                                               DioText *written UNUSED) {
    return false;
}
