/*
 * A misaligned pointer, as in a packed struct, keeps a block reachable. That includes a pointer in
 * the last bytes of a block, and one that straddles two pages.
 *
 * @needs lp64
 * @options stack=1
 * @expect {allocation}: warning: 16 bytes in 16 blocks leaked [dbgmalloc:leak]
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define STEP_SIZE ((size_t)65536)

static char global_bytes[16];
static char *holders[8];

static void store_new_block(char *destination)
{
    void *block = malloc(1); /* @at allocation */

    memset(destination, 0, sizeof block);
    if (!FAULTY)
        memcpy(destination, (const void *)&block, sizeof block);
}

int main(void)
{
    store_new_block(global_bytes + 3);
    holders[0] = aligned_alloc(STEP_SIZE, 9 * STEP_SIZE);
    for (size_t index = 1; index <= 8; index++)
        store_new_block(holders[0] + index * STEP_SIZE - 3);
    for (size_t offset = 1; offset < 8; offset++) {
        holders[offset] = calloc(1, offset + sizeof(void *));
        store_new_block(holders[offset] + offset);
    }
    return 0;
}
