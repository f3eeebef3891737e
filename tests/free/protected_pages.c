/*
 * A program may protect pages of a block, as for a coroutine stack's guard page, and then free or
 * resize the block. A page that it protects still traps for the program itself.
 *
 * @needs mmap
 * @needs[!lp64] native
 * @expect dbgmalloc: crash at *: page protection violation in a live * block*
 * @status SEGV
 */
#define _GNU_SOURCE 1
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

/* Returns a block of `size` bytes whose first whole page has `protection`. */
static char *allocate_protected(size_t size, int protection, char **page)
{
    uintptr_t page_size = (uintptr_t)sysconf(_SC_PAGESIZE);
    char *block = malloc(size + 2 * page_size);

    *page = block + (0 - (uintptr_t)block) % page_size;
    **page = 'x';
    REQUIRE(mprotect(*page, page_size, protection) == 0);
    return block;
}

int main(void)
{
    static const size_t sizes[] = {0, 20000, 256 * 1024, 8 << 20};
    char *page;

    for (int round = 0; round < 8; round++) {
        size_t size = sizes[round % 4];
        int protection = round < 4 ? PROT_NONE : PROT_READ;
        char *block = allocate_protected(size, protection, &page);
        size_t offset = (size_t)(page - block);

        if (FAULTY)
            *page = 'y';
        block = realloc(block, 2 * size + 200000);
        REQUIRE(block[offset] == 'x');
        free(block);
        free(allocate_protected(size, protection, &page));
    }
    return dbgmalloc_check();
}
