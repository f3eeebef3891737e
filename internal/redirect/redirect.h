/*
 * Redirects libc's functions to the library's wrappers, in two layers.
 *
 * Binding makes every use of a function NAME refer to dbgmalloc_NAME: calls, function pointers,
 * std::free, and code after an #undef. Site macros then record each call's file and line. A call
 * that misses its site macro still uses the checked heap. -DDBGMALLOC_NO_SITES omits the macros.
 *
 * GCC and Clang get no system header from here, since it would fix the program's feature macros.
 */
#ifndef DBGMALLOC_REDIRECT_H
#define DBGMALLOC_REDIRECT_H

#include "functions.h"

#ifdef DBGMALLOC_ACCESS_INLINE
#include "shadow_init.h"
#endif

#if !defined DBGMALLOC_IN_LIBRARY && !defined DBGMALLOC_PARSE_ALONE
#define DBGMALLOC_REDIRECTED 1

#ifdef __PRAGMA_REDEFINE_EXTNAME
#pragma GCC system_header
#endif

#ifdef DBGMALLOC_AMIGA
#include "amiga.h"
#endif

#if defined __PRAGMA_REDEFINE_EXTNAME
#include "gnu.h"
#elif defined __TINYC__
#include "tcc.h"
#else
#include "c89.h"
#endif

#endif
#endif
