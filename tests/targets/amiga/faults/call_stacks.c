/*
 * A block keeps the callers of its allocation and of its free, up to the `stack` option. A frame
 * pointer with any value ends the trace without a crash or a false caller.
 *
 * @portable
 * @needs gnu
 * @case 1
 * @expect {malloc}: warning: 20 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect *{wrapper}: note:   called from here
 * @expect *{second}: note:   called from here
 * @expect {malloc}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect *{wrapper}: note:   called from here
 * @expect *{first}: note:   called from here
 * @case 2
 * @expect {free}: error: double free: * [dbgmalloc:double-free]
 * @expect *{again}: note:   called from here
 * @expect {free}: note: freed here
 * @expect *{release}: note:   called from here
 * @expect {malloc}: note: allocated here
 * @expect *{first}: note:   called from here
 * @case 3
 * @options stack=2
 * @expect {malloc}: warning: 30 bytes in 2 blocks leaked [dbgmalloc:leak]
 * @expect *{wrapper}: note:   called from here
 * @reject *{first}*
 * @case 4
 * @expect {corrupt}: warning: 6 bytes in 6 blocks leaked [dbgmalloc:leak]
 * @expect *{each_value}: note:   called from here
 * @reject *{not_a_call}*
 */
#include "amiga_fault.h"

static void *allocate_bytes(size_t size)
{
    return malloc(size); /* @at malloc */
}

static void *allocate_object(size_t size)
{
    return allocate_bytes(size); /* @at wrapper */
}

static void release_object(void *object)
{
    free(object); /* @at free */
}

/* Allocates while the saved frame pointer of this function is `value`. */
static void allocate_with_frame_pointer(ULONG value)
{
    ULONG *record = __builtin_frame_address(0);
    ULONG saved = *record;

    *record = value;
    REQUIRE(malloc(1)); /* @at corrupt */
    *record = saved;
}

static void allocate_with_corrupt_frames(void)
{ /* @at not_a_call */
    ULONG outside_program[2] = {0, 0xdff000};
    ULONG not_after_call[2] = {0, (ULONG)allocate_with_corrupt_frames + 4};
    ULONG values[6] = {0, 0xfffffffc};
    int i;

    values[2] = (ULONG)values + 1;
    values[3] = (ULONG)FindTask(NULL)->tc_SPUpper - 4;
    values[4] = (ULONG)outside_program;
    values[5] = (ULONG)not_after_call;
    for (i = 0; i < 6; i++)
        allocate_with_frame_pointer(values[i]); /* @at each_value */
}

int main(void)
{
    void *first = allocate_object(10);  /* @at first */
    void *second = allocate_object(20); /* @at second */

    if (FAULTY == 1 || FAULTY == 3)
        return 0;
    release_object(first); /* @at release */
    if (FAULTY == 2)
        release_object(first); /* @at again */
    release_object(second);
    if (FAULTY == 4)
        allocate_with_corrupt_frames();
    return 0;
}
