/*
 * Decodes the frames that instrumented functions lay out, and defines the hooks that poison them.
 *
 * A frame has a left redzone, and then each addressable variable followed by a redzone. Its header
 * points to a description: the number of variables, and for each its offset, its size, the length
 * of its label, and the label. "2 32 10 7 name:12 64 4 5 total" is an example, where 12 is a line.
 */
#include "variables.h"

#if VARIABLE_SHADOW

#include "../heap/heap.h"
#include "asan_interface.h"

#if STACK_CHECKS
#include "../../port/unwind.h"
#define IS_DESCRIPTION_READABLE(description) port_is_readable((uptr)(description))
#else
#define IS_DESCRIPTION_READABLE(description) IS_NEAR_CODE(description)

/* Rejects most values that can have overwritten a stale header. Constants lie with the code. */
#define IS_NEAR_CODE(address) (((uptr)(address) ^ (uptr)dbgmalloc_map_shadow) >> 24 == 0)
#endif

/* The compilers choose the first two values. */
#define LIVE_FRAME_MAGIC 0x41b58ab3
#define RETURNED_FRAME_MAGIC 0x45e0360e
#define ALLOCA_MAGIC 0x4a110ca5

/* Frames and alloca blocks are padded to a multiple of this size. */
#define FRAME_ALIGNMENT 32

struct frame_header {
    uptr magic;
    const char *description;
    uptr function;
};

/* The left redzone of an alloca block starts with this header. */
struct alloca_header {
    uptr magic;
    size_t size;
    uptr pc;
};

/* Consumes a decimal number, and one space after it. */
LOCAL size_t parse_frame_number(const char **cursor)
{
    size_t number = 0;

    for (; **cursor >= '0' && **cursor <= '9'; ++*cursor)
        number = number * 10 + (size_t)(**cursor - '0');
    *cursor += **cursor == ' ';
    return number;
}

/* Like strnlen(), which C89 lacks. */
LOCAL size_t get_label_length(const char *label, size_t limit)
{
    const char *terminator = (memchr)(label, '\0', limit);

    return terminator ? (size_t)(terminator - label) : limit;
}

/* Consumes the description of one variable of the frame at `header`. */
LOCAL void parse_frame_variable(const char **cursor, const u8 *header, struct variable *variable)
{
    const char *colon;
    size_t label_length;

    variable->begin = header + parse_frame_number(cursor);
    variable->size = parse_frame_number(cursor);
    label_length = parse_frame_number(cursor);
    label_length = get_label_length(*cursor, label_length);
    variable->name = *cursor;
    colon = (memchr)(*cursor, ':', label_length);
    variable->name_length = colon ? (size_t)(colon++ - *cursor) : label_length;
    variable->line = colon ? parse_frame_number(&colon) : 0;
    *cursor += label_length;
    *cursor += **cursor == ' ';
}

/* Returns 0 if `variable` holds `address`. Prefers an overflow to an underflow at equal distance. */
LOCAL size_t get_variable_distance(const struct variable *variable, const u8 *address)
{
    if (address < variable->begin)
        return (size_t)(variable->begin - address) + 1;
    return VARIABLE_CONTAINS(variable, address)
               ? 0
               : (size_t)(address - variable->begin) - variable->size + 1;
}

/* The description of a returned frame may be in a module that has been unloaded. */
INTERNAL size_t frame_find_variable(const u8 *header, const u8 *address, struct variable *variable)
{
    const struct frame_header *fields = (const void *)header;
    size_t min_distance = DBG_SIZE_MAX;
    const char *cursor = fields->description;
    struct variable candidate;
    size_t count;

    if ((fields->magic != LIVE_FRAME_MAGIC && fields->magic != RETURNED_FRAME_MAGIC) ||
        !IS_DESCRIPTION_READABLE(cursor))
        return 0;
    memset(&candidate, 0, sizeof candidate);
    candidate.type = VARIABLE_LOCAL;
    candidate.pc = fields->function + 1;
    for (count = parse_frame_number(&cursor); count > 0 && *cursor >= '0' && *cursor <= '9';
         count--) {
        parse_frame_variable(&cursor, header, &candidate);
        if (get_variable_distance(&candidate, address) < min_distance) {
            min_distance = get_variable_distance(&candidate, address);
            *variable = candidate;
        }
    }
    if (!candidate.begin)
        return 0;
    /* Both compilers reserve at least this much for the last variable and its redzone. */
    return ROUND_UP((size_t)(candidate.begin - header) + (candidate.size <= 4 ? 16
                                                          : candidate.size <= 16
                                                              ? 32
                                                              : candidate.size + 32),
                    FRAME_ALIGNMENT);
}

