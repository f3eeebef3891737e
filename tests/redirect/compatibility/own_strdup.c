/* Where libc declares no strdup, a program can define its own, and its calls reach that
   definition. */
#undef __STRICT_ANSI__
#define __STRICT_ANSI__ 1
#include <stdlib.h>
#include <string.h>

#include "../report_capture.h"

char *strdup(const char *text);

static int call_count;

char *strdup(const char *text)
{
    call_count++;
    return memcpy(malloc(strlen(text) + 1), text, strlen(text) + 1);
}

int main(void)
{
    char *copy = strdup(make_opaque("text"));

    REQUIRE(call_count == 1);
    REQUIRE_CHECKED_BLOCK(copy);
    free(copy);
    return 0;
}
