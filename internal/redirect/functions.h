/* Selects which of the functions in functions.def are redirected on this target, and lists them. */
#ifndef DBGMALLOC_FUNCTIONS_H
#define DBGMALLOC_FUNCTIONS_H

#include "../../port/target.h"

#if defined DBGMALLOC_POSIX && defined __linux__
#define DBGMALLOC_LINUX 1
#endif

/* The stdio wrappers link stdio in, so a small target must opt in with -DDBGMALLOC_STDIO. */
#if defined DBGMALLOC_POSIX || defined DBGMALLOC_STDIO ||                                          \
    (defined DBGMALLOC_AMIGA && defined __GNUC__ && !defined DBGMALLOC_NO_STARTUP)
#define DBGMALLOC_CHECKS_STDIO 1
#endif

#ifdef DBGMALLOC_POSIX
#define DBGMALLOC_CHECKS_WIDE 1
#endif

/* A function that libc lacks is not redirected, or a configure check would find the wrapper. libc's
   version macros cannot be read without fixing the feature macros, so libc is identified by a
   header that it installs. */
#ifdef __has_include
#if __has_include(<bits/alltypes.h>)
#define DBGMALLOC_MUSL 1
#endif
#if __has_include(<newlib.h>)
#define DBGMALLOC_NEWLIB 1
#endif
#if __has_include(<bits/unistd-decl.h>)
#define DBGMALLOC_GLIBC_2_38 1
#endif
#if __has_include(<bits/openat2.h>)
#define DBGMALLOC_GLIBC_2_43 1
#endif
#endif

#if defined DBGMALLOC_POSIX && (defined __APPLE__ || defined __FreeBSD__ || defined __NetBSD__ ||  \
                                defined __OpenBSD__ || defined __DragonFly__)
#define DBGMALLOC_BSD 1
#endif

#if defined DBGMALLOC_LINUX && !defined DBGMALLOC_MUSL
#define DBGMALLOC_GLIBC 1
#endif
#if defined DBGMALLOC_GLIBC_2_38 || defined DBGMALLOC_BSD || defined DBGMALLOC_NEWLIB
#define DBGMALLOC_HAS_WCSLCPY 1
#endif
#if defined DBGMALLOC_HAS_WCSLCPY || defined DBGMALLOC_MUSL
#define DBGMALLOC_HAS_STRLCPY 1
#endif
#if defined DBGMALLOC_GLIBC_2_43 || (defined __FreeBSD__ && __FreeBSD__ >= 15)
#define DBGMALLOC_HAS_MEMSET_EXPLICIT 1
#endif
#if defined DBGMALLOC_POSIX && (defined __APPLE__ || defined __FreeBSD__)
#define DBGMALLOC_HAS_REALLOCF 1
#endif
#if defined DBGMALLOC_POSIX && defined __APPLE__
#define DBGMALLOC_DARWIN 1
#endif
#if defined DBGMALLOC_POSIX && defined __NetBSD__
#define DBGMALLOC_NETBSD 1
#endif

/* The calls of calls.def. On 32-bit systems their types depend on each file's feature macros. */
#if defined DBGMALLOC_LINUX && defined __LP64__
#define DBGMALLOC_CHECKS_CALLS 1
#endif

#include "generated/function_lists.h"

#endif
