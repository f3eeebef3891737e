/* The unwinder, for ports with PORT_STACKS. Its modules and frames live until process exit, even
   after dlclose(). Call these functions inside the runtime, with no lock held. */
#ifndef DBGMALLOC_UNWIND_H
#define DBGMALLOC_UNWIND_H

#include "../../port/unwind.h"
#include "../base/hash_table.h"
#include "dwarf/dwarf.h"
#include "stack.h"

/* modules.c */

struct module {
    struct port_module loaded;
    const char *path;
    size_t file_version;
    hash64 instance_hash; /* distinguishes modules at one address; 0 if permanent */
    u32 tag;              /* is stored in the module while it is loaded, unless it is permanent */
    struct frame *pending_frames;   /* the symbolizer's queue */
    struct file_range *file_ranges; /* valid if `has_file_ranges` */
    int has_file_ranges;
    struct module *next;
};

/* Returns the loaded module that contains `address`, or NULL. */
INTERNAL struct module *module_lookup(uptr address, struct module_hint *hint);

/* Returns the head of the list of all known modules. */
INTERNAL struct module *module_get_list(void);

/* Returns `path` without its directories. */
INTERNAL const char *get_base_name(const char *path);

/* frames.c */

/* What is known about one return address. */
struct frame {
    uptr pc;
    struct module *module;
#if PORT_CFI
    hash64 rule_hash; /* of the parts of `rule` that a trace uses */
    struct unwind_rule rule;
#endif
    u32 id;
    u8 is_own;        /* `pc` is in the library */
    u8 calls_program; /* the call before `pc` is known to enter a function outside the library */
    u8 was_enqueued;  /* the symbolizer has set `lines`, or has the frame in its queue */
    struct frame *next_pending;
    struct source_line *lines; /* innermost first */
};

/* The start address of the function that contains `frame`, or 0 if unknown. */
#if PORT_CFI
#define FRAME_FUNCTION(frame) ((frame)->rule.function)
#else
#define FRAME_FUNCTION(frame) ((uptr)0)
#endif

/* Returns the frame for `pc`, or NULL if `pc` is not in a module's code or if out of memory. */
DBG_INLINE const struct frame *frame_lookup(uptr pc, struct module_hint *hint);

/* Returns the existing frame that has `id`. */
DBG_INLINE struct frame *frame_get_by_id(u32 id);

#if PORT_CFI

/* Sets the CFA, the saved pc and the saved fp of `rule` to the given offsets from `base`. */
DBG_INLINE void set_rule_offsets(struct unwind_rule *rule, enum unwind_base base, size_t cfa_offset,
                                 size_t pc_offset, size_t fp_offset)
{
    rule->cfa.base = rule->saved[REGISTER_PC].base = rule->saved[REGISTER_FP].base = base;
    rule->cfa.offset = (int)cfa_offset;
    rule->saved[REGISTER_PC].offset = (int)pc_offset;
    rule->saved[REGISTER_FP].offset = (int)fp_offset;
}

/* x86_frames.c or aarch64_frames.c. `pc` is a return address in the code of `module`. */

/* Stores the rule that unwinds the frame at `pc`. */
INTERNAL void find_unwind_rule(const struct port_module *module, uptr pc, struct unwind_rule *rule);

/* Returns the function in `module` that the call before `pc` enters, or 0 if unknown. */
INTERNAL uptr find_callee(const struct port_module *module, uptr pc);

#if PORT_LINK_REGISTER
INTERNAL int is_signal_trampoline(const struct port_module *module, uptr pc);

/* Returns `rule` or `copy`, to unwind the caller of a frame that had a RULE_FRAME_POINTER. */
INTERNAL DBG_NOINLINE const struct unwind_rule *rebase_rule_on_fp(const struct unwind_rule *rule,
                                                                  struct unwind_rule *copy);
#endif

/* unwind_cursor.c */

/* Removes the pointer authentication code from a stack `word`. unwind_cursor_init() sets the mask. */
#if PORT_LINK_REGISTER
INTERNAL_DATA uptr code_address_mask;
#define STRIP_POINTER(word) ((word) & code_address_mask)
#else
#define STRIP_POINTER(word) (word)
#endif

/* The registers of one frame. Even on a corrupt stack, a cursor reads only pages that it has
   probed, or the rest of a heap block that contains `sp`. */
struct unwind_cursor {
    uptr sp;
    uptr registers[REGISTER_COUNT];
    uptr saved_at[REGISTER_COUNT]; /* the address that each register was loaded from, or 0 */
    uptr sp_saved_at;              /* the address that the latest step loaded `sp` from, or 0 */
    const struct stack_cache *cache;
    uptr probed_page; /* the latest readable page outside the thread's stack */
#if PORT_LINK_REGISTER
    uptr link; /* the link register if a signal interrupted the frame, or else 0 */
#endif
};

/* Returns the number of bytes from a call's `sp` upwards that are known to be readable. On a
   coroutine or signal stack, those are the rest of the page that contains the return address. */
DBG_INLINE uptr get_readable_stack_size(const struct stack_cache *cache, uptr sp)
{
    return LIKELY(cache->top - sp <= cache->depth) ? cache->top - sp
                                                   : (0 - sp) % PORT_MIN_PAGE_SIZE;
}

/* Positions `cursor` at `frame`, and extends the stack bounds in `cache`. The byte below
   `frame->sp` must be readable, unless `frame->sp` is 0. */
INTERNAL DBG_NOINLINE void unwind_cursor_init(struct unwind_cursor *cursor,
                                              struct stack_cache *cache,
                                              const struct port_frame *frame);

/* Moves `cursor` to the caller by `rule`, and restores the first `register_count` registers.
   Returns 0 if there is no valid caller; `cursor` cannot then be stepped again. */
INTERNAL DBG_HOT int unwind_cursor_step(struct unwind_cursor *cursor,
                                        const struct unwind_rule *rule, size_t register_count);

#endif

/* unwind.c */

/* Unwinds up to `max_count` frames from `first_frame` into `trace`. Without PORT_CFI, a pc of 0
   selects the frame that the latest signal interrupted. */
INTERNAL DBG_HOT void capture_trace(struct trace *trace, struct stack_cache *cache,
                                    const struct port_frame *first_frame, size_t max_count);

#if PORT_UNINIT
/* Sets `*trace` to the frame of `pc`, or to no frame if `pc` is in no module. */
INTERNAL void init_single_frame_trace(struct trace *trace, uptr pc);
#endif

/* Stack words are hashed in groups of this size. A list is padded by repeating its last element. */
#define SLOT_GROUP_SIZE 4

/* Adds one group of words to `hash`. Only one multiplication depends on the previous group. */
#define HASH_COMBINE_GROUP(hash, a, b, c, d)                                                       \
    ((hash) * (HASH_MULTIPLIER * HASH_MULTIPLIER * HASH_MULTIPLIER * HASH_MULTIPLIER) +            \
     HASH_COMBINE(HASH_COMBINE(HASH_COMBINE(0, a), b), c) + (d))

/* Returns the grouped hash of the pcs of `trace` after the first, plus `trace->rule_hash`. */
INTERNAL DBG_HOT hash64 trace_compute_hash(const struct trace *trace);

#if PORT_CFI
/* The number of frames that start a thread. They are equal for all calls at one stack depth. */
#define THREAD_START_FRAME_COUNT 2

/* Returns the number of return slots of `trace`, without those for the frames that start a
   thread. */
INTERNAL size_t trace_count_variable_returns(const struct trace *trace);
#endif

#endif
