/*
 * A malloc whose small blocks have glibc's headers, but whose large blocks have an unknown header,
 * gets its large blocks back without a report.
 *
 * @needs gcc glibc dynamic native !tsan
 */
#define _GNU_SOURCE 1
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define LARGE_SIZE ((size_t)1 << 17)
#define HEADER_MAGIC ((size_t)0x600dc0d0)
#define HEADER_BYTES ((size_t)4096)

void *glibc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void glibc_free(void *block) __asm__("__libc_free");

/* These replace libc's functions for the whole process. */
int interposed_posix_memalign(void **block, size_t alignment,
                              size_t size) __asm__("posix_memalign");
void interposed_free(void *block) __asm__("free");

static void *last_freed_large_block;

int interposed_posix_memalign(void **block, size_t alignment, size_t size)
{
    char *mapping;

    if (size < LARGE_SIZE) {
        *block = glibc_memalign(alignment, size);
        return *block ? 0 : ENOMEM;
    }
    mapping =
        mmap(NULL, HEADER_BYTES + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return ENOMEM;
    *block = mapping + HEADER_BYTES;
    ((size_t *)*block)[-1] = HEADER_MAGIC;
    return 0;
}

void interposed_free(void *block)
{
    if (block && ((size_t *)block)[-1] == HEADER_MAGIC)
        last_freed_large_block = block;
    else
        glibc_free(block);
}

int main(void)
{
    void *block = NULL;

    REQUIRE(interposed_posix_memalign(&block, 16, LARGE_SIZE) == 0);
    free(fault_opaque(block));
    REQUIRE(last_freed_large_block == block);
    return 0;
}
