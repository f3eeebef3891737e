/*
 * A block keeps the callers of its allocation and of its free: by unwind tables on the Cortex-M3,
 * and by frame pointers on RISC-V. The frames have every kind of prologue.
 *
 * @portable
 * @expect {second_free}: error: * [dbgmalloc:double-free]
 * @expect {second_call}: note:   called from here
 * @expect {second_free}: note: freed here
 * @expect {first_call}: note:   called from here
 * @expect {malloc}: note: allocated here
 * @expect {large}: note:   called from here
 * @expect {variable}: note:   called from here
 * @expect {variadic}: note:   called from here
 * @reject {main}: *
 *
 * @case 2
 * @options stack=8
 * @expect {second_free}: error: * [dbgmalloc:double-free]
 * @expect {variadic}: note:   called from here
 * @expect {main}: note:   called from here
 */
#include <stdarg.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"

#define OPTIMISED                                                                                  \
    __attribute__((noipa, optimize("O2", "no-optimize-sibling-calls", "no-omit-frame-pointer")))

static char *allocate_block(size_t size)
{
    return malloc(size); /* @at malloc */
}

static OPTIMISED char *call_from_large_frame(size_t size)
{
    char buffer[1500];

    fault_opaque(buffer);
    return allocate_block(size); /* @at large */
}

static char *call_from_variable_frame(size_t size)
{
    char buffer[size];

    fault_opaque(buffer);
    return call_from_large_frame(size); /* @at variable */
}

static OPTIMISED char *call_from_variadic_frame(int count, ...)
{
    va_list arguments;
    size_t size;

    va_start(arguments, count);
    size = va_arg(arguments, size_t);
    va_end(arguments);
    return call_from_variable_frame(size); /* @at variadic */
}

static void release_block(char *block)
{
    free(block); /* @at second_free */
}

int main(void)
{
    char *block = call_from_variadic_frame(1, (size_t)20); /* @at main */

    release_block(block); /* @at first_call */
    if (FAULTY)
        release_block(block); /* @at second_call */
    return 0;
}
