/*
 * Checks of memory that the heap's metadata does not describe: global and local variables, alloca
 * blocks, and ranges that the program has poisoned.
 *
 * Globals are checked in both forms of access mode. The rest needs the shadow map, which function
 * prologues write directly. Nothing tells the library when longjmp or an exception abandons a
 * frame, so poison on a real stack may be stale, and counts only if a live frame accounts for it.
 */
#ifndef DBGMALLOC_VARIABLES_H
#define DBGMALLOC_VARIABLES_H

#include "../allocator/allocator.h"
#include "../allocator/range_check.h"
#include "../report/finding.h"
#include "access.h"

enum variable_type {
    VARIABLE_UNKNOWN,
    VARIABLE_GLOBAL,
    VARIABLE_LITERAL,
    VARIABLE_LOCAL,
    VARIABLE_ALLOCA
};

struct variable {
    enum variable_type type;
    const u8 *begin;
    size_t size;
    const char *name; /* not terminated */
    size_t name_length;
    const char *file; /* of a global */
    size_t line;      /* 0 if unknown */
    uptr pc;          /* for a local or an alloca block, one past an address in its function */
};

#define VARIABLE_CONTAINS(variable, address)                                                       \
    ((uptr)(address) - (uptr)(variable)->begin < (variable)->size)

/* variable_check.c. Call these functions outside the runtime. */

/* Makes range_check.c consult this file from now on. */
INTERNAL void variables_enable_checks(void);

/* Like range_check_slow(), for the bounds of variables and for poisoned ranges. */
INTERNAL DBG_NOINLINE int variables_check_range(const struct call *call, const void *start,
                                                size_t size, enum range_operation operation);

/* Returns the offset of the first byte that variables_check_range() would report, or `size`. */
INTERNAL size_t variables_find_invalid_offset(const void *start, size_t size);

/* globals.c. These functions take no lock. */

/* Returns the number of bytes from `address` to the end of its global, 0 in the redzone of a
   global, or else RANGE_UNBOUNDED. */
INTERNAL DBG_HOT size_t globals_get_accessible_size(const void *address);

/* Describes the global that is nearest to `address`. Returns 0 unless `address` is in a redzone. */
INTERNAL int globals_find_overflowed(const u8 *address, struct variable *variable);

/* A slot of a fake stack. */
struct fake_frame {
    u8 *begin;
    size_t size;
    uptr real_sp; /* of the function that has the frame, or 0 if that function has returned */
};

#if VARIABLE_SHADOW

/* Poisons the redzones of the globals in a shadow map that has just been enabled. Requires paused
   threads. */
INTERNAL void globals_update_shadow_map(void);

/* shadow_variables.c. The shadow map must be enabled. */

/* Returns how many leading bytes of a granule are free of the poison of variables and of
   annotations. */
DBG_INLINE size_t shadow_map_get_variable_limit(const u8 *shadow);

/* Returns the offset of the first of `size` bytes at `start` that has such poison, or else
   RANGE_UNBOUNDED. */
INTERNAL DBG_HOT size_t shadow_map_find_variable_poison(const void *start, size_t size);

/* Poisons [begin, end), which follows a variable, with `value`. `end` is aligned. */
INTERNAL void shadow_map_poison_redzone(const u8 *begin, const u8 *end, enum shadow_value value);

/* Unpoisons the granule of `address`, and the following granules that have its value. */
INTERNAL void shadow_map_clear_stale_poison(const void *address);

/* stack_frames.c */

/* A frame's left redzone starts with a header, and is at least this large. */
#define FRAME_HEADER_SIZE 32

/* Describes the variable that is nearest to `address`, in the frame with `header`. Returns the
   frame's minimum size, or 0 if `header` is invalid. */
INTERNAL size_t frame_find_variable(const u8 *header, const u8 *address, struct variable *variable);

#if PORT_RAM_SHADOW
/* Describes the variable or alloca block whose redzone holds the poisoned `address`. Returns 0 if the
   poison may be stale. Call it inside the runtime. */
INTERNAL int frame_find_overflowed_by_shadow(const u8 *address, struct variable *variable);

/* Removes the poison of the frames that a jump from the caller may abandon. */
INTERNAL void frames_note_jump(void);
#endif

#else
#define globals_update_shadow_map() ((void)0)
#endif

#if STACK_CHECKS

/* annotations.c */

/* Removes the program's poison from `size` bytes at `start`, as realloc() and munmap() do. */
INTERNAL DBG_NOINLINE void annotations_clear(const u8 *start, size_t size);

/* stack_walk.c. Call these functions inside the runtime. */

struct stack_walk {
    /* The live frame that holds the requested address. `function` is 0 if there is none. */
    uptr frame_begin;
    uptr frame_end;
    uptr function;

    uptr outermost_sp; /* where unwinding ended, which identifies the stack */
    int has_signal_frame;
    int reaches_thread_start; /* and so did not end on a coroutine's stack */
};

/* Unwinds the stack that the calling thread runs on, and looks for the frame that holds `address`. */
INTERNAL void walk_stack(struct thread *thread, const void *address, struct stack_walk *walk);

/* Returns the start of the function with the instruction that ends at `pc`, or 0. */
INTERNAL uptr find_enclosing_function(uptr pc);

/* stack_frames.c */

/* Describes the variable or alloca block whose redzone holds `address`, in the live frame that
   `walk` has found. Returns 0 if there is none. Call it inside the runtime. */
INTERNAL int frame_find_overflowed(const struct stack_walk *walk, const u8 *address,
                                   struct variable *variable);

/* fake_stack.c */

/* Finds the frame that holds `address`, in any thread's fake stack. Returns 0 if there is none. */
INTERNAL int fake_stack_find_frame(const void *address, struct fake_frame *frame);

/* Returns the calling thread's fake stack, which may be NULL, as the address of its first frame. */
DBG_INLINE void *fake_stack_get_current(void);

/* Returns whether `address` is in `stack`, which is a result of fake_stack_get_current(). */
DBG_INLINE int fake_stack_contains(const void *stack, const void *address);

/* Notes that the calling thread may be about to abandon frames. Async-signal-safe. */
INTERNAL void fake_stack_note_jump(void);

/* Releases the calling thread's frames whose real stack pointer is in [low_sp, high_sp). */
INTERNAL void fake_stack_release_frames(uptr low_sp, uptr high_sp);

/* Adds `increment` to the calling thread's count of requests to keep frames on the real stack. */
INTERNAL void fake_stack_suppress(int increment);

INTERNAL void fake_stack_apply_option(size_t is_enabled);

/* Gives up the fake stack of the calling thread, which is about to exit. */
INTERNAL void fake_stack_detach(void);

#else

#define annotations_clear(start, size) ((void)0)
#define fake_stack_find_frame(address, frame) ((void)(address), 0)
#define fake_stack_get_current() NULL
#define fake_stack_contains(stack, address) 0
#define fake_stack_release_frames(low_sp, high_sp) ((void)0)
#define fake_stack_suppress(increment) ((void)0)
#define fake_stack_note_jump() ((void)0)
#define fake_stack_detach() ((void)0)

#endif

/* lsan_interface.c */

#if PORT_THREADS
/* Adds the program's default suppressions. Returns 0 if the program has turned off the leak check at
   exit, or has run it early. Call it outside the runtime. */
INTERNAL int lsan_prepare_exit_check(void);

/* Finds the functions that ASan's runtime calls from within dlsym(), before that runtime starts. */
INTERNAL void lsan_find_asan_functions(void);
#else
#define lsan_prepare_exit_check() 1
#define lsan_find_asan_functions() ((void)0)
#endif

#endif
