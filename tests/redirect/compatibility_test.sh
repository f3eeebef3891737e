# Code that a debug malloc's macros are apt to break must build with no warning, and use the checked
# heap, whether dbgmalloc.h comes before the system's headers or after them.
. tests/harness/script.sh

HAZARDS=tests/redirect/compatibility
FIRST="-include $SOURCE/dbgmalloc.h"
FORTIFIED='-O2 -D_FORTIFY_SOURCE=2'
! has_feature tcc || FORTIFIED=-O2
WARNINGS='-Wall -Werror'
has_feature tcc || WARNINGS+=' -Wextra -pedantic -Wcast-qual -Wundef'
! has_feature gcc || WARNINGS+=' -Wno-use-after-free -Wno-array-bounds -Wno-stringop-overflow'
! has_feature clang || WARNINGS+=' -Wno-strict-prototypes -Wno-deprecated-non-prototype'
library=$LIBRARY

# works COMPILER FILE FLAG...
works() {
    $1 $CFLAGS $WARNINGS -I"$SOURCE" "${@:3}" -o "$WORK/hazard" "$2" "$WORK/report_capture.o" "$library" \
        $LDFLAGS -pthread
    env PATH=/nowhere ${RUN:+"$(command -v ${RUN%% *})"} ${RUN:+${RUN#"${RUN%% *}"}} "$WORK/hazard" \
        >"$WORK/output" 2>"$WORK/errors" || { cat "$WORK/errors" && false; }
    fails grep . "$WORK/errors"
}

# all_work FLAG...
all_work() {
    for hazard in $HAZARDS/*.c; do
        check works "$CC" "$hazard" "$@"
    done
}

library_builds_under_the_header() {
    $CC $CFLAGS -O0 -DDBGMALLOC_NO_OPTIMIZE $FIRST -c -o "$WORK/library.o" "$SOURCE/dbgmalloc.c"
}

disabled_leaves_nothing() {
    $CC $CFLAGS $WARNINGS -std=c89 -DDBGMALLOC_DISABLE -I"$SOURCE" -o "$WORK/disabled" \
        tests/redirect/public_interface.c $LDFLAGS
    $RUN "$WORK/disabled"
}

$CC $CFLAGS -DDBGMALLOC_NO_SITES -I"$SOURCE" -c -o "$WORK/report_capture.o" tests/redirect/report_capture.c

all_work -O0 -std=c89
all_work $FORTIFIED
all_work $FORTIFIED $FIRST

if has_feature cxx; then
    check works "$CXX" $HAZARDS/standard_library.cpp -std=c++98 -O0 $FIRST
    check works "$CXX" $HAZARDS/standard_library.cpp -std=c++11 $FORTIFIED
    check works "$CXX" $HAZARDS/standard_library.cpp -std=c++23 $FORTIFIED $FIRST
    check works "$CXX" $HAZARDS/standard_library.cpp -std=c++26 -O2
fi

check works "$CC" tests/redirect/binding_only.c -std=gnu11 -DDBGMALLOC_NO_SITES -fno-builtin -w $FIRST

if has_feature c23; then
    check works "$CC" tests/redirect/c23.c -std=c23 -O0
    check works "$CC" tests/redirect/c23.c -std=c23 $FORTIFIED
    check works "$CC" tests/redirect/c23.c -std=gnu23 $FORTIFIED $FIRST
fi

# The plain C89 macros, which compilers without the pragma get.
if has_feature gnu; then
    for hazard in function_pointers evaluation optimiser; do
        check works "$CC" $HAZARDS/$hazard.c -std=c89 -U__PRAGMA_REDEFINE_EXTNAME -w
    done
fi

check disabled_leaves_nothing

check library_builds_under_the_header
library=$WORK/library.o
all_work -O0 $FIRST
finish
