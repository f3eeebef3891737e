# What the scripts here source: builds test_program.c, and goes to $WORK.
. tests/harness/script.sh
FIXTURES=$ROOT/tests/report/fixtures

# build NAME: makes $WORK/NAME from tests/report/support/NAME.c.
build() {
    (cd "$ROOT" && $CC $CFLAGS -O0 -g -w -I"$SOURCE" -o "$WORK/$1" "tests/report/support/$1.c" \
        "$OUT/tests/harness/fault.o" "$OUT/tests/harness/host_support.o" "$LIBRARY" $LDFLAGS -pthread)
}

# run STATUS OPTIONS [STEP...]: runs the subject, leaving its output in `out` and `err`.
run() {
    local status=0
    DBGMALLOC_OPTIONS=$2 timeout 60 $RUN ./test_program "${@:3}" >out 2>err || status=$?
    cat err
    [ $status = "$1" ]
}
ABORT=134

# lines COUNT PATTERN [FILE]: exactly so many lines match.
lines() {
    [ "$(grep -c -e "$2" "${3:-err}")" = "$1" ]
}

# at LABEL: the file:line of a label in test_program.c.
at() {
    echo "tests/report/support/test_program.c:$(grep -n "@at $1 " "$ROOT/tests/report/support/test_program.c" | cut -d: -f1)"
}

build test_program
cd "$WORK" || exit
