/*
 * Optimised code keeps values in registers and copies them in vectors. Its uses are reported too,
 * and its copies are silent.
 *
 * @needs uninit
 * @before[!native] ulimit -v 20000000
 * @flags -O2
 * @case 1
 * @expect *{vector}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 2
 * @expect *{bit}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 3
 * @expect *{by_value}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 4
 * @expect *{tail_call}: warning: a branch or an address depends on an uninitialised value *
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "support/require.h"

#define NOINLINE __attribute__((noinline))

struct flags {
    unsigned char is_ready : 1, is_dirty : 1;
};

struct large {
    char tag;
    long values[8];
};

static volatile int sink;

NOINLINE static void add_one(int *restrict destination, const int *restrict source)
{
    for (int i = 0; i < 64; i++)
        destination[i] = source[i] + 1;
}

NOINLINE void test_value(struct large large, int index)
{
    if (large.values[index] == 3) /* @at by_value */
        sink++;
}

NOINLINE void test_number(int number)
{
    if (number == 3) /* @at tail_call */
        sink++;
}

NOINLINE void test_element(const int *numbers, int index)
{
    test_number(numbers[index]);
}

int main(void)
{
    int *source = malloc(64 * sizeof *source), *destination = malloc(64 * sizeof *destination);
    struct flags *flags = malloc(sizeof *flags);
    struct large *large = malloc(sizeof *large);
    int fault = FAULTY;

    for (int i = 0; i < 64; i++)
        if (i != 41)
            source[i] = i;
    add_one(fault_opaque(destination), fault_opaque(source));
    if (destination[fault == 1 ? 41 : 40] == 41) /* @at vector */
        sink++;

    test_element(source, fault == 4 ? 41 : 40);

    flags->is_ready = 1;
    flags = fault_opaque(flags);
    if (*(volatile unsigned char *)flags & (fault == 2 ? 2 : 1)) /* @at bit */
        sink++;

    large->values[0] = 3;
    test_value(*(struct large *)fault_opaque(large), fault == 3 ? 5 : 0);
    free(source);
    free(destination);
    free(flags);
    free(large);
    return 0;
}
