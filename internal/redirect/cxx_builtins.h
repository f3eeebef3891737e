/*
 * Redirects the C++ calls that the pragma in gnu.h cannot bind: explicit calls to builtins, as in
 * libstdc++'s templates, and glibc's overloads of the search functions, which have assembler labels.
 */
#ifndef DBGMALLOC_REDIRECT_CXX_BUILTINS_H
#define DBGMALLOC_REDIRECT_CXX_BUILTINS_H

#include "object_size.h"

/* clang-format off */

#if __cplusplus >= 201103L
#define DBGMALLOC_CONSTEXPR constexpr
#else
#define DBGMALLOC_CONSTEXPR
#endif

/* Defines dbgmalloc_builtin_NAME(), which calls the builtin in a constant expression, and otherwise
   has the body of DBGMALLOC_FORWARD(). */
#define DBGMALLOC_DEFINE_BUILTIN(type, name, parameters, arguments, use_builtin, record_bound)     \
    extern "C" __attribute__((__visibility__("default")))                                          \
    type dbgmalloc_##name parameters DBGMALLOC_NO_THROW;                                           \
    DBGMALLOC_INLINE type dbgmalloc_forward_##name parameters DBGMALLOC_NO_THROW                   \
    {                                                                                              \
        DBGMALLOC_FORWARDING_BODY(__builtin_##name, dbgmalloc_##name, arguments, use_builtin,      \
                                  record_bound)                                                    \
    }                                                                                              \
    DBGMALLOC_INLINE DBGMALLOC_CONSTEXPR type dbgmalloc_builtin_##name parameters                  \
        DBGMALLOC_NO_THROW                                                                         \
    {                                                                                              \
        return __builtin_is_constant_evaluated() ? (type)__builtin_##name arguments                \
                                                 : dbgmalloc_forward_##name arguments;             \
    }

#define DBGMALLOC_DEFINE_COPY(name, source_parameter)                                              \
    DBGMALLOC_DEFINE_BUILTIN(void *, name, (void *__to, source_parameter __from, __SIZE_TYPE__ __n), \
                             (__to, __from, __n), DBGMALLOC_IS_INLINE_COPY,                        \
                             DBGMALLOC_BOUND_COPY(name))

