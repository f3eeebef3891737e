/* Generated from functions.def by tools/generate_redirects.py. Do not edit.
   For gnu.h: binds the checking functions for which glibc gives Clang no inline definition. */
/* clang-format off */
DBGMALLOC_BIND(~, malloc)
DBGMALLOC_BIND(~, calloc)
DBGMALLOC_BIND(~, realloc)
DBGMALLOC_BIND(~, reallocarray)
DBGMALLOC_BIND(~, aligned_alloc)
DBGMALLOC_BIND(~, memalign)
DBGMALLOC_BIND(~, valloc)
DBGMALLOC_BIND(~, posix_memalign)
DBGMALLOC_BIND(~, free)
DBGMALLOC_BIND(~, malloc_usable_size)
DBGMALLOC_BIND(~, strdup)
DBGMALLOC_BIND(~, strndup)
DBGMALLOC_BIND(~, free_sized)
DBGMALLOC_BIND(~, free_aligned_sized)
DBGMALLOC_BIND(~, wcsdup)
#if defined DBGMALLOC_POSIX
DBGMALLOC_BIND(~, asprintf)
#endif
#if defined DBGMALLOC_POSIX && DBGMALLOC_FORTIFY_SOURCE < 2
DBGMALLOC_BIND(~, vasprintf)
#endif
#if defined DBGMALLOC_POSIX
DBGMALLOC_BIND(~, getline)
DBGMALLOC_BIND(~, getdelim)
#endif
#if defined DBGMALLOC_GLIBC
DBGMALLOC_BIND(~, argz_add)
DBGMALLOC_BIND(~, argz_add_sep)
DBGMALLOC_BIND(~, argz_append)
DBGMALLOC_BIND(~, argz_insert)
DBGMALLOC_BIND(~, argz_replace)
DBGMALLOC_BIND(~, envz_add)
DBGMALLOC_BIND(~, envz_merge)
DBGMALLOC_BIND(~, re_search)
DBGMALLOC_BIND(~, re_search_2)
DBGMALLOC_BIND(~, re_match)
DBGMALLOC_BIND(~, re_match_2)
DBGMALLOC_BIND(~, argz_delete)
DBGMALLOC_BIND(~, envz_remove)
DBGMALLOC_BIND(~, regfree)
DBGMALLOC_BIND(~, re_compile_pattern)
#endif
#if defined DBGMALLOC_POSIX
DBGMALLOC_BIND(~, sigaction)
DBGMALLOC_BIND(~, signal)
#endif
DBGMALLOC_BIND(~, memchr)
DBGMALLOC_BIND(~, strlen)
DBGMALLOC_BIND(~, strspn)
DBGMALLOC_BIND(~, strcspn)
DBGMALLOC_BIND(~, strxfrm)
DBGMALLOC_BIND(~, memcmp)
DBGMALLOC_BIND(~, strcmp)
DBGMALLOC_BIND(~, strncmp)
DBGMALLOC_BIND(~, strcoll)
DBGMALLOC_BIND(~, strchr)
DBGMALLOC_BIND(~, strrchr)
DBGMALLOC_BIND(~, strstr)
DBGMALLOC_BIND(~, strpbrk)
DBGMALLOC_BIND(~, strtok)
#if defined DBGMALLOC_CHECKS_STDIO
DBGMALLOC_BIND(~, printf)
DBGMALLOC_BIND(~, fprintf)
DBGMALLOC_BIND(~, sprintf)
DBGMALLOC_BIND(~, snprintf)
#endif
#if defined DBGMALLOC_CHECKS_STDIO && DBGMALLOC_FORTIFY_SOURCE < 2
DBGMALLOC_BIND(~, vprintf)
DBGMALLOC_BIND(~, vfprintf)
#endif
#if defined DBGMALLOC_CHECKS_STDIO
DBGMALLOC_BIND(~, puts)
DBGMALLOC_BIND(~, fputs)
DBGMALLOC_BIND(~, fwrite)
#endif
#if defined DBGMALLOC_CHECKS_WIDE
DBGMALLOC_BIND(~, wmemchr)
DBGMALLOC_BIND(~, wcschr)
DBGMALLOC_BIND(~, wcsrchr)
DBGMALLOC_BIND(~, wcsstr)
DBGMALLOC_BIND(~, wcspbrk)
DBGMALLOC_BIND(~, wcstok)
DBGMALLOC_BIND(~, wcslen)
DBGMALLOC_BIND(~, wcsspn)
DBGMALLOC_BIND(~, wcscspn)
DBGMALLOC_BIND(~, wcsxfrm)
DBGMALLOC_BIND(~, wmemcmp)
DBGMALLOC_BIND(~, wcscmp)
DBGMALLOC_BIND(~, wcsncmp)
DBGMALLOC_BIND(~, wcscoll)
DBGMALLOC_BIND(~, wprintf)
DBGMALLOC_BIND(~, fwprintf)
DBGMALLOC_BIND(~, swprintf)
#endif
#if defined DBGMALLOC_CHECKS_WIDE && DBGMALLOC_FORTIFY_SOURCE < 2
DBGMALLOC_BIND(~, vwprintf)
DBGMALLOC_BIND(~, vfwprintf)
#endif
#if defined DBGMALLOC_CHECKS_WIDE
DBGMALLOC_BIND(~, fputws)
#endif
#if defined DBGMALLOC_POSIX
DBGMALLOC_BIND(~, memccpy)
DBGMALLOC_BIND(~, strnlen)
DBGMALLOC_BIND(~, wcsnlen)
DBGMALLOC_BIND(~, strtok_r)
DBGMALLOC_BIND(~, strsep)
DBGMALLOC_BIND(~, strcasecmp)
DBGMALLOC_BIND(~, strncasecmp)
DBGMALLOC_BIND(~, wcscasecmp)
DBGMALLOC_BIND(~, wcsncasecmp)
DBGMALLOC_BIND(~, bcmp)
DBGMALLOC_BIND(~, dprintf)
#endif
#if defined DBGMALLOC_POSIX && DBGMALLOC_FORTIFY_SOURCE < 2
DBGMALLOC_BIND(~, vdprintf)
#endif
#if defined DBGMALLOC_POSIX
DBGMALLOC_BIND(~, write)
DBGMALLOC_BIND(~, pwrite)
DBGMALLOC_BIND(~, send)
DBGMALLOC_BIND(~, sendto)
#endif
#if defined DBGMALLOC_LINUX
DBGMALLOC_BIND(~, memrchr)
DBGMALLOC_BIND(~, memmem)
DBGMALLOC_BIND(~, strchrnul)
DBGMALLOC_BIND(~, strcasestr)
DBGMALLOC_BIND(~, fputs_unlocked)
DBGMALLOC_BIND(~, fwrite_unlocked)
#endif
#if defined DBGMALLOC_GLIBC
DBGMALLOC_BIND(~, pwrite64)
#endif
#if defined DBGMALLOC_HAS_REALLOCF
DBGMALLOC_BIND(~, reallocf)
#endif
#if defined DBGMALLOC_DARWIN
DBGMALLOC_BIND(~, malloc_size)
#endif
#if defined DBGMALLOC_NETBSD
DBGMALLOC_BIND(~, reallocarr)
#endif
/* clang-format on */
