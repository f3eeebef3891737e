/*
 * How a call passes the compiler's size of its destination to the library.
 *
 * A pending bound is two records on a per-thread stack, so that calls can nest. One record has the
 * destination and its size. The other has the call's extent argument: the length, the source string
 * or the format. A wrapper applies a bound only if the function ID and both arguments match its own.
 * Nothing is recorded if the size is unknown.
 */
#ifndef DBGMALLOC_REDIRECT_OBJECT_SIZE_H
#define DBGMALLOC_REDIRECT_OBJECT_SIZE_H

#include "call_site.h"

/* Small targets have no flash to spare for these checks. */
#ifdef DBGMALLOC_THREAD_LOCAL_SITES
#define DBGMALLOC_CHECKS_OBJECTS 1

#if defined __clang__ || __GNUC__ >= 12
#define DBGMALLOC_OBJECT_SIZE(pointer, type) __builtin_dynamic_object_size(pointer, type)
#else
#define DBGMALLOC_OBJECT_SIZE(pointer, type) __builtin_object_size(pointer, type)
#endif

/* The largest size that is not a compiler's value for "unknown". */
#define DBGMALLOC_MAX_OBJECT_SIZE ((DBGMALLOC_UINTPTR_T)__PTRDIFF_MAX__)
#define DBGMALLOC_UNKNOWN_SIZE (~(DBGMALLOC_UINTPTR_T)0)

/* An unknown object size, which also says that the member's size may be the whole object's. */
#define DBGMALLOC_AMBIGUOUS_SIZE (DBGMALLOC_UNKNOWN_SIZE - 1)

#ifdef __cplusplus
extern "C" {
#endif

/* Records a destination, and returns it. The parameters are the destination, the size of its
   object, the size of its member, the _FORTIFY_SOURCE level and DBGMALLOC_LINE_AND_FUNCTION(). */
DBGMALLOC_IMPORT DBGMALLOC_UINTPTR_T dbgmalloc_record_destination(DBGMALLOC_UINTPTR_T,
                                                                  DBGMALLOC_UINTPTR_T,
                                                                  DBGMALLOC_UINTPTR_T, int,
                                                                  unsigned long);

/* Records an extent argument, and returns it. Also takes DBGMALLOC_LINE_AND_FUNCTION(). */
DBGMALLOC_IMPORT DBGMALLOC_UINTPTR_T dbgmalloc_record_extent(DBGMALLOC_UINTPTR_T, unsigned long);

/* For site macros without optimisation: out-of-line forms of the functions in site_bounds.h. */
DBGMALLOC_IMPORT void *dbgmalloc_record_site_destination(DBGMALLOC_UINTPTR_T, DBGMALLOC_UINTPTR_T,
                                                         DBGMALLOC_UINTPTR_T, int, const char *,
                                                         unsigned long);
DBGMALLOC_IMPORT __attribute__((__format_arg__(1))) char *
dbgmalloc_record_extent_text(const char *, int, unsigned long);

#ifdef __cplusplus
}
#endif

/* Records the bound of a call to the ID `function`, whose arguments are already evaluated. */
#define DBGMALLOC_RECORD_BOUND(function, destination, extent, object_size, member_size, level)     \
    ((void)dbgmalloc_record_destination((DBGMALLOC_UINTPTR_T)(destination), object_size,           \
                                        member_size, level, function),                             \
     (void)dbgmalloc_record_extent((DBGMALLOC_UINTPTR_T)(extent), function))

/* Like DBGMALLOC_RECORD_BOUND(), for a call that writes `size` bytes. Records nothing if they
   fit. */
#define DBGMALLOC_BOUND_BYTES(function, destination, size, object_size, level)                     \
    ((size) > (object_size) ? DBGMALLOC_RECORD_BOUND(function, destination, size, object_size,     \
                                                     DBGMALLOC_UNKNOWN_SIZE, level)                \
                            : (void)0)

/* Like DBGMALLOC_RECORD_BOUND(), where `size` is that of the object or of a member. Records nothing
   if `size` is unknown, unless `level` restricts the call's format. */
#define DBGMALLOC_BOUND_CALL(function, destination, extent, size, level)                           \
    ((size) <= DBGMALLOC_MAX_OBJECT_SIZE || (level) > 1                                            \
         ? DBGMALLOC_RECORD_BOUND(function, destination, extent,                                   \
                                  DBGMALLOC_OBJECT_SIZE(destination, 0), size, level)              \
         : (void)0)

/* Like DBGMALLOC_BOUND_CALL(), for a function that has a format and no destination. */
#define DBGMALLOC_BOUND_FORMAT(function, level)                                                    \
    DBGMALLOC_RECORD_BOUND(function, 0, 0, DBGMALLOC_UNKNOWN_SIZE, DBGMALLOC_UNKNOWN_SIZE, level)

#endif
#endif
