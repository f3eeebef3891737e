/* A program can define its own strlcpy, whether or not libc has one, and its calls reach it. */
#undef __STRICT_ANSI__
#define __STRICT_ANSI__ 1
#include <stdlib.h>
#include <string.h>

#include "../report_capture.h"

size_t strlcpy(char *destination, const char *source, size_t capacity);

static int call_count;

size_t strlcpy(char *destination, const char *source, size_t capacity)
{
    call_count++;
    destination[0] = '\0';
    strncat(destination, source, capacity - 1);
    return strlen(source);
}

int main(void)
{
    char text[3];

    REQUIRE(strlcpy(text, make_opaque("text"), sizeof text) == 4);
    REQUIRE(call_count == 1 && strcmp(text, "te") == 0);
    return 0;
}
