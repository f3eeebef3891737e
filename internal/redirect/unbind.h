/* Removes the redirection from the library's own code, which calls libc's functions by name. It is
   the library's first include. The redirection is already in effect if the library is compiled with
   `-include dbgmalloc.h`. */
#ifndef DBGMALLOC_UNBIND_H
#define DBGMALLOC_UNBIND_H

#define DBGMALLOC_IN_LIBRARY 1

#include "functions.h"

#if defined DBGMALLOC_POSIX && !defined _GNU_SOURCE
#define _GNU_SOURCE 1
#endif

/* Unlike glibc, macOS and the BSDs hide MAP_ANON and issetugid() if a standard is requested. */
#if defined DBGMALLOC_POSIX && !defined __linux__
#undef _POSIX_SOURCE
#undef _POSIX_C_SOURCE
#undef _XOPEN_SOURCE
#endif

/* Keeps the assembler aliases of bsd.h out of this object, also under link-time optimisation. */
#ifdef DBGMALLOC_BSD
__asm__(".set Ldbgmalloc_in_library, 1");
#endif

#ifdef DBGMALLOC_REDIRECTED

#include "generated/site_undefs.h"

#if defined __PRAGMA_REDEFINE_EXTNAME

/* The pragma cannot be reverted, so each name becomes a macro for an alias that has libc's symbol.
   The system headers then declare the aliases. */
#undef _FORTIFY_SOURCE /* glibc's fortified definitions would call the wrappers */
#undef __builtin_free
#undef __builtin_realloc
#define DBGMALLOC_UNBIND(type, name) DBGMALLOC_RENAME(dbgmalloc_libc_##name, name)
DBGMALLOC_FUNCTIONS(DBGMALLOC_UNBIND)
#pragma redefine_extname dbgmalloc_libc___getdelim __getdelim
#define __getdelim dbgmalloc_libc___getdelim
#include "generated/libc_aliases.h"
#ifdef DBGMALLOC_CHECKS_CALLS
#include "generated/call_unbindings.h"
#endif

/* Cancels the binding in bsd.h. On macOS that depends on the order in which Clang emits
   assembly. */
#undef __sigaction_siginfo
#if defined DBGMALLOC_DARWIN && !defined __clang__
#error "dbgmalloc: with this compiler, build dbgmalloc.c without including dbgmalloc.h first"
#endif

/* libc's headers may replace an alias with a macro of their own, as glibc 2.43 does for C23's
   const-preserving strchr. The aliases are restored after those headers. */
#define DBGMALLOC_PUSH_ALIAS(type, name) DBGMALLOC_PRAGMA(push_macro(#name))
#define DBGMALLOC_POP_ALIAS(type, name) DBGMALLOC_PRAGMA(pop_macro(#name))
DBGMALLOC_FUNCTIONS(DBGMALLOC_PUSH_ALIAS)
#include <string.h>
#ifdef DBGMALLOC_CHECKS_WIDE
#include <wchar.h>
#endif
DBGMALLOC_FUNCTIONS(DBGMALLOC_POP_ALIAS)

/* Calls to the functions marked `builtin` in functions.def stay builtins, for speed. A builtin has
   no address, so other uses get the alias. */
extern __typeof__(memcpy) dbgmalloc_libc_memcpy;
extern __typeof__(memmove) dbgmalloc_libc_memmove;
extern __typeof__(memset) dbgmalloc_libc_memset;
extern __typeof__(memcmp) dbgmalloc_libc_memcmp;
extern __typeof__(strlen) dbgmalloc_libc_strlen;
#define memcpy dbgmalloc_libc_memcpy
#define memmove dbgmalloc_libc_memmove
#define memset dbgmalloc_libc_memset
#define memcmp dbgmalloc_libc_memcmp
#define strlen dbgmalloc_libc_strlen
#define dbgmalloc_libc_memcpy(to, from, size) __builtin_memcpy(to, from, size)
#define dbgmalloc_libc_memmove(to, from, size) __builtin_memmove(to, from, size)
#define dbgmalloc_libc_memset(to, value, size) __builtin_memset(to, value, size)
#define dbgmalloc_libc_memcmp(left, right, size) __builtin_memcmp(left, right, size)
#define dbgmalloc_libc_strlen(text) __builtin_strlen(text)

/* glibc's <stdio.h> undefines these two macros before it declares the functions. */
#ifdef DBGMALLOC_LINUX
#include <stdio.h>
#undef fread_unlocked
#undef fwrite_unlocked
#define fread_unlocked dbgmalloc_libc_fread_unlocked
#define fwrite_unlocked dbgmalloc_libc_fwrite_unlocked
size_t fread_unlocked(void *, size_t, size_t, FILE *);
size_t fwrite_unlocked(const void *, size_t, size_t, FILE *);
#endif

#elif defined __TINYC__

#define DBGMALLOC_UNBIND(type, name) type name() __asm__(#name);
DBGMALLOC_RESERVED_FUNCTIONS(DBGMALLOC_UNBIND)

#else
#error "dbgmalloc: with this compiler, build dbgmalloc.c without including dbgmalloc.h first"
#endif

#endif
#endif
