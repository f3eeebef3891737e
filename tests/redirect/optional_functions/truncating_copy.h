/* Tests COPY and APPEND, which are strlcpy and strlcat or their wide forms, on strings of CHAR.
   TEXT() makes a literal of that type. */
#include "../report_capture.h"

#define REQUIRE_TEXT(text, expected)                                                               \
    REQUIRE(memcmp(text, TEXT(expected), sizeof TEXT(expected)) == 0)

static void test_results(CHAR *text)
{
    REQUIRE(COPY(text, TEXT("ab"), 4) == 2);
    REQUIRE_TEXT(text, "ab");
    REQUIRE(COPY(text, TEXT("xyz"), 0) == 3 && APPEND(text, TEXT("xyz"), 0) == 3);
    REQUIRE(APPEND(text, TEXT("xyz"), 1) == 4);
    REQUIRE_TEXT(text, "ab");
    REQUIRE(APPEND(text, TEXT("cde"), 4) == 5);
    REQUIRE_TEXT(text, "abc");
    REQUIRE(COPY(text, TEXT("123456"), 4) == 6);
    REQUIRE_TEXT(text, "123");

    /* APPEND does not read past the given capacity in search of a terminator. */
    text[3] = '4';
    REQUIRE(APPEND(text, TEXT("56"), 4) == 6 && text[3] == '4');
}

static void test_errors(CHAR *text)
{
    CHAR *freed = make_opaque(text);
    CHAR output[8];

    start_capturing_errors();
    COPY(output, text, 2);
    REQUIRE(report_contains(0, "[dbgmalloc:heap-overflow]"));
    COPY(text, TEXT("abcd"), 5);
    REQUIRE(report_contains(0, "[dbgmalloc:heap-overflow]"));
    COPY(text, TEXT("ab"), 4);
    APPEND(text, TEXT("cd"), 5);
    REQUIRE(report_contains(0, "[dbgmalloc:heap-overflow]"));
    COPY(text, make_opaque(text + 1), 4);
    REQUIRE(report_contains(0, "[dbgmalloc:overlap]"));
    free(text);
    COPY(output, freed, 8);
    REQUIRE(report_contains(0, "[dbgmalloc:use-after-free]"));
}

int main(void)
{
    CHAR *text = make_opaque(malloc(4 * sizeof(CHAR)));

    test_results(text);
    test_errors(text);
    return 0;
}
