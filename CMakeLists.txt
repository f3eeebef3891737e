# For FetchContent and add_subdirectory. docs/projects.md describes the targets.
cmake_minimum_required(VERSION 4.4)
project(dbgmalloc LANGUAGES C)

include(tools/cmake/dbgmallocTargets.cmake)
dbgmalloc_add_targets(
    SOURCE_DIRECTORY "${PROJECT_SOURCE_DIR}"
    OPERATORS_SOURCE "${PROJECT_SOURCE_DIR}/port/new_delete.cpp"
    TOOL_PREFIX "${PROJECT_SOURCE_DIR}/tools/")
