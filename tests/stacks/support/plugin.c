/* A shared library that leaks. NAME and FRAME make variants with code at identical offsets. */
#include <stdlib.h>

#include "dbgmalloc.h"

#ifndef FRAME
#define FRAME 1
#endif

static void *NAME(size_t size)
{
    volatile char frame[FRAME];

    frame[0] = 0;
    return malloc(size + (size_t)frame[0]);
}

void *(*const plugin_entry)(size_t) = NAME;