/* A call whose result the optimiser knows, such as the length of a literal, stays a builtin. */
#define DBGMALLOC_DEFINE_QUERY(type, name, parameters, arguments)                                  \
    DBGMALLOC_DEFINE_BUILTIN(type, name, parameters, arguments,                                    \
                             __builtin_constant_p(__builtin_##name arguments), (void)0)

extern "C++" {
DBGMALLOC_DEFINE_COPY(memcpy, const void *)
DBGMALLOC_DEFINE_COPY(memmove, const void *)
DBGMALLOC_DEFINE_COPY(memset, int)
DBGMALLOC_DEFINE_QUERY(int, memcmp, (const void *__a, const void *__b, __SIZE_TYPE__ __n),
                       (__a, __b, __n))
DBGMALLOC_DEFINE_QUERY(int, strcmp, (const char *__a, const char *__b), (__a, __b))
DBGMALLOC_DEFINE_QUERY(int, strncmp, (const char *__a, const char *__b, __SIZE_TYPE__ __n),
                       (__a, __b, __n))
DBGMALLOC_DEFINE_QUERY(__SIZE_TYPE__, strlen, (const char *__s), (__s))
DBGMALLOC_DEFINE_QUERY(void *, memchr, (const void *__s, int __c, __SIZE_TYPE__ __n),
                       (__s, __c, __n))
DBGMALLOC_DEFINE_QUERY(char *, strchr, (const char *__s, int __c), (__s, __c))
DBGMALLOC_DEFINE_QUERY(char *, strrchr, (const char *__s, int __c), (__s, __c))
DBGMALLOC_DEFINE_QUERY(char *, strpbrk, (const char *__s, const char *__key), (__s, __key))
DBGMALLOC_DEFINE_QUERY(char *, strstr, (const char *__s, const char *__key), (__s, __key))
}

#define __builtin_memcpy(...) dbgmalloc_builtin_memcpy(__VA_ARGS__)
#define __builtin_memmove(...) dbgmalloc_builtin_memmove(__VA_ARGS__)
#define __builtin_memset(...) dbgmalloc_builtin_memset(__VA_ARGS__)
#define __builtin_memcmp(...) dbgmalloc_builtin_memcmp(__VA_ARGS__)
#define __builtin_strcmp(...) dbgmalloc_builtin_strcmp(__VA_ARGS__)
#define __builtin_strncmp(...) dbgmalloc_builtin_strncmp(__VA_ARGS__)
#define __builtin_memchr(...) dbgmalloc_builtin_memchr(__VA_ARGS__)
#define __builtin_strchr(...) dbgmalloc_builtin_strchr(__VA_ARGS__)
#define __builtin_strrchr(...) dbgmalloc_builtin_strrchr(__VA_ARGS__)
#define __builtin_strpbrk(...) dbgmalloc_builtin_strpbrk(__VA_ARGS__)
#define __builtin_strstr(...) dbgmalloc_builtin_strstr(__VA_ARGS__)

#if __cplusplus >= 201103L
#define __builtin_strlen(...) dbgmalloc_builtin_strlen(__VA_ARGS__)
#else
/* Without constexpr, only this form keeps the length of a literal a constant expression. */
#define __builtin_strlen(text)                                                                     \
    (__builtin_constant_p(__builtin_strlen(text)) ? __builtin_strlen(text)                         \
                                                  : dbgmalloc_builtin_strlen(text))
#endif

#ifdef DBGMALLOC_GLIBC

#define DBGMALLOC_DEFINE_OVERLOAD(type, name, arguments, ...)                                      \
    DBGMALLOC_INLINE type *(name)(type *__s, __VA_ARGS__) __THROW                                  \
    {                                                                                              \
        return DBGMALLOC_CALL(dbgmalloc_##name arguments);                                         \
    }

/* Gives glibc's two overloads of `name` inline definitions that call the wrapper. */
#define DBGMALLOC_DEFINE_OVERLOADS(type, name, arguments, ...)                                     \
    extern "C" __attribute__((__visibility__("default")))                                          \
    type *dbgmalloc_##name(const type *, __VA_ARGS__) DBGMALLOC_NO_THROW;                          \
    extern "C++" {                                                                                 \
    DBGMALLOC_DEFINE_OVERLOAD(type, name, arguments, __VA_ARGS__)                                  \
    DBGMALLOC_DEFINE_OVERLOAD(const type, name, arguments, __VA_ARGS__)                            \
    }
#define DBGMALLOC_DEFINE_SEARCH(type, name, key_type)                                              \
    DBGMALLOC_DEFINE_OVERLOADS(type, name, (DBGMALLOC_MOVE(__s), __key), key_type __key)
#define DBGMALLOC_DEFINE_RANGE_SEARCH(type, name, key_type)                                        \
    DBGMALLOC_DEFINE_OVERLOADS(type, name, (DBGMALLOC_MOVE(__s), __key, __n), key_type __key,      \
                               __SIZE_TYPE__ __n)

/* With optimisation, glibc defines these overloads as calls to the builtins. */
#ifdef __OPTIMIZE__
#define DBGMALLOC_ISO_OVERLOADS
#else
#define DBGMALLOC_ISO_OVERLOADS                                                                    \
    DBGMALLOC_DEFINE_RANGE_SEARCH(void, memchr, int)                                               \
    DBGMALLOC_DEFINE_SEARCH(char, strchr, int)                                                     \
    DBGMALLOC_DEFINE_SEARCH(char, strrchr, int)                                                    \
    DBGMALLOC_DEFINE_SEARCH(char, strpbrk, const char *)                                           \
    DBGMALLOC_DEFINE_SEARCH(char, strstr, const char *)
#endif

#define DBGMALLOC_STRING_OVERLOADS                                                                 \
    DBGMALLOC_ISO_OVERLOADS                                                                        \
    DBGMALLOC_DEFINE_RANGE_SEARCH(void, memrchr, int)                                              \
    DBGMALLOC_DEFINE_SEARCH(char, strchrnul, int)                                                  \
    DBGMALLOC_DEFINE_SEARCH(char, strcasestr, const char *)

#define DBGMALLOC_WCHAR_OVERLOADS                                                                  \
    DBGMALLOC_DEFINE_RANGE_SEARCH(wchar_t, wmemchr, wchar_t)                                       \
    DBGMALLOC_DEFINE_SEARCH(wchar_t, wcschr, wchar_t)                                              \
    DBGMALLOC_DEFINE_SEARCH(wchar_t, wcsrchr, wchar_t)                                             \
    DBGMALLOC_DEFINE_SEARCH(wchar_t, wcspbrk, const wchar_t *)                                     \
    DBGMALLOC_DEFINE_SEARCH(wchar_t, wcsstr, const wchar_t *)

/* Expands to `text` if `macro`, one of the two below, is defined as empty. */
#define DBGMALLOC_IF_DEFINED(macro, text) DBGMALLOC_IF_EXPANDED(macro, text)
#define DBGMALLOC_IF_EXPANDED(macro, ...) DBGMALLOC_IF_##macro(__VA_ARGS__)
#define DBGMALLOC_IF_(...) __VA_ARGS__
#define DBGMALLOC_IF___CORRECT_ISO_CPP_STRING_H_PROTO(...)
#define DBGMALLOC_IF___CORRECT_ISO_CPP_WCHAR_H_PROTO(...)

/* The definitions would conflict with a C prototype, so they must appear only with glibc's
   overloads. A single-use macro inserts them before a declaration that the header always has. The
   macro follows that declaration's return type, which therefore gets a placeholder declarator. */
#ifndef _STRING_H
#pragma push_macro("__strtok_r")
#define __strtok_r                                                                                 \
    dbgmalloc_string_placeholder();                                                                \
    DBGMALLOC_IF_DEFINED(__CORRECT_ISO_CPP_STRING_H_PROTO, DBGMALLOC_STRING_OVERLOADS)             \
    DBGMALLOC_PRAGMA(pop_macro("__strtok_r")) extern char *__strtok_r
#elif defined __CORRECT_ISO_CPP_STRING_H_PROTO
DBGMALLOC_STRING_OVERLOADS
#endif

#ifndef _WCHAR_H
#pragma push_macro("__mbrlen")
#define __mbrlen                                                                                   \
    dbgmalloc_wchar_placeholder();                                                                 \
    DBGMALLOC_IF_DEFINED(__CORRECT_ISO_CPP_WCHAR_H_PROTO, DBGMALLOC_WCHAR_OVERLOADS)               \
    DBGMALLOC_PRAGMA(pop_macro("__mbrlen")) extern size_t __mbrlen
#elif defined __CORRECT_ISO_CPP_WCHAR_H_PROTO
DBGMALLOC_WCHAR_OVERLOADS
#endif

#endif

/* clang-format on */

#endif
