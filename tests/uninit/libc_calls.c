/*
 * A checked call reports the uninitialised bytes and printf arguments that it uses, on the stack
 * and on the heap. The bytes that it writes are initialised, whatever their values.
 *
 * @needs uninit
 * @before[!native] ulimit -v 20000000
 * @case 1
 * @expect *{write}: warning: write reads an uninitialised byte, at offset 1 [dbgmalloc:uninit]
 * @expect *: note: the variable 'padded' was allocated in main
 * @case 2
 * @expect *{strlen}: warning: strlen reads an uninitialised byte, at offset 2 *
 * @case 3
 * @expect *{strcmp}: warning: strcmp reads an uninitialised byte, at offset 2 *
 * @case 4
 * @expect *{strchr}: warning: strchr reads an uninitialised byte, at offset 2 *
 * @case 5
 * @expect *{memcmp}: warning: memcmp reads an uninitialised byte, at offset 2 *
 * @case 6
 * @expect *{memchr}: warning: memchr reads an uninitialised byte, at offset 2 *
 * @case 7
 * @expect *{snprintf}: warning: snprintf formats an uninitialised value, in data argument 3 *
 * @expect *: note: the variable 'number' was allocated in main
 * @case 8
 * @expect *{vsnprintf}: warning: vsnprintf formats an uninitialised value, in data argument 3 *
 * @case 9
 * @expect *{string}: warning: snprintf reads an uninitialised byte, at offset 2 *
 * @case 10
 * @expect *{unread}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @case 11
 * @expect *{heap}: warning: strlen reads an uninitialised byte, at offset 2 *
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "support/require.h"
#include "support/plain.h"

static volatile size_t sink;

static void format_list(const char *format, ...)
{
    va_list arguments;
    char output[64];

    va_start(arguments, format);
    vsnprintf(output, sizeof output, format, arguments); /* @at vsnprintf */
    va_end(arguments);
}

/* Reads the fill pattern into a buffer that already holds it. */
static void read_fill_pattern(const int *fds)
{
    unsigned char *source = malloc(16), *buffer = malloc(16);
    size_t fill_count = 0;

    dbgmalloc_mark_initialised(source, 3);
    REQUIRE(write(fds[1], source, 3) == 3 && read(fds[0], buffer, 16) == 3);
    for (size_t i = 0; i < (FAULTY == 10 ? 4 : 3); i++)
        if (buffer[i] >= 0x80) /* @at unread */
            fill_count++;
    REQUIRE(fill_count >= 3);
    free(source);
    free(buffer);
}

int main(void)
{
    char text[8], output[64], *heap_text = malloc(8);
    struct padded padded;
    int fault = FAULTY, number, fds[2];

    REQUIRE(pipe(fds) == 0);
    read_fill_pattern(fds);
    padded.tag = 1;
    padded.count = 2;
    sink = (size_t)write(fds[1], &padded, fault == 1 ? sizeof padded : 1); /* @at write */

    text[0] = 'a';
    text[1] = 'b';
    text[7] = '\0';
    memcpy(heap_text, text, sizeof text);
    sink = strlen(fault == 2 ? text : text + 7);                       /* @at strlen */
    sink = strlen(fault == 11 ? heap_text : heap_text + 7);            /* @at heap */
    sink = (size_t)strcmp(text, fault == 3 ? "abc" : "ax");            /* @at strcmp */
    sink = (size_t)strchr(text, fault == 4 ? 'x' : 'b');               /* @at strchr */
    sink = (size_t)memcmp(text, fault == 5 ? "abcd" : "axcd", 4);      /* @at memcmp */
    sink = (size_t)memchr(text, fault == 6 ? 'x' : 'b', sizeof text);  /* @at memchr */
    snprintf(output, sizeof output, fault == 9 ? "%s" : "%.2s", text); /* @at string */

    /* An argument that the format does not convert is not used. */
    snprintf(output, 64, fault == 7 ? "%f%Lf%d" : "%f%Lf", 1.0, 2.0L,
             number + 1); /* @at snprintf */
    format_list(fault == 8 ? "%f%Lf%d" : "%f%Lf", 1.0, 2.0L, number);
    free(heap_text);
    return 0;
}
