/* Binding for GCC and Clang: a pragma changes each function's symbol and keeps its source name. */
#ifndef DBGMALLOC_REDIRECT_GNU_H
#define DBGMALLOC_REDIRECT_GNU_H

#include "demangle.h"
#include "object_size.h"

/* glibc's fortified functions are inline definitions that bypass the binding; fortify.h and
   fortify_hooks.h redirect them. In any other case _FORTIFY_SOURCE is defined as 0, since a later
   definition, as in gnulib's config.h, would conflict with the inline definitions below. */
#if defined __USE_FORTIFY_LEVEL && __USE_FORTIFY_LEVEL > 0
#define DBGMALLOC_FORTIFIED_EARLIER 1
#define DBGMALLOC_FORTIFY_SOURCE __USE_FORTIFY_LEVEL
#elif defined DBGMALLOC_GLIBC && defined __OPTIMIZE__ && !defined __USE_FORTIFY_LEVEL &&           \
    defined _FORTIFY_SOURCE && _FORTIFY_SOURCE + 0 > 0
#define DBGMALLOC_FORTIFY_SOURCE _FORTIFY_SOURCE
#else
#undef _FORTIFY_SOURCE
#define _FORTIFY_SOURCE 0
#endif

#ifdef DBGMALLOC_FORTIFY_SOURCE
#define DBGMALLOC_FORTIFIED 1
#define DBGMALLOC_FORTIFY_LEVEL DBGMALLOC_FORTIFY_SOURCE
#else
#define DBGMALLOC_FORTIFY_LEVEL 0
#endif

#ifdef __cplusplus
#define DBGMALLOC_WCHAR_T wchar_t
#else
#define DBGMALLOC_WCHAR_T __WCHAR_TYPE__
#endif

/* Prevents a tail call, which would remove the caller from the stack trace. */
#define DBGMALLOC_PREVENT_TAIL_CALL() __asm__ __volatile__("")
#define DBGMALLOC_CALL(call)                                                                       \
    __extension__({                                                                                \
        __typeof__(call) __returned = (call);                                                      \
        DBGMALLOC_PREVENT_TAIL_CALL();                                                             \
        __returned;                                                                                \
    })

/* Clang warns that a program's static function named `read` is not renamed, which is intended. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpragmas"
#endif

#define DBGMALLOC_PRAGMA(text) _Pragma(#text)

/* Clang takes the pragma's second operand as a literal symbol, without Mach-O's underscore. */
#if defined __APPLE__ && defined __clang__
#define DBGMALLOC_RENAME(name, symbol) DBGMALLOC_PRAGMA(redefine_extname name _##symbol)
#else
#define DBGMALLOC_RENAME(name, symbol) DBGMALLOC_PRAGMA(redefine_extname name symbol)
#endif
#define DBGMALLOC_BIND(type, name) DBGMALLOC_RENAME(name, dbgmalloc_##name)

/* Clang cannot rename a function that a header such as <cstdlib> has already imported into
   namespace std, so after such a header the assembler aliases the symbols. */
#if defined __clang__ && defined __cplusplus && defined NULL
#define DBGMALLOC_PRAGMA_IS_TOO_LATE 1
#endif

#ifdef DBGMALLOC_BSD
#include "bsd.h"
#endif

/* Clang cannot link a builtin that is both renamed and defined inline, and drops any other inline
   definition that calls its own symbol. */
#ifndef __clang__
DBGMALLOC_ROLE_COPY_FUNCTIONS(DBGMALLOC_BIND)
#endif
#if defined __clang__ && defined DBGMALLOC_FORTIFIED
#include "generated/clang_bindings.h"
#else
DBGMALLOC_ROLE_HEAP_FUNCTIONS(DBGMALLOC_BIND)
DBGMALLOC_ROLE_CHECK_FUNCTIONS(DBGMALLOC_BIND)
#endif

#if defined DBGMALLOC_FORTIFIED_EARLIER
#include "fortify.h"
#elif defined DBGMALLOC_FORTIFIED
#include "fortify_hooks.h"
#endif

#if defined DBGMALLOC_PRAGMA_IS_TOO_LATE && defined __ELF__ && !defined DBGMALLOC_BSD
#define DBGMALLOC_BIND_IN_ASSEMBLER(type, name) __asm__(".set " #name ", dbgmalloc_" #name);
DBGMALLOC_ALLOCATION_FUNCTIONS(DBGMALLOC_BIND_IN_ASSEMBLER)
#endif

