/* Generated from functions.def by tools/generate_redirects.py. Do not edit.
   For c89.h: prototypes and renaming macros, then site macros. C89 has no variadic macros. */
/* clang-format off */
void *dbgmalloc_malloc(size_t);
#undef malloc
#define malloc dbgmalloc_malloc
void *dbgmalloc_calloc(size_t, size_t);
#undef calloc
#define calloc dbgmalloc_calloc
void *dbgmalloc_realloc(void *, size_t);
#undef realloc
#define realloc dbgmalloc_realloc
void dbgmalloc_free(void *);
#undef free
#define free dbgmalloc_free
char *dbgmalloc_strdup(const char *);
#undef strdup
#define strdup dbgmalloc_strdup
void *dbgmalloc_memcpy(void *, const void *, size_t);
#undef memcpy
#define memcpy dbgmalloc_memcpy
void *dbgmalloc_memmove(void *, const void *, size_t);
#undef memmove
#define memmove dbgmalloc_memmove
void *dbgmalloc_memset(void *, int, size_t);
#undef memset
#define memset dbgmalloc_memset
void *dbgmalloc_memchr(const void *, int, size_t);
#undef memchr
#define memchr dbgmalloc_memchr
size_t dbgmalloc_strlen(const char *);
#undef strlen
#define strlen dbgmalloc_strlen
int dbgmalloc_memcmp(const void *, const void *, size_t);
#undef memcmp
#define memcmp dbgmalloc_memcmp
int dbgmalloc_strcmp(const char *, const char *);
#undef strcmp
#define strcmp dbgmalloc_strcmp
int dbgmalloc_strncmp(const char *, const char *, size_t);
#undef strncmp
#define strncmp dbgmalloc_strncmp
char *dbgmalloc_strcpy(char *, const char *);
#undef strcpy
#define strcpy dbgmalloc_strcpy
char *dbgmalloc_strncpy(char *, const char *, size_t);
#undef strncpy
#define strncpy dbgmalloc_strncpy
char *dbgmalloc_strcat(char *, const char *);
#undef strcat
#define strcat dbgmalloc_strcat
char *dbgmalloc_strncat(char *, const char *, size_t);
#undef strncat
#define strncat dbgmalloc_strncat
char *dbgmalloc_strchr(const char *, int);
#undef strchr
#define strchr dbgmalloc_strchr
char *dbgmalloc_strrchr(const char *, int);
#undef strrchr
#define strrchr dbgmalloc_strrchr
char *dbgmalloc_strstr(const char *, const char *);
#undef strstr
#define strstr dbgmalloc_strstr
#if defined DBGMALLOC_CHECKS_STDIO
int dbgmalloc_printf(const char *, ...);
#undef printf
#define printf dbgmalloc_printf
int dbgmalloc_fprintf(FILE *, const char *, ...);
#undef fprintf
#define fprintf dbgmalloc_fprintf
int dbgmalloc_sprintf(char *, const char *, ...);
#undef sprintf
#define sprintf dbgmalloc_sprintf
int dbgmalloc_puts(const char *);
#undef puts
#define puts dbgmalloc_puts
int dbgmalloc_fputs(const char *, FILE *);
#undef fputs
#define fputs dbgmalloc_fputs
char *dbgmalloc_fgets(char *, int, FILE *);
#undef fgets
#define fgets dbgmalloc_fgets
size_t dbgmalloc_fread(void *, size_t, size_t, FILE *);
#undef fread
#define fread dbgmalloc_fread
size_t dbgmalloc_fwrite(const void *, size_t, size_t, FILE *);
#undef fwrite
#define fwrite dbgmalloc_fwrite
#endif
#ifdef DBGMALLOC_RECORD_SIZE
#define dbgmalloc_malloc(size) dbgmalloc_malloc(DBGMALLOC_RECORD_SIZE(malloc, size))
#define dbgmalloc_calloc(count, size) dbgmalloc_calloc(count, DBGMALLOC_RECORD_SIZE(calloc, size))
#define dbgmalloc_realloc(block, size) dbgmalloc_realloc(block, DBGMALLOC_RECORD_SIZE(realloc, size))
#define dbgmalloc_free(block) dbgmalloc_free(DBGMALLOC_RECORD_POINTER(free, block))
#define dbgmalloc_strdup(text) dbgmalloc_strdup(DBGMALLOC_RECORD_POINTER(strdup, text))
#define dbgmalloc_memcpy(to, from, size) dbgmalloc_memcpy(DBGMALLOC_RECORD_POINTER(memcpy, to), from, size)
#define dbgmalloc_memmove(to, from, size) dbgmalloc_memmove(DBGMALLOC_RECORD_POINTER(memmove, to), from, size)
#define dbgmalloc_memset(to, value, size) dbgmalloc_memset(DBGMALLOC_RECORD_POINTER(memset, to), value, size)
#define dbgmalloc_memchr(start, value, size) dbgmalloc_memchr(DBGMALLOC_RECORD_POINTER(memchr, start), value, size)
#define dbgmalloc_strlen(text) dbgmalloc_strlen(DBGMALLOC_RECORD_POINTER(strlen, text))
#define dbgmalloc_memcmp(left, right, size) dbgmalloc_memcmp(DBGMALLOC_RECORD_POINTER(memcmp, left), right, size)
#define dbgmalloc_strcmp(left, right) dbgmalloc_strcmp(DBGMALLOC_RECORD_POINTER(strcmp, left), right)
#define dbgmalloc_strncmp(left, right, limit) dbgmalloc_strncmp(DBGMALLOC_RECORD_POINTER(strncmp, left), right, limit)
#define dbgmalloc_strcpy(to, from) dbgmalloc_strcpy(DBGMALLOC_RECORD_POINTER(strcpy, to), from)
#define dbgmalloc_strncpy(to, from, size) dbgmalloc_strncpy(DBGMALLOC_RECORD_POINTER(strncpy, to), from, size)
#define dbgmalloc_strcat(to, from) dbgmalloc_strcat(DBGMALLOC_RECORD_POINTER(strcat, to), from)
#define dbgmalloc_strncat(to, from, limit) dbgmalloc_strncat(DBGMALLOC_RECORD_POINTER(strncat, to), from, limit)
#define dbgmalloc_strchr(text, value) dbgmalloc_strchr(DBGMALLOC_RECORD_POINTER(strchr, text), value)
#define dbgmalloc_strrchr(text, value) dbgmalloc_strrchr(DBGMALLOC_RECORD_POINTER(strrchr, text), value)
#define dbgmalloc_strstr(text, substring) dbgmalloc_strstr(DBGMALLOC_RECORD_POINTER(strstr, text), substring)
#if defined DBGMALLOC_CHECKS_STDIO
#define dbgmalloc_puts(text) dbgmalloc_puts(DBGMALLOC_RECORD_POINTER(puts, text))
#define dbgmalloc_fputs(text, stream) dbgmalloc_fputs(DBGMALLOC_RECORD_POINTER(fputs, text), stream)
#define dbgmalloc_fgets(to, size, stream) dbgmalloc_fgets(DBGMALLOC_RECORD_POINTER(fgets, to), size, stream)
#define dbgmalloc_fread(to, size, count, stream) dbgmalloc_fread(DBGMALLOC_RECORD_POINTER(fread, to), size, count, stream)
#define dbgmalloc_fwrite(from, size, count, stream) dbgmalloc_fwrite(DBGMALLOC_RECORD_POINTER(fwrite, from), size, count, stream)
#endif
#endif
/* clang-format on */
