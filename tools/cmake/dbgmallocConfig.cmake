# For find_package(dbgmalloc). `make install` puts this file in PREFIX/lib/cmake/dbgmalloc.
if(CMAKE_VERSION VERSION_LESS 4.4)
    set(dbgmalloc_FOUND FALSE)
    set(dbgmalloc_NOT_FOUND_MESSAGE "dbgmalloc needs CMake 4.4, not ${CMAKE_VERSION}")
    return()
endif()
if(TARGET dbgmalloc::heap)
    return()
endif()

enable_language(C)
include("${CMAKE_CURRENT_LIST_DIR}/dbgmallocTargets.cmake")
block()
    file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" directory)
    cmake_path(SET prefix NORMALIZE "${directory}/../../..")
    dbgmalloc_add_targets(
        SOURCE_DIRECTORY "${prefix}share/dbgmalloc"
        OPERATORS_SOURCE "${prefix}share/dbgmalloc/dbgmalloc.c"
        TOOL_PREFIX "${prefix}bin/dbgmalloc-"
        PREBUILT_LIBRARY "${prefix}lib/libdbgmalloc.so.0")
endblock()
