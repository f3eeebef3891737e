/* Splits option text into tokens, and converts their values. Tokens point into the text. */
#include "runtime.h"
#include "../base/options.h"

/* The keyword at index `i` means 1024 to the power of `i / SPELLINGS_PER_UNIT`. */
#define SIZE_UNIT_KEYWORDS "|b|byte|bytes|k|kb|kib|ki|m|mb|mib|mi|g|gb|gib|gi"
#define SPELLINGS_PER_UNIT 4

/* Returns the size of the separator at the start of `text`, which is not empty, or 0. */
LOCAL size_t get_separator_size(const struct slice *text)
{
    if (*text->start == ',' || *text->start == ':' || *text->start == ';')
        return 1;
    return get_whitespace_size(text->start, text->end);
}

/* Consumes a word into `*name`, and then any whitespace and `=`. Returns whether there was an `=`. */
LOCAL int consume_option_name(struct slice *text, struct slice *name)
{
    name->start = text->start;
    while (!SLICE_IS_EMPTY(*text) && !get_separator_size(text) && *text->start != '=')
        text->start++;
    name->end = text->start;
    slice_skip_whitespace(text);
    if (!slice_starts_with(text, '='))
        return 0;
    text->start++;
    return 1;
}

/* Consumes a run of whitespace, or else one byte, from `*text`, which is not empty. */
LOCAL void skip_whitespace_or_byte(struct slice *text)
{
    if (get_whitespace_size(text->start, text->end))
        slice_skip_whitespace(text);
    else
        text->start++;
}

/* Returns whether the separator at the start of `text` is part of the preceding value. That holds
   for "1,000" and "4 MB", where ending the value would leave a valid but unintended number. */
LOCAL int is_separator_in_value(struct slice text, flag_predicate *is_flag)
{
    char separator = *text.start;
    struct slice next_word;

    skip_whitespace_or_byte(&text);
    if (consume_option_name(&text, &next_word) || SLICE_IS_EMPTY(next_word) || is_flag(&next_word))
        return 0;
    return separator == ':' || IS_DIGIT(*next_word.start) ||
           slice_find_keyword(&next_word, SIZE_UNIT_KEYWORDS "|%") >= 0;
}

LOCAL void consume_unquoted_value(struct slice *text, flag_predicate *is_flag, struct slice *value)
{
    value->start = text->start;
    while (!SLICE_IS_EMPTY(*text) &&
           (!get_separator_size(text) || is_separator_in_value(*text, is_flag)))
        skip_whitespace_or_byte(text);
    value->end = text->start;
}

LOCAL void consume_quoted_value(struct slice *text, struct option_token *token)
{
    char quote = *text->start++;

    token->is_quoted = 1;
    token->value.start = text->start;
    token->value.end = slice_find_char(text, quote);
    token->is_unterminated = token->value.end == text->end;
    text->start = token->value.end + !token->is_unterminated;
}

/* Consumes the value after an `=`. In "log= verbose=1" the value of `log` stays empty. */
LOCAL void consume_option_value(struct slice *text, flag_predicate *is_flag,
                                struct option_token *token)
{
    int has_leading_space = get_whitespace_size(text->start, text->end) != 0;
    struct slice lookahead, next_name;

    slice_skip_whitespace(text);
    lookahead = *text;
    if (slice_starts_with(text, '"') || slice_starts_with(text, '\''))
        consume_quoted_value(text, token);
    else if (!has_leading_space || !consume_option_name(&lookahead, &next_name))
        consume_unquoted_value(text, is_flag, &token->value);
}

INTERNAL int consume_option_token(struct slice *text, flag_predicate *is_flag,
                                  struct option_token *token)
{
    while (!SLICE_IS_EMPTY(*text) && get_separator_size(text))
        skip_whitespace_or_byte(text);
    if (SLICE_IS_EMPTY(*text))
        return 0;
    token->is_quoted = token->is_unterminated = 0;
    token->value.start = token->value.end = text->start;
    token->has_value = consume_option_name(text, &token->name);
    if (token->has_value)
        consume_option_value(text, is_flag, token);
    return 1;
}

INTERNAL int parse_boolean_value(const struct slice *text, size_t *value)
{
    int index = slice_find_keyword(text, "0|1|off|on|no|yes|false|true|none");

    *value = (size_t)index % 2;
    return index >= 0;
}

/* Like slice_consume_digits(), in base 16 after the prefix 0x, and otherwise in base 10. */
LOCAL int consume_option_number(struct slice *text, size_t *number)
{
    if (SLICE_LENGTH(*text) < 2 || text->start[0] != '0' || (text->start[1] | 0x20) != 'x')
        return slice_consume_digits(text, 10, number);
    text->start += 2;
    return slice_consume_digits(text, 16, number);
}

INTERNAL int parse_number_value(const struct slice *text, size_t *value)
{
    struct slice remainder = *text;

    return consume_option_number(&remainder, value) && SLICE_IS_EMPTY(remainder);
}

INTERNAL int parse_size_value(const struct slice *text, size_t *value)
{
    struct slice remainder = *text;
    int unit_index, shift;

    if (!consume_option_number(&remainder, value))
        return 0;
    slice_skip_whitespace(&remainder);
    unit_index = slice_find_keyword(&remainder, SIZE_UNIT_KEYWORDS);
    shift = unit_index / SPELLINGS_PER_UNIT * 10;
    if (unit_index < 0 || *value > DBG_SIZE_MAX >> shift)
        return 0;
    *value <<= shift;
    return 1;
}

INTERNAL int parse_fraction_value(const struct slice *text, size_t *value)
{
    struct slice remainder = *text;
    size_t digit_weight = FRACTION_SCALE;
    int has_digits;

    if (!SLICE_IS_EMPTY(remainder) && remainder.end[-1] == '%') {
        digit_weight /= 100;
        remainder.end--;
        slice_trim(&remainder);
    }
    has_digits = slice_consume_digits(&remainder, 10, value);
    if (*value > FRACTION_SCALE / digit_weight)
        return 0;
    *value *= digit_weight;
    if (slice_starts_with(&remainder, '.')) {
        while (++remainder.start < remainder.end && IS_DIGIT(*remainder.start)) {
            digit_weight /= 10;
            if (!digit_weight && !*value)
                return 0; /* the fraction would underflow to 0 */
            *value += digit_weight * (size_t)(*remainder.start - '0');
            has_digits = 1;
        }
    }
    return has_digits && SLICE_IS_EMPTY(remainder) && *value <= FRACTION_SCALE;
}
