/*
 * A large block that grows in small steps is seldom moved, and its redzone moves with its end.
 *
 * @expect {realloc}: error: 1 byte written just past the end of an 80001-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    LARGE_SIZE = 64 << 10,
    FINAL_SIZE = 100000
};

int main(void)
{
    unsigned char *buffer = malloc(LARGE_SIZE - 200);
    int large_moves = 0;

    for (size_t size = LARGE_SIZE - 199; size <= FINAL_SIZE; size++) {
        unsigned char *grown = realloc(buffer, size); /* @at realloc */

        REQUIRE(size > LARGE_SIZE - 199 + 7 || grown != buffer);
        large_moves += size >= LARGE_SIZE && grown != buffer;
        buffer = grown;
        buffer[size - 1] = (unsigned char)size;
        if (FAULTY && size == 80001)
            buffer[size] = 0;
    }
    REQUIRE(large_moves < 10);
    for (size_t size = LARGE_SIZE - 199; size <= FINAL_SIZE; size++)
        REQUIRE(buffer[size - 1] == (unsigned char)size);
    free(buffer);
    return 0;
}
