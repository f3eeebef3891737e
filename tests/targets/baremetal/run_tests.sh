#!/bin/bash
# `make test-baremetal`: runs the fault programs on the emulated $PROCESSOR, and measures the port.
. tests/harness/script.sh
. tests/targets/baremetal/machine.sh

HERE=tests/targets/baremetal
FLASH_BUDGET=10240
RAM_BUDGET=512
BLOCK_BUDGET=32
LOCK_HOLD_BUDGET=1500

FEATURES="bare access gcc gnu $PROCESSOR"
ACCESS_FLAGS=$(tools/access-flags $CC)

# builds PROGRAM FILE FLAG...
builds() {
    rm -f "$WORK/$1.elf"
    eval "link $1 -O0 -g -w $2 $("$SPEC_TOOL" flags "$FEATURES" "$2") ${*:3} $WORK/target_support.o $WORK/fault.o" \
        "$WORK/with_assertions.o"
}

first_kind() {
    grep -m1 -o '\[dbgmalloc:[a-z-]*]' "$WORK/$1.out" || true
}

# finds_the_same FILE CASE OPTIONS: access mode finds a fault sooner, so only its kind is the same.
finds_the_same() {
    emulate access "$2 $3" | tee "$WORK/access.out"
    [ "$(first_kind access)" = "$(first_kind plain)" ]
}

test_program() {
    local file number options plain=
    "$SPEC_TOOL" applies "$FEATURES" "$1" || return 0
    builds plain "$1"
    grep -q ACCESS_FLAGS "$1" || plain=yes
    [ -z "$plain" ] || builds access "$1" "$ACCESS_FLAGS"
    while read -r file number options; do
        check runs_as_planned plain "$file" "$number" "$options"
        if [ -n "$plain" ] && [ "$number" = 0 ]; then
            check runs_as_planned access "$file" 0 "$options"
        elif [ -n "$plain" ] && [ -n "$(first_kind plain)" ]; then
            check finds_the_same "$file" "$number" "$options"
        fi
    done < <("$SPEC_TOOL" cases "$FEATURES" "$1")
}

# sizes PROGRAM: prints its flash and its RAM.
sizes() {
    "$TOOL_PREFIX"size "$WORK/$1.elf" | awk 'NR == 2 { print $1 + $2, $2 + $3 }'
}

# within TEXT FIGURE BUDGET: the budgets are for the Cortex-M3.
within() {
    if [ "$PROCESSOR" != cortex-m3 ]; then
        echo "$1: $2 bytes"
        return
    fi
    echo "$1: $2 bytes, of a budget of $3"
    check test "$2" -le "$3"
}

needs_no_system() {
    fails grep -Ew '_?(atexit|_aeabi_read_tp|impure_ptr|_errno|malloc|sbrk|write|abort)' \
        <("$TOOL_PREFIX"nm "$WORK/budget.elf")
}

measure_size() {
    local flash ram empty_flash empty_ram
    link empty $SMALL $HERE/baseline.c
    link budget $SMALL $HERE/budget.c "$WORK/dbgmalloc.o"
    read -r empty_flash empty_ram < <(sizes empty)
    read -r flash ram < <(sizes budget)
    check runs_as_planned budget $HERE/budget.c 1 ""
    check needs_no_system
    within flash $((flash - empty_flash)) $FLASH_BUDGET
    within "static RAM" $((ram - empty_ram)) $RAM_BUDGET
}

measure_capacity() {
    local -A figures
    local name figure
    link capacity $SMALL -fno-builtin $HERE/capacity.c "$WORK/dbgmalloc.o"
    while read -r name figure; do figures[$name]=$figure; done < <(emulate capacity 0)
    within "each block, beyond alignment" "${figures[overhead]}" $BLOCK_BUDGET
    echo "an 8 KB heap holds ${figures[blocks]} blocks of 16 bytes, or one of ${figures[largest]}"
    [ "$PROCESSOR" != cortex-m3 ] || check test "${figures[blocks]}" -ge 150 -a "${figures[largest]}" -ge 7000
}

# measure_lock_hold TEXT FLAG...
measure_lock_hold() {
    local hold
    link latency $SMALL -fno-builtin "${@:2}" $HERE/latency.c "$WORK/dbgmalloc.o"
    hold=$(emulate latency 0)
    echo "longest hold of the lock, with $1: $hold instructions, of a budget of $LOCK_HOLD_BUDGET"
    check test "$hold" -gt 0 -a "$hold" -le $LOCK_HOLD_BUDGET
}

measure_speed() {
    link speed $SMALL tests/bench/baremetal.c "$WORK/dbgmalloc.o"
    check eval 'emulate speed 0 >"$WORK/speed.out"'
    grep -o '^ *\(live\|instructions\|bytes\) .*' "$WORK/speed.out"
}

$CC $SMALL -std=c89 $WARNINGS -Werror -c -o "$WORK/dbgmalloc.o" "$SOURCE/dbgmalloc.c" || exit
$CC $SMALL -std=c89 $WARNINGS -Werror "$ASSERTION_FLAGS" -c -o "$WORK/with_assertions.o" \
    "$SOURCE/dbgmalloc.c" || exit
build_machine || exit
for file in $HERE/target_support.c tests/harness/fault.c; do
    $CC $SMALL -Wall -Wextra -I"$SOURCE" -c -o "$WORK/$(basename "$file" .c).o" "$file" || exit
done
for file in $HERE/faults/*.c; do
    check "$SPEC_TOOL" applies "$FEATURES cortex-m3 riscv32" "$file"
done
for file in $(grep -l @portable tests/*/*.c) $HERE/faults/*.c; do
    case $file in *"${ONLY-}"*) test_program "$file" ;; esac
done
echo "on $PROCESSOR:"
measure_size
measure_capacity
measure_lock_hold "a region"
measure_lock_hold "an allocator" -DUSE_ALLOCATOR
measure_speed
finish
