# shellcheck shell=bash source-path=SCRIPTDIR/../..
# The whole public interface compiles and works, with and without DBGMALLOC_DISABLE.
. tests/harness/script.sh

PROGRAM=tests/redirect/public_interface.c
read -ra c_compiler <<<"$CC $CFLAGS"
read -ra cxx_compiler <<<"$CXX $CFLAGS"
read -ra link_flags <<<"$LDFLAGS -pthread"
read -ra emulator <<<"$RUN"

# The Amiga's own tests call the functions that exist only there.
program_calls_every_function() {
    sed '/^#ifdef DBGMALLOC_AMIGA/,/^#endif/d' dbgmalloc.h | grep -o 'dbgmalloc_[a-z_]*(' | sort -u >"$WORK/declared"
    grep -o 'dbgmalloc_[a-z_]*(' $PROGRAM | sort -u | diff "$WORK/declared" -
}

# program_passes COMPILER_AND_ARGUMENTS...
program_passes() {
    "$@" -Wall -Wextra -Wshadow -Werror -I"$SOURCE" -o "$WORK/program" "${link_flags[@]}"
    "${emulator[@]}" "$WORK/program"
}

check program_calls_every_function
check program_passes "${c_compiler[@]}" -std=c89 $PROGRAM "$LIBRARY"
check program_passes "${c_compiler[@]}" -std=c89 -DDBGMALLOC_DISABLE $PROGRAM
if has_feature cxx; then
    check program_passes "${cxx_compiler[@]}" -DDBGMALLOC_DISABLE -x c++ $PROGRAM
fi
finish
