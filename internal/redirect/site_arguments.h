/*
 * How a site macro rewrites its arguments to record the call site.
 *
 * The preprocessor cannot distinguish a call from a declaration, or libc's function from a struct
 * member of the same name. So a site macro keeps the callee's name, rewrites the arguments only if
 * they probably belong to libc's function, and preserves their values for any other callee.
 */
#ifndef DBGMALLOC_SITE_ARGUMENTS_H
#define DBGMALLOC_SITE_ARGUMENTS_H

#include "call_site.h"

/* clang-format off */

/* Expands to the arguments of `name`, rewritten by DBGMALLOC_SIGNATURE_`signature`, if the use is
   outside a header, `header` has been included, and there are `arity` arguments (N_UP: at least N).
   Otherwise expands to the unchanged arguments. */
#define DBGMALLOC_WITH_SITE(name, header, arity, signature, ...) \
    DBGMALLOC_CHOOSE(DBGMALLOC_SIGNATURE_##signature, DBGMALLOC_IN_HEADER(__VA_ARGS__), \
                     DBGMALLOC_LACKS_##header, DBGMALLOC_IS_EMPTY(__VA_ARGS__), _##arity##_IS_, \
                     DBGMALLOC_COUNT(__VA_ARGS__))(DBGMALLOC_ID_##name, __VA_ARGS__)
#define DBGMALLOC_CHOOSE(...) DBGMALLOC_CHOOSE_EXPANDED(__VA_ARGS__)
#define DBGMALLOC_CHOOSE_EXPANDED(signature, in_header, missing, empty, arity, count) \
    DBGMALLOC_SECOND(DBGMALLOC_CALL_##in_header##missing##empty##arity##count(signature), \
                     DBGMALLOC_UNCHANGED, ~)
#define DBGMALLOC_UNCHANGED(function, ...) __VA_ARGS__

#define DBGMALLOC_CALL_000_1_IS_1(signature) ~, signature
#define DBGMALLOC_CALL_000_2_IS_2(signature) ~, signature
#define DBGMALLOC_CALL_000_3_IS_3(signature) ~, signature
#define DBGMALLOC_CALL_000_4_IS_4(signature) ~, signature
#define DBGMALLOC_CALL_000_1_UP_IS_1(signature) ~, signature
#define DBGMALLOC_CALL_000_1_UP_IS_2(signature) ~, signature
#define DBGMALLOC_CALL_000_1_UP_IS_3(signature) ~, signature
#define DBGMALLOC_CALL_000_1_UP_IS_4(signature) ~, signature
#define DBGMALLOC_CALL_000_1_UP_IS_5(signature) ~, signature
#define DBGMALLOC_CALL_000_2_UP_IS_2(signature) ~, signature
#define DBGMALLOC_CALL_000_2_UP_IS_3(signature) ~, signature
#define DBGMALLOC_CALL_000_2_UP_IS_4(signature) ~, signature
#define DBGMALLOC_CALL_000_2_UP_IS_5(signature) ~, signature
#define DBGMALLOC_CALL_000_3_UP_IS_3(signature) ~, signature
#define DBGMALLOC_CALL_000_3_UP_IS_4(signature) ~, signature
#define DBGMALLOC_CALL_000_3_UP_IS_5(signature) ~, signature

/* Pattern matching. A macro that matches expands to `~, result`, which makes `result` the second
   argument. So DBGMALLOC_SECOND(candidate, fallback, ~) selects `result` or `fallback`. */
#define DBGMALLOC_SECOND(...) DBGMALLOC_SECOND_EXPANDED(__VA_ARGS__)
#define DBGMALLOC_SECOND_EXPANDED(first, second, ...) second
#define DBGMALLOC_FIRST(first, ...) first
#define DBGMALLOC_CONCAT(a, b) DBGMALLOC_CONCAT_EXPANDED(a, b)
#define DBGMALLOC_CONCAT_EXPANDED(a, b) a##b

/* Expands to the number of arguments, or to 5 if there are more than 4. */
#define DBGMALLOC_COUNT(...) DBGMALLOC_COUNT_FIFTH(__VA_ARGS__, DBGMALLOC_IS(4), DBGMALLOC_IS(3), \
                                                   DBGMALLOC_IS(2), DBGMALLOC_IS(1), ~)
