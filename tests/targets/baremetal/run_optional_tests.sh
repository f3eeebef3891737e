#!/bin/bash
# Part of `make test-baremetal`: tests the features that a macro enables on the emulated $PROCESSOR,
# and prints what each costs.
# shellcheck disable=SC2086 # CC and the flags are lists of words.
. tests/harness/script.sh
. tests/targets/baremetal/machine.sh

HERE=tests/targets/baremetal
FEATURES="bare access gcc gnu callers ram_shadow $PROCESSOR"
if [ "$PROCESSOR" = cortex-m3 ]; then
    UNWIND_FLAGS="-DDBGMALLOC_UNWIND_TABLES -funwind-tables $NO_EXCEPTION_FLAGS"
else
    UNWIND_FLAGS="-DDBGMALLOC_FRAME_POINTERS -fno-omit-frame-pointer"
fi
ALL_FLAGS="-DDBGMALLOC_CALLERS=4 $UNWIND_FLAGS -DDBGMALLOC_LEAK_SCAN $RAM_FLAGS"

# build_library NAME FLAG...
build_library() {
    $CC $SMALL -std=c89 $WARNINGS -Werror "${@:2}" -c -o "$WORK/$1.o" "$SOURCE/dbgmalloc.c"
}

build_test() {
    rm -f "$WORK/test.elf"
    eval "link test -O0 -g -w $ALL_FLAGS $1 $("$SPEC_TOOL" flags "$FEATURES" "$1")" \
        "$WORK/target_support.o $WORK/fault.o $WORK/library.o"
}

# run_tests FILE...
run_tests() {
    local file
    for file; do
        if [[ $file == *"${ONLY-}"* ]] && "$SPEC_TOOL" applies "$FEATURES" "$file"; then
            check build_test "$file"
            run_cases test "$file"
        fi
    done
}

# Prints the log of call_stacks.c as a terminal program records it: with time stamps and CRLF.
record_serial_log() {
    build_test $HERE/optional/call_stacks.c
    echo 'reset at 0x100: note this'
    { emulate test "1 $1" || true; } | sed 's/^/[12:00:01] /; s/$/\r/'
}

# report_has STATUS PATTERN ARGUMENT...
report_has() {
    local status=0
    tools/dbgmalloc-report "${@:3}" >"$WORK/report.out" 2>&1 || status=$?
    cat "$WORK/report.out"
    [ $status = "$1" ] && grep -qE "$2" "$WORK/report.out"
}

test_report_symbolizes_text_log() {
    local elf=(--elf "$WORK/test.elf") line
    line=$(grep -n '@at large' $HERE/optional/call_stacks.c | cut -d: -f1)
    record_serial_log '' >"$WORK/serial.log"
    report_has 1 "^\[12:00:01] $HERE/optional/call_stacks.c:$line: note:   called from call_from_large_frame$" \
        "${elf[@]}" - <"$WORK/serial.log"
    grep -x 'reset at 0x100: note this' "$WORK/report.out"
    report_has 1 '"name": "call_from_large_frame"' "${elf[@]}" --format=sarif "$WORK/serial.log"
    report_has 1 'failures="1"' "${elf[@]}" --format=junit "$WORK/serial.log"
    report_has 0 '^no reports$' "${elf[@]}" - <<<'no reports'
    report_has 1 'no source line for 1 of' "${elf[@]}" - <<<'0x7000: error: text [dbgmalloc:overlap]'
    report_has 2 'cannot read missing.log' "${elf[@]}" missing.log
    report_has 2 'cannot find missing-tool' "${elf[@]}" --addr2line=missing-tool "$WORK/serial.log"
    report_has 2 'not an ELF file' --elf "$WORK/serial.log" "$WORK/serial.log"
    head -c 100 "$WORK/test.elf" >"$WORK/short.elf"
    report_has 2 'truncated' --elf "$WORK/short.elf" "$WORK/serial.log"
}

test_report_symbolizes_json_log() {
    record_serial_log format=json >"$WORK/serial.log"
    report_has 1 'called from call_from_large_frame' --elf "$WORK/test.elf" --format=junit "$WORK/serial.log"
}

# An Amiga program's log has offsets in its sections.
test_report_symbolizes_hunk_offsets() {
    local address
    address=$("$TOOL_PREFIX"nm "$WORK/test.elf" | awk '$3 == "release_block" { print "0x" $1 }')
    printf 'hunk0+0x%x: note: freed here\n' $((address - FLASH_START)) >"$WORK/amiga.log"
    report_has 0 'call_stacks.c:[0-9]+: note: freed in release_block$' --elf "$WORK/test.elf" "$WORK/amiga.log"
}

# Prints the flash and the RAM of a program.
get_sizes() {
    "$TOOL_PREFIX"size "$WORK/$1.elf" | awk 'NR == 2 { print $1 + $2, $2 + $3 }'
}

# measure_feature LABEL FLAG...: the first call measures the library without any feature.
measure_feature() {
    local flash ram
    build_library measured "${@:2}"
    link size $SMALL "${@:2}" $HERE/budget.c "$WORK/measured.o"
    link speed $SMALL "${@:2}" $HERE/feature_cost.c "$WORK/measured.o"
    read -r flash ram < <(get_sizes size)
    : "${base_flash:=$flash}" "${base_ram:=$ram}"
    echo "$1: +$((flash - base_flash)) bytes of flash, +$((ram - base_ram)) of RAM; $(emulate speed 0)"
}

test_lock_holds_are_short() {
    build_library measured $ALL_FLAGS
    link latency $SMALL $ALL_FLAGS $HERE/latency.c "$WORK/measured.o"
    emulate latency 0 >"$WORK/latency.out"
    [ "$(cat "$WORK/latency.out")" -le 1500 ]
}

build_library library $ALL_FLAGS "$ASSERTION_FLAGS" && build_machine || exit
for file in $HERE/target_support.c tests/harness/fault.c; do
    $CC $SMALL $ALL_FLAGS -I"$SOURCE" -c -o "$WORK/$(basename "$file" .c).o" "$file" || exit
done
run_tests "$HERE"/optional/*.c "$HERE"/faults/{interrupts,wrapper_sites}.c
check test_report_symbolizes_text_log
check test_report_symbolizes_json_log
check test_report_symbolizes_hunk_offsets
for form in '' --calls; do
    # shellcheck disable=SC2034 # The tests' @flags use it.
    ACCESS_FLAGS=$(tools/access-flags $form $CC $RAM_FLAGS)
    run_tests "$HERE"/shadow/*.c tests/access/*.c
done
if [ -z "${ONLY-}" ] || [ "$ONLY" = costs ]; then
    echo "on $PROCESSOR, with optional features:"
    check test_lock_holds_are_short
    echo "longest hold of the lock, with all: $(cat "$WORK/latency.out") instructions"
    measure_feature none
    measure_feature 'task names' -DDBGMALLOC_CALLERS=1
    measure_feature 'three callers' -DDBGMALLOC_CALLERS=4 $UNWIND_FLAGS
    measure_feature 'leak scan' -DDBGMALLOC_LEAK_SCAN
    measure_feature 'RAM shadow' $RAM_FLAGS
fi
finish
