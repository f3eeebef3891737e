/*
 * A small or large block from libc's malloc is passed to libc's realloc and free without a report.
 */
#define _GNU_SOURCE 1
#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char *allocate_with_libc(size_t size)
{
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);

    fprintf(stream, "%*s", (int)size, "x");
    fclose(stream);
    return text;
}

int main(void)
{
    for (size_t size = 1; size < 3000000; size *= 4) {
        char *text = allocate_with_libc(size);

        REQUIRE(malloc_usable_size(text) > size);
        text = realloc(text, 2 * size + 1);
        REQUIRE(strlen(text) == size);
        errno = EDOM;
        free(text);
        REQUIRE(errno == EDOM);
    }
    return 0;
}
