# Accepts a request for the installed version, or for an older one with the same major version.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../../include/dbgmalloc.h" version_line
    REGEX "^#define DBGMALLOC_VERSION ")
string(REGEX MATCH "([0-9]+)[0-9.]*" PACKAGE_VERSION "${version_line}")

if(CMAKE_MATCH_1 EQUAL PACKAGE_FIND_VERSION_MAJOR AND
        PACKAGE_VERSION VERSION_GREATER_EQUAL PACKAGE_FIND_VERSION)
    set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
    set(PACKAGE_VERSION_EXACT TRUE)
endif()
