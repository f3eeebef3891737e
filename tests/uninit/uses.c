/*
 * An uninitialised bit is reported where it decides a branch or forms an address, with its origin.
 * The control case copies and computes with the same bits.
 *
 * @needs uninit
 * @before[!native] ulimit -v 20000000
 * @case 1
 * @expect *{member}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @expect *{malloc}: note: allocated in main
 * @case 2
 * @expect *{bit}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 3
 * @expect *{local}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @expect *: note: the variable 'local' was allocated in main
 * @case 4
 * @expect *{copied}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @expect *{malloc}: note: allocated in main
 * @expect *{first_store}: note: stored in main
 * @expect *{second_store}: note: stored in main
 * @case 5
 * @expect *{sum}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 6
 * @expect *{comparison}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 7
 * @expect *{index}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 8
 * @expect *{parameter}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 9
 * @expect *{result}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 10
 * @expect *{grown}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @expect *{realloc}: note: allocated in main
 * @case 11
 * @expect *{moved}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @expect *{malloc}: note: allocated in main
 * @case 12
 * @expect *{parameter}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 13
 * @expect *{byte}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 14
 * @expect *{memcpy_use}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @expect *{memcpy}: note: stored in main
 * @case 15
 * @expect *{variadic}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 16
 * @options format=json
 * @expect {"version":1,"kind":"uninit",*"variable":"local",*"allocated":[*"stored":[*
 * @case 17
 * @options uninit=off
 */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "support/require.h"

struct record {
    char tag, flag;
    int count;
    unsigned is_ready : 1, is_dirty : 1;
    long total;
};

static volatile int sink;

static void test_last(int a, int b, int c, int d, int e, int f, int g, int h, int is_used, int last)
{
    if (is_used && last == a + b + c + d + e + f + g + h) /* @at parameter */
        sink++;
}

static void test_variadic(int is_used, ...)
{
    va_list arguments;
    int value;

    va_start(arguments, is_used);
    value = va_arg(arguments, int);
    va_end(arguments);
    if (is_used && value == 3) /* @at variadic */
        sink++;
}

static int get_count(const struct record *record)
{
    return record->count;
}

int main(void)
{
    struct record *record = malloc(sizeof *record); /* @at malloc */
    void (*volatile indirect)(int, int, int, int, int, int, int, int, int, int) = test_last;
    static const int table[4] = {1, 2, 3, 4};
    struct record copy;
    int local[4], sum, is_positive;
    char bytes[32];
    int fault = FAULTY;

    record->tag = 1;
    record->is_ready = 1;
    local[0] = 0;
    REQUIRE(record->tag && record->is_ready && !local[0]);
    if (fault == 1 && record->count == 3) /* @at member */
        sink++;
    if (fault == 2 && record->is_dirty) /* @at bit */
        sink++;
    if ((fault == 3 || fault == 17) && local[1] == 3) /* @at local */
        sink++;

    copy = *record;        /* @at first_store */
    local[2] = copy.count; /* @at second_store */
    REQUIRE(copy.tag && copy.is_ready && (copy.count & 0) == 0 && (copy.count | 1));
    if (fault == 4 && local[2]) /* @at copied */
        sink++;

    for (int i = 0; i < 4; i++)
        sum += table[i];
    if (FAULTY == 5 && sum == 10) /* @at sum */
        sink++;
    if (FAULTY == 16 && (local[3] = local[1]) && local[3])
        sink++;
    is_positive = record->count > 0;
    if (fault == 6 && is_positive) /* @at comparison */
        sink++;
    if (fault == 7)
        sink = table[record->count & 3]; /* @at index */

    test_last(1, 2, 3, 4, 5, 6, 7, 8, fault == 8, record->count);
    indirect(1, 2, 3, 4, 5, 6, 7, 8, fault == 12, record->count);
    test_variadic(fault == 15, record->count);
    get_count(record);
    if (fault == 9 && get_count(record)) /* @at result */
        sink++;
    if (fault == 13 && record->flag) /* @at byte */
        sink++;
    memcpy(bytes + 1, record, sizeof *record); /* @at memcpy */
    REQUIRE(bytes[1] == 1);
    if (fault == 14 && bytes[2]) /* @at memcpy_use */
        sink++;

    record = realloc(record, 2 * sizeof *record); /* @at realloc */
    REQUIRE(record->tag && record->is_ready);
    if (fault == 10 && record[1].total) /* @at grown */
        sink++;
    if (fault == 11 && record->total) /* @at moved */
        sink++;
    free(record);
    return 0;
}
