#!/bin/bash
# `make test-freertos`: runs fault programs under the FreeRTOS kernel in $KERNEL, on an emulated
# Cortex-M3. Each runs in heap mode with dbgmalloc_freertos.h, and with everything in access mode.
# shellcheck disable=SC2086 # CC and the flags are lists of words.
PROCESSOR=cortex-m3
. tests/harness/script.sh
. tests/targets/baremetal/machine.sh

HERE=tests/targets/freertos
KERNEL_PORT=$KERNEL/portable/GCC/ARM_CM3
FLAGS="-g -DDBGMALLOC_CALLERS=4 -DDBGMALLOC_UNWIND_TABLES -funwind-tables -DDBGMALLOC_LEAK_SCAN
    -I$SOURCE -I$HERE -Iport/freertos -isystem $KERNEL/include -isystem $KERNEL_PORT"

# compile DIRECTORY FILE FLAG...
compile() {
    mkdir -p "$WORK/$1"
    $CC $SMALL $FLAGS "${@:3}" -c -o "$WORK/$1/$(basename "$2" .c).o" "$2"
}

# build_kernel MODE FLAG...: keeps every caller's frame, so that the tests can expect its line.
build_kernel() {
    local file
    for file in "$KERNEL"/{event_groups,list,queue,tasks,timers}.c "$KERNEL_PORT/port.c"; do
        compile "$1" "$file" -fno-optimize-sibling-calls "${@:2}" || return
    done
    compile "$1" port/freertos/heap_dbgmalloc.c -std=c99 -Wall -Wextra -pedantic -Werror "${@:2}"
}

# build_test MODE FILE FLAG...
build_test() {
    local own_flags
    own_flags=$("$SPEC_TOOL" flags "$FEATURES" "$2")
    rm -f "$WORK/test.elf"
    link test -O0 -w $FLAGS "$NO_EXCEPTION_FLAGS" $own_flags "${@:2}" "$WORK"/{common,"$1"}/*.o
}

# run_tests MODE FLAG...
run_tests() {
    local file
    for file in "$HERE"/faults/*.c; do
        if [[ $file == *"${ONLY-}"* ]] && "$SPEC_TOOL" applies "$FEATURES" "$file"; then
            check build_test "$1" "$file" "${@:2}"
            run_cases test "$file"
        fi
    done
}

build_machine &&
    compile common $HERE/support.c -Wall -Wextra -Werror &&
    compile common tests/harness/fault.c || exit

FEATURES="bare gcc gnu"
compile heap "$SOURCE/dbgmalloc.c" "$ASSERTION_FLAGS" && build_kernel heap || exit
run_tests heap

FEATURES="$FEATURES access"
ACCESS_FLAGS=$(tools/access-flags $CC $RAM_FLAGS)
compile access "$SOURCE/dbgmalloc.c" "$ASSERTION_FLAGS" $RAM_FLAGS &&
    build_kernel access $ACCESS_FLAGS || exit
run_tests access $ACCESS_FLAGS -DWITHOUT_KERNEL_MACROS
finish
