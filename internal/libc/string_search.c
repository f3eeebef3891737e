/* Wrappers of the functions that search and tokenise narrow strings. Each scan_ function is a
   search_scanner. */
#include "libc.h"

LOCAL size_t scan_to_char(const void *text, const void *value)
{
    const char *match = strchr((const char *)text, *(const int *)value);

    return match != NULL ? (size_t)(match - (const char *)text) : strlen((const char *)text);
}

LOCAL DBG_HOT size_t scan_over_set(const void *text, const void *set)
{
    return strspn((const char *)text, (const char *)set);
}

LOCAL DBG_HOT size_t scan_to_set(const void *text, const void *set)
{
    return strcspn((const char *)text, (const char *)set);
}

LOCAL size_t scan_over_token(const void *text, const void *set)
{
    size_t token_index = scan_over_set(text, set);

    return token_index + scan_to_set((const char *)text + token_index, set);
}

/* Returns the index of the last character that a search for `needle` reads. `match` is the result
   of that search. */
LOCAL size_t get_last_index_read(const char *text, const char *match, const char *needle)
{
    return match != NULL ? (size_t)(match - text) + strlen(needle) - (*needle != '\0')
                         : strlen(text);
}

LOCAL size_t scan_over_substring(const void *text, const void *needle)
{
    const char *match = strstr((const char *)text, (const char *)needle);

    return get_last_index_read((const char *)text, match, (const char *)needle);
}

DEFINE_WRAPPER(DBG_HOT char *dbgmalloc_strchr(const char *text, int value))
{
    struct call call;

    CALL_BEGIN(call, strchr, text);
    return search_check(&call, text, 1, scan_to_char, &value, NULL) ? (strchr)(text, value) : NULL;
}

DEFINE_WRAPPER(char *dbgmalloc_strrchr(const char *text, int value))
{
    struct call call;

    CALL_BEGIN(call, strrchr, text);
    return string_check_read(&call, text, 1) ? (strrchr)(text, value) : NULL;
}

DEFINE_WRAPPER(char *dbgmalloc_strstr(const char *text, const char *needle))
{
    struct call call;

    CALL_BEGIN(call, strstr, text);
    return search_check_with_key(&call, text, 1, scan_over_substring, needle, NULL)
               ? (strstr)(text, needle)
               : NULL;
}

DEFINE_WRAPPER(DBG_HOT size_t dbgmalloc_strspn(const char *text, const char *set))
{
    struct call call;
    size_t span;

    CALL_BEGIN(call, strspn, text);
    if (!search_check_with_key(&call, text, 1, scan_over_set, set, &span))
        return 0;
    /* Unlike the other searches, strspn stops at an uninitialised byte. */
    if (UNLIKELY((u8)text[span] > SCHAR_MAX))
        uninit_scan_operand(&call, text + span, 1, STRING_UNLIMITED);
    return span;
}

DEFINE_WRAPPER(DBG_HOT size_t dbgmalloc_strcspn(const char *text, const char *set))
{
    struct call call;
    size_t span;

    CALL_BEGIN(call, strcspn, text);
    return search_check_with_key(&call, text, 1, scan_to_set, set, &span) ? span : 0;
}

DEFINE_WRAPPER(char *dbgmalloc_strpbrk(const char *text, const char *set))
{
    struct call call;

    CALL_BEGIN(call, strpbrk, text);
    return search_check_with_key(&call, text, 1, scan_to_set, set, NULL) ? (strpbrk)(text, set)
                                                                         : NULL;
}

/* The position at which libc's strtok resumes, or NULL if it is unknown or in foreign memory. On a
   small target each task may have its own position, so only the first call is checked. */
static char *strtok_cursor;

DEFINE_WRAPPER(char *dbgmalloc_strtok(char *text, const char *set))
{
    char *cursor = text != NULL ? text : ATOMIC_LOAD_ACQUIRE(strtok_cursor);
    struct call call;

    CALL_BEGIN(call, strtok, text);
    if (cursor == NULL || is_foreign_pointer(cursor)) {
        cursor = NULL;
    } else {
        if (!search_check_with_key(&call, cursor, 1, scan_over_token, set, NULL))
            return NULL;
        cursor += scan_over_token(cursor, set);
        cursor = *cursor != '\0' ? cursor + 1 : NULL;
    }
    ATOMIC_STORE_RELEASE(strtok_cursor, PORT_PAGED ? cursor : NULL);
    return strtok(text, set);
}

#ifdef DBGMALLOC_POSIX

DEFINE_WRAPPER(char *dbgmalloc_strtok_r(char *text, const char *set, char **state))
{
    const char *cursor = text != NULL ? text : *state;
    struct call call;

    CALL_BEGIN(call, strtok_r, text);
    if (cursor != NULL && !search_check_with_key(&call, cursor, 1, scan_over_token, set, NULL))
        return NULL;
    return strtok_r(text, set, state);
}

DEFINE_WRAPPER(char *dbgmalloc_strsep(char **cursor, const char *set))
{
    struct call call;

    CALL_BEGIN(call, strsep, cursor);
    if (*cursor != NULL && !search_check_with_key(&call, *cursor, 1, scan_to_set, set, NULL))
        return NULL;
    return strsep(cursor, set);
}

#endif

#ifdef DBGMALLOC_LINUX

DEFINE_WRAPPER(char *dbgmalloc_strchrnul(const char *text, int value))
{
    struct call call;

    CALL_BEGIN(call, strchrnul, text);
    return search_check(&call, text, 1, scan_to_char, &value, NULL) ? strchrnul(text, value)
                                                                    : (char *)(uptr)text;
}

LOCAL size_t scan_over_substring_ignoring_case(const void *text, const void *needle)
{
    const char *match = strcasestr((const char *)text, (const char *)needle);

    return get_last_index_read((const char *)text, match, (const char *)needle);
}

DEFINE_WRAPPER(char *dbgmalloc_strcasestr(const char *text, const char *needle))
{
    struct call call;

    CALL_BEGIN(call, strcasestr, text);
    return search_check_with_key(&call, text, 1, scan_over_substring_ignoring_case, needle, NULL)
               ? strcasestr(text, needle)
               : NULL;
}

#endif
