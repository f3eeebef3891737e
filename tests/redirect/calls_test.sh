# shellcheck shell=bash source-path=SCRIPTDIR/../..
# The binding of the calls in calls.def, under the flags that change their symbols.
# @needs calls
. tests/harness/script.sh

read -ra compiler <<<"$CC $CFLAGS"
read -ra link_flags <<<"$LDFLAGS -pthread"
read -ra emulator <<<"$RUN"

cat >"$WORK/freed.c" <<'END'
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
int main(int argc, char **argv)
{
    char *volatile text = strdup("42");
    struct stat status;
    int value;
    if (argc > 1)
        free(text);
    else if (fopen(text, "r") || !stat(text, &status) || strtol(text, 0, 0) != 42 ||
             sscanf(text, "%d", &value) != 1 || value != 42)
        return 1;
    else
        return free(text), 0;
    if (!strcmp(argv[1], "fopen"))
        return !fopen(text, "r");
    if (!strcmp(argv[1], "stat"))
        return stat(text, &status) + 1;
    if (!strcmp(argv[1], "strtol"))
        return strtol(text, 0, 0) == 1;
    return sscanf(text, "%d", &value) + 1;
}
END

# build_program ARGUMENT...: fails on any output of the compiler or the linker.
build_program() {
    "${compiler[@]}" -include "$SOURCE/dbgmalloc.h" -o "$WORK/program" "$@" "${link_flags[@]}" 2>&1 | tee "$WORK/warnings"
    fails grep . "$WORK/warnings"
}

# calls_are_checked ARGUMENT...
calls_are_checked() {
    build_program "$WORK/freed.c" "$@"
    "${emulator[@]}" "$WORK/program"
    for name in fopen stat strtol sscanf; do
        fails "${emulator[@]}" "$WORK/program" $name 2>"$WORK/report"
        grep "error: $name reads .*use-after-free" "$WORK/report"
    done
}

cat >"$WORK/own.c" <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
int stat(const char *path, struct stat *status) { return 11; }
long strtol(const char *text, char **end, int base) { return 12; }
int sscanf(const char *text, const char *format, ...) { return 13; }
double connect(double first, double second) { return first * second; }
int poll = 15;
END
cat >"$WORK/caller.c" <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
double connect(double first, double second);
extern int poll;
static int glob(void) { return 16; }
int main(void)
{
    struct stat status;
    int value;
    return stat("/", &status) != 11 || strtol("1", 0, 0) != 12 || sscanf("1", "%d", &value) != 13 ||
           connect(2, 7) != 14 || poll != 15 || glob() != 16;
}
END

# own_definitions_are_called FLAG...
own_definitions_are_called() {
    build_program -w "$@" "$WORK/caller.c" "$WORK/own.c" "$LIBRARY"
    "${emulator[@]}" "$WORK/program"
}

rows_agree_with_the_prototypes() {
    tests/redirect/call_prototypes.py >"$WORK/prototypes.cpp"
    $CXX -std=c++20 -w -fsyntax-only "$WORK/prototypes.cpp"
}

check calls_are_checked "$LIBRARY" -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
check calls_are_checked "$LIBRARY" -O2 -D_FORTIFY_SOURCE=2 -flto
check own_definitions_are_called
check own_definitions_are_called -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
if has_feature native && ! has_feature tsan; then
    # The aliases then also apply to the library's own calls.
    check calls_are_checked "$SOURCE/dbgmalloc.c" -O0 -DDBGMALLOC_NO_OPTIMIZE -D_FILE_OFFSET_BITS=64 -static
fi
if has_feature cxx; then
    check rows_agree_with_the_prototypes
fi
finish
