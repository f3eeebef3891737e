/* Wrappers of the functions on wide characters. Each scan_wide_ function is a search_scanner. */
#include "libc.h"

#include <wchar.h>

#define WCHAR_SIZE sizeof(wchar_t)

DEFINE_WRAPPER(wchar_t *dbgmalloc_wmemcpy(wchar_t *destination, const wchar_t *source,
                                          size_t count))
{
    struct call call;

    CALL_BEGIN(call, wmemcpy, destination);
    CALL_BOUND(call, wmemcpy, destination, count);
    return (wchar_t *)memory_copy_checked(&call, destination, source,
                                          multiply_saturating(count, WCHAR_SIZE), COPY_DISJOINT);
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wmemmove(wchar_t *destination, const wchar_t *source,
                                           size_t count))
{
    struct call call;

    CALL_BEGIN(call, wmemmove, destination);
    CALL_BOUND(call, wmemmove, destination, count);
    return (wchar_t *)memory_copy_checked(&call, destination, source,
                                          multiply_saturating(count, WCHAR_SIZE), COPY_MAY_OVERLAP);
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wmemset(wchar_t *destination, wchar_t value, size_t count))
{
    struct call call;

    CALL_BEGIN(call, wmemset, destination);
    CALL_BOUND(call, wmemset, destination, count);
    if (memory_check_input(&call, destination, multiply_saturating(count, WCHAR_SIZE)))
        range_notify_written(wmemset(destination, value, count), count * WCHAR_SIZE);
    return destination;
}

DEFINE_WRAPPER(int dbgmalloc_wmemcmp(const wchar_t *left, const wchar_t *right, size_t count))
{
    struct call call;
    int order;

    CALL_BEGIN(call, wmemcmp, left);
    return memory_check_comparison(&call, left, right, multiply_saturating(count, WCHAR_SIZE),
                                   &order)
               ? wmemcmp(left, right, count)
               : FAILED_COMPARISON;
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wmemchr(const wchar_t *start, wchar_t value, size_t count))
{
    struct call call;

    CALL_BEGIN(call, wmemchr, start);
    return (wchar_t *)memory_find_checked(&call, start, count, WCHAR_SIZE, value);
}

DEFINE_WRAPPER(size_t dbgmalloc_wcslen(const wchar_t *text))
{
    struct call call;

    CALL_BEGIN(call, wcslen, text);
    return string_get_length_checked(&call, text, WCHAR_SIZE, STRING_UNLIMITED);
}

DEFINE_WRAPPER(size_t dbgmalloc_wcsnlen(const wchar_t *text, size_t limit))
{
    struct call call;

    CALL_BEGIN(call, wcsnlen, text);
    return string_get_length_checked(&call, text, WCHAR_SIZE, limit);
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wcscpy(wchar_t *destination, const wchar_t *source))
{
    struct call call;

    CALL_BEGIN(call, wcscpy, destination);
    CALL_BOUND(call, wcscpy, destination, source);
    string_copy_checked(&call, destination, source, WCHAR_SIZE);
    return destination;
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wcpcpy(wchar_t *destination, const wchar_t *source))
{
    struct call call;

    CALL_BEGIN(call, wcpcpy, destination);
    CALL_BOUND(call, wcpcpy, destination, source);
    return (wchar_t *)string_copy_checked(&call, destination, source, WCHAR_SIZE);
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wcsncpy(wchar_t *destination, const wchar_t *source,
                                          size_t count))
{
    struct call call;

    CALL_BEGIN(call, wcsncpy, destination);
    CALL_BOUND(call, wcsncpy, destination, count);
    string_copy_padded_checked(&call, destination, source, WCHAR_SIZE, count);
    return destination;
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wcpncpy(wchar_t *destination, const wchar_t *source,
                                          size_t count))
{
    struct call call;

    CALL_BEGIN(call, wcpncpy, destination);
    CALL_BOUND(call, wcpncpy, destination, count);
    return (wchar_t *)string_copy_padded_checked(&call, destination, source, WCHAR_SIZE, count);
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wcscat(wchar_t *destination, const wchar_t *source))
{
    struct call call;

    CALL_BEGIN(call, wcscat, destination);
    CALL_BOUND(call, wcscat, destination, source);
    string_append_checked(&call, destination, source, WCHAR_SIZE, STRING_UNLIMITED);
    return destination;
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wcsncat(wchar_t *destination, const wchar_t *source,
                                          size_t limit))
{
    struct call call;

    CALL_BEGIN(call, wcsncat, destination);
    CALL_BOUND(call, wcsncat, destination, source);
    string_append_checked(&call, destination, source, WCHAR_SIZE, limit);
    return destination;
}

LOCAL int compare_wide(const void *left, const void *right, size_t limit)
{
    return wcsncmp((const wchar_t *)left, (const wchar_t *)right, limit);
}

LOCAL int compare_wide_ignoring_case(const void *left, const void *right, size_t limit)
{
    return wcsncasecmp((const wchar_t *)left, (const wchar_t *)right, limit);
}

static const struct string_comparator wide_comparator = {WCHAR_SIZE, compare_wide};
static const struct string_comparator wide_caseless_comparator = {WCHAR_SIZE,
                                                                  compare_wide_ignoring_case};

DEFINE_WRAPPER(int dbgmalloc_wcscmp(const wchar_t *left, const wchar_t *right))
{
    struct call call;

    CALL_BEGIN(call, wcscmp, left);
    return string_compare_checked(&call, left, right, STRING_UNLIMITED, &wide_comparator);
}

