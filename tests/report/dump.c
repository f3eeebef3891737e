/*
 * A hex dump shows the faulty block, and excludes neighbouring blocks and inaccessible pages.
 *
 * @portable
 * @case 1
 * @expect *: error: 1 byte written just past the end of a 16-byte block*
 * @expect * 0  6d 6d 6d 6d 6d 6d 6d 6d 6d 6d 6d 6d 6d 6d 6d 6d  mmmmmmmmmmmmmmmm
 * @reject *53 53*
 * @case 2
 * @expect *: error: 1 byte written just before a 16-byte block*
 * @expect *-16 * 21 *!
 * @expect * ^^
 * @reject *53 53*
 * @case 3
 * @needs posix
 * @options guard=before
 * @expect *: error: 1 byte written just past the end of a 16-byte block*
 * @expect * 16  21 *
 * @case 4
 * @needs posix
 * @options guard=after
 * @expect *: error: * a freed 16-byte block [dbgmalloc:double-free]
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    static const int offsets[] = {0, 16, -1, 16, 0};
    char *before = memset(malloc(16), 'S', 16);
    char *block = memset(malloc(16), 'm', 16);
    char *after = memset(malloc(16), 'S', 16);

    block[offsets[FAULTY]] = '!';
    free(block);
    if (FAULTY == 4)
        free(block);
    free(before);
    free(after);
    return 0;
}
