/*
 * Mishandles allocation failure in each way that tools/oom detects, and handles it correctly once.
 * With any argument, runs only the correct handling.
 */
#include <stdlib.h>
#include <unistd.h>

#include "dbgmalloc.h"

static void *xmalloc(size_t size)
{
    return malloc(size);
}

static void handle_failure(void)
{
    free(xmalloc(8));
}

static void crash_on_failure(void)
{
    char *block = xmalloc(8);

    block[0] = 1;
    free(block);
}

static void hang_on_failure(void)
{
    char *block = xmalloc(8);

    if (!block)
        pause();
    free(block);
}

static void leak_on_failure(void)
{
    char *first = xmalloc(24);
    char *second = xmalloc(8);

    if (!second)
        return;
    free(first);
    free(second);
}

static void double_free_on_failure(void)
{
    char *old = xmalloc(8);
    char *grown = realloc(old, 16);

    if (!grown)
        free(old);
    free(grown ? grown : old);
}

static void leak_unconditionally(void)
{
    (void)xmalloc(100);
}

int main(int argc, char **argv)
{
    (void)argv;
    leak_unconditionally();
    for (int i = 0; i < 3; i++)
        handle_failure();
    if (argc > 1)
        return 0;
    crash_on_failure();
    hang_on_failure();
    leak_on_failure();
    double_free_on_failure();
    return 0;
}
