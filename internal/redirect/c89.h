/*
 * Redirection in plain C89, for compilers such as vbcc and SAS/C.
 *
 * An object-like macro renames each function, so that pointers to it work. A function-like macro on
 * the wrapper's name records the call site. These macros would corrupt libc's declarations, so
 * libc's headers are included first.
 */
#ifndef DBGMALLOC_REDIRECT_C89_H
#define DBGMALLOC_REDIRECT_C89_H

#include <stdlib.h>
#include <string.h>

#include "call_site.h"

#ifdef DBGMALLOC_CHECKS_STDIO
#include <stdio.h>
#endif

/* Evaluate to the check argument `x` of the function `name`, and record the call site. */
#if !defined DBGMALLOC_NO_SITES && !defined __cplusplus
#define DBGMALLOC_RECORD_SIZE(name, x)                                                             \
    dbgmalloc_record_site(x, __FILE__, DBGMALLOC_LINE_AND_FUNCTION(DBGMALLOC_ID_##name))
#define DBGMALLOC_RECORD_POINTER(name, x)                                                          \
    dbgmalloc_record_site_address((size_t)(x), __FILE__,                                           \
                                  DBGMALLOC_LINE_AND_FUNCTION(DBGMALLOC_ID_##name))
#endif

#ifdef __cplusplus
extern "C" {
#endif

#include "generated/c89_macros.h"

/* vbcc's libc has no strdup(), so a program that calls it has its own, and vbcc has no weak symbols
   with which that could replace the wrapper. */
#ifdef __VBCC__
#undef strdup
#endif

#ifdef __cplusplus
}
#endif

#endif
