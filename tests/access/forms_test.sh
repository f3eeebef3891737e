# Access mode in both forms and at -O2, and how it starts and links.
# @needs access
. tests/harness/script.sh

CALL_FLAGS=$(tools/access-flags --calls $CC $CFLAGS)
RIG="$OUT/tests/harness/fault.o $OUT/tests/harness/host_support.o"
JUDGE=build/harness/spec_tool

# goes_as_planned NAME FLAGS...: every case of a fault program, built with other flags.
goes_as_planned() {
    local file=tests/access/$1.c
    local program=$WORK/$1 number options status

    shift
    $JUDGE applies "$FEATURES" $file || return 0
    $CC $CFLAGS -g -w "$@" -I$SOURCE -o $program $file $RIG $LIBRARY $LDFLAGS -pthread
    $JUDGE cases "$FEATURES" $file | while read -r _ number options; do
        status=0
        FAULT_CASE=$number DBGMALLOC_OPTIONS=$options $RUN $program >$program.out 2>&1 || status=$?
        [ $status != 134 ] || status=abort
        $JUDGE check "$FEATURES" $file $number $status <$program.out
    done
}

for name in globals bounds use_after_free structures pools uninit_reads uninstrumented_writes uninit_padding uninit_model; do
    check goes_as_planned $name -O0 $CALL_FLAGS
done
for name in uninit_padding uninit_scalar_uses bit_fields; do
    check goes_as_planned $name -O2 $ACCESS_FLAGS
done
for name in uninit_scalar_uses bit_fields; do
    check goes_as_planned $name -O2 $CALL_FLAGS
done
check goes_as_planned abandoned_frames -O2 $ACCESS_FLAGS
check goes_as_planned coroutines -O2 $ACCESS_FLAGS
check goes_as_planned bit_fields -Os $ACCESS_FLAGS

cat >$WORK/peek.c <<'END'
static int early;
int peek(const volatile char *byte) { return *byte + early; }
#ifdef EARLY
__attribute__((constructor(101))) static void first(void) { early = peek(""); }
#endif
END
cat >$WORK/main.c <<'END'
#include <stdlib.h>
#include "dbgmalloc.h"
int peek(const volatile char *byte);
int main(int argc, char **argv)
{
    char *name = getenv("UNWRITTEN") ? malloc(4) : calloc(1, 4);
    int letter = peek(argc > 2 ? (char *)0xdeadbeef : name + 2 + argc);

    free(name);
    return letter + !argv;
}
END

# mixed FLAGS...: a plain main.c, and peek.c with those flags.
mixed() {
    $CC $CFLAGS -g -I$SOURCE "$@" -c -o $WORK/peek.o $WORK/peek.c
    $CC $CFLAGS -g -I$SOURCE -o $WORK/mixed $WORK/peek.o $WORK/main.c $LIBRARY $LDFLAGS -pthread
}

finds_the_overflow() {
    $RUN $WORK/mixed
    fails $RUN $WORK/mixed overflow 2>$WORK/report
    grep 'peek.c:2: error: 1 byte read just past the end of a 4-byte block' $WORK/report
}

a_checked_file_needs_no_header() {
    mixed $ACCESS_FLAGS
    finds_the_overflow
    UNWRITTEN=1 DBGMALLOC_OPTIONS=uninit=reads fails $RUN $WORK/mixed 2>$WORK/report
    grep 'peek.c:2: warning: 1 byte read before initialisation, at offset 3' $WORK/report
}

a_constructor_may_run_before_the_librarys() {
    mixed $ACCESS_FLAGS -DEARLY -include dbgmalloc.h
    finds_the_overflow
}

a_wild_pointer_into_the_shadows_place_still_crashes() {
    mixed
    fails $RUN $WORK/mixed wild pointer 2>$WORK/report
    fails grep dbgmalloc $WORK/report
}

calls_need_no_address_space() {
    [ "$(ulimit -v 4000000 && tools/access-flags $CC $CFLAGS)" = "$CALL_FLAGS" ]
    mixed $CALL_FLAGS
    ulimit -v 200000
    export DBGMALLOC_OPTIONS=uninit=reads
    finds_the_overflow
}

inline_checks_say_why_they_cannot_start() {
    mixed $ACCESS_FLAGS -include dbgmalloc.h
    ulimit -v 200000
    fails $WORK/mixed 2>$WORK/report
    grep 'cannot map the shadow.*ulimit -v.*make access-flags FORM=calls' $WORK/report
}

the_library_may_have_the_flags_too() {
    $CC $CFLAGS -O0 -g -Wall -Wextra -Werror $ACCESS_FLAGS -I$SOURCE -include dbgmalloc.h \
        -o $WORK/mixed $WORK/peek.c $WORK/main.c $SOURCE/dbgmalloc.c $LDFLAGS -pthread
    finds_the_overflow
}

# ASan takes a stale frame for an overflow unless its own hook sees the longjmp.
asan_keeps_working_beside_the_hooks() {
    cat >$WORK/jump.c <<'END'
#include <stdlib.h>
#include "dbgmalloc.h"
static void *back[5];
static int clear(char *bytes, int size) { while (size--) bytes[size] = 0; return 0; }
static void leave(void) { char small[8]; clear(small, 8); __builtin_longjmp(back, 1); }
__attribute__((no_sanitize_address)) static int reuse(void) { char all[999]; return clear(all, 999); }
int main(int argc, char **argv)
{
    char local[4] = "";

    free(malloc(local[2 + argc] + 1));
    if (!__builtin_setjmp(back))
        leave();
    return reuse() + !argv;
}
END
    $CC $CFLAGS -O0 -fsanitize=address -I$SOURCE -o $WORK/jump $WORK/jump.c $LIBRARY $LDFLAGS -pthread
    export ASAN_OPTIONS=detect_leaks=0
    $WORK/jump
    fails $WORK/jump overflow 2>$WORK/report
    grep 'AddressSanitizer: stack-buffer-overflow' $WORK/report
}

the_decoder_agrees_with_objdump() {
    cc -w -o $WORK/lengths tests/access/support/instruction_lengths.c
    [ "$(objdump -dw $LIBRARY | $WORK/lengths)" -gt 10000 ]
}

check a_checked_file_needs_no_header
check a_constructor_may_run_before_the_librarys
check a_wild_pointer_into_the_shadows_place_still_crashes
check the_library_may_have_the_flags_too
if has_feature native; then
    check calls_need_no_address_space
fi
if has_feature native && [ "$ACCESS_FLAGS" != "$CALL_FLAGS" ]; then
    check inline_checks_say_why_they_cannot_start
fi
if has_feature x86_64 && has_feature glibc && has_feature dynamic && has_feature gcc; then
    check asan_keeps_working_beside_the_hooks
fi
if has_feature x86_64 && has_feature gnu && [[ $CFLAGS != *-flto* ]]; then
    check the_decoder_agrees_with_objdump
fi
if has_feature x86_64 && grep -qw avx2 /proc/cpuinfo; then
    check goes_as_planned uninit_scalar_uses -O2 -mavx2 $ACCESS_FLAGS
fi
finish
