/*
 * A checked block may be freed by FreeEntry, by the functions that delete a request or a port, by
 * the end of a task, or by another program after dbgmalloc_hand_over(). AllocAbs can take memory
 * that was just freed.
 *
 * @portable
 * @case 1
 * @expect {delete_io}: error: 1 byte written just past the end of a 48-byte block [dbgmalloc:heap-overflow]
 * @case 2
 * @expect *error: 1 byte written at offset 0 of a freed 40-byte block [dbgmalloc:use-after-free]
 */
#include <clib/alib_protos.h>

#include "amiga_fault.h"

static struct MemList *create_mem_list(ULONG size)
{
    struct MemList *list = AllocMem(sizeof *list, MEMF_CLEAR);

    list->ml_NumEntries = 1;
    list->ml_ME[0].me_Addr = memset(AllocMem(size, MEMF_ANY), 'x', size);
    list->ml_ME[0].me_Length = size;
    return list;
}

static APTR create_request(void)
{
    struct Message *request = AllocMem(48, MEMF_CLEAR);

    request->mn_Length = 48;
    return request;
}

static struct MsgPort *create_port(void)
{
    struct MsgPort *port = AllocMem(sizeof *port, MEMF_CLEAR);

    port->mp_SigBit = AllocSignal(20);
    REQUIRE(port->mp_SigBit == 20);
    return port;
}

static void delete_requests_and_ports(void)
{
    char *request = create_request();
    struct MsgPort *port = create_port();

    request[FAULTY == 1 ? 48 : 47] = 'x';
    if (FAULTY == 1)
        DeletePort(port);
    DeleteExtIO((struct IORequest *)request); /* @at delete_io */
    DeleteStdIO(create_request());
    DeleteIORequest(create_request());
    DeleteIORequest(CreateIORequest(port, 48));
    port->mp_Node.ln_Name = "test port";
    AddPort(port);
    DeletePort(port);
    REQUIRE(!FindPort(NAME("test port")));
    DeleteMsgPort(create_port());
}

static void wait_forever(void)
{
    Wait(0);
}

/* The runner requires that exec has freed all of this memory. */
static void free_with_task(void)
{
    static struct Task storage;
    struct Task *task = &storage;
    struct MemList *list = create_mem_list(2048);
    char *stack = list->ml_ME[0].me_Addr;

    task->tc_Node.ln_Type = NT_TASK;
    task->tc_Node.ln_Name = "test task";
    task->tc_SPLower = stack;
    task->tc_SPUpper = task->tc_SPReg = stack + 2048;
    task->tc_MemEntry.lh_Head = (struct Node *)&task->tc_MemEntry.lh_Tail;
    task->tc_MemEntry.lh_TailPred = (struct Node *)&task->tc_MemEntry;
    AddTail(&task->tc_MemEntry, &list->ml_Node);
    AddTail(&task->tc_MemEntry, &create_mem_list(8)->ml_Node);
    AddTask(task, (APTR)(ULONG)wait_forever, NULL);
    REQUIRE(stack[0] == 'x');
    AddHead(&task->tc_MemEntry, &create_mem_list(100)->ml_Node);
    AddTail(&task->tc_MemEntry, &create_mem_list(50)->ml_Node);
    RemTask(task);
}

static void hand_over_blocks(void)
{
    char *vector = strcpy(AllocVec(40, MEMF_PUBLIC), "message");
    char *moved = dbgmalloc_hand_over(vector);

    REQUIRE(strcmp(moved, "message") == 0);
    system_free_vec(moved);
    if (FAULTY == 2)
        vector[0] = 'x';
    moved = dbgmalloc_hand_over(AllocMem(24, MEMF_CHIP));
    REQUIRE(TypeOfMem(moved) & MEMF_CHIP);
    system_free_mem(moved, 24);
}

static void allocate_aligned(void)
{
    char *block = AllocMem(4096 + 256, MEMF_ANY);
    APTR aligned = (APTR)(((ULONG)block + 255) & ~255UL);

    Forbid();
    FreeMem(block, 4096 + 256);
    block = AllocAbs(4096, aligned);
    Permit();
    REQUIRE(block == aligned);
    FreeMem(block, 4096);
}

int main(void)
{
    FreeEntry(create_mem_list(100));
    delete_requests_and_ports();
    free_with_task();
    allocate_aligned();
    hand_over_blocks();
    return 0;
}
