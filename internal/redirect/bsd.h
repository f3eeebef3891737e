/* Binds the functions that the headers of macOS and the BSDs route around `#pragma
   redefine_extname`, with a fortifying macro or an assembler label. */
#ifndef DBGMALLOC_BSD_H
#define DBGMALLOC_BSD_H

/* Fortified headers were included before dbgmalloc.h, which is the default on macOS. Removes their
   macros, and turns fortification off for later headers. */
#if (defined _USE_FORTIFY_LEVEL && _USE_FORTIFY_LEVEL > 0) ||                                      \
    (defined __SSP_FORTIFY_LEVEL && __SSP_FORTIFY_LEVEL > 0)
#define DBGMALLOC_BSD_FORTIFIED 1
#undef _USE_FORTIFY_LEVEL
#define _USE_FORTIFY_LEVEL 0
#undef __SSP_FORTIFY_LEVEL
#define __SSP_FORTIFY_LEVEL 0
#include "generated/bsd_undefs.h"
#endif

/* Makes references to `symbol` in this object go to the wrapper of the function `name`. */
#ifdef __APPLE__
#define DBGMALLOC_ALIAS_SYMBOL(symbol, name) ".set _" symbol ", _dbgmalloc_" #name "\n"
#else
#define DBGMALLOC_ALIAS_SYMBOL(symbol, name) ".set " symbol ", dbgmalloc_" #name "\n"
#endif
#define DBGMALLOC_ALIAS(type, name) DBGMALLOC_ALIAS_SYMBOL(#name, name)

/* The symbols that assembler labels name instead of a function's own name. */
#if defined __APPLE__
#define DBGMALLOC_VERSIONED_ALIASES DBGMALLOC_ALIAS_SYMBOL("realpath$DARWIN_EXTSN", realpath)
#elif defined __NetBSD__
#define DBGMALLOC_VERSIONED_ALIASES DBGMALLOC_ALIAS_SYMBOL("__sigaction_siginfo", sigaction)
#else
#define DBGMALLOC_VERSIONED_ALIASES
#endif

/* The functions that need an alias in this file. */
#if defined DBGMALLOC_PRAGMA_IS_TOO_LATE
#define DBGMALLOC_ALIASED_FUNCTIONS(X)                                                             \
    DBGMALLOC_ROLE_HEAP_FUNCTIONS(X) DBGMALLOC_ROLE_CHECK_FUNCTIONS(X)
#elif defined __APPLE__
#define DBGMALLOC_ALIASED_FUNCTIONS(X) DBGMALLOC_DARWIN_LABEL_FUNCTIONS(X)
#elif defined __NetBSD__ && defined DBGMALLOC_BSD_FORTIFIED
#define DBGMALLOC_ALIASED_FUNCTIONS(X) X(~, read) X(~, getcwd)
#elif defined __NetBSD__ && defined _SIGNAL_H_
#define DBGMALLOC_ALIASED_FUNCTIONS(X)
#elif defined __NetBSD__
/* <signal.h> expands this name when it builds sigaction's label. */
#define __sigaction_siginfo dbgmalloc_sigaction
#endif

/* Never called. Clang emits a function's assembly after all file-scope assembly, so the library can
   cancel the aliases when it is compiled with `-include dbgmalloc.h`. */
#ifdef DBGMALLOC_ALIASED_FUNCTIONS
static __attribute__((__used__)) void dbgmalloc_define_symbol_aliases(void)
{
    __asm__(".ifndef Ldbgmalloc_in_library\n" DBGMALLOC_ALIASED_FUNCTIONS(DBGMALLOC_ALIAS)
                DBGMALLOC_VERSIONED_ALIASES ".endif");
}
#endif

#endif
