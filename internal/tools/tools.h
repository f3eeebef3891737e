/* Debugging tools that options enable: fault injection, the heap profile and the allocation trace.
   Each tool is an event subscriber. Functions that configure a tool require paused threads. */
#ifndef DBGMALLOC_TOOLS_H
#define DBGMALLOC_TOOLS_H

#include "../../port/files.h"
#include "../base/block.h"
#include "../base/hooks.h"

/* failure_report.c */

/* Reports each later allocation that fails for lack of memory, if `is_enabled`. */
INTERNAL void set_failure_reporting(size_t is_enabled);

/* fault_injection.c. A value of 0 disables each option except `seed`. */

/* Fails allocation number `allocation_count`, where the next allocation is number 1. */
INTERNAL void injection_set_countdown(size_t allocation_count);

/* Fails each allocation with a probability of `scaled_rate` / FRACTION_SCALE. Both functions
   restart the pseudo-random sequence. */
INTERNAL void injection_set_rate(size_t scaled_rate);
INTERNAL void injection_set_seed(size_t seed);

/* Fails each allocation that would raise the live bytes above `max_live_bytes`. */
INTERNAL void injection_set_limit(size_t max_live_bytes);

/* Prints the fingerprint of each stack at its first allocation, for tools/oom. A fingerprint is
   equal in every run of one build. */
INTERNAL void injection_set_stack_listing(size_t is_enabled);

/* Fails, and reports, the next allocation from the stack that has `fingerprint`. */
INTERNAL void injection_set_target_stack(size_t fingerprint);

/* heap_profile.c */

#if PORT_FILES
/* Profiles the heap from now on, and at exit writes its peak to the file that the `length` bytes of
   `name` specify. A NULL `name` stops profiling. On failure, prints the reason and returns 0. */
INTERNAL int heap_profile_set_path(const char *name, size_t length);
#endif

/* trace.c */

/* Prints a line for each later allocation and free, while `options.verbose` is 2. */
INTERNAL void enable_allocation_trace(void);

/* Makes the allocation with `allocation_id` call dbgmalloc_breakpoint(). 0 disables the call. */
INTERNAL void set_allocation_breakpoint(size_t allocation_id);

/* live_bytes.c: changes in the heap's live bytes. The blocks of pools are excluded, since the memory
   that contains them is counted. */

/* Receives a change in the live bytes of `allocation_stack`. A decrease is a negative `delta`, cast
   to size_t. */
typedef void live_bytes_counter(stack_id allocation_stack, size_t delta);

/* Passes the changes from `event`, which is one of BLOCK_LIFETIME_EVENTS, to `counter`. Holds
   LOCK_HOOKS during the calls. */
INTERNAL void live_bytes_count_event(const struct event *event, live_bytes_counter *counter);

/* Passes the size of each live block to `counter`. Requires paused threads. */
INTERNAL void live_bytes_count_heap(live_bytes_counter *counter);

/* stack_array.c: a growable array indexed by stack ID. It starts zeroed. Every call for one array
   passes an equal `entry_size`, and requires LOCK_HOOKS or paused threads. */

struct stack_array {
    void *entries;
    size_t entry_count;
};

/* Returns the entry for `stack`, which starts zeroed, or NULL if out of memory. The pointer is valid
   until the next call. */
INTERNAL void *stack_array_get_entry(struct stack_array *array, stack_id stack, size_t entry_size);

/* Frees all entries. */
INTERNAL void stack_array_clear(struct stack_array *array, size_t entry_size);

#endif
