# shellcheck shell=bash
# dbgmalloc-report. The tests of its formats are in check_merge.py.
# @needs native
# shellcheck source=tests/harness/script.sh
. tests/harness/script.sh

# Three processes write the same findings, each to its own log.
test_logs_of_a_run_are_merged() {
    mkdir "$WORK/logs"
    # shellcheck disable=SC2086 # The flags are separate arguments.
    $CC $CFLAGS -O0 -g -w -I"$SOURCE" -o "$WORK/demo" docs/demo.c "$LIBRARY" $LDFLAGS -pthread
    for _ in 1 2 3; do
        DBGMALLOC_OPTIONS="on_error=continue,exitcode=0,format=json,log=$WORK/logs/%p.jsonl" "$WORK/demo"
    done
    fails tools/dbgmalloc-report "$WORK/logs" >"$WORK/merged"
    cat "$WORK/merged"
    [[ $(grep -c 'demo.c:31: error: .*\[dbgmalloc:heap-overflow\]' "$WORK/merged") == 1 ]]
    grep 'demo.c:31: note: detected on free' "$WORK/merged"
    grep -x '  reported 3 times' "$WORK/merged"
}

check test_logs_of_a_run_are_merged
check python3 tests/report/check_merge.py
finish
