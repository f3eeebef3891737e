/*
 * With verbose=1, the output at exit says how much of the heap is libc's.
 *
 * @needs glibc gnu !tsan
 * @case 1
 * @options verbose=1
 * @expect dbgmalloc: libc's heap, which is not checked: 30* bytes live, 75% of all live bytes; * reserved
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void *volatile blocks[2];

int main(void)
{
    blocks[0] = malloc(1000000);
    blocks[1] = dbgmalloc_hand_over(malloc(3000000));
    return 0;
}
