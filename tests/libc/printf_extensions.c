/*
 * The arguments of printf are checked after each conversion that the running libc implements. A
 * conversion that it does not implement consumes no argument, and must not cause a finding.
 *
 * @needs posix
 * @options on_error=continue,exitcode=0,stack=0
 */
#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char output[128];
static char *freed_string;

static void discard_report(const char *text, size_t length, void *context)
{
    (void)text, (void)length, (void)context;
}

/* Formats into `output`. Returns 1 if a finding stopped the call. Unlike a failure in libc, that
   leaves errno unchanged. */
static int is_rejected(const char *format, ...)
{
    va_list arguments;
    int length;

    errno = 0;
    output[0] = '\0';
    va_start(arguments, format);
    length = vsnprintf(output, sizeof output, format, arguments);
    va_end(arguments);
    return length < 0 && errno == 0;
}

/* `conversion` prints `value` as `expected` where libc implements it. */
#define CHECK_CONVERSION(conversion, value, expected)                                              \
    do {                                                                                           \
        REQUIRE(!is_rejected("%" conversion, value));                                              \
        if (strcmp(output, expected) == 0) {                                                       \
            REQUIRE(!is_rejected("%" conversion "%s", value, "text"));                             \
            REQUIRE(is_rejected("%" conversion "%s", value, freed_string));                        \
            REQUIRE(is_rejected("%2$s%1$" conversion, value, freed_string));                       \
        } else {                                                                                   \
            REQUIRE(!is_rejected("%" conversion "%s", "text", freed_string));                      \
        }                                                                                          \
    } while (0)

/* `conversion` stores exactly one `type`. */
#define CHECK_COUNT(conversion, type)                                                              \
    do {                                                                                           \
        char *block = malloc(2 * sizeof(type));                                                    \
                                                                                                   \
        REQUIRE(!is_rejected("%" conversion, block + sizeof(type)));                               \
        REQUIRE(is_rejected("%" conversion, block + sizeof(type) + 1));                            \
        free(block);                                                                               \
    } while (0)

static void check_integer_conversions(void)
{
    CHECK_CONVERSION("b", 5U, "101");
    CHECK_CONVERSION("#B", 5U, "0B101");
    CHECK_CONVERSION("hhb", 5U, "101");
    CHECK_CONVERSION("05llb", 5ULL, "00101");
    CHECK_CONVERSION("D", -5L, "-5");
    CHECK_CONVERSION("O", 9L, "11");
    CHECK_CONVERSION("U", 9L, "9");
}

static void check_bit_widths(void)
{
    CHECK_CONVERSION("w8d", (int8_t)-5, "-5");
    CHECK_CONVERSION("w16x", (uint16_t)255, "ff");
    CHECK_CONVERSION("w32b", (uint32_t)5, "101");
    CHECK_CONVERSION("w64i", (int64_t)-5, "-5");
    CHECK_CONVERSION("wf8u", (uint_fast8_t)5, "5");
    CHECK_CONVERSION("wf16o", (uint_fast16_t)9, "11");
    CHECK_CONVERSION("wf32X", (uint_fast32_t)255, "FF");
    CHECK_CONVERSION("wf64d", (int_fast64_t)-5, "-5");
    CHECK_CONVERSION("w7d", 5, "5");
}

static void check_count_sizes(void)
{
    CHECK_COUNT("w8n", int8_t);
    CHECK_COUNT("w16n", int16_t);
    CHECK_COUNT("w32n", int32_t);
    CHECK_COUNT("w64n", int64_t);
    CHECK_COUNT("wf8n", int_fast8_t);
    CHECK_COUNT("wf16n", int_fast16_t);
    CHECK_COUNT("wf32n", int_fast32_t);
    CHECK_COUNT("wf64n", int_fast64_t);
}

#ifdef __GLIBC__

#include <printf.h>

static int print_bytes(FILE *stream, const struct printf_info *info, const void *const *arguments)
{
    (void)info;
    return fprintf(stream, "%.*s", *(const int *)arguments[1], *(char *const *)arguments[0]);
}

static int get_bytes_types(const struct printf_info *info, size_t count, int *types, int *sizes)
{
    (void)info, (void)sizes;
    if (count > 0)
        types[0] = PA_POINTER;
    if (count > 1)
        types[1] = PA_INT;
    return 2;
}

/* A program's own %b takes a pointer and a length here. */
static void check_glibc_extensions(void)
{
    REQUIRE(is_rejected("%llg%s", 1.5L, freed_string));
    REQUIRE(!is_rejected("%qg%s", 1.5L, "x") && strcmp(output, "1.5x") == 0);
    REQUIRE(register_printf_specifier('b', print_bytes, get_bytes_types) == 0);
    REQUIRE(!is_rejected("%b%s", "abcdef", 3, "x") && strcmp(output, "abcx") == 0);
}

#endif

int main(void)
{
    freed_string = strdup("freed");
    free(freed_string);
    dbgmalloc_set_output(discard_report, NULL);
    check_integer_conversions();
    check_bit_widths();
    if (!is_rejected("%w32d", 5) && strcmp(output, "5") == 0)
        check_count_sizes();
#ifdef __GLIBC__
    check_glibc_extensions();
#endif
    return 0;
}
