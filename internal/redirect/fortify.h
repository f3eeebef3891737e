/* Binding for a file that included glibc's headers under _FORTIFY_SOURCE before dbgmalloc.h.
   glibc's inline definitions cannot be removed, so macros rename the functions in the source.
   Only the calls with a destination have site macros; the stack trace locates the others. */
#ifndef DBGMALLOC_FORTIFY_H
#define DBGMALLOC_FORTIFY_H

#include <stdio.h>
#include <string.h>
#include <wchar.h>

#if defined __USE_MISC || (defined __GLIBC_USE_ISOC23 && __GLIBC_USE_ISOC23)
#define DBGMALLOC_GLIBC_DECLARES_C23 1
#endif

/* C++ must keep the source names, or std::memcpy would not compile. */
#ifndef __cplusplus
#include "generated/fortify_macros.h"
#endif

#endif
