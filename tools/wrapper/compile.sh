# shellcheck shell=bash disable=SC2034,SC2154 # The files of dbgmalloc-cc share their variables.
# Adds the mode's flags and the header to a command that compiles source files.

# Succeeds if a source file has a module declaration, before which no header may be included.
has_module_declaration() {
    [[ $has_cxx_source && ($has_modules_flag || $compiler_family == clang) ]] &&
        grep -qsE '^\s*((export\s+)?module\s+[[:alpha:]_][[:alnum:]_.: ]*|module\s*);' -- \
            "${sources[@]}" </dev/null
}

# Succeeds if GCC would load a precompiled header that contains dbgmalloc.h for the source's first
# #include. A forced include would silently prevent that.
uses_implicit_precompiled_header() {
    local directory candidates=() arguments=("${compiler_arguments[@]}") index path

    [[ $compiler_family == gcc && ${#sources[@]} == 1 && -f ${sources[0]} ]] || return
    [[ ${sources[0]} == */* ]] && directory=${sources[0]%/*} || directory=.
    for directory in "$directory" "${include_directories[@]}"; do
        candidates+=("$directory"/*.gch)
    done
    ((${#candidates[@]})) || return
    for index in "${!arguments[@]}"; do
        case ${arguments[index]-} in
        -o | -M[FQT]) unset "arguments[index]" "arguments[index + 1]" ;;
        -o* | -M*) unset "arguments[index]" ;;
        esac
    done
    path=$("${compiler[@]}" "${leading_flags[@]}" "${arguments[@]}" -E -fpch-preprocess 2>/dev/null |
        sed -n '/^#pragma GCC pch_preprocess "\(.*\)"/{s//\1/p;q}')
    [[ $path ]] && grep -q DBGMALLOC_REDIRECTED "$path"
}

# Adds the flags of `mode` to `leading_flags`.
add_mode_flags() {
    if [[ ! $mode ]]; then
        [[ ${#access_flags[@]} == 0 || $has_sanitizer || ! $has_shared_libraries ]] && mode=heap
    fi
    case ${mode:-access} in
    access)
        ((${#access_flags[@]})) || exit_with_error "access mode needs GCC or Clang, not ${compiler[*]}"
        # Inline checks need the header's constructor, which a module unit cannot include.
        [[ ! $is_module_unit ]] || access_flags=("${access_call_flags[@]}")
        leading_flags+=("${access_flags[@]}")
        ;;
    uninit)
        ((${#uninit_flags[@]})) ||
            exit_with_error "${compiler[*]} does not support uninit mode, which needs Clang and" \
                "x86-64 or aarch64 Linux; set DBGMALLOC_CC"
        leading_flags+=("${uninit_flags[@]}")
        ;;
    esac
}

# Adds the header to `leading_flags` or `trailing_flags`.
add_header_flags() {
    local header=$source_directory/dbgmalloc.h bindings=$compiler_entry/bindings

    if [[ -e $first_forced_header.gch || -e $first_forced_header.pch ]]; then
        has_precompiled_header=1
    fi
    # GCC does not apply the header's renames to imported declarations, so the assembler does.
    if [[ $compiler_family == gcc && $has_cxx_source && $has_modules_flag ]]; then
        trailing_flags+=(-Xassembler "$bindings.s" -fno-lto)
        # An assembler that has an input file reads its standard input only on request.
        [[ ! $has_pipe || $saves_temporary_files ]] || trailing_flags+=(-Xassembler -)
    fi
    if [[ $is_module_unit ]]; then
        [[ $compiler_family != clang ]] || leading_flags+=(-include "$bindings.h")
    elif [[ $has_precompiled_header ]]; then
        # A precompiled header must come first. Clang does not store pending renames in one.
        trailing_flags+=(-include "$header")
        [[ $compiler_family != clang ]] || trailing_flags+=(-include "$bindings.h")
    elif ! uses_implicit_precompiled_header; then
        leading_flags+=(-include "$header")
    fi
}

add_compile_flags() {
    [[ $compiler_family == other ]] && trailing_flags+=(-I "$source_directory") ||
        trailing_flags+=(-idirafter "$source_directory")
    # Build systems read the preprocessor's output as data, so it must not contain the header.
    if [[ $is_disabled || $is_preprocessing ]]; then
        return
    fi
    if [[ ! $is_module_unit ]] && has_module_declaration; then
        is_module_unit=1
    fi
    leading_flags+=(-g)
    # addr2line 2.40 omits inlined calls in Clang's DWARF 5. The project's own version wins.
    [[ $compiler_family != clang ]] || leading_flags+=(-gdwarf-4)
    add_mode_flags
    add_header_flags
}
