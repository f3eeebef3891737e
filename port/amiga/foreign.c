/* Classifies addresses outside the checked heap, and forwards calls to libc's own heap. */
#include "amiga.h"

#include "../frame.h"
#include "../optional.h"

/* Returns the system MemHeader whose memory contains `address`, or NULL. Requires Forbid(). */
LOCAL const struct MemHeader *find_system_header(const void *address)
{
    const struct Node *node;

    for (node = SysBase->MemList.lh_Head; node->ln_Succ; node = node->ln_Succ) {
        const struct MemHeader *header = (const struct MemHeader *)node;

        if (AMIGA_IS_WITHIN(address, header->mh_Lower, header->mh_Upper))
            return header;
    }
    return NULL;
}

INTERNAL int amiga_is_system_header(const struct MemHeader *header)
{
    int is_system_header;

    Forbid();
    is_system_header = find_system_header(header->mh_Lower) == header;
    Permit();
    return is_system_header;
}

INTERNAL int amiga_overlaps_free_list(const struct MemHeader *header, const void *start,
                                      size_t size)
{
    const struct MemChunk *chunk = header->mh_First;

    while (chunk && (uptr)chunk + chunk->mc_Bytes <= (uptr)start)
        chunk = chunk->mc_Next;
    return chunk && (uptr)chunk < (uptr)start + size;
}

/* Returns whether `address` is in RAM that is not on the system's free lists. */
LOCAL int is_allocated_system_memory(const void *address)
{
    const struct MemHeader *header;
    int is_allocated;

    Forbid();
    header = find_system_header(address);
    is_allocated = header && !amiga_overlaps_free_list(header, address, 1);
    Permit();
    return is_allocated;
}

INTERNAL const char *port_find_segment(uptr *address)
{
    static const char hunk_names[][8] = {"hunk0", "hunk1", "hunk2", "hunk3", "hunk4",
                                         "hunk5", "hunk6", "hunk7", "hunk?"};
    BPTR hunk = amiga_get_segments();
    size_t hunk_index;

    for (hunk_index = 0; hunk; hunk_index++) {
        const BPTR *link = (const BPTR *)BADDR(hunk);
        uptr offset = *address - (uptr)(link + 1);

        if (offset < (uptr)link[-1] - 2 * sizeof *link) {
            *address = offset;
            return hunk_names[MIN_OF(hunk_index, COUNT_OF(hunk_names) - 1)];
        }
        hunk = *link;
    }
    return NULL;
}

INTERNAL int amiga_is_task_in_list(const struct List *list, const struct Task *task)
{
    const struct Node *node;

    Disable();
    for (node = list->lh_Head; node && node != (const struct Node *)task;)
        node = node->ln_Succ;
    Enable();
    return node != NULL;
}

/* An interrupt can move a task from TaskWait to TaskReady, but not back. */
INTERNAL int amiga_is_task(const struct Task *task)
{
    int is_task;

    Forbid();
    is_task = task == AMIGA_CURRENT_TASK || amiga_is_task_in_list(&SysBase->TaskWait, task) ||
              amiga_is_task_in_list(&SysBase->TaskReady, task);
    Permit();
    return is_task;
}

INTERNAL int amiga_is_on_stack(const void *address)
{
    const struct Task *task = AMIGA_CURRENT_TASK;

    return AMIGA_IS_WITHIN(address, task->tc_SPLower, task->tc_SPUpper);
}

#if PORT_SHORT_STACKS

/* Code that switches stacks without StackSwap() leaves the task's bounds stale. */
INTERNAL uptr port_get_stack_end(void)
{
    const struct Task *task = AMIGA_CURRENT_TASK;

    return AMIGA_IS_WITHIN(&task, task->tc_SPLower, task->tc_SPUpper) ? (uptr)task->tc_SPUpper : 0;
}

/* The opcode of BSR or JSR is followed by at most two extension words in compiled code. */
INTERNAL int port_is_return_address(uptr address)
{
    const u16 *opcode = (const u16 *)address;
    uptr offset = address;
    int word_count;

    if (address % sizeof *opcode || !port_find_segment(&offset))
        return 0;
    for (word_count = 1; word_count <= 3; word_count++) {
        opcode--;
        if ((*opcode & 0xff00) == 0x6100 || (*opcode & 0xffc0) == 0x4e80)
            return 1;
    }
    return 0;
}

#endif

INTERNAL enum port_owner port_owner_of(const void *pointer)
{
    uptr address = (uptr)pointer;

    if (amiga_is_on_stack(pointer))
        return OWNER_STACK;
    if (port_find_segment(&address))
        return OWNER_STATIC;
    if (amiga_is_in_puddle(pointer) || (uptr)pointer % sizeof(ULONG) ||
        !is_allocated_system_memory(pointer))
        return OWNER_NOBODY;
    return OWNER_SYSTEM;
}

#ifdef DBGMALLOC_NO_STARTUP
#define AMIGA_LIBC_REALLOC(pointer, size) ((void)(pointer), (void)(size), (void *)NULL)
#define AMIGA_LIBC_FREE(pointer) ((void)(pointer))
#else
#define AMIGA_LIBC_REALLOC realloc
#define AMIGA_LIBC_FREE free
#endif

INTERNAL void *port_system_realloc(void *pointer, size_t size)
{
    return AMIGA_LIBC_REALLOC(pointer, size);
}

INTERNAL void port_system_free(void *pointer)
{
    AMIGA_LIBC_FREE(pointer);
}

/* No Amiga libc has a function that returns the size of a block. */
INTERNAL size_t port_system_size(void *pointer)
{
    (void)pointer;
    return 0;
}
