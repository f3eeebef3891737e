# Defines dbgmalloc::heap, dbgmalloc::access and dbgmalloc::uninit, for a checkout and for an
# installation. They are imported targets, so a project that exports its own need not export them.
cmake_policy(VERSION 4.4)

get_property(dbgmalloc_has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
option(DBGMALLOC_SHARED "Link dbgmalloc as a shared library, so that all modules have one heap"
    ${dbgmalloc_has_shared_libraries})
option(DBGMALLOC_OPERATORS "Replace operators new and delete in C++ executables" ON)
unset(dbgmalloc_has_shared_libraries)

# Adds the target dbgmalloc_library. `prebuilt_library` may be empty, and serves native builds only.
function(dbgmalloc_add_library source_directory prebuilt_library)
    if(DBGMALLOC_SHARED AND prebuilt_library AND NOT CMAKE_CROSSCOMPILING)
        add_library(dbgmalloc_library SHARED IMPORTED GLOBAL)
        set_target_properties(dbgmalloc_library PROPERTIES
            IMPORTED_LOCATION "${prebuilt_library}" IMPORTED_SONAME libdbgmalloc.so.0)
        return()
    endif()

    if(DBGMALLOC_SHARED)
        add_library(dbgmalloc_library SHARED "${source_directory}/dbgmalloc.c")
        # The library reports at exit, so it must outlive a plugin that loaded it.
        target_link_options(dbgmalloc_library PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>)
    else()
        add_library(dbgmalloc_library STATIC "${source_directory}/dbgmalloc.c")
    endif()
    set_target_properties(dbgmalloc_library PROPERTIES
        OUTPUT_NAME dbgmalloc SOVERSION 0 C_VISIBILITY_PRESET default)
    if(UNIX)
        set_target_properties(dbgmalloc_library PROPERTIES POSITION_INDEPENDENT_CODE ON)
        target_link_libraries(dbgmalloc_library PUBLIC -pthread)
    else()
        target_compile_options(dbgmalloc_library PRIVATE -Os -ffunction-sections -fdata-sections)
        target_link_options(dbgmalloc_library INTERFACE LINKER:--gc-sections)
    endif()
endfunction()

# Makes dbgmalloc::heap link the operators from `operators_source` into C++ executables.
function(dbgmalloc_add_operators operators_source)
    # The installed source is a .c file that has to be compiled as C++.
    set(source "${CMAKE_CURRENT_BINARY_DIR}/dbgmalloc_operators.cpp")
    file(CONFIGURE OUTPUT "${source}" CONTENT "#include \"@operators_source@\"\n" @ONLY)
    add_library(dbgmalloc_operators STATIC EXCLUDE_FROM_ALL "${source}")
    target_compile_features(dbgmalloc_operators PRIVATE cxx_std_17)
    target_compile_options(dbgmalloc_operators PRIVATE -fsized-deallocation)
    set_target_properties(dbgmalloc_operators PROPERTIES CXX_SCAN_FOR_MODULES OFF)
    target_link_libraries(dbgmalloc_operators PRIVATE dbgmalloc_library)

    set(is_executable "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
    target_link_libraries(dbgmalloc::heap INTERFACE
        "$<$<AND:${is_executable},$<LINK_LANGUAGE:CXX>>:dbgmalloc_operators>")
endfunction()

# Adds dbgmalloc::`mode` if the program `flags_tool` has flags for the compiler of each language.
function(dbgmalloc_add_mode mode flags_tool languages)
    set(options "")
    foreach(language IN LISTS languages)
        separate_arguments(flags UNIX_COMMAND
            "${CMAKE_${language}_COMPILER_ARG1} ${CMAKE_${language}_FLAGS}")
        if(CMAKE_${language}_COMPILER_TARGET)
            list(APPEND flags "--target=${CMAKE_${language}_COMPILER_TARGET}")
        endif()
        execute_process(COMMAND sh "${flags_tool}" "${CMAKE_${language}_COMPILER}" ${flags}
            RESULT_VARIABLE status OUTPUT_VARIABLE mode_flags ERROR_VARIABLE reason
            OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_STRIP_TRAILING_WHITESPACE)
        if(NOT status EQUAL 0)
            string(REGEX MATCH "[^\n]+" reason "${reason}")
            message(STATUS "dbgmalloc::${mode} is not available: ${reason}")
            return()
        endif()
        string(REPLACE "," "$<COMMA>" mode_flags "${mode_flags}")
        list(APPEND options "$<$<COMPILE_LANGUAGE:${language}>:SHELL:${mode_flags}>")
    endforeach()
    add_library(dbgmalloc::${mode} INTERFACE IMPORTED GLOBAL)
    target_compile_options(dbgmalloc::${mode} INTERFACE ${options})
    target_link_libraries(dbgmalloc::${mode} INTERFACE dbgmalloc::heap)
endfunction()

# TOOL_PREFIX is the path of access-flags and uninit-flags without those names.
function(dbgmalloc_add_targets)
    cmake_parse_arguments(PARSE_ARGV 0 argument ""
        "SOURCE_DIRECTORY;OPERATORS_SOURCE;TOOL_PREFIX;PREBUILT_LIBRARY" "")
    dbgmalloc_add_library("${argument_SOURCE_DIRECTORY}" "${argument_PREBUILT_LIBRARY}")

    add_library(dbgmalloc::heap INTERFACE IMPORTED GLOBAL)
    target_include_directories(dbgmalloc::heap INTERFACE "${argument_SOURCE_DIRECTORY}")
    target_compile_options(dbgmalloc::heap INTERFACE
        "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:-g -include \"${argument_SOURCE_DIRECTORY}/dbgmalloc.h\">")
    target_link_libraries(dbgmalloc::heap INTERFACE dbgmalloc_library)

    set(languages C)
    if(CMAKE_CXX_COMPILER_LOADED)
        list(APPEND languages CXX)
        if(DBGMALLOC_OPERATORS)
            dbgmalloc_add_operators("${argument_OPERATORS_SOURCE}")
        endif()
    endif()
    foreach(mode IN ITEMS access uninit)
        dbgmalloc_add_mode(${mode} "${argument_TOOL_PREFIX}${mode}-flags" "${languages}")
    endforeach()
endfunction()