DEFINE_WRAPPER(int dbgmalloc_wcsncmp(const wchar_t *left, const wchar_t *right, size_t limit))
{
    struct call call;

    CALL_BEGIN(call, wcsncmp, left);
    return string_compare_checked(&call, left, right, limit, &wide_comparator);
}

DEFINE_WRAPPER(int dbgmalloc_wcscasecmp(const wchar_t *left, const wchar_t *right))
{
    struct call call;

    CALL_BEGIN(call, wcscasecmp, left);
    return string_compare_checked(&call, left, right, STRING_UNLIMITED, &wide_caseless_comparator);
}

DEFINE_WRAPPER(int dbgmalloc_wcsncasecmp(const wchar_t *left, const wchar_t *right, size_t limit))
{
    struct call call;

    CALL_BEGIN(call, wcsncasecmp, left);
    return string_compare_checked(&call, left, right, limit, &wide_caseless_comparator);
}

DEFINE_WRAPPER(int dbgmalloc_wcscoll(const wchar_t *left, const wchar_t *right))
{
    struct call call;

    CALL_BEGIN(call, wcscoll, left);
    return string_check_read(&call, left, WCHAR_SIZE) && string_check_read(&call, right, WCHAR_SIZE)
               ? wcscoll(left, right)
               : FAILED_COMPARISON;
}

LOCAL size_t transform_wide(void *destination, const void *source, size_t count)
{
    return wcsxfrm((wchar_t *)destination, (const wchar_t *)source, count);
}

DEFINE_WRAPPER(size_t dbgmalloc_wcsxfrm(wchar_t *destination, const wchar_t *source, size_t count))
{
    struct call call;

    CALL_BEGIN(call, wcsxfrm, destination);
    return string_transform_checked(&call, destination, source, WCHAR_SIZE, count, transform_wide);
}

LOCAL size_t scan_wide_to_char(const void *text, const void *value)
{
    const wchar_t *start = (const wchar_t *)text;
    const wchar_t *match = wcschr(start, *(const wchar_t *)value);

    return match != NULL ? (size_t)(match - start) : wcslen(start);
}

LOCAL size_t scan_wide_over_set(const void *text, const void *set)
{
    return wcsspn((const wchar_t *)text, (const wchar_t *)set);
}

LOCAL size_t scan_wide_to_set(const void *text, const void *set)
{
    return wcscspn((const wchar_t *)text, (const wchar_t *)set);
}

LOCAL size_t scan_wide_over_token(const void *text, const void *set)
{
    size_t token_index = scan_wide_over_set(text, set);

    return token_index + scan_wide_to_set((const wchar_t *)text + token_index, set);
}

LOCAL size_t scan_wide_over_substring(const void *text, const void *needle)
{
    const wchar_t *start = (const wchar_t *)text;
    const wchar_t *match = wcsstr(start, (const wchar_t *)needle);
    size_t needle_length = wcslen((const wchar_t *)needle);

    return match != NULL ? (size_t)(match - start) + needle_length - (needle_length > 0)
                         : wcslen(start);
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wcschr(const wchar_t *text, wchar_t value))
{
    struct call call;

    CALL_BEGIN(call, wcschr, text);
    return search_check(&call, text, WCHAR_SIZE, scan_wide_to_char, &value, NULL)
               ? (wcschr)(text, value)
               : NULL;
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wcsrchr(const wchar_t *text, wchar_t value))
{
    struct call call;

    CALL_BEGIN(call, wcsrchr, text);
    return string_check_read(&call, text, WCHAR_SIZE) ? (wcsrchr)(text, value) : NULL;
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wcsstr(const wchar_t *text, const wchar_t *needle))
{
    struct call call;

    CALL_BEGIN(call, wcsstr, text);
    return search_check_with_key(&call, text, WCHAR_SIZE, scan_wide_over_substring, needle, NULL)
               ? (wcsstr)(text, needle)
               : NULL;
}

DEFINE_WRAPPER(size_t dbgmalloc_wcsspn(const wchar_t *text, const wchar_t *set))
{
    struct call call;

    CALL_BEGIN(call, wcsspn, text);
    return search_check_with_key(&call, text, WCHAR_SIZE, scan_wide_over_set, set, NULL)
               ? wcsspn(text, set)
               : 0;
}

DEFINE_WRAPPER(size_t dbgmalloc_wcscspn(const wchar_t *text, const wchar_t *set))
{
    struct call call;

    CALL_BEGIN(call, wcscspn, text);
    return search_check_with_key(&call, text, WCHAR_SIZE, scan_wide_to_set, set, NULL)
               ? wcscspn(text, set)
               : 0;
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wcspbrk(const wchar_t *text, const wchar_t *set))
{
    struct call call;

    CALL_BEGIN(call, wcspbrk, text);
    return search_check_with_key(&call, text, WCHAR_SIZE, scan_wide_to_set, set, NULL)
               ? (wcspbrk)(text, set)
               : NULL;
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_wcstok(wchar_t *text, const wchar_t *set, wchar_t **state))
{
    const wchar_t *cursor = text != NULL ? text : *state;
    struct call call;

    CALL_BEGIN(call, wcstok, text);
    if (cursor != NULL &&
        !search_check_with_key(&call, cursor, WCHAR_SIZE, scan_wide_over_token, set, NULL))
        return NULL;
    return wcstok(text, set, state);
}
