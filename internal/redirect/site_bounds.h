/* How a site macro also records the bound of its destination; see object_size.h. The signatures
   that use these macros are in generated/bound_macros.h. */
#ifndef DBGMALLOC_SITE_BOUNDS_H
#define DBGMALLOC_SITE_BOUNDS_H

#include "object_size.h"
#include "site_arguments.h"

/* clang-format off */

/* Like DBGMALLOC_WITH_SITE(). `raw` is (~, arguments), whose nested calls to `name` are not
   rewritten. Sizes are taken from it, or strcat(strcat(...)) would expand to an excessive length. */
#define DBGMALLOC_WITH_BOUND(name, header, arity, raw, ...) \
    DBGMALLOC_CHOOSE(DBGMALLOC_BOUND_SIGNATURE_##name, DBGMALLOC_IN_HEADER(__VA_ARGS__), \
                     DBGMALLOC_LACKS_##header, DBGMALLOC_IS_EMPTY(__VA_ARGS__), _##arity##_IS_, \
                     DBGMALLOC_COUNT(__VA_ARGS__))(raw, __VA_ARGS__)
#define DBGMALLOC_RAW_0(marker, a, ...) a
#define DBGMALLOC_RAW_1(marker, a, b, ...) b

#define DBGMALLOC_SIZE_OF(x, type) \
    DBGMALLOC_OBJECT_SIZE((const void *)DBGMALLOC_AS_POINTER(x), type)
#define DBGMALLOC_IS_CHAR_ARRAY(x) __extension__ _Generic((__typeof__(DBGMALLOC_AS_POINTER(x)) *)0, \
    char (*)[]: 1, unsigned char (*)[]: 1, __WCHAR_TYPE__ (*)[]: 1, default: 0)

/* DBGMALLOC_SIZES_KIND expands to the sizes of the object and of the member that `x` points to. By
   default only an array counts as a member, since (char *)&s.first may stand for all of `s`. */
#define DBGMALLOC_SIZES_OBJECT(x) DBGMALLOC_SIZE_OF(x, 0), DBGMALLOC_UNKNOWN_SIZE
#define DBGMALLOC_SIZES_MEMBER(x) DBGMALLOC_SIZE_OF(x, 0), \
    (DBGMALLOC_FORTIFY_LEVEL > 1 || DBGMALLOC_IS_CHAR_ARRAY(x) ? DBGMALLOC_SIZE_OF(x, 1) \
                                                               : DBGMALLOC_UNKNOWN_SIZE)
#define DBGMALLOC_IS_KNOWN(...) DBGMALLOC_IS_KNOWN_EXPANDED(__VA_ARGS__)
#define DBGMALLOC_IS_KNOWN_EXPANDED(object_size, member_size) \
    (((object_size) & (member_size)) != DBGMALLOC_UNKNOWN_SIZE)

/* These evaluate to `x`, like DBGMALLOC_RECORD_POINTER(). `...` is the pair of sizes. */
#define DBGMALLOC_DESTINATION(f, x, ...) DBGMALLOC_IF(DBGMALLOC_IS_POINTER(x), \
    (__typeof__(0 ? DBGMALLOC_AS_POINTER(x) : 0))dbgmalloc_record_site_bound( \
        (DBGMALLOC_UINTPTR_T)DBGMALLOC_AS_POINTER(x), __VA_ARGS__, DBGMALLOC_FORTIFY_LEVEL, \
        DBGMALLOC_LOCATION(f)), x)
#define DBGMALLOC_EXTENT_VALUE(f, value, ...) (DBGMALLOC_IS_KNOWN(__VA_ARGS__) \
    ? dbgmalloc_record_extent((DBGMALLOC_UINTPTR_T)value, DBGMALLOC_LINE_AND_FUNCTION(f)) \
    : (DBGMALLOC_UINTPTR_T)value)
#define DBGMALLOC_EXTENT_SIZE(f, x, ...) DBGMALLOC_IF(DBGMALLOC_IS_SIZE(x), \
    DBGMALLOC_EXTENT_VALUE(f, DBGMALLOC_AS_SIZE(x), __VA_ARGS__), x)
#define DBGMALLOC_EXTENT_POINTER(f, x, ...) DBGMALLOC_IF(DBGMALLOC_IS_POINTER(x), \
    (__typeof__(0 ? DBGMALLOC_AS_POINTER(x) : 0)) \
        DBGMALLOC_EXTENT_VALUE(f, DBGMALLOC_AS_POINTER(x), __VA_ARGS__), x)
#define DBGMALLOC_EXTENT_FORMAT(f, x, ...) DBGMALLOC_IF(DBGMALLOC_IS_STRING(x), \
    dbgmalloc_record_extent_format(DBGMALLOC_IF(DBGMALLOC_IS_STRING(x), x, ""), \
                                   DBGMALLOC_IS_KNOWN(__VA_ARGS__), DBGMALLOC_LINE_AND_FUNCTION(f)), x)

/* Evaluates to the format `x`, and records that _FORTIFY_SOURCE applies to it. */
#define DBGMALLOC_STRICT_FORMAT(f, x) DBGMALLOC_IF(DBGMALLOC_IS_STRING(x), \
    dbgmalloc_record_extent_format(DBGMALLOC_IF(DBGMALLOC_IS_STRING(x), x, ""), \
                                   (DBGMALLOC_BOUND_FORMAT(f, DBGMALLOC_FORTIFY_LEVEL), 0), 0), x)

/* clang-format on */

#ifdef __OPTIMIZE__

DBGMALLOC_INLINE void *dbgmalloc_record_site_bound(DBGMALLOC_UINTPTR_T __value,
                                                   DBGMALLOC_UINTPTR_T __object_size,
                                                   DBGMALLOC_UINTPTR_T __member_size, int __level,
                                                   const char *__file,
                                                   unsigned long __line_and_function)
{
    if (DBGMALLOC_IS_KNOWN(__object_size, __member_size))
        dbgmalloc_record_destination(__value, __object_size, __member_size, __level,
                                     __line_and_function);
    return dbgmalloc_record_site_pointer(__value, 1, __file, __line_and_function);
}

DBGMALLOC_INLINE __attribute__((__format_arg__(1))) char *
dbgmalloc_record_extent_format(const char *__format, int __is_size_known,
                               unsigned long __line_and_function)
{
    if (__is_size_known)
        dbgmalloc_record_extent((DBGMALLOC_UINTPTR_T)__format, __line_and_function);
    return dbgmalloc_record_site_format(__format, 0, DBGMALLOC_NO_FUNCTION);
}

#else
#define dbgmalloc_record_site_bound dbgmalloc_record_site_destination
#define dbgmalloc_record_extent_format dbgmalloc_record_extent_text
#endif

#endif
