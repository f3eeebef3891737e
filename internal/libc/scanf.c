/* Wrappers of scanf, fscanf and sscanf. The input decides what a conversion stores, so each target is
   checked after the call. */
#include "argument_rules.h"
#include "format_parser.h"
#include "libc.h"

#include <errno.h>
#include <stdio.h>
#include <wchar.h>

/* The most targets that a wrapper passes to the variadic function. */
#define MAX_FORWARDED_TARGET_COUNT 14

/* One conversion that has a target. */
struct scan_conversion {
    size_t target_index;
    size_t width;        /* 0 if the format gives none */
    size_t element_size; /* of the number, or of one character */
    char specifier;      /* `p` also for a conversion that allocates its result */
};

struct scan_format {
    const char *cursor;
    size_t next_index; /* of the target of a conversion without a position */
};

LOCAL size_t parse_scan_number(const char **cursor)
{
    size_t value = 0;

    for (; **cursor >= '0' && **cursor <= '9'; ++*cursor)
        value = value * 10 + (size_t)(**cursor - '0');
    return value;
}

/* Parses a length modifier, and returns the size of the integer that it selects, or 0 if there is no
   modifier. `*is_long_double` receives whether it also selects long double. */
LOCAL size_t parse_scan_length(const char **cursor, int *is_long_double)
{
    char letter = **cursor;
    int is_doubled = letter && (*cursor)[1] == letter;

    *is_long_double = letter == 'L' || letter == 'q' || (letter == 'l' && is_doubled);
    if (!letter || !(strchr)("hlLqjztw", letter))
        return 0;
    *cursor += 1 + is_doubled;
    if (letter == 'w') {
        *cursor += **cursor == 'f'; /* a fast type has at least the given width */
        return parse_scan_number(cursor) / CHAR_BIT;
    }
    return letter != 'h' ? sizeof(long) : is_doubled ? 1 : sizeof(short);
}

/* Returns the end of the scan set that starts at `cursor`, just after its `[`. */
LOCAL const char *skip_scan_set(const char *cursor)
{
    cursor += *cursor == '^';
    cursor += *cursor == ']';
    cursor += strcspn(cursor, "]");
    return cursor + (*cursor == ']');
}

/* Parses the conversion after a `%`. Returns whether it has a target. */
LOCAL int parse_scan_conversion(struct scan_format *format, struct scan_conversion *conversion)
{
    const char *cursor = format->cursor;
    size_t position = parse_scan_number(&cursor);
    int is_suppressed = 0, allocates, is_long_double;
    size_t integer_size;

    if (*cursor++ != '$') {
        position = 0;
        cursor = format->cursor;
    }
    for (; *cursor == '*' || *cursor == '\'' || *cursor == 'I'; cursor++)
        is_suppressed |= *cursor == '*';
    conversion->width = parse_scan_number(&cursor);
    allocates = *cursor == 'm';
    cursor += allocates;
    integer_size = parse_scan_length(&cursor, &is_long_double);
    conversion->specifier = (char)(allocates ? 'p' : *cursor);
    format->cursor = *cursor == '[' ? skip_scan_set(cursor + 1) : cursor + (*cursor != '\0');
    if (is_suppressed || !*cursor || *cursor == '%')
        return 0;
    conversion->target_index = position ? position - 1 : format->next_index++;
    if (conversion->specifier == 'p')
        conversion->element_size = sizeof(void *);
    else if ((strchr)("cs[CS", *cursor))
        conversion->element_size =
            integer_size || *cursor == 'C' || *cursor == 'S' ? sizeof(wchar_t) : 1;
    else if ((strchr)("aefgAEFG", *cursor))
        conversion->element_size = is_long_double ? sizeof(long double)
                                   : integer_size ? sizeof(double)
                                                  : sizeof(float);
    else
        conversion->element_size = integer_size ? integer_size : sizeof(int);
    return 1;
}

/* Finds the next conversion that has a target. Returns 0 at the end of `format`. */
LOCAL int find_next_scan_conversion(struct scan_format *format, struct scan_conversion *conversion)
{
    const char *percent_sign;

    while ((percent_sign = (strchr)(format->cursor, '%')) != NULL) {
        format->cursor = percent_sign + 1;
        if (parse_scan_conversion(format, conversion))
            return 1;
    }
    return 0;
}

LOCAL size_t count_scan_targets(const char *text)
{
    struct scan_conversion conversion;
    struct scan_format format;
    size_t count = 0;

    format.cursor = text;
    format.next_index = 0;
    while (find_next_scan_conversion(&format, &conversion))
        count = MAX_OF(count, conversion.target_index + 1);
    return count;
}

LOCAL void *get_scan_target(va_list targets, size_t index)
{
    va_list copy;
    void *target;

    DBG_VA_COPY(copy, targets);
    do
        target = va_arg(copy, void *);
    while (index--);
    va_end(copy);
    return target;
}

/* Returns the size of what `conversion` has stored at `target`. A `%Nc` may have met the end of the
   input after its first character, so only an accessible remainder counts. */
