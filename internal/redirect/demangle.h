/* Declares the wrapper of C++'s __cxa_demangle(), which may free the caller's buffer. */
#ifndef DBGMALLOC_REDIRECT_DEMANGLE_H
#define DBGMALLOC_REDIRECT_DEMANGLE_H

#include "call_site.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef char *dbgmalloc_demangler(const char *, char *, DBGMALLOC_UINTPTR_T *, int *);

/* Takes the C++ runtime's __cxa_demangle(), and then that function's arguments. */
DBGMALLOC_IMPORT char *dbgmalloc_demangle(dbgmalloc_demangler *, const char *, char *,
                                          DBGMALLOC_UINTPTR_T *, int *);

#ifdef __cplusplus
}
#endif
#endif
