/*
 * Each memory and string function may access up to the last byte of a block, and is reported when
 * it accesses one byte more.
 *
 * @needs gnu
 * @flags -fno-builtin
 */
#define _GNU_SOURCE 1
#include <strings.h>

#include "findings.h"

START_TEST(test_memory_write_bounds)
{
    char *four = BLOCK(4);
    char *end = four + 4;

    SILENT(memset(four, 'x', opaque_size(4)) == four && memset(end, 0, opaque_size(0)) == end);
    OVERFLOWS("memset writes 1 byte just past", memset(four, 0, opaque_size(5)));
    OVERFLOWS("memset writes", memset(four, 0, opaque_size((size_t)-1)));
    OVERFLOWS("memcpy writes 1 byte just past", memcpy(four, "abcde", opaque_size(5)));
    OVERFLOWS("memmove writes 1 byte", memmove(four, "abcde", opaque_size(5)));
    OVERFLOWS("mempcpy writes 1 byte", mempcpy(four, "abcde", opaque_size(5)));
    OVERFLOWS("memccpy writes 1 byte", memccpy(four, "abcdef", 'e', opaque_size(6)));
    OVERFLOWS("bcopy writes 1 byte", (bcopy("abcde", four, opaque_size(5)), 0));
    OVERFLOWS("bzero writes 1 byte", (bzero(four, opaque_size(5)), 0));
    OVERFLOWS("explicit_bzero writes 1 byte", (explicit_bzero(four, opaque_size(5)), 0));
    SILENT(memcmp(four, "xxxx", opaque_size(4)) == 0 && dbgmalloc_check() == 0);

    SILENT(memcpy(four, "abcd", opaque_size(4)) == four &&
           mempcpy(four, "ab", opaque_size(2)) == four + 2);
    SILENT(memmove(four + 1, four, opaque_size(3)) && memcmp(four, "aabc", opaque_size(4)) == 0);
    SILENT(memccpy(four, "wxyz!", 'z', opaque_size(100)) == end && four[3] == 'z');
    SILENT(memccpy(four, "1234", '!', opaque_size(4)) == NULL && four[3] == '4');
    SILENT((bcopy("pq", four, opaque_size(2)), bzero(four + 2, opaque_size(1)),
            strcmp(four, "pq") == 0));
    SILENT((explicit_bzero(four, opaque_size(4)), four[0] == 0 && four[3] == 0));
}
END_TEST

START_TEST(test_memory_read_bounds)
{
    char *four = UNTERMINATED("abcd");
    char copy[8];

    SILENT(memcmp(four, "abce", opaque_size(4)) < 0 && bcmp("abcd", four, opaque_size(4)) == 0);
    SILENT(memchr(four, 'd', opaque_size(1000)) == four + 3 &&
           memchr(four, 'e', opaque_size(4)) == NULL);
    SILENT(memrchr(four, 'a', opaque_size(4)) == four && memmem(four, 4, "cd", 2) == four + 2);
    SILENT(memccpy(copy, four, 'd', opaque_size(8)) == copy + 4);
    OVERFLOWS("memcpy reads 1 byte just past", memcpy(copy, four, opaque_size(5)));
    OVERFLOWS("memmove reads 1 byte", memmove(copy, four, opaque_size(5)));
    OVERFLOWS("memccpy reads", memccpy(copy, four, 'e', opaque_size(5)));
    OVERFLOWS("memcmp reads 1 byte", memcmp(four, "zzzzz", opaque_size(5)));
    OVERFLOWS("bcmp reads 1 byte", bcmp("zzzzz", four, opaque_size(5)));
    OVERFLOWS("memchr reads 1 byte", memchr(four, 'e', opaque_size(5)));
    OVERFLOWS("memrchr reads 1 byte", memrchr(four, 'a', opaque_size(5)));
    OVERFLOWS("memmem reads 1 byte", memmem(four, opaque_size(5), "e", 1));
    OVERFLOWS("memmem reads 1 byte", memmem("abcdefg", 7, four, opaque_size(5)));
}
END_TEST

