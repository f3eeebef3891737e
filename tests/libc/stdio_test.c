/*
 * Tests the checks in the printf family, the stream functions and the descriptor functions.
 *
 * @needs gnu
 * @flags -fno-builtin -Wno-format
 */
#define _GNU_SOURCE 1
#include <errno.h>
#include <locale.h>
#include <stdarg.h>
#include <stdint.h>
#include <sys/socket.h>
#include <unistd.h>

#include "findings.h"

static char line[2048];

#define ASSERT_PRINTS(expected, ...)                                                               \
    SILENT(snprintf(line, sizeof line, __VA_ARGS__) >= 0 && strcmp(line, expected) == 0)

START_TEST(test_destination_overflow_is_reported)
{
    char *four = BLOCK(4);
    char *large = BLOCK(1000);
    wchar_t *wide = BLOCK(4 * sizeof *wide);

    SILENT(sprintf(four, "%d", 123) == 3 && strcmp(four, "123") == 0);
    OVERFLOWS("sprintf writes 1 byte just past", sprintf(four, "%d", 4567));
    OVERFLOWS("snprintf writes 1 byte just past", snprintf(four, opaque_size(5), "%d", 456789));
    SILENT(strcmp(four, "123") == 0);
    SILENT(snprintf(four, opaque_size(4), "%d", 456789) == 6 && strcmp(four, "456") == 0);
    SILENT(snprintf(four, opaque_size(100), "%d", 789) == 3 && strcmp(four, "789") == 0);
    SILENT(snprintf(NULL, 0, "%s", four) == 3 && snprintf(four + 4, opaque_size(0), "x") == 1);
    SILENT(sprintf(large, "%999d", 7) == 999 && large[998] == '7' && large[999] == '\0');
    OVERFLOWS("sprintf writes 1 byte", sprintf(large, "%1000d", 7));

    SILENT(swprintf(wide, opaque_size(100), L"%d", 123) == 3 && wcscmp(wide, L"123") == 0);
    OVERFLOWS("swprintf writes 4 bytes just past",
              swprintf(wide, opaque_size(100), L"%ls", L"abcd"));
    OVERFLOWS("swprintf writes 4 bytes just past", swprintf(wide, opaque_size(5), L"%d", 456789));
    SILENT(wcscmp(wide, L"123") == 0 && swprintf(wide, opaque_size(4), L"%d", 456789) < 0);
    free(opaque(four));
    FINDS("use-after-free", "sprintf writes 2 bytes", sprintf(four, "%d", 1));
}
END_TEST

START_TEST(test_overlapping_argument_is_reported)
{
    char *text = STRING("ab\0.....xy");

    FINDS("overlap", "sprintf", sprintf(text, "%s!", (char *)opaque(text)));
    FINDS("overlap", "snprintf", snprintf(text, 11, "%s%7d", (char *)opaque(text + 8), 1));
    SILENT(sprintf(text + 3, "%s", (char *)opaque(text)) == 2);
    SILENT(snprintf(text, 11, "%s", (char *)opaque(text + 8)) == 2 && strcmp(text, "xy") == 0);
    SILENT(sprintf(text + 2, "%.2s", (char *)opaque(text)) == 2 && strcmp(text, "xyxy") == 0);
}
END_TEST

START_TEST(test_precision_limits_read_length)
{
    char *four = UNTERMINATED("abcd");
    wchar_t *two = UNTERMINATED(L"\xe9z");
    wchar_t wide[8];

    ASSERT_PRINTS("abcd", "%.4s", four);
    ASSERT_PRINTS("  abcd|", "%*.*s|%.s", 6, 4, four, four + 4);
    OVERFLOWS("snprintf reads", snprintf(line, 9, "%.5s", four));
    OVERFLOWS("snprintf reads", snprintf(line, 9, "%.*s", -4, four));
    OVERFLOWS("snprintf reads", snprintf(line, 9, "%4s", four));
    OVERFLOWS("snprintf reads", snprintf(line, 9, four, 0));
    SILENT(swprintf(wide, 8, L"%.4s", four) == 4 && swprintf(wide, 8, L"%.2ls", two) == 2);
    OVERFLOWS("swprintf reads", swprintf(wide, 8, L"%.3ls", two));
    OVERFLOWS("swprintf reads", swprintf(wide, 8, L"%s", four));

    ck_assert(setlocale(LC_CTYPE, "C.UTF-8") != NULL);
    ASSERT_PRINTS("\xc3\xa9z", "%.3ls", two);
    OVERFLOWS("snprintf reads", snprintf(line, 9, "%.4ls", two));
    OVERFLOWS("snprintf reads", snprintf(line, 9, "%S", two));
}
END_TEST

