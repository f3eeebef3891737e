/*
 * One fault for each heap-related CWE class, for any character type. The including file defines
 * `char_type`, TEXT(), and the upper-case string function macros.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define CAPACITY 10

static const char_type nine_chars[] = TEXT("123456789");
static const char_type ten_chars[] = TEXT("1234567890");
static char_type copy[100];
static volatile int sum;

/* Evaluates to 1 in case `number`, and to 0 in any other case. */
#define IN_CASE(number) (FAULTY == (number))
#define SOURCE(number) (IN_CASE(number) ? ten_chars : nine_chars)

/* CWE 122 */
static void test_overflows(char_type *text)
{
    for (int i = 0; i < CAPACITY + IN_CASE(1); i++)
        text[i] = 'x';
    memcpy(text, ten_chars, (CAPACITY + IN_CASE(2)) * sizeof *text);
    memmove(text, ten_chars, (CAPACITY + IN_CASE(3)) * sizeof *text);
    STRCPY(text, SOURCE(4));
    STRNCPY(text, nine_chars, CAPACITY + IN_CASE(5));
    text[0] = 0;
    STRCAT(text, SOURCE(6));
    text[0] = 0;
    STRNCAT(text, ten_chars, CAPACITY - 1 + IN_CASE(7));
    SNPRINTF(text, CAPACITY + IN_CASE(8), STRING_FORMAT, ten_chars);
}

/* CWE 124 */
static void test_underwrites(char_type *text)
{
    text[-IN_CASE(9)] = 'x';
    memcpy(text - IN_CASE(10), nine_chars, sizeof nine_chars);
    STRCPY(text - IN_CASE(11), nine_chars);
    STRNCPY(text - IN_CASE(12), nine_chars, CAPACITY);
}

/* CWE 126 and 127 */
static void test_out_of_bounds_reads(char_type *text)
{
    for (int i = -IN_CASE(13); i < CAPACITY + IN_CASE(14); i++)
        sum += text[i];
    memcpy(copy, text - IN_CASE(15), (CAPACITY + IN_CASE(16)) * sizeof *text);
    STRCPY(copy, text - IN_CASE(17));
    STRNCPY(copy, text - IN_CASE(18), CAPACITY);
    text[CAPACITY - 1] = IN_CASE(19) ? 'x' : 0;
    sum += (int)STRLEN(text);
}

/* CWE 416 and 415 */
static void test_uses_after_free(char_type *text)
{
    char_type *stale = fault_opaque(text);

    if (FAULTY >= 20 && FAULTY <= 22)
        free(text);
    if (!IN_CASE(21) && !IN_CASE(22))
        sum += stale[0];
    if (!IN_CASE(22))
        SNPRINTF(copy, 100, STRING_FORMAT, stale);
    free(stale);
}

/* CWE 457 */
static void test_uninitialised_reads(void)
{
    char_type *text = malloc(CAPACITY * sizeof *text);

    for (int i = 0; i < (IN_CASE(23) ? CAPACITY / 2 : CAPACITY); i++)
        text[i] = 'x';
    for (int i = 0; i < CAPACITY; i++)
        sum += text[i];
    free(text);
}

/* CWE 590, 761 and 401 */
static void test_invalid_frees_and_leak(void)
{
    char_type local[CAPACITY];
    char_type *text = calloc(CAPACITY, sizeof *text);

    if (IN_CASE(24) || IN_CASE(25))
        free(fault_opaque(IN_CASE(24) ? local : copy));
    if (!IN_CASE(27))
        free(text + IN_CASE(26));
}

int main(void)
{
    char_type *text = malloc(CAPACITY * sizeof *text);

    test_overflows(text);
    test_underwrites(text);
    test_out_of_bounds_reads(text);
    test_uses_after_free(text);
    test_uninitialised_reads();
    test_invalid_frees_and_leak();
    return 0;
}
