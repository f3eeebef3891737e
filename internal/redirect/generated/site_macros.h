/* Generated from functions.def by tools/generate_redirects.py. Do not edit.
   The site macros. A name that the program has defined as a macro is left alone. */
/* clang-format off */
#ifndef malloc
#define malloc(...) malloc(DBGMALLOC_WITH_SITE(malloc, STDLIB, 1, SIZE, __VA_ARGS__))
#endif
#ifndef calloc
#define calloc(...) calloc(DBGMALLOC_WITH_SITE(calloc, STDLIB, 2, SECOND_SIZE, __VA_ARGS__))
#endif
#ifndef realloc
#define realloc(...) realloc(DBGMALLOC_WITH_SITE(realloc, STDLIB, 2, SECOND_SIZE, __VA_ARGS__))
#endif
#if !defined reallocarray && !defined DBGMALLOC_DARWIN
#define reallocarray(...) reallocarray(DBGMALLOC_WITH_SITE(reallocarray, POSIX, 3, THIRD_SIZE, __VA_ARGS__))
#endif
#ifndef aligned_alloc
#define aligned_alloc(...) aligned_alloc(DBGMALLOC_WITH_SITE(aligned_alloc, STDLIB, 2, SECOND_SIZE, __VA_ARGS__))
#endif
#ifndef memalign
#define memalign(...) memalign(DBGMALLOC_WITH_SITE(memalign, MALLOC, 2, SECOND_SIZE, __VA_ARGS__))
#endif
#ifndef valloc
#define valloc(...) valloc(DBGMALLOC_WITH_SITE(valloc, STDLIB, 1, SIZE, __VA_ARGS__))
#endif
#ifndef posix_memalign
#define posix_memalign(...) posix_memalign(DBGMALLOC_WITH_SITE(posix_memalign, STDLIB, 3, THIRD_SIZE, __VA_ARGS__))
#endif
#ifndef free
#define free(...) free(DBGMALLOC_WITH_SITE(free, STDLIB, 1, POINTER, __VA_ARGS__))
#endif
#ifndef malloc_usable_size
#define malloc_usable_size(...) malloc_usable_size(DBGMALLOC_WITH_SITE(malloc_usable_size, MALLOC, 1, POINTER, __VA_ARGS__))
#endif
#ifndef strdup
#define strdup(...) strdup(DBGMALLOC_WITH_SITE(strdup, POSIX, 1, POINTER, __VA_ARGS__))
#endif
#ifndef strndup
#define strndup(...) strndup(DBGMALLOC_WITH_SITE(strndup, POSIX, 2, POINTER, __VA_ARGS__))
#endif
#ifndef wcsdup
#define wcsdup(...) wcsdup(DBGMALLOC_WITH_SITE(wcsdup, POSIX, 1, POINTER, __VA_ARGS__))
#endif
#if defined DBGMALLOC_POSIX
#ifndef asprintf
#define asprintf(...) asprintf(DBGMALLOC_WITH_SITE(asprintf, GNU, 2_UP, POINTER, __VA_ARGS__))
#endif
#ifndef vasprintf
#define vasprintf(...) vasprintf(DBGMALLOC_WITH_SITE(vasprintf, GNU, 3, POINTER, __VA_ARGS__))
#endif
#ifndef realpath
#define realpath(...) realpath(DBGMALLOC_WITH_SITE(realpath, STDLIB, 2, POINTER, __VA_ARGS__))
#endif
#ifndef getcwd
#define getcwd(...) getcwd(DBGMALLOC_WITH_SITE(getcwd, UNISTD, 2, POINTER, __VA_ARGS__))
#endif
#ifndef getline
#define getline(...) getline(DBGMALLOC_WITH_SITE(getline, POSIX, 3, POINTER, __VA_ARGS__))
#endif
#ifndef getdelim
#define getdelim(...) getdelim(DBGMALLOC_WITH_SITE(getdelim, POSIX, 4, POINTER, __VA_ARGS__))
#endif
#endif
#ifndef memcpy
#define memcpy(...) memcpy(DBGMALLOC_WITH_SITE(memcpy, STRING, 3, MEMORY, __VA_ARGS__))
#endif
#ifndef memmove
#define memmove(...) memmove(DBGMALLOC_WITH_SITE(memmove, STRING, 3, MEMORY, __VA_ARGS__))
#endif
#ifndef memset
#define memset(...) memset(DBGMALLOC_WITH_SITE(memset, STRING, 3, MEMORY, __VA_ARGS__))
#endif
#ifndef memchr
#define memchr(...) memchr(DBGMALLOC_WITH_SITE(memchr, STRING, 3, SEARCH, __VA_ARGS__))
#endif
#ifndef strlen
#define strlen(...) strlen(DBGMALLOC_WITH_SITE(strlen, STRING, 1, SEARCH, __VA_ARGS__))
#endif
#ifndef memcmp
#define memcmp(...) memcmp(DBGMALLOC_WITH_SITE(memcmp, STRING, 3, MEMORY, __VA_ARGS__))
#endif
#ifndef strcmp
#define strcmp(...) strcmp(DBGMALLOC_WITH_SITE(strcmp, STRING, 2, COMPARISON, __VA_ARGS__))
#endif
#ifndef strncmp
#define strncmp(...) strncmp(DBGMALLOC_WITH_SITE(strncmp, STRING, 3, COMPARISON, __VA_ARGS__))
#endif
#ifndef strcpy
#define strcpy(...) strcpy(DBGMALLOC_WITH_SITE(strcpy, STRING, 2, POINTER, __VA_ARGS__))
#endif
#ifndef strncpy
#define strncpy(...) strncpy(DBGMALLOC_WITH_SITE(strncpy, STRING, 3, POINTER, __VA_ARGS__))
#endif
#ifndef strcat
#define strcat(...) strcat(DBGMALLOC_WITH_SITE(strcat, STRING, 2, POINTER, __VA_ARGS__))
#endif
#ifndef strncat
#define strncat(...) strncat(DBGMALLOC_WITH_SITE(strncat, STRING, 3, POINTER, __VA_ARGS__))
#endif
#ifndef strchr
#define strchr(...) strchr(DBGMALLOC_WITH_SITE(strchr, STRING, 2, SEARCH, __VA_ARGS__))
#endif
#ifndef strrchr
#define strrchr(...) strrchr(DBGMALLOC_WITH_SITE(strrchr, STRING, 2, SEARCH, __VA_ARGS__))
#endif
#ifndef strstr
#define strstr(...) strstr(DBGMALLOC_WITH_SITE(strstr, STRING, 2, SEARCH, __VA_ARGS__))
#endif
#if defined DBGMALLOC_CHECKS_STDIO
#ifndef printf
#define printf(...) printf(DBGMALLOC_WITH_SITE(printf, STDIO, 1_UP, FORMAT, __VA_ARGS__))
#endif
#ifndef fprintf
#define fprintf(...) fprintf(DBGMALLOC_WITH_SITE(fprintf, STDIO, 2_UP, SECOND_FORMAT, __VA_ARGS__))
#endif
#ifndef sprintf
#define sprintf(...) sprintf(DBGMALLOC_WITH_SITE(sprintf, STDIO, 2_UP, SECOND_FORMAT, __VA_ARGS__))
#endif
#ifndef snprintf
#define snprintf(...) snprintf(DBGMALLOC_WITH_SITE(snprintf, STDIO, 3_UP, THIRD_FORMAT, __VA_ARGS__))
#endif
#ifndef vfprintf
#define vfprintf(...) vfprintf(DBGMALLOC_WITH_SITE(vfprintf, STDIO, 3, POINTER, __VA_ARGS__))
#endif
#ifndef vsprintf
#define vsprintf(...) vsprintf(DBGMALLOC_WITH_SITE(vsprintf, STDIO, 3, POINTER, __VA_ARGS__))
#endif
#ifndef vsnprintf
#define vsnprintf(...) vsnprintf(DBGMALLOC_WITH_SITE(vsnprintf, STDIO, 4, POINTER, __VA_ARGS__))
#endif
#ifndef puts
#define puts(...) puts(DBGMALLOC_WITH_SITE(puts, STDIO, 1, POINTER, __VA_ARGS__))
#endif
#ifndef fputs
#define fputs(...) fputs(DBGMALLOC_WITH_SITE(fputs, STDIO, 2, POINTER, __VA_ARGS__))
#endif
#ifndef fgets
#define fgets(...) fgets(DBGMALLOC_WITH_SITE(fgets, STDIO, 3, POINTER, __VA_ARGS__))
#endif
#ifndef fread
#define fread(...) fread(DBGMALLOC_WITH_SITE(fread, STDIO, 4, POINTER, __VA_ARGS__))
#endif
#ifndef fwrite
#define fwrite(...) fwrite(DBGMALLOC_WITH_SITE(fwrite, STDIO, 4, POINTER, __VA_ARGS__))
#endif
#endif
#if defined DBGMALLOC_CHECKS_WIDE
#ifndef wmemcpy
#define wmemcpy(...) wmemcpy(DBGMALLOC_WITH_SITE(wmemcpy, WCHAR, 3, POINTER, __VA_ARGS__))
#endif
#ifndef wmemmove
#define wmemmove(...) wmemmove(DBGMALLOC_WITH_SITE(wmemmove, WCHAR, 3, POINTER, __VA_ARGS__))
#endif
#ifndef wmemset
#define wmemset(...) wmemset(DBGMALLOC_WITH_SITE(wmemset, WCHAR, 3, POINTER, __VA_ARGS__))
#endif
#ifndef wcscpy
#define wcscpy(...) wcscpy(DBGMALLOC_WITH_SITE(wcscpy, WCHAR, 2, POINTER, __VA_ARGS__))
#endif
#ifndef wcsncpy
#define wcsncpy(...) wcsncpy(DBGMALLOC_WITH_SITE(wcsncpy, WCHAR, 3, POINTER, __VA_ARGS__))
#endif
#ifndef wcscat
#define wcscat(...) wcscat(DBGMALLOC_WITH_SITE(wcscat, WCHAR, 2, POINTER, __VA_ARGS__))
#endif
#ifndef wcsncat
#define wcsncat(...) wcsncat(DBGMALLOC_WITH_SITE(wcsncat, WCHAR, 3, POINTER, __VA_ARGS__))
#endif
#ifndef wcslen
#define wcslen(...) wcslen(DBGMALLOC_WITH_SITE(wcslen, WCHAR, 1, SEARCH, __VA_ARGS__))
#endif
#ifndef swprintf
#define swprintf(...) swprintf(DBGMALLOC_WITH_SITE(swprintf, WCHAR, 3_UP, POINTER, __VA_ARGS__))
#endif
#endif
#if defined DBGMALLOC_POSIX
#ifndef read
#define read(...) read(DBGMALLOC_WITH_SITE(read, UNISTD, 3, SECOND_POINTER, __VA_ARGS__)) DBGMALLOC_LABEL(read, __VA_ARGS__)
#endif
#ifndef write
#define write(...) write(DBGMALLOC_WITH_SITE(write, UNISTD, 3, SECOND_POINTER, __VA_ARGS__)) DBGMALLOC_LABEL(write, __VA_ARGS__)
#endif
#ifndef pread
#define pread(...) pread(DBGMALLOC_WITH_SITE(pread, UNISTD, 4, SECOND_POINTER, __VA_ARGS__)) DBGMALLOC_LABEL(pread, __VA_ARGS__)
#endif
#ifndef pwrite
#define pwrite(...) pwrite(DBGMALLOC_WITH_SITE(pwrite, UNISTD, 4, SECOND_POINTER, __VA_ARGS__)) DBGMALLOC_LABEL(pwrite, __VA_ARGS__)
#endif
#ifndef recv
#define recv(...) recv(DBGMALLOC_WITH_SITE(recv, SOCKET, 4, SECOND_POINTER, __VA_ARGS__)) DBGMALLOC_LABEL(recv, __VA_ARGS__)
#endif
#ifndef send
#define send(...) send(DBGMALLOC_WITH_SITE(send, SOCKET, 4, SECOND_POINTER, __VA_ARGS__)) DBGMALLOC_LABEL(send, __VA_ARGS__)
#endif
#endif
#if defined DBGMALLOC_HAS_REALLOCF
#ifndef reallocf
#define reallocf(...) reallocf(DBGMALLOC_WITH_SITE(reallocf, STDLIB, 2, SECOND_SIZE, __VA_ARGS__))
#endif
#endif
#if defined DBGMALLOC_NETBSD
#ifndef reallocarr
#define reallocarr(...) reallocarr(DBGMALLOC_WITH_SITE(reallocarr, STDLIB, 3, THIRD_SIZE, __VA_ARGS__))
#endif
#endif
/* clang-format on */
