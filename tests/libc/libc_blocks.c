/*
 * Every block from libc's malloc, of any size and from any thread, is returned to libc without a
 * report.
 *
 * @needs gnu
 * @case 1
 * @needs glibc native mmap
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "libc_allocator.h"
#include "dbgmalloc.h"
#include "../harness/fault.h"

#define BLOCKS 600

/* Fills the array `context` with libc blocks, which together exceed one heap of a glibc thread
   arena. */
static void *allocate_libc_blocks(void *context)
{
    void **blocks = context;

    for (size_t i = 0; i < BLOCKS; i++) {
        size_t size = i % 50 == 49 ? 3000000 : i % 10 == 0 ? i : 128000 + i;

        if (i % 7 == 0)
            REQUIRE(libc_posix_memalign(&blocks[i], (size_t)32 << i % 13, size + 1) == 0);
        else
            blocks[i] = libc_malloc(size + 1);
        *(char *)blocks[i] = 'x';
    }
    return NULL;
}

static void free_blocks(void **blocks)
{
    for (size_t i = BLOCKS; i-- > 0;) {
        if (i % 3 == 0)
            blocks[i] = realloc(blocks[i], 5 * i + 1);
        REQUIRE(*(char *)blocks[i] == 'x');
        free(blocks[i]);
    }
}

/* Maps a page above the program break, so that glibc's main arena must continue in mmap regions. */
static void prevent_brk_growth(void)
{
    char *above = (char *)(((size_t)sbrk(0) + 0x20000) & ~(size_t)0xffff);

    REQUIRE(mmap(above, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == above);
}

int main(void)
{
    static void *blocks[BLOCKS];

    free(libc_malloc(0));
    if (FAULTY)
        prevent_brk_growth();
    for (int round = 0; round < 2; round++) {
        pthread_t thread;

        allocate_libc_blocks(blocks);
        free_blocks(blocks);
        REQUIRE(pthread_create(&thread, NULL, allocate_libc_blocks, blocks) == 0);
        pthread_join(thread, NULL);
        free_blocks(blocks);
    }
    return 0;
}
