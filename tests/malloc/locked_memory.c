/*
 * After mlockall() under the usual limit of 8 MB, malloc works, and the quarantine leaves the
 * program enough of the limit for its own mappings.
 *
 * @needs native mmap !tsan
 */
#define _GNU_SOURCE 1
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    const struct rlimit limit = {8 << 20, 8 << 20};

    REQUIRE(setrlimit(RLIMIT_MEMLOCK, &limit) == 0);
    REQUIRE(geteuid() != 0 || setuid(65534) == 0); /* root is exempt from the limit */
    REQUIRE(mlockall(MCL_CURRENT | MCL_FUTURE) == 0);
    for (int i = 0; i < 300000; i++) {
        void *block = malloc(100);

        REQUIRE(block);
        free(block);
    }
    REQUIRE(mmap(NULL, 512 << 10, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) !=
            MAP_FAILED);
    return 0;
}
