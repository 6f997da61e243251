cmake_minimum_required(VERSION 3.21)
project(diorama VERSION 0.1.0 LANGUAGES C CXX)

option(DIORAMA_WINDOW "Build the window for `play` (needs SDL2 and FreeType)" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_TESTS "Build the tests (needs cmocka)" OFF)
option(DIORAMA_WERROR "Treat warnings as errors" OFF)
set(DIORAMA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CORE_LIBRARIES REQUIRED IMPORTED_TARGET tomlplusplus yajl spng)

# No fused multiply-add: every vector path, on every processor, must round as the scalar one does.
# -fopenmp-simd only marks loops for the vectoriser; it links nothing.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla -Wcast-qual
                    -Wno-missing-field-initializers "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    $<$<BOOL:${DIORAMA_WERROR}>:-Werror>)
add_compile_definitions(_GNU_SOURCE)
include_directories(src)
if(DIORAMA_SANITIZE)
    add_compile_options(-O1 -g -fsanitize=${DIORAMA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${DIORAMA_SANITIZE})
    add_compile_definitions(DIO_SANITIZE)
endif()

# The core: no window, no GPU.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/base/*.c src/document/*.c src/document/*.cpp src/assets/*.c
     src/world/*.c src/kinds/*.c src/api/*.c)
set(vector_sources ${core_sources})
list(FILTER vector_sources INCLUDE REGEX /vector/)
list(FILTER core_sources EXCLUDE REGEX /vector/)
add_library(diorama_core STATIC ${core_sources})
add_library(diorama::core ALIAS diorama_core)
set_target_properties(diorama_core PROPERTIES OUTPUT_NAME diorama)
target_include_directories(diorama_core PUBLIC include)
target_compile_definitions(diorama_core PRIVATE DIO_VERSION="${PROJECT_VERSION}")
target_link_libraries(diorama_core PRIVATE PkgConfig::CORE_LIBRARIES Threads::Threads PUBLIC m)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    target_sources(diorama_core PRIVATE ${vector_sources})
    target_compile_definitions(diorama_core PRIVATE DIO_HAS_AVX2)
    set_source_files_properties(${vector_sources} PROPERTIES COMPILE_OPTIONS -mavx2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
    target_sources(diorama_core PRIVATE ${vector_sources})
    target_compile_definitions(diorama_core PRIVATE DIO_HAS_NEON)
endif()

add_library(diorama_app STATIC src/app/messages.c src/app/session.c)
target_link_libraries(diorama_app PUBLIC diorama_core)
if(DIORAMA_WINDOW)
    pkg_check_modules(WINDOW_LIBRARIES REQUIRED IMPORTED_TARGET sdl2 freetype2)
    target_sources(diorama_app PRIVATE src/app/controls.c src/app/font.c src/app/window.c)
    target_link_libraries(diorama_app PUBLIC PkgConfig::WINDOW_LIBRARIES)
    target_compile_definitions(diorama_app PUBLIC DIO_HAS_WINDOW)
endif()

file(GLOB_RECURSE starter_files CONFIGURE_DEPENDS examples/starters/*)
add_custom_command(
    OUTPUT starters.c
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/examples/starters -DOUTPUT=starters.c -P
            ${PROJECT_SOURCE_DIR}/cmake/embed_starters.cmake
    DEPENDS ${starter_files} cmake/embed_starters.cmake
    VERBATIM)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(diorama ${cli_sources} starters.c)
target_link_libraries(diorama PRIVATE diorama_app)

add_executable(bench_frames EXCLUDE_FROM_ALL bench/frames.c)
target_link_libraries(bench_frames PRIVATE diorama_core Threads::Threads)
add_executable(bench_size EXCLUDE_FROM_ALL bench/size.c)
target_link_libraries(bench_size PRIVATE diorama_core)

if(DIORAMA_WINDOW)
    # It goes into another program, which has no sanitizers.
    add_library(peer_shim MODULE EXCLUDE_FROM_ALL bench/peer/sdl_shim.c)
    target_include_directories(peer_shim SYSTEM PRIVATE ${WINDOW_LIBRARIES_INCLUDE_DIRS})
    set_target_properties(peer_shim PROPERTIES C_VISIBILITY_PRESET default LINK_OPTIONS "")
    target_compile_options(peer_shim PRIVATE -fno-sanitize=all)
endif()

if(DIORAMA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
