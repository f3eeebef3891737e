/* The interface between machine.c and the file for each processor. */
#ifndef PROCESSOR_H
#define PROCESSOR_H

#include <stdint.h>

typedef void procedure(void);

/* Runs the constructors and the program. The processor's start-up code calls it. */
void machine_reset(void);

/* The number of machine_lock() calls that have no machine_unlock() yet. */
extern unsigned machine_lock_depth;

void call_semihosting(uintptr_t operation, const void *argument);

/* NULL unless the library has a shadow of the RAM. */
__attribute__((weak)) int dbgmalloc_skip_shadow_load(unsigned long *pc,
                                                     unsigned long fault_address);

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE void disable_interrupts(void)
{
#ifdef __riscv
    __asm__ volatile("csrci mstatus, 8" : : : "memory");
#else
    __asm__ volatile("cpsid i" : : : "memory");
#endif
}

ALWAYS_INLINE void enable_interrupts(void)
{
#ifdef __riscv
    __asm__ volatile("csrsi mstatus, 8" : : : "memory");
#else
    __asm__ volatile("cpsie i" : : : "memory");
#endif
}

ALWAYS_INLINE void *get_stack_pointer(void)
{
    void *stack_pointer;

#ifdef __riscv
    __asm__ volatile("mv %0, sp" : "=r"(stack_pointer));
#else
    __asm__ volatile("mov %0, sp" : "=r"(stack_pointer));
#endif
    return stack_pointer;
}

#endif
