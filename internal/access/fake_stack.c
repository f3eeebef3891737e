/*
 * Fake stacks hold the addressable locals of instrumented functions, so that those stay poisoned
 * after the function returns. Each thread has one, with a ring of slots for each size class.
 *
 * A prologue calls __asan_stack_malloc_N for a slot of 64 << N bytes, and uses the real stack if the
 * result is 0. The epilogue poisons the slot, and zeroes the byte that the slot's last word points
 * to. It may run on another thread, if a coroutine has moved, so no fake stack is ever unmapped.
 */
#include "variables.h"

#if STACK_CHECKS

#include "../base/base.h"
#include "../base/hooks.h"
#include "asan_interface.h"

#define SLOT_CLASS_COUNT 11
#define GET_SLOT_SIZE(slot_class) ((size_t)64 << (slot_class))

/* A ring starts small enough to stay in the cache, and doubles while it is more than half full. */
#define MIN_RING_SIZE ((size_t)16 << 10)
#define MIN_RING_SLOT_COUNT 8
#define MAX_RING_SIZE ((size_t)1 << 20)
#define FAKE_STACK_SIZE (SLOT_CLASS_COUNT * MAX_RING_SIZE)

/* Abandoned frames are collected after each of a thread's first jumps, and then at this interval. */
#define JUMPS_PER_COLLECTION 256

/* The compilers leave the fourth word of a frame's header unused. Its low byte is 1 while the slot
   is in use, and its other bytes hold the function's stack pointer. */
#define SLOT_STATE(slot) (((uptr *)(void *)(slot))[3])
#if defined __BYTE_ORDER__ && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define SLOT_FLAG(slot) ((u8 *)&SLOT_STATE(slot) + sizeof(uptr) - 1)
#else
#define SLOT_FLAG(slot) ((u8 *)&SLOT_STATE(slot))
#endif

/* The inline epilogue of GCC 12 poisons a slot but leaves its flag set. */
#if COMPILER_GNU && !defined __clang__ && __GNUC__ < 16
#define IS_SLOT_IN_USE(slot) (*SLOT_FLAG(slot) && *SHADOW_OF(slot) != SHADOW_AFTER_RETURN)
#else
#define IS_SLOT_IN_USE(slot) (*SLOT_FLAG(slot) != 0)
#endif

/* Without PORT_CFI, the result of GET_CALLER_SP() may be too low by the size of the hook's frame. */
#define SP_TOLERANCE (PORT_CFI ? 0 : 256)
#if defined PORT_GET_CFA
#define GET_CALLER_SP() ((uptr)PORT_GET_CFA())
#elif COMPILER_GNU
#define GET_CALLER_SP() ((uptr)__builtin_dwarf_cfa())
#else
#define GET_CALLER_SP() 0
#endif

struct ring {
    size_t next_offset;
    size_t offset_mask;       /* the ring's size minus 1 */
    size_t failure_countdown; /* how many more requests fail without a search */
};

/* Follows the rings, in one mapping. */
struct fake_stack {
    struct ring rings[SLOT_CLASS_COUNT];
    struct fake_stack *next;
    int is_attached; /* protected by LOCK_HOOKS */
    size_t jump_count;

    /* Identifies the real stack of the latest collection, and the lowest address known to be in it. */
    uptr outermost_sp;
    uptr lowest_sp;
};

#define GET_RING_START(stack, slot_class)                                                          \
    ((u8 *)(stack) - FAKE_STACK_SIZE + (slot_class) * MAX_RING_SIZE)

static struct fake_stack *all_fake_stacks;

static THREAD_LOCAL_IF_SUPPORTED struct {
    struct fake_stack *active; /* NULL sends the next request to the slow path */
    struct fake_stack *attached;
    int suppression_count;
} thread_fake_stack;

/* Prologues call the hooks only if this variable is not 0. */
WEAK ATTRIBUTE((__visibility__("default"),
                __used__)) int __asan_option_detect_stack_use_after_return = 1;

INTERNAL void fake_stack_apply_option(size_t is_enabled)
{
    __asan_option_detect_stack_use_after_return = (int)is_enabled;
}

DBG_INLINE void *fake_stack_get_current(void)
{
    return thread_fake_stack.attached ? GET_RING_START(thread_fake_stack.attached, 0) : NULL;
}

DBG_INLINE int fake_stack_contains(const void *stack, const void *address)
{
    return stack && (uptr)address - (uptr)stack < FAKE_STACK_SIZE;
}