/* glibc's inline getline() calls __getdelim(). */
#ifdef DBGMALLOC_LINUX
#pragma redefine_extname __getdelim dbgmalloc_getdelim
#endif

/*
 * Inline definitions that stop the compiler from treating libc's functions as builtins.
 *
 * The optimiser would otherwise delete a malloc and its frees, turn realloc(0, n) into libc's
 * malloc, and expand or rewrite copies, all of which hides faults. Calls to memcpy that the
 * compiler generates still go to libc.
 */
/* The exception specification must match that of the system header, in either order of
   inclusion. */
#if !defined __cplusplus || !(defined __GLIBC__ || (defined __linux__ && !defined _FEATURES_H))
#define DBGMALLOC_NO_THROW
#elif __cplusplus >= 201103L
#define DBGMALLOC_NO_THROW noexcept
#else
#define DBGMALLOC_NO_THROW throw()
#endif

/* Without optimisation, an inlined function's variables stay in the caller's frame, where the leak
   scan would treat them as roots. So these functions have no locals, and DBGMALLOC_MOVE() clears a
   pointer parameter as it reads it. */
#if defined __OPTIMIZE__ || !defined DBGMALLOC_POSIX
#define DBGMALLOC_MOVE(pointer) pointer
#else
#define DBGMALLOC_MOVE(pointer) __sync_lock_test_and_set(&pointer, 0)
#endif

/* Record the bound of `__to`, whose size is visible here only with optimisation. In C, the site
   macro adds a member's size. */
#if defined DBGMALLOC_CHECKS_OBJECTS && defined __OPTIMIZE__
#ifdef __cplusplus
#define DBGMALLOC_STRING_SIZE_TYPE 1
#else
#define DBGMALLOC_STRING_SIZE_TYPE 0
#endif
#define DBGMALLOC_BOUND_COPY(name)                                                                 \
    DBGMALLOC_BOUND_BYTES(DBGMALLOC_ID_##name, __to, __n, DBGMALLOC_OBJECT_SIZE(__to, 0), 0)
#define DBGMALLOC_BOUND_STRING(name, extent)                                                       \
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_##name, __to, extent,                                        \
                         DBGMALLOC_OBJECT_SIZE(__to, DBGMALLOC_STRING_SIZE_TYPE), 0)
#define DBGMALLOC_IS_INLINE_COPY                                                                   \
    (DBGMALLOC_IS_SINGLE_ACCESS(__n) && __n <= DBGMALLOC_OBJECT_SIZE(__to, 0))
#else
#define DBGMALLOC_BOUND_COPY(name)
#define DBGMALLOC_BOUND_STRING(name, extent)
#define DBGMALLOC_IS_INLINE_COPY DBGMALLOC_IS_SINGLE_ACCESS(__n)
#endif

#ifdef __OPTIMIZE__
#define DBGMALLOC_FORWARDING_BODY(builtin, wrapper, arguments, use_builtin, record_bound)          \
    if (use_builtin)                                                                               \
        return builtin arguments;                                                                  \
    record_bound;                                                                                  \
    return DBGMALLOC_CALL(wrapper arguments);
#else
#define DBGMALLOC_FORWARDING_BODY(builtin, wrapper, arguments, use_builtin, record_bound)          \
    return wrapper arguments;
#endif

/* Defines `name` as a call to its wrapper after the statement `record_bound`, or as a call to the
   builtin if `use_builtin` is true. */
#define DBGMALLOC_FORWARD(type, name, parameters, arguments, use_builtin, record_bound)            \
    DBGMALLOC_IMPORT type dbgmalloc_##name parameters DBGMALLOC_NO_THROW;                          \
    DBGMALLOC_INLINE type(name)                                                                    \
    parameters DBGMALLOC_NO_THROW                                                                  \
    {                                                                                              \
        DBGMALLOC_FORWARDING_BODY(__builtin_##name, dbgmalloc_##name, arguments, use_builtin,      \
                                  record_bound)                                                    \
    }

/* Detects whether builtins are enabled. __has_builtin is false for a function that a header has
   declared, so several headers are sampled. */
