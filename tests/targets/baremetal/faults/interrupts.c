/*
 * With the lock hooks, an interrupt handler can share the heap with the main loop.
 *
 * @portable
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../machine.h"

static volatile int tick_count;

static void replace_block(char **block, size_t size)
{
    free(*block);
    *block = malloc(size);
    REQUIRE(*block);
    (*block)[size - 1] = 'x';
}

static char *handler_block;

static void on_tick(void)
{
    replace_block(&handler_block, 1 + tick_count++ % 50);
}

int main(void)
{
    char *main_block = NULL;

    machine_set_timer(307, on_tick);
    for (size_t round = 0; tick_count < 500; round++)
        replace_block(&main_block, 1 + round % 70);
    machine_set_timer(0, NULL);
    free(handler_block);
    free(main_block);
    return 0;
}
