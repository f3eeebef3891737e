/* What the Amiga port provides in addition to port.h. */
#ifndef DBGMALLOC_PORT_AMIGA_H
#define DBGMALLOC_PORT_AMIGA_H

#include "system.h"

/* alternate_stack.c */

/* If the caller runs on the alternate stack, returns to the task's own stack and calls `function`
   there, which must not return. Otherwise does nothing. */
INTERNAL void amiga_leave_alternate_stack(void (*function)(void));

/* foreign.c */

/* Returns whether `task`, which may be any address, is in `list`: TaskReady or TaskWait. */
INTERNAL int amiga_is_task_in_list(const struct List *list, const struct Task *task);

/* Returns whether a task that has been added is at the address `task`. */
INTERNAL int amiga_is_task(const struct Task *task);

/* Returns whether `address` is in the stack of the calling task. */
INTERNAL int amiga_is_on_stack(const void *address);

/* Returns whether AllocMem allocates from `header`. */
INTERNAL int amiga_is_system_header(const struct MemHeader *header);

/* Returns whether the `size` bytes at `start` overlap a free chunk of `header`. */
INTERNAL int amiga_overlaps_free_list(const struct MemHeader *header, const void *start,
                                      size_t size);

/* lock.c */

/* Returns whether the caller may wait, as dos.library does: it is not an interrupt, and the program
   has called neither Forbid() nor Disable(), or is exiting. */
INTERNAL int amiga_may_wait(void);

/* Gives up the caller's ownership of the lock at any depth. Its Forbid() stays in effect. */
INTERNAL void amiga_abandon_lock(void);

/* low_memory.c */

/* Set while low-memory handlers may be running. A freed exec block then skips the quarantine. */
INTERNAL_DATA u8 amiga_is_memory_low;

/* memory.c */

/* The attributes that make port_take() call AllocMem with `flags`, so that the slot can outlive the
   program. The library does any clearing itself, so MEMF_CLEAR only keeps the value non-zero. */
#define AMIGA_ATTRIBUTES(flags) ((u32)((flags) | MEMF_CLEAR))

/* Returns whether `address` is in one of the library's puddles. */
INTERNAL int amiga_is_in_puddle(const void *address);

/* Returns the empty puddles to the system. Requires LOCK_WORLD. */
INTERNAL void amiga_trim_memory(void);

/* Returns all puddles to the system. No block or metadata may be used afterwards. */
INTERNAL void amiga_free_puddles(void);

/* output.c */

/* The number of bytes of reports that await a caller that may wait. */
INTERNAL_DATA size_t amiga_deferred_output_length;

/* Writes the deferred reports, even if that breaks the caller's Forbid(). */
INTERNAL void amiga_flush_deferred_output(void);

/* process.c */

/* Declares that the program is a library, a device or a handler with the segment list `segments`,
   and has no main process, unless `segments` is 0. Call it before the runtime starts. */
INTERNAL void amiga_set_segments(BPTR segments);

/* Returns the program's segment list. A BPTR points to a hunk's link to the next hunk. The hunk's
   size precedes that link, and its contents follow it. */
INTERNAL BPTR amiga_get_segments(void);

/* Returns the process that runs main(), or NULL if there is none. */
INTERNAL struct Process *amiga_get_main_process(void);
INTERNAL int amiga_is_main_process(void);

/* Returns the calling process, or NULL if the caller cannot use dos.library: it is a plain task, or
   the program has not opened that library. */
INTERNAL struct Process *amiga_get_current_process(void);

/* Returns whether main() and the exit handlers have finished. */
INTERNAL int amiga_is_exiting(void);

/* The task that port_stop() has suspended, or NULL. */
INTERNAL_DATA struct Task *amiga_failed_task;

/* Ends the program after another task's error, if the caller is the main process and may wait. */
INTERNAL void amiga_stop_main_process(void);

/* Runs the exit checks and frees the library's memory, once. Returns the exit status to force, or
   -1. */
INTERNAL int amiga_finish(void);

/* Runs at exit, even after an error, just before the metadata is freed. May be NULL. */
INTERNAL_DATA void (*amiga_cleanup_callback)(void);

#endif
