/* The stack depot without PORT_STACKS. A stack is only a call site, or a return address if no macro
   recorded the site. File names are not copied, since these systems do not unload code. */
#include "stack.h"

#include "../../port/optional.h"
#include "../base/base.h"

#if !PORT_STACKS

#define LINE_DEPOT_BUCKET_COUNT (PORT_COMPACT ? 16U : 256U)

/* Only compact targets pack the bit-fields, since whole words are faster to read. */
#define LINE_ENTRY_LINE_BITS (PORT_COMPACT ? 20 : 32)
#define LINE_ENTRY_ID_BITS (PORT_COMPACT ? STACK_ID_BITS : 32)
#define LINE_ENTRY_LINE_MASK (0xffffffffU >> (32 - LINE_ENTRY_LINE_BITS))

/* Moves a return address into its call. A Thumb address also has its lowest bit set. */
#ifdef __thumb__
#define RETURN_ADDRESS_BIAS 2
#else
#define RETURN_ADDRESS_BIAS 1
#endif

struct line_entry {
    struct line_entry *next;
    uptr file_or_pc; /* the file name, or the return address if `line` is 0 */
    unsigned line : LINE_ENTRY_LINE_BITS;
    unsigned id : LINE_ENTRY_ID_BITS;
};

/* A chained hash table. Guarded by LOCK_STACK_DEPOT. */
static struct {
    struct line_entry *buckets[LINE_DEPOT_BUCKET_COUNT];
    stack_id count;
} line_depot;

/* Returns the ID for `file_or_pc` and `line`, or 0 if out of memory or IDs. Two tasks that reach a
   new call site together may each add an entry for it. */
LOCAL stack_id intern_line_entry(uptr file_or_pc, unsigned line)
{
    struct line_entry **bucket =
        &line_depot.buckets[(line ^ file_or_pc >> 2) % LINE_DEPOT_BUCKET_COUNT];
    struct line_entry *entry;

    for (entry = *bucket; entry; entry = entry->next) {
        if (LIKELY(entry->file_or_pc == file_or_pc && entry->line == line))
            return entry->id;
        runtime_count_step();
    }
    if (line_depot.count == STACK_ID_MASK ||
        !(entry = metadata_allocate_preemptibly(sizeof *entry)) ||
        line_depot.count == STACK_ID_MASK)
        return 0;
    entry->file_or_pc = file_or_pc;
    entry->line = line & LINE_ENTRY_LINE_MASK;
    entry->id = ++line_depot.count & STACK_ID_MASK;
    entry->next = *bucket;
    *bucket = entry;
    return entry->id;
}

DBG_INLINE stack_id stack_depot_capture(struct stack_cache *cache, const struct call *call)
{
    unsigned line = call->file ? (unsigned)call->line & LINE_ENTRY_LINE_MASK : 0;
    uptr file_or_pc = line ? (uptr)call->file : call->frame.pc;
    stack_id id;

    (void)cache;
    LOCK(LOCK_STACK_DEPOT);
    id = file_or_pc ? intern_line_entry(file_or_pc, line) : 0;
    UNLOCK(LOCK_STACK_DEPOT);
    return id;
}

#if PORT_PAGED
INTERNAL stack_id stack_depot_capture_signal(struct stack_cache *cache, const void *context)
{
    (void)cache;
    (void)context;
    return 0;
}
#endif

INTERNAL stack_id stack_depot_get_id_limit(void)
{
    return line_depot.count + 1;
}

/* Returns the entry for `id`, or NULL. Takes linear time, since only reports need it. */
LOCAL const struct line_entry *find_line_entry(stack_id id)
{
    const struct line_entry *entry = NULL;
    unsigned bucket;

    LOCK(LOCK_STACK_DEPOT);
    for (bucket = 0; bucket < LINE_DEPOT_BUCKET_COUNT && !entry; bucket++)
        for (entry = line_depot.buckets[bucket]; entry && entry->id != id;)
            entry = entry->next;
    UNLOCK(LOCK_STACK_DEPOT);
    return entry;
}

/* Addresses change between runs, but the order in which call sites get their IDs does not. */
INTERNAL size_t stack_get_fingerprint(stack_id id)
{
    return id;
}

INTERNAL void stack_queue_for_symbolizing(stack_id id)
{
    (void)id;
}

INTERNAL int stack_get_location(stack_id id, unsigned depth, struct location *location)
{
    const struct line_entry *entry = depth == 0 ? find_line_entry(id) : NULL;

    if (!entry)
        return 0;
    memset(location, 0, sizeof *location);
    location->line = (int)entry->line;
    if (entry->line) {
        location->file = (const char *)entry->file_or_pc;
    } else {
        location->offset = entry->file_or_pc - RETURN_ADDRESS_BIAS;
        location->module = port_find_segment(&location->offset);
    }
    return 1;
}

#endif
