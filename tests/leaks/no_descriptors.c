/*
 * Without a free file descriptor, the leak check still finds the blocks that a global reaches. If
 * there are others, it says that it cannot scan, and calls nothing a leak.
 *
 * @needs native
 * @before ulimit -n 32
 * @case 1
 * @expect dbgmalloc: cannot scan for pointers *; leaks not checked
 * @reject *leaked*
 */
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void **volatile global_root;

int main(void)
{
    void **mapped_root =
        mmap(NULL, sizeof(void *), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    REQUIRE(mapped_root != MAP_FAILED);
    global_root = calloc(3000, sizeof(void *));
    global_root[1500] = malloc(10);
    if (FAULTY)
        *mapped_root = malloc(10);
    while (dup(STDERR_FILENO) >= 0)
        continue;
    return 0;
}
