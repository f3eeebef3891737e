/*
 * Binds the functions of calls.def, and the scanf family, for GCC and Clang.
 *
 * glibc's headers select a variant of some functions with an assembler label, such as fopen64 or
 * __isoc99_sscanf. A pragma cannot rename those without losing the variant, so the assembler aliases
 * each label to a wrapper of its own. An alias also applies to the library if both are assembled
 * together, as under -include or link-time optimisation. The wrapper then calls a substitute: another
 * symbol of libc with the same behaviour.
 */
#ifndef DBGMALLOC_REDIRECT_CALLS_H
#define DBGMALLOC_REDIRECT_CALLS_H

#include "call_site.h"

#define DBGMALLOC_ALIAS_LABEL(symbol) __asm__(".set " symbol ", dbgmalloc_" symbol);

#if defined DBGMALLOC_GLIBC && defined _FILE_OFFSET_BITS && _FILE_OFFSET_BITS + 0 == 64
#define DBGMALLOC_LARGE_FILE_LABELS 1
#endif

#include "generated/call_bindings.h"

#ifdef DBGMALLOC_GLIBC
DBGMALLOC_ALIAS_LABEL("__isoc99_scanf")
DBGMALLOC_ALIAS_LABEL("__isoc99_fscanf")
DBGMALLOC_ALIAS_LABEL("__isoc99_sscanf")
#else
#pragma redefine_extname scanf dbgmalloc_scanf
#pragma redefine_extname fscanf dbgmalloc_fscanf
#pragma redefine_extname sscanf dbgmalloc_sscanf
#endif
#ifdef DBGMALLOC_GLIBC_2_38
DBGMALLOC_ALIAS_LABEL("__isoc23_scanf")
DBGMALLOC_ALIAS_LABEL("__isoc23_fscanf")
DBGMALLOC_ALIAS_LABEL("__isoc23_sscanf")
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct addrinfo;
typedef int dbgmalloc_resolver(const char *, const char *, const struct addrinfo *,
                               struct addrinfo **);

/* Takes getaddrinfo(), and then that function's arguments. The library cannot refer to the function
   itself, since every static link with glibc would then print a warning. */
DBGMALLOC_IMPORT int dbgmalloc_resolve(dbgmalloc_resolver *, const char *, const char *,
                                       const struct addrinfo *, struct addrinfo **);

#ifdef DBGMALLOC_HAS_BUILTINS
/* The function's address still names libc's definition. */
__attribute__((__visibility__("default"))) DBGMALLOC_INLINE int
getaddrinfo(const char *__node, const char *__service, const struct addrinfo *__hints,
            struct addrinfo **__list)
{
    return DBGMALLOC_CALL(dbgmalloc_resolve(getaddrinfo, __node, __service, __hints, __list));
}
#endif

#ifdef __cplusplus
}
#endif

#endif
