/*
 * Freeing a wild pointer is reported, and never crashes the library.
 *
 * @case 1
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 2
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 3
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 4
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 5
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 6
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 7
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 8
 * @expect {free}: error: free of a pointer to static memory, * [dbgmalloc:invalid-free]
 * @case 9
 * @expect {free}: error: free of a pointer to the stack, * [dbgmalloc:invalid-free]
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char *map_pages(int protection)
{
    return mmap(NULL, 1 << 16, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void *get_wild_pointer(void **block, char *on_main_stack)
{
    switch (FAULTY) {
    case 1:
        return (void *)16;
    case 2:
        return (void *)(UINTPTR_MAX - 15);
    case 3:
        return *block; /* never initialised */
    case 4:
        return map_pages(PROT_NONE) + 16;
    case 5:
        return map_pages(PROT_READ | PROT_WRITE) + 16;
    case 6:
        return map_pages(PROT_READ | PROT_WRITE);
    case 7:
        return (char *)block + 8192; /* inside the heap, but never allocated */
    case 8:
        return (void *)(uintptr_t)map_pages;
    case 9:
        return on_main_stack;
    default:
        return NULL;
    }
}

static void *free_pointer(void *pointer)
{
    free(pointer); /* @at free */
    return NULL;
}

int main(void)
{
    void **block = malloc(sizeof *block);
    char local[32];
    pthread_t thread;

    pthread_create(&thread, NULL, free_pointer, get_wild_pointer(block, local));
    pthread_join(thread, NULL);
    free(block);
    return 0;
}
