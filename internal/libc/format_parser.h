/* Parses a narrow or wide printf format, to find the memory that its conversions access. */
#ifndef DBGMALLOC_FORMAT_PARSER_H
#define DBGMALLOC_FORMAT_PARSER_H

#include "../../port/frame.h"

#include <stdarg.h>

/* C89 has no va_copy. */
#if COMPILER_GNU
#define DBG_VA_COPY(destination, source) __builtin_va_copy(destination, source)
#elif defined va_copy
#define DBG_VA_COPY(destination, source) va_copy(destination, source)
#else
#define DBG_VA_COPY(destination, source) memcpy(&(destination), &(source), sizeof(destination))
#endif

/* The highest supported argument position, as in "%2$s". */
#define FORMAT_MAX_POSITION (PORT_LARGE_TABLES ? 256 : 32)

#define FORMAT_NO_PRECISION DBG_SIZE_MAX

/* The memory access of a %s, %ls or %n conversion. */
struct format_access {
    void *pointer;
    int is_write;
    size_t size; /* of the integer that is written, or of one character of the string */
    size_t precision;
};

enum format_result {
    FORMAT_COMPLETE,
    FORMAT_STOPPED,          /* `visit` returned 0 */
    FORMAT_UNSUPPORTED,      /* a conversion is unknown, so later arguments cannot be located */
    FORMAT_POSITION_GAP,     /* no conversion uses some position below the highest */
    FORMAT_POSITION_TOO_HIGH /* an argument position exceeds FORMAT_MAX_POSITION */
};

struct format_visitor {
    const void *format;
    size_t char_size;
    int (*visit)(const struct format_access *access, void *context); /* returns 0 to stop */
    void *context;
};

/* Calls `visitor->visit` for each access, in the order of the format. Leaves `arguments` usable. */
INTERNAL DBG_HOT enum format_result format_visit_accesses(const struct format_visitor *visitor,
                                                          va_list arguments);

#if PORT_UNINIT
struct format_argument {
    u8 size;
    u8 is_floating;
};

/* Stores up to FORMAT_MAX_POSITION leading arguments of `visitor->format`, and returns how many. */
INTERNAL size_t format_list_arguments(const struct format_visitor *visitor,
                                      struct format_argument *arguments);
#endif

#endif
