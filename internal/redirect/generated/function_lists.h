/* Generated from functions.def by tools/generate_redirects.py. Do not edit.
   Lists of X(return type, name): one for each group, and their unions. */
/* clang-format off */
#define DBGMALLOC_ALLOCATION_FUNCTIONS(X) X(void *, malloc) X(void *, calloc) X(void *, realloc) \
    X(void *, reallocarray) X(void *, aligned_alloc) X(void *, memalign) X(void *, valloc) \
    X(int, posix_memalign) X(void, free) X(DBGMALLOC_SIZE_T, malloc_usable_size) X(char *, strdup) \
    X(char *, strndup) X(void, free_sized) X(void, free_aligned_sized) \
    X(DBGMALLOC_WCHAR_T *, wcsdup)
#ifdef DBGMALLOC_POSIX
#define DBGMALLOC_ALLOCATING_FUNCTIONS(X) X(int, asprintf) X(int, vasprintf) X(char *, realpath) \
    X(char *, getcwd)
#else
#define DBGMALLOC_ALLOCATING_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_POSIX
#define DBGMALLOC_LINE_FUNCTIONS(X) X(DBGMALLOC_SSIZE_T, getline) X(DBGMALLOC_SSIZE_T, getdelim)
#else
#define DBGMALLOC_LINE_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_GLIBC
#define DBGMALLOC_GLIBC_HEAP_FUNCTIONS(X) X(int, argz_add) X(int, argz_add_sep) \
    X(int, argz_append) X(int, argz_insert) X(int, argz_replace) X(int, envz_add) \
    X(int, envz_merge) X(int, re_search) X(int, re_search_2) X(int, re_match) X(int, re_match_2) \
    X(void, argz_delete) X(void, envz_remove) X(void, regfree) X(const char *, re_compile_pattern)
#else
#define DBGMALLOC_GLIBC_HEAP_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_POSIX
#define DBGMALLOC_SIGNAL_FUNCTIONS(X) X(int, sigaction) X(void *, signal)
#else
#define DBGMALLOC_SIGNAL_FUNCTIONS(X)
#endif
#define DBGMALLOC_MEMORY_FUNCTIONS(X) X(void *, memcpy) X(void *, memmove) X(void *, memset)
#define DBGMALLOC_STRING_FUNCTIONS(X) X(void *, memchr) X(DBGMALLOC_SIZE_T, strlen) \
    X(DBGMALLOC_SIZE_T, strspn) X(DBGMALLOC_SIZE_T, strcspn) X(DBGMALLOC_SIZE_T, strxfrm) \
    X(int, memcmp) X(int, strcmp) X(int, strncmp) X(int, strcoll) X(char *, strcpy) \
    X(char *, strncpy) X(char *, strcat) X(char *, strncat) X(char *, strchr) X(char *, strrchr) \
    X(char *, strstr) X(char *, strpbrk) X(char *, strtok)
#ifdef DBGMALLOC_CHECKS_STDIO
#define DBGMALLOC_STDIO_FUNCTIONS(X) X(int, printf) X(int, fprintf) X(int, sprintf) \
    X(int, snprintf) X(int, vprintf) X(int, vfprintf) X(int, vsprintf) X(int, vsnprintf) \
    X(int, puts) X(int, fputs) X(char *, fgets) X(DBGMALLOC_SIZE_T, fread) \
    X(DBGMALLOC_SIZE_T, fwrite)
#else
#define DBGMALLOC_STDIO_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_CHECKS_WIDE
#define DBGMALLOC_WIDE_FUNCTIONS(X) X(DBGMALLOC_WCHAR_T *, wmemcpy) \
    X(DBGMALLOC_WCHAR_T *, wmemmove) X(DBGMALLOC_WCHAR_T *, wmemset) \
    X(DBGMALLOC_WCHAR_T *, wmemchr) X(DBGMALLOC_WCHAR_T *, wcscpy) X(DBGMALLOC_WCHAR_T *, wcsncpy) \
    X(DBGMALLOC_WCHAR_T *, wcscat) X(DBGMALLOC_WCHAR_T *, wcsncat) X(DBGMALLOC_WCHAR_T *, wcschr) \
    X(DBGMALLOC_WCHAR_T *, wcsrchr) X(DBGMALLOC_WCHAR_T *, wcsstr) X(DBGMALLOC_WCHAR_T *, wcspbrk) \
    X(DBGMALLOC_WCHAR_T *, wcstok) X(DBGMALLOC_WCHAR_T *, fgetws) X(DBGMALLOC_SIZE_T, wcslen) \
    X(DBGMALLOC_SIZE_T, wcsspn) X(DBGMALLOC_SIZE_T, wcscspn) X(DBGMALLOC_SIZE_T, wcsxfrm) \
    X(int, wmemcmp) X(int, wcscmp) X(int, wcsncmp) X(int, wcscoll) X(int, wprintf) \
    X(int, fwprintf) X(int, swprintf) X(int, vwprintf) X(int, vfwprintf) X(int, vswprintf) \
    X(int, fputws)
