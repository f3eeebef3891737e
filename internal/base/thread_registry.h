/* What reports say about threads, for ports with PORT_THREADS. Call these functions inside the
   runtime. */
#ifndef DBGMALLOC_THREAD_REGISTRY_H
#define DBGMALLOC_THREAD_REGISTRY_H

#include "base.h"

#if PORT_THREADS

/* Threads are numbered from 1. A thread after this many has the number 0, which means unknown. */
#define MAX_THREAD_NUMBER 0x7fff

/* Describes one thread, and lives until process exit. It starts zeroed. */
struct thread_record {
    struct thread_record *next;
    u16 number;
    u16 creator_number;      /* 0 unless a redirected pthread_create() created it */
    u8 is_main;              /* the thread is the first of its process */
    u8 is_running;           /* `system_id` still identifies the thread */
    stack_id creation_stack; /* of the call to pthread_create(), or 0 */
    stack_id entry_stack;    /* the thread's outermost frames, if its creation is unknown */
    long system_id;          /* the kernel's thread ID, or 0 */
};

/* Returns whether thread_registry_add() would fail. */
INTERNAL int thread_registry_is_full(void);

/* Gives `record` the next number and keeps it. Leaves the number 0 if no number is left. */
INTERNAL void thread_registry_add(struct thread_record *record);

/* Returns the record of the thread `number`, or NULL. Takes linear time. */
INTERNAL const struct thread_record *thread_registry_find(unsigned number);

/* Returns whether more than one thread has been numbered. */
INTERNAL int thread_registry_has_several(void);

/* Records in `metadata` that the thread with `stats` is freeing the block. */
DBG_INLINE void record_freeing_thread(struct block_metadata *metadata, struct thread_stats *stats);

/* Return a thread number, or 0 if unknown. The second function requires a freed block. */
INTERNAL unsigned get_allocating_thread(const struct block_metadata *metadata);
INTERNAL unsigned get_freeing_thread(const struct block_metadata *metadata);

#endif

#endif