START_TEST(test_short_memcmp_orders_by_first_difference)
{
    static const unsigned char pairs[][2] = {{0, 1}, {'a', 'z'}, {0x7f, 0x80}, {0x90, 0xfe}};
    unsigned char stack_buffer[80];

    for (size_t length = 1; length < sizeof stack_buffer; length++) {
        unsigned char *block = BLOCK(length);

        for (size_t index = 0; index < length * 4; index++) {
            memset(stack_buffer, 'm', sizeof stack_buffer);
            memset(block, 'm', length);
            SILENT(memcmp(block, stack_buffer, length) == 0);
            memset(block + index / 4, 0xff, length - index / 4);
            block[index / 4] = pairs[index % 4][0];
            stack_buffer[index / 4] = pairs[index % 4][1];
            SILENT(memcmp(block, stack_buffer, length) < 0 &&
                   memcmp(stack_buffer, block, length) > 0);
            SILENT(memcmp(block, stack_buffer, index / 4) == 0 &&
                   bcmp(block, stack_buffer, length) != 0);
        }
    }
}
END_TEST

START_TEST(test_memmove_checks_source_and_destination)
{
    char *lower = memset(BLOCK(40), 0, 40);
    char *upper = memset(BLOCK(40), 0, 40);
    char *large = memset(BLOCK(100000), 0, 100000);

    SILENT(memmove(lower + 1, lower, opaque_size(39)) &&
           memmove(lower, lower + 1, opaque_size(39)));
    SILENT(memmove(lower, upper, opaque_size(40)) && memmove(upper, lower, opaque_size(40)));
    OVERFLOWS("memmove writes 1 byte just past", memmove(lower + 1, lower, opaque_size(40)));
    OVERFLOWS("memmove reads 1 byte just past", memmove(lower, lower + 1, opaque_size(40)));
    OVERFLOWS("memmove writes 1 byte just past", memmove(upper + 1, lower, opaque_size(40)));
    OVERFLOWS("memmove reads 1 byte just past", memmove(upper, lower + 1, opaque_size(40)));
    OVERFLOWS("memmove writes 1 byte just past", memmove(large + 2, large, opaque_size(99999)));
    FINDS("heap-underflow", "memmove writes 1 byte", memmove(upper - 1, upper, opaque_size(9)));
}
END_TEST

START_TEST(test_string_copy_bounds)
{
    char *four = BLOCK(4);

    SILENT(strcpy(four, opaque("abc")) == four && stpcpy(four, opaque("xyz")) == four + 3);
    OVERFLOWS("strcpy writes 1 byte just past", strcpy(four, opaque("abcd")));
    OVERFLOWS("stpcpy writes 1 byte", stpcpy(four, opaque("abcd")));
    OVERFLOWS("strncpy writes 1 byte", strncpy(four, "a", opaque_size(5)));
    OVERFLOWS("stpncpy writes 1 byte", stpncpy(four, "a", opaque_size(5)));
    OVERFLOWS("strcat writes 1 byte", strcat(four, opaque("!")));
    OVERFLOWS("strncat writes 1 byte", strncat(four, "!?", opaque_size(1)));
    OVERFLOWS("strxfrm writes 1 byte", strxfrm(four, "abcd", opaque_size(100)));
    SILENT(strcmp(four, "xyz") == 0);

    SILENT(strncpy(four, opaque("abcdef"), opaque_size(4)) == four && four[3] == 'd');
    SILENT(stpncpy(four, "a", opaque_size(4)) == four + 1 &&
           memcmp(four, "a\0\0", opaque_size(4)) == 0);
    SILENT(strcat(four, opaque("b")) == four &&
           strncat(four, UNTERMINATED("c"), opaque_size(1)) == four);
    SILENT(strncat(four, "", opaque_size(100)) == four && strcmp(four, "abc") == 0);
    SILENT(strxfrm(four, "pqr", opaque_size(100)) == 3 && strcmp(four, "pqr") == 0);
    SILENT(strxfrm(four, "longer", opaque_size(4)) == 6 && strxfrm(NULL, STRING("ab"), 0) == 2);
}
END_TEST

