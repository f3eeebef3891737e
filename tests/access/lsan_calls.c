/*
 * The calls of <sanitizer/lsan_interface.h> control the leak check.
 *
 * @needs access posix
 * @case 1
 * @expect *: warning: 11 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 2
 * @expect *: warning: 14 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 3
 * @options exitcode=7
 * @expect *: warning: 11 bytes in 1 block leaked [dbgmalloc:leak]
 * @reject still running
 * @status 7
 * @case 4
 * @expect still running
 * @case 5
 * @expect still running
 */
#include <stdlib.h>
#include <sys/mman.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define NOINLINE __attribute__((noinline))

void __lsan_disable(void);
void __lsan_enable(void);
void __lsan_ignore_object(const void *pointer);
void __lsan_register_root_region(const void *start, size_t size);
void __lsan_unregister_root_region(const void *start, size_t size);
void __lsan_do_leak_check(void);
int __lsan_do_recoverable_leak_check(void);

int __lsan_is_turned_off(void)
{
    return FAULTY == 5;
}

const char *__lsan_default_suppressions(void)
{
    return "# a comment\nleak:^block\nleak:leak_b$\n  leak:suppressed_b\n";
}

static NOINLINE void leak_block(size_t size)
{
    fault_opaque(malloc(size));
}

static NOINLINE void leak_suppressed_block(void)
{
    fault_opaque(malloc(15));
}

static NOINLINE void ignore_blocks(void **region)
{
    __lsan_disable();
    __lsan_disable();
    __lsan_enable();
    leak_block(12);
    __lsan_enable();
    __lsan_ignore_object((char *)malloc(13) + 5);
    leak_suppressed_block();
    region[0] = malloc(14);
    REQUIRE(mprotect(region, 4096, PROT_READ) == 0);
    __lsan_register_root_region(region, 4096);
}

static NOINLINE void clear_stack(void)
{
    volatile char bytes[20000];

    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = 0;
}

int main(void)
{
    void **region = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    ignore_blocks(region);
    clear_stack();
    REQUIRE(__lsan_do_recoverable_leak_check() == 0);
    if (FAULTY == 2)
        __lsan_unregister_root_region(region, 4096);
    if (FAULTY == 4)
        __lsan_do_leak_check();
    if (FAULTY != 0 && FAULTY != 2)
        leak_block(11);
    clear_stack();
    if (FAULTY >= 3) {
        __lsan_do_leak_check();
        fault_print("still running\n");
    }
    return 0;
}
