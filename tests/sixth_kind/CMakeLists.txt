# The command again, with one more folder and one more row. These sources take the place of those in its libraries.
set(table ${PROJECT_SOURCE_DIR}/src/api/kind_table.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
file(READ ${table} text)
string(REPLACE "#define KINDS" "#define KINDS ROW(lamp)" text "${text}")
file(CONFIGURE OUTPUT kind_table.c CONTENT "${text}" @ONLY)
diorama_starters(starter_sources ${CMAKE_CURRENT_SOURCE_DIR}/lamp/starters.txt)
add_executable(diorama_six ${PROJECT_SOURCE_DIR}/src/cli/main.c lamp/kind.c ${CMAKE_CURRENT_BINARY_DIR}/kind_table.c ${starter_sources})
target_link_libraries(diorama_six PRIVATE diorama_commands)
