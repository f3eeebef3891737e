/* Scans string slices: whitespace, keywords and numbers. */
#include "slice.h"

#define UTF8_BYTE_ORDER_MARK "\357\273\277"
#define UTF8_NO_BREAK_SPACE "\302\240"

INTERNAL size_t get_whitespace_size(const char *text, const char *end)
{
    size_t length = (size_t)(end - text);

    if (length >= 3 && memcmp(text, UTF8_BYTE_ORDER_MARK, 3) == 0)
        return 3;
    if (length >= 2 && memcmp(text, UTF8_NO_BREAK_SPACE, 2) == 0)
        return 2;
    return length && (*text == ' ' || (*text >= '\t' && *text <= '\r'));
}

INTERNAL void slice_init(struct slice *slice, const char *string)
{
    slice->start = string;
    slice->end = string + strlen(string);
}

INTERNAL void slice_skip_whitespace(struct slice *slice)
{
    size_t char_size;

    while ((char_size = get_whitespace_size(slice->start, slice->end)) != 0)
        slice->start += char_size;
}

/* Scans forwards, since a whitespace character can have several bytes. */
INTERNAL void slice_trim(struct slice *slice)
{
    struct slice remainder;

    slice_skip_whitespace(slice);
    remainder = *slice;
    slice->end = slice->start;
    while (!SLICE_IS_EMPTY(remainder)) {
        slice->end = ++remainder.start;
        slice_skip_whitespace(&remainder);
    }
}

INTERNAL int slice_starts_with(const struct slice *slice, int character)
{
    return slice->start < slice->end && *slice->start == character;
}

INTERNAL const char *slice_find_char(const struct slice *slice, int character)
{
    const char *cursor = slice->start;

    while (cursor < slice->end && *cursor != character)
        cursor++;
    return cursor;
}

/* Returns whether `slice` equals `keyword`, which ends at a `|` or a NUL. */
LOCAL int matches_keyword(const struct slice *slice, const char *keyword)
{
    const char *cursor;

    for (cursor = slice->start; cursor < slice->end; cursor++) {
        if (cursor > slice->start && (*cursor == '_' || *cursor == '-'))
            continue;
        keyword += *keyword == '_' || *keyword == '-';
        if (!*keyword || *keyword == '|' ||
            (IS_LETTER(*cursor) ? *cursor | 0x20 : *cursor) != *keyword++)
            return 0;
    }
    return !*keyword || *keyword == '|';
}

INTERNAL int slice_find_keyword(const struct slice *slice, const char *keywords)
{
    int index;

    for (index = 0; !matches_keyword(slice, keywords); index++) {
        keywords = strchr(keywords, '|');
        if (!keywords)
            return -1;
        keywords++;
    }
    return index;
}

/* Returns the value of `character` as a digit in base 36, or UINT_MAX. */
LOCAL unsigned decode_slice_digit(int character)
{
    if (IS_DIGIT(character))
        return (unsigned)(character - '0');
    return IS_LETTER(character) ? (unsigned)((character | 0x20) - 'a' + 10) : UINT_MAX;
}

INTERNAL int slice_consume_digits(struct slice *slice, unsigned base, size_t *number)
{
    const char *first_digit = slice->start;

    for (*number = 0; slice->start < slice->end; slice->start++) {
        unsigned digit = decode_slice_digit(*slice->start);

        if (digit >= base)
            break;
        if (*number > (DBG_SIZE_MAX - digit) / base)
            return 0;
        *number = *number * base + digit;
    }
    return slice->start > first_digit;
}
