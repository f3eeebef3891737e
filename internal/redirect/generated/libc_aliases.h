/* Generated from functions.def by tools/generate_redirects.py. Do not edit.
   For unbind.h: renames each function to an alias of libc's symbol, unless a label binds it. */
/* clang-format off */
#define malloc dbgmalloc_libc_malloc
#define calloc dbgmalloc_libc_calloc
#define realloc dbgmalloc_libc_realloc
#define reallocarray dbgmalloc_libc_reallocarray
#define aligned_alloc dbgmalloc_libc_aligned_alloc
#define memalign dbgmalloc_libc_memalign
#define valloc dbgmalloc_libc_valloc
#define posix_memalign dbgmalloc_libc_posix_memalign
#define free dbgmalloc_libc_free
#define malloc_usable_size dbgmalloc_libc_malloc_usable_size
#define strdup dbgmalloc_libc_strdup
#define strndup dbgmalloc_libc_strndup
#define free_sized dbgmalloc_libc_free_sized
#define free_aligned_sized dbgmalloc_libc_free_aligned_sized
#define wcsdup dbgmalloc_libc_wcsdup
#if defined DBGMALLOC_POSIX
#define asprintf dbgmalloc_libc_asprintf
#define vasprintf dbgmalloc_libc_vasprintf
#define getcwd dbgmalloc_libc_getcwd
#define getline dbgmalloc_libc_getline
#define getdelim dbgmalloc_libc_getdelim
#endif
#if defined DBGMALLOC_GLIBC
#define argz_add dbgmalloc_libc_argz_add
#define argz_add_sep dbgmalloc_libc_argz_add_sep
#define argz_append dbgmalloc_libc_argz_append
#define argz_insert dbgmalloc_libc_argz_insert
#define argz_replace dbgmalloc_libc_argz_replace
#define envz_add dbgmalloc_libc_envz_add
#define envz_merge dbgmalloc_libc_envz_merge
#define re_search dbgmalloc_libc_re_search
#define re_search_2 dbgmalloc_libc_re_search_2
#define re_match dbgmalloc_libc_re_match
#define re_match_2 dbgmalloc_libc_re_match_2
#define argz_delete dbgmalloc_libc_argz_delete
#define envz_remove dbgmalloc_libc_envz_remove
#define regfree dbgmalloc_libc_regfree
#define re_compile_pattern dbgmalloc_libc_re_compile_pattern
#endif
#if defined DBGMALLOC_POSIX
#define sigaction dbgmalloc_libc_sigaction
#define signal dbgmalloc_libc_signal
#endif
#define memchr dbgmalloc_libc_memchr
#define strspn dbgmalloc_libc_strspn
#define strcspn dbgmalloc_libc_strcspn
#define strxfrm dbgmalloc_libc_strxfrm
#define strcmp dbgmalloc_libc_strcmp
#define strncmp dbgmalloc_libc_strncmp
#define strcoll dbgmalloc_libc_strcoll
#define strcpy dbgmalloc_libc_strcpy
#define strncpy dbgmalloc_libc_strncpy
#define strcat dbgmalloc_libc_strcat
#define strncat dbgmalloc_libc_strncat
#define strchr dbgmalloc_libc_strchr
#define strrchr dbgmalloc_libc_strrchr
#define strstr dbgmalloc_libc_strstr
#define strpbrk dbgmalloc_libc_strpbrk
#define strtok dbgmalloc_libc_strtok
#if defined DBGMALLOC_CHECKS_STDIO
#define printf dbgmalloc_libc_printf
#define fprintf dbgmalloc_libc_fprintf
#define sprintf dbgmalloc_libc_sprintf
#define snprintf dbgmalloc_libc_snprintf
#define vprintf dbgmalloc_libc_vprintf
#define vfprintf dbgmalloc_libc_vfprintf
#define vsprintf dbgmalloc_libc_vsprintf
#define vsnprintf dbgmalloc_libc_vsnprintf
#define puts dbgmalloc_libc_puts
#define fgets dbgmalloc_libc_fgets
#define fread dbgmalloc_libc_fread
#endif
#if defined DBGMALLOC_CHECKS_WIDE
#define wmemcpy dbgmalloc_libc_wmemcpy
#define wmemmove dbgmalloc_libc_wmemmove
#define wmemset dbgmalloc_libc_wmemset
#define wmemchr dbgmalloc_libc_wmemchr
#define wcscpy dbgmalloc_libc_wcscpy
#define wcsncpy dbgmalloc_libc_wcsncpy
#define wcscat dbgmalloc_libc_wcscat
#define wcsncat dbgmalloc_libc_wcsncat
#define wcschr dbgmalloc_libc_wcschr
#define wcsrchr dbgmalloc_libc_wcsrchr
#define wcsstr dbgmalloc_libc_wcsstr
#define wcspbrk dbgmalloc_libc_wcspbrk
#define wcstok dbgmalloc_libc_wcstok
#define fgetws dbgmalloc_libc_fgetws
#define wcslen dbgmalloc_libc_wcslen
#define wcsspn dbgmalloc_libc_wcsspn
#define wcscspn dbgmalloc_libc_wcscspn
#define wcsxfrm dbgmalloc_libc_wcsxfrm
#define wmemcmp dbgmalloc_libc_wmemcmp
#define wcscmp dbgmalloc_libc_wcscmp
#define wcsncmp dbgmalloc_libc_wcsncmp
#define wcscoll dbgmalloc_libc_wcscoll
#define wprintf dbgmalloc_libc_wprintf
#define fwprintf dbgmalloc_libc_fwprintf
#define swprintf dbgmalloc_libc_swprintf
#define vwprintf dbgmalloc_libc_vwprintf
#define vfwprintf dbgmalloc_libc_vfwprintf
#define vswprintf dbgmalloc_libc_vswprintf
#define fputws dbgmalloc_libc_fputws
#endif
#if defined DBGMALLOC_POSIX
#define memccpy dbgmalloc_libc_memccpy
#define strnlen dbgmalloc_libc_strnlen
#define wcsnlen dbgmalloc_libc_wcsnlen
#define stpcpy dbgmalloc_libc_stpcpy
#define stpncpy dbgmalloc_libc_stpncpy
#define strtok_r dbgmalloc_libc_strtok_r
#define strsep dbgmalloc_libc_strsep
#define wcpcpy dbgmalloc_libc_wcpcpy
#define wcpncpy dbgmalloc_libc_wcpncpy
#define strcasecmp dbgmalloc_libc_strcasecmp
#define strncasecmp dbgmalloc_libc_strncasecmp
#define wcscasecmp dbgmalloc_libc_wcscasecmp
#define wcsncasecmp dbgmalloc_libc_wcsncasecmp
#define bcmp dbgmalloc_libc_bcmp
#define dprintf dbgmalloc_libc_dprintf
#define vdprintf dbgmalloc_libc_vdprintf
#define bcopy dbgmalloc_libc_bcopy
#define bzero dbgmalloc_libc_bzero
#endif
#if defined DBGMALLOC_LINUX
#define mempcpy dbgmalloc_libc_mempcpy
#define memrchr dbgmalloc_libc_memrchr
#define memmem dbgmalloc_libc_memmem
#define strchrnul dbgmalloc_libc_strchrnul
#define strcasestr dbgmalloc_libc_strcasestr
#define fgets_unlocked dbgmalloc_libc_fgets_unlocked
#define explicit_bzero dbgmalloc_libc_explicit_bzero
#define fputs_unlocked dbgmalloc_libc_fputs_unlocked
#define fread_unlocked dbgmalloc_libc_fread_unlocked
#define fwrite_unlocked dbgmalloc_libc_fwrite_unlocked
#endif
#if defined DBGMALLOC_GLIBC
#define pread64 dbgmalloc_libc_pread64
#define pwrite64 dbgmalloc_libc_pwrite64
#endif
#if defined DBGMALLOC_HAS_STRLCPY
#define strlcpy dbgmalloc_libc_strlcpy
#define strlcat dbgmalloc_libc_strlcat
#endif
#if defined DBGMALLOC_HAS_WCSLCPY
#define wcslcpy dbgmalloc_libc_wcslcpy
#define wcslcat dbgmalloc_libc_wcslcat
#endif
#if defined DBGMALLOC_HAS_MEMSET_EXPLICIT
#define memset_explicit dbgmalloc_libc_memset_explicit
#endif
#if defined DBGMALLOC_HAS_REALLOCF
#define reallocf dbgmalloc_libc_reallocf
#endif
#if defined DBGMALLOC_DARWIN
#define malloc_size dbgmalloc_libc_malloc_size
#endif
#if defined DBGMALLOC_NETBSD
#define reallocarr dbgmalloc_libc_reallocarr
#endif
#if defined DBGMALLOC_POSIX && !defined DBGMALLOC_DARWIN
#define realpath dbgmalloc_libc_realpath
#endif
#if defined DBGMALLOC_CHECKS_STDIO && !defined DBGMALLOC_DARWIN
#define fputs dbgmalloc_libc_fputs
#define fwrite dbgmalloc_libc_fwrite
#endif
#if defined DBGMALLOC_POSIX && !defined DBGMALLOC_DARWIN
#define read dbgmalloc_libc_read
#define write dbgmalloc_libc_write
#define pread dbgmalloc_libc_pread
#define pwrite dbgmalloc_libc_pwrite
#define recv dbgmalloc_libc_recv
#define send dbgmalloc_libc_send
#define recvfrom dbgmalloc_libc_recvfrom
#define sendto dbgmalloc_libc_sendto
#endif
/* clang-format on */
