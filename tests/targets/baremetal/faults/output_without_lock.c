/*
 * Output runs without the lock, so a driver can wait for an interrupt. The handler of that interrupt
 * allocates, and reuses the reported block, which does not change the report.
 *
 * @portable
 * @case 1
 * @expect {again}: error: double free: free of a freed 24-byte block [dbgmalloc:double-free]
 * @expect {free}: note: freed*
 * @expect {allocation}: note: allocated*
 * @case 2
 * @expect {allocation}: warning: 24 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {second}: warning: 8 bytes in 1 block leaked [dbgmalloc:leak]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../board.h"

static char heap[4 << 10];
static volatile int is_transmitting;
static char *volatile freed_by_handler;

static void on_tick(void)
{
    if (!is_transmitting)
        return;
    free(freed_by_handler);
    freed_by_handler = NULL;
    for (size_t round = 0; round < 200; round++) {
        void *block = malloc(round % 2 ? 7 : 23);

        REQUIRE(block);
        free(block);
    }
    is_transmitting = 0;
}

static void write_after_interrupt(const char *text, size_t length)
{
    is_transmitting = 1;
    for (long spin_count = 0; is_transmitting; spin_count++)
        REQUIRE(spin_count < 100000);
    machine_write(text, length);
}

const struct dbgmalloc_board dbgmalloc_board = {BOARD_REGION(heap), .write = write_after_interrupt,
                                                .stop = machine_abort, .lock = machine_lock,
                                                .unlock = machine_unlock};

int main(void)
{
    char *block = malloc(24); /* @at allocation */

    machine_set_timer(1000, on_tick);
    if (FAULTY == 2) {
        freed_by_handler = malloc(8); /* @at second */
        REQUIRE(dbgmalloc_report_leaks() == 2);
    }
    free(block);                      /* @at free */
    free(FAULTY == 1 ? block : NULL); /* @at again */
    return 0;
}