START_TEST(test_bounded_read_needs_no_terminator)
{
    char *four = UNTERMINATED("ab,d");
    char copy[8];

    SILENT(strnlen(four, opaque_size(4)) == 4 && strncpy(copy, four, opaque_size(4)) == copy);
    SILENT(strncmp(four, "ab,de", opaque_size(4)) == 0 &&
           strncmp(four, "ab,e", opaque_size(100)) < 0);
    SILENT(strncasecmp("AB,DE", four, opaque_size(4)) == 0 && strcasecmp(four, "AB,") > 0);
    SILENT(strcmp(four, "ab,c") > 0 && strncmp(four + 4, "", opaque_size(0)) == 0);
    SILENT(strchr(four, 'd') == four + 3 && strchrnul(four, 'd') == four + 3);
    SILENT(strstr(four, ",d") == four + 2 && strcasestr(four, ",D") == four + 2);
    SILENT(strspn(four, "ab,") == 3 && strcspn(four, "d") == 3 && strpbrk(four, "d") == four + 3);
    SILENT(strstr(four, opaque("")) == four && strtok(four, ",") == four);
}
END_TEST

START_TEST(test_missing_terminator_is_reported)
{
    char *four = UNTERMINATED("abcd");
    char *rest = four;
    char copy[64] = "";

    OVERFLOWS("strlen reads just past the end", strlen(four));
    OVERFLOWS("no terminator", strnlen(four, opaque_size(5)));
    OVERFLOWS("strcpy reads", strcpy(copy, four));
    OVERFLOWS("strncpy reads", strncpy(copy, four, opaque_size(5)));
    OVERFLOWS("strcat reads", strcat(four, opaque("")));
    OVERFLOWS("strncat reads", strncat(copy, four, opaque_size(5)));
    OVERFLOWS("strcmp reads", strcmp(four, "abcd"));
    OVERFLOWS("strncmp reads", strncmp("abcde", four, opaque_size(5)));
    OVERFLOWS("strcasecmp reads", strcasecmp(four, "ABCD"));
    OVERFLOWS("strncasecmp reads", strncasecmp(four, "ABCDE", opaque_size(5)));
    OVERFLOWS("strcoll reads", strcoll("a", four));
    OVERFLOWS("strxfrm reads", strxfrm(copy, four, sizeof copy));
    OVERFLOWS("strchr reads", strchr(four, 'e'));
    OVERFLOWS("strchrnul reads", strchrnul(four, 'e'));
    OVERFLOWS("strrchr reads", strrchr(four, 'a'));
    OVERFLOWS("strstr reads", strstr(four, "de"));
    OVERFLOWS("strstr reads", strstr("text", four));
    OVERFLOWS("strcasestr reads", strcasestr(four, "DE"));
    OVERFLOWS("strspn reads", strspn(four, "abcd"));
    OVERFLOWS("strcspn reads", strcspn(four, "e"));
    OVERFLOWS("strpbrk reads", strpbrk(four, "ef"));
    OVERFLOWS("strtok reads", strtok(four, "a"));
    OVERFLOWS("strtok_r reads", strtok_r(four, "a", &rest));
    OVERFLOWS("strsep reads", strsep(&rest, ","));
    OVERFLOWS("strdup reads", strdup(four));
}
END_TEST

START_TEST(test_saved_token_position_is_checked)
{
    char *text = STRING(",a,b,c");
    char *other = STRING("d e");
    char *rest;

    SILENT(strtok(text, ",") == text + 1 && strtok(NULL, ",") == text + 3);
    SILENT(strtok_r(other, " ", &rest) == other);
    free(opaque(text));
    free(opaque(other));
    FINDS("use-after-free", "strtok reads", strtok(NULL, ","));
    FINDS("use-after-free", "strtok_r reads", strtok_r(NULL, " ", &rest));

    text = rest = STRING("f,g");
    SILENT(strsep(&rest, ",") == text && strsep(&rest, ",") == text + 2 && !strsep(&rest, ","));
    SILENT(strtok(text, ",") == text && strtok(NULL, ",") == NULL);
}
END_TEST

/* SIZE covers every stride of the scans for a difference and for a terminator. */
START_TEST(test_long_string_bounds)
{
    enum {
        SIZE = 5000
    };
    char *a = memset(BLOCK(SIZE), 'a', SIZE);
    char *b = memset(BLOCK(SIZE), 'a', SIZE);

    for (size_t i = 0; i < SIZE; i += i < SIZE - 100 ? 97 : 1) {
        b[i] = 'b';
        SILENT(strcmp(a, b) < 0 && memcmp(b, a, SIZE) > 0 && strchr(b, 'b') == b + i);
        b[i] = 'a';
    }
    OVERFLOWS("strcmp reads", strcmp(a, b));
    a[SIZE - 1] = '\0';
    SILENT(strchr(a, 'b') == NULL && strlen(a) == SIZE - 1);
    a[SIZE - 1] = 'a';
    OVERFLOWS("strchr reads", strchr(a, 'b'));
}
END_TEST

