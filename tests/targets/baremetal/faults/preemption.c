/*
 * Another task can run wherever the library releases the lock. Here the unlock hook is that task: it
 * allocates, frees and validates in the middle of the main loop's calls, and no block is lost,
 * shared or reported.
 *
 * @portable
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../board.h"

enum {
    BLOCK_COUNT = 12,
    MAX_SIZE = 900
};

struct task {
    unsigned char *blocks[BLOCK_COUNT];
    size_t sizes[BLOCK_COUNT];
    unsigned char first_value;
};

static char heap[48 << 10];
static struct task main_task = {.first_value = 1}, other_task = {.first_value = 101};
static int may_preempt;

static unsigned random_below(unsigned limit)
{
    static unsigned state;

    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

static void replace_block(struct task *task)
{
    unsigned index = random_below(BLOCK_COUNT);
    size_t size = 1 + random_below(random_below(2) ? 64 : MAX_SIZE);
    unsigned char *block = task->blocks[index];
    size_t kept_size = task->sizes[index] < size ? task->sizes[index] : size;
    unsigned char value = task->first_value + index;

    if (random_below(2)) {
        block = realloc(block, size);
    } else {
        free(block);
        block = calloc(size, 1);
        kept_size = size;
        value = 0;
    }
    REQUIRE(block && (!kept_size || (block[0] == value && block[kept_size - 1] == value)));
    task->blocks[index] = memset(block, task->first_value + index, size);
    task->sizes[index] = size;
}

static void run_task(struct task *task)
{
    unsigned action = random_below(64);

    if (action == 0)
        REQUIRE(!malloc(sizeof heap));
    else if (action < 8)
        REQUIRE(dbgmalloc_check_some(8) == 0);
    else
        replace_block(task);
}

static void unlock_and_preempt(void)
{
    machine_unlock();
    if (may_preempt && random_below(8) == 0) {
        may_preempt = 0;
        run_task(&other_task);
        may_preempt = 1;
    }
}

const struct dbgmalloc_board dbgmalloc_board = {BOARD_REGION(heap), .write = machine_write,
                                                .stop = machine_abort, .lock = machine_lock,
                                                .unlock = unlock_and_preempt};

int main(void)
{
    void *blocks[sizeof heap / 1024 * 7 / 8];

    may_preempt = 1;
    for (int round = 0; round < 400; round++)
        run_task(&main_task);
    may_preempt = 0;
    for (int index = 0; index < BLOCK_COUNT; index++) {
        free(main_task.blocks[index]);
        free(other_task.blocks[index]);
    }
    REQUIRE(!malloc(sizeof heap)); /* empties the quarantine */
    for (size_t index = 0; index < sizeof blocks / sizeof *blocks; index++)
        REQUIRE(blocks[index] = malloc(1000));
    for (size_t index = 0; index < sizeof blocks / sizeof *blocks; index++)
        free(blocks[index]);
    return 0;
}
