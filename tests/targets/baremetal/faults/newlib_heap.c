/*
 * The heap can get its memory from newlib's malloc. The program may still realloc and free newlib's
 * own blocks.
 *
 * @portable
 * @needs cortex-m3
 * @expect {free}: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../board.h"

/* dbgmalloc.h redirects the standard names, so these declarations reach newlib by assembler
   name. */
void *newlib_malloc(size_t size) __asm__("malloc");
void *newlib_realloc(void *memory, size_t size) __asm__("realloc");
void newlib_free(void *memory) __asm__("free");

static char heap[8 << 10];
static size_t used;

void *_sbrk(ptrdiff_t increment)
{
    if ((size_t)increment > sizeof heap - used)
        return (void *)-1;
    used += increment;
    return heap + used - increment;
}

static int is_in_newlib_heap(const void *pointer)
{
    return (const char *)pointer >= heap && (const char *)pointer < heap + used;
}

const struct dbgmalloc_board dbgmalloc_board = {.allocate = newlib_malloc,
                                                .release = newlib_free,
                                                .reallocate = newlib_realloc,
                                                .owns = is_in_newlib_heap,
                                                BOARD_HOOKS};

int main(void)
{
    char *name = malloc(10);

    REQUIRE(is_in_newlib_heap(name));
    name[FAULTY ? 10 : 9] = 'x';
    free(name); /* @at free */
    for (int round = 0; round < 1000; round++) {
        char *checked = malloc(round);
        char *foreign = newlib_malloc(1);

        REQUIRE(checked && foreign);
        *foreign = 'x';
        foreign = realloc(foreign, 100);
        REQUIRE(foreign && *foreign == 'x');
        free(foreign);
        free(checked);
    }
    REQUIRE(!malloc(sizeof heap));
    return 0;
}
