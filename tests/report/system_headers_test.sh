# Which include directories the first line of a report skips.
# @needs gnu
# shellcheck shell=bash
. tests/harness/script.sh

# Prints the first line of the report for a block that a header in the directory $1 allocates.
print_first_line() {
    mkdir -p "$WORK/$1"
    printf 'static void *create_node(void) { return malloc(8); }\n' >"$WORK/$1/node.h"
    printf '#include <stdlib.h>\n#include "node.h"\nint main(void) { return !create_node(); }\n' >"$WORK/main.c"
    # shellcheck disable=SC2086
    $CC $CFLAGS -O0 -g -w -I"$SOURCE" -I"$WORK/$1" -include dbgmalloc.h "$WORK/main.c" "$LIBRARY" \
        -pthread $LDFLAGS -o "$WORK/main"
    $RUN "$WORK/main" 2>&1 | head -n 1
}

header_is_skipped() {
    print_first_line "$1" | grep 'main.c:3: warning: 8 bytes'
}

header_is_named() {
    print_first_line "$1" | grep 'node.h:1: warning: 8 bytes'
}

mkdir -p "$WORK/environment/conda-meta"
check header_is_skipped gcc-16/include/c++/16/bits
check header_is_skipped llvm/lib/clang/22/include
check header_is_skipped board/usr/include/sys
check header_is_skipped cross/aarch64-linux-gnu/include
check header_is_skipped environment/include/boost
check header_is_named project/include
check header_is_named environment/src/project/include
check header_is_named tool-linux-port/include
finish
