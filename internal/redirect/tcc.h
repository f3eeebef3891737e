/* Binding for tcc: a declaration without a prototype gives each function its wrapper's symbol. The
   system header's declaration, in either order, supplies the parameters. */
#ifndef DBGMALLOC_REDIRECT_TCC_H
#define DBGMALLOC_REDIRECT_TCC_H

#include "functions.h"

#define DBGMALLOC_WCHAR_T __WCHAR_TYPE__
#define DBGMALLOC_SSIZE_T __PTRDIFF_TYPE__
#define DBGMALLOC_BIND(type, name) type name() __asm__("dbgmalloc_" #name);

DBGMALLOC_RESERVED_FUNCTIONS(DBGMALLOC_BIND)

/* A program may use the remaining names for its own functions, so they are declared here only if
   libc has declared them. Otherwise macros rename getline and getdelim. */
#if defined _STDIO_H && (defined __USE_XOPEN2K8 || !defined __GLIBC__)
DBGMALLOC_LINE_FUNCTIONS(DBGMALLOC_BIND)
#elif defined DBGMALLOC_POSIX
#define getline dbgmalloc_getline
#define getdelim dbgmalloc_getdelim
#endif

/* Defines __GLIBC__ under glibc, and lets <features.h> evaluate the feature macros again later. */
#if defined DBGMALLOC_LINUX && !defined _FEATURES_H
#pragma push_macro("_DEFAULT_SOURCE")
#pragma push_macro("_POSIX_SOURCE")
#pragma push_macro("_POSIX_C_SOURCE")
#pragma push_macro("_ATFILE_SOURCE")
#include <features.h>
#pragma pop_macro("_DEFAULT_SOURCE")
#pragma pop_macro("_POSIX_SOURCE")
#pragma pop_macro("_POSIX_C_SOURCE")
#pragma pop_macro("_ATFILE_SOURCE")
#undef _FEATURES_H
#endif

#ifndef DBGMALLOC_NO_SITES

/* The site macros must not rewrite libc's declarations. site_arguments.h recognises glibc's by
   these names of first parameters. Any other libc's headers are included before the macros
   exist. */
#ifdef __GLIBC__
#define __alignment() ~, 1
#define __buf() ~, 1
#define __dest() ~, 1
#define __format() ~, 1
#define __haystack() ~, 1
#define __lineptr() ~, 1
#define __memptr() ~, 1
#define __name() ~, 1
#define __nmemb() ~, 1
#define __ptr() ~, 1
#define __s() ~, 1
#define __s1() ~, 1
#define __size() ~, 1
#define __stream() ~, 1
#define __string() ~, 1
#else
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef DBGMALLOC_POSIX
#include <unistd.h>
#include <wchar.h>
#endif
#ifdef DBGMALLOC_LINUX
#include <malloc.h>
#include <sys/socket.h>
#endif
#endif

#endif

/* If these headers are included later, DBGMALLOC_LABEL() binds their functions. */
#ifdef _UNISTD_H
DBGMALLOC_DESCRIPTOR_FUNCTIONS(DBGMALLOC_BIND)
#endif
#ifdef _SYS_SOCKET_H
DBGMALLOC_SOCKET_FUNCTIONS(DBGMALLOC_BIND)
#endif

#ifndef DBGMALLOC_NO_SITES
#include "site_arguments.h"
#include "generated/site_macros.h"
#endif

#endif
