/* Implements faults/amiga_fault.h. */
#define DBGMALLOC_NO_EXEC
#include "faults/amiga_fault.h"

#define MAX_TASKS 2
#define TASK_STACK_LONGS 512

static struct {
    struct Task *parent;
    void (*work)(void);
    volatile int running_count;
    int started_count;
    struct Task tasks[MAX_TASKS];
    ULONG stacks[MAX_TASKS][TASK_STACK_LONGS];
} workers;

APTR system_alloc_mem(ULONG size)
{
    return AllocMem(size, MEMF_ANY);
}

APTR system_alloc_vec(ULONG size)
{
    return AllocVec(size, MEMF_ANY);
}

APTR system_create_pool(void)
{
    return CreatePool(MEMF_ANY, 4096, 1024);
}

APTR system_alloc_pooled(APTR pool, ULONG size)
{
    return AllocPooled(pool, size);
}

void system_free_mem(APTR block, ULONG size)
{
    FreeMem(block, size);
}

void system_free_vec(APTR block)
{
    FreeVec(block);
}

void system_free_pooled(APTR pool, APTR block, ULONG size)
{
    FreePooled(pool, block, size);
}

APTR system_allocate(struct MemHeader *header, ULONG size)
{
    return Allocate(header, size);
}

void system_deallocate(struct MemHeader *header, APTR block, ULONG size)
{
    Deallocate(header, block, size);
}

struct reservation {
    struct reservation *next;
    ULONG size;
};

struct reservation *reserve_system_memory(ULONG available_size)
{
    APTR available = system_alloc_mem(available_size);
    struct reservation *reservation = NULL;
    ULONG size;

    for (size = 1L << 22; size >= sizeof *reservation; size /= 2) {
        struct reservation *next;

        while ((next = system_alloc_mem(size)) != NULL) {
            next->next = reservation;
            next->size = size;
            reservation = next;
        }
    }
    system_free_mem(available, available_size);
    return reservation;
}

void release_system_memory(struct reservation *reservation)
{
    while (reservation) {
        struct reservation *next = reservation->next;

        system_free_mem(reservation, reservation->size);
        reservation = next;
    }
}

void init_mem_header(struct MemHeader *header, APTR memory, ULONG size)
{
    static const struct MemHeader empty;
    ULONG start = ((ULONG)memory + MEM_BLOCKSIZE - 1) & -MEM_BLOCKSIZE;

    *header = empty;
    header->mh_Node.ln_Type = NT_MEMORY;
    header->mh_Free = (size - (start - (ULONG)memory)) & -MEM_BLOCKSIZE;
    header->mh_Lower = (APTR)start;
    header->mh_Upper = (APTR)(start + header->mh_Free);
    header->mh_First = (struct MemChunk *)start;
    header->mh_First->mc_Next = NULL;
    header->mh_First->mc_Bytes = header->mh_Free;
}

/* AROS leaks memory when a task removes itself, so the task waits for tasks_wait() to remove it. */
static void run_work(void)
{
    workers.work();
    Forbid();
    workers.running_count--;
    Signal(workers.parent, TASK_DONE);
    Wait(0);
}

static void register_worker(void (*work)(void))
{
    workers.parent = FindTask(NULL);
    workers.work = work;
    Forbid();
    workers.running_count++;
    Permit();
}

void task_start(void (*work)(void))
{
    struct Task *task = &workers.tasks[workers.started_count];
    ULONG *stack = workers.stacks[workers.started_count++];

    register_worker(work);
    task->tc_Node.ln_Type = NT_TASK;
    task->tc_Node.ln_Name = "test task";
    task->tc_SPLower = stack;
    task->tc_SPUpper = task->tc_SPReg = stack + TASK_STACK_LONGS;
    task->tc_MemEntry.lh_Head = (struct Node *)&task->tc_MemEntry.lh_Tail;
    task->tc_MemEntry.lh_TailPred = (struct Node *)&task->tc_MemEntry;
    Forbid(); /* AROS writes to the serial port in AddTask(), and so may the new task */
    AddTask(task, (APTR)(ULONG)run_work, NULL);
    Permit();
}

void process_start(void (*work)(void))
{
    ULONG tags[3] = {NP_Entry};

    register_worker(work);
    tags[1] = (ULONG)run_work;
    REQUIRE(CreateNewProc((APTR)tags));
}

void tasks_wait(void)
{
    while (workers.running_count)
        Wait(TASK_DONE);
    while (workers.started_count)
        RemTask(&workers.tasks[--workers.started_count]);
}
