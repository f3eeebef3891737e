/*
 * A structure assignment is checked over the whole structure. Self-assignment is not reported.
 *
 * @portable
 * @needs access
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect[posix] {copy}: error: 4 bytes read just past the end of a 68-byte block, by a load of 72 bytes [dbgmalloc:heap-overflow]
 * @expect[!posix] *: error: 4 bytes read just past the end of a 68-byte block, by a load of 72 bytes [dbgmalloc:heap-overflow]
 * @case 2
 * @expect *: error: 4 bytes written just past the end of a 68-byte block, by a store of 72 bytes [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

struct matrix {
    int cells[18];
};

static void copy_matrix(struct matrix *destination, const struct matrix *source)
{
    *destination = *source; /* @at copy */
}

int main(void)
{
    struct matrix *source = calloc(1, sizeof *source - (FAULTY == 1 ? 4 : 0));
    struct matrix *destination = calloc(1, sizeof *destination - (FAULTY == 2 ? 4 : 0));

    source->cells[3] = 3;
    copy_matrix(destination, source);
    copy_matrix(destination, destination);
    REQUIRE(destination->cells[3] == 3);
    free(source);
    free(destination);
    return 0;
}