#define EVERY_TYPE "%hhd %hu %ld %lld %jd %zu %td %c %lc %.0f %.0Lf %#x %+05d %% %p %s"
#define EVERY_VALUE                                                                                \
    1, 2, 3L, 4LL, (intmax_t)5, (size_t)6, (ptrdiff_t)7, '8', (wint_t)'9', 10.0, 11.0L, 12, 13,    \
        (void *)16

START_TEST(test_string_checked_after_every_argument_type)
{
    char *terminated = STRING("ok");
    char *unterminated = UNTERMINATED("no");

    ASSERT_PRINTS("1 2 3 4 5 6 7 8 9 10 11 0xc +0013 % 0x10 ok", EVERY_TYPE, EVERY_VALUE,
                  terminated);
    OVERFLOWS("snprintf reads", snprintf(line, 99, EVERY_TYPE, EVERY_VALUE, unterminated));
    OVERFLOWS("snprintf reads", snprintf(line, 99, "%m %s", unterminated));
    ASSERT_PRINTS("no 1.5 ok", "%4$.*2$s %1$.1Lf %3$s", 1.5L, 2, terminated, unterminated);
    OVERFLOWS("snprintf reads",
              snprintf(line, 99, "%% %4$.*2$s %1$Lf %3$s", 1.5L, 3, terminated, unterminated));
    ASSERT_PRINTS("(null)", "%s", (char *)opaque(NULL));
    errno = EDOM;
    SILENT(snprintf(line, 99, "%s %m", terminated) > 0 && strcmp(line + 3, strerror(EDOM)) == 0);
}
END_TEST

START_TEST(test_percent_n_checked_at_its_width)
{
    short *small = BLOCK(sizeof *small);

    ASSERT_PRINTS("abc", "abc%hn", small);
    SILENT(*small == 3);
    OVERFLOWS("snprintf writes 2 bytes", snprintf(line, 9, "%n", small));
    OVERFLOWS("snprintf writes 6 bytes", snprintf(line, 9, "%lln", small));
}
END_TEST

START_TEST(test_unsupported_format_is_passed_to_libc)
{
    char *unterminated = UNTERMINATED("no");

    snprintf(line, sizeof line, "%y%.0s", unterminated);
    snprintf(line, sizeof line, "%2$.0s", 0, unterminated);
    SILENT(1);
    snprintf(line, sizeof line, "%257$y");
    SILENT(1);
    snprintf(line, sizeof line, "%257$.0d");
    ck_assert(findings_consume("snprintf: positional argument index exceeds 256",
                               "arguments not checked"));
}
END_TEST

