/*
 * vbcc's libc has no strdup, so a program defines its own, whose blocks are then checked.
 *
 * @portable
 * @case 1
 * @expect {malloc}: warning: 2 bytes in 1 block leaked [dbgmalloc:leak]
 */
#include "amiga_fault.h"

/* gcc's libc declares strdup, which therefore has a call-site macro. */
#ifdef __GNUC__
#undef strdup
#endif

char *strdup(const char *text)
{
    return strcpy(malloc(strlen(text) + 1), text); /* @at malloc */
}

int main(void)
{
    char *copy = strdup("x");

    if (!FAULTY)
        free(copy);
    return 0;
}
