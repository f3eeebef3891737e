/* A program can use the names that ISO C does not reserve for its own functions. */
#undef __STRICT_ANSI__
#define __STRICT_ANSI__ 1
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../report_capture.h"

#ifdef __USE_MISC
#error "the feature macros were evaluated too early"
#endif

static int getline(char *text, int limit, int start)
{
    return text[start] + limit;
}
static int read(int a, int b, int c)
{
    return a + b + c;
}
static int send(int a, int b, int c, int d)
{
    return a + b + c + d;
}

int main(void)
{
    char text[1] = "";

    REQUIRE(getline(text, 2, 0) == 2 && read(1, 1, 1) == 3 && send(1, 1, 1, 1) == 4);
    return 0;
}
