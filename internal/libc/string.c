/* Wrappers of the functions that measure, copy and compare narrow strings. */
#include "libc.h"

#ifdef DBGMALLOC_POSIX
#include <strings.h>
#endif

LOCAL DBG_HOT int compare_narrow(const void *left, const void *right, size_t limit)
{
    return strncmp((const char *)left, (const char *)right, limit);
}

static const struct string_comparator narrow_comparator = {1, compare_narrow};

DEFINE_WRAPPER(DBG_HOT size_t dbgmalloc_strlen(const char *text))
{
#if PORT_RAM_SHADOW
    size_t length = string_get_length_by_shadow(text, STRING_UNLIMITED);
#else
    size_t accessible_size = range_get_accessible_size(text);
    size_t length = accessible_size == RANGE_UNBOUNDED
                        ? (IS_UNINIT_MODE() ? STRING_UNLIMITED : strlen(text))
                        : string_get_length_fast(text, STRING_UNLIMITED, accessible_size);
#endif

    if (length == STRING_UNLIMITED) {
        struct call call;

        CALL_BEGIN(call, strlen, text);
        return string_get_length_checked(&call, text, 1, STRING_UNLIMITED);
    }
    CALL_SKIP(strlen);
    return length;
}

DEFINE_WRAPPER(DBG_HOT char *dbgmalloc_strcpy(char *destination, const char *source))
{
    struct call call;

    CALL_BEGIN(call, strcpy, destination);
    CALL_BOUND(call, strcpy, destination, source);
    string_copy_checked(&call, destination, source, 1);
    return destination;
}

DEFINE_WRAPPER(char *dbgmalloc_strncpy(char *destination, const char *source, size_t count))
{
    struct call call;

    CALL_BEGIN(call, strncpy, destination);
    CALL_BOUND(call, strncpy, destination, count);
    string_copy_padded_checked(&call, destination, source, 1, count);
    return destination;
}

DEFINE_WRAPPER(char *dbgmalloc_strcat(char *destination, const char *source))
{
    struct call call;

    CALL_BEGIN(call, strcat, destination);
    CALL_BOUND(call, strcat, destination, source);
    string_append_checked(&call, destination, source, 1, STRING_UNLIMITED);
    return destination;
}

DEFINE_WRAPPER(char *dbgmalloc_strncat(char *destination, const char *source, size_t limit))
{
    struct call call;

    CALL_BEGIN(call, strncat, destination);
    CALL_BOUND(call, strncat, destination, source);
    string_append_checked(&call, destination, source, 1, limit);
    return destination;
}

DEFINE_WRAPPER(DBG_HOT int dbgmalloc_strcmp(const char *left, const char *right))
{
    if (!string_is_valid_fast(left, STRING_UNLIMITED) ||
        !string_is_valid_fast(right, STRING_UNLIMITED)) {
        struct call call;

        CALL_BEGIN(call, strcmp, left);
        return string_compare_checked(&call, left, right, STRING_UNLIMITED, &narrow_comparator);
    }
    CALL_SKIP(strcmp);
    return strcmp(left, right);
}

DEFINE_WRAPPER(DBG_HOT int dbgmalloc_strncmp(const char *left, const char *right, size_t limit))
{
    if (!string_is_valid_fast(left, limit) || !string_is_valid_fast(right, limit)) {
        struct call call;

        CALL_BEGIN(call, strncmp, left);
        return string_compare_checked(&call, left, right, limit, &narrow_comparator);
    }
    CALL_SKIP(strncmp);
    return strncmp(left, right, limit);
}

DEFINE_WRAPPER(int dbgmalloc_strcoll(const char *left, const char *right))
{
    struct call call;

    CALL_BEGIN(call, strcoll, left);
    return string_check_read(&call, left, 1) && string_check_read(&call, right, 1)
               ? strcoll(left, right)
               : FAILED_COMPARISON;
}

LOCAL size_t transform_narrow(void *destination, const void *source, size_t count)
{
    return strxfrm((char *)destination, (const char *)source, count);
}