#else
#define DBGMALLOC_WIDE_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_POSIX
#define DBGMALLOC_POSIX_STRING_FUNCTIONS(X) X(void *, memccpy) X(DBGMALLOC_SIZE_T, strnlen) \
    X(DBGMALLOC_SIZE_T, wcsnlen) X(char *, stpcpy) X(char *, stpncpy) X(char *, strtok_r) \
    X(char *, strsep) X(DBGMALLOC_WCHAR_T *, wcpcpy) X(DBGMALLOC_WCHAR_T *, wcpncpy) \
    X(int, strcasecmp) X(int, strncasecmp) X(int, wcscasecmp) X(int, wcsncasecmp) X(int, bcmp) \
    X(int, dprintf) X(int, vdprintf) X(void, bcopy) X(void, bzero)
#else
#define DBGMALLOC_POSIX_STRING_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_POSIX
#define DBGMALLOC_DESCRIPTOR_FUNCTIONS(X) X(DBGMALLOC_SSIZE_T, read) X(DBGMALLOC_SSIZE_T, write) \
    X(DBGMALLOC_SSIZE_T, pread) X(DBGMALLOC_SSIZE_T, pwrite)
#else
#define DBGMALLOC_DESCRIPTOR_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_POSIX
#define DBGMALLOC_SOCKET_FUNCTIONS(X) X(DBGMALLOC_SSIZE_T, recv) X(DBGMALLOC_SSIZE_T, send) \
    X(DBGMALLOC_SSIZE_T, recvfrom) X(DBGMALLOC_SSIZE_T, sendto)
#else
#define DBGMALLOC_SOCKET_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_LINUX
#define DBGMALLOC_LINUX_FUNCTIONS(X) X(void *, mempcpy) X(void *, memrchr) X(void *, memmem) \
    X(char *, strchrnul) X(char *, strcasestr) X(char *, fgets_unlocked) X(void, explicit_bzero) \
    X(int, fputs_unlocked) X(DBGMALLOC_SIZE_T, fread_unlocked) \
    X(DBGMALLOC_SIZE_T, fwrite_unlocked)
#else
#define DBGMALLOC_LINUX_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_GLIBC
#define DBGMALLOC_LARGE_FILE_FUNCTIONS(X) X(DBGMALLOC_SSIZE_T, pread64) \
    X(DBGMALLOC_SSIZE_T, pwrite64)
#else
#define DBGMALLOC_LARGE_FILE_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_HAS_STRLCPY
#define DBGMALLOC_STRLCPY_FUNCTIONS(X) X(DBGMALLOC_SIZE_T, strlcpy) X(DBGMALLOC_SIZE_T, strlcat)
#else
#define DBGMALLOC_STRLCPY_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_HAS_WCSLCPY
#define DBGMALLOC_WCSLCPY_FUNCTIONS(X) X(DBGMALLOC_SIZE_T, wcslcpy) X(DBGMALLOC_SIZE_T, wcslcat)
#else
#define DBGMALLOC_WCSLCPY_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_HAS_MEMSET_EXPLICIT
#define DBGMALLOC_MEMSET_EXPLICIT_FUNCTIONS(X) X(void *, memset_explicit)
#else
#define DBGMALLOC_MEMSET_EXPLICIT_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_HAS_REALLOCF
#define DBGMALLOC_REALLOCF_FUNCTIONS(X) X(void *, reallocf)
#else
#define DBGMALLOC_REALLOCF_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_DARWIN
#define DBGMALLOC_DARWIN_FUNCTIONS(X) X(DBGMALLOC_SIZE_T, malloc_size)
#else
#define DBGMALLOC_DARWIN_FUNCTIONS(X)
#endif
#ifdef DBGMALLOC_NETBSD
#define DBGMALLOC_NETBSD_FUNCTIONS(X) X(int, reallocarr)
#else
#define DBGMALLOC_NETBSD_FUNCTIONS(X)
#endif
#define DBGMALLOC_ROLE_HEAP_FUNCTIONS(X) DBGMALLOC_ALLOCATION_FUNCTIONS(X) \
    DBGMALLOC_ALLOCATING_FUNCTIONS(X) DBGMALLOC_LINE_FUNCTIONS(X) \
    DBGMALLOC_GLIBC_HEAP_FUNCTIONS(X) DBGMALLOC_SIGNAL_FUNCTIONS(X) \
    DBGMALLOC_REALLOCF_FUNCTIONS(X) DBGMALLOC_DARWIN_FUNCTIONS(X) DBGMALLOC_NETBSD_FUNCTIONS(X)
