# The leak report as its users meet it: in a Check suite, in the plainest program, and under gdb.
. tests/harness/script.sh

build() {
    $CC $CFLAGS -O0 -g -w -I"$SOURCE" "$@" "$LIBRARY" -pthread $LDFLAGS
}

fixture_fails_just_the_tests_that_leak() {
    $CC $CFLAGS -O0 -g -I"$SOURCE" tests/leaks/support/check_fixture.c "$LIBRARY" $(pkg-config --libs check) \
        $LDFLAGS -o "$WORK/fixture"
    for fork in yes no; do
        CK_FORK=$fork fails $RUN "$WORK/fixture" >"$WORK/results" 2>"$WORK/report"
        [ "$(grep -c ':example:leaks:0: the test leaked' "$WORK/results")" = 2 ]
        grep ':P:example:frees:' "$WORK/results"
        [ "$(grep -c 'fixture.c:23: warning: 10 bytes in 1 block leaked' "$WORK/report")" -ge 2 ]
    done
}

manual_shows_that_fixture() {
    sed -n '/^static unsigned long mark/,/the test leaked/p; /add_checked_fixture/p' tests/leaks/support/check_fixture.c |
        while read -r line; do grep -qF -- "$line" man/dbgmalloc.3; done
}

plainest_leak_shows_every_time() {
    echo 'int main(void) { char *p = malloc(10); return 0; }' >"$WORK/plain.c"
    build -include dbgmalloc.h -include stdlib.h "$WORK/plain.c" -o "$WORK/plain"
    for size in $(seq 0 16 320); do
        PADDING=$(printf "%${size}s") DBGMALLOC_OPTIONS=stack=0 $RUN "$WORK/plain" 2>&1 |
            grep -q 'plain.c:1: warning: 10 bytes in 1 block leaked'
    done
}

scan_runs_under_gdb() {
    build -O2 tests/leaks/other_threads.c "$OUT/tests/harness/fault.o" \
        "$OUT/tests/harness/host_support.o" -o "$WORK/threads"
    FAULT_CASE=1 gdb -nx -batch ${GDB_COMMAND:+-ex "$GDB_COMMAND"} -ex run "$WORK/threads" \
        >"$WORK/session" 2>&1
    cat "$WORK/session"
    grep 'allocated in leave_stale_pointers' "$WORK/session"
    grep 'dbgmalloc: 77 bytes in 1 block leaked' "$WORK/session"
    grep 'exited normally' "$WORK/session"
}

has_feature check && check fixture_fails_just_the_tests_that_leak
check manual_shows_that_fixture
check plainest_leak_shows_every_time
has_feature native && has_feature gnu && has_feature glibc && check scan_runs_under_gdb
finish
