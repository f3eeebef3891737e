/*
 * Very large blocks are checked like small blocks, also after growing in place. Memory that the
 * heap has unmapped is not poisoned when the program maps it again.
 *
 * @needs access posix
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect {read}: error: 1 byte read just past the end of a 100000001-byte block [dbgmalloc:heap-overflow]
 * @case 2
 * @expect {read}: error: 1 byte read at offset 5 of a freed 100000001-byte block [dbgmalloc:use-after-free]
 * @case 3
 * @needs native
 * @status[lp64] SEGV
 * @expect {read}: error: *at offset 99999999 of a freed 100000001-byte block [dbgmalloc:use-after-free]
 * @case 4
 * @expect {read}: error: 1 byte read just past the end of a 1000020-byte block [dbgmalloc:heap-overflow]
 * @case 5
 * @expect {read}: error: 1 byte read 1000 bytes past the end of a 1000-byte block [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>
#include <sys/mman.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define HUGE_SIZE 100000001

static char load_byte(const volatile char *byte)
{
    return *byte; /* @at read */
}

static void grow_in_place(void)
{
    char *text = calloc(1, 1000000);

    for (size_t size = 1000001; size <= 1000020; size++) {
        text = realloc(text, size);
        text[size - 1] = 'x';
    }
    load_byte(text + (FAULTY == 4 ? 1000020 : 1000019));
    free(text);
}

int main(void)
{
    char *isolated_block = calloc(1, 1000);
    char *huge = calloc(1, HUGE_SIZE);
    char *stale = fault_opaque(huge);

    load_byte(isolated_block + (FAULTY == 5 ? 2000 : 0));
    load_byte(huge + (FAULTY == 1 ? HUGE_SIZE : HUGE_SIZE - 1));
    free(huge);
    if (FAULTY == 2 || FAULTY == 3)
        load_byte(stale + (FAULTY == 2 ? 5 : 99999999));
    grow_in_place();
    free(isolated_block);

    dbgmalloc_configure("quarantine=0");
    free(calloc(1, HUGE_SIZE));
    huge = mmap(NULL, HUGE_SIZE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (size_t i = 0; i < HUGE_SIZE; i += 1 << 20)
        load_byte(huge + i);
    return 0;
}
