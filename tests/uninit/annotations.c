/*
 * dbgmalloc_mark_initialised() and the functions of MSan's interface change and query the shadow.
 *
 * @needs uninit
 * @before[!native] ulimit -v 20000000
 * @case 1
 * @expect *{use}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @expect *{poison}: note: allocated in main
 * @case 2
 * @expect *{check}: warning: __msan_check_mem_is_initialized reads an uninitialised byte, at offset 8 *
 * @case 3
 * @expect *{overflow}: error: 1 byte read just past the end of a 16-byte block *
 */
#include <sanitizer/msan_interface.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "support/require.h"

static volatile int sink;

int main(void)
{
    char local[16], *block = malloc(16);
    int value = 0x11223344;

    REQUIRE(__msan_test_shadow(local, sizeof local) == 0);
    dbgmalloc_mark_initialised(local, 3);
    REQUIRE(__msan_test_shadow(local, sizeof local) == 3);
    __msan_unpoison(local, 8);
    REQUIRE(__msan_test_shadow(local, sizeof local) == 8);
    __msan_check_mem_is_initialized(local, FAULTY == 2 ? 9 : 8); /* @at check */

    block[3] = '\0';
    __msan_unpoison_string(block);
    REQUIRE(__msan_test_shadow(block, 16) == 4);
    __msan_unpoison(block, 17);
    REQUIRE(__msan_test_shadow(block, 16) == -1);
    sink = (unsigned char)block[FAULTY == 3 ? 16 : 15]; /* @at overflow */
    __msan_allocated_memory(block + 8, 8);
    REQUIRE(__msan_test_shadow(block, 16) == 8);
    free(block);

    __msan_poison(&value, sizeof value); /* @at poison */
    if (FAULTY != 1)
        __msan_unpoison(&value, sizeof value);
    if (value != 0x11223344) /* @at use */
        return 1;
    return 0;
}
