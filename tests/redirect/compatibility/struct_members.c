/* Struct members may have libc's names, with any number and type of arguments. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct pair {
    int first, second;
};
struct opaque;

struct other_arities {
    int (*free)(void);
    int (*realloc)(int, const char *, char *);
    int (*read)(int, int, int, int, int, int);
};

struct other_types {
    int (*free)(struct pair);
    int (*malloc)(double);
    int (*strdup)(struct opaque *);
    int (*strlen)(int);
    int (*write)(void *, struct pair, long);
};

#include "../report_capture.h"

static int accept_nothing(void)
{
    return 7;
}
static int accept_three(int a, const char *b, char *c)
{
    return a + !b + !c;
}
static int accept_six(int a, int b, int c, int d, int e, int f)
{
    return a + b + c + d + e + f;
}
static int accept_pair(struct pair pair)
{
    return pair.second;
}
static int accept_double(double value)
{
    return value < -1.25;
}
static int accept_opaque(struct opaque *opaque)
{
    return !opaque;
}
static int accept_int(int value)
{
    return -value;
}
static int accept_mixed(void *context, struct pair pair, long n)
{
    return !context + pair.first + (int)n;
}

int main(void)
{
    struct other_arities arities = {accept_nothing, accept_three, accept_six};
    struct other_types types = {accept_pair, accept_double, accept_opaque, accept_int,
                                accept_mixed};
    struct pair pair = {1, 2};
    struct opaque *opaque = NULL;

    REQUIRE((&arities)->free() == 7);
    REQUIRE(arities.realloc(1, 0, 0) == 3);
    REQUIRE(arities.read(1, 1, 1, 1, 1, 1) == 6);
    REQUIRE(types.free(pair) == 2);
    REQUIRE(types.malloc(-1.5));
    REQUIRE(types.strdup(0) && types.strdup(opaque));
    REQUIRE(types.strlen(-4) == 4);
    REQUIRE(types.write(0, pair, -5) == -3);
    return 0;
}
