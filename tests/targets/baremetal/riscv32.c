/* Start-up code, semihosting and timer of QEMU's 32-bit RISC-V `virt` board. */
#include "machine.h"
#include "processor.h"

enum {
    TIMER_INTERRUPT_MASK = 0x80,
    INSTRUCTIONS_PER_TICK = 40,
    INSTRUCTIONS_PER_TIME_UNIT = 100 /* 10 MHz, at one instruction per nanosecond */
};

#define TIMER_DEADLINE (*(volatile uint64_t *)0x02004000)
#define TIMER_TIME (*(volatile uint64_t *)0x0200bff8)

static procedure *tick_handler;
static unsigned long tick_period;
static volatile int is_in_interrupt;

void call_semihosting(uintptr_t operation, const void *argument)
{
    __asm__ volatile("mv a0, %0; mv a1, %1; .balign 16; .option push; .option norvc;"
                     "slli zero, zero, 31; ebreak; srai zero, zero, 7; .option pop"
                     :
                     : "r"(operation), "r"(argument)
                     : "a0", "a1", "memory");
}

void machine_set_timer(unsigned long ticks, void (*handler)(void))
{
    __asm__ volatile("csrc mie, %0" : : "r"(TIMER_INTERRUPT_MASK) : "memory");
    if (!ticks)
        return;
    tick_handler = handler;
    tick_period = ticks * INSTRUCTIONS_PER_TICK / INSTRUCTIONS_PER_TIME_UNIT;
    TIMER_DEADLINE = TIMER_TIME + tick_period;
    __asm__ volatile("csrs mie, %0" : : "r"(TIMER_INTERRUPT_MASK) : "memory");
}

unsigned long machine_get_instruction_count(void)
{
    unsigned long count;

    __asm__ volatile("rdinstret %0" : "=r"(count));
    return count;
}

unsigned long machine_count_instructions(void (*function)(void))
{
    unsigned long start = machine_get_instruction_count();

    function();
    return machine_get_instruction_count() - start;
}

int machine_is_in_interrupt(void)
{
    return is_in_interrupt;
}

static void handle_exception(void)
{
    unsigned long pc, fault_address;

    __asm__ volatile("csrr %0, mepc; csrr %1, mtval" : "=r"(pc), "=r"(fault_address));
    if (!dbgmalloc_skip_shadow_load || !dbgmalloc_skip_shadow_load(&pc, fault_address))
        machine_report_fault();
    __asm__ volatile("csrw mepc, %0" : : "r"(pc));
}

/* Counts as a lock, so that a nested machine_unlock() does not enable interrupts in the handler. */
__attribute__((interrupt, aligned(4))) void machine_handle_trap(void)
{
    long cause;

    __asm__ volatile("csrr %0, mcause" : "=r"(cause));
    if (cause >= 0) {
        handle_exception();
        return;
    }
    machine_lock_depth++;
    is_in_interrupt = 1;
    TIMER_DEADLINE = TIMER_TIME + tick_period;
    tick_handler();
    is_in_interrupt = 0;
    machine_lock_depth--;
}

/* picolibc's errno is thread-local. */
__asm__(".pushsection .vectors, \"ax\";"
        "la sp, __StackTop; la tp, machine_thread_data; la t0, machine_handle_trap; csrw mtvec, t0;"
        "csrsi mstatus, 8; j machine_reset; .popsection");
