/*
 * Every allocation function returns a block of exactly the requested size, attributed to the line
 * of the call.
 *
 * @case 1
 * @expect {free}: error: 1 byte written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @expect {calloc}: note: allocated in allocate
 * @case 2
 * @expect {free}: error: 1 byte written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @expect {realloc}: note: allocated in allocate
 * @case 3
 * @expect {free}: error: 1 byte written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @expect {reallocarray}: note: allocated in allocate
 * @case 4
 * @expect {free}: error: 1 byte written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @expect {strdup}: note: allocated in allocate
 * @case 5
 * @expect {free}: error: 1 byte written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @expect {strndup}: note: allocated in allocate
 * @case 6
 * @expect {free}: error: 1 byte written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @expect {wcsdup}: note: allocated in allocate
 * @case 7
 * @expect {free}: error: 1 byte written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @expect {aligned_alloc}: note: allocated in allocate
 * @case 8
 * @expect {free}: error: 1 byte written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @expect {memalign}: note: allocated in allocate
 * @case 9
 * @expect {free}: error: 1 byte written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @expect {valloc}: note: allocated in allocate
 * @case 10
 * @expect {free}: error: 1 byte written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @expect {posix_memalign}: note: allocated in allocate
 */
#define _GNU_SOURCE 1
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void *allocate(int function)
{
    void *block;

    switch (function) {
    case 1:
        return calloc(3, 4); /* @at calloc */
    case 2:
        return realloc(NULL, 12); /* @at realloc */
    case 3:
        return reallocarray(NULL, 4, 3); /* @at reallocarray */
    case 4:
        return strdup("eleven long"); /* @at strdup */
    case 5:
        return strndup("more than eleven", 11); /* @at strndup */
    case 6:
        return wcsdup(L"ab"); /* @at wcsdup */
    case 7:
        return aligned_alloc(4, 12); /* @at aligned_alloc */
    case 8:
        return memalign(256, 12); /* @at memalign */
    case 9:
        return valloc(12); /* @at valloc */
    default:
        return posix_memalign(&block, 64, 12) ? NULL : block; /* @at posix_memalign */
    }
}

int main(void)
{
    for (int function = 1; function <= 10; function++) {
        char *block = allocate(function);

        REQUIRE(malloc_usable_size(block) == 12);
        block[FAULTY == function ? 12 : 11] = 'x';
        free(block); /* @at free */
    }
    return 0;
}
