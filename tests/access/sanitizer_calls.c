/*
 * The __asan_mem* calls that Clang emits for structures are checked. Without inline checks,
 * __asan_poison_memory_region and its inverse link and have no effect.
 *
 * @needs posix
 * @case 1
 * @expect *: error: 1 byte written just past the end of a 12-byte block, by a store of 13 bytes [dbgmalloc:heap-overflow]
 * @case 2
 * @expect *: error: 1 byte read just past the end of a 12-byte block, by a load of 12 bytes [dbgmalloc:heap-overflow]
 * @case 3
 * @expect *: error: 1 byte read just past the end of a 12-byte block, by a load of 13 bytes [dbgmalloc:heap-overflow]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

void *__asan_memcpy(void *destination, const void *source, size_t length);
void *__asan_memmove(void *destination, const void *source, size_t length);
void *__asan_memset(void *destination, int value, size_t length);
void __asan_poison_memory_region(const volatile void *start, size_t length);
void __asan_unpoison_memory_region(const volatile void *start, size_t length);

int main(void)
{
    char *name = malloc(12);
    char copy[16];

    __asan_poison_memory_region(name, 12);
    __asan_memset(name, 'x', 12 + (FAULTY == 1));
    __asan_unpoison_memory_region(name, 12);
    __asan_memmove(name, name + 1, 11 + (FAULTY == 2));
    __asan_memcpy(copy, name, 12 + (FAULTY == 3));
    REQUIRE(copy[11] == 'x');
    free(name);
    return 0;
}
