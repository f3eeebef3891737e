/* Captures the library's output for a test to search. This header is C89 and does not use libc. */
#ifndef OUTPUT_CAPTURE_H
#define OUTPUT_CAPTURE_H

#include <stddef.h>

static struct {
    char text[1500]; /* the output, truncated to this size */
    size_t length;
    size_t finding_count; /* includes the findings in truncated output */
    size_t matched_length;
} capture;

/* The callback for dbgmalloc_set_output(). */
static void capture_append(const char *text, size_t length, void *context)
{
    static const char tag[] = "[dbgmalloc:";

    (void)context;
    for (; length > 0; text++, length--) {
        if (capture.length < sizeof capture.text - 1)
            capture.text[capture.length++] = *text;
        capture.matched_length =
            *text == tag[capture.matched_length] ? capture.matched_length + 1 : 0;
        if (capture.matched_length == sizeof tag - 1)
            capture.finding_count++;
    }
    capture.text[capture.length] = '\0';
}

static void capture_clear(void)
{
    capture.length = capture.finding_count = capture.matched_length = 0;
    capture.text[0] = '\0';
}

/* Returns 1 if the captured text contains `pattern`, in which # matches `number` in decimal. */
static int capture_contains(const char *pattern, size_t number)
{
    const char *start;

    for (start = capture.text; *start; start++) {
        const char *text = start;
        const char *rest = pattern;

        for (; *rest; rest++) {
            size_t value = 0;

            while (*rest == '#' && *text >= '0' && *text <= '9')
                value = value * 10 + (size_t)(*text++ - '0');
            if (*rest == '#' ? value != number : *text++ != *rest)
                break;
        }
        if (!*rest)
            return 1;
    }
    return 0;
}

#endif
