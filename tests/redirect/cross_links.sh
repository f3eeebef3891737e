# shellcheck shell=bash source-path=SCRIPTDIR/../..
# Compiles and links for the systems that cannot be run here, and inspects the objects' symbols.
. tests/harness/script.sh
. tests/redirect/symbols.sh

NM=llvm-nm-22
read -ra strict_flags <<<"$WARNINGS -Werror"

compile() {
    "$ZIG" cc -target "$target" -fno-sanitize=undefined -fno-stack-protector -g0 -I"$SOURCE" "$@"
}

# library_builds NAME FLAG...
library_builds() {
    compile -O0 "${@:2}" -c -o "$WORK/$target-$1.o" "$SOURCE/dbgmalloc.c"
    defines_every_wrapper "$WORK/$target-$1.o" compile
}

# Under `-include dbgmalloc.h` the library must call the same libc functions, not its own wrappers.
forced_include_keeps_libc_calls() {
    list_symbols "$WORK/$target-plain.o" --undefined-only >"$WORK/plain"
    list_symbols "$WORK/$target-forced.o" --undefined-only >"$WORK/forced"
    diff "$WORK/plain" "$WORK/forced"
}

# every_call_is_redirected FLAG...: the object refers to each wrapper, and to no libc function.
every_call_is_redirected() {
    compile -w "$@" -c -o "$WORK/program.o" tests/redirect/every_function.c
    has_wrapper_symbols "$WORK/program.o" --undefined-only compile
    list_symbols "$WORK/program.o" --undefined-only >"$WORK/undefined"
    fails grep -v '^dbgmalloc_' "$WORK/undefined"
    compile -o "$WORK/program" "$WORK/program.o" "$WORK/$target-plain.o" -pthread
}

# cxx_calls_are_redirected FLAG...: no relocation refers to a redirected function of libc.
cxx_calls_are_redirected() {
    "$ZIG" c++ -target "$target" -fno-sanitize=undefined -w -O0 -I"$SOURCE" "$@" -c \
        -o "$WORK/cxx.o" tests/redirect/std_namespace.cpp
    llvm-objdump-22 -r "$WORK/cxx.o" | awk '{ print $NF }' |
        sed 's/[-+$].*//; s/^_*//; s/_siginfo$//' | sort -u >"$WORK/referenced"
    grep -x dbgmalloc_free "$WORK/referenced"
    list_redirected compile >"$WORK/redirected"
    fails grep -xFf "$WORK/redirected" "$WORK/referenced"
}

static_function_keeps_its_name() {
    compile -O0 -c -o "$WORK/own_send.o" tests/redirect/own_send.c
    "$NM" "$WORK/own_send.o" | grep -E ' t _?send$'
}

# small_target_defines_every_wrapper COMPILER...
small_target_defines_every_wrapper() {
    "$@" -c -o "$WORK/small.o" "$SOURCE/dbgmalloc.c"
    defines_every_wrapper "$WORK/small.o" "$@"
}

# on TARGET COMMAND...: puts the target in the name of a failed check.
on() {
    target=$1
    "${@:2}"
}

for system in aarch64-macos x86_64-freebsd x86_64-netbsd; do
    check on $system library_builds plain -std=c89 -D_POSIX_C_SOURCE=200809L -D_FORTIFY_SOURCE=0 \
        "${strict_flags[@]}"
    check on $system library_builds forced -include dbgmalloc.h
    check on $system forced_include_keeps_libc_calls
    check on $system every_call_is_redirected -O0
    check on $system every_call_is_redirected -O2 -D_FORTIFY_SOURCE=2
    check on $system every_call_is_redirected -O0 -include dbgmalloc.h
    check on $system every_call_is_redirected -O2 -D_FORTIFY_SOURCE=2 -include dbgmalloc.h
    check on $system cxx_calls_are_redirected
    check on $system cxx_calls_are_redirected -include dbgmalloc.h
    check on $system static_function_keeps_its_name
done

check small_target_defines_every_wrapper arm-none-eabi-gcc
check small_target_defines_every_wrapper arm-none-eabi-gcc -DDBGMALLOC_STDIO
check small_target_defines_every_wrapper "$AMIGA_CC"
finish
