/*
 * A local in a fake frame is a root of the leak scan until its function returns or is abandoned.
 *
 * @needs shadow
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect *: warning: 11 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 2
 * @needs glibc dynamic
 * @expect *: warning: 11 bytes in 1 block leaked [dbgmalloc:leak]
 */
#include <sanitizer/asan_interface.h>
#include <setjmp.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define NOINLINE __attribute__((noinline))

static jmp_buf jump_target;

static NOINLINE void allocate_into(void **pointer)
{
    *pointer = malloc(11);
}

/* Overwrites the copies of pointers in the real stack. */
static NOINLINE __attribute__((no_sanitize("address", "kernel-address"))) void clear_stack(void)
{
    volatile char bytes[20000];

    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = 0;
}

static NOINLINE void hold_block(void)
{
    void *pointer;
    void *begin;
    void *end;

    allocate_into(&pointer);
    REQUIRE(__asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), &pointer, &begin, &end));
    REQUIRE((size_t)&pointer - (size_t)begin < (size_t)end - (size_t)begin);
    clear_stack();
    REQUIRE(dbgmalloc_report_leaks() == 0);
    if (FAULTY == 2)
        longjmp(jump_target, 1);
    if (FAULTY != 1)
        free(pointer);
}

static NOINLINE void call_with_deep_stack(void)
{
    fault_opaque(__builtin_alloca(1000 + (size_t)FAULTY));
    hold_block();
}

int main(void)
{
    if (!setjmp(jump_target))
        call_with_deep_stack();
    clear_stack();
    return 0;
}
