# The fuzz targets, which the tests replay a corpus through; and, in a build for libFuzzer, the fuzzer.
add_library(fuzz_targets STATIC EXCLUDE_FROM_ALL fuzz/targets.c fuzz/fuzzer.c fuzz/worlds.c fuzz/patches.c)
target_include_directories(fuzz_targets PUBLIC fuzz)
target_link_libraries(fuzz_targets PUBLIC diorama_app)
target_compile_definitions(fuzz_targets PRIVATE GENERATED_MAPS="${PROJECT_BINARY_DIR}/tests/maps")

add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/libfuzzer.c)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