#define DBGMALLOC_IS(count) DBGMALLOC_COUNT_IS_##count
#define DBGMALLOC_COUNT_FIFTH(a, b, c, d, fifth, ...) DBGMALLOC_SECOND(fifth(), 5, ~)
#define DBGMALLOC_COUNT_IS_1() ~, 1
#define DBGMALLOC_COUNT_IS_2() ~, 2
#define DBGMALLOC_COUNT_IS_3() ~, 3
#define DBGMALLOC_COUNT_IS_4() ~, 4

/* Expands to 1 for an empty argument list, as in `char *malloc();`. Only an empty list starts with
   a parenthesis after `()` is appended, but not before. */
#define DBGMALLOC_IS_EMPTY(...) DBGMALLOC_FIRST_IS_EMPTY(DBGMALLOC_FIRST(__VA_ARGS__, ~))
#define DBGMALLOC_FIRST_IS_EMPTY(first) DBGMALLOC_SECOND(DBGMALLOC_CONCAT( \
    DBGMALLOC_CONCAT(DBGMALLOC_EMPTY_, DBGMALLOC_STARTS_WITH_PAREN(first)), \
    DBGMALLOC_STARTS_WITH_PAREN(first ())), 0, ~)
#define DBGMALLOC_STARTS_WITH_PAREN(text) DBGMALLOC_SECOND(DBGMALLOC_PARENTHESIS text, 0, ~)
#define DBGMALLOC_PARENTHESIS(...) ~, 1,
#define DBGMALLOC_EMPTY_01 ~, 1

/* Expands to 1 for the parameter list of a glibc declaration. The reserved name of its first
   parameter is a function-like macro that only DBGMALLOC_ENDS_IN_MARKER() invokes. */
#define DBGMALLOC_IS_GLIBC_PARAMETERS(...) DBGMALLOC_ENDS_IN_MARKER(DBGMALLOC_FIRST(__VA_ARGS__, ~))
#define DBGMALLOC_ENDS_IN_MARKER(first) DBGMALLOC_SECOND(first(), 0, ~)
#ifdef DBGMALLOC_LINUX
#define __fd() ~, 1
#endif

/* Uses inside headers are taken to be declarations. tcc has no __INCLUDE_LEVEL__. */
#ifdef __TINYC__
#define DBGMALLOC_IN_HEADER(...) DBGMALLOC_IS_GLIBC_PARAMETERS(__VA_ARGS__)
#else
#define DBGMALLOC_IN_HEADER(...) __INCLUDE_LEVEL__
#endif

/* DBGMALLOC_LACKS_HEADER expands to 1 if libc has not declared that header's functions, judging by
   include guards and feature macros. The file may then declare those names itself. */
#if defined DBGMALLOC_LINUX || defined DBGMALLOC_BSD
#define DBGMALLOC_UNDEFINED(macro) DBGMALLOC_SECOND(DBGMALLOC_CONCAT(DBGMALLOC_NO_, macro), 0, ~)
#else
#define DBGMALLOC_UNDEFINED(macro) 0
#endif
#define DBGMALLOC_NEITHER(a, b) DBGMALLOC_SECOND(DBGMALLOC_CONCAT( \
    DBGMALLOC_CONCAT(DBGMALLOC_NO_, DBGMALLOC_UNDEFINED(a)), DBGMALLOC_UNDEFINED(b)), 0, ~)
#define DBGMALLOC_NO_11 ~, 1

