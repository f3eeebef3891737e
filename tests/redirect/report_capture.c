/* Captures the library's output with dbgmalloc_set_output(). */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report_capture.h"

static char output[8192];
static int is_capturing_errors;

static void append_output(const char *text, size_t length, void *context)
{
    size_t capacity = sizeof output - 1 - strlen(output);

    (void)context;
    strncat(output, text, length < capacity ? length : capacity);
}

static int output_contains(int line, const char *text)
{
    char expected[100];

    if (!line)
        return strstr(output, text) != NULL;
    sprintf(expected, ".c:%d: %s", line, text);
    return strstr(output, expected) != NULL;
}

void require_at_line(int condition, int line)
{
    if (!condition) {
        fprintf(stderr, "the assertion at line %d failed; captured output:\n%s", line, output);
        abort();
    }
    output[0] = '\0';
}

int description_contains(void *address, int line, const char *text)
{
    dbgmalloc_set_output(append_output, NULL);
    dbgmalloc_describe(address);
    if (!is_capturing_errors)
        dbgmalloc_set_output(NULL, NULL);
    return output_contains(line, text);
}

void start_capturing_errors(void)
{
    is_capturing_errors = 1;
    dbgmalloc_configure("on_error=continue,exitcode=0");
    dbgmalloc_set_output(append_output, NULL);
}

int report_contains(int line, const char *text)
{
    return output_contains(line, text);
}

void *make_opaque(const void *pointer)
{
    return (void *)(size_t)pointer;
}
