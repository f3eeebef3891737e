/*
 * Parses a printf format. A conversion has the form
 *
 *   % [position $] flags [width | * [position $]] [. precision | .* [position $]] modifier letter
 *
 * Locating an argument needs the types of all earlier arguments, so parsing stops at an unknown
 * conversion.
 */
#include "format_parser.h"

#ifdef DBGMALLOC_POSIX
#include "format_probe.h"

#include <stdint.h>
#endif

#if COMPILER_GNU
__extension__ typedef long long widest_integer;
#elif defined LLONG_MAX
typedef long long widest_integer;
#else
typedef long widest_integer;
#endif

enum argument_type {
    ARGUMENT_NONE,
    ARGUMENT_INT,
    ARGUMENT_LONG,
    ARGUMENT_WIDEST,
    ARGUMENT_DOUBLE,
    ARGUMENT_LONG_DOUBLE,
    ARGUMENT_POINTER,
    ARGUMENT_UNKNOWN
};

/* A conversion takes up to three arguments, in this order. */
enum argument_role {
    ROLE_WIDTH,
    ROLE_PRECISION,
    ROLE_VALUE,
    ROLE_COUNT
};

struct format_conversion {
    enum argument_type types[ROLE_COUNT];
    size_t positions[ROLE_COUNT]; /* counted from 1; 0 means the next argument */
    struct format_access access;  /* `access.size` is 0 if no memory is accessed */
};

struct format_reader {
    const u8 *cursor;
    size_t char_size;
};

/* Returns the current character. A wide character outside ASCII is returned as 0xff. */
DBG_INLINE int peek_format_char(const struct format_reader *reader)
{
    wchar_t wide_char;

    if (reader->char_size == 1)
        return *reader->cursor;
    wide_char = *(const wchar_t *)(const void *)reader->cursor;
    return (wide_char & 0x7f) == wide_char ? (int)wide_char : 0xff;
}

/* Advances past the current character and returns 1 if it is `expected`. */
DBG_INLINE int consume_format_char(struct format_reader *reader, int expected)
{
    if (peek_format_char(reader) != expected)
        return 0;
    reader->cursor += reader->char_size;
    return 1;
}

/* Parses decimal digits, and returns their value, which saturates at INT_MAX. */
DBG_INLINE size_t parse_format_number(struct format_reader *reader)
{
    size_t value = 0;
    unsigned digit;

    for (; (digit = (unsigned)(peek_format_char(reader) - '0')) < 10;
         reader->cursor += reader->char_size)
        value = value <= (INT_MAX - 9) / 10 ? value * 10 + digit : INT_MAX;
    return value;
}

/* Parses "position$" and returns the position. Otherwise consumes nothing, and returns 0. */
DBG_INLINE size_t parse_argument_position(struct format_reader *reader)
{
    const u8 *start = reader->cursor;
    size_t position = parse_format_number(reader);

    if (position != 0 && consume_format_char(reader, '$'))
        return position;
    reader->cursor = start;
    return 0;
}

/* Parses a width or a precision. Returns its value, or 0 if an argument supplies the value. */
DBG_INLINE size_t parse_width_or_precision(struct format_reader *reader,
                                           struct format_conversion *conversion,
                                           enum argument_role role)
{
    if (!consume_format_char(reader, '*'))
        return parse_format_number(reader);
    conversion->types[role] = ARGUMENT_INT;
    conversion->positions[role] = parse_argument_position(reader);
    return 0;
}

DBG_INLINE int is_format_flag(int character)
{
    return character == '0' || character == '-' || character == '+' || character == ' ' ||
           character == '#' || character == '\'' || character == 'I';
}

/* Returns the modifier, with "hh" as 'H' and "ll" as 'q', or 0 if there is none. */
DBG_INLINE int parse_length_modifier(struct format_reader *reader)
{
    int character = peek_format_char(reader);

    if (consume_format_char(reader, 'h'))
        return consume_format_char(reader, 'h') ? 'H' : 'h';
    if (consume_format_char(reader, 'l'))
        return consume_format_char(reader, 'l') ? 'q' : 'l';
    if (character != 'L' && character != 'q' && character != 'j' && character != 'z' &&
        character != 'Z' && character != 't')
        return 0;
    reader->cursor += reader->char_size;
    return character;
}

DBG_INLINE size_t get_integer_size(int modifier)
{
    switch (modifier) {
    case 0:
        return sizeof(int);
    case 'H':
        return 1;
    case 'h':
        return sizeof(short);
    case 'l':
        return sizeof(long);
    case 'L':
    case 'q':
    case 'j':
        return sizeof(widest_integer);
    default:
        return sizeof(size_t);
    }
}

