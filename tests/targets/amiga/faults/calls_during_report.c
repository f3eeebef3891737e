/*
 * While a report waits for its output, a task in Forbid() makes its calls without waiting. Any other
 * task waits until the report is complete, and its calls are then checked.
 *
 * @portable
 * @options on_error=continue
 * @case 1
 * @expect {waited}: warning: 77 bytes in 1 block leaked [dbgmalloc:leak]
 * @status nonzero
 */
#include "amiga_fault.h"

static volatile int step;

static void call_during_report(void)
{
    ULONG dispatch_count;

    Forbid();
    dispatch_count = SysBase->DispCount;
    FreeVec(AllocVec(8, MEMF_ANY));
    step = SysBase->DispCount == dispatch_count ? 1 : -1;
    Permit();
    if (malloc(77)) /* @at waited */
        step++;
}

static void wait_in_output(const char *text, size_t length, void *context)
{
    (void)text;
    (void)length;
    (void)context;
    if (!step)
        task_start(call_during_report);
    do
        Delay(2);
    while (!step);
    REQUIRE(step == 1);
}

int main(void)
{
    char *block = malloc(8);

    free(block);
    if (FAULTY) {
        dbgmalloc_set_output(wait_in_output, NULL);
        free(block);
        dbgmalloc_set_output(NULL, NULL);
        tasks_wait();
        REQUIRE(step == 2);
    }
    return 0;
}
