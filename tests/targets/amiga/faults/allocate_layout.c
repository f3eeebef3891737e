/*
 * By default, Allocate and Deallocate give an arena the same layout as unchecked exec calls do.
 * With or without redzones, exec's writes as it splits and coalesces chunks are not reported.
 *
 * @portable
 * @case 1
 * @options allocate_redzones=on
 */
#include "amiga_fault.h"

#define ARENA_SIZE 4096
#define SLOT_COUNT 24

static struct MemHeader checked;
static struct MemHeader unchecked;

static struct {
    char *checked;
    char *unchecked;
    ULONG size;
} slots[SLOT_COUNT];

static void toggle_slot(unsigned slot, ULONG size)
{
    if (slots[slot].checked) {
        Deallocate(&checked, slots[slot].checked, slots[slot].size);
        system_deallocate(&unchecked, slots[slot].unchecked, slots[slot].size);
        slots[slot].checked = NULL;
        return;
    }
    slots[slot].size = size;
    slots[slot].checked = Allocate(&checked, size);
    slots[slot].unchecked = system_allocate(&unchecked, size);
    REQUIRE(slots[slot].checked && (ULONG)slots[slot].checked % MEM_BLOCKSIZE == 0);
    memset(slots[slot].checked, 'x', size);
    REQUIRE(FAULTY || slots[slot].checked - (char *)checked.mh_Lower ==
                          slots[slot].unchecked - (char *)unchecked.mh_Lower);
}

int main(void)
{
    char *memory = AllocMem(2 * ARENA_SIZE, MEMF_ANY);
    ULONG random = 1;
    int step;

    init_mem_header(&checked, memory, ARENA_SIZE);
    init_mem_header(&unchecked, memory + ARENA_SIZE, ARENA_SIZE);
    for (step = 0; step < 600; step++) {
        random = random * 69069 + 1;
        toggle_slot((unsigned)(random >> 16) % SLOT_COUNT, (random >> 26) + 1);
        REQUIRE(FAULTY || checked.mh_Free == unchecked.mh_Free);
    }
    REQUIRE(!Allocate(&checked, 0) && !Allocate(&checked, ARENA_SIZE + 1));
    REQUIRE(dbgmalloc_check() == 0);
    FreeMem(memory, 2 * ARENA_SIZE);
    return 0;
}
