/*
 * The check_every option detects corruption in a block that the program never uses again.
 *
 * @options check_every=10
 * @expect *: error: 1 byte written just past the end of a 9-byte block [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated in main
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *name = malloc(9); /* @at allocation */

    name[FAULTY ? 9 : 8] = 'x';
    for (int i = 0; i < 11; i++)
        free(malloc(20));
    REQUIRE(!FAULTY);
    free(name);
    return 0;
}
