/* The redirection leaves no copy of a pointer that would make a leaked block look reachable. */
#include <stdlib.h>
#include <string.h>

#include "../report_capture.h"

static char *volatile block;

/* Runs in a separate frame, since on i386 the compiler leaves old arguments on the stack. */
static void leak_block(void)
{
    block = malloc(100);
    memset(block, 0, 100);
    strcpy(block, "text");
    block = NULL;
}

int main(void)
{
    void (*volatile call)(void) = leak_block;

    start_capturing_errors();
    call();
#ifndef __TINYC__
    REQUIRE(dbgmalloc_report_leaks() == 1);
#endif
    return 0;
}
