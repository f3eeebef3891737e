# shellcheck shell=bash
# Compares the redirected functions with an object's symbols. For scripts that source script.sh.

# list_redirected COMPILER...: prints the functions that are redirected for that compiler's target.
list_redirected() {
    printf '%s\n' '#include "dbgmalloc.h"' '#define LIST(type, name) @ #name' \
        'DBGMALLOC_FUNCTIONS(LIST)' >"$WORK/list.c"
    "$@" -I"$SOURCE" -E "$WORK/list.c" | grep -o '@ *"[a-z_0-9]*' | tr -d '@ "' | sort -u
}

# list_symbols OBJECT NM_OPTION: prints the symbols, without the underscore that Mach-O adds.
list_symbols() {
    "${NM:-nm}" "$2" "$1" | awk '{ print $NF }' | sed 's/^_dbgmalloc/dbgmalloc/' | sort -u
}

# has_wrapper_symbols OBJECT NM_OPTION COMPILER...: nm lists a wrapper for each redirected function.
has_wrapper_symbols() {
    list_redirected "${@:3}" | sed 's/^/dbgmalloc_/' >"$WORK/expected"
    grep -qx dbgmalloc_malloc "$WORK/expected"
    list_symbols "$1" "$2" >"$WORK/actual"
    fails grep -vxFf "$WORK/actual" "$WORK/expected"
}

# defines_every_wrapper LIBRARY COMPILER...
defines_every_wrapper() {
    has_wrapper_symbols "$1" --defined-only "${@:2}"
}
