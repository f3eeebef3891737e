/*
 * Access mode reports an overlapping copy within a local variable, and munmap() removes poison.
 *
 * @needs shadow calls
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect {copy}: error: memcpy source and destination overlap by 1 byte, at 0x* [dbgmalloc:overlap]
 * @case 2
 * @expect {store}: error: * [dbgmalloc:use-after-poison]
 */
#define _GNU_SOURCE
#include "dbgmalloc.h"

#include <string.h>
#include <sys/mman.h>

#include "../harness/fault.h"

void __asan_poison_memory_region(const volatile void *start, size_t size);

static char *map_page(void *address)
{
    return mmap(address, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

int main(void)
{
    char text[16] = "overlapping";
    char *page = map_page(NULL);

    memcpy(text + 5, text, FAULTY == 1 ? 6 : 5); /* @at copy */
    __asan_poison_memory_region(page, 4096);
    if (FAULTY != 2)
        REQUIRE(munmap(page, 4096) == 0 && map_page(page) == page);
    page[100] = 1; /* @at store */
    return 0;
}
