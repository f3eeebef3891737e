/*
 * The heap still works after the report at exit. The test uses the heap from a stream that libc
 * flushes after that report.
 *
 * @needs glibc
 * @case 0
 * @expect flushed
 */
#define _GNU_SOURCE 1
#include <stdio.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char *buffer;

static ssize_t write_after_exit_report(void *cookie, const char *text, size_t length)
{
    (void)cookie, (void)text;
    buffer = realloc(buffer, 100000);
    REQUIRE(buffer);
    free(buffer);
    free(malloc(10));
    fault_print("flushed\n");
    return (ssize_t)length;
}

int main(void)
{
    buffer = malloc(10);
    fputc('x', fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_after_exit_report}));
    return 0;
}
