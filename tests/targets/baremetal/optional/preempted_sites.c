/*
 * An interrupt that allocates between a call's site macro and its function does not take the call's
 * line away.
 *
 * @portable
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../machine.h"

static char report[600];
static size_t report_length;
static volatile int tick_count;

static void append_output(const char *text, size_t length, void *context)
{
    while (length-- && report_length < sizeof report - 1)
        report[report_length++] = *text++;
    report[report_length] = '\0';
}

static void allocate_in_interrupt(void)
{
    free(malloc(32));
    tick_count++;
}

/* Returns `size` after one interrupt. */
static size_t wait_for_tick(size_t size)
{
    int first_count = tick_count;

    machine_set_timer(2000, allocate_in_interrupt);
    while (tick_count == first_count) {
    }
    machine_set_timer(0, NULL);
    return size;
}

int main(void)
{
    void *block;

    /* These two statements are the expansion of the site macro, with an interrupt between them. */
    dbgmalloc_record_site(32, "site.c", 100 << DBGMALLOC_FUNCTION_BITS | DBGMALLOC_ID_malloc);
    block = (malloc)(wait_for_tick(32));
    dbgmalloc_set_output(append_output, NULL);
    dbgmalloc_describe(block);
    REQUIRE(strstr(report, "site.c:100: note: allocated here"));
    free(block);
    return 0;
}
