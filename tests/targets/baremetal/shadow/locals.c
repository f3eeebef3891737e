/*
 * With a shadow of the RAM, an access next to a local variable is reported with the variable's name.
 * Flash, peripherals and the poison of abandoned frames cause no report.
 *
 * @portable
 * @flags $ACCESS_FLAGS
 * @expect {store}: error: 1 byte written just past the end of the 10-byte local variable 'name', declared at line * [dbgmalloc:stack-buffer-overflow]
 * @expect {name_call}: note:   called from here
 * @case 2
 * @expect {store}: error: 1 byte written just before the 10-byte local variable 'name', * [dbgmalloc:stack-buffer-overflow]
 * @case 3
 * @expect {store}: error: 1 byte written just past the end of the 2001-byte local variable 'buffer', * [dbgmalloc:stack-buffer-overflow]
 * @case 4
 * @expect {store}: error: 1 byte written just past the end of the 13-byte alloca block or variable-length array [dbgmalloc:stack-buffer-overflow]
 * @case 5
 * @expect {copy}: error: strcpy writes 1 byte just past the end of the 10-byte local variable 'name', * [dbgmalloc:stack-buffer-overflow]
 * @case 6
 * @expect {clear}: error: memset writes 2 bytes just past the end of the 30-byte global variable 'table', * [dbgmalloc:global-buffer-overflow]
 * @case 7
 * @expect {store}: error: 1 byte written just past the end of the 6-byte local variable 'packet', * [dbgmalloc:stack-buffer-overflow]
 */
#include <setjmp.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../machine.h"

#ifdef __riscv
#define PERIPHERAL 0x0200bff8
#else
#define PERIPHERAL 0xe000e010
#endif

static char table[30];
static jmp_buf jump_buffer;
static volatile int has_ticked;

static void store_byte(void *start, int index)
{
    ((volatile char *)start)[index] = 1; /* @at store */
}

static void use_large_frame(void)
{
    char buffer[2001];

    for (int index = 0; index < 2001 + (FAULTY == 3); index++)
        store_byte(buffer, index);
}

static void use_dynamic_array(int size)
{
    char array[size];

    store_byte(array, size - 1 + (FAULTY == 4));
}

static void use_frame_in_interrupt(void)
{
    char packet[6];

    machine_set_timer(0, NULL);
    store_byte(packet, 5 + (FAULTY == 7));
    has_ticked = 1;
}

static void jump_with_notice(void)
{
    longjmp(jump_buffer, 1);
}

/* As a kernel does when it deletes the running task. */
__attribute__((no_sanitize_address)) static void jump_without_notice(void)
{
    longjmp(jump_buffer, 1);
}

static void abandon_frames(int depth, void (*jump)(void))
{
    char first[3], second[20];

    fault_opaque(first);
    fault_opaque(second);
    if (depth)
        abandon_frames(depth - 1, jump);
    jump();
}

__attribute__((no_sanitize_address)) static void use_uninstrumented_frame(void)
{
    char buffer[1000];

    memset(fault_opaque(buffer), 0, sizeof buffer);
}

static void use_stack_after_jumps(void)
{
    if (!setjmp(jump_buffer))
        abandon_frames(4, jump_with_notice);
    use_uninstrumented_frame();
    if (!setjmp(jump_buffer))
        abandon_frames(4, jump_without_notice);
    use_large_frame();
}

static void read_outside_ram(void)
{
    static const long long constants[] = {1, 2};
    const void *flash = fault_opaque(constants);

    REQUIRE(*(const char *)flash == 1 && *(const short *)flash == 1 && *(const int *)flash == 1);
    REQUIRE(((const long long *)flash)[1] == 2);
    (void)*(volatile int *)fault_opaque((void *)PERIPHERAL);
}

int main(void)
{
    char name[10];

    store_byte(name, FAULTY == 1 ? 10 : FAULTY == 2 ? -1 : 9); /* @at name_call */
    use_large_frame();
    use_dynamic_array(13);
    strcpy(fault_opaque(name), FAULTY == 5 ? "0123456789" : "012345678"); /* @at copy */
    memset(fault_opaque(table), 0, FAULTY == 6 ? 32 : 30);                /* @at clear */
    machine_set_timer(1000, use_frame_in_interrupt);
    while (!has_ticked) {
    }
    use_stack_after_jumps();
    read_outside_ram();
    return 0;
}