static void check_va_list_functions(FILE *file, int faulty, ...)
{
    wchar_t wide[8];
    va_list values;
    char *allocated;

#define CHECK_VA_LIST_CALL(name, ...)                                                              \
    va_start(values, faulty);                                                                      \
    if (faulty)                                                                                    \
        OVERFLOWS(#name " reads", name(__VA_ARGS__, values));                                      \
    else                                                                                           \
        SILENT(name(__VA_ARGS__, values) == 0);                                                    \
    va_end(values)

    CHECK_VA_LIST_CALL(vprintf, "%s");
    CHECK_VA_LIST_CALL(vfprintf, stderr, "%s");
    CHECK_VA_LIST_CALL(vdprintf, fileno(file), "%s");
    CHECK_VA_LIST_CALL(vsprintf, line, "%s");
    CHECK_VA_LIST_CALL(vsnprintf, line, sizeof line, "%s");
    CHECK_VA_LIST_CALL(vasprintf, &allocated, "%s");
    CHECK_VA_LIST_CALL(vswprintf, wide, 8, L"%s");
    CHECK_VA_LIST_CALL(vfwprintf, file, L"%s");
}

static int print_wide(const wchar_t *format, ...)
{
    va_list values;
    int result;

    va_start(values, format);
    result = vwprintf(format, values);
    va_end(values);
    return result;
}

START_TEST(test_every_output_function_checks_strings)
{
    char *unterminated = UNTERMINATED("no");
    wchar_t *wide = UNTERMINATED(L"no");
    FILE *file = tmpfile();
    char *allocated;

    check_va_list_functions(file, 0, STRING(""));
    check_va_list_functions(file, 1, unterminated);
    OVERFLOWS("printf reads", printf("%s", unterminated));
    OVERFLOWS("fprintf reads", fprintf(file, "%s", unterminated));
    OVERFLOWS("dprintf reads", dprintf(fileno(file), "%s", unterminated));
    OVERFLOWS("asprintf reads", asprintf(&allocated, "%s", unterminated));
    OVERFLOWS("wprintf reads", wprintf(L"%ls", wide));
    OVERFLOWS("vwprintf reads", print_wide(wide));
    OVERFLOWS("fwprintf reads", fwprintf(file, L"%ls", wide));
    OVERFLOWS("puts reads", puts(unterminated));
    OVERFLOWS("fputs reads", fputs(unterminated, file));
    OVERFLOWS("fputs_unlocked reads", fputs_unlocked(unterminated, file));
    OVERFLOWS("fputws reads", fputws(wide, file));
}
END_TEST

START_TEST(test_stream_call_bounds)
{
    char *four = STRING("ab\n");
    wchar_t *wide = STRING(L"w\n");
    FILE *file = tmpfile();

    SILENT(fputs(four, file) >= 0 && fputs_unlocked(four, file) >= 0);
    SILENT(fwrite(four, 2, opaque_size(2), file) == 2 && (fwrite_unlocked)(four, 4, 1, file) == 1);
    OVERFLOWS("fwrite reads 2 bytes", fwrite(four, 2, opaque_size(3), file));
    OVERFLOWS("fwrite_unlocked reads 1 byte", (fwrite_unlocked)(four, 1, opaque_size(5), file));
    rewind(file);
    OVERFLOWS("fgets writes 1 byte", fgets(four, (int)opaque_size(5), file));
    OVERFLOWS("fgets_unlocked writes 1 byte", fgets_unlocked(four, (int)opaque_size(5), file));
    OVERFLOWS("fread writes 1 byte", fread(four, 1, opaque_size(5), file));
    OVERFLOWS("fread writes", fread(four, 2, opaque_size(SIZE_MAX / 2 + 2), file));
    OVERFLOWS("fread_unlocked writes 1 byte", (fread_unlocked)(four, 5, opaque_size(1), file));
    SILENT(fgets(four, 4, file) == four && fgets_unlocked(four, 4, file) == four);
    SILENT(fread(four, 4, 1, file) == 1 && (fread_unlocked)(four, 1, 4, file) == 4);
    SILENT(strcmp(four, "ab\n") == 0 && fgets(four, 4, file) == NULL);

    file = tmpfile();
    SILENT(fputws(wide, file) >= 0 && fwprintf(file, L"%ls", wide) == 2);
    rewind(file);
    OVERFLOWS("fgetws writes 4 bytes", fgetws(wide, (int)opaque_size(4), file));
    SILENT(fgetws(wide, 3, file) == wide && wcscmp(wide, L"w\n") == 0);
}
END_TEST

START_TEST(test_descriptor_call_bounds)
{
    char *four = STRING("abc");
    int file = fileno(tmpfile());
    int pair[2];

    SILENT(write(file, four, 4) == 4 && pwrite(file, four, 4, 1) == 4);
    OVERFLOWS("write reads 1 byte", write(file, four, opaque_size(5)));
    OVERFLOWS("reads 1 byte", pwrite(file, four, opaque_size(5), 0));
    OVERFLOWS("read writes 1 byte", read(file, four, opaque_size(5)));
    OVERFLOWS("writes 1 byte", pread(file, four, opaque_size(5), 0));
    SILENT(errno == EFAULT && read(file, four, 4) == 1 && pread(file, four, 4, 0) == 4);
    SILENT(memcmp(four, "aabc", opaque_size(4)) == 0);
#ifdef __GLIBC__
    OVERFLOWS("pwrite64 reads 1 byte", pwrite64(file, four, opaque_size(5), 0));
    OVERFLOWS("pread64 writes 1 byte", pread64(file, four, opaque_size(5), 0));
    SILENT(pwrite64(file, four, 4, 2) == 4 && pread64(file, four, 4, 3) == 3);
#endif

    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_DGRAM, 0, pair), 0);
    SILENT(send(pair[0], four, 4, 0) == 4 && sendto(pair[0], "longer", 6, 0, NULL, 0) == 6);
    OVERFLOWS("send reads 1 byte", send(pair[0], four, opaque_size(5), 0));
    OVERFLOWS("sendto reads 1 byte", sendto(pair[0], four, opaque_size(5), 0, NULL, 0));
    OVERFLOWS("recv writes 1 byte", recv(pair[1], four, opaque_size(5), 0));
    OVERFLOWS("recvfrom writes 1 byte", recvfrom(pair[1], four, opaque_size(5), 0, NULL, NULL));
    SILENT(recv(pair[1], four, 4, 0) == 4 && recvfrom(pair[1], four, 4, MSG_TRUNC, 0, 0) == 6);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *tests[] = {test_destination_overflow_is_reported,
                            test_overlapping_argument_is_reported,
                            test_precision_limits_read_length,
                            test_string_checked_after_every_argument_type,
                            test_percent_n_checked_at_its_width,
                            test_unsupported_format_is_passed_to_libc,
                            test_every_output_function_checks_strings,
                            test_stream_call_bounds,
                            test_descriptor_call_bounds,
                            NULL};

    return findings_suite("stdio", tests);
}