START_TEST(test_forbidden_overlap_is_reported)
{
    char *text = STRING("abc\0------------");
    char stack_buffer[8] = "abcdefg";

    FINDS("overlap", "memcpy source and destination overlap by 1 byte, at offset 3",
          memcpy(text + 3, text, opaque_size(4)));
    FINDS("overlap", "mempcpy", mempcpy(text, text + 3, opaque_size(4)));
    FINDS("overlap", "strcpy", strcpy(text, opaque(text + 1)));
    FINDS("overlap", "strcpy", strcpy(text + 3, opaque(text)));
    FINDS("overlap", "strncpy", strncpy(text, opaque(text + 2), opaque_size(3)));
    FINDS("overlap", "strcat", strcat(text, opaque(text)));
    FINDS("overlap", "strncat", strncat(text, opaque(text + 1), opaque_size(1)));
    SILENT(strcmp(text, "abc") == 0 && memcpy(text, opaque(text), opaque_size(8)));
    SILENT(memcpy(text + 4, text, opaque_size(4)) && strcpy(text + 4, opaque(text)));
    SILENT(strncpy(text + 2, opaque(text), opaque_size(2)) && strcmp(text, "abababc") == 0);
    SILENT(strcpy(stack_buffer, opaque(stack_buffer + 1)) && strcmp(stack_buffer, "bcdefg") == 0);
}
END_TEST

START_TEST(test_wide_write_bounds)
{
    wchar_t *four = BLOCK(4 * sizeof *four);

    SILENT(wmemset(four, L'x', opaque_size(4)) == four &&
           wmemcpy(four, L"abc", opaque_size(4)) == four);
    OVERFLOWS("wmemset writes 4 bytes just past", wmemset(four, 0, opaque_size(5)));
    OVERFLOWS("wmemset writes", wmemset(four, 0, opaque_size((size_t)-1 / sizeof *four + 2)));
    OVERFLOWS("wmemcpy writes", wmemcpy(four, L"abcd", opaque_size(5)));
    OVERFLOWS("wmemmove writes", wmemmove(four, L"abcd", opaque_size(5)));
    OVERFLOWS("wcscpy writes", wcscpy(four, L"abcd"));
    OVERFLOWS("wcpcpy writes", wcpcpy(four, L"abcd"));
    OVERFLOWS("wcsncpy writes", wcsncpy(four, L"a", opaque_size(5)));
    OVERFLOWS("wcpncpy writes", wcpncpy(four, L"a", opaque_size(5)));
    OVERFLOWS("wcscat writes", wcscat(four, L"d"));
    OVERFLOWS("wcsncat writes", wcsncat(four, L"de", opaque_size(1)));
    OVERFLOWS("wcsxfrm writes", wcsxfrm(four, L"abcd", opaque_size(9)));
    OVERFLOWS("wcscpy writes 1 byte", wcscpy(BLOCK(2 * sizeof *four - 1), L"a"));
    FINDS("overlap", "wcscpy", wcscpy(four, opaque(four + 1)));
    SILENT(wcscmp(four, L"abc") == 0 && wcscoll(four, L"abd") < 0 && wcslen(four) == 3);
    SILENT(wmemmove(four, four + 1, opaque_size(3)) == four && wcsrchr(four, L'c') == four + 1);
    SILENT(wcscpy(four, L"p") == four && wcscat(four, L"q") &&
           wcsncat(four, L"rs", opaque_size(1)));
    SILENT(wcscasecmp(four, L"PQR") == 0 && wcpcpy(four, L"xyz") == four + 3);
    SILENT(wcpncpy(four, L"a", opaque_size(4)) == four + 1 && four[2] == 0);
    SILENT(wcsxfrm(four, L"abc", opaque_size(9)) == 3 &&
           wcsncpy(four, L"abcde", opaque_size(4)) == four);
}
END_TEST

