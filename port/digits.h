/* Formats integers without stdio, for the reporter and the ports. */
#ifndef DBGMALLOC_PORT_DIGITS_H
#define DBGMALLOC_PORT_DIGITS_H

#include "compiler.h"

#define DIGIT_CHARACTERS "0123456789abcdef"

/* An upper bound on the digits of a size_t, in base 10 or 16. */
#define MAX_DIGIT_COUNT (3 * sizeof(size_t))

/* Writes the digits of `number` in `base` so that they end just before `end`, with no terminator.
   Returns the address of the first digit. */
LOCAL MAYBE_UNUSED char *format_digits(char *end, size_t number, unsigned base)
{
    do
        *--end = DIGIT_CHARACTERS[number % base];
    while (number /= base);
    return end;
}

#endif
