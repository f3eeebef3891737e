/* Calls every function that is redirected on macOS, FreeBSD and NetBSD. It is linked but not run.
   The operands are volatile, so that the compiler cannot fold a call. */
#define _GNU_SOURCE 1
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wchar.h>
#ifdef __APPLE__
#include <malloc/malloc.h>
#endif

/* Not every system declares these. */
#ifdef __APPLE__
void *reallocarray(void *, size_t, size_t);
#endif
wchar_t *wcpcpy(wchar_t *, const wchar_t *);
wchar_t *wcpncpy(wchar_t *, const wchar_t *, size_t);
void *memalign(size_t, size_t);
void free_sized(void *, size_t);
void free_aligned_sized(void *, size_t, size_t);
#ifdef __FreeBSD__
#include <malloc_np.h>
#else
size_t malloc_usable_size(void *);
#endif

#include "dbgmalloc.h"

static char *volatile text;
static wchar_t *volatile wide;
static FILE *volatile stream;
static volatile size_t size;
static volatile int number;
static volatile size_t result;

#define USE(call) (result = (size_t)(call))

static void call_allocators(void)
{
    void *block;
    char *line = text;
    size_t line_size = size;

    USE(malloc(size));
    USE(calloc(size, size));
    USE(realloc(text, size));
    USE(reallocarray(text, size, size));
    USE(aligned_alloc(size, size));
    USE(memalign(size, size));
    USE(valloc(size));
    USE(posix_memalign(&block, size, size));
    USE(malloc_usable_size(text));
    USE(strdup(text));
    USE(strndup(text, size));
    USE(wcsdup(wide));
    USE(asprintf(&line, text, number));
    USE(realpath(text, NULL));
    USE(getcwd(text, size));
    USE(getline(&line, &line_size, stream));
    USE(getdelim(&line, &line_size, number, stream));
    free(text);
    free_sized(text, size);
    free_aligned_sized(text, size, size);
#if defined __APPLE__ || defined __FreeBSD__
    USE(reallocf(text, size));
#endif
#ifdef __APPLE__
    USE(malloc_size(text));
#endif
#ifdef __NetBSD__
    USE(reallocarr(&block, size, size));
#endif
}

static void call_string_functions(void)
{
    char *state = text;

    USE(memcpy(text, text, size));
    USE(memmove(text, text, size));
    USE(memcmp(text, text, size));
    USE(bcmp(text, text, size));
    USE(strncpy(text, text, size));
    USE(stpncpy(text, text, size));
    USE(strncat(text, text, size));
    USE(strncmp(text, text, size));
    USE(strncasecmp(text, text, size));
    USE(strxfrm(text, text, size));
    USE(memset(text, number, size));
    USE(memchr(text, number, size));
    USE(memccpy(text, text, number, size));
    USE(strlen(text));
    USE(strnlen(text, size));
    USE(strcpy(text, text));
    USE(stpcpy(text, text));
    USE(strcat(text, text));
    USE(strcmp(text, text));
    USE(strcasecmp(text, text));
    USE(strcoll(text, text));
    USE(strspn(text, text));
    USE(strcspn(text, text));
    USE(strstr(text, text));
    USE(strpbrk(text, text));
    USE(strtok(text, text));
    USE(strchr(text, number));
    USE(strrchr(text, number));
    USE(strtok_r(text, text, &state));
    USE(strsep(&state, text));
    bcopy(text, text, size);
    bzero(text, size);
#ifndef __linux__
    USE(strlcpy(text, text, size));
    USE(strlcat(text, text, size));
    USE(wcslcpy(wide, wide, size));
    USE(wcslcat(wide, wide, size));
#endif
#if defined __FreeBSD__ && __FreeBSD__ >= 15
    USE(memset_explicit(text, number, size));
#endif
}

static void call_wide_functions(void)
{
    wchar_t *state = wide;

    USE(wmemcpy(wide, wide, size));
    USE(wmemmove(wide, wide, size));
    USE(wmemcmp(wide, wide, size));
    USE(wcsncpy(wide, wide, size));
    USE(wcpncpy(wide, wide, size));
    USE(wcsncat(wide, wide, size));
    USE(wcsncmp(wide, wide, size));
    USE(wcsncasecmp(wide, wide, size));
    USE(wcsxfrm(wide, wide, size));
    USE(wmemset(wide, number, size));
    USE(wmemchr(wide, number, size));
    USE(wcslen(wide));
    USE(wcsnlen(wide, size));
    USE(wcscpy(wide, wide));
    USE(wcpcpy(wide, wide));
    USE(wcscat(wide, wide));
    USE(wcscmp(wide, wide));
    USE(wcscasecmp(wide, wide));
    USE(wcscoll(wide, wide));
    USE(wcsspn(wide, wide));
    USE(wcscspn(wide, wide));
    USE(wcsstr(wide, wide));
    USE(wcspbrk(wide, wide));
    USE(wcschr(wide, number));
    USE(wcsrchr(wide, number));
    USE(wcstok(wide, wide, &state));
}

static void call_formatting_functions(const char *format, ...)
{
    char *output;
    va_list arguments;

    va_start(arguments, format);
    USE(printf(format, number));
    USE(fprintf(stream, format, number));
    USE(dprintf(number, format, number));
    USE(sprintf(text, format, number));
    USE(snprintf(text, size, format, number));
    USE(wprintf(wide, number));
    USE(fwprintf(stream, wide, number));
    USE(swprintf(wide, size, wide, number));
    USE(vprintf(format, arguments));
    USE(vfprintf(stream, format, arguments));
    USE(vdprintf(number, format, arguments));
    USE(vsprintf(text, format, arguments));
    USE(vsnprintf(text, size, format, arguments));
    USE(vwprintf(wide, arguments));
    USE(vfwprintf(stream, wide, arguments));
    USE(vswprintf(wide, size, wide, arguments));
    USE(vasprintf(&output, format, arguments));
    va_end(arguments);
}

static void call_io_functions(void)
{
    USE(puts(text));
    USE(fputs(text, stream));
    USE(fputws(wide, stream));
    USE(fgets(text, number, stream));
    USE(fgetws(wide, number, stream));
    USE(fread(text, size, size, stream));
    USE(fwrite(text, size, size, stream));
    USE(read(number, text, size));
    USE(write(number, text, size));
    USE(pread(number, text, size, number));
    USE(pwrite(number, text, size, number));
    USE(recv(number, text, size, number));
    USE(send(number, text, size, number));
    USE(recvfrom(number, text, size, number, NULL, NULL));
    USE(sendto(number, text, size, number, NULL, 0));
    USE(sigaction(number, NULL, NULL));
    USE(signal(number, SIG_DFL));
}

int main(void)
{
    call_allocators();
    call_string_functions();
    call_wide_functions();
    call_formatting_functions(text);
    call_io_functions();
    return 0;
}