#ifdef DBGMALLOC_BSD
#define DBGMALLOC_LACKS_STDLIB DBGMALLOC_UNDEFINED(_STDLIB_H_)
#define DBGMALLOC_LACKS_MALLOC DBGMALLOC_UNDEFINED(_MALLOC_NP_H_)
#define DBGMALLOC_LACKS_STRING DBGMALLOC_UNDEFINED(_STRING_H_)
#define DBGMALLOC_LACKS_STDIO DBGMALLOC_UNDEFINED(_STDIO_H_)
#define DBGMALLOC_LACKS_WCHAR DBGMALLOC_UNDEFINED(_WCHAR_H_)
#define DBGMALLOC_LACKS_UNISTD DBGMALLOC_UNDEFINED(_UNISTD_H_)
#define DBGMALLOC_LACKS_SOCKET DBGMALLOC_UNDEFINED(_SYS_SOCKET_H_)
#define DBGMALLOC_LACKS_POSIX DBGMALLOC_UNDEFINED(_STRING_H_)
#define DBGMALLOC_LACKS_GNU DBGMALLOC_UNDEFINED(_STDIO_H_)
#define DBGMALLOC_NO__STDLIB_H_ ~, 1
#define DBGMALLOC_NO__MALLOC_NP_H_ ~, 1
#define DBGMALLOC_NO__STRING_H_ ~, 1
#define DBGMALLOC_NO__STDIO_H_ ~, 1
#define DBGMALLOC_NO__WCHAR_H_ ~, 1
#define DBGMALLOC_NO__UNISTD_H_ ~, 1
#define DBGMALLOC_NO__SYS_SOCKET_H_ ~, 1
#else
#define DBGMALLOC_LACKS_STDLIB DBGMALLOC_NEITHER(_STDLIB_H, _MALLOC_H)
#define DBGMALLOC_LACKS_MALLOC DBGMALLOC_UNDEFINED(_MALLOC_H)
#define DBGMALLOC_LACKS_STRING DBGMALLOC_UNDEFINED(_STRING_H)
#define DBGMALLOC_LACKS_STDIO DBGMALLOC_UNDEFINED(_STDIO_H)
#define DBGMALLOC_LACKS_WCHAR DBGMALLOC_UNDEFINED(_WCHAR_H)
#define DBGMALLOC_LACKS_UNISTD DBGMALLOC_UNDEFINED(_UNISTD_H)
#define DBGMALLOC_LACKS_SOCKET DBGMALLOC_UNDEFINED(_SYS_SOCKET_H)
#define DBGMALLOC_LACKS_POSIX DBGMALLOC_NEITHER(__USE_XOPEN2K8, WNOHANG)
#define DBGMALLOC_LACKS_GNU DBGMALLOC_UNDEFINED(_GNU_SOURCE)
#define DBGMALLOC_NO__STDLIB_H ~, 1
#define DBGMALLOC_NO__MALLOC_H ~, 1
#define DBGMALLOC_NO__STRING_H ~, 1
#define DBGMALLOC_NO__STDIO_H ~, 1
#define DBGMALLOC_NO__WCHAR_H ~, 1
#define DBGMALLOC_NO__UNISTD_H ~, 1
#define DBGMALLOC_NO__SYS_SOCKET_H ~, 1
#define DBGMALLOC_NO___USE_XOPEN2K8 ~, 1
#define DBGMALLOC_NO_WNOHANG ~, 1
#define DBGMALLOC_NO__GNU_SOURCE ~, 1
#endif

/* Expands to an assembler label after the parameter list of glibc's declaration of `name`, where
   the function must be bound that way. Expands to nothing after any other list. */
#define DBGMALLOC_LABEL(name, ...) DBGMALLOC_CONCAT(DBGMALLOC_LABEL_, \
    DBGMALLOC_IS_GLIBC_PARAMETERS(__VA_ARGS__))(name)(name, __VA_ARGS__)
#define DBGMALLOC_LABEL_0(name) DBGMALLOC_NO_LABEL
#define DBGMALLOC_LABEL_1(name) DBGMALLOC_SECOND(DBGMALLOC_CONCAT(DBGMALLOC_LARGE_##name, \
    DBGMALLOC_UNDEFINED(__USE_FILE_OFFSET64)), DBGMALLOC_DEFAULT_LABEL, ~)
#define DBGMALLOC_NO_LABEL(...)

/* Under tcc, an earlier declaration of `read` would conflict with a program's own `read`. */
#ifdef __TINYC__
#define DBGMALLOC_DEFAULT_LABEL(name, ...) __asm__("dbgmalloc_" #name)
#else
#define DBGMALLOC_DEFAULT_LABEL(...)
#endif

/* Under _FILE_OFFSET_BITS=64 glibc's pread has its own label, which would override the binding. The
   declaration is ended with the wrapper's label, and a dummy declaration receives glibc's. */
