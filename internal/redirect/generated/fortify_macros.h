/* Generated from functions.def by tools/generate_redirects.py. Do not edit.
   For fortify.h: declares the wrappers, and renames glibc's fortified functions to them. */
/* clang-format off */
extern __typeof__(memcpy) dbgmalloc_memcpy;
#ifndef __clang__
DBGMALLOC_IMPORT void * dbgmalloc_call_memcpy(void * __to, const void * __from, DBGMALLOC_UINTPTR_T __size) __asm__("dbgmalloc_memcpy");
DBGMALLOC_INLINE void * dbgmalloc_memcpy(void * __to, const void * __from, DBGMALLOC_UINTPTR_T __size)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_memcpy, __to, __size, DBGMALLOC_OBJECT_SIZE(__to, 0), 1);
    return dbgmalloc_call_memcpy(__to, __from, __size);
}
#endif
#undef memcpy
#define memcpy dbgmalloc_memcpy
extern __typeof__(memmove) dbgmalloc_memmove;
#ifndef __clang__
DBGMALLOC_IMPORT void * dbgmalloc_call_memmove(void * __to, const void * __from, DBGMALLOC_UINTPTR_T __size) __asm__("dbgmalloc_memmove");
DBGMALLOC_INLINE void * dbgmalloc_memmove(void * __to, const void * __from, DBGMALLOC_UINTPTR_T __size)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_memmove, __to, __size, DBGMALLOC_OBJECT_SIZE(__to, 0), 1);
    return dbgmalloc_call_memmove(__to, __from, __size);
}
#endif
#undef memmove
#define memmove dbgmalloc_memmove
extern __typeof__(memset) dbgmalloc_memset;
#ifndef __clang__
DBGMALLOC_IMPORT void * dbgmalloc_call_memset(void * __to, int __value, DBGMALLOC_UINTPTR_T __size) __asm__("dbgmalloc_memset");
DBGMALLOC_INLINE void * dbgmalloc_memset(void * __to, int __value, DBGMALLOC_UINTPTR_T __size)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_memset, __to, __size, DBGMALLOC_OBJECT_SIZE(__to, 0), 1);
    return dbgmalloc_call_memset(__to, __value, __size);
}
#endif
#undef memset
#define memset dbgmalloc_memset
extern __typeof__(strcpy) dbgmalloc_strcpy;
#ifndef __clang__
DBGMALLOC_IMPORT char * dbgmalloc_call_strcpy(char * __to, const char * __from) __asm__("dbgmalloc_strcpy");
DBGMALLOC_INLINE char * dbgmalloc_strcpy(char * __to, const char * __from)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_strcpy, __to, __from, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_strcpy(__to, __from);
}
#endif
#undef strcpy
#define strcpy dbgmalloc_strcpy
extern __typeof__(strncpy) dbgmalloc_strncpy;
#ifndef __clang__
DBGMALLOC_IMPORT char * dbgmalloc_call_strncpy(char * __to, const char * __from, DBGMALLOC_UINTPTR_T __size) __asm__("dbgmalloc_strncpy");
DBGMALLOC_INLINE char * dbgmalloc_strncpy(char * __to, const char * __from, DBGMALLOC_UINTPTR_T __size)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_strncpy, __to, __size, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_strncpy(__to, __from, __size);
}
#endif
#undef strncpy
#define strncpy dbgmalloc_strncpy
extern __typeof__(strcat) dbgmalloc_strcat;
#ifndef __clang__
DBGMALLOC_IMPORT char * dbgmalloc_call_strcat(char * __to, const char * __from) __asm__("dbgmalloc_strcat");
DBGMALLOC_INLINE char * dbgmalloc_strcat(char * __to, const char * __from)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_strcat, __to, __from, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_strcat(__to, __from);
}
#endif
#undef strcat
#define strcat dbgmalloc_strcat
extern __typeof__(strncat) dbgmalloc_strncat;
#ifndef __clang__
DBGMALLOC_IMPORT char * dbgmalloc_call_strncat(char * __to, const char * __from, DBGMALLOC_UINTPTR_T __limit) __asm__("dbgmalloc_strncat");
DBGMALLOC_INLINE char * dbgmalloc_strncat(char * __to, const char * __from, DBGMALLOC_UINTPTR_T __limit)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_strncat, __to, __from, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_strncat(__to, __from, __limit);
}
#endif
#undef strncat
#define strncat dbgmalloc_strncat
#if defined DBGMALLOC_CHECKS_STDIO
extern __typeof__(printf) dbgmalloc_printf;
#ifndef __clang__
DBGMALLOC_IMPORT int dbgmalloc_call_printf(const char * __format, ...) __asm__("dbgmalloc_printf");
DBGMALLOC_INLINE int dbgmalloc_printf(const char * __format, ...)
{
    DBGMALLOC_BOUND_FORMAT(DBGMALLOC_ID_printf, __USE_FORTIFY_LEVEL);
    return dbgmalloc_call_printf(__format, __builtin_va_arg_pack());
}
#endif
#undef printf
#define printf(...) dbgmalloc_printf(__VA_ARGS__)
extern __typeof__(fprintf) dbgmalloc_fprintf;
#ifndef __clang__
DBGMALLOC_IMPORT int dbgmalloc_call_fprintf(struct _IO_FILE * __stream, const char * __format, ...) __asm__("dbgmalloc_fprintf");
DBGMALLOC_INLINE int dbgmalloc_fprintf(struct _IO_FILE * __stream, const char * __format, ...)
{
    DBGMALLOC_BOUND_FORMAT(DBGMALLOC_ID_fprintf, __USE_FORTIFY_LEVEL);
    return dbgmalloc_call_fprintf(__stream, __format, __builtin_va_arg_pack());
}
#endif
#undef fprintf
#define fprintf dbgmalloc_fprintf
extern __typeof__(sprintf) dbgmalloc_sprintf;
#ifndef __clang__
DBGMALLOC_IMPORT int dbgmalloc_call_sprintf(char * __to, const char * __format, ...) __asm__("dbgmalloc_sprintf");
DBGMALLOC_INLINE int dbgmalloc_sprintf(char * __to, const char * __format, ...)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_sprintf, __to, __format, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), __USE_FORTIFY_LEVEL);
    return dbgmalloc_call_sprintf(__to, __format, __builtin_va_arg_pack());
}
#endif
#undef sprintf
#define sprintf dbgmalloc_sprintf
int dbgmalloc_snprintf(char *, size_t, const char *, ...);
#ifndef __clang__
DBGMALLOC_IMPORT int dbgmalloc_call_snprintf(char * __to, DBGMALLOC_UINTPTR_T __size, const char * __format, ...) __asm__("dbgmalloc_snprintf");
DBGMALLOC_INLINE int dbgmalloc_snprintf(char * __to, DBGMALLOC_UINTPTR_T __size, const char * __format, ...)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_snprintf, __to, __size, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), __USE_FORTIFY_LEVEL);
    return dbgmalloc_call_snprintf(__to, __size, __format, __builtin_va_arg_pack());
}
#endif
#undef snprintf
#define snprintf dbgmalloc_snprintf
extern __typeof__(vfprintf) dbgmalloc_vfprintf;
#ifndef __clang__
DBGMALLOC_IMPORT int dbgmalloc_call_vfprintf(struct _IO_FILE * __stream, const char * __format, __builtin_va_list __arguments) __asm__("dbgmalloc_vfprintf");
DBGMALLOC_INLINE int dbgmalloc_vfprintf(struct _IO_FILE * __stream, const char * __format, __builtin_va_list __arguments)
{
    DBGMALLOC_BOUND_FORMAT(DBGMALLOC_ID_vfprintf, __USE_FORTIFY_LEVEL);
    return dbgmalloc_call_vfprintf(__stream, __format, __arguments);
}
#endif
#undef vfprintf
#define vfprintf dbgmalloc_vfprintf
extern __typeof__(vsprintf) dbgmalloc_vsprintf;
#ifndef __clang__
DBGMALLOC_IMPORT int dbgmalloc_call_vsprintf(char * __to, const char * __format, __builtin_va_list __arguments) __asm__("dbgmalloc_vsprintf");
DBGMALLOC_INLINE int dbgmalloc_vsprintf(char * __to, const char * __format, __builtin_va_list __arguments)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_vsprintf, __to, __format, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), __USE_FORTIFY_LEVEL);
    return dbgmalloc_call_vsprintf(__to, __format, __arguments);
}
#endif
#undef vsprintf
#define vsprintf dbgmalloc_vsprintf
int dbgmalloc_vsnprintf(char *, size_t, const char *, __builtin_va_list);
#ifndef __clang__
DBGMALLOC_IMPORT int dbgmalloc_call_vsnprintf(char * __to, DBGMALLOC_UINTPTR_T __size, const char * __format, __builtin_va_list __arguments) __asm__("dbgmalloc_vsnprintf");
DBGMALLOC_INLINE int dbgmalloc_vsnprintf(char * __to, DBGMALLOC_UINTPTR_T __size, const char * __format, __builtin_va_list __arguments)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_vsnprintf, __to, __size, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), __USE_FORTIFY_LEVEL);
    return dbgmalloc_call_vsnprintf(__to, __size, __format, __arguments);
}
#endif
#undef vsnprintf
#define vsnprintf dbgmalloc_vsnprintf
extern __typeof__(fgets) dbgmalloc_fgets;
#ifndef __clang__
DBGMALLOC_IMPORT char * dbgmalloc_call_fgets(char * __to, int __size, struct _IO_FILE * __stream) __asm__("dbgmalloc_fgets");
DBGMALLOC_INLINE char * dbgmalloc_fgets(char * __to, int __size, struct _IO_FILE * __stream)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_fgets, __to, __size, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_fgets(__to, __size, __stream);
}
#endif
#undef fgets
#define fgets dbgmalloc_fgets
extern __typeof__(fread) dbgmalloc_fread;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_UINTPTR_T dbgmalloc_call_fread(void * __to, DBGMALLOC_UINTPTR_T __size, DBGMALLOC_UINTPTR_T __count, struct _IO_FILE * __stream) __asm__("dbgmalloc_fread");
DBGMALLOC_INLINE DBGMALLOC_UINTPTR_T dbgmalloc_fread(void * __to, DBGMALLOC_UINTPTR_T __size, DBGMALLOC_UINTPTR_T __count, struct _IO_FILE * __stream)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_fread, __to, __count, DBGMALLOC_OBJECT_SIZE(__to, 0), 1);
    return dbgmalloc_call_fread(__to, __size, __count, __stream);
}
#endif
#undef fread
#define fread dbgmalloc_fread
#endif
#if defined DBGMALLOC_CHECKS_WIDE
extern __typeof__(wmemcpy) dbgmalloc_wmemcpy;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_WCHAR_T * dbgmalloc_call_wmemcpy(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __count) __asm__("dbgmalloc_wmemcpy");
DBGMALLOC_INLINE DBGMALLOC_WCHAR_T * dbgmalloc_wmemcpy(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __count)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_wmemcpy, __to, __count, DBGMALLOC_OBJECT_SIZE(__to, 0), 1);
    return dbgmalloc_call_wmemcpy(__to, __from, __count);
}
#endif
#undef wmemcpy
#define wmemcpy dbgmalloc_wmemcpy
extern __typeof__(wmemmove) dbgmalloc_wmemmove;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_WCHAR_T * dbgmalloc_call_wmemmove(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __count) __asm__("dbgmalloc_wmemmove");
DBGMALLOC_INLINE DBGMALLOC_WCHAR_T * dbgmalloc_wmemmove(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __count)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_wmemmove, __to, __count, DBGMALLOC_OBJECT_SIZE(__to, 0), 1);
    return dbgmalloc_call_wmemmove(__to, __from, __count);
}
#endif
#undef wmemmove
#define wmemmove dbgmalloc_wmemmove
extern __typeof__(wmemset) dbgmalloc_wmemset;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_WCHAR_T * dbgmalloc_call_wmemset(DBGMALLOC_WCHAR_T * __to, DBGMALLOC_WCHAR_T __value, DBGMALLOC_UINTPTR_T __count) __asm__("dbgmalloc_wmemset");
DBGMALLOC_INLINE DBGMALLOC_WCHAR_T * dbgmalloc_wmemset(DBGMALLOC_WCHAR_T * __to, DBGMALLOC_WCHAR_T __value, DBGMALLOC_UINTPTR_T __count)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_wmemset, __to, __count, DBGMALLOC_OBJECT_SIZE(__to, 0), 1);
    return dbgmalloc_call_wmemset(__to, __value, __count);
}
#endif
#undef wmemset
#define wmemset dbgmalloc_wmemset
extern __typeof__(wcscpy) dbgmalloc_wcscpy;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_WCHAR_T * dbgmalloc_call_wcscpy(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from) __asm__("dbgmalloc_wcscpy");
DBGMALLOC_INLINE DBGMALLOC_WCHAR_T * dbgmalloc_wcscpy(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_wcscpy, __to, __from, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_wcscpy(__to, __from);
}
#endif
#undef wcscpy
#define wcscpy dbgmalloc_wcscpy
extern __typeof__(wcsncpy) dbgmalloc_wcsncpy;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_WCHAR_T * dbgmalloc_call_wcsncpy(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __count) __asm__("dbgmalloc_wcsncpy");
DBGMALLOC_INLINE DBGMALLOC_WCHAR_T * dbgmalloc_wcsncpy(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __count)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_wcsncpy, __to, __count, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_wcsncpy(__to, __from, __count);
}
#endif
#undef wcsncpy
#define wcsncpy dbgmalloc_wcsncpy
extern __typeof__(wcscat) dbgmalloc_wcscat;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_WCHAR_T * dbgmalloc_call_wcscat(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from) __asm__("dbgmalloc_wcscat");
DBGMALLOC_INLINE DBGMALLOC_WCHAR_T * dbgmalloc_wcscat(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_wcscat, __to, __from, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_wcscat(__to, __from);
}
#endif
#undef wcscat
#define wcscat dbgmalloc_wcscat
extern __typeof__(wcsncat) dbgmalloc_wcsncat;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_WCHAR_T * dbgmalloc_call_wcsncat(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __limit) __asm__("dbgmalloc_wcsncat");
DBGMALLOC_INLINE DBGMALLOC_WCHAR_T * dbgmalloc_wcsncat(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __limit)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_wcsncat, __to, __from, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_wcsncat(__to, __from, __limit);
}
#endif
#undef wcsncat
#define wcsncat dbgmalloc_wcsncat
#endif
#if defined DBGMALLOC_HAS_STRLCPY && defined __USE_MISC
extern __typeof__(strlcpy) dbgmalloc_strlcpy;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_UINTPTR_T dbgmalloc_call_strlcpy(char * __to, const char * __from, DBGMALLOC_UINTPTR_T __capacity) __asm__("dbgmalloc_strlcpy");
DBGMALLOC_INLINE DBGMALLOC_UINTPTR_T dbgmalloc_strlcpy(char * __to, const char * __from, DBGMALLOC_UINTPTR_T __capacity)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_strlcpy, __to, __capacity, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_strlcpy(__to, __from, __capacity);
}
#endif
#undef strlcpy
#define strlcpy dbgmalloc_strlcpy
extern __typeof__(strlcat) dbgmalloc_strlcat;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_UINTPTR_T dbgmalloc_call_strlcat(char * __to, const char * __from, DBGMALLOC_UINTPTR_T __capacity) __asm__("dbgmalloc_strlcat");
DBGMALLOC_INLINE DBGMALLOC_UINTPTR_T dbgmalloc_strlcat(char * __to, const char * __from, DBGMALLOC_UINTPTR_T __capacity)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_strlcat, __to, __capacity, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_strlcat(__to, __from, __capacity);
}
#endif
#undef strlcat
#define strlcat dbgmalloc_strlcat
#endif
#if defined DBGMALLOC_HAS_WCSLCPY && defined __USE_MISC
extern __typeof__(wcslcpy) dbgmalloc_wcslcpy;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_UINTPTR_T dbgmalloc_call_wcslcpy(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __capacity) __asm__("dbgmalloc_wcslcpy");
DBGMALLOC_INLINE DBGMALLOC_UINTPTR_T dbgmalloc_wcslcpy(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __capacity)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_wcslcpy, __to, __capacity, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_wcslcpy(__to, __from, __capacity);
}
#endif
#undef wcslcpy
#define wcslcpy dbgmalloc_wcslcpy
extern __typeof__(wcslcat) dbgmalloc_wcslcat;
#ifndef __clang__
DBGMALLOC_IMPORT DBGMALLOC_UINTPTR_T dbgmalloc_call_wcslcat(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __capacity) __asm__("dbgmalloc_wcslcat");
DBGMALLOC_INLINE DBGMALLOC_UINTPTR_T dbgmalloc_wcslcat(DBGMALLOC_WCHAR_T * __to, const DBGMALLOC_WCHAR_T * __from, DBGMALLOC_UINTPTR_T __capacity)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_wcslcat, __to, __capacity, DBGMALLOC_OBJECT_SIZE(__to, __USE_FORTIFY_LEVEL > 1), 1);
    return dbgmalloc_call_wcslcat(__to, __from, __capacity);
}
#endif
#undef wcslcat
#define wcslcat dbgmalloc_wcslcat
#endif
#if defined DBGMALLOC_HAS_MEMSET_EXPLICIT && defined DBGMALLOC_GLIBC_DECLARES_C23
extern __typeof__(memset_explicit) dbgmalloc_memset_explicit;
#ifndef __clang__
DBGMALLOC_IMPORT void * dbgmalloc_call_memset_explicit(void * __to, int __value, DBGMALLOC_UINTPTR_T __size) __asm__("dbgmalloc_memset_explicit");
DBGMALLOC_INLINE void * dbgmalloc_memset_explicit(void * __to, int __value, DBGMALLOC_UINTPTR_T __size)
{
    DBGMALLOC_BOUND_CALL(DBGMALLOC_ID_memset_explicit, __to, __size, DBGMALLOC_OBJECT_SIZE(__to, 0), 1);
    return dbgmalloc_call_memset_explicit(__to, __value, __size);
}
#endif
#undef memset_explicit
#define memset_explicit dbgmalloc_memset_explicit
#endif
/* clang-format on */
