/*
 * Uninstrumented code writes without updating the shadow state. Reading its data is not reported,
 * even where some bytes equal the fill pattern. Reading bytes that it did not write is still
 * reported.
 *
 * @portable
 * @needs access
 * @flags $ACCESS_FLAGS
 * @options uninit=reads
 * @expect *: warning: 1 byte read before initialisation, at offset 10* of a 200-byte block [dbgmalloc:uninit]
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define SIZE 200

static unsigned long random_state = 1;
static int odd_byte_count;

/* Writes `length` copies of `value`, or pseudo-random bytes if `value` is above 255. */
__attribute__((noinline, no_sanitize("kernel-address"))) static void
write_uninstrumented(volatile unsigned char *bytes, size_t length, int value)
{
    while (length-- > 0) {
        random_state = random_state * 1103515245 + 12345;
        *bytes++ = (unsigned char)(value < 256 ? (unsigned long)value : random_state >> 16);
    }
}

static void read_bytes(const unsigned char *bytes, size_t length)
{
    while (length-- > 0)
        if (*bytes++ & 1)
            odd_byte_count++;
}

int main(void)
{
    int value;

    for (value = FAULTY ? 0 : 511; value >= 0; value--) {
        unsigned char *bytes = malloc(SIZE);
        unsigned char *copy = malloc(1);
        size_t length = FAULTY ? 100 : (size_t)value % 61 + 4;

        write_uninstrumented(bytes, length, value);
        memcpy(copy, bytes + length / 2, 1);
        read_bytes(copy, 1);
        read_bytes(bytes, FAULTY ? SIZE : length);
        free(copy);
        free(bytes);
    }
    return 0;
}
