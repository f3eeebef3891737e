/* The result of unwinding. */
#ifndef DBGMALLOC_TRACE_H
#define DBGMALLOC_TRACE_H

#include "../../port/frame.h"

/* The maximum of the `stack` option. */
#define MAX_STACK_DEPTH 64

#if PORT_STACKS

#include "../base/hash_table.h"

/* Lets a series of look-ups in one module validate that module only once. It starts zeroed. */
struct module_hint {
    struct module *last_module;
};

/* A slot is the index of a stack word, counted from the first frame's sp.
   A pointer slot holds an address that the unwinder followed, such as a saved frame pointer. */
struct trace {
    size_t count;
    const struct frame *frames[MAX_STACK_DEPTH];
    hash64 rule_hash;   /* of the rules that were applied */
    hash64 module_hash; /* of the frames' modules that can be unloaded; 0 if there are none */
    struct module_hint module_hint;
#if PORT_CFI
    int is_cacheable;    /* the slot lists are complete, and within get_readable_stack_size() */
    int uses_first_fp;   /* the unwinder also followed the first frame's fp */
    size_t stack_extent; /* the number of bytes from sp to the end of the highest slot */
    size_t pointer_count;
    size_t fp_step_count; /* the number of initial steps that followed a standard frame pointer */
    u16 return_slots[MAX_STACK_DEPTH]; /* of the pcs after the first */
    u16 pointer_slots[MAX_STACK_DEPTH];
#endif
};

#endif

#endif
