# shellcheck shell=bash disable=SC2034,SC2154 # The files of dbgmalloc-cc share their variables.
# Adds the library to a command that links. Every program and shared library depends on one
# libdbgmalloc.so, so a process has one heap whatever its modules export.

# Writes the compiled library into `directory`.
write_library_entry() {
    local directory=$1 flags=(-O2 -fPIC)

    [[ $has_shared_libraries ]] || flags=(-Os -ffunction-sections -fdata-sections)
    "${compiler[@]}" -g "${flags[@]}" "${target_flags[@]}" "${library_flags[@]}" -w \
        -c -o "$directory/dbgmalloc.o" -x c "$source_directory/dbgmalloc.c"
}

# Writes libdbgmalloc.so.0 into `directory`. It is never unloaded, since it reports at exit.
write_shared_library_entry() {
    local directory=$1 flags=()

    [[ $compiler_family == other ]] || flags=('-Wl,-z,nodelete')
    "${compiler[@]}" "${target_flags[@]}" -w -shared -Wl,-soname,libdbgmalloc.so.0 "${flags[@]}" \
        -o "$directory/libdbgmalloc.so.0" "$library_object" -pthread
}

# Writes the operators new and delete into `directory`, as an object and as a shared library.
write_operators_entry() {
    local directory=$1
    local command=("${compiler[@]}" "${target_flags[@]}" "${cxx_library_flags[@]}" -w)
    local flags=(-fPIC)

    [[ $has_shared_libraries ]] || flags=(-fno-exceptions -ffunction-sections)
    "${command[@]}" -g -O2 "${flags[@]}" "${library_flags[@]}" -std=c++17 -fsized-deallocation \
        -c -o "$directory/new_delete.o" -x c++ "$operators_source" || return
    [[ $is_static ]] || "${command[@]}" -shared -Wl,-soname,libdbgmalloc++.so \
        -o "$directory/libdbgmalloc++.so" "$directory/new_delete.o"
}

# Prints a checksum of all that the compiled library depends on.
get_library_checksum() {
    local checksum

    checksum=$({
        echo "${compiler[*]} ${target_flags[*]} ${library_flags[*]} ${cxx_library_flags[*]}"
        "${compiler[@]}" --version
        stat -L -c %s.%Y "${compiler_files[@]}"
        cat "$module_directory/link.sh" "$source_directory"/{*.[ch],{internal,port}/**/*.*}
    } 2>&1 | cksum)
    echo "${checksum// /-}"
}

# Sets `library_arguments` to the linker arguments for the library, which is built on first use.
# The C compiler builds it, so that dbgmalloc-cc and dbgmalloc-c++ share one copy.
get_library_arguments() {
    local compiler compiler_files cxx_library_flags=() is_cxx_driver='' checksum library_object

    select_compiler
    checksum=$(get_library_checksum)
    get_cache_entry "object-$checksum" write_library_entry
    library_object=$entry/dbgmalloc.o
    if [[ ! $has_shared_libraries ]]; then
        library_arguments=("$library_object" '-Wl,--gc-sections')
    elif [[ $is_static ]]; then
        library_arguments=("$library_object" -pthread)
    else
        get_cache_entry "shared-$checksum" write_shared_library_entry
        get_shared_library_arguments "$entry/libdbgmalloc.so.0"
    fi
}

# Sets `library_arguments` for the shared library at `path`. The arguments precede the objects that
# use the library, so --as-needed must be off.
get_shared_library_arguments() {
    local path=$1

    library_arguments=("$path" "-Wl,-rpath,${path%/*}")
    [[ $compiler_family == other ]] ||
        library_arguments=('-Wl,--push-state,--no-as-needed' "${library_arguments[@]}" '-Wl,--pop-state')
}

run_compiler() {
    "${compiler[@]}" "${leading_flags[@]}" "$@" "${compiler_arguments[@]}" "${trailing_flags[@]}"
}

# Runs the compiler, and stores its standard error in `diagnostics` and its exit status in `status`.
capture_compiler() {
    { diagnostics=$(run_compiler "$@" 2>&1 >&3 3>&-); } 3>&1
    status=$?
}

exit_with_captured_result() {
    [[ ! $diagnostics ]] || printf '%s\n' "$diagnostics" >&2
    exit "$status"
}

# Links a configuration test with the plain compiler, and exits. The test gets the library only if
# it links code that was compiled with dbgmalloc.
link_probe() {
    capture_compiler
    [[ $status != 0 && $diagnostics == *dbgmalloc_* ]] || exit_with_captured_result
    load_compiler_properties
    get_library_arguments
    run_compiler "${library_arguments[@]}"
    exit
}

# Links a C++ program with dbgmalloc's operators new and delete, and exits. Returns instead if the
# program defines its own: a mixture of the two sets would be reported as mismatched.
link_with_operators() {
    local base_arguments=("${library_arguments[@]}")
    local library_arguments

    get_cache_entry "operators-$(get_library_checksum)${is_static:+-static}" write_operators_entry
    # For a fuzzer Clang links libstdc++ before all other inputs, so only an object takes precedence.
    if [[ $is_static || $has_fuzzer ]]; then
        capture_compiler "$entry/new_delete.o" "${base_arguments[@]}"
        [[ $diagnostics == *'multiple definition'* || $diagnostics == *'duplicate symbol'* ]] && return
    else
        get_shared_library_arguments "$entry/libdbgmalloc++.so"
        capture_compiler "${library_arguments[@]}" "${base_arguments[@]}"
        [[ $status == 0 ]] && nm -D --defined-only "$output" 2>/dev/null |
            grep -qE ' _Z(n[wa][mj]|d[la]Pv)(@|$)' && return
    fi
    exit_with_captured_result
}