#ifdef __has_builtin
#if __has_builtin(labs) || __has_builtin(isalpha) || __has_builtin(cos) || defined EXIT_FAILURE
#define DBGMALLOC_HAS_BUILTINS 1
#endif
#elif __STDC_HOSTED__
#define DBGMALLOC_HAS_BUILTINS 1
#endif

#ifdef DBGMALLOC_HAS_BUILTINS
#ifdef __cplusplus
extern "C" {
#endif

/* clang-format off */

#ifndef DBGMALLOC_FORTIFIED
DBGMALLOC_FORWARD(void *, memcpy, (void *__to, const void *__from, __SIZE_TYPE__ __n),
                  (DBGMALLOC_MOVE(__to), DBGMALLOC_MOVE(__from), __n),
                  DBGMALLOC_IS_INLINE_COPY, DBGMALLOC_BOUND_COPY(memcpy))
DBGMALLOC_FORWARD(void *, memmove, (void *__to, const void *__from, __SIZE_TYPE__ __n),
                  (DBGMALLOC_MOVE(__to), DBGMALLOC_MOVE(__from), __n),
                  DBGMALLOC_IS_INLINE_COPY, DBGMALLOC_BOUND_COPY(memmove))
DBGMALLOC_FORWARD(void *, memset, (void *__to, int __c, __SIZE_TYPE__ __n),
                  (DBGMALLOC_MOVE(__to), __c, __n),
                  DBGMALLOC_IS_INLINE_COPY, DBGMALLOC_BOUND_COPY(memset))
#endif

#ifdef __clang__

/* Clang stops treating the other functions as builtins once they are renamed. */
#define DBGMALLOC_NOT_TAIL_CALLED __attribute__((__not_tail_called__))
DBGMALLOC_NOT_TAIL_CALLED void *(malloc)(__SIZE_TYPE__) DBGMALLOC_NO_THROW;
DBGMALLOC_NOT_TAIL_CALLED void *(calloc)(__SIZE_TYPE__, __SIZE_TYPE__) DBGMALLOC_NO_THROW;
DBGMALLOC_NOT_TAIL_CALLED void *(realloc)(void *, __SIZE_TYPE__) DBGMALLOC_NO_THROW;
DBGMALLOC_NOT_TAIL_CALLED void (free)(void *) DBGMALLOC_NO_THROW;

#else

/* Fortified calls take the size of a block from these attributes. */
#ifdef DBGMALLOC_FORTIFIED
DBGMALLOC_IMPORT __attribute__((__alloc_size__(1)))
void *dbgmalloc_malloc(__SIZE_TYPE__) DBGMALLOC_NO_THROW;
DBGMALLOC_IMPORT __attribute__((__alloc_size__(1, 2)))
void *dbgmalloc_calloc(__SIZE_TYPE__, __SIZE_TYPE__) DBGMALLOC_NO_THROW;
DBGMALLOC_IMPORT __attribute__((__alloc_size__(2)))
void *dbgmalloc_realloc(void *, __SIZE_TYPE__) DBGMALLOC_NO_THROW;
#endif

DBGMALLOC_FORWARD(void *, malloc, (__SIZE_TYPE__ __n), (__n), 0, (void)0)
DBGMALLOC_FORWARD(void *, calloc, (__SIZE_TYPE__ __count, __SIZE_TYPE__ __n), (__count, __n), 0,
                  (void)0)
DBGMALLOC_FORWARD(void *, realloc, (void *__p, __SIZE_TYPE__ __n), (__p, __n), 0, (void)0)

DBGMALLOC_IMPORT void dbgmalloc_free(void *__p) DBGMALLOC_NO_THROW;
DBGMALLOC_INLINE void (free)(void *__p) DBGMALLOC_NO_THROW
{
    dbgmalloc_free(__p);
    DBGMALLOC_PREVENT_TAIL_CALL();
}

#ifndef DBGMALLOC_FORTIFIED
DBGMALLOC_FORWARD(int, memcmp, (const void *__a, const void *__b, __SIZE_TYPE__ __n),
                  (DBGMALLOC_MOVE(__a), DBGMALLOC_MOVE(__b), __n), DBGMALLOC_IS_SINGLE_ACCESS(__n),
                  (void)0)
DBGMALLOC_FORWARD(char *, strcpy, (char *__to, const char *__from),
                  (DBGMALLOC_MOVE(__to), DBGMALLOC_MOVE(__from)), 0,
                  DBGMALLOC_BOUND_STRING(strcpy, __from))
DBGMALLOC_FORWARD(char *, strcat, (char *__to, const char *__from),
                  (DBGMALLOC_MOVE(__to), DBGMALLOC_MOVE(__from)), 0,
                  DBGMALLOC_BOUND_STRING(strcat, __from))
DBGMALLOC_FORWARD(char *, strncpy, (char *__to, const char *__from, __SIZE_TYPE__ __n),
                  (DBGMALLOC_MOVE(__to), DBGMALLOC_MOVE(__from), __n), 0,
                  DBGMALLOC_BOUND_STRING(strncpy, __n))
DBGMALLOC_FORWARD(char *, strncat, (char *__to, const char *__from, __SIZE_TYPE__ __n),
                  (DBGMALLOC_MOVE(__to), DBGMALLOC_MOVE(__from), __n), 0,
                  DBGMALLOC_BOUND_STRING(strncat, __from))

/* C++ has no site macros to record the bounds of these calls. */
#if defined __cplusplus && defined DBGMALLOC_CHECKS_OBJECTS && defined __OPTIMIZE__
DBGMALLOC_FORWARD(int, sprintf, (char *__to, const char *__format, ...),
                  (__to, __format, __builtin_va_arg_pack()), 0,
                  DBGMALLOC_BOUND_STRING(sprintf, __format))
DBGMALLOC_FORWARD(int, snprintf, (char *__to, __SIZE_TYPE__ __n, const char *__format, ...),
                  (__to, __n, __format, __builtin_va_arg_pack()), 0,
                  DBGMALLOC_BOUND_STRING(snprintf, __n))
DBGMALLOC_FORWARD(int, vsprintf, (char *__to, const char *__format, __builtin_va_list __list),
                  (__to, __format, __list), 0, DBGMALLOC_BOUND_STRING(vsprintf, __format))
DBGMALLOC_FORWARD(int, vsnprintf,
                  (char *__to, __SIZE_TYPE__ __n, const char *__format, __builtin_va_list __list),
                  (__to, __n, __format, __list), 0, DBGMALLOC_BOUND_STRING(vsnprintf, __n))
#endif
#endif

#endif

/* clang-format on */

#ifdef __cplusplus
}
#endif
#endif

