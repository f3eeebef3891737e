/*
 * Binding for a file that includes glibc's headers under _FORTIFY_SOURCE after dbgmalloc.h.
 *
 * glibc then defines NAME as an inline function that calls __NAME_chk() with the destination's size,
 * or __NAME_alias() if no check is needed. For the redirected functions, macros send both calls to
 * the wrapper. All other functions keep glibc's own checks.
 */
#ifndef DBGMALLOC_FORTIFY_HOOKS_H
#define DBGMALLOC_FORTIFY_HOOKS_H

#include "object_size.h"

/* clang-format off */

/* Expands to DBGMALLOC_KEEP_DECLARATION if `argument` starts with a type, or else to `call`. */
#define DBGMALLOC_SELECT_HOOK(argument, call) DBGMALLOC_HOOK_RESULT(DBGMALLOC_TYPE_##argument, call, ~)
#define DBGMALLOC_HOOK_RESULT(...) DBGMALLOC_HOOK_SECOND(__VA_ARGS__)
#define DBGMALLOC_HOOK_SECOND(first, second, ...) second
#define DBGMALLOC_TYPE_char ~, DBGMALLOC_KEEP_DECLARATION,
#define DBGMALLOC_TYPE_const ~, DBGMALLOC_KEEP_DECLARATION,
#define DBGMALLOC_TYPE_int ~, DBGMALLOC_KEEP_DECLARATION,
#define DBGMALLOC_TYPE_void ~, DBGMALLOC_KEEP_DECLARATION,
#define DBGMALLOC_TYPE_wchar_t ~, DBGMALLOC_KEEP_DECLARATION,
#define DBGMALLOC_KEEP_DECLARATION(name, ...) name(__VA_ARGS__)

/* clang-format on */

#ifdef __clang__

/* Keeps glibc's inline definitions out of stack traces, as GCC does by itself. */
#define __artificial__ __nodebug__

/* Before 2.40, glibc replaces the site macro of a variadic function with a macro of its own. This
   records the call site of that macro, and evaluates to the check argument `x`. */
#define DBGMALLOC_HOOK_SITE(function, type, x)                                                     \
    (type)(void *)                                                                                 \
        dbgmalloc_record_site_text((const char *)(x), __FILE__,                                    \
                                   __INCLUDE_LEVEL__ ? 0 : DBGMALLOC_LINE_AND_FUNCTION(function))

#else
#define DBGMALLOC_HOOK_SITE(function, type, x) x
#endif

/* glibc's socket address is a transparent union of pointers. */
typedef void *__attribute__((__may_alias__)) dbgmalloc_socket_address;
#define DBGMALLOC_SOCKET_ADDRESS(address) (*(const dbgmalloc_socket_address *)&(address))

#ifdef __cplusplus
extern "C" {
#endif

struct _IO_FILE;

#include "generated/fortify_hooks.h"

#ifdef __cplusplus
}
#endif

#endif
