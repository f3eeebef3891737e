/*
 * Memory that a program or a container poisons is invalid until it is unpoisoned or reallocated.
 *
 * @needs shadow
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect {store}: error: 1 byte written at offset 67 of a 256-byte block, which the program has poisoned [dbgmalloc:use-after-poison]
 * @case 2
 * @expect *: error: memset writes 1 byte at offset 67 of a 256-byte block, which the program has poisoned, of 68 bytes in all [dbgmalloc:use-after-poison]
 * @case 3
 * @expect {store}: error: 1 byte written at 0x*, which the program has poisoned [dbgmalloc:use-after-poison]
 * @case 4
 * @expect {store}: error: 1 byte written at offset 8 of the 32-byte local variable 'local' of *, which the program has poisoned [dbgmalloc:use-after-poison]
 * @case 5
 * @expect {store}: error: 1 byte written at offset 4 of a 5-byte block, outside the elements of a container [dbgmalloc:container-overflow]
 * @case 6
 * @expect {store}: error: 1 byte written just past the end of a 5-byte block [dbgmalloc:heap-overflow]
 * @case 7
 * @expect {store}: error: 1 byte written at offset 15 of a 64-byte block, outside the elements of a container [dbgmalloc:container-overflow]
 * @case 8
 * @options uninit=reads
 */
#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

/* The headers of older compilers lack these. */
void __sanitizer_annotate_double_ended_contiguous_container(const void *, const void *,
                                                            const void *, const void *,
                                                            const void *, const void *);
int __sanitizer_verify_double_ended_contiguous_container(const void *, const void *, const void *,
                                                         const void *);
void __sanitizer_copy_contiguous_container_annotations(const void *, const void *, const void *,
                                                       const void *);

static __attribute__((noinline)) void fill_bytes(char *start, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)start)[i] = 1; /* @at store */
}

static void test_arena(void)
{
    char *arena = malloc(256);

    __asan_poison_memory_region(arena, 256);
    __asan_unpoison_memory_region(arena, 67);
    REQUIRE(__asan_region_is_poisoned(arena, 256) == arena + 67);
    REQUIRE(!__asan_address_is_poisoned(arena + 66) && __asan_address_is_poisoned(arena + 256));
    fill_bytes(arena, 67 + (FAULTY == 1));
    memset(arena, 0, 67 + (FAULTY == 2));
    __asan_unpoison_memory_region(arena, 256);
    fill_bytes(arena, 200);
    free(arena);
}

static void test_realloc(void)
{
    char *block = malloc(3000);

    for (size_t size = 3001; size < 100000; size += size / 2) {
        __asan_poison_memory_region(block + 64, 2000);
        block = realloc(block, size);
        __asan_poison_memory_region(block + 64, 2000);
        block = realloc(block, size + 1);
        REQUIRE(!__asan_region_is_poisoned(block, size + 1));
    }
    free(block);
}

static void test_variables(void)
{
    static char global[32];
    char local[32];

    __asan_poison_memory_region(global + 8, 8);
    __asan_poison_memory_region(local + 8, 8);
    fill_bytes(global, 8 + (FAULTY == 3));
    fill_bytes(local, 8 + (FAULTY == 4));
    fill_bytes(local + 16, 16);
}

static void test_vector(void)
{
    char *begin = malloc(5);
    char *copy = malloc(5);

    __sanitizer_annotate_contiguous_container(begin, begin + 5, begin + 5, begin);
    __sanitizer_annotate_contiguous_container(begin, begin + 5, begin, begin + 4);
    fill_bytes(begin, 4 + (FAULTY == 5));
    __sanitizer_copy_contiguous_container_annotations(begin, begin + 5, copy, copy + 5);
    REQUIRE(__asan_region_is_poisoned(copy, 5) == copy + 4);
    __sanitizer_annotate_contiguous_container(begin, begin + 5, begin + 4, begin + 5);
    fill_bytes(begin, 5 + (FAULTY == 6));
    free(begin);
    free(copy);
}

/* Returns a pseudo-random number below `limit`. */
static long draw_number(long limit)
{
    static unsigned state = 1;

    state = state * 1103515245 + 12345;
    return (long)(state >> 16) % limit;
}

/* Moves the elements between pseudo-random ranges of the storage. */
static void test_deque(void)
{
    char *storage = malloc(64);
    char *storage_end = storage + 64;
    char *begin = storage;
    char *end = storage_end;

    for (int i = 0; i <= 5000; i++) {
        char *new_begin = storage + (i == 5000 ? 16 : draw_number(65));
        char *new_end =
            i == 5000 ? storage + 40 : new_begin + draw_number(storage_end - new_begin + 1);

        __sanitizer_annotate_double_ended_contiguous_container(storage, storage_end, begin, end,
                                                               new_begin, new_end);
        begin = new_begin;
        end = new_end;
        REQUIRE(
            __sanitizer_verify_double_ended_contiguous_container(storage, begin, end, storage_end));
        fill_bytes(begin, (size_t)(end - begin));
    }
    REQUIRE(__sanitizer_contiguous_container_find_bad_address(begin, end - 1, storage_end) ==
            end - 1);
    REQUIRE(!__sanitizer_verify_contiguous_container(begin, end + 1, storage_end));
    fill_bytes(begin - (FAULTY == 7), 1);
    free(storage);
}

int main(void)
{
    test_arena();
    test_realloc();
    test_variables();
    test_vector();
    test_deque();
    return 0;
}
