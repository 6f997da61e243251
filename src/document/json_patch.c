#include "document/brackets.h"
#include "document/json.h"

static void patch_json(DioTextPatch *patch, const DioChange *changes, size_t count) {
    static const DioDialect json = {.after_key = ": ", .indent = "   "};
    dio_patch_brackets(&json, patch, changes, count);
}

const DioSyntax dio_json_syntax = {dio_json_parse, patch_json};
