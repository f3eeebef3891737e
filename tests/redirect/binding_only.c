/* Declarations from before ISO C need -fno-builtin, and a second strdup -DDBGMALLOC_NO_SITES. */
#include "report_capture.h"

extern char *malloc();
extern void free();

#include <string.h>

char *strdup(const char *text)
{
    return strcpy(malloc(strlen(text) + 1), text);
}

int main(void)
{
    char *copy = strdup(make_opaque("text"));

    REQUIRE_CHECKED_BLOCK(copy);
    free(copy);
    REQUIRE_FREED(copy);
    return 0;
}
