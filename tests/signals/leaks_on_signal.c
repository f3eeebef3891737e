/*
 * The validation signal reports each lost block once. The report at exit lists all of them.
 *
 * @needs gnu
 * @case 0
 * @expect dbgmalloc: heap ok*
 * @case 1
 * @options exitcode=3
 * @status 3
 * @expect {allocation}: warning: 1000 bytes in 10 blocks leaked [dbgmalloc:leak]
 * @expect dbgmalloc: no new findings; 10 blocks already reported as lost
 * @expect {allocation}: warning: 300 bytes in 3 blocks leaked [dbgmalloc:leak]
 * @expect exiting
 * @expect {allocation}: warning: 1300 bytes in 13 blocks leaked [dbgmalloc:leak]
 * @reject *heap ok*
 * @case 2
 * @options leaks=off
 * @expect dbgmalloc: heap ok; live blocks: 11*
 */
#include <signal.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

/* The last block is freed, so that stale copies of the latest pointer keep no lost block reachable. */
static void lose_blocks(int block_count)
{
    for (int i = 0; i <= block_count; i++) {
        void *block = malloc(100); /* @at allocation */

        if (i == block_count)
            free(block);
    }
}

int main(void)
{
    void *volatile kept_block = malloc(8);

    for (int round = 0; round < 3; round++) {
        lose_blocks(!FAULTY || round == 1 ? 0 : round ? 3 : 10);
        raise(SIGUSR1);
    }
    free(kept_block);
    if (FAULTY)
        fault_print("exiting\n");
    return 0;
}
