/*
 * At every slot size and alignment, a checked call may access a block's first and last bytes, but
 * not the adjacent byte on either side.
 *
 * @needs posix
 * @options on_error=continue exitcode=0
 */
#define _POSIX_C_SOURCE 200809L
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void discard_output(const char *text, size_t length, void *unused)
{
    (void)text;
    (void)length;
    (void)unused;
}

/* Returns 1 if memcpy copies `*byte`. A call that is reported does not copy. */
static int is_readable(const char *byte)
{
    char copy = 0;

    memcpy(&copy, byte, 1);
    return copy != 0;
}

int main(void)
{
    dbgmalloc_set_output(discard_output, NULL);
    for (size_t alignment = 16; alignment <= 32768; alignment *= 2) {
        for (size_t size = 1; size < 70000; size += size / 16 + 1) {
            void *block;
            char *bytes;

            REQUIRE(posix_memalign(&block, alignment, size) == 0);
            bytes = memset(block, 'x', size);
            REQUIRE(is_readable(bytes) && is_readable(bytes + size - 1));
            REQUIRE(!is_readable(bytes - 1) && !is_readable(bytes + size));
            REQUIRE(!is_readable(bytes - alignment));
            free(bytes);
            REQUIRE(!is_readable(bytes));
        }
    }
    return 0;
}
