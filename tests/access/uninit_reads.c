/*
 * With uninit=reads, a byte is uninitialised until it is stored to, and copies propagate that
 * state.
 *
 * @portable
 * @needs access
 * @flags $ACCESS_FLAGS
 * @options uninit=reads
 * @case 1
 * @expect[posix] {test}: warning: 1 byte read before initialisation, at offset 5 of a 21-byte block [dbgmalloc:uninit]
 * @expect[!posix] *: warning: 1 byte read before initialisation, at offset 5 of a 21-byte block [dbgmalloc:uninit]
 * @expect {allocation}: note: allocated*
 * @case 2
 * @expect *: warning: 1 byte read before initialisation, at offset 20 of a 21-byte block [dbgmalloc:uninit]
 * @case 3
 * @expect *: warning: 1 byte read before initialisation, at offset 13 of a 14-byte block [dbgmalloc:uninit]
 * @case 4
 * @expect *: warning: 1 byte read before initialisation, at offset 3 of a 40-byte block [dbgmalloc:uninit]
 * @case 5
 * @expect *: warning: 1 byte read before initialisation, at offset 9 of a 32-byte block [dbgmalloc:uninit]
 * @case 6
 * @expect *: warning: 1 byte read before initialisation, at offset 13 of a 33-byte block [dbgmalloc:uninit]
 * @case 7
 * @expect *: warning: 1 byte read before initialisation, at offset 0 of a 34-byte block [dbgmalloc:uninit]
 * @case 8
 * @expect *: warning: 1 byte read before initialisation, at offset 1 of a 35-byte block [dbgmalloc:uninit]
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static int space_count;

static void count_spaces(const char *text, size_t length)
{
    size_t i;

    for (i = 0; i < length; i++)
        if (text[i] == ' ') /* @at test */
            space_count++;
}

/* Stores to each of the first `length` bytes of `text`, except the byte at `skipped_index`. */
static char *fill_except(char *text, size_t length, size_t skipped_index)
{
    size_t i;

    for (i = 0; i < length; i++)
        if (i != skipped_index)
            text[i] = 'x';
    return text;
}

static void test_store_initialises_only_its_bytes(void)
{
    char *text = malloc(21); /* @at allocation */

    count_spaces(fill_except(text, 21, FAULTY == 1 ? 5 : FAULTY == 2 ? 20 : 21), 21);
    free(text);
}

static void test_realloc_adds_uninit_bytes(void)
{
    char *text = realloc(calloc(1, 13), 14);

    count_spaces(text, FAULTY == 3 ? 14 : 13);
    free(text);
}

static void test_realloc_propagates_uninit(void)
{
    char *text = realloc(fill_except(malloc(8), 8, FAULTY == 4 ? 3 : 8), 40);

    count_spaces(text, 8);
    free(text);
}

static void test_misaligned_memcpy_propagates_uninit(void)
{
    char *source = fill_except(malloc(16), FAULTY == 5 ? 6 : 16, 16);
    char *destination = calloc(1, 32);

    memcpy(destination + 3, source, 16);
    count_spaces(destination, 32);
    free(source);
    free(destination);
}

static void test_overlapping_memmove_propagates_uninit(void)
{
    char *text = fill_except(malloc(33), 24, FAULTY == 6 ? 5 : 24);

    memmove(text + 8, text, 24);
    count_spaces(text + 8, 24);
    free(text);
}

static void test_reused_slot_is_uninit(void)
{
    char *text;

    dbgmalloc_configure("quarantine=0");
    free(calloc(1, 34));
    text = malloc(34);
    memset(text + (FAULTY == 7), ' ', 33);
    count_spaces(text, 33);
    free(text);
}

static void test_mark_initialised(void)
{
    char *text = malloc(35);

    dbgmalloc_mark_initialised(text, FAULTY == 8 ? 1 : 35);
    count_spaces(text, 35);
    free(text);
}

int main(void)
{
    test_store_initialises_only_its_bytes();
    test_realloc_adds_uninit_bytes();
    test_realloc_propagates_uninit();
    test_misaligned_memcpy_propagates_uninit();
    test_overlapping_memmove_propagates_uninit();
    test_mark_initialised();
    test_reused_slot_is_uninit();
    return 0;
}
