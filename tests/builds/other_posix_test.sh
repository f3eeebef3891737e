# The code for POSIX systems that are not Linux, which has no call stacks and no leak scan. Hiding
# Linux from the compiler selects it; issetugid() is all that glibc lacks.
# @needs gnu glibc
. tests/harness/script.sh

NOT_LINUX='-O0 -U__linux__ -DDBGMALLOC_NO_OPTIMIZE -Dissetugid()=0'

builds_without_a_warning() {
    $CC $CFLAGS $NOT_LINUX -std=c89 -Wall -Wextra -pedantic -Werror -c -o "$WORK/library.o" \
        "$SOURCE/dbgmalloc.c"
}

reports_by_file_and_line() {
    $CC $CFLAGS $NOT_LINUX -w -I"$SOURCE" -o "$WORK/demo" docs/demo.c "$WORK/library.o" $LDFLAGS \
        -pthread
    DBGMALLOC_OPTIONS=on_error=continue,exitcode=0 $RUN "$WORK/demo" 2>"$WORK/err"
    grep '^docs/demo.c:[0-9]*: error: .*dbgmalloc:heap-overflow' "$WORK/err"
    grep '^docs/demo.c:[0-9]*: warning: .*dbgmalloc:leak' "$WORK/err"
}

check builds_without_a_warning
check reports_by_file_and_line
finish