/* Describes the alloca block that has `header`. Returns whether `address` is in its redzones. */
LOCAL int is_in_alloca_redzone(const u8 *header, const u8 *address, struct variable *variable)
{
    const struct alloca_header *fields = (const void *)header;

    variable->type = VARIABLE_ALLOCA;
    variable->begin = header + FRAME_HEADER_SIZE;
    variable->size = fields->size;
    variable->line = 0;
    variable->pc = fields->pc;
    return (uptr)address - (uptr)header <
               ROUND_UP(fields->size, FRAME_ALIGNMENT) + 2 * FRAME_HEADER_SIZE &&
           !VARIABLE_CONTAINS(variable, address);
}

#if STACK_CHECKS

/* Returns the next possible header after `previous`, or the first if `previous` is NULL, in the
   frame that `walk` has found. Its shadow is `value` and its first word is `magic`. Returns NULL if
   there is none. */
LOCAL const u8 *find_next_header(const struct stack_walk *walk, const u8 *previous, u8 value,
                                 uptr magic)
{
    const u8 *shadow = previous ? SHADOW_OF(previous) + 1 : SHADOW_OF(walk->frame_begin);
    const u8 *end = SHADOW_OF(walk->frame_end - FRAME_HEADER_SIZE);

    for (; shadow < end && (shadow = (memchr)(shadow, value, (size_t)(end - shadow))) != NULL;
         shadow++) {
        uptr header = ((uptr)shadow - PORT_SHADOW_OFFSET) * GRANULE_SIZE;

        if (*(const uptr *)header == magic)
            return (const u8 *)header;
    }
    return NULL;
}

LOCAL int find_overflowed_alloca(const struct stack_walk *walk, const u8 *address,
                                 struct variable *variable)
{
    const u8 *header = NULL;

    while ((header = find_next_header(walk, header, SHADOW_ALLOCA_LEFT, ALLOCA_MAGIC)) != NULL) {
        if (is_in_alloca_redzone(header, address, variable) &&
            find_enclosing_function(variable->pc) == walk->function)
            return 1;
    }
    return 0;
}

/* An abandoned call of the same function may have left a second header. The live header cannot be
   told from that one, so `address` must be in a redzone according to each. */
INTERNAL int frame_find_overflowed(const struct stack_walk *walk, const u8 *address,
                                   struct variable *variable)
{
    const u8 *header = NULL;
    int is_in_any_frame = 0;
    int is_in_every_frame = 1;

    while ((header = find_next_header(walk, header, SHADOW_STACK_LEFT, LIVE_FRAME_MAGIC)) != NULL) {
        const struct frame_header *fields = (const void *)header;

        if (find_enclosing_function(fields->function + 1) != walk->function)
            continue;
        if ((uptr)address - (uptr)header >= frame_find_variable(header, address, variable))
            is_in_every_frame = 0;
        else if (VARIABLE_CONTAINS(variable, address))
            return 0;
        else
            is_in_any_frame = 1;
    }
    return (is_in_any_frame && is_in_every_frame) ||
           find_overflowed_alloca(walk, address, variable);
}

#else

/* How far a header can lie below a variable, and how much of a stack a jump can abandon. */
#define MAX_FRAME_SIZE 4096

/* Returns whether `address` can be in a live frame. A new block has no poison, so the frames in a
   block belong to its task. Static memory can hold those of a deleted task, so there only the
   caller's stack counts, whose bounds are known if it is a registered global. */
LOCAL int may_be_in_live_frame(const u8 *address)
{
    const void *stack_pointer = __builtin_dwarf_cfa();
    size_t stack_size = globals_get_accessible_size(stack_pointer);
    struct block block;

    if (heap_find(address, &block) == LOOKUP_BLOCK)
        return 1;
    return (uptr)address - (uptr)stack_pointer < MIN_OF(stack_size, DBG_SIZE_MAX / 2) &&
           (stack_size != RANGE_UNBOUNDED ||
            globals_get_accessible_size(address) == RANGE_UNBOUNDED);
}

/* The headers of abandoned frames may survive in the variables of a live frame, so `address` must
   be outside the variables of every header below it. */
INTERNAL int frame_find_overflowed_by_shadow(const u8 *address, struct variable *variable)
{
    const u8 *header = (const u8 *)ROUND_DOWN((uptr)address, GRANULE_SIZE);
    int is_found = 0;

    if (!may_be_in_live_frame(address))
        return 0;
    for (; address - header < MAX_FRAME_SIZE && PORT_HAS_SHADOW(header); header -= GRANULE_SIZE) {
        struct variable candidate;
        int is_in_redzone;

        memset(&candidate, 0, sizeof candidate);
        if (*SHADOW_OF(header) == SHADOW_STACK_LEFT)
            is_in_redzone =
                (size_t)(address - header) < frame_find_variable(header, address, &candidate);
        else if (*SHADOW_OF(header) == SHADOW_ALLOCA_LEFT && *(const uptr *)header == ALLOCA_MAGIC)
            is_in_redzone = is_in_alloca_redzone(header, address, &candidate);
        else
            continue;
        if (VARIABLE_CONTAINS(&candidate, address))
            return 0;
        if (is_in_redzone && !is_found) {
            *variable = candidate;
            is_found = 1;
        }
    }
    return is_found;
}

