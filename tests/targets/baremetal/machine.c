/* The parts of the emulated machine that do not depend on the processor. */
#include "machine.h"
#include "processor.h"

#include <stdint.h>

enum {
    SYS_WRITEC = 0x03,
    SYS_GET_CMDLINE = 0x15,
    SYS_EXIT_EXTENDED = 0x20,
    APPLICATION_EXIT = 0x20026
};

enum {
    EXIT_CRASHED = 139,
    STACK_WORDS = 2048,
    STACK_FILL_PATTERN = 0x5a7ac4ed
};

extern procedure *const machine_constructors[], *const machine_constructors_end[];
int main(void);

unsigned machine_lock_depth;

void machine_write(const char *text, size_t length)
{
    while (length--)
        call_semihosting(SYS_WRITEC, text++);
}

void machine_print(const char *text)
{
    while (*text)
        call_semihosting(SYS_WRITEC, text++);
}

void machine_print_number(unsigned long number)
{
    unsigned long divisor = 1;

    while (number / divisor >= 10)
        divisor *= 10;
    for (; divisor; divisor /= 10)
        machine_write(&"0123456789"[number / divisor % 10], 1);
}

void machine_exit(int status)
{
    const uintptr_t reason[] = {APPLICATION_EXIT, (uintptr_t)status};

    call_semihosting(SYS_EXIT_EXTENDED, reason);
}

void machine_abort(void)
{
    machine_exit(MACHINE_ABORTED);
}

void machine_get_command_line(char *text, size_t size)
{
    uintptr_t buffer[] = {(uintptr_t)text, size};

    call_semihosting(SYS_GET_CMDLINE, buffer);
}

void machine_lock(void)
{
    disable_interrupts();
    machine_lock_depth++;
}

void machine_unlock(void)
{
    if (!--machine_lock_depth)
        enable_interrupts();
}

size_t machine_measure_stack(void (*function)(void))
{
    volatile uint32_t *top = get_stack_pointer();
    int depth;

    for (depth = STACK_WORDS; depth; depth--)
        top[-depth] = STACK_FILL_PATTERN;
    function();
    for (depth = STACK_WORDS; depth && top[-depth] == STACK_FILL_PATTERN; depth--) {
    }
    return (size_t)depth * sizeof *top;
}

__attribute__((weak)) int machine_run(void)
{
    return main();
}

void machine_reset(void)
{
    for (procedure *const *next = machine_constructors; next < machine_constructors_end; next++)
        (*next)();
    machine_exit(machine_run());
}

void machine_report_fault(void)
{
    machine_print("the processor faulted\n");
    machine_exit(EXIT_CRASHED);
}
