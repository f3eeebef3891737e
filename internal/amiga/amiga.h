/* What the wrappers of exec.library's memory functions share. Call these functions outside the
   runtime. */
#ifndef DBGMALLOC_AMIGA_H
#define DBGMALLOC_AMIGA_H

#include "../../port/amiga/system.h"
#include "../base/base.h"
#include "../base/call.h"
#include "../report/finding.h"

/* Replaces CALL_BEGIN in the wrapper of an amiga.lib function. `pointer` is its first argument. */
#define AMIGA_LIB_CALL_BEGIN(call, function_name, pointer)                                         \
    (CALL_BEGIN(call, amiga_lib, pointer), (call).name = (function_name))

/* exec_memory.c */

/* Clamps a size that the program passed, so that it differs from ANY_SIZE. */
#define EXEC_STATED_SIZE(size) MIN_OF(size, DBG_SIZE_MAX - 1)

/* Returns a new block with exec's memory `flags`, or NULL. Like exec, fails if `size` is 0, and
   preserves errno. */
INTERNAL APTR exec_allocate(const struct call *call, enum block_family family, ULONG size,
                            ULONG flags);

/* Frees the block at `pointer` or reports why it cannot, and returns 1. Returns 0 if the system
   allocated `pointer`; the caller must then pass it to the system. */
INTERNAL int exec_deallocate(const struct call *call, APTR pointer, enum block_family family,
                             size_t size);

/* Implement AllocMem() and FreeMem() for `call`. */
INTERNAL APTR exec_alloc_mem(const struct call *call, ULONG size, ULONG flags);
INTERNAL void exec_free_mem(const struct call *call, APTR pointer, ULONG size);

/* Returns whether `address` is in the checked heap, even if calls bypass the checks. */
INTERNAL DBG_NOINLINE int exec_is_in_heap(const void *address);

/* Returns whether calls bypass the checks, as they do in an interrupt, in an output callback and
   after an error. */
INTERNAL int exec_is_unchecked(void);

/* Returns the quarantine and all cached memory to the system. */
INTERNAL void exec_release_unused_memory(void);

/* Like metadata_allocate(), and releases unused memory before it fails. Requires LOCK_WORLD. */
INTERNAL void *exec_allocate_metadata(size_t size);

/* Reports the invalid `pointer` of `call`, with any block that contains it. Requires LOCK_WORLD.
   Not inlined, so that the finding takes no stack space in calls that report nothing. */
INTERNAL DBG_NOINLINE void exec_report_pointer(const struct call *call, enum finding_kind kind,
                                               const char *message, APTR pointer);

/* exec_pools.c. These functions require LOCK_WORLD. */

/* Returns the node of `*tree` whose key is `start`, or NULL. */
INTERNAL struct address_node *exec_find_node(struct address_node *const *tree, APTR start);

/* Inserts a zeroed object of `size` bytes, whose first member is a node with the key `start`.
   Returns the object, or NULL if out of memory. */
INTERNAL void *exec_create_node(struct address_node **tree, APTR start, size_t size);
INTERNAL void exec_destroy_node(struct address_node **tree, struct address_node *node, size_t size);

/* hand_over.c */

/* If a live AllocMem block starts at `pointer`, makes it a system allocation at that address. */
INTERNAL void exec_hand_over_in_place(const struct call *call, APTR pointer);

/* memory_handlers.c */

/* Removes the library's own low-memory handlers, if it has added them. */
INTERNAL void exec_remove_low_memory_handlers(void);

/* resources.c */

/* Excludes the port, lock or DOS object at `address`, if there is one, from leak reports. */
INTERNAL void exec_untrack_resource(const struct call *call, APTR address);

/* Untracks the current and home directories of the main process, which its owner frees. */
INTERNAL void exec_untrack_process_locks(void);

/* mem_header.c */

/* Verifies and destroys the pools of the MemHeaders that manage memory in the `size` bytes at
   `start`, which the system is about to free. Freeing a checked block does this automatically. */
INTERNAL void exec_destroy_arenas_within(const struct call *call, const void *start, size_t size);

#endif
