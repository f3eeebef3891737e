/* Support functions for the Amiga-specific fault programs. */
#ifndef AMIGA_FAULT_H
#define AMIGA_FAULT_H

#include <dos/dosextens.h>
#include <dos/dostags.h>
#include <exec/execbase.h>
#include <exec/interrupts.h>
#include <exec/memory.h>
#include <proto/dos.h>
#include <proto/exec.h>
#include <stdlib.h>
#include <string.h>

#include "../../../harness/fault.h"

/* vbcc warns about every cast to void. */
#ifdef __VBCC__
#pragma dontwarn 153
#endif

#define NAME(literal) ((STRPTR)(literal))

/* These functions call exec without redirection, as the operating system does. */
APTR system_alloc_mem(ULONG size);
APTR system_alloc_vec(ULONG size);
APTR system_create_pool(void);
APTR system_alloc_pooled(APTR pool, ULONG size);
void system_free_mem(APTR block, ULONG size);
void system_free_vec(APTR block);
void system_free_pooled(APTR pool, APTR block, ULONG size);
APTR system_allocate(struct MemHeader *header, ULONG size);
void system_deallocate(struct MemHeader *header, APTR block, ULONG size);

/* Allocates all system memory except one range of `available_size` bytes. Returns the allocations as
   a list, which release_system_memory() frees. */
struct reservation *reserve_system_memory(ULONG available_size);
void release_system_memory(struct reservation *reservation);

/* Initialises `header` to manage the `size` bytes at `memory`, all of them free. */
void init_mem_header(struct MemHeader *header, APTR memory, ULONG size);

/* These functions run `work` in a new task or process, which signals TASK_DONE when `work` returns.
   task_start() may be called at most twice. */
#define TASK_DONE 0x2000L
void task_start(void (*work)(void));
void process_start(void (*work)(void));

/* Waits until every started `work` has returned, and removes the tasks of task_start(). */
void tasks_wait(void);

#include "dbgmalloc.h"

#endif