DEFINE_WRAPPER(size_t dbgmalloc_strxfrm(char *destination, const char *source, size_t count))
{
    struct call call;

    CALL_BEGIN(call, strxfrm, destination);
    return string_transform_checked(&call, destination, source, 1, count, transform_narrow);
}

#ifdef DBGMALLOC_POSIX

DEFINE_WRAPPER(size_t dbgmalloc_strnlen(const char *text, size_t limit))
{
    struct call call;

    CALL_BEGIN(call, strnlen, text);
    return string_get_length_checked(&call, text, 1, limit);
}

DEFINE_WRAPPER(char *dbgmalloc_stpcpy(char *destination, const char *source))
{
    struct call call;

    CALL_BEGIN(call, stpcpy, destination);
    CALL_BOUND(call, stpcpy, destination, source);
    return (char *)string_copy_checked(&call, destination, source, 1);
}

DEFINE_WRAPPER(char *dbgmalloc_stpncpy(char *destination, const char *source, size_t count))
{
    struct call call;

    CALL_BEGIN(call, stpncpy, destination);
    CALL_BOUND(call, stpncpy, destination, count);
    return (char *)string_copy_padded_checked(&call, destination, source, 1, count);
}

LOCAL DBG_HOT int compare_narrow_ignoring_case(const void *left, const void *right, size_t limit)
{
    return strncasecmp((const char *)left, (const char *)right, limit);
}

LOCAL int compare_ignoring_case_checked(const struct call *call, const char *left,
                                        const char *right, size_t limit)
{
    static const struct string_comparator comparator = {1, compare_narrow_ignoring_case};

    if (string_is_valid_fast(left, limit) && string_is_valid_fast(right, limit))
        return strncasecmp(left, right, MIN_OF(limit, DBG_SIZE_MAX / 2));
    return string_compare_checked(call, left, right, limit, &comparator);
}

DEFINE_WRAPPER(int dbgmalloc_strcasecmp(const char *left, const char *right))
{
    struct call call;

    CALL_BEGIN(call, strcasecmp, left);
    return compare_ignoring_case_checked(&call, left, right, STRING_UNLIMITED);
}

DEFINE_WRAPPER(int dbgmalloc_strncasecmp(const char *left, const char *right, size_t limit))
{
    struct call call;

    CALL_BEGIN(call, strncasecmp, left);
    return compare_ignoring_case_checked(&call, left, right, limit);
}

#endif

#ifdef DBGMALLOC_HAS_STRLCPY

DEFINE_WRAPPER(size_t dbgmalloc_strlcpy(char *destination, const char *source, size_t capacity))
{
    struct call call;

    CALL_BEGIN(call, strlcpy, destination);
    CALL_BOUND(call, strlcpy, destination, capacity);
    return string_copy_truncating_checked(&call, destination, source, 1, capacity);
}

DEFINE_WRAPPER(size_t dbgmalloc_strlcat(char *destination, const char *source, size_t capacity))
{
    struct call call;

    CALL_BEGIN(call, strlcat, destination);
    CALL_BOUND(call, strlcat, destination, capacity);
    return string_append_truncating_checked(&call, destination, source, 1, capacity);
}

#endif

#ifdef DBGMALLOC_HAS_WCSLCPY

DEFINE_WRAPPER(size_t dbgmalloc_wcslcpy(wchar_t *destination, const wchar_t *source,
                                        size_t capacity))
{
    struct call call;

    CALL_BEGIN(call, wcslcpy, destination);
    CALL_BOUND(call, wcslcpy, destination, capacity);
    return string_copy_truncating_checked(&call, destination, source, sizeof(wchar_t), capacity);
}

DEFINE_WRAPPER(size_t dbgmalloc_wcslcat(wchar_t *destination, const wchar_t *source,
                                        size_t capacity))
{
    struct call call;

    CALL_BEGIN(call, wcslcat, destination);
    CALL_BOUND(call, wcslcat, destination, capacity);
    return string_append_truncating_checked(&call, destination, source, sizeof(wchar_t), capacity);
}

#endif
