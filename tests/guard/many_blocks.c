/*
 * With MADV_GUARD_INSTALL, the number of guarded blocks can exceed the kernel's mapping limit.
 * Without it, the library stops adding guard pages below that limit, prints one message, continues
 * with redzones, and leaves mappings available to the program.
 *
 * @needs posix lp64 native mmap glibc dynamic
 * @options guard=after
 * @case 1
 * @status SEGV
 * @expect *: error: *just past the end of a 16-byte block [dbgmalloc:heap-overflow]
 * @case 2
 * @expect dbgmalloc: guard page limit reached (vm.max_map_count); using redzones only
 * @expect all allocated
 * @expect {free}: error: 1 byte written just past the end of a 16-byte block [dbgmalloc:heap-overflow]
 * @case 3
 * @status SEGV
 * @expect *: error: *just past the end of a 16-byte block [dbgmalloc:heap-overflow]
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define GUARD_INSTALL 102
#define MAX_BLOCKS 600000

static char *blocks[MAX_BLOCKS];

/* In cases 2 and 3, rejects the guard advice as kernels before 6.13 do. */
int madvise(void *start, size_t length, int advice)
{
    if (FAULTY >= 2 && advice >= GUARD_INSTALL) {
        errno = EINVAL;
        return -1;
    }
    return (int)syscall(SYS_madvise, start, length, advice);
}

/* Returns a block count that exceeds vm.max_map_count, given that each guard made by mprotect needs
   two mappings. */
static size_t get_count_above_map_limit(void)
{
    FILE *file = fopen("/proc/sys/vm/max_map_count", "r");
    char line[32];
    size_t count;

    REQUIRE(file && fgets(line, sizeof line, file));
    fclose(file);
    count = strtoul(line, NULL, 10) / 2 + 100;
    REQUIRE(count <= MAX_BLOCKS);
    return count;
}

int main(void)
{
    int has_guards = madvise(NULL, 0, GUARD_INSTALL) == 0;
    size_t count = (FAULTY == 1 && has_guards) || FAULTY == 2 ? get_count_above_map_limit() : 100;

    for (size_t i = 0; i < count; i++)
        REQUIRE(blocks[i] = malloc(16));
    for (int i = 0; i < 100; i++)
        REQUIRE(mmap(NULL, 1, i % 2, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
    if (FAULTY == 2)
        fault_print("all allocated\n");
    ((volatile char *)blocks[count - 1])[FAULTY ? 16 : 15] = 1;
    while (count-- > 0)
        free(blocks[count]); /* @at free */
    return 0;
}
