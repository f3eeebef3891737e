/* The top layer: start-up, the public functions that belong to no feature, and option parsing. */
#ifndef DBGMALLOC_RUNTIME_H
#define DBGMALLOC_RUNTIME_H

#include "../base/slice.h"

/* option_parser.c: the syntax of option text. It does not depend on which options exist. */

/* One `name=value` or `name` in option text. */
struct option_token {
    struct slice name;
    struct slice value; /* without quotes; empty if there is no value */
    int has_value;      /* `name` is followed by `=` */
    int is_quoted;
    int is_unterminated; /* the closing quote is missing */
};

/* Returns whether `name` is an option that is valid without a value. */
typedef int flag_predicate(const struct slice *name);

/* Consumes the first token of `*text`. Returns 0 if there is none. A colon is part of a value, as in
   log=RAM:log, unless `name=` or a name that satisfies `is_flag` follows the colon. */
INTERNAL int consume_option_token(struct slice *text, flag_predicate *is_flag,
                                  struct option_token *token);

/* Each parser converts all of `text` to `*value`, and returns 0 if `text` is invalid. */

/* Accepts "on", "no", "true", "0" and the like. */
INTERNAL int parse_boolean_value(const struct slice *text, size_t *value);

/* Accepts a decimal number, or a hexadecimal number with the prefix 0x. */
INTERNAL int parse_number_value(const struct slice *text, size_t *value);

/* Accepts a number with an optional binary unit, such as "64k" or "4 MiB". */
INTERNAL int parse_size_value(const struct slice *text, size_t *value);

/* Accepts a fraction from 0 to 1, such as "0.25" or "25%", and multiplies it by FRACTION_SCALE. */
INTERNAL int parse_fraction_value(const struct slice *text, size_t *value);

/* option_table.c */

/* Applies each valid option in `text`, which may be NULL. Returns 0 after printing an error for each
   invalid option. Requires paused threads. */
INTERNAL int apply_options(const char *text);

#endif
