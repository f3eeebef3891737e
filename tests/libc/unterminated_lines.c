/*
 * Searching a large unterminated buffer line by line is valid, and takes linear time.
 *
 * @timeout 20
 * @expect {search}: error: strcspn reads * [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define LINE_LENGTH 200
#define SIZE ((size_t)LINE_LENGTH * 100000)

int main(void)
{
    char *text = memset(malloc(SIZE), 'a', SIZE);
    const char *line_endings = fault_opaque("\r\n");

    for (size_t end = LINE_LENGTH - 1; end < SIZE; end += LINE_LENGTH)
        text[end] = '\n';
    if (FAULTY)
        text[SIZE - 1] = 'a';
    for (size_t start = 0; start < SIZE; start += LINE_LENGTH)
        REQUIRE(strcspn(text + start, line_endings) == LINE_LENGTH - 1); /* @at search */
    free(text);
    return 0;
}
