# The benchmarks, each built only when asked for.
file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
add_custom_target(benchmarks)
foreach(source IN LISTS bench_sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(bench_${name} PRIVATE diorama_app Threads::Threads)
    add_dependencies(benchmarks bench_${name})
endforeach()

if(DIORAMA_LUA)
    target_link_libraries(bench_scripts PRIVATE PkgConfig::LUA)
endif()

if(DIORAMA_EMBREE)
    target_link_libraries(bench_tracing PRIVATE embree)
    target_compile_definitions(bench_tracing PRIVATE DIO_HAS_EMBREE=${EMBREE_VERSION_MAJOR})
endif()

if(DIORAMA_WINDOW)
    # It goes into another program, which has no sanitizers.
    add_library(peer_shim MODULE EXCLUDE_FROM_ALL bench/peer/sdl_shim.c)
    target_include_directories(peer_shim SYSTEM PRIVATE ${WINDOW_LIBRARIES_INCLUDE_DIRS})
    set_target_properties(peer_shim PROPERTIES C_VISIBILITY_PRESET default LINK_OPTIONS "")
    target_compile_options(peer_shim PRIVATE -fno-sanitize=all)
endif()
