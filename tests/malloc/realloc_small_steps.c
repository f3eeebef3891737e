/*
 * A long series of small steps seldom moves a block, in either direction. Its end stays exact.
 *
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect *error: 1 byte written just past the end of a 20001-byte block [dbgmalloc:heap-overflow]
 * @case 2
 * @expect *error: 1 byte written just past the end of a 30001-byte block [dbgmalloc:heap-overflow]
 * @case 3
 * @needs access
 * @expect {far_read}: error: 1 byte read 3000 bytes past the end of a 300000-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static unsigned char *buffer;
static int move_count;

static void resize_buffer(size_t size)
{
    unsigned char *resized = realloc(buffer, size);

    move_count += resized != buffer;
    buffer = resized;
}

int main(void)
{
    buffer = calloc(1, 5000);
    for (size_t size = 5001; size <= 60000; size++) {
        resize_buffer(size);
        buffer[size - 1] = (unsigned char)size;
        if (FAULTY == 1 && size == 20001)
            buffer[size] = 0;
    }
    for (size_t size = 59999; size > 5000; size--) {
        resize_buffer(size);
        REQUIRE(buffer[size - 1] == (unsigned char)size);
        if (FAULTY == 2 && size == 30001)
            buffer[size] = 0;
    }
    REQUIRE(move_count > 7 && move_count < 20);

    /* A large step starts the count again. */
    move_count = 0;
    for (size_t size = 500000; size >= 300000; size -= 5000)
        resize_buffer(size);
    REQUIRE(move_count > 7 && move_count < 12);
    if (FAULTY == 3)
        move_count = buffer[303000]; /* @at far_read */
    free(buffer);
    return 0;
}
