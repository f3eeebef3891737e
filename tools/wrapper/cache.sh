# shellcheck shell=bash disable=SC2034,SC2154 # The files of dbgmalloc-cc share their variables.
# The user's cache of compiler properties and compiled libraries. An entry is a directory that is
# named for its inputs and never modified.

# Creates the cache directory, and takes its lock until the calling subshell exits.
lock_cache() {
    if ! (umask 077 && mkdir -p "$cache_directory") || [[ ! -w $cache_directory ]]; then
        exit_with_error "cannot write to $cache_directory; set XDG_CACHE_HOME"
    fi
    exec 9>>"$cache_directory/lock"
    # Entries appear by rename, so the lock only prevents duplicate work.
    flock 9 2>/dev/null || true
}

# Sets `entry` to the cache directory `name`. If it is missing, calls `writer` to fill it.
get_cache_entry() {
    local name=$1 writer=$2

    entry=$cache_directory/$name
    [[ ! -e $cache_directory || -O $cache_directory ]] ||
        exit_with_error "$cache_directory belongs to another user; set XDG_CACHE_HOME"
    [[ -d $entry ]] || (
        lock_cache
        [[ ! -d $entry ]] || exit 0
        temporary_directory=$(mktemp -d "$cache_directory/incomplete.XXXXXX") || exit
        trap 'rm -rf "$temporary_directory"' EXIT
        "$writer" "$temporary_directory" </dev/null >&2 9>&- || exit
        mv -T "$temporary_directory" "$entry" || [[ -d $entry ]]
    ) || exit
}

# Sets `key_hash` to a 64-bit FNV-1a hash of the characters of `text` and of the other arguments,
# which are integers. It starts no process.
hash_key() {
    local text=$1 numbers=("${@:2}") index number hash=$((0xcbf29ce484222325))

    for ((index = 0; index < ${#text}; index++)); do
        printf -v number %d "'${text:index:1}"
        numbers+=("$number")
    done
    for number in "${numbers[@]}"; do
        ((hash = (hash ^ number) * 0x100000001b3))
    done
    printf -v key_hash %016x "$hash"
}

# Writes the files that describe the compiler into `directory`.
write_compiler_entry() {
    local directory=$1 macros family=other has_shared_libraries='' command

    command=("${compiler[@]}" "${target_flags[@]}")
    macros=$("${command[@]}" -dM -E -x c /dev/null) || return
    case $macros in
    *__TINYC__*) ;;
    *__clang__*) family=clang ;;
    *__GNUC__*) family=gcc ;;
    esac
    [[ $macros != *' __unix__ '* && $macros != *' __APPLE__ '* ]] || has_shared_libraries=1
    {
        echo "$family"
        echo "$has_shared_libraries"
        "${tool_prefix}access-flags" "${command[@]}" 2>/dev/null || echo
        "${tool_prefix}access-flags" --calls "${command[@]}" 2>/dev/null || echo
        "${tool_prefix}uninit-flags" "${command[@]}" 2>/dev/null || echo
    } >"$directory/properties"

    # The header's symbol renames alone, in forms that add no declaration to a translation unit.
    "${command[@]}" -E -x c "$source_directory/dbgmalloc.h" |
        grep -E '^ *#pragma (redefine_extname|clang diagnostic ignored "-Wpragmas")' |
        sort -u >"$directory/bindings.h"
    awk '$2 == "redefine_extname" { print ".set " $3 ", " $4 }' "$directory/bindings.h" \
        >"$directory/bindings.s"
}

# Sets the variables that describe the compiler. The result is cached until the compiler, a tool or
# the header's list of functions changes. The access flags also depend on `ulimit -v`.
load_compiler_properties() {
    local identity

    identity=$(
        ulimit -v
        LC_ALL=C exec stat -L -c '%i %s %Y' "${compiler_files[@]}" \
            "$module_directory/cache.sh" "$tool_prefix"*-flags \
            "$source_directory"/{dbgmalloc.h,internal/redirect/{functions.def,gnu.h}} 2>/dev/null
    )
    # shellcheck disable=SC2086 # Each number is one argument.
    hash_key "${compiler[*]} ${target_flags[*]}" ${identity/unlimited/0}
    get_cache_entry "compiler-$key_hash" write_compiler_entry
    compiler_entry=$entry
    {
        read -r compiler_family
        read -r has_shared_libraries
        read -ra access_flags
        read -ra access_call_flags
        read -ra uninit_flags
    } <"$entry/properties"
    [[ $has_shared_libraries ]] || is_static=1
}
