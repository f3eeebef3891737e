/* Vectors, semihosting and timer of QEMU's mps2-an385 board, a Cortex-M3. */
#include "machine.h"
#include "processor.h"

enum {
    TIMER_ENABLED = 5,
    TIMER_INTERRUPTS = 2,
    TIMER_MAX_RELOAD = 0xffffff,
    INSTRUCTIONS_PER_TICK = 40 /* 25 MHz, at one instruction per nanosecond */
};

struct timer {
    uint32_t control, reload, value;
};

#define TIMER ((volatile struct timer *)0xe000e010)

static procedure *tick_handler;

void call_semihosting(uintptr_t operation, const void *argument)
{
    __asm__ volatile("mov r0, %0; mov r1, %1; bkpt 0xab"
                     :
                     : "r"(operation), "r"(argument)
                     : "r0", "r1", "memory");
}

static void start_timer(uint32_t ticks, uint32_t control)
{
    TIMER->control = 0;
    TIMER->reload = ticks;
    TIMER->value = 0;
    TIMER->control = control;
}

void machine_set_timer(unsigned long ticks, void (*handler)(void))
{
    if (ticks)
        tick_handler = handler;
    start_timer(ticks, ticks ? TIMER_ENABLED | TIMER_INTERRUPTS : 0);
}

unsigned long machine_get_instruction_count(void)
{
    return (-TIMER->value & TIMER_MAX_RELOAD) * INSTRUCTIONS_PER_TICK;
}

unsigned long machine_count_instructions(void (*function)(void))
{
    start_timer(TIMER_MAX_RELOAD, TIMER_ENABLED);
    function();
    return machine_get_instruction_count();
}

int machine_is_in_interrupt(void)
{
    int exception_number;

    __asm__ volatile("mrs %0, ipsr" : "=r"(exception_number));
    return exception_number != 0;
}

static void report_fault(void)
{
    machine_report_fault();
}

#define FAULT_STATUS (*(volatile uint32_t *)0xe000ed28)
#define BUS_FAULT_ADDRESS (*(volatile uint32_t *)0xe000ed38)
#define PRECISE_BUS_FAULT 0x8200

__attribute__((used)) void handle_hard_fault(unsigned long *frame)
{
    if (FAULT_STATUS != PRECISE_BUS_FAULT || !dbgmalloc_skip_shadow_load ||
        !dbgmalloc_skip_shadow_load(&frame[6], BUS_FAULT_ADDRESS))
        machine_report_fault();
    FAULT_STATUS = PRECISE_BUS_FAULT;
}

/* Passes the exception frame, which is on the stack that was active. */
__attribute__((naked)) static void HardFault_Handler(void)
{
    __asm__("tst lr, #4; ite eq; mrseq r0, msp; mrsne r0, psp; b handle_hard_fault");
}

static void call_tick_handler(void)
{
    tick_handler();
}

/* A kernel or a test can override these handlers, which have their CMSIS names. */
void SVC_Handler(void) __attribute__((weak, alias("report_fault")));
void PendSV_Handler(void) __attribute__((weak, alias("report_fault")));
void SysTick_Handler(void) __attribute__((weak, alias("call_tick_handler")));

__attribute__((section(".vectors"), used)) static procedure *const vectors[] = {
    (procedure *)__StackTop, machine_reset,         report_fault,   HardFault_Handler,
    [11] = SVC_Handler,      [14] = PendSV_Handler, SysTick_Handler};