INTERNAL void frames_note_jump(void)
{
    const u8 *start = (const u8 *)ROUND_DOWN((uptr)__builtin_dwarf_cfa(), GRANULE_SIZE);
    u8 *shadow = SHADOW_OF(start);
    const u8 *end = shadow + shadow_map_clamp_size(start, MAX_FRAME_SIZE) / GRANULE_SIZE;

    /* The poison of the heap or of a global marks the end of the stack. */
    for (; shadow < end && *shadow < SHADOW_GLOBAL_REDZONE; shadow++)
        if (shadow[1] < SHADOW_GLOBAL_REDZONE)
            *shadow = SHADOW_ADDRESSABLE;
}

#endif

/* The hooks. Each is called only by code with inline checks, which may precede dbgmalloc.h's
   constructor, or lack it. */

/* Starts a hook that writes the shadow. */
#define BEGIN_STACK_HOOK(name, arguments)                                                          \
    do {                                                                                           \
        if (UNLIKELY(!shadow_map_is_enabled())) {                                                  \
            FORWARD_TO_ASAN(name, arguments);                                                      \
            dbgmalloc_map_shadow();                                                                \
        }                                                                                          \
    } while (0)

/* `start` is aligned to FRAME_ALIGNMENT, and the caller has reserved both redzones. */
DEFINE_HOOK(void __asan_alloca_poison(void *start, ptrdiff_t size))
{
    struct alloca_header *header = (void *)((u8 *)start - FRAME_HEADER_SIZE);
    const u8 *end = (u8 *)start + size;

    BEGIN_STACK_HOOK(__asan_alloca_poison, (start, size));
    header->magic = ALLOCA_MAGIC;
    header->size = (size_t)size;
    header->pc = (uptr)__builtin_return_address(0);
    shadow_map_fill(header, FRAME_HEADER_SIZE, SHADOW_ALLOCA_LEFT);
    shadow_map_fill(start, (size_t)size, SHADOW_ADDRESSABLE);
    shadow_map_poison_redzone(end,
                              (const u8 *)ROUND_UP((uptr)end, FRAME_ALIGNMENT) + FRAME_HEADER_SIZE,
                              SHADOW_ALLOCA_RIGHT);
}

/* `begin` is NULL if the function has made no alloca block. */
DEFINE_HOOK(void __asan_allocas_unpoison(void *begin, ptrdiff_t end))
{
    BEGIN_STACK_HOOK(__asan_allocas_unpoison, (begin, end));
    if (begin && (uptr)begin < (uptr)end)
        shadow_map_fill(begin, (uptr)end - (uptr)begin, SHADOW_ADDRESSABLE);
}

/* GCC calls these two where the scope of a large variable ends and begins. */

DEFINE_HOOK(DBG_HOT void __asan_poison_stack_memory(void *start, ptrdiff_t size))
{
    BEGIN_STACK_HOOK(__asan_poison_stack_memory, (start, size));
    shadow_map_fill(start, ROUND_UP((size_t)size, GRANULE_SIZE), SHADOW_AFTER_SCOPE);
}

DEFINE_HOOK(DBG_HOT void __asan_unpoison_stack_memory(void *start, ptrdiff_t size))
{
    BEGIN_STACK_HOOK(__asan_unpoison_stack_memory, (start, size));
    shadow_map_fill(start, (size_t)size, SHADOW_ADDRESSABLE);
    if (size % GRANULE_SIZE)
        *SHADOW_OF((u8 *)start + size) = (u8)(size % GRANULE_SIZE);
}

/* Clang calls these for a long run of one shadow value. ASan's versions do the same. */
#define DEFINE_SET_SHADOW_HOOK(value)                                                              \
    DEFINE_HOOK(void __asan_set_shadow_##value(void *shadow, size_t count))                        \
    {                                                                                              \
        memset(shadow, 0x##value, count);                                                          \
    }
DEFINE_SET_SHADOW_HOOK(00)
DEFINE_SET_SHADOW_HOOK(f1)
DEFINE_SET_SHADOW_HOOK(f2)
DEFINE_SET_SHADOW_HOOK(f3)
DEFINE_SET_SHADOW_HOOK(f5)
DEFINE_SET_SHADOW_HOOK(f8)

#endif
