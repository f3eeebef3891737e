/*
 * How a site macro passes its file and line to the library.
 *
 * The macro records a pending call site while it evaluates one argument, the check argument. A
 * wrapper accepts the record only if the function ID and the check argument match its own, so a
 * call through a function pointer does not inherit another call's site.
 */
#ifndef DBGMALLOC_REDIRECT_CALL_SITE_H
#define DBGMALLOC_REDIRECT_CALL_SITE_H

#include "functions.h"

#ifdef __SIZE_TYPE__
#define DBGMALLOC_UINTPTR_T __SIZE_TYPE__
#else
#include <stddef.h>
#define DBGMALLOC_UINTPTR_T size_t
#endif

/* The symbols' names are part of the binary interface. */
#define dbgmalloc_call_sites dbgmalloc_notes
#define dbgmalloc_record_site dbgmalloc_note
#define dbgmalloc_record_site_address dbgmalloc_note_address
#define dbgmalloc_record_site_text dbgmalloc_note_text

#define DBGMALLOC_ENUMERATOR(type, name) DBGMALLOC_ID_##name,
enum {
    DBGMALLOC_NO_FUNCTION,
    DBGMALLOC_FUNCTIONS(DBGMALLOC_ENUMERATOR) DBGMALLOC_FUNCTION_COUNT
};

/* Packs the current line above the ID `function`, in one word. */
#define DBGMALLOC_FUNCTION_BITS 8
#define DBGMALLOC_LINE_AND_FUNCTION(function)                                                      \
    (__LINE__ * (1UL << DBGMALLOC_FUNCTION_BITS) + (function))
#define DBGMALLOC_GET_FUNCTION(stamp) ((stamp) % (1UL << DBGMALLOC_FUNCTION_BITS))

struct dbgmalloc_call_site {
    const char *file;
    DBGMALLOC_UINTPTR_T check_argument; /* complemented, so that the leak scan ignores it */
    unsigned long line_and_function;
};

/* Returns the index in dbgmalloc_call_sites for the ID `function`. Arguments evaluated after the
   check argument may make calls, as in memcpy(to, from, strlen(from)), so functions that are
   commonly nested get different slots. */
#define DBGMALLOC_SLOT_COUNT 4
#define DBGMALLOC_GET_SLOT(function)                                                               \
    ((function) <= DBGMALLOC_ID_wcsdup   ? 0                                                       \
     : (function) == DBGMALLOC_ID_strlen ? 1                                                       \
     : (function) <= DBGMALLOC_ID_strtok ? 2                                                       \
                                         : 3)

#if defined __GNUC__ && !defined __TINYC__ && defined DBGMALLOC_POSIX
#define DBGMALLOC_THREAD_LOCAL_SITES 1
#define DBGMALLOC_IMPORT extern __attribute__((__visibility__("default")))
#define DBGMALLOC_SITE_STORAGE __thread __attribute__((__tls_model__("initial-exec"))) volatile
DBGMALLOC_IMPORT DBGMALLOC_SITE_STORAGE struct dbgmalloc_call_site
    dbgmalloc_call_sites[DBGMALLOC_SLOT_COUNT];
#else
#define DBGMALLOC_IMPORT extern
#define DBGMALLOC_SITE_STORAGE static volatile
#endif

#define DBGMALLOC_STORE_SITE(argument, file_name, packed_value)                                    \
    do {                                                                                           \
        volatile struct dbgmalloc_call_site *dbgmalloc_slot =                                      \
            &dbgmalloc_call_sites[DBGMALLOC_GET_SLOT(DBGMALLOC_GET_FUNCTION(packed_value))];       \
        dbgmalloc_slot->file = (file_name);                                                        \
        dbgmalloc_slot->check_argument = ~(argument);                                              \
        dbgmalloc_slot->line_and_function = (packed_value);                                        \
    } while (0)

#ifdef __cplusplus
extern "C" {
#endif

/* Records a pending call site, and returns the check argument. The parameters are the check
   argument, the file name and DBGMALLOC_LINE_AND_FUNCTION(). */
DBGMALLOC_IMPORT DBGMALLOC_UINTPTR_T dbgmalloc_record_site(DBGMALLOC_UINTPTR_T, const char *,
                                                           unsigned long);

/* Like dbgmalloc_record_site(), but return a pointer. dbgmalloc_record_site_text() records nothing
   for DBGMALLOC_NO_FUNCTION. */
DBGMALLOC_IMPORT void *dbgmalloc_record_site_address(DBGMALLOC_UINTPTR_T, const char *,
                                                     unsigned long);
#ifdef __GNUC__
__attribute__((__format_arg__(1)))
#endif
DBGMALLOC_IMPORT char *dbgmalloc_record_site_text(const char *, const char *, unsigned long);

#ifdef __cplusplus
}
#endif

/* Declares a function that is always inlined, emits no symbol, and is skipped by debuggers. */
#ifdef __clang__
#define DBGMALLOC_INLINE                                                                           \
    extern __inline__ __attribute__((__gnu_inline__, __always_inline__, __nodebug__,               \
                                     __no_instrument_function__))
#else
#define DBGMALLOC_INLINE                                                                           \
    extern __inline__ __attribute__((__gnu_inline__, __always_inline__, __artificial__,            \
                                     __no_instrument_function__))
#endif

/* Whether optimised code copies `size` bytes with one load or store, as for an unaligned word. Such
   a copy is not redirected; redzones and access mode check it like any other access. */
#ifdef __OPTIMIZE__
#define DBGMALLOC_IS_SINGLE_ACCESS(size)                                                           \
    (__builtin_constant_p(size) && (size) <= 16 && ((size) & ((size) - 1)) == 0)
#else
#define DBGMALLOC_IS_SINGLE_ACCESS(size) 0
#endif

#endif
