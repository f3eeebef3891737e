/*
 * Uninstrumented code writes memory, calls back and returns values without updating the shadow.
 * None of that is reported, and the bytes that such code leaves uninitialised still are.
 *
 * @needs uninit
 * @before[!native] ulimit -v 20000000
 * @case 1
 * @expect *{unconverted}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 2
 * @expect *{tail}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "dbgmalloc.h"
#include "support/require.h"
#include "support/plain.h"

#define RANDOM_SIZE (1 << 18)

static volatile int sink;

static struct padded make_padded(void)
{
    struct padded padded;

    padded.tag = 1;
    padded.count = 2;
    return padded;
}

static int add_checked(int left, int right)
{
    REQUIRE(left == 1 && right == 2);
    return left + right;
}

/* Leaves a poisoned result behind. */
static void add_and_make_padded(int left, int right)
{
    add_checked(left, right);
    make_padded();
}

static void ignore_arguments(int left, int right)
{
    sink = left + right;
}

static void test_callbacks(void)
{
    int unset;

    for (int i = 0; i < 2; i++) {
        ignore_arguments(unset, unset);
        REQUIRE(plain_tail_call(make_padded(), add_checked) == 3);
        ignore_arguments(unset, unset);
        REQUIRE(plain_call(make_padded(), add_and_make_padded) == 3);
    }
}

static void receive_local_byte(unsigned char source)
{
    char before[8];
    unsigned char byte;
    char after[8];

    plain_copy(&byte, &source, 1);
    REQUIRE(byte == source);
}

/* Some of these values equal the fill that they replace. */
static void test_single_bytes(void)
{
    for (int value = 0; value < 256; value++) {
        unsigned char source = (unsigned char)value, *byte = malloc(1);

        plain_copy(byte, &source, 1);
        REQUIRE(*byte == value);
        free(byte);
        receive_local_byte(source);
    }
}

/* The last written byte equals the fill, and uninitialised bytes follow it. */
static void test_end_of_output(void)
{
    unsigned char *buffer = malloc(64), output[21] = {0};

    plain_copy(output + 20, buffer + 20, 1);
    plain_copy(buffer, output, sizeof output);
    for (int i = 20; i >= 0; i--)
        REQUIRE(buffer[i] == output[i]);
    if (FAULTY == 2 && buffer[30]) /* @at tail */
        sink++;
    free(buffer);
}

static void test_random_data(void)
{
    unsigned char *source = malloc(RANDOM_SIZE), *destination = malloc(RANDOM_SIZE);
    unsigned state = 1;

    for (size_t i = 0; i < RANDOM_SIZE; i++)
        source[i] = (unsigned char)((state = state * 1664525 + 1013904223) >> 24);
    plain_copy(destination, source, RANDOM_SIZE);
    for (size_t i = 0; i < RANDOM_SIZE; i++)
        REQUIRE(destination[i * 4099 % RANDOM_SIZE] == source[i * 4099 % RANDOM_SIZE]);
    free(source);
    free(destination);
}

/* Values that were computed from uninitialised bits are replaced, also by equal values. */
static void test_computed_values(void)
{
    static const int zero = 0, large = 0x12345678;
    int unset, value;

    value = unset > 0;
    plain_copy(&value, &zero, sizeof value);
    REQUIRE(value == 0);
    value = unset * 3;
    plain_copy(&value, &large, sizeof value);
    REQUIRE(value == large);
}

static void leave_poison_on_stack(void)
{
    int unset[256], zeros[256];

    for (int i = 0; i < 256; i++)
        zeros[i] = unset[i] > 0;
}

static void require_equal_bytes(const unsigned char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        REQUIRE(bytes[i] == bytes[0]);
}

static void test_stale_stack(void)
{
    for (int value = 0; value < 256; value++) {
        leave_poison_on_stack();
        plain_pass_local(value, 256, require_equal_bytes);
    }
}

static int compare_counts(const void *left, const void *right)
{
    return ((const struct padded *)left)->count - ((const struct padded *)right)->count;
}

static void require_directory(struct stat status)
{
    REQUIRE(S_ISDIR(status.st_mode) && status.st_rdev == 0);
}

static void test_libc(void)
{
    struct padded items[3];
    struct stat status;
    int numbers[2];

    REQUIRE(stat("/", &status) == 0);
    require_directory(status);
    for (int i = 0; i < 3; i++)
        items[i].count = 3 - i;
    qsort(items, 3, sizeof *items, compare_counts);
    REQUIRE(items[0].count == 1 && items[2].count == 3);
    REQUIRE(sscanf("7", "%d %d", &numbers[0], &numbers[1]) == 1 && numbers[0] == 7);
    if (FAULTY == 1 && numbers[1] == 7) /* @at unconverted */
        sink++;
}

int main(void)
{
    test_callbacks();
    test_single_bytes();
    test_end_of_output();
    test_random_data();
    test_computed_values();
    test_stale_stack();
    test_libc();
    return 0;
}
