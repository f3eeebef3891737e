/*
 * Under `ulimit -v 200000`, most of the address space is usable at any block size, also after it
 * has held blocks of another size. Exhaustion returns NULL with ENOMEM, and the heap keeps working.
 *
 * @needs native
 * @before ulimit -v 200000
 * @expect {free}: error: 1 byte written just past the end of a 4-byte block [dbgmalloc:heap-overflow]
 */
#include <errno.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

/* Allocates blocks of `size` bytes until malloc fails. Returns them as a linked list. */
static void *allocate_until_failure(size_t size)
{
    void *list = NULL;
    size_t total = 0;

    errno = 0;
    for (void **block; (block = malloc(size)); list = block, total += size)
        *block = list;
    REQUIRE(errno == ENOMEM);
    REQUIRE(total > 100000000);
    return list;
}

static void free_list(void **list)
{
    while (list) {
        void **next = *list;

        free(list);
        list = next;
    }
}

int main(void)
{
    char *name = calloc(1, 4);
    void *list;

    if (!FAULTY) {
        free_list(allocate_until_failure(1000));
        free_list(allocate_until_failure(20000));
    }
    list = allocate_until_failure(8 << 20);
    REQUIRE(!realloc(name, 50 << 20) && errno == ENOMEM && name[3] == 0);
    name[FAULTY ? 4 : 3] = 'x';
    free(name); /* @at free */
    free_list(list);
    return 0;
}
