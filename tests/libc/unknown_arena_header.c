/*
 * A block of a thread arena whose heap header has an unknown layout is still libc's.
 *
 * @needs gnu glibc dynamic native lp64 mmap !tsan
 */
#define _GNU_SOURCE 1
#include <malloc.h>
#include <pthread.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define HEAP_ALIGNMENT ((size_t)1 << 26)
#define HEAP_SIZE_INDEX 2

void *glibc_malloc(size_t size) __asm__("__libc_malloc");

static void *run_thread(void *argument)
{
    void *block = glibc_malloc(100);
    size_t *heap_header = (size_t *)((size_t)block & ~(HEAP_ALIGNMENT - 1));
    size_t heap_size = heap_header[HEAP_SIZE_INDEX];

    /* glibc reads this field only when it resizes the heap. */
    heap_header[HEAP_SIZE_INDEX] = 0;
    REQUIRE(malloc_usable_size(block) >= 100);
    heap_header[HEAP_SIZE_INDEX] = heap_size;
    return argument;
}

int main(void)
{
    pthread_t thread;

    /* Makes the library calibrate its layout against the main arena. */
    free(glibc_malloc(1));
    REQUIRE(pthread_create(&thread, NULL, run_thread, NULL) == 0);
    REQUIRE(pthread_join(thread, NULL) == 0);
    return 0;
}
