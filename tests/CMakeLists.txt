pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
# Debian's python3-jsonschema is installed for this interpreter, whatever comes first on the path.
find_program(TEST_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(test_support STATIC support/testing.c support/scenes.c support/ray_caster.c support/cameras.c support/comparison.c)
target_sources(test_support PRIVATE support/machines.c support/sketches.c)
target_sources(test_support PRIVATE support/playgrounds.c)
target_include_directories(test_support PUBLIC .)
add_custom_command(
    OUTPUT maps/untidy.wad
    COMMAND ${TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/support/write_maps.py maps
    DEPENDS support/write_maps.py support/wad.py support/build_map.py
    VERBATIM)
target_sources(test_support PRIVATE maps/untidy.wad)
target_compile_definitions(test_support PUBLIC GENERATED_MAPS="${CMAKE_CURRENT_BINARY_DIR}/maps")
target_link_libraries(test_support PUBLIC diorama_app PkgConfig::CMOCKA)

file(GLOB c_tests CONFIGURE_DEPENDS test_*.c)
file(GLOB python_tests CONFIGURE_DEPENDS test_*.py)
if(NOT DIORAMA_WINDOW)
    list(FILTER c_tests EXCLUDE REGEX test_controls)
    list(FILTER python_tests EXCLUDE REGEX "test_window|test_doom_port")
endif()
if(NOT TARGET diorama_opengl)
    list(FILTER c_tests EXCLUDE REGEX "test_sprites|test_vista")
endif()

foreach(source IN LISTS c_tests)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    if(name MATCHES "_memory$")
        target_link_options(${name} PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
    endif()
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

if(CMAKE_CROSSCOMPILING)
    target_compile_definitions(test_same_bytes PRIVATE EMULATED)
    # The same file must give the same picture on both machines.
    foreach(level ${PROJECT_SOURCE_DIR}/examples/keep/keep.toml maps/build9.map maps/untidy.wad)
        get_filename_component(name ${level} NAME_WE)
        list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
        add_test(NAME same_bytes_as_host_${name}
                 COMMAND sh -c "${emulator} \"$0\" render \"$2\" -o $3.png && \"$1\" render \"$2\" -o $3.host.png && cmp $3.png $3.host.png"
                         $<TARGET_FILE:diorama> ${PROJECT_SOURCE_DIR}/build/diorama ${level} ${name})
    endforeach()
endif()

add_executable(example_walk ../examples/library/walk.c)
target_link_libraries(example_walk PRIVATE diorama::core)
add_test(NAME example_walk COMMAND example_walk ${PROJECT_SOURCE_DIR}/examples/starters/sector/level.toml walk.png)
set_tests_properties(example_walk PROPERTIES PASS_REGULAR_EXPRESSION "^the player is in yard\n$")
add_executable(example_springs ../examples/library/springs.c)
target_link_libraries(example_springs PRIVATE diorama::core)
add_test(NAME example_springs COMMAND example_springs ${PROJECT_SOURCE_DIR}/examples/library/springs.json)
set_tests_properties(example_springs PROPERTIES PASS_REGULAR_EXPRESSION "boing\n.*win\n")
add_executable(example_beacons ../examples/library/beacons.c)
target_link_libraries(example_beacons PRIVATE diorama::core)
add_test(NAME example_beacons COMMAND example_beacons ${PROJECT_SOURCE_DIR}/examples/library/beacons.xml)
set_tests_properties(example_beacons PROPERTIES PASS_REGULAR_EXPRESSION "near: lit\nfar: lit\n$")
add_executable(example_streets ../examples/library/streets.c)
target_link_libraries(example_streets PRIVATE diorama::core)
add_test(NAME example_streets COMMAND example_streets)
# Five roads of 17 cells each way cross 25 times, and a lot fits on each of the 144 cells left but the 16 that touch none.
set_tests_properties(example_streets PROPERTIES PASS_REGULAR_EXPRESSION "^seed 7\n.*# Road: 145\n.*# Lot: 128\n")

foreach(source IN LISTS python_tests)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME ${name} COMMAND ${TEST_PYTHON} -B ${source} -v WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT DIORAMA=$<TARGET_FILE:diorama>)
endforeach()
if(DIORAMA_WINDOW)
    add_dependencies(test_support peer_shim)
    set_property(TEST test_doom_port APPEND PROPERTY ENVIRONMENT PEER_SHIM=$<TARGET_FILE:peer_shim>)
endif()
