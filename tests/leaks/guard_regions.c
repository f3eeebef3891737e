/*
 * The memory on both sides of a guard region (MADV_GUARD_INSTALL) in the program's own mapping is
 * a root. Kernels before 6.13 reject the advice, which leaves an ordinary mapping.
 *
 * @needs gnu native
 */
#define _GNU_SOURCE 1
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define ADVICE_GUARD_INSTALL 102
#define PAGE_COUNT 7

int main(void)
{
    size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, PAGE_COUNT * page_size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    REQUIRE(pages != MAP_FAILED);
    for (size_t index = 0; index < PAGE_COUNT; index++) {
        char *page = pages + index * page_size;

        if (index % 2 == 0) {
            REQUIRE(madvise(page, page_size, ADVICE_GUARD_INSTALL) == 0 || errno == EINVAL);
        } else {
            ((void **)page)[0] = malloc(1);
            ((void **)(page + page_size))[-1] = malloc(2);
        }
    }
    return 0;
}
