/*
 * With uninit=reads, copying structure padding and storing to bit-fields are not reported.
 *
 * @portable
 * @needs access
 * @flags $ACCESS_FLAGS
 * @options uninit=reads
 * @expect *: warning: 4 bytes read before initialisation, at offsets * of a*-byte block [dbgmalloc:uninit]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

struct small {
    char tag;
    int value;
};

struct large {
    char tag;
    double weight;
    short rank;
    struct small inner;
};

struct flags {
    unsigned ready : 1;
    unsigned kind : 3;
    unsigned count : 17;
};

static void copy_structures(void)
{
    struct small *small = fault_opaque(malloc(sizeof *small));
    struct large *large = fault_opaque(malloc(2 * sizeof *large));
    struct large local;

    small->tag = 1;
    if (!FAULTY)
        small->value = 2;
    large->tag = 3;
    large->weight = 0;
    large->rank = 4;
    large->inner = *(struct small *)fault_opaque(small);
    large[1] = *(struct large *)fault_opaque(large);
    local = *(struct large *)fault_opaque(large + 1);
    REQUIRE(local.rank == 4 && local.inner.tag == 1);
    REQUIRE(small->value != 7);
    free(large);
    free(small);
}

/* One value of `kind` leaves the byte equal to the fill pattern. */
static void store_bit_fields(unsigned kind)
{
    struct flags *flags = fault_opaque(malloc(sizeof *flags));

    flags->kind = kind;
    REQUIRE(((struct flags *)fault_opaque(flags))->kind == kind);
    flags->ready = 1;
    flags->count = 70000;
    REQUIRE(((struct flags *)fault_opaque(flags))->count == 70000);
    free(flags);
}

int main(void)
{
    unsigned kind;

    copy_structures();
    for (kind = 0; kind < 8; kind++)
        store_bit_fields(kind);
    return 0;
}