#define DBGMALLOC_NO___USE_FILE_OFFSET64 ~, 1
#ifndef DBGMALLOC_FORTIFIED /* whose inline definition of pread cannot have a label */
#define DBGMALLOC_LARGE_pread0 ~, DBGMALLOC_LARGE_FILE_LABEL
#endif
#define DBGMALLOC_LARGE_pwrite0 ~, DBGMALLOC_LARGE_FILE_LABEL
#define DBGMALLOC_LARGE_FILE_LABEL(name, ...) \
    __asm__("dbgmalloc_" #name "64"); extern ssize_t dbgmalloc_dummy_##name(__VA_ARGS__)

/* Signatures select the check argument: the first, unless the name has an ordinal. `f` is the
   function ID. */
#define DBGMALLOC_SIGNATURE_SIZE(f, a) DBGMALLOC_RECORD_SIZE(f, a)
#define DBGMALLOC_SIGNATURE_SECOND_SIZE(f, a, b) a, DBGMALLOC_RECORD_SIZE(f, b)
#define DBGMALLOC_SIGNATURE_THIRD_SIZE(f, a, b, c) a, b, DBGMALLOC_RECORD_SIZE(f, c)
#define DBGMALLOC_SIGNATURE_POINTER(f, a, ...) DBGMALLOC_RECORD_POINTER(f, a, 1), ##__VA_ARGS__
#define DBGMALLOC_SIGNATURE_SECOND_POINTER(f, a, b, ...) \
    a, DBGMALLOC_RECORD_POINTER(f, b, 1), __VA_ARGS__

/* These record nothing for a call that the compiler folds, which may be in a static initialiser. */
#define DBGMALLOC_SIGNATURE_MEMORY(f, a, b, c) \
    DBGMALLOC_RECORD_POINTER(f, a, !DBGMALLOC_IS_SINGLE_ACCESS(DBGMALLOC_AS_SIZE(c))), b, c
#define DBGMALLOC_SIGNATURE_SEARCH(f, a, ...) DBGMALLOC_IF(__builtin_constant_p(a), a, \
    DBGMALLOC_RECORD_POINTER(f, a, 1)), ##__VA_ARGS__
#define DBGMALLOC_SIGNATURE_COMPARISON(f, a, b, ...) DBGMALLOC_IF( \
    __builtin_constant_p(a) && __builtin_constant_p(b), a, DBGMALLOC_RECORD_POINTER(f, a, 1)), \
    b, ##__VA_ARGS__

/* The ordinal locates the format; the check argument is the first. The format is made opaque to the
   optimiser, which would otherwise turn printf("%s\n", s) into libc's puts(s). */
#define DBGMALLOC_SIGNATURE_FORMAT(f, a, ...) DBGMALLOC_RECORD_FORMAT(f, a), ##__VA_ARGS__
#define DBGMALLOC_SIGNATURE_SECOND_FORMAT(f, a, ...) DBGMALLOC_RECORD_POINTER(f, a, 1), \
    DBGMALLOC_SIGNATURE_FORMAT(DBGMALLOC_NO_FUNCTION, __VA_ARGS__)
#define DBGMALLOC_SIGNATURE_THIRD_FORMAT(f, a, b, ...) DBGMALLOC_RECORD_POINTER(f, a, 1), b, \
    DBGMALLOC_SIGNATURE_FORMAT(DBGMALLOC_NO_FUNCTION, __VA_ARGS__)

/* DBGMALLOC_RECORD_* evaluate to `x` and record the call site, if `x` has the expected type. Both
   branches of __builtin_choose_expr must compile for any type. */
#define DBGMALLOC_IF(condition, a, b) __extension__ __builtin_choose_expr(condition, a, b)
#define DBGMALLOC_LOCATION(f) __FILE__, DBGMALLOC_LINE_AND_FUNCTION(f)

#if __SIZEOF_POINTER__ == 8
#define DBGMALLOC_WIDEST_SIZES long long: 1, unsigned long long: 1,
#else
#define DBGMALLOC_WIDEST_SIZES
#endif
#define DBGMALLOC_IS_SIZE(x) _Generic((x), unsigned char: 1, short: 1, unsigned short: 1, int: 1, \
    unsigned: 1, long: 1, unsigned long: 1, DBGMALLOC_WIDEST_SIZES default: 0)
#define DBGMALLOC_AS_SIZE(x) DBGMALLOC_IF(DBGMALLOC_IS_SIZE(x), x, 0)
#define DBGMALLOC_RECORD_SIZE(f, x) DBGMALLOC_IF(DBGMALLOC_IS_SIZE(x), \
    dbgmalloc_record_site_size((DBGMALLOC_UINTPTR_T)DBGMALLOC_AS_SIZE(x), DBGMALLOC_LOCATION(f)), x)

