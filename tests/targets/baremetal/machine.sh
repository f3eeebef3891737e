# Builds and runs programs for the emulated $PROCESSOR. Source it after tests/harness/script.sh.
# shellcheck disable=SC2086 # CC and SMALL are lists of words.

MACHINE_DIRECTORY=tests/targets/baremetal
SMALL="-Os -ffunction-sections -fdata-sections"
# Without these, -funwind-tables links libgcc's exception handling.
# shellcheck disable=SC2034 # for the scripts that source this one
NO_EXCEPTION_FLAGS=-Wl,--defsym=__aeabi_unwind_cpp_pr0=0,--defsym=__aeabi_unwind_cpp_pr1=0

if [ "$PROCESSOR" = cortex-m3 ]; then
    TOOL_PREFIX=arm-none-eabi-
    CC="${TOOL_PREFIX}gcc -mcpu=cortex-m3 -mthumb --specs=nano.specs"
    EMULATOR=(qemu-system-arm -M mps2-an385)
    FLASH_START=0 RAM_START=0x20000000
else
    TOOL_PREFIX=riscv64-unknown-elf-
    CC="${TOOL_PREFIX}gcc -march=rv32imac -mabi=ilp32 -misa-spec=2.2 --specs=picolibc.specs"
    EMULATOR=(qemu-system-riscv32 -M virt -bios none -m 16M)
    FLASH_START=0x80000000 RAM_START=0x80400000
fi

# shellcheck disable=SC2034 # for the scripts that source this one
RAM_FLAGS="-DDBGMALLOC_RAM_START=$RAM_START -DDBGMALLOC_RAM_SIZE=0x400000"

build_machine() {
    $CC $SMALL -Wall -Wextra -c -o "$WORK/machine.o" $MACHINE_DIRECTORY/machine.c &&
        $CC $SMALL -Wall -Wextra -c -o "$WORK/processor.o" "$MACHINE_DIRECTORY/$PROCESSOR.c"
}

# link PROGRAM ARGUMENT...: there is no start-up file, and no system call for libc to reach.
link() {
    $CC -I"$SOURCE" -nostartfiles -T $MACHINE_DIRECTORY/machine.ld -o "$WORK/$1.elf" \
        -Wl,--no-warn-rwx-segments \
        -Wl,--gc-sections,--defsym=machine_flash=$FLASH_START,--defsym=machine_ram=$RAM_START \
        "${@:2}" "$WORK/machine.o" "$WORK/processor.o"
}

# emulate PROGRAM COMMAND_LINE
emulate() {
    timeout 30 "${EMULATOR[@]}" -icount shift=0,sleep=off -nodefaults -display none \
        -chardev stdio,id=console -kernel "$WORK/$1.elf" \
        -semihosting-config "enable=on,target=native,chardev=console,arg=${2//,/,,}" \
        </dev/null 2> >(grep -v 'has no peer' >&2)
}

# A load or store has no macro to note its site, so its report starts with an address in the code.
with_lines() {
    local line location
    while IFS= read -r line; do
        if [[ $line == 0x*:* ]]; then
            location=$("$TOOL_PREFIX"addr2line -e "$WORK/$1.elf" "${line%%:*}")
            location=${location#"$ROOT/"}
            line=${location% (*}:${line#*:}
        fi
        printf '%s\n' "$line"
    done <"$WORK/$1.out"
}

# runs_as_planned PROGRAM FILE CASE OPTIONS
runs_as_planned() {
    local status=0
    emulate "$1" "$3 $4" >"$WORK/$1.out" || status=$?
    with_lines "$1" | "$SPEC_TOOL" check "$FEATURES" "$2" "$3" "${status/134/abort}"
}

# run_cases PROGRAM FILE: checks each case of the fault program FILE, which is built as PROGRAM.
run_cases() {
    local file number options
    while read -r file number options; do
        check runs_as_planned "$1" "$file" "$number" "$options"
    done < <("$SPEC_TOOL" cases "$FEATURES" "$2")
}
