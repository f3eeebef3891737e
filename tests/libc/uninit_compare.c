/*
 * A comparison whose result depends on uninitialised bytes is a warning, and the program continues.
 *
 * @portable
 * @expect {compare}: warning: memcmp result depends on 1 uninitialised byte, at offset 4 of a 16-byte block [dbgmalloc:uninit]
 * @expect {allocation}: note: allocated*
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *key = malloc(16); /* @at allocation */
    int order;

    memcpy(key, FAULTY ? "abcd" : "abcx", 4);
    order = memcmp(key, fault_opaque("abcdefghijklmnop"), 16); /* @at compare */
    REQUIRE(order > 0);
    free(key);
    return 0;
}