INTERNAL int fake_stack_find_frame(const void *address, struct fake_frame *frame)
{
    struct fake_stack *stack = ATOMIC_LOAD_ACQUIRE(all_fake_stacks);

    while (stack && !fake_stack_contains(GET_RING_START(stack, 0), address))
        stack = stack->next;
    if (!stack)
        return 0;
    frame->size = GET_SLOT_SIZE(((uptr)address - (uptr)GET_RING_START(stack, 0)) / MAX_RING_SIZE);
    frame->begin = (u8 *)ROUND_DOWN((uptr)address, frame->size);
    frame->real_sp = IS_SLOT_IN_USE(frame->begin) ? SLOT_STATE(frame->begin) >> CHAR_BIT : 0;
    return 1;
}

/* Collection of the frames that longjmp, an exception or the end of a thread has abandoned */

LOCAL DBG_HOT void release_slot(u8 *slot, size_t size)
{
    shadow_map_fill(slot, size, SHADOW_AFTER_RETURN);
    COMPILER_BARRIER();
    *SLOT_FLAG(slot) = 0;
}

/* Returns how many slots of a ring belong to functions whose stack pointer is in [low_sp, high_sp).
   Releases those slots if `should_release`. */
LOCAL DBG_HOT size_t scan_ring(struct fake_stack *stack, size_t slot_class, uptr low_sp,
                               uptr high_sp, int should_release)
{
    u8 *slot = GET_RING_START(stack, slot_class);
    const u8 *end = slot + stack->rings[slot_class].offset_mask;
    size_t count = 0;

    for (; slot < end; slot += GET_SLOT_SIZE(slot_class)) {
        uptr sp = SLOT_STATE(slot) >> CHAR_BIT;

        if (IS_SLOT_IN_USE(slot) && sp >= low_sp && sp < high_sp) {
            count++;
            if (should_release)
                release_slot(slot, GET_SLOT_SIZE(slot_class));
        }
    }
    return count;
}

/* Like scan_ring(), for all rings of the calling thread. */
LOCAL size_t scan_rings(uptr low_sp, uptr high_sp, int should_release)
{
    size_t count = 0;
    size_t slot_class;

    for (slot_class = 0; thread_fake_stack.attached && slot_class < SLOT_CLASS_COUNT; slot_class++)
        count += scan_ring(thread_fake_stack.attached, slot_class, low_sp, high_sp, should_release);
    return count;
}

INTERNAL void fake_stack_release_frames(uptr low_sp, uptr high_sp)
{
    scan_rings(low_sp, high_sp, 1);
}

/*
 * Releases the frames of functions whose stack pointer is below `sp`, on the real stack that the
 * calling thread runs on. A suspended coroutine may be at any address, even when the current stack
 * is an array within its stack, so only an address that is proven to be in the current stack
 * counts. Call it inside the runtime.
 */
LOCAL void collect_frames_below(uptr sp)
{
    struct fake_stack *stack = thread_fake_stack.attached;
    struct stack_walk walk;
    uptr bottom;
    uptr top;

    if (!scan_rings(0, sp - SP_TOLERANCE, 0))
        return;
    walk_stack(get_thread_if_inside(), NULL, &walk);
    if (walk.has_signal_frame || sp > walk.outermost_sp + 1)
        return;
    if (walk.outermost_sp != stack->outermost_sp) {
        stack->outermost_sp = walk.outermost_sp;
        stack->lowest_sp = sp - 1;
        if (walk.reaches_thread_start && port_get_thread_stack(&bottom, &top) && sp > bottom &&
            sp <= top)
            stack->lowest_sp = bottom;
    }
    stack->lowest_sp = MIN_OF(stack->lowest_sp, sp - 1);
    fake_stack_release_frames(stack->lowest_sp, sp - SP_TOLERANCE);
}

/* Like collect_frames_below(), for a caller outside the runtime. Includes `sp` itself. */
LOCAL void collect_abandoned_frames(uptr sp)
{
    struct thread *thread = runtime_enter();

    if (thread) {
        collect_frames_below(sp + 1);
        runtime_leave(thread);
    }
}

INTERNAL void fake_stack_note_jump(void)
{
    struct fake_stack *stack = thread_fake_stack.attached;

    if (stack && (++stack->jump_count < JUMPS_PER_COLLECTION ||
                  stack->jump_count % JUMPS_PER_COLLECTION == 0))
        thread_fake_stack.active = NULL;
}

/* Attaching to threads */

LOCAL int is_in_any_fake_stack(const void *address)
{
    struct fake_frame frame;

    return fake_stack_find_frame(address, &frame);
}

LOCAL int is_in_returned_frame(uptr address)
{
    return *SHADOW_OF(address) == SHADOW_AFTER_RETURN;
}

/* Returns NULL if out of memory. The leak scan reads the mapping like any of the program's.
   Requires LOCK_HOOKS. */