START_TEST(test_wide_read_bounds)
{
    wchar_t *four = UNTERMINATED(L"abcd");
    wchar_t *rest;

    SILENT(wcsnlen(four, opaque_size(4)) == 4 && wmemchr(four, L'd', opaque_size(99)) == four + 3);
    SILENT(wmemcmp(four, L"abcd", opaque_size(4)) == 0 &&
           wcsncmp(four, L"abcde", opaque_size(4)) == 0);
    SILENT(wcsncasecmp(four, L"ABCDE", opaque_size(4)) == 0 && wcschr(four, L'd') == four + 3);
    SILENT(wcsstr(four, L"cd") == four + 2 && wcspbrk(four, L"d") == four + 3);
    SILENT(wcsspn(four, L"abc") == 3 && wcscspn(four, L"d") == 3);
    OVERFLOWS("wcslen reads", wcslen(four));
    OVERFLOWS("wcsnlen reads", wcsnlen(four, opaque_size(5)));
    OVERFLOWS("wmemchr reads", wmemchr(four, L'e', opaque_size(5)));
    OVERFLOWS("wmemcmp reads", wmemcmp(four, L"abcd", opaque_size(5)));
    OVERFLOWS("wcscmp reads", wcscmp(four, L"abcd"));
    OVERFLOWS("wcsncmp reads", wcsncmp(four, L"abcd", opaque_size(5)));
    OVERFLOWS("wcscasecmp reads", wcscasecmp(four, L"ABCD"));
    OVERFLOWS("wcsncasecmp reads", wcsncasecmp(four, L"ABCD", opaque_size(5)));
    OVERFLOWS("wcscoll reads", wcscoll(four, L"a"));
    OVERFLOWS("wcschr reads", wcschr(four, L'e'));
    OVERFLOWS("wcsrchr reads", wcsrchr(four, L'a'));
    OVERFLOWS("wcsstr reads", wcsstr(four, L"de"));
    OVERFLOWS("wcsspn reads", wcsspn(four, L"abcd"));
    OVERFLOWS("wcscspn reads", wcscspn(four, L"e"));
    OVERFLOWS("wcspbrk reads", wcspbrk(four, L"e"));
    OVERFLOWS("wcstok reads", wcstok(four, L"a", &rest));
    SILENT(wcstok(four, L"b", &rest) == four && wcstok(NULL, L"d", &rest) == four + 2);
}
END_TEST

START_TEST(test_access_is_attributed_to_correct_block)
{
    char *lower = BLOCK(99);
    char *upper = BLOCK(100);
    char *large = BLOCK(1 << 20);
    char *freed = STRING("gone");

    ck_assert(upper > lower && upper - lower < 256);
    free(opaque(freed));
    FINDS("use-after-free", "strlen reads a string at offset 0", strlen(freed));
    FINDS("use-after-free", "memset writes 2 bytes at offset 1",
          memset(freed + 1, 0, opaque_size(2)));
    FINDS("heap-underflow", "1 byte just before", memset(upper - 1, 0, opaque_size(50)));
    FINDS("heap-underflow", "32 bytes before a 100-byte", memset(upper - 32, 0, opaque_size(100)));
    OVERFLOWS("just past the end of a 99-byte", memset(lower + 99, 0, opaque_size(200)));
    OVERFLOWS("past the end of a 99-byte", memset(lower + 101, 0, opaque_size(1)));
    OVERFLOWS("past the end of a 100-byte", memset(upper + 400, 0, opaque_size(1)));
    OVERFLOWS("holds no block", memset(upper + 20000, 0, opaque_size(1)));
    FINDS("heap-underflow", "1048576-byte", memset(large - 8192, 0, opaque_size(16384)));
    SILENT(dbgmalloc_check() == 0);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *tests[] = {test_memory_write_bounds,
                            test_memory_read_bounds,
                            test_short_memcmp_orders_by_first_difference,
                            test_memmove_checks_source_and_destination,
                            test_string_copy_bounds,
                            test_bounded_read_needs_no_terminator,
                            test_missing_terminator_is_reported,
                            test_saved_token_position_is_checked,
                            test_long_string_bounds,
                            test_forbidden_overlap_is_reported,
                            test_wide_write_bounds,
                            test_wide_read_bounds,
                            test_access_is_attributed_to_correct_block,
                            NULL};

    return findings_suite("strings", tests);
}
