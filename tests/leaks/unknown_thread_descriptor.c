/*
 * If the thread descriptor has no stack canary at the expected offset, a circular list in a guarded
 * mapping is not mistaken for the descriptor of an exited thread.
 *
 * @needs gnu glibc native x86_64
 * @flags -fno-stack-protector
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define PAGE_BYTES ((size_t)4096)
#define CANARY_INDEX 5

int main(void)
{
    char *pages = mmap(NULL, 3 * PAGE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    void **list_head = (void **)(pages + 2 * PAGE_BYTES);

    REQUIRE(pages != MAP_FAILED && mprotect(list_head, PAGE_BYTES, PROT_READ | PROT_WRITE) == 0);
    /* The readable page separates the guard from any PROT_NONE mapping below. */
    REQUIRE(mprotect(pages, PAGE_BYTES, PROT_READ) == 0);
    list_head[0] = (void *)list_head;
    list_head[1] = malloc(1);
    ((size_t *)pthread_self())[CANARY_INDEX] = 0;
    exit(0);
}