#define DBGMALLOC_ROLE_COPY_FUNCTIONS(X) DBGMALLOC_MEMORY_FUNCTIONS(X)
#define DBGMALLOC_ROLE_CHECK_FUNCTIONS(X) DBGMALLOC_STRING_FUNCTIONS(X) \
    DBGMALLOC_STDIO_FUNCTIONS(X) DBGMALLOC_WIDE_FUNCTIONS(X) DBGMALLOC_POSIX_STRING_FUNCTIONS(X) \
    DBGMALLOC_DESCRIPTOR_FUNCTIONS(X) DBGMALLOC_SOCKET_FUNCTIONS(X) DBGMALLOC_LINUX_FUNCTIONS(X) \
    DBGMALLOC_LARGE_FILE_FUNCTIONS(X) DBGMALLOC_STRLCPY_FUNCTIONS(X) \
    DBGMALLOC_WCSLCPY_FUNCTIONS(X) DBGMALLOC_MEMSET_EXPLICIT_FUNCTIONS(X)
#define DBGMALLOC_RESERVED_FUNCTIONS(X) DBGMALLOC_ALLOCATION_FUNCTIONS(X) \
    DBGMALLOC_ALLOCATING_FUNCTIONS(X) DBGMALLOC_GLIBC_HEAP_FUNCTIONS(X) \
    DBGMALLOC_MEMORY_FUNCTIONS(X) DBGMALLOC_STRING_FUNCTIONS(X) DBGMALLOC_STDIO_FUNCTIONS(X) \
    DBGMALLOC_WIDE_FUNCTIONS(X)
#define DBGMALLOC_FUNCTIONS(X) DBGMALLOC_ALLOCATION_FUNCTIONS(X) DBGMALLOC_ALLOCATING_FUNCTIONS(X) \
    DBGMALLOC_LINE_FUNCTIONS(X) DBGMALLOC_GLIBC_HEAP_FUNCTIONS(X) DBGMALLOC_SIGNAL_FUNCTIONS(X) \
    DBGMALLOC_MEMORY_FUNCTIONS(X) DBGMALLOC_STRING_FUNCTIONS(X) DBGMALLOC_STDIO_FUNCTIONS(X) \
    DBGMALLOC_WIDE_FUNCTIONS(X) DBGMALLOC_POSIX_STRING_FUNCTIONS(X) \
    DBGMALLOC_DESCRIPTOR_FUNCTIONS(X) DBGMALLOC_SOCKET_FUNCTIONS(X) DBGMALLOC_LINUX_FUNCTIONS(X) \
    DBGMALLOC_LARGE_FILE_FUNCTIONS(X) DBGMALLOC_STRLCPY_FUNCTIONS(X) \
    DBGMALLOC_WCSLCPY_FUNCTIONS(X) DBGMALLOC_MEMSET_EXPLICIT_FUNCTIONS(X) \
    DBGMALLOC_REALLOCF_FUNCTIONS(X) DBGMALLOC_DARWIN_FUNCTIONS(X) DBGMALLOC_NETBSD_FUNCTIONS(X)
#define DBGMALLOC_DARWIN_LABEL_FUNCTIONS(X) X(~, realpath) X(~, fputs) X(~, fwrite) X(~, read) \
    X(~, write) X(~, pread) X(~, pwrite) X(~, recv) X(~, send) X(~, recvfrom) X(~, sendto)
/* clang-format on */