LOCAL struct fake_stack *create_fake_stack(void)
{
    u8 *mapping = port_map(FAKE_STACK_SIZE + PORT_MAP_GRANULARITY, PORT_FOR_BLOCKS);
    struct fake_stack *stack;
    size_t slot_class;

    if (!mapping)
        return NULL;
    port_disable_huge_pages(mapping, FAKE_STACK_SIZE);
    stack = (void *)(mapping + FAKE_STACK_SIZE);
    for (slot_class = 0; slot_class < SLOT_CLASS_COUNT; slot_class++)
        stack->rings[slot_class].offset_mask =
            MAX_OF(MIN_RING_SIZE, MIN_RING_SLOT_COUNT * GET_SLOT_SIZE(slot_class)) - 1;
    stack->next = all_fake_stacks;
    ATOMIC_STORE_RELEASE(all_fake_stacks, stack);
    hooks.is_in_fake_stack = is_in_any_fake_stack;
    hooks.is_dead_root = is_in_returned_frame;
    hooks.before_leak_scan = collect_frames_below;
    return stack;
}

/* Gives the calling thread the fake stack of an exited thread, or a new one. */
LOCAL void attach_fake_stack(void)
{
    struct fake_stack *stack;
    struct thread *thread;

    dbgmalloc_map_shadow();
    thread = runtime_enter();
    if (!thread)
        return;
    LOCK(LOCK_HOOKS);
    for (stack = all_fake_stacks; stack && stack->is_attached; stack = stack->next)
        continue;
    if (!stack)
        stack = create_fake_stack();
    if (stack) {
        stack->is_attached = 1;
        stack->jump_count = stack->outermost_sp = 0;
    } else {
        thread_fake_stack.suppression_count++;
    }
    thread_fake_stack.attached = stack;
    UNLOCK(LOCK_HOOKS);
    runtime_leave(thread);
}

INTERNAL void fake_stack_suppress(int increment)
{
    thread_fake_stack.suppression_count += increment;
    thread_fake_stack.active = NULL;
}

/* Later destructors of the thread use the real stack, since nothing would detach them again. */
INTERNAL void fake_stack_detach(void)
{
    struct fake_stack *stack = thread_fake_stack.attached;
    struct thread *thread;
    uptr bottom;
    uptr top;

    fake_stack_suppress(1);
    thread = stack ? runtime_enter() : NULL;
    if (!thread)
        return;
    if (scan_rings(0, DBG_SIZE_MAX, 0) && port_get_thread_stack(&bottom, &top))
        fake_stack_release_frames(bottom, top);
    thread_fake_stack.attached = NULL;
    LOCK(LOCK_HOOKS);
    stack->is_attached = 0;
    UNLOCK(LOCK_HOOKS);
    runtime_leave(thread);
}

/* Allocation */

/* Advances the ring, and returns its next slot if that is free, or else NULL. The slot's shadow is
   cleared for `size` bytes. A signal handler may run at any point, and uses other slots. */
DBG_INLINE u8 *try_allocate_slot(struct fake_stack *stack, size_t slot_class, size_t size, uptr sp)
{
    struct ring *ring = &stack->rings[slot_class];
    size_t offset = ring->next_offset;
    u8 *slot = GET_RING_START(stack, slot_class) + offset;

    ring->next_offset = (offset + GET_SLOT_SIZE(slot_class)) & ring->offset_mask;
    COMPILER_BARRIER();
    if (UNLIKELY(IS_SLOT_IN_USE(slot)))
        return NULL;
    SLOT_STATE(slot) = sp << CHAR_BIT | 1;
    COMPILER_BARRIER();
    ((u8 **)(void *)(slot + GET_SLOT_SIZE(slot_class)))[-1] = SLOT_FLAG(slot);
    memset(SHADOW_OF(slot), SHADOW_ADDRESSABLE, size / GRANULE_SIZE);
    return slot;
}

/* Tries up to `attempt_count` consecutive slots. */
LOCAL DBG_HOT u8 *search_ring(struct fake_stack *stack, size_t slot_class, size_t size, uptr sp,
                              size_t attempt_count)
{
    u8 *slot = NULL;

    while (!slot && attempt_count--)
        slot = try_allocate_slot(stack, slot_class, size, sp);
    return slot;
}

/* Returns a slot of a ring whose next slot may be in use, or NULL if the ring is full. */
LOCAL u8 *allocate_slot_slow(struct fake_stack *stack, size_t slot_class, size_t size, uptr sp)
{
    struct ring *ring = &stack->rings[slot_class];
    size_t slot_count = (ring->offset_mask + 1) / GET_SLOT_SIZE(slot_class);
    u8 *slot;

    if (ring->failure_countdown) {
        ring->failure_countdown--;
        return search_ring(stack, slot_class, size, sp, 1);
    }
    slot = search_ring(stack, slot_class, size, sp, slot_count / 2);
    if (slot)
        return slot;
    collect_abandoned_frames(sp);
    if (ring->offset_mask + 1 < MAX_RING_SIZE &&
        scan_ring(stack, slot_class, 0, DBG_SIZE_MAX, 0) >= slot_count / 2) {
        ring->next_offset = ring->offset_mask + 1;
        ring->offset_mask = 2 * ring->offset_mask + 1;
    }
    slot = search_ring(stack, slot_class, size, sp, slot_count);
    if (!slot)
        ring->failure_countdown = MAX_OF(slot_count, JUMPS_PER_COLLECTION);
    return slot;
}

