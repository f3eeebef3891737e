/*
 * The code that writes and verifies fill patterns depends on the block size. At each size, every
 * new byte holds the fill pattern, and a change to any byte of a redzone or a freed block is
 * detected. The reports are discarded.
 *
 * @needs posix native gnu
 * @options on_error=continue
 * @case 1
 * @status nonzero
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static const unsigned char UNINIT_PATTERN[8] = {0xc5, 0xf5, 0x8d, 0xe5, 0xd5, 0xfd, 0x9d, 0xdd};

static void discard_output(const char *text, size_t length, void *context)
{
    (void)text, (void)length, (void)context;
}

static void require_uninit_pattern(const unsigned char *byte, const unsigned char *end)
{
    for (; byte < end; byte++)
        REQUIRE(*byte == UNINIT_PATTERN[(uintptr_t)byte % 8]);
}

/* Requires that a change to a byte of [start, start + length) is detected. A long range is sampled
   with an odd stride, which covers every offset in a cache line. */
static void require_corruption_detected(unsigned char *start, size_t length)
{
    size_t step = length <= 600 ? 1 : length / 70 | 1;

    for (size_t i = 0; FAULTY && i < length; i += i + step + 70 < length && i > 70 ? step : 1) {
        start[i] ^= 1;
        REQUIRE(dbgmalloc_check() == 1);
    }
}

static void test_size(size_t size)
{
    size_t redzone = (size_t)16 << ((size > 128) + (size > 1024) + (size > 8192));
    size_t old_size = size - size / 3;
    unsigned char *block = malloc(old_size);

    require_uninit_pattern(block, block + old_size);
    block = realloc(memset(block, 'x', old_size), size);
    REQUIRE(block && block[0] == 'x' && block[old_size - 1] == 'x');
    require_uninit_pattern(block + old_size, block + size);
    require_corruption_detected(block - redzone, redzone);
    require_corruption_detected(block + size, redzone);
    free(block);
    require_corruption_detected(block - redzone, size + 2 * redzone);
}

/* Keeps the heap small, so that dbgmalloc_check() is fast. */
static void flush_quarantine(void)
{
    REQUIRE(dbgmalloc_configure("quarantine=0") == 0);
    free(malloc(1 << 17));
    REQUIRE(dbgmalloc_configure("quarantine=2M") == 0);
}

int main(void)
{
    dbgmalloc_set_output(discard_output, NULL);
    for (size_t size = 1; size < 100000; size += size < 200 ? 1 : size / (size < 9000 ? 5 : 1)) {
        test_size(size);
        flush_quarantine();
    }
    return 0;
}
