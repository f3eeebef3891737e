/*
 * No checked call lets another task run inside Forbid() or Disable(). A report from such a call is
 * written at the next call outside, and a fatal error still ends the program.
 *
 * @portable
 * @case 1
 * @options on_error=continue
 * @expect section ended
 * @expect {again}: error: double free: * [dbgmalloc:double-free]
 * @status nonzero
 * @case 2
 * @expect {again}: error: double free: * [dbgmalloc:double-free]
 * @reject section ended
 */
#include "amiga_fault.h"

#define SECTION_COUNT 10

static volatile int should_stop;

static void allocate_until_stopped(void)
{
    SetTaskPri(FindTask(NULL), -1);
    while (!should_stop)
        FreeVec(AllocVec(64, MEMF_CLEAR));
}

/* The other task is nearly always inside a checked call when Delay() returns. */
static void allocate_while_other_task_does(void)
{
    int section;

    task_start(allocate_until_stopped);
    for (section = 0; section < SECTION_COUNT; section++) {
        ULONG dispatch_count;

        Delay(1);
        if (section % 2)
            Disable();
        else
            Forbid();
        dispatch_count = SysBase->DispCount;
        FreeMem(memset(AllocMem(32, MEMF_ANY), 0, 32), 32);
        REQUIRE(SysBase->DispCount == dispatch_count);
        if (section % 2)
            Enable();
        else
            Permit();
    }
    should_stop = 1;
    tasks_wait();
}

static void require_multitasking(void)
{
    REQUIRE(SysBase->TDNestCnt < 0 && SysBase->IDNestCnt < 0);
}

int main(void)
{
    int faulty = FAULTY;
    char *block = malloc(8);

    REQUIRE(atexit(require_multitasking) == 0);
    free(block);
    if (!faulty) {
        allocate_while_other_task_does();
        return 0;
    }
    Forbid();
    free(block); /* @at again */
    Permit();
    fault_print("section ended\n");
    free(malloc(1));
    return 0;
}
