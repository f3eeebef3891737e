#!/bin/bash
# The flags of uninit mode, and the ways to compile the library for it.
# @needs uninit native x86_64 dynamic
# shellcheck source=/dev/null
. tests/harness/script.sh

read -ra UNINIT_FLAGS <<<"$(make uninit-flags CC=clang-22)"

cat >"$WORK/callee.c" <<'END'
int is_three(int value) { if (value == 3) return 1; return 0; }
END
cat >"$WORK/app.c" <<'END'
#include <stdlib.h>
int is_three(int value);
int main(int argc, char **argv)
{
    int *block = malloc(sizeof *block);
    if (argc > 1)
        *block = !argv;
    is_three(*block);
    free(block);
}
END

compile_in_uninit_mode() {
    clang-22 -g -Werror "${UNINIT_FLAGS[@]}" -include "$SOURCE/dbgmalloc.h" "$@"
}

other_compilers_are_rejected() {
    fails make uninit-flags CC=gcc 2>"$WORK/message"
    grep 'only Clang' "$WORK/message"
    grep 'uninit=reads' "$WORK/message"
    fails make uninit-flags CC='clang-22 -m32' 2>"$WORK/message"
    grep 'x86-64 or aarch64' "$WORK/message"
}

# The library gets the mode's flags too, and the argument passes through the PLT.
one_command_builds_the_program() {
    compile_in_uninit_mode -fPIC -shared -o "$WORK/libcallee.so" "$WORK/callee.c"
    compile_in_uninit_mode -fomit-frame-pointer -o "$WORK/app" "$WORK/app.c" \
        "$SOURCE/dbgmalloc.c" "$(realpath "$WORK/libcallee.so")"
    [ -z "$("$WORK/app" initialised 2>&1)" ]
    "$WORK/app" 2>"$WORK/report"
    grep 'callee.c:1: warning: .*dbgmalloc:uninit' "$WORK/report"
    grep 'app.c:5: note: allocated in main' "$WORK/report"
    (ulimit -v 1000000 && fails "$WORK/app" 2>"$WORK/report")
    grep 'cannot map the shadow of uninit mode: ulimit -v' "$WORK/report"
}

check other_compilers_are_rejected
check one_command_builds_the_program
finish
