/* Registers the globals, statics and string literals of instrumented files. The compiler puts a
   redzone after each. */
#include "variables.h"

#include "../base/base.h"
#include "asan_interface.h"

/* Limits the wait for a reader that a signal handler or fork() has cut off. */
#define READER_TIMEOUT_MS 100

struct global_location {
    const char *file;
    int line;
};

/* The compiler's descriptor, which is writable. Registration turns it into a tree node in place, so
   it needs no memory and can run before a bare-metal program has a heap. */
struct global {
    union {
        struct {
            u8 *start;
            size_t size;
            size_t padded_size;
        } unregistered;
        struct address_node node;
    } head;
    const char *name;
    const char *source_file;
    size_t size;                            /* replaces the compiler's has_dynamic_init */
    const struct global_location *location; /* NULL with Clang, and for a literal */
    size_t padded_size;                     /* replaces the compiler's odr_indicator */
};

/* Changes require LOCK_HOOKS. */
static struct {
    struct address_node *root;
    uptr start; /* of the lowest global so far */
    uptr end;
#if PORT_THREADS && COMPILER_GNU
    unsigned epoch;
    unsigned reader_counts[2]; /* by the epoch in which each reader started */
#endif
} globals;

#if PORT_THREADS && COMPILER_GNU

DBG_INLINE unsigned begin_reading_globals(void)
{
    unsigned epoch = ATOMIC_LOAD_RELAXED(globals.epoch);

    __atomic_add_fetch(&globals.reader_counts[epoch], 1, __ATOMIC_SEQ_CST);
    return epoch;
}

#define end_reading_globals(epoch)                                                                 \
    ((void)__atomic_sub_fetch(&globals.reader_counts[epoch], 1, __ATOMIC_SEQ_CST))

/* Waits for the searches that may still visit a removed node, which dlclose() is about to unmap. */
LOCAL void wait_for_global_readers(void)
{
    int i;

    for (i = 0; i < 2; i++) {
        unsigned epoch = __atomic_fetch_xor(&globals.epoch, 1, __ATOMIC_SEQ_CST);
        unsigned timeout_ms = READER_TIMEOUT_MS;

        while (__atomic_load_n(&globals.reader_counts[epoch], __ATOMIC_SEQ_CST) && timeout_ms--)
            port_sleep_one_ms();
    }
}

#else
#define begin_reading_globals() 0
#define end_reading_globals(epoch) ((void)(epoch))
#define wait_for_global_readers() ((void)0)
#endif

#define FIND_GLOBAL(direction, address)                                                            \
    ((const struct global *)address_tree_find_##direction(&globals.root, address))

INTERNAL DBG_HOT size_t globals_get_accessible_size(const void *address)
{
    size_t accessible_size = RANGE_UNBOUNDED;
    const struct global *global;
    unsigned epoch;

    if ((uptr)address >= globals.end || (uptr)address < globals.start)
        return RANGE_UNBOUNDED;
    epoch = begin_reading_globals();
    global = FIND_GLOBAL(floor, address);
    if (global) {
        size_t offset = (uptr)address - (uptr)global->head.node.start;

        if (offset < global->padded_size)
            accessible_size = global->size - MIN_OF(offset, global->size);
    }
    end_reading_globals(epoch);
    return accessible_size;
}

LOCAL void describe_global(const struct global *global, struct variable *variable)
{
    /* GCC names a literal "*.LC0", and Clang ".str" or "<string literal>". */
    variable->type = (strchr)("*.<", global->name[0]) ? VARIABLE_LITERAL : VARIABLE_GLOBAL;
    variable->begin = global->head.node.start;
    variable->size = global->size;
    variable->name = global->name;
    variable->name_length = strlen(global->name);
    variable->file = global->location ? global->location->file : global->source_file;
    variable->line = global->location ? (size_t)global->location->line : 0;
}

INTERNAL int globals_find_overflowed(const u8 *address, struct variable *variable)
{
    unsigned epoch = begin_reading_globals();
    const struct global *global = FIND_GLOBAL(floor, address);
    size_t offset = global ? (uptr)address - (uptr)global->head.node.start : 0;
    int is_in_redzone = global && offset >= global->size && offset < global->padded_size;

    if (is_in_redzone) {
        const struct global *next = FIND_GLOBAL(ceiling, address);
        int is_next_nearer =
            next && (uptr)next->head.node.start - (uptr)address < offset - global->size;

        describe_global(is_next_nearer ? next : global, variable);
    }
    end_reading_globals(epoch);
    return is_in_redzone;
}

#if VARIABLE_SHADOW

LOCAL void poison_global_redzone(const struct global *global)
{
    const u8 *start = global->head.node.start;

    if (PORT_HAS_SHADOW(start))
        shadow_map_poison_redzone(start + global->size, start + global->padded_size,
                                  SHADOW_GLOBAL_REDZONE);
}

INTERNAL void globals_update_shadow_map(void)
{
    const struct global *global = FIND_GLOBAL(ceiling, NULL);

    for (; global; global = FIND_GLOBAL(ceiling, global->head.node.start + 1))
        poison_global_redzone(global);
}

#endif

LOCAL void register_global(struct global *global)
{
    u8 *start = global->head.unregistered.start;
    const struct global *previous = FIND_GLOBAL(floor, start);

    global->size = global->head.unregistered.size;
    global->padded_size = global->head.unregistered.padded_size;
    global->head.node.start = start;
    if (previous && previous->head.node.start == start)
        return; /* the linker has merged two definitions */
    if (!globals.end || (uptr)start < globals.start)
        globals.start = (uptr)start;
    globals.end = MAX_OF(globals.end, (uptr)start + global->padded_size);
    address_tree_insert(&globals.root, &global->head.node);
#if VARIABLE_SHADOW
    if (shadow_map_is_enabled())
        poison_global_redzone(global);
#endif
}

LOCAL void unregister_global(struct global *global)
{
    if (FIND_GLOBAL(floor, global->head.node.start) != global)
        return;
    address_tree_remove(&globals.root, &global->head.node);
#if VARIABLE_SHADOW
    if (shadow_map_is_enabled() && PORT_HAS_SHADOW(global->head.node.start))
        shadow_map_fill(global->head.node.start, global->padded_size, SHADOW_ADDRESSABLE);
#endif
}

/* Calls `update` for each of `count` descriptors. Without PORT_THREADS, constructors and destructors
   run in one task, possibly before the port's lock works. */
LOCAL void update_globals(struct global *descriptors, ptrdiff_t count,
                          void (*update)(struct global *global))
{
    struct thread *thread = PORT_THREADS ? runtime_enter() : NULL;

    LOCK(LOCK_HOOKS);
    for (; count > 0; count--)
        update(descriptors++);
    UNLOCK(LOCK_HOOKS);
    if (thread)
        runtime_leave(thread);
}

DEFINE_HOOK(void __asan_register_globals(void *descriptors, ptrdiff_t count))
{
    FORWARD_TO_ASAN(__asan_register_globals, (descriptors, count));
    update_globals(descriptors, count, register_global);
    variables_enable_checks();
}

DEFINE_HOOK(void __asan_unregister_globals(void *descriptors, ptrdiff_t count))
{
    FORWARD_TO_ASAN(__asan_unregister_globals, (descriptors, count));
    update_globals(descriptors, count, unregister_global);
    wait_for_global_readers();
}
