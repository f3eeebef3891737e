/*
 * A field that the compiler knows to be misaligned is checked at both ends. It causes no false
 * positive at the end of a block that is still uninitialised.
 *
 * @needs access posix
 * @flags $ACCESS_FLAGS
 * @options uninit=reads
 * @case 1
 * @expect {store}: error: 1 byte written just past the end of a 26-byte block, by a store of 8 bytes [dbgmalloc:heap-overflow]
 * @case 2
 * @expect {load}: warning: * bytes read before initialisation, at offsets * to 26 of a 27-byte block [dbgmalloc:uninit]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

struct __attribute__((packed)) entry {
    char tag;
    long long value;
};

int main(void)
{
    struct entry *entries = fault_opaque(malloc(3 * sizeof *entries - (FAULTY == 1)));

    for (int i = 0; i < (FAULTY == 2 ? 2 : 3); i++)
        entries[i].value = i; /* @at store */
    entries[2].tag = 0;
    for (int i = 0; i < 3; i++)
        REQUIRE(entries[i].value != 7); /* @at load */
    free(entries);
    return 0;
}
