# The fuzz targets, which the tests replay a corpus through; and, in a build for libFuzzer, the fuzzer.
add_library(fuzz_targets STATIC EXCLUDE_FROM_ALL fuzz/targets.c fuzz/fuzzer.c fuzz/worlds.c fuzz/patches.c)
target_include_directories(fuzz_targets PUBLIC fuzz)
target_link_libraries(fuzz_targets PUBLIC diorama_app)
target_compile_definitions(fuzz_targets PRIVATE GENERATED_MAPS="${PROJECT_BINARY_DIR}/tests/maps")

add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/libfuzzer.c)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

if(DIORAMA_SANITIZE MATCHES fuzzer)
    # clang takes adding 0 to the NULL of an empty list for an overflow, though no compiler does and C2y defines it.
    foreach(target diorama_core diorama_opengl diorama_app diorama_commands fuzz_targets)
        target_compile_options(${target} PRIVATE -fno-sanitize=pointer-overflow)
    endforeach()
    # These take minutes to instrument, and do not branch on the input. `make sanitize` checks their arithmetic.
    set_property(SOURCE ${vector_sources} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link,undefined)
endif()
