# shellcheck shell=bash
# What the scripts in this directory share: sample projects outside the checkout.
# shellcheck source=tests/harness/script.sh
. tests/harness/script.sh

PROJECTS=$(mktemp -d)
trap 'rm -rf "$PROJECTS"' EXIT
# The flags with which the library compiles fastest.
QUICK="-O0 -g -DDBGMALLOC_NO_OPTIMIZE"
# The compiler wrappers of all tests share one cache.
export XDG_CACHE_HOME=$ROOT/build/cache DBGMALLOC_CFLAGS=$QUICK

# Enters a new directory that holds app.c, a faulty program that does not include dbgmalloc.h.
start_project() {
    mkdir "$PROJECTS/$1"
    grep -v dbgmalloc.h "$ROOT/docs/demo.c" >"$PROJECTS/$1/app.c"
    cd "$PROJECTS/$1" || return
}

# expect_report PATTERN COMMAND...: the command fails, and prints a line that matches PATTERN.
expect_report() {
    fails "${@:2}" 2>log
    cat log
    grep -q -- "$1" log
}

# expect_clean_run COMMAND...: the command succeeds, and prints nothing on standard error.
expect_clean_run() {
    "$@" 2>log
    fails grep . log
}

# expect_heap_reports PROGRAM: PROGRAM was built from app.c in heap mode.
expect_heap_reports() {
    expect_report 'app.c:30: error: .* 10-byte block \[dbgmalloc:heap-overflow\]' \
        env DBGMALLOC_OPTIONS=on_error=continue "$1"
    grep -q 'app.c:9: note: allocated in copy_name' log
    grep -q 'app.c:19: warning: 320 bytes in 10 blocks leaked' log
}

# expect_access_report PROGRAM: PROGRAM was built from app.c in access mode.
expect_access_report() {
    expect_report 'app.c:12: error: .*\[dbgmalloc:heap-overflow\]' "$1"
}

# Writes uninit.c, which branches on an uninitialised local variable.
write_uninit_source() {
    printf 'int main(void)\n{\n    volatile int flag;\n    if (flag) return 0;\n}\n' >uninit.c
}

# expect_uninit_report PROGRAM: PROGRAM was built from uninit.c in uninit mode.
expect_uninit_report() {
    expect_report 'uninit.c:4: .*\[dbgmalloc:uninit\]' env DBGMALLOC_OPTIONS=exitcode=1 "$1"
}
