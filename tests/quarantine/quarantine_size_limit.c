/*
 * The quarantine's size is bounded: the program frees far more memory than its address-space limit.
 *
 * @needs native
 * @before ulimit -v 200000
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    for (size_t size = 100; size < 50000000; size = size * 5 / 2)
        for (size_t total = 0; total < 60000000; total += size + 400) {
            char *block = malloc(size);

            REQUIRE(block);
            block[size - 1] = 'x';
            free(block);
        }
    return 0;
}