#ifdef __TINYC__

/* tcc cannot test for a pointer type. A statement expression is safe there, since tcc lets a
   compound literal outlive its block. */
#define DBGMALLOC_RECORD_POINTER(f, x, enabled) DBGMALLOC_IF(DBGMALLOC_IS_SIZE(x), x, ({ \
    __typeof__(1 ? (x) : (x)) dbgmalloc_value = (x); \
    if (sizeof dbgmalloc_value == sizeof(DBGMALLOC_UINTPTR_T)) \
        dbgmalloc_record_site(*(DBGMALLOC_UINTPTR_T *)&dbgmalloc_value, DBGMALLOC_LOCATION(f)); \
    dbgmalloc_value; }))
#define DBGMALLOC_RECORD_FORMAT(f, x) DBGMALLOC_IF(f, DBGMALLOC_RECORD_POINTER(f, x, 1), x)

#else

#define DBGMALLOC_IS_POINTER(x) (__builtin_classify_type(x) == 5)
#define DBGMALLOC_AS_POINTER(x) DBGMALLOC_IF(DBGMALLOC_IS_POINTER(x), x, (char *)0)
#define DBGMALLOC_RECORD_POINTER(f, x, enabled) DBGMALLOC_IF(DBGMALLOC_IS_POINTER(x), \
    (__typeof__(0 ? DBGMALLOC_AS_POINTER(x) : 0))dbgmalloc_record_site_pointer( \
        (DBGMALLOC_UINTPTR_T)DBGMALLOC_AS_POINTER(x), enabled, DBGMALLOC_LOCATION(f)), x)
#define DBGMALLOC_IS_STRING(x) _Generic((x), char *: 1, const char *: 1, default: 0)
#define DBGMALLOC_RECORD_FORMAT(f, x) DBGMALLOC_IF(DBGMALLOC_IS_STRING(x), \
    dbgmalloc_record_site_format(DBGMALLOC_IF(DBGMALLOC_IS_STRING(x), x, ""), \
                                 DBGMALLOC_LOCATION(f)), x)

/* Clang warns about the rewritten 0 in free(0), about self-referential macros, and in C89 about
   empty macro arguments. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wdisabled-macro-expansion"
#pragma clang diagnostic ignored "-Wnon-literal-null-conversion"
#ifndef __STDC_VERSION__
#pragma clang diagnostic ignored "-Wc99-extensions"
#endif
#endif

#endif

/* clang-format on */

#if defined __OPTIMIZE__ && !defined __TINYC__

DBGMALLOC_INLINE DBGMALLOC_UINTPTR_T dbgmalloc_record_site_size(DBGMALLOC_UINTPTR_T __value,
                                                                const char *__file,
                                                                unsigned long __line_and_function)
{
#ifdef DBGMALLOC_THREAD_LOCAL_SITES
    DBGMALLOC_STORE_SITE(__value, __file, __line_and_function);
#else
    dbgmalloc_record_site(__value, __file, __line_and_function);
#endif
    return __value;
}

DBGMALLOC_INLINE void *dbgmalloc_record_site_pointer(DBGMALLOC_UINTPTR_T __value, int __enabled,
                                                     const char *__file,
                                                     unsigned long __line_and_function)
{
    if (__enabled)
        dbgmalloc_record_site_size(__value, __file, __line_and_function);
    return (void *)__value;
}

DBGMALLOC_INLINE __attribute__((__format_arg__(1))) char *
dbgmalloc_record_site_format(const char *__format, const char *__file,
                             unsigned long __line_and_function)
{
    __asm__("" : "+r"(__format));
    return dbgmalloc_record_site_pointer((DBGMALLOC_UINTPTR_T)__format,
                                         DBGMALLOC_GET_FUNCTION(__line_and_function) !=
                                             DBGMALLOC_NO_FUNCTION,
                                         __file, __line_and_function);
}

#else

/* Without optimisation, an inline function would leave the check argument in the caller's frame,
   where it would hide a leak. */
#define dbgmalloc_record_site_size dbgmalloc_record_site
#define dbgmalloc_record_site_pointer(key, enabled, ...)                                           \
    dbgmalloc_record_site_address(key, __VA_ARGS__)
#define dbgmalloc_record_site_format dbgmalloc_record_site_text

#endif
#endif