/* Clang passes sizes to these overloads even without optimisation. A pointer to such a function
   still selects libc's declaration. A fortified glibc 2.40 has such overloads itself. */
#if defined __cplusplus && defined __clang__ && defined DBGMALLOC_CHECKS_OBJECTS &&                \
    defined DBGMALLOC_HAS_BUILTINS &&                                                              \
    !(defined DBGMALLOC_FORTIFIED && defined DBGMALLOC_GLIBC_2_38)

/* clang-format off */
#ifdef __OPTIMIZE__
#define DBGMALLOC_OVERLOAD_INLINE inline __attribute__((__always_inline__, __nodebug__))
#else
#define DBGMALLOC_OVERLOAD_INLINE inline
#endif
#define DBGMALLOC_SIZED(type, size_type) \
    type *const __to __attribute__((__pass_dynamic_object_size__(size_type)))
#define DBGMALLOC_BOUND_OVERLOAD(function, extent, size_type) \
    DBGMALLOC_RECORD_BOUND(function, __to, extent, \
                           DBGMALLOC_OBJECT_SIZE(__to, 0) == DBGMALLOC_UNKNOWN_SIZE \
                               ? DBGMALLOC_AMBIGUOUS_SIZE : DBGMALLOC_OBJECT_SIZE(__to, 0), \
                           DBGMALLOC_OBJECT_SIZE(__to, size_type), DBGMALLOC_FORTIFY_LEVEL)