LOCAL size_t get_stored_size(const struct scan_conversion *conversion, const void *target)
{
    size_t char_size = conversion->element_size;

    if ((strchr)("s[S", conversion->specifier))
        return (string_get_length(target, char_size, STRING_UNLIMITED) + 1) * char_size;
    if ((strchr)("cC", conversion->specifier) && conversion->width)
        return MAX_OF(MIN_OF(conversion->width * char_size, range_get_accessible_size(target)),
                      char_size);
    return char_size;
}

/* Checks the targets of the first `assigned_count` conversions, and of each `%n` before them. */
LOCAL void check_scan_targets(const struct call *call, const char *text, va_list targets,
                              int assigned_count)
{
    struct scan_conversion conversion;
    struct scan_format format;

    format.cursor = text;
    format.next_index = 0;
    while (assigned_count > 0 && find_next_scan_conversion(&format, &conversion)) {
        void *target = get_scan_target(targets, conversion.target_index);
        size_t size = get_stored_size(&conversion, target);

        if (range_check(call, target, size, RANGE_WRITE))
            range_notify_written(target, size);
        assigned_count -= conversion.specifier != 'n';
    }
}

/* One symbol of the family. `scan` is that symbol, and `scan_list` is vfscanf() or vsscanf(). */
struct scanner {
    int (*scan)(const void *first_argument, ...);
    int (*scan_list)(const void *source, const char *format, va_list targets);
    int reads_string;
};

/* Calls the variadic function, which may be the project's own, with `target_count` targets. */
LOCAL int forward_scan(const struct scanner *scanner, const void *source, const char *format,
                       va_list targets, size_t target_count)
{
    const void *words[MAX_FORWARDED_TARGET_COUNT + 2] = {NULL};
    size_t word_count = 0, i;

    if (source)
        words[word_count++] = source;
    words[word_count++] = format;
    for (i = 0; i < target_count; i++)
        words[word_count++] = get_scan_target(targets, i);
    return scanner->scan(words[0], words[1], words[2], words[3], words[4], words[5], words[6],
                         words[7], words[8], words[9], words[10], words[11], words[12], words[13],
                         words[14], words[15]);
}

/* `source` is NULL for scanf(). `is_aliased` says that `scanner->scan` is the wrapper itself. */
LOCAL int scan_checked(const struct call *call, const struct scanner *scanner, int is_aliased,
                       const void *source, const char *format, va_list targets)
{
    size_t target_count;
    va_list copy;
    int result;

    if (!string_check_read(call, format, 1) ||
        (scanner->reads_string && !string_check_read(call, source, 1))) {
        errno = EFAULT;
        return EOF;
    }
    target_count = count_scan_targets(format);
    DBG_VA_COPY(copy, targets);
    result = is_aliased || target_count > MAX_FORWARDED_TARGET_COUNT
                 ? scanner->scan_list(source ? source : stdin, format, copy)
                 : forward_scan(scanner, source, format, targets, target_count);
    va_end(copy);
    check_scan_targets(call, format, targets, result);
    return result;
}

/* Defines the wrapper of `symbol`, which has the named `parameters` and reads from `source`. */
#define DEFINE_SCAN_WRAPPER(name, symbol, list_symbol, parameters, source, is_string)              \
    int libc_symbol_##symbol(const void *, ...) __asm__(#symbol);                                  \
    int libc_substitute_##symbol(const void *, const char *, va_list) __asm__(list_symbol);        \
    DEFINE_WRAPPER(int dbgmalloc_##symbol parameters)                                              \
    {                                                                                              \
        static const struct scanner scanner = {libc_symbol_##symbol, libc_substitute_##symbol,     \
                                               is_string};                                         \
        struct call call;                                                                          \
        va_list targets;                                                                           \
        int result;                                                                                \
                                                                                                   \
        CALL_BEGIN_AT(call, name, NULL, 0);                                                        \
        va_start(targets, format);                                                                 \
        result = scan_checked(&call, &scanner, IS_ALIAS(libc_symbol_##symbol, dbgmalloc_##symbol), \
                              source, format, targets);                                            \
        va_end(targets);                                                                           \
        return result;                                                                             \
    }

/* `prefix` is that of the three symbols, as a string. */
#define DEFINE_SCAN_WRAPPERS(prefix, scanf_symbol, fscanf_symbol, sscanf_symbol)                   \
    DEFINE_SCAN_WRAPPER("scanf", scanf_symbol, prefix "vfscanf", (const char *format, ...), NULL,  \
                        0)                                                                         \
    DEFINE_SCAN_WRAPPER("fscanf", fscanf_symbol, prefix "vfscanf",                                 \
                        (FILE * stream, const char *format, ...), stream, 0)                       \
    DEFINE_SCAN_WRAPPER("sscanf", sscanf_symbol, prefix "vsscanf",                                 \
                        (const char *text, const char *format, ...), text, 1)

#ifdef DBGMALLOC_GLIBC
DEFINE_SCAN_WRAPPERS("__isoc99_", __isoc99_scanf, __isoc99_fscanf, __isoc99_sscanf)
#else
DEFINE_SCAN_WRAPPERS("", scanf, fscanf, sscanf)
#endif
#ifdef DBGMALLOC_GLIBC_2_38
DEFINE_SCAN_WRAPPERS("__isoc23_", __isoc23_scanf, __isoc23_fscanf, __isoc23_sscanf)
#endif
