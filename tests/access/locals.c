/*
 * An access next to a local variable or an alloca block, or after its lifetime, is reported.
 *
 * @needs shadow
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect {store}: error: 1 byte written just past the end of the 10-byte local variable 'name' of main, declared at {name} [dbgmalloc:stack-buffer-overflow]
 * @case 2
 * @expect {store}: error: 1 byte written just before the 10-byte local variable 'name' of main, declared at {name} [dbgmalloc:stack-buffer-overflow]
 * @case 3
 * @expect {store}: error: 1 byte written just past the end of the 70001-byte local variable 'buffer' of use_large_frame, declared at {buffer} [dbgmalloc:stack-buffer-overflow]
 * @case 4
 * @expect {store}: error: 1 byte written just past the end of the 13-byte alloca block or variable-length array of use_dynamic_array, allocated near {array} [dbgmalloc:stack-buffer-overflow]
 * @case 5
 * @expect {store}: error: 1 byte written 2 bytes before the 32-byte alloca block or variable-length array of use_alloca, allocated near *locals.c:* [dbgmalloc:stack-buffer-overflow]
 * @case 6
 * @expect {store}: error: 1 byte written at offset 1 of the 4-byte local variable 'inner' of main, declared at {inner}, after its scope ended [dbgmalloc:stack-use-after-scope]
 * @case 7
 * @expect {store}: error: 1 byte written at offset 999 of the 1000-byte local variable 'long_inner' of main, declared at *, after its scope ended [dbgmalloc:stack-use-after-scope]
 * @case 8
 * @expect {store}: error: 1 byte written at offset 2 of the 8-byte local variable 'depth' of get_small_local, declared at {depth}, after its function returned [dbgmalloc:stack-use-after-return]
 * @case 9
 * @expect {store}: error: 1 byte written at offset 4000 of the 5000-byte local variable 'line' of get_large_local, declared at *, after its function returned [dbgmalloc:stack-use-after-return]
 * @case 10
 * @needs x86_64
 * @expect {store}: error: 1 byte written just past the end of the 100-byte local variable 'aligned' of use_aligned_local, * [dbgmalloc:stack-buffer-overflow]
 * @case 11
 * @expect {store}: error: 1 byte written just past the end of the 24-byte local variable 'cell' of recurse, * [dbgmalloc:stack-buffer-overflow]
 * @case 12
 * @options fake_stack=off
 * @expect {store}: error: 1 byte written just past the end of the 10-byte local variable 'name' of main, declared at {name} [dbgmalloc:stack-buffer-overflow]
 * @case 13
 * @expect {store}: error: 1 byte written just past the end of the 10-byte local variable 'name' of main, declared at {name} [dbgmalloc:stack-buffer-overflow]
 */
#include <alloca.h>
#include <pthread.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define NOINLINE __attribute__((noinline))

static NOINLINE void store_byte(void *start, int index)
{
    ((volatile char *)start)[index] = 1; /* @at store */
}

static NOINLINE void use_large_frame(void)
{
    char buffer[70001]; /* @at buffer */

    store_byte(buffer, 70000 + (FAULTY == 3));
}

static NOINLINE void use_dynamic_array(int size)
{
    char array[size]; /* @at array */

    store_byte(array, size - 1 + (FAULTY == 4));
}

static NOINLINE void use_alloca(size_t size)
{
    char *block = alloca(size);

    store_byte(block, FAULTY == 5 ? -2 : 0);
}

static NOINLINE char *get_small_local(void)
{
    char depth[8]; /* @at depth */

    return fault_opaque(depth);
}

static NOINLINE char *get_large_local(void)
{
    char line[5000];

    return fault_opaque(line);
}

static NOINLINE void use_aligned_local(void)
{
    _Alignas(128) char aligned[100];

    REQUIRE((size_t)fault_opaque(aligned) % 128 == 0);
    store_byte(aligned, 99 + (FAULTY == 10));
}

/* Fills a ring of the fake stack, and continues on the real stack. */
static NOINLINE void recurse(int depth)
{
    int cell[6];

    *(int *)fault_opaque(cell) = depth;
    if (depth)
        recurse(depth - 1);
    else
        store_byte(cell, 23 + (FAULTY == 11));
    REQUIRE(cell[0] == depth);
}

static void *store_from_thread(void *name)
{
    store_byte(name, 9 + (FAULTY == 13));
    return NULL;
}

int main(void)
{
    char name[10]; /* @at name */
    volatile int size = 13;
    pthread_t thread;
    char *pointer;

    store_byte(name, FAULTY == 1 || FAULTY == 12 ? 10 : FAULTY == 2 ? -1 : 9);
    use_large_frame();
    use_dynamic_array(size);
    use_alloca((size_t)size + 19);
    for (int i = 0; i < 2; i++) {
        char inner[4]; /* @at inner */

        store_byte(pointer = inner, 3);
    }
    if (FAULTY == 6)
        store_byte(pointer, 1);
    for (int i = 0; i < 2; i++) {
        char long_inner[1000];

        store_byte(pointer = long_inner, 999);
    }
    if (FAULTY == 7)
        store_byte(pointer, 999);
    pointer = get_small_local();
    if (FAULTY == 8)
        store_byte(pointer, 2);
    pointer = get_large_local();
    if (FAULTY == 9)
        store_byte(pointer, 4000);
    use_aligned_local();
    recurse(20000);
    REQUIRE(pthread_create(&thread, NULL, store_from_thread, name) == 0);
    return pthread_join(thread, NULL);
}