DBG_INLINE enum argument_type get_integer_type(int modifier)
{
    size_t size = get_integer_size(modifier);

    if (size <= sizeof(int))
        return ARGUMENT_INT;
    return size == sizeof(long) ? ARGUMENT_LONG : ARGUMENT_WIDEST;
}

/* Returns the argument type of a standard conversion, and describes its access in `*access`. C
   libraries differ on the modifiers that the standard leaves undefined, as in "%llf" or "%zs". */
DBG_INLINE enum argument_type classify_conversion(int letter, int modifier,
                                                  struct format_access *access)
{
    int is_default_or_long = modifier == 0 || modifier == 'l';

    /* clang-format off */
    switch (letter) {
    case 'd': case 'i': case 'u': case 'x': case 'X': case 'o':
        return get_integer_type(modifier);
    case 'f': case 'F': case 'e': case 'E': case 'g': case 'G': case 'a': case 'A':
        if (modifier == 'L')
            return ARGUMENT_LONG_DOUBLE;
        return is_default_or_long ? ARGUMENT_DOUBLE : ARGUMENT_UNKNOWN;
    case 'c': case 'C':
        return is_default_or_long ? ARGUMENT_INT : ARGUMENT_UNKNOWN;
    case 's': case 'S':
        access->size = letter == 'S' || modifier == 'l' ? sizeof(wchar_t) : 1;
        return is_default_or_long ? ARGUMENT_POINTER : ARGUMENT_UNKNOWN;
    case 'n':
        access->is_write = 1;
        access->size = get_integer_size(modifier);
        return ARGUMENT_POINTER;
    case 'p':
        return ARGUMENT_POINTER;
    case '%': case 'm':
        return ARGUMENT_NONE;
    default:
        return ARGUMENT_UNKNOWN;
    }
    /* clang-format on */
}

#ifdef DBGMALLOC_POSIX

/* Parses the "N" or "fN" of C23's wN and wfN. Returns the modifier of a standard type of that size,
   or -1 if N is not 8, 16, 32 or 64. */
LOCAL int parse_bit_width(struct format_reader *reader)
{
    int is_fast = consume_format_char(reader, 'f');
    size_t size;

    switch (peek_format_char(reader) == '0' ? 0 : parse_format_number(reader)) {
    case 8:
        size = is_fast ? sizeof(int_fast8_t) : 1;
        break;
    case 16:
        size = is_fast ? sizeof(int_fast16_t) : 2;
        break;
    case 32:
        size = is_fast ? sizeof(int_fast32_t) : 4;
        break;
    case 64:
        return 'q';
    default:
        return -1;
    }
    return size == 1 ? 'H' : size == 2 ? 'h' : size == 4 ? 0 : 'q';
}

/* Returns the argument type of a conversion that only some C libraries implement, or
   ARGUMENT_UNKNOWN if the running libc does not. `reader` starts at the character after `modifier`,
   and stops at the conversion's letter. */
LOCAL DBG_NOINLINE enum argument_type
parse_extended_conversion(struct format_reader *reader, int modifier, struct format_access *access)
{
    int has_bit_width = modifier == 0 && consume_format_char(reader, 'w');
    int is_supported;

    if (has_bit_width &&
        ((modifier = parse_bit_width(reader)) < 0 || !libc_supports_conversion("%w32d", "9", 9)))
        return ARGUMENT_UNKNOWN;
    /* clang-format off */
    switch (peek_format_char(reader)) {
    case 'd': case 'i': case 'u': case 'x': case 'X': case 'o': case 'n':
        return classify_conversion(peek_format_char(reader), modifier, access);
    case 'b':
        is_supported = libc_supports_conversion("%b", "1001", 9);
        break;
    case 'B':
        is_supported = libc_supports_conversion("%B", "1001", 9);
        break;
#ifdef __GLIBC__
    /* glibc reads "ll" and "q" as "L". */
    case 'f': case 'F': case 'e': case 'E': case 'g': case 'G': case 'a': case 'A':
        return modifier == 'q' && !has_bit_width ? ARGUMENT_LONG_DOUBLE : ARGUMENT_UNKNOWN;
#else
    /* The BSDs' synonyms of %ld, %lo and %lu. */
    case 'D': case 'O': case 'U':
        is_supported = modifier == 0 && !has_bit_width && libc_supports_conversion("%O", "11", 9L);
        modifier = 'l';
        break;
#endif
    default:
        return ARGUMENT_UNKNOWN;
    }
    /* clang-format on */
    return is_supported ? get_integer_type(modifier) : ARGUMENT_UNKNOWN;
}

#endif

/* Parses the position, flags, width and precision that follow the '%'. */
DBG_INLINE void parse_conversion_options(struct format_reader *reader,
                                         struct format_conversion *conversion)
{
    conversion->positions[ROLE_VALUE] = parse_argument_position(reader);
    while (is_format_flag(peek_format_char(reader)))
        reader->cursor += reader->char_size;
    parse_width_or_precision(reader, conversion, ROLE_WIDTH);
    if (consume_format_char(reader, '.'))
        conversion->access.precision = parse_width_or_precision(reader, conversion, ROLE_PRECISION);
}

