/*
 * Uninitialised bytes are tracked in blocks that grow in place, in blocks whose bitmap pages share
 * a hash bucket, and across long copies.
 *
 * @needs access posix lp64 mmap native
 * @flags $ACCESS_FLAGS
 * @options uninit=reads
 * @case 1
 * @expect {test}: warning: 1 byte read before initialisation, at offset 1000010 of a 1000020-byte block [dbgmalloc:uninit]
 * @case 2
 * @expect {test}: warning: 1 byte read before initialisation, at offset 2999990 of a 3000000-byte block [dbgmalloc:uninit]
 * @case 3
 * @expect {test}: warning: 1 byte read before initialisation, at offset 2000000 of a 2147483648-byte block [dbgmalloc:uninit]
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static int space_count;

static void count_spaces(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] == ' ') /* @at test */
            space_count++;
}

static void test_growth_in_place(void)
{
    char *text = calloc(1, 1000000);

    for (size_t size = 1000001; size <= 1000020; size++) {
        text = realloc(text, size);
        if (FAULTY != 1 || size != 1000011)
            text[size - 1] = 'x';
    }
    count_spaces(text + 999000, 1020);
    free(text);
}

static void test_long_copy(void)
{
    char *source = malloc(3000000);
    char *destination = calloc(1, 3000000);

    memset(source, 'x', FAULTY == 2 ? 2999987 : 3000000);
    memcpy(destination + 3, source, 2999997);
    count_spaces(destination, 3000000);
    free(source);
    free(destination);
}

/* The first and the last block are 4 GB apart, so their bitmap pages share a hash bucket. */
static void test_bitmap_bucket_collision(void)
{
    char *texts[3];

    for (int i = 0; i < 3; i++)
        REQUIRE(texts[i] = malloc((size_t)2 << 30));
    for (int i = 0; i < 3; i++)
        memset(texts[i], 'x', FAULTY == 3 && i == 2 ? 2000000 : 3000000);
    for (int i = 0; i < 3; i++) {
        count_spaces(texts[i] + 1999000, 2000);
        free(texts[i]);
    }
}

int main(void)
{
    test_growth_in_place();
    test_long_copy();
    test_bitmap_bucket_collision();
    return 0;
}
