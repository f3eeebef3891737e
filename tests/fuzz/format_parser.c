/*
 * Fuzzes the printf-format parser, with libc's printf as the oracle.
 *
 * The parser must process any bytes, as a narrow or a wide format, without an invalid access. A
 * format that it accepts is then passed to vsnprintf. Only the arguments that the parser identified
 * as pointers point to accessible memory, so vsnprintf crashes if libc interprets the format
 * differently.
 */
#include "internal/libc/format_parser.c"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <wchar.h>

#define MAX_FORMAT_LENGTH 100
#define PAGE_BYTES 4096

/* There are more arguments than format characters. Each argument points into a separate page if it
   is read as a pointer, and equals 2 if it is read as an int. */
#define ARGUMENT(n) (pages + (size_t)(n) * (1ULL << 32) + 2)
#define FOUR(n) ARGUMENT(n), ARGUMENT((n) + 1), ARGUMENT((n) + 2), ARGUMENT((n) + 3)
#define SIXTEEN(n) FOUR(n), FOUR((n) + 4), FOUR((n) + 8), FOUR((n) + 12)
#define SIXTY_FOUR(n) SIXTEEN(n), SIXTEEN((n) + 16), SIXTEEN((n) + 32), SIXTEEN((n) + 48)
#define ARGUMENT_COUNT 256

static char *pages;
static char *accessible_pages[ARGUMENT_COUNT];
static size_t accessible_count;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Makes the page of `access->pointer` accessible, and stores an empty string there. */
static int unprotect_page(const struct format_access *access, void *context)
{
    char *page = (char *)access->pointer - 2;

    (void)context;
    if ((size_t)(page - pages) >> 32 >= ARGUMENT_COUNT || (uintptr_t)page % (1ULL << 32) != 0)
        abort();
    mprotect(page, PAGE_BYTES, PROT_READ | PROT_WRITE);
    memset(page, 0, 32);
    accessible_pages[accessible_count++] = page;
    return !access->is_write || access->size <= 8;
}

/* Returns 0 if `format` has a number of more than three digits. libc takes seconds for a huge
   width, which adds no coverage. */
static int has_only_small_numbers(const char *format)
{
    for (; *format != '\0'; format++)
        if (strspn(format, "0123456789") > 3)
            return 0;
    return 1;
}

static void check_format(const char *format, const wchar_t *wide, ...)
{
    struct format_visitor narrow_visitor = {format, 1, unprotect_page, NULL};
    struct format_visitor wide_visitor = {wide, sizeof *wide, unprotect_page, NULL};
    enum format_result result;
    va_list arguments;
    size_t access_count;

    va_start(arguments, wide);
    result = format_visit_accesses(&narrow_visitor, arguments);
    access_count = accessible_count;
    if (format_visit_accesses(&wide_visitor, arguments) != result ||
        accessible_count != 2 * access_count ||
        memcmp(accessible_pages, accessible_pages + access_count,
               access_count * sizeof *accessible_pages) != 0)
        abort();
    if (result == FORMAT_COMPLETE && has_only_small_numbers(format) && strpbrk(format, "L") == NULL)
        vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    for (accessible_count = 0; access_count > 0; access_count--)
        mprotect(accessible_pages[access_count - 1], PAGE_BYTES, PROT_NONE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t length = size < MAX_FORMAT_LENGTH ? size : MAX_FORMAT_LENGTH;
    char *format = calloc(length + 1, 1);
    wchar_t *wide = calloc(length + 1, sizeof *wide);

    if (pages == NULL) {
        pages = mmap(NULL, (ARGUMENT_COUNT + 1ULL) << 32, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        pages += (0 - (uintptr_t)pages) % (1ULL << 32);
    }
    /* A wide character outside ASCII may have any ASCII character as its low byte. */
    for (size_t i = 0; i < length; i++) {
        format[i] = (char)data[i];
        wide[i] = data[i] < 0x80 ? data[i] : data[i] + 0x80;
    }
    check_format(format, wide, SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128), SIXTY_FOUR(192),
                 SIXTY_FOUR(0), SIXTY_FOUR(0), SIXTY_FOUR(0), SIXTY_FOUR(0), SIXTY_FOUR(0));
    free(wide);
    free(format);
    return 0;
}
