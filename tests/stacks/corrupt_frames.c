/*
 * The unwinder tolerates any value in a saved frame pointer or a return address.
 *
 * @needs cfi
 * @expect {allocation}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {call}: note:   called from allocate_with_corrupt_frame
 */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void allocate(int leak)
{
    void *block = malloc(10); /* @at allocation */

    if (!leak)
        free(block);
}

static void allocate_with_corrupt_frame(int word_index, uintptr_t value, int leak)
{
    volatile uintptr_t *frame_record = __builtin_frame_address(0);
    uintptr_t saved = frame_record[word_index];

    frame_record[word_index] = value;
    allocate(leak); /* @at call */
    frame_record[word_index] = saved;
}

int main(void)
{
    uintptr_t guard_page =
        (uintptr_t)mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    uintptr_t stack_address = (uintptr_t)&guard_page;
    uintptr_t values[] = {
        0, 1, 8, guard_page, guard_page - 8, stack_address + 1, (uintptr_t)-16, (uintptr_t)1 << 47};

    for (int word_index = 0; word_index < 2; word_index++) {
        for (size_t i = 0; i < sizeof values / sizeof *values; i++)
            allocate_with_corrupt_frame(word_index, values[i], 0);
        for (uintptr_t offset = 0; offset < 65536; offset += 8)
            allocate_with_corrupt_frame(word_index, stack_address - 4096 + offset, 0);
    }
    for (uintptr_t offset = 0; offset < 20000; offset++)
        allocate_with_corrupt_frame(1, (uintptr_t)qsort + offset, 0);
    allocate_with_corrupt_frame(0, guard_page, FAULTY);
    return 0;
}
