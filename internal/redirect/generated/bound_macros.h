/* Generated from functions.def by tools/generate_redirects.py. Do not edit.
   The site macros that also record a bound. They take precedence over site_macros.h. */
/* clang-format off */
#if defined DBGMALLOC_POSIX
#define DBGMALLOC_BOUND_SIGNATURE_getcwd(raw, to, size) DBGMALLOC_DESTINATION(DBGMALLOC_ID_getcwd, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_getcwd, size, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw))
#ifndef getcwd
#define getcwd(...) getcwd(DBGMALLOC_WITH_BOUND(getcwd, UNISTD, 2, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_memcpy(raw, to, from, size) DBGMALLOC_DESTINATION(DBGMALLOC_ID_memcpy, to, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw)), from, DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_memcpy, size, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw))
#ifndef __OPTIMIZE__
#ifndef memcpy
#define memcpy(...) memcpy(DBGMALLOC_WITH_BOUND(memcpy, STRING, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_memcpy
#define dbgmalloc_memcpy(...) dbgmalloc_memcpy(DBGMALLOC_WITH_BOUND(memcpy, STRING, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_memmove(raw, to, from, size) DBGMALLOC_DESTINATION(DBGMALLOC_ID_memmove, to, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw)), from, DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_memmove, size, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw))
#ifndef __OPTIMIZE__
#ifndef memmove
#define memmove(...) memmove(DBGMALLOC_WITH_BOUND(memmove, STRING, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_memmove
#define dbgmalloc_memmove(...) dbgmalloc_memmove(DBGMALLOC_WITH_BOUND(memmove, STRING, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_memset(raw, to, value, size) DBGMALLOC_DESTINATION(DBGMALLOC_ID_memset, to, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw)), value, DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_memset, size, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw))
#ifndef __OPTIMIZE__
#ifndef memset
#define memset(...) memset(DBGMALLOC_WITH_BOUND(memset, STRING, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_memset
#define dbgmalloc_memset(...) dbgmalloc_memset(DBGMALLOC_WITH_BOUND(memset, STRING, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_strcpy(raw, to, from) DBGMALLOC_DESTINATION(DBGMALLOC_ID_strcpy, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_POINTER(DBGMALLOC_ID_strcpy, from, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw))
#ifndef strcpy
#define strcpy(...) strcpy(DBGMALLOC_WITH_BOUND(strcpy, STRING, 2, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_strcpy
#define dbgmalloc_strcpy(...) dbgmalloc_strcpy(DBGMALLOC_WITH_BOUND(strcpy, STRING, 2, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_strncpy(raw, to, from, size) DBGMALLOC_DESTINATION(DBGMALLOC_ID_strncpy, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), from, DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_strncpy, size, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw))
#ifndef strncpy
#define strncpy(...) strncpy(DBGMALLOC_WITH_BOUND(strncpy, STRING, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_strncpy
#define dbgmalloc_strncpy(...) dbgmalloc_strncpy(DBGMALLOC_WITH_BOUND(strncpy, STRING, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_strcat(raw, to, from) DBGMALLOC_DESTINATION(DBGMALLOC_ID_strcat, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_POINTER(DBGMALLOC_ID_strcat, from, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw))
#ifndef strcat
#define strcat(...) strcat(DBGMALLOC_WITH_BOUND(strcat, STRING, 2, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_strcat
#define dbgmalloc_strcat(...) dbgmalloc_strcat(DBGMALLOC_WITH_BOUND(strcat, STRING, 2, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_strncat(raw, to, from, limit) DBGMALLOC_DESTINATION(DBGMALLOC_ID_strncat, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_POINTER(DBGMALLOC_ID_strncat, from, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), limit
#ifndef strncat
#define strncat(...) strncat(DBGMALLOC_WITH_BOUND(strncat, STRING, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_strncat
#define dbgmalloc_strncat(...) dbgmalloc_strncat(DBGMALLOC_WITH_BOUND(strncat, STRING, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#if defined DBGMALLOC_CHECKS_STDIO
#define DBGMALLOC_BOUND_SIGNATURE_sprintf(raw, to, format, ...) DBGMALLOC_DESTINATION(DBGMALLOC_ID_sprintf, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_FORMAT(DBGMALLOC_ID_sprintf, format, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), ##__VA_ARGS__
#ifndef sprintf
#define sprintf(...) sprintf(DBGMALLOC_WITH_BOUND(sprintf, STDIO, 2_UP, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_sprintf
#define dbgmalloc_sprintf(...) dbgmalloc_sprintf(DBGMALLOC_WITH_BOUND(sprintf, STDIO, 2_UP, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_snprintf(raw, to, size, format, ...) DBGMALLOC_DESTINATION(DBGMALLOC_ID_snprintf, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_snprintf, size, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_RECORD_FORMAT(DBGMALLOC_NO_FUNCTION, format), ##__VA_ARGS__
#ifndef snprintf
#define snprintf(...) snprintf(DBGMALLOC_WITH_BOUND(snprintf, STDIO, 3_UP, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_snprintf
#define dbgmalloc_snprintf(...) dbgmalloc_snprintf(DBGMALLOC_WITH_BOUND(snprintf, STDIO, 3_UP, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_vsprintf(raw, to, format, arguments) DBGMALLOC_DESTINATION(DBGMALLOC_ID_vsprintf, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_FORMAT(DBGMALLOC_ID_vsprintf, format, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), arguments
#ifndef vsprintf
#define vsprintf(...) vsprintf(DBGMALLOC_WITH_BOUND(vsprintf, STDIO, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_vsprintf
#define dbgmalloc_vsprintf(...) dbgmalloc_vsprintf(DBGMALLOC_WITH_BOUND(vsprintf, STDIO, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_vsnprintf(raw, to, size, format, arguments) DBGMALLOC_DESTINATION(DBGMALLOC_ID_vsnprintf, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_vsnprintf, size, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), format, arguments
#ifndef vsnprintf
#define vsnprintf(...) vsnprintf(DBGMALLOC_WITH_BOUND(vsnprintf, STDIO, 4, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_vsnprintf
#define dbgmalloc_vsnprintf(...) dbgmalloc_vsnprintf(DBGMALLOC_WITH_BOUND(vsnprintf, STDIO, 4, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_fgets(raw, to, size, stream) DBGMALLOC_DESTINATION(DBGMALLOC_ID_fgets, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_fgets, size, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), stream
#ifndef fgets
#define fgets(...) fgets(DBGMALLOC_WITH_BOUND(fgets, STDIO, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_fgets
#define dbgmalloc_fgets(...) dbgmalloc_fgets(DBGMALLOC_WITH_BOUND(fgets, STDIO, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_fread(raw, to, size, count, stream) DBGMALLOC_DESTINATION(DBGMALLOC_ID_fread, to, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw)), size, DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_fread, count, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw)), stream
#ifndef fread
#define fread(...) fread(DBGMALLOC_WITH_BOUND(fread, STDIO, 4, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_fread
#define dbgmalloc_fread(...) dbgmalloc_fread(DBGMALLOC_WITH_BOUND(fread, STDIO, 4, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#endif
#if defined DBGMALLOC_CHECKS_WIDE
#define DBGMALLOC_BOUND_SIGNATURE_wmemcpy(raw, to, from, count) DBGMALLOC_DESTINATION(DBGMALLOC_ID_wmemcpy, to, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw)), from, DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_wmemcpy, count, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw))
#ifndef wmemcpy
#define wmemcpy(...) wmemcpy(DBGMALLOC_WITH_BOUND(wmemcpy, WCHAR, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_wmemcpy
#define dbgmalloc_wmemcpy(...) dbgmalloc_wmemcpy(DBGMALLOC_WITH_BOUND(wmemcpy, WCHAR, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_wmemmove(raw, to, from, count) DBGMALLOC_DESTINATION(DBGMALLOC_ID_wmemmove, to, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw)), from, DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_wmemmove, count, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw))
#ifndef wmemmove
#define wmemmove(...) wmemmove(DBGMALLOC_WITH_BOUND(wmemmove, WCHAR, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_wmemmove
#define dbgmalloc_wmemmove(...) dbgmalloc_wmemmove(DBGMALLOC_WITH_BOUND(wmemmove, WCHAR, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_wmemset(raw, to, value, count) DBGMALLOC_DESTINATION(DBGMALLOC_ID_wmemset, to, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw)), value, DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_wmemset, count, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_0 raw))
#ifndef wmemset
#define wmemset(...) wmemset(DBGMALLOC_WITH_BOUND(wmemset, WCHAR, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_wmemset
#define dbgmalloc_wmemset(...) dbgmalloc_wmemset(DBGMALLOC_WITH_BOUND(wmemset, WCHAR, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_wcscpy(raw, to, from) DBGMALLOC_DESTINATION(DBGMALLOC_ID_wcscpy, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_POINTER(DBGMALLOC_ID_wcscpy, from, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw))
#ifndef wcscpy
#define wcscpy(...) wcscpy(DBGMALLOC_WITH_BOUND(wcscpy, WCHAR, 2, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_wcscpy
#define dbgmalloc_wcscpy(...) dbgmalloc_wcscpy(DBGMALLOC_WITH_BOUND(wcscpy, WCHAR, 2, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_wcsncpy(raw, to, from, count) DBGMALLOC_DESTINATION(DBGMALLOC_ID_wcsncpy, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), from, DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_wcsncpy, count, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw))
#ifndef wcsncpy
#define wcsncpy(...) wcsncpy(DBGMALLOC_WITH_BOUND(wcsncpy, WCHAR, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_wcsncpy
#define dbgmalloc_wcsncpy(...) dbgmalloc_wcsncpy(DBGMALLOC_WITH_BOUND(wcsncpy, WCHAR, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_wcscat(raw, to, from) DBGMALLOC_DESTINATION(DBGMALLOC_ID_wcscat, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_POINTER(DBGMALLOC_ID_wcscat, from, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw))
#ifndef wcscat
#define wcscat(...) wcscat(DBGMALLOC_WITH_BOUND(wcscat, WCHAR, 2, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_wcscat
#define dbgmalloc_wcscat(...) dbgmalloc_wcscat(DBGMALLOC_WITH_BOUND(wcscat, WCHAR, 2, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_wcsncat(raw, to, from, limit) DBGMALLOC_DESTINATION(DBGMALLOC_ID_wcsncat, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_POINTER(DBGMALLOC_ID_wcsncat, from, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), limit
#ifndef wcsncat
#define wcsncat(...) wcsncat(DBGMALLOC_WITH_BOUND(wcsncat, WCHAR, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#ifdef DBGMALLOC_FORTIFIED_EARLIER
#ifndef dbgmalloc_wcsncat
#define dbgmalloc_wcsncat(...) dbgmalloc_wcsncat(DBGMALLOC_WITH_BOUND(wcsncat, WCHAR, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#define DBGMALLOC_BOUND_SIGNATURE_swprintf(raw, to, count, format, ...) DBGMALLOC_DESTINATION(DBGMALLOC_ID_swprintf, to, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_swprintf, count, DBGMALLOC_SIZES_MEMBER(DBGMALLOC_RAW_0 raw)), format, ##__VA_ARGS__
#ifndef swprintf
#define swprintf(...) swprintf(DBGMALLOC_WITH_BOUND(swprintf, WCHAR, 3_UP, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#if defined DBGMALLOC_POSIX
#define DBGMALLOC_BOUND_SIGNATURE_read(raw, fd, to, size) fd, DBGMALLOC_DESTINATION(DBGMALLOC_ID_read, to, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_1 raw)), DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_read, size, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_1 raw))
#ifndef read
#define read(...) read(DBGMALLOC_WITH_BOUND(read, UNISTD, 3, (~, ##__VA_ARGS__), __VA_ARGS__)) DBGMALLOC_LABEL(read, __VA_ARGS__)
#endif
#define DBGMALLOC_BOUND_SIGNATURE_pread(raw, fd, to, size, offset) fd, DBGMALLOC_DESTINATION(DBGMALLOC_ID_pread, to, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_1 raw)), DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_pread, size, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_1 raw)), offset
#ifndef pread
#define pread(...) pread(DBGMALLOC_WITH_BOUND(pread, UNISTD, 4, (~, ##__VA_ARGS__), __VA_ARGS__)) DBGMALLOC_LABEL(pread, __VA_ARGS__)
#endif
#define DBGMALLOC_BOUND_SIGNATURE_recv(raw, fd, to, size, flags) fd, DBGMALLOC_DESTINATION(DBGMALLOC_ID_recv, to, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_1 raw)), DBGMALLOC_EXTENT_SIZE(DBGMALLOC_ID_recv, size, DBGMALLOC_SIZES_OBJECT(DBGMALLOC_RAW_1 raw)), flags
#ifndef recv
#define recv(...) recv(DBGMALLOC_WITH_BOUND(recv, SOCKET, 4, (~, ##__VA_ARGS__), __VA_ARGS__)) DBGMALLOC_LABEL(recv, __VA_ARGS__)
#endif
#endif
#if defined DBGMALLOC_FORTIFIED_EARLIER && defined __clang__
#if defined DBGMALLOC_CHECKS_STDIO
#define DBGMALLOC_BOUND_SIGNATURE_printf(raw, format, ...) DBGMALLOC_STRICT_FORMAT(DBGMALLOC_ID_printf, format), ##__VA_ARGS__
#ifndef dbgmalloc_printf
#define dbgmalloc_printf(...) dbgmalloc_printf(DBGMALLOC_WITH_BOUND(printf, STDIO, 1_UP, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#define DBGMALLOC_BOUND_SIGNATURE_fprintf(raw, stream, format, ...) stream, DBGMALLOC_STRICT_FORMAT(DBGMALLOC_ID_fprintf, format), ##__VA_ARGS__
#ifndef dbgmalloc_fprintf
#define dbgmalloc_fprintf(...) dbgmalloc_fprintf(DBGMALLOC_WITH_BOUND(fprintf, STDIO, 2_UP, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#define DBGMALLOC_BOUND_SIGNATURE_vfprintf(raw, stream, format, arguments) stream, DBGMALLOC_STRICT_FORMAT(DBGMALLOC_ID_vfprintf, format), arguments
#ifndef dbgmalloc_vfprintf
#define dbgmalloc_vfprintf(...) dbgmalloc_vfprintf(DBGMALLOC_WITH_BOUND(vfprintf, STDIO, 3, (~, ##__VA_ARGS__), __VA_ARGS__))
#endif
#endif
#endif
/* clang-format on */