/* Advances past the next '%'. Returns 0 if there is none. */
DBG_INLINE int skip_literal_text(struct format_reader *reader)
{
    int character;

    if (reader->char_size == 1)
        while (*reader->cursor != '%' && *reader->cursor != '\0')
            reader->cursor++;
    while ((character = peek_format_char(reader)) != '%' && character != '\0')
        reader->cursor += reader->char_size;
    return consume_format_char(reader, '%');
}

/* Parses the next conversion. Returns 0 at the end of the format, or at an unknown conversion. */
LOCAL DBG_HOT int parse_conversion(struct format_reader *reader,
                                   struct format_conversion *conversion)
{
    static const struct format_conversion empty_conversion = {
        {ARGUMENT_NONE}, {0}, {NULL, 0, 0, FORMAT_NO_PRECISION}};
    int modifier;

    *conversion = empty_conversion;
    if (!skip_literal_text(reader))
        return 0;
    if (peek_format_char(reader) < 'a')
        parse_conversion_options(reader, conversion);
    modifier = parse_length_modifier(reader);
    conversion->types[ROLE_VALUE] =
        classify_conversion(peek_format_char(reader), modifier, &conversion->access);
#ifdef DBGMALLOC_POSIX
    if (UNLIKELY(conversion->types[ROLE_VALUE] == ARGUMENT_UNKNOWN))
        conversion->types[ROLE_VALUE] =
            parse_extended_conversion(reader, modifier, &conversion->access);
#endif
    reader->cursor += reader->char_size;
    return conversion->types[ROLE_VALUE] != ARGUMENT_UNKNOWN;
}

/* Consumes one argument of `type`. Stores it in `*access` if it is the precision or the pointer. */
DBG_INLINE void fetch_argument(va_list *arguments, enum argument_type type, int role,
                               struct format_access *access)
{
    /* NOLINTBEGIN(bugprone-branch-clone,clang-analyzer-valist.Uninitialized): misreads va_arg */
    if (type == ARGUMENT_INT) {
        int value = va_arg(*arguments, int);

        if (role == ROLE_PRECISION)
            access->precision = value >= 0 ? (size_t)value : FORMAT_NO_PRECISION;
    } else if (type == ARGUMENT_POINTER) {
        void *value = va_arg(*arguments, void *);

        if (role == ROLE_VALUE)
            access->pointer = value;
    } else if (type == ARGUMENT_LONG) {
        (void)va_arg(*arguments, long);
    } else if (type == ARGUMENT_WIDEST) {
        (void)va_arg(*arguments, widest_integer);
    } else if (type == ARGUMENT_DOUBLE) {
        (void)va_arg(*arguments, double);
    } else if (type == ARGUMENT_LONG_DOUBLE) {
        (void)va_arg(*arguments, long double);
    }
    /* NOLINTEND(bugprone-branch-clone,clang-analyzer-valist.Uninitialized) */
}

DBG_INLINE void init_format_reader(const struct format_visitor *visitor,
                                   struct format_reader *reader)
{
    reader->cursor = (const u8 *)visitor->format;
    reader->char_size = visitor->char_size;
}

/* Returns why parse_conversion() returned 0 for `last_conversion`. */
DBG_INLINE enum format_result get_final_result(const struct format_conversion *last_conversion)
{
    return last_conversion->types[ROLE_VALUE] == ARGUMENT_UNKNOWN ? FORMAT_UNSUPPORTED
                                                                  : FORMAT_COMPLETE;
}

/* Sets `types[position]` to `type`. Fails if the format mixes positional and sequential arguments,
   or gives one argument two types. */
LOCAL enum format_result record_argument_type(u8 *types, size_t position, enum argument_type type)
{
    if (type == ARGUMENT_NONE)
        return position == 0 ? FORMAT_COMPLETE : FORMAT_UNSUPPORTED;
    if (position > FORMAT_MAX_POSITION)
        return FORMAT_POSITION_TOO_HIGH;
    if (position == 0 || (types[position] != ARGUMENT_NONE && types[position] != type))
        return FORMAT_UNSUPPORTED;
    types[position] = (u8)type;
    return FORMAT_COMPLETE;
}

