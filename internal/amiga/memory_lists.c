/* Wraps the functions that allocate and free lists of AllocMem blocks: AllocEntry, FreeEntry,
   AllocRemember and FreeRemember. Also moves the blocks that exec frees when a task ends out of the
   checked heap. */
#include "amiga.h"

#include "../../port/amiga/amiga.h"
#include "../allocator/range_check.h"
#include "../redirect/amiga_wrappers.h"

#define MEM_LIST_SIZE(entry_count)                                                                 \
    (offsetof(struct MemList, ml_ME) + (entry_count) * sizeof(struct MemEntry))

/* AllocEntry's result for memory with `flags` that is not available. */
#define ALLOC_ENTRY_FAILURE(flags) ((struct MemList *)((flags) | 0x80000000UL))

/* Intuition's `struct Remember`. */
struct remember_node {
    struct remember_node *next;
    ULONG size;
    APTR memory;
};

/* Frees the first `entry_count` blocks of `list`, and then `list`. */
LOCAL void free_mem_list(const struct call *call, struct MemList *list, unsigned entry_count)
{
    const struct MemEntry *entry = list->ml_ME;

    for (; entry_count > 0; entry_count--, entry++)
        exec_free_mem(call, entry->me_Addr, entry->me_Length);
    exec_free_mem(call, list, MEM_LIST_SIZE(list->ml_NumEntries));
}

PUBLIC struct MemList *dbgmalloc_AllocEntry(const struct MemList *request, const char *file,
                                            int line)
{
    const struct MemEntry *requested = request->ml_ME;
    struct MemList *list;
    struct MemEntry *entry;
    struct call call;
    unsigned index;

    CALL_BEGIN_AT(call, "AllocEntry", file, line);
    list = (struct MemList *)exec_alloc_mem(&call, MEM_LIST_SIZE(request->ml_NumEntries),
                                            MEMF_PUBLIC | MEMF_CLEAR);
    if (!list)
        return ALLOC_ENTRY_FAILURE(MEMF_PUBLIC);
    list->ml_NumEntries = request->ml_NumEntries;
    for (index = 0, entry = list->ml_ME; index < list->ml_NumEntries; index++, entry++) {
        entry->me_Length = requested[index].me_Length;
        entry->me_Addr = exec_alloc_mem(&call, entry->me_Length, requested[index].me_Reqs);
        if (entry->me_Length && !entry->me_Addr) {
            free_mem_list(&call, list, index);
            return ALLOC_ENTRY_FAILURE(requested[index].me_Reqs);
        }
    }
    return list;
}

PUBLIC void dbgmalloc_FreeEntry(struct MemList *list, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "FreeEntry", file, line);
    if (range_check(&call, list, MEM_LIST_SIZE(0), RANGE_READ) &&
        range_check(&call, list, MEM_LIST_SIZE(list->ml_NumEntries), RANGE_READ))
        free_mem_list(&call, list, list->ml_NumEntries);
}

PUBLIC APTR dbgmalloc_AllocRemember(APTR key, ULONG size, ULONG flags, const char *file, int line)
{
    struct remember_node **first = (struct remember_node **)key;
    struct remember_node *node;
    struct call call;
    APTR memory;

    CALL_BEGIN_AT(call, "AllocRemember", file, line);
    memory = exec_alloc_mem(&call, size, flags);
    node = memory ? (struct remember_node *)exec_alloc_mem(&call, sizeof *node, MEMF_CLEAR) : NULL;
    if (!node) {
        exec_free_mem(&call, memory, size);
        return NULL;
    }
    node->next = *first;
    node->size = size;
    node->memory = memory;
    *first = node;
    return memory;
}

PUBLIC void dbgmalloc_FreeRemember(APTR key, LONG frees_memory, const char *file, int line)
{
    struct remember_node **first = (struct remember_node **)key;
    struct call call;

    CALL_BEGIN_AT(call, "FreeRemember", file, line);
    while (*first && range_check(&call, *first, sizeof **first, RANGE_READ)) {
        struct remember_node *node = *first;

        *first = node->next;
        if (frees_memory)
            exec_free_mem(&call, node->memory, node->size);
        exec_free_mem(&call, node, sizeof *node);
    }
}

LOCAL void hand_over_mem_list(const struct call *call, struct MemList *list)
{
    const struct MemEntry *entry = list->ml_ME;
    unsigned entry_count;

    for (entry_count = list->ml_NumEntries; entry_count > 0; entry_count--, entry++)
        exec_hand_over_in_place(call, entry->me_Addr);
    exec_hand_over_in_place(call, list);
}

PUBLIC APTR dbgmalloc_AddTask(struct Task *task, APTR entry, APTR end, const char *file, int line)
{
    struct Node *node;
    struct call call;

    CALL_BEGIN_AT(call, "AddTask", file, line);
    for (node = task->tc_MemEntry.lh_Head; node && node->ln_Succ; node = node->ln_Succ)
        hand_over_mem_list(&call, (struct MemList *)node);
    return AddTask(task, entry, end);
}

/* Returns whether `list` is the tc_MemEntry of a task that has been added. */
LOCAL int is_task_mem_entry_list(const struct List *list)
{
    const struct Task *task =
        (const struct Task *)((uptr)list - offsetof(struct Task, tc_MemEntry));

    return (task->tc_Node.ln_Type == NT_TASK || task->tc_Node.ln_Type == NT_PROCESS) &&
           amiga_is_task(task);
}

PUBLIC void dbgmalloc_AddHead(struct List *list, struct Node *node, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "AddHead", file, line);
    if (is_task_mem_entry_list(list))
        hand_over_mem_list(&call, (struct MemList *)node);
    AddHead(list, node);
}

PUBLIC void dbgmalloc_AddTail(struct List *list, struct Node *node, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "AddTail", file, line);
    if (is_task_mem_entry_list(list))
        hand_over_mem_list(&call, (struct MemList *)node);
    AddTail(list, node);
}
