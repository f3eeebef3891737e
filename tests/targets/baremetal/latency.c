/*
 * Prints the longest hold of the lock, in instructions, over allocations, frees and validations of
 * many sizes in a large heap. With USE_ALLOCATOR the board has an allocator in place of a region.
 */
#include <malloc.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "board.h"

enum {
    BLOCK_COUNT = __BIGGEST_ALIGNMENT__ > 8 ? 6000 : 10000, /* to fill as much of the heap */
    LARGE_SIZE = 128 << 10,
    SITE_COUNT = 4000
};

static _Alignas(8) char heap[3 << 20];
static void *blocks[BLOCK_COUNT];
static unsigned long hold_start, longest_hold;

static void lock(void)
{
    machine_lock();
    hold_start = machine_get_instruction_count();
}

static void unlock(void)
{
    unsigned long hold = machine_get_instruction_count() - hold_start;

    if (hold > longest_hold)
        longest_hold = hold;
    machine_unlock();
}

#ifdef USE_ALLOCATOR
/* Takes constant time, so that the holds are the library's own. */
static void *bump_allocate(size_t size)
{
    static size_t used_size;

    size = (size + 7) / 8 * 8;
    if (size > sizeof heap - used_size)
        return NULL;
    used_size += size;
    return heap + used_size - size;
}
#define BOARD_MEMORY .allocate = bump_allocate
#else
#define BOARD_MEMORY .region_start = heap, .region_end = heap + sizeof heap / 2
#endif

static void visit_roots(void (*visit)(const void *, const void *), const void *stack_pointer)
{
    visit(blocks, blocks + BLOCK_COUNT);
    visit(stack_pointer, __StackTop);
}

const struct dbgmalloc_board dbgmalloc_board = {BOARD_MEMORY,           .visit_roots = visit_roots,
                                                .write = machine_write, .stop = machine_abort,
                                                .lock = lock,           .unlock = unlock};

static unsigned random_below(unsigned limit)
{
    static unsigned state;

    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

static void *require_block(void *block)
{
    if (!block) {
        machine_print("an allocation failed\n");
        machine_abort();
    }
    return block;
}

static void use_large_blocks(void)
{
    void *block = require_block(calloc(LARGE_SIZE / 2, 1));

    free(require_block(realloc(block, LARGE_SIZE)));
    free(require_block(memalign(16 << 10, 10)));
    dbgmalloc_check();
}

static void use_heap(void)
{
    use_large_blocks();
    for (int round = 0; round < 2 * BLOCK_COUNT; round++) {
        unsigned index = round < BLOCK_COUNT ? (unsigned)round : random_below(BLOCK_COUNT);

        free(blocks[index]);
        blocks[index] = require_block(malloc(random_below(round % 16 ? 48 : 300)));
    }
    use_large_blocks();
    dbgmalloc_check_some(BLOCK_COUNT);
#ifdef DBGMALLOC_LEAK_SCAN
    dbgmalloc_report_leaks();
#endif
    if (malloc(sizeof heap))
        machine_abort();
    for (int index = 0; index < BLOCK_COUNT; index++)
        free(blocks[index]);
    dbgmalloc_report_leaks();
    for (int line = 1; line <= SITE_COUNT; line++)
        free(require_block(dbgmalloc_malloc_at(1, __FILE__, line)));
}

int main(void)
{
    machine_count_instructions(use_heap);
    machine_print_number(longest_hold);
    return 0;
}
