/*
 * The board's hooks may be compiled in access mode, with their data located between heap blocks.
 *
 * @portable
 * @flags $ACCESS_FLAGS
 * @expect {load}: error: 1 byte read just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../machine.h"

static double chunks[40][64];
static double (*next_chunk)[64] = chunks;
static int *lock_depth = (int *)chunks[10];

static void *allocate(size_t size)
{
    REQUIRE(size <= sizeof *next_chunk && next_chunk < chunks + 40);
    return next_chunk++;
}

static void lock(void)
{
    ++*lock_depth;
}

static void unlock(void)
{
    --*lock_depth;
}

static void write_output(const char *text, size_t length)
{
    REQUIRE(*lock_depth == 0);
    machine_write(text, length);
}

const struct dbgmalloc_board dbgmalloc_board = {.allocate = allocate,
                                                .write = write_output,
                                                .stop = machine_abort,
                                                .lock = lock,
                                                .unlock = unlock};

int main(void)
{
    char *first = calloc(10, 1);
    char *second;
    int sum;

    next_chunk = chunks + 11;
    second = calloc(10, 1);
    sum = first[FAULTY ? 10 : 9]; /* @at load */
    free(first);
    free(second);
    return sum;
}