/* Returns the hook `name` of ASan's runtime for `slot_class`, or NULL. `cache` has an element for
   each class. */
LOCAL port_function find_asan_frame_hook(const char *name, size_t slot_class, port_function *cache)
{
    char full_name[sizeof "__asan_stack_malloc_10"];
    size_t length = strlen(name);

    memcpy(full_name, name, length);
    if (slot_class >= 10)
        full_name[length++] = '1';
    full_name[length++] = (char)('0' + slot_class % 10);
    full_name[length] = '\0';
    return port_find_asan_function(full_name, &cache[slot_class]);
}

LOCAL DBG_NOINLINE void *allocate_frame_slow(size_t slot_class, size_t size, uptr sp)
{
    static port_function asan_hooks[SLOT_CLASS_COUNT];

    if (!shadow_map_is_enabled() &&
        find_asan_frame_hook("__asan_stack_malloc_", slot_class, asan_hooks))
        return ((void *(*)(size_t))asan_hooks[slot_class])(size);
    if (!COMPILER_GNU || thread_fake_stack.suppression_count)
        return NULL;
    if (!thread_fake_stack.attached)
        attach_fake_stack();
    else if (!thread_fake_stack.active)
        collect_abandoned_frames(sp);
    thread_fake_stack.active = thread_fake_stack.attached;
    return thread_fake_stack.attached
               ? allocate_slot_slow(thread_fake_stack.attached, slot_class, size, sp)
               : NULL;
}

/* Clears the shadow of `cleared_size` bytes, which is at least `size`. */
DBG_INLINE void *allocate_frame(size_t slot_class, size_t size, size_t cleared_size, uptr sp)
{
    struct fake_stack *stack = thread_fake_stack.active;
    u8 *slot = LIKELY(stack) ? try_allocate_slot(stack, slot_class, cleared_size, sp) : NULL;

    return LIKELY(slot) ? slot : allocate_frame_slow(slot_class, size, sp);
}

LOCAL DBG_HOT void *allocate_large_frame(size_t slot_class, size_t size, uptr sp)
{
    return allocate_frame(slot_class, size, size, sp);
}

LOCAL void free_frame(size_t slot_class, void *slot, size_t size)
{
    static port_function asan_hooks[SLOT_CLASS_COUNT];

    if (LIKELY(shadow_map_is_enabled()))
        release_slot(slot, size);
    else if (find_asan_frame_hook("__asan_stack_free_", slot_class, asan_hooks))
        ((void (*)(void *, size_t))asan_hooks[slot_class])(slot, size);
}

#define DEFINE_FREE_HOOK(slot_class)                                                               \
    DEFINE_HOOK(void __asan_stack_free_##slot_class(void *slot, size_t size))                      \
    {                                                                                              \
        free_frame(slot_class, slot, size);                                                        \
    }

/* A constant size lets the compiler clear the shadow with a few stores. */
#define DEFINE_SMALL_FRAME_HOOKS(slot_class)                                                       \
    DEFINE_HOOK(DBG_HOTTEST void *__asan_stack_malloc_##slot_class(size_t size))                   \
    {                                                                                              \
        return allocate_frame(slot_class, size, GET_SLOT_SIZE(slot_class), GET_CALLER_SP());       \
    }                                                                                              \
    DEFINE_FREE_HOOK(slot_class)

#define DEFINE_LARGE_FRAME_HOOKS(slot_class)                                                       \
    DEFINE_HOOK(void *__asan_stack_malloc_##slot_class(size_t size))                               \
    {                                                                                              \
        return allocate_large_frame(slot_class, size, GET_CALLER_SP());                            \
    }                                                                                              \
    DEFINE_FREE_HOOK(slot_class)

DEFINE_SMALL_FRAME_HOOKS(0)
DEFINE_SMALL_FRAME_HOOKS(1)
DEFINE_SMALL_FRAME_HOOKS(2)
DEFINE_SMALL_FRAME_HOOKS(3)
DEFINE_LARGE_FRAME_HOOKS(4)
DEFINE_LARGE_FRAME_HOOKS(5)
DEFINE_LARGE_FRAME_HOOKS(6)
DEFINE_LARGE_FRAME_HOOKS(7)
DEFINE_LARGE_FRAME_HOOKS(8)
DEFINE_LARGE_FRAME_HOOKS(9)
DEFINE_LARGE_FRAME_HOOKS(10)

#endif
