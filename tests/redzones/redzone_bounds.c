/*
 * At every size and alignment, each byte of a block may be written, and a write to the 16 bytes on
 * either side is detected. The reports are discarded; dbgmalloc_check() counts them.
 *
 * @options on_error=continue quarantine=0
 * @case 1
 * @status nonzero
 * @case 2
 * @options redzone=256
 * @status nonzero
 */
#define _GNU_SOURCE 1
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void discard_output(const char *text, size_t length, void *context)
{
    (void)text, (void)length, (void)context;
}

static void require_corruption_detected(char *byte)
{
    *byte = 0;
    REQUIRE(dbgmalloc_check() == 1);
}

static void test_block(size_t alignment, size_t size)
{
    size_t redzone = FAULTY == 2 ? 256 : 16;
    char *block = memalign(alignment, size);

    REQUIRE(block && (size_t)block % alignment == 0);
    memset(block, 0, size);
    REQUIRE(dbgmalloc_check() == 0);
    if (FAULTY) {
        require_corruption_detected(block - 1);
        require_corruption_detected(block - 1 - size % redzone);
        require_corruption_detected(block - redzone);
        require_corruption_detected(block + size);
        require_corruption_detected(block + size + size % redzone);
        require_corruption_detected(block + size + redzone - 1);
    }
    free(block);
}

int main(void)
{
    if (FAULTY)
        dbgmalloc_set_output(discard_output, NULL);
    for (size_t size = 0; size <= 300; size++)
        test_block(16, size);
    for (size_t power = 512; power <= 2 << 20; power *= 2)
        for (size_t size = power - 33; size <= power + 1; size += size < power - 1 ? 16 : 1)
            test_block(16, size);
    for (size_t alignment = 32; alignment <= 1 << 20; alignment *= 2)
        for (size_t size = 1; size < 200000; size = size * 13 + 2)
            test_block(alignment, size);
    return 0;
}
