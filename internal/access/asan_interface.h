/* The functions that code compiled with -fsanitize=kernel-address calls. */
#ifndef DBGMALLOC_ASAN_INTERFACE_H
#define DBGMALLOC_ASAN_INTERFACE_H

#include "../../port/optional.h"

/* Enables the shadow map for inline checks, unless it is enabled. Call it outside the runtime. */
#ifdef DBGMALLOC_ACCESS_INLINE
#include "../redirect/shadow_init.h"
#elif PORT_SHADOW
void dbgmalloc_map_shadow(void);
#endif

/* Starts the definition of a hook, and gives it a prototype. */
#define DEFINE_HOOK(declaration)                                                                   \
    ASAN_INTERFACE declaration;                                                                    \
    ASAN_INTERFACE declaration

/* If the program has loaded ASan's shared runtime, the hook `name` hides a function of that runtime.
   These macros then call that function and return from the hook: with no result, or with its
   result. */
#if COMPILER_GNU && defined DBGMALLOC_POSIX
/* NOLINTBEGIN(bugprone-macro-parentheses): `arguments` is a parenthesised list */
#define WITH_ASAN_FUNCTION(name, statements)                                                       \
    do {                                                                                           \
        static port_function cache;                                                                \
        __typeof__(name) *function = (__typeof__(name) *)port_find_asan_function(#name, &cache);   \
                                                                                                   \
        if (function) {                                                                            \
            statements;                                                                            \
        }                                                                                          \
    } while (0)
#define FORWARD_TO_ASAN(name, arguments) WITH_ASAN_FUNCTION(name, function arguments; return)
#define RETURN_FROM_ASAN(name, arguments) WITH_ASAN_FUNCTION(name, return function arguments)
/* NOLINTEND(bugprone-macro-parentheses) */
#else
#define FORWARD_TO_ASAN(name, arguments) ((void)0)
#define RETURN_FROM_ASAN(name, arguments) ((void)0)
#endif

#define FOR_EACH_ACCESS_SIZE(APPLY) APPLY(1) APPLY(2) APPLY(4) APPLY(8) APPLY(16)

/* With checks as calls, every access calls a `load` or `store` hook. With inline checks, an access
   calls a `report` hook if it hits a non-zero shadow byte. */
#define DECLARE_ACCESS_HOOKS(size)                                                                 \
    void __asan_load##size##_noabort(void *address);                                               \
    void __asan_store##size##_noabort(void *address);                                              \
    void __asan_report_load##size##_noabort(void *address);                                        \
    void __asan_report_store##size##_noabort(void *address);
FOR_EACH_ACCESS_SIZE(DECLARE_ACCESS_HOOKS)

void __asan_loadN_noabort(void *address, ptrdiff_t size);
void __asan_storeN_noabort(void *address, ptrdiff_t size);
void __asan_report_load_n_noabort(void *address, ptrdiff_t size);
void __asan_report_store_n_noabort(void *address, ptrdiff_t size);

/* Clang calls these to copy and to clear structures. */
void *__asan_memcpy(void *destination, const void *source, size_t size);
void *__asan_memmove(void *destination, const void *source, size_t size);
void *__asan_memset(void *destination, int value, size_t size);

#endif
