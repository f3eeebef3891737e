/*
 * A write to a freed chunk's free-list pointer is detected before the allocator dereferences that
 * pointer.
 *
 * @portable
 * @case 1
 * @expect {next}: error: 1 byte written at offset 1 of a freed 40-byte block [dbgmalloc:use-after-free]
 * @expect {free}: note: freed*
 * @case 2
 * @expect {free}: error: 1 byte written at offset 1 of a freed 40-byte block [dbgmalloc:use-after-free]
 * @case 3
 * @expect *: error: 1 byte written at offset 1 of a freed 40-byte block [dbgmalloc:use-after-free]
 * @reject *dbgmalloc_check missed it*
 * @case 4
 * @needs posix
 * @options on_error=continue
 * @expect {next}: error: 1 byte written at offset 1 of a freed 40-byte block [dbgmalloc:use-after-free]
 * @status nonzero
 */
#include "allocators.h"

int main(void)
{
    const struct dbgmalloc_pool_type *type = FAULTY == 2 ? &guarded_fit : &tracked_fit;
    struct first_fit fit;
    char *first;
    char *second;

    fit_init(&fit, static_memory, sizeof static_memory);
    first = dbgmalloc_pool_alloc(type, &fit, 40);
    second = dbgmalloc_pool_alloc(type, &fit, 40);
    dbgmalloc_pool_free(type, &fit, first, 40); /* @at free */
    (FAULTY ? first : second)[1] ^= 0x55;
    if (FAULTY == 3) {
        dbgmalloc_check();
        fault_print("dbgmalloc_check missed it\n");
    }
    REQUIRE(dbgmalloc_pool_alloc(type, &fit, 200)); /* @at next */
    dbgmalloc_pool_destroy(&fit);
    return 0;
}