#define DBGMALLOC_OVERLOAD(type, name, size_type, extent, arguments, ...) \
    extern "C" __attribute__((__nomerge__)) \
    type *dbgmalloc_##name(type *, __VA_ARGS__) DBGMALLOC_NO_THROW; \
    DBGMALLOC_OVERLOAD_INLINE type *(name)(DBGMALLOC_SIZED(type, size_type), __VA_ARGS__) DBGMALLOC_NO_THROW \
    { \
        if (DBGMALLOC_OBJECT_SIZE(__to, size_type) != DBGMALLOC_UNKNOWN_SIZE) \
            DBGMALLOC_BOUND_OVERLOAD(DBGMALLOC_ID_##name, extent, size_type); \
        return DBGMALLOC_CALL(dbgmalloc_##name arguments); \
    }

/* Clang cannot forward `...`, so these call the wrapper that takes a va_list. */
#define DBGMALLOC_VARIADIC_OVERLOAD(name, format_index, extent, arguments, ...) \
    extern "C" int dbgmalloc_v##name(char *, __VA_ARGS__, __builtin_va_list) DBGMALLOC_NO_THROW; \
    __attribute__((__nomerge__, __format__(__printf__, format_index, format_index + 1))) \
    inline int (name)(DBGMALLOC_SIZED(char, 1), __VA_ARGS__, ...) DBGMALLOC_NO_THROW \
    { \
        __builtin_va_list __list; \
        __builtin_va_start(__list, __format); \
        DBGMALLOC_BOUND_OVERLOAD(DBGMALLOC_ID_##name, extent, 1); \
        int __length = dbgmalloc_v##name arguments; \
        __builtin_va_end(__list); \
        return __length; \
    }

extern "C++" {
DBGMALLOC_VARIADIC_OVERLOAD(sprintf, 2, __format, (__to, __format, __list), const char *__format)
DBGMALLOC_VARIADIC_OVERLOAD(snprintf, 3, __n, (__to, __n, __format, __list), __SIZE_TYPE__ __n,
                            const char *__format)
#ifndef __OPTIMIZE__
DBGMALLOC_OVERLOAD(void, memcpy, 0, __n, (__to, __from, __n), const void *__from, __SIZE_TYPE__ __n)
DBGMALLOC_OVERLOAD(void, memmove, 0, __n, (__to, __from, __n), const void *__from, __SIZE_TYPE__ __n)
DBGMALLOC_OVERLOAD(void, memset, 0, __n, (__to, __c, __n), int __c, __SIZE_TYPE__ __n)
#endif
DBGMALLOC_OVERLOAD(char, strcpy, 1, __from, (__to, __from), const char *__from)
DBGMALLOC_OVERLOAD(char, strcat, 1, __from, (__to, __from), const char *__from)
DBGMALLOC_OVERLOAD(char, strncpy, 1, __n, (__to, __from, __n), const char *__from, __SIZE_TYPE__ __n)
DBGMALLOC_OVERLOAD(char, strncat, 1, __from, (__to, __from, __n), const char *__from, __SIZE_TYPE__ __n)
}
/* clang-format on */

#endif

#if defined __cplusplus && defined DBGMALLOC_POSIX
extern "C" {
namespace __cxxabiv1
{
/* The function's address still names the runtime's definition. */
__attribute__((__visibility__("default"))) DBGMALLOC_INLINE char *
__cxa_demangle(const char *__name, char *__buffer, DBGMALLOC_UINTPTR_T *__capacity, int *__status)
{
    return dbgmalloc_demangle(__cxa_demangle, __name, __buffer, __capacity, __status);
}
} // namespace __cxxabiv1
}
#endif

#ifdef DBGMALLOC_CHECKS_CALLS
#include "calls.h"
#endif

#if defined __cplusplus && defined DBGMALLOC_CHECKS_OBJECTS && defined __has_builtin
#if __has_builtin(__builtin_is_constant_evaluated)
#include "cxx_builtins.h"
#endif
#if __has_include(<bits/c++config.h>) && !defined _GLIBCXX_CXX_CONFIG_H
#include "libstdcxx.h"
#endif
#endif

/* An explicit call to these builtins would pass a checked block to libc. */
#define __builtin_free(block) (free)(block)
#define __builtin_realloc(block, size) (realloc)(block, size)

#if !defined DBGMALLOC_NO_SITES && !defined __cplusplus && (defined __clang__ || __GNUC__ >= 5)
#include "site_arguments.h"
#ifdef DBGMALLOC_CHECKS_OBJECTS
#include "site_bounds.h"
#include "generated/bound_macros.h"
#endif
#include "generated/site_macros.h"
#endif

#endif
