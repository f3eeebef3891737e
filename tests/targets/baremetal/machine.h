/* The emulated machine, a Cortex-M3 or a 32-bit RISC-V. It communicates with the host by
   semihosting, and does not use libc. */
#ifndef MACHINE_H
#define MACHINE_H

#include <stddef.h>

/* The exit status that represents abort(). */
#define MACHINE_ABORTED 134

/* Addresses from machine.ld, with their CMSIS names. */
extern char __data_start__[], __bss_end__[], __StackTop[];

void machine_write(const char *text, size_t length);
void machine_print(const char *text);
void machine_print_number(unsigned long number);
void machine_exit(int status);
void machine_abort(void);
void machine_report_fault(void);
void machine_get_command_line(char *text, size_t size);

/* These functions mask and unmask interrupts. Calls may nest. */
void machine_lock(void);
void machine_unlock(void);

int machine_is_in_interrupt(void);

/* Calls `handler` from the timer interrupt every `ticks` ticks, each of 40 instructions. Stops the
   timer if `ticks` is 0. */
void machine_set_timer(unsigned long ticks, void (*handler)(void));

/* Returns the number of instructions that `function` executes, to within 40, under `qemu -icount
   shift=0`. */
unsigned long machine_count_instructions(void (*function)(void));

/* Returns a count of instructions with the same precision. Valid only inside that `function`. */
unsigned long machine_get_instruction_count(void);

/* Returns the number of bytes of stack that `function` uses. */
size_t machine_measure_stack(void (*function)(void));

/* Runs the program and returns its exit status. The weak default only calls main(). */
int machine_run(void);

#endif
