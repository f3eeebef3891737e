/*
 * A libc call may read the whole heap block that holds a pool, but no other range across its blocks.
 *
 * @expect {copy}: error: memcpy reads * past the end of a 40-byte block* [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>
#include <string.h>

#include "allocators.h"

int main(void)
{
    static char snapshot[512];
    char *memory = malloc(sizeof snapshot);
    struct first_fit fit;

    fit_init(&fit, memory, sizeof snapshot);
    REQUIRE(strcpy(dbgmalloc_pool_alloc(&tracked_fit, &fit, 40), "first") == memory);
    REQUIRE(dbgmalloc_pool_alloc(&tracked_fit, &fit, 40));
    memcpy(snapshot, memory, sizeof snapshot - (size_t)FAULTY); /* @at copy */
    REQUIRE(strcmp(snapshot, "first") == 0);
    dbgmalloc_pool_destroy(&fit);
    free(memory);
    return 0;
}
