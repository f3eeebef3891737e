/*
 * An error in a task that is not a process is reported on the serial port. An error in a second
 * process is reported on the main process's stream. The main process then exits at its next library
 * call.
 *
 * @portable
 * @reject continued
 * @case 1
 * @expect serial: {free}: error: double free: * [dbgmalloc:double-free]
 * @case 2
 * Runner: keeps memory
 * @expect {free}: error: double free: * [dbgmalloc:double-free]
 */
#include "amiga_fault.h"

static int faulty;

static void free_in_task(void)
{
    char *block = malloc(8);

    free(block);
    if (faulty)
        free(block); /* @at free */
}

int main(void)
{
    faulty = FAULTY;
    if (faulty == 2)
        process_start(free_in_task);
    else
        task_start(free_in_task);
    Wait(TASK_DONE | SIGBREAKF_CTRL_C);
    free(malloc(1));
    if (faulty)
        fault_print("continued\n");
    tasks_wait();
    return 0;
}
