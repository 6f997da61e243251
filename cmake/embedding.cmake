# diorama_embed(TABLE NAME FOLDER [NAME FOLDER ...]) makes TABLE.c, which holds each FOLDER's files under NAME/.
function(diorama_embed table)
    set(lines "")
    set(paths "")
    while(ARGN)
        list(POP_FRONT ARGN name folder)
        file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_SOURCE_DIR}/${folder}/*")
        foreach(file IN LISTS files)
            string(APPEND lines "${name}/${file}|${PROJECT_SOURCE_DIR}/${folder}/${file}\n")
            list(APPEND paths "${PROJECT_SOURCE_DIR}/${folder}/${file}")
        endforeach()
    endwhile()
    file(CONFIGURE OUTPUT ${table}.txt CONTENT "${lines}" @ONLY)
    add_custom_command(
        OUTPUT ${table}.c
        COMMAND ${CMAKE_COMMAND} -DFILES=${table}.txt -DTABLE=${table} -DOUTPUT=${table}.c -P
                ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
        DEPENDS ${paths} ${CMAKE_CURRENT_BINARY_DIR}/${table}.txt ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
        VERBATIM)
endfunction()
