# What `cmake --install` gives. Every path is relative, so the installed tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Until 1.0, a minor release may change the binary interface.
if(PROJECT_VERSION_MAJOR EQUAL 0)
    set(abi_version 0.${PROJECT_VERSION_MINOR})
    set(compatibility SameMinorVersion)
else()
    set(abi_version ${PROJECT_VERSION_MAJOR})
    set(compatibility SameMajorVersion)
endif()

set(pc_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# Installs diorama_PART, a shared library made of the same objects, and a pkg-config file for both.
function(diorama_install_library part description requires)
    set(static diorama_${part})
    set(shared diorama_${part}_shared)
    get_target_property(name ${static} OUTPUT_NAME)
    get_target_property(flags ${static} DIORAMA_LINK_FLAGS)
    list(REMOVE_DUPLICATES flags)

    add_library(${shared} SHARED $<TARGET_OBJECTS:${static}>)
    set_target_properties(${shared} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${part} LINKER_LANGUAGE CXX
                          VERSION ${PROJECT_VERSION} SOVERSION ${abi_version})
    # The archive brings what it links to, and for OpenGL the hidden helpers that it shares with the core.
    target_link_libraries(${shared} PRIVATE $<BUILD_INTERFACE:${static}>)
    if(NOT APPLE)
        target_link_options(${shared} PRIVATE LINKER:--no-undefined,--as-needed,--exclude-libs,ALL
                            LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/package/exports.map)
    endif()

    set_target_properties(${static} PROPERTIES EXPORT_NAME ${part}_static)
    foreach(flag IN LISTS flags)
        target_link_libraries(${static} INTERFACE $<INSTALL_INTERFACE:${flag}>)
    endforeach()
    install(TARGETS ${shared} ${static} EXPORT diorama INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

    list(JOIN flags " " flags)
    configure_file(cmake/package/library.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${pc_folder})
endfunction()

diorama_install_library(core "${PROJECT_DESCRIPTION}" "")
install(DIRECTORY include/diorama TYPE INCLUDE PATTERN opengl.h EXCLUDE)
if(TARGET diorama_opengl)
    diorama_install_library(opengl "Diorama's OpenGL renderer" "diorama = ${PROJECT_VERSION}")
    target_link_libraries(diorama_opengl_shared INTERFACE diorama_core_shared)
    install(FILES include/diorama/opengl.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/diorama)
endif()

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/diorama)
install(EXPORT diorama NAMESPACE diorama:: FILE diorama-config.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(diorama-config-version.cmake COMPATIBILITY ${compatibility})
install(FILES ${PROJECT_BINARY_DIR}/diorama-config-version.cmake DESTINATION ${cmake_folder})

install(TARGETS diorama)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples TYPE DOC)
install(DIRECTORY art/sounds DESTINATION ${CMAKE_INSTALL_DOCDIR}/art) # the showcase plays them
install(DIRECTORY share/ DESTINATION ${CMAKE_INSTALL_DATADIR}/diorama OPTIONAL)
add_custom_target(diorama_installed ALL)
add_dependencies(diorama_installed diorama diorama_core_shared)
if(TARGET diorama_opengl)
    add_dependencies(diorama_installed diorama_opengl_shared)
endif()

# The manual page and the completions are written by a program that holds the command's own tables.
function(diorama_install_description format file folder)
    add_custom_command(OUTPUT ${file} COMMAND diorama_describe ${format} ${file} DEPENDS diorama_describe VERBATIM)
    target_sources(diorama_installed PRIVATE ${PROJECT_BINARY_DIR}/${file})
    install(FILES ${PROJECT_BINARY_DIR}/${file} DESTINATION ${folder} RENAME ${ARGN})
endfunction()
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    file(GLOB describe_sources CONFIGURE_DEPENDS src/cli/describe/*.c)
    add_executable(diorama_describe ${describe_sources})
    target_link_libraries(diorama_describe PRIVATE diorama_commands)
    diorama_install_description(man diorama.1 ${CMAKE_INSTALL_MANDIR}/man1 diorama.1)
    diorama_install_description(bash diorama.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions diorama)
    diorama_install_description(zsh diorama.zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _diorama)
    diorama_install_description(fish diorama.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d diorama.fish)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/package.cmake)
endif()