/* Sets `types[position]` for each positional argument. The positions must have no gap. */
LOCAL enum format_result collect_argument_types(const struct format_visitor *visitor, u8 *types)
{
    struct format_conversion conversion;
    struct format_reader reader;
    size_t i;

    init_format_reader(visitor, &reader);
    while (parse_conversion(&reader, &conversion)) {
        for (i = 0; i < ROLE_COUNT; i++) {
            enum format_result result =
                record_argument_type(types, conversion.positions[i], conversion.types[i]);

            if (result != FORMAT_COMPLETE)
                return result;
        }
    }
    for (i = 1; i < FORMAT_MAX_POSITION; i++)
        if (types[i] == ARGUMENT_NONE && types[i + 1] != ARGUMENT_NONE)
            return get_final_result(&conversion) == FORMAT_COMPLETE ? FORMAT_POSITION_GAP
                                                                    : FORMAT_UNSUPPORTED;
    return get_final_result(&conversion);
}

/* Stores the argument that has `role` in `conversion->access`. Leaves `arguments` usable. */
LOCAL void fetch_positional_argument(va_list arguments, const u8 *types,
                                     struct format_conversion *conversion, int role)
{
    size_t position = conversion->positions[role];
    va_list arguments_copy;
    size_t i;

    DBG_VA_COPY(arguments_copy, arguments);
    for (i = 1; i <= position; i++)
        fetch_argument(&arguments_copy, (enum argument_type)types[i],
                       i == position ? role : ROLE_WIDTH, &conversion->access);
    va_end(arguments_copy);
}

/* Implements format_visit_accesses() for a format with positional arguments. */
LOCAL DBG_NOINLINE enum format_result
visit_positional_accesses(const struct format_visitor *visitor, va_list arguments)
{
    u8 types[FORMAT_MAX_POSITION + 1];
    struct format_conversion conversion;
    struct format_reader reader;
    enum format_result result;

    memset(types, ARGUMENT_NONE, sizeof types);
    result = collect_argument_types(visitor, types);
    init_format_reader(visitor, &reader);
    while (result == FORMAT_COMPLETE && parse_conversion(&reader, &conversion)) {
        if (conversion.access.size == 0)
            continue;
        fetch_positional_argument(arguments, types, &conversion, ROLE_PRECISION);
        fetch_positional_argument(arguments, types, &conversion, ROLE_VALUE);
        if (!visitor->visit(&conversion.access, visitor->context))
            result = FORMAT_STOPPED;
    }
    return result;
}

DBG_INLINE int is_positional_conversion(const struct format_conversion *conversion)
{
    return (conversion->positions[ROLE_WIDTH] | conversion->positions[ROLE_PRECISION] |
            conversion->positions[ROLE_VALUE]) != 0;
}

INTERNAL DBG_HOT enum format_result format_visit_accesses(const struct format_visitor *visitor,
                                                          va_list arguments)
{
    struct format_conversion conversion;
    struct format_reader reader;
    int is_stopped = 0;
    va_list arguments_copy;

    init_format_reader(visitor, &reader);
    DBG_VA_COPY(arguments_copy, arguments);
    while (!is_stopped && parse_conversion(&reader, &conversion) &&
           !is_positional_conversion(&conversion)) {
        if (conversion.types[ROLE_WIDTH] != ARGUMENT_NONE)
            fetch_argument(&arguments_copy, ARGUMENT_INT, ROLE_WIDTH, &conversion.access);
        if (conversion.types[ROLE_PRECISION] != ARGUMENT_NONE)
            fetch_argument(&arguments_copy, ARGUMENT_INT, ROLE_PRECISION, &conversion.access);
        fetch_argument(&arguments_copy, conversion.types[ROLE_VALUE], ROLE_VALUE,
                       &conversion.access);
        is_stopped =
            conversion.access.size != 0 && !visitor->visit(&conversion.access, visitor->context);
    }
    va_end(arguments_copy);
    if (is_stopped)
        return FORMAT_STOPPED;
    return is_positional_conversion(&conversion) ? visit_positional_accesses(visitor, arguments)
                                                 : get_final_result(&conversion);
}

#if PORT_UNINIT
INTERNAL size_t format_list_arguments(const struct format_visitor *visitor,
                                      struct format_argument *arguments)
{
    struct format_conversion conversion;
    struct format_reader reader;
    size_t count = 0, role;

    init_format_reader(visitor, &reader);
    while (parse_conversion(&reader, &conversion)) {
        for (role = 0; role < ROLE_COUNT; role++) {
            enum argument_type type = conversion.types[role];
            size_t index = conversion.positions[role] ? conversion.positions[role] - 1 : count;

            if (type == ARGUMENT_NONE || index < count)
                continue;
            if (index > count || count == FORMAT_MAX_POSITION)
                return count;
            arguments[count].size = type == ARGUMENT_INT           ? sizeof(int)
                                    : type == ARGUMENT_LONG_DOUBLE ? sizeof(long double)
                                                                   : sizeof(long);
            arguments[count++].is_floating =
                type == ARGUMENT_DOUBLE || type == ARGUMENT_LONG_DOUBLE;
        }
    }
    return count;
}
#endif
