/* String slices, for the option and suppression parsers. No function depends on the locale. */
#ifndef DBGMALLOC_SLICE_H
#define DBGMALLOC_SLICE_H

#include "../../port/port.h"

/* The bytes [start, end), which need not be NUL-terminated. */
struct slice {
    const char *start;
    const char *end;
};

#define SLICE_LENGTH(slice) ((size_t)((slice).end - (slice).start))
#define SLICE_IS_EMPTY(slice) ((slice).start == (slice).end)

/* Expands to the two arguments of the %t directive of print_format(). */
#define SLICE_ARGUMENTS(slice) (slice).start, SLICE_LENGTH(slice)

#define IS_DIGIT(c) ((c) >= '0' && (c) <= '9')
#define IS_LETTER(c) (((c) | 0x20) >= 'a' && ((c) | 0x20) <= 'z')

/* Returns the size in bytes of the whitespace character at the start of [text, end), or 0 if there
   is none. A UTF-8 no-break space and a byte order mark are whitespace, since both are invisible. */
INTERNAL size_t get_whitespace_size(const char *text, const char *end);

/* Sets `*slice` to all of the NUL-terminated `string`. */
INTERNAL void slice_init(struct slice *slice, const char *string);

/* Removes leading whitespace from `*slice`. */
INTERNAL void slice_skip_whitespace(struct slice *slice);

/* Removes leading and trailing whitespace from `*slice`. */
INTERNAL void slice_trim(struct slice *slice);

/* Returns 1 if the first byte of `slice` is `character`, or else 0. */
INTERNAL int slice_starts_with(const struct slice *slice, int character);

/* Returns the first occurrence of `character` in `slice`, or `slice->end`. */
INTERNAL const char *slice_find_char(const struct slice *slice, int character);

/* Returns the index of `slice` in the lower-case `keywords`, such as "abort|continue", or -1.
   Ignores case, and any `-` or `_` after the first character. */
INTERNAL int slice_find_keyword(const struct slice *slice, const char *keywords);

/* Consumes the leading digits of `*slice` in `base`, and stores their value in `*number`. Returns 0
   if there is no digit or if the value overflows. */
INTERNAL int slice_consume_digits(struct slice *slice, unsigned base, size_t *number);

#endif
