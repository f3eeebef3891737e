/* Calls that the compiler would expand or rewrite are checked, each at its line. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../report_capture.h"

#ifdef DBGMALLOC_FORTIFIED
#undef REQUIRE_ERROR_ABOVE
#define REQUIRE_ERROR_ABOVE() REQUIRE_ERROR()
#endif

static void test_writes(char *small, const char *text)
{
    memcpy(small, text, 11);
    REQUIRE_ERROR_ABOVE();
    memmove(small, text, strlen(text) + 1);
    REQUIRE_ERROR_ABOVE();
    memset(small, 0, 24);
    REQUIRE_ERROR_ABOVE();
    strcpy(small, "literal");
    REQUIRE_ERROR_ABOVE();
    sprintf(small, "%s", text);
    REQUIRE_ERROR_ABOVE();
    snprintf(small, 20, "%s", text);
    REQUIRE_ERROR_ABOVE();
}

static size_t test_reads(const char *freed, FILE *file)
{
    size_t total = 0;

    printf("%s\n", freed);
    REQUIRE_ERROR_ABOVE();
    fprintf(file, "%s", freed);
    REQUIRE_ERROR_ABOVE();
    total += (size_t)write(fileno(file), freed, 1);
    REQUIRE_ERROR_ABOVE();
    return total;
}

int main(void)
{
    char *small = malloc(4);
    char *freed = calloc(4, 1);
    FILE *file = tmpfile();

    start_capturing_errors();
    test_writes(make_opaque(small), make_opaque("more than four"));
    free(small);
    free(freed);
    test_reads(make_opaque(freed), file);
    return fclose(file);
}
