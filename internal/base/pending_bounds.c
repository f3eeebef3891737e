/* Stores the pending bounds that internal/redirect/object_size.h describes. */
#include "call.h"

#ifdef DBGMALLOC_CHECKS_OBJECTS

/* A deeper nest of calls overwrites the outermost bounds, which then fail to match. */
#define BOUND_RECORD_COUNT 8

struct bound_record {
    uptr argument; /* complemented, so that the leak scan ignores it */
    size_t size;
    unsigned line_and_function;
    unsigned flags; /* 0 in the record of an extent argument */
};

static THREAD_LOCAL struct {
    struct bound_record records[BOUND_RECORD_COUNT];
    unsigned depth;
    unsigned top_function_id; /* of the newest record, for has_pending_bound() */
} pending_bounds;

/* Returns the record that is `distance` below the top of the stack; 1 selects the newest. */
DBG_INLINE struct bound_record *get_bound_record(unsigned distance)
{
    return &pending_bounds.records[(pending_bounds.depth - distance) % BOUND_RECORD_COUNT];
}

DBG_INLINE void push_bound_record(uptr argument, size_t size, unsigned flags,
                                  unsigned long line_and_function)
{
    struct bound_record *record;

    pending_bounds.depth++;
    COMPILER_BARRIER(); /* a signal handler's calls must use the records above this one */
    record = get_bound_record(1);
    record->argument = ~argument;
    record->size = size;
    record->flags = flags;
    record->line_and_function = (unsigned)line_and_function;
    pending_bounds.top_function_id = (unsigned)DBGMALLOC_GET_FUNCTION(line_and_function);
}

DBG_INLINE void pop_bound_record(void)
{
    get_bound_record(1)->line_and_function = DBGMALLOC_NO_FUNCTION;
    COMPILER_BARRIER();
    pending_bounds.depth--;
    pending_bounds.top_function_id =
        (unsigned)DBGMALLOC_GET_FUNCTION(get_bound_record(1)->line_and_function);
}

/* Without _FORTIFY_SOURCE, ignores the sizes that correct programs exceed: compilers give 0 for the
   result of container_of(), and a member of 0 or 1 bytes is a marker or a flexible array. */
PUBLIC DBG_HOT size_t dbgmalloc_record_destination(size_t destination, size_t object_size,
                                                   size_t member_size, int fortify_level,
                                                   unsigned long line_and_function)
{
    unsigned flags = BOUND_OBJECT | (fortify_level > 0 ? BOUND_FORTIFIED : 0) |
                     (fortify_level > 1 ? BOUND_STRICT_FORMAT : 0);
    size_t size = fortify_level || object_size ? object_size : DBG_SIZE_MAX;

    if (member_size < size && (fortify_level || member_size > 1)) {
        size = member_size;
        flags |= object_size == DBGMALLOC_AMBIGUOUS_SIZE ? BOUND_AMBIGUOUS : BOUND_MEMBER;
    }
    push_bound_record(destination, size <= DBGMALLOC_MAX_OBJECT_SIZE ? size : DBG_SIZE_MAX, flags,
                      line_and_function);
    return destination;
}

PUBLIC DBG_HOT size_t dbgmalloc_record_extent(size_t extent, unsigned long line_and_function)
{
    push_bound_record(extent, 0, 0, line_and_function);
    return extent;
}

PUBLIC void *dbgmalloc_record_site_destination(size_t destination, size_t object_size,
                                               size_t member_size, int fortify_level,
                                               const char *file, unsigned long line_and_function)
{
    DBGMALLOC_STORE_SITE(destination, file, line_and_function);
    if ((object_size & member_size) != DBGMALLOC_UNKNOWN_SIZE)
        dbgmalloc_record_destination(destination, object_size, member_size, fortify_level,
                                     line_and_function);
    return (void *)destination;
}

PUBLIC char *dbgmalloc_record_extent_text(const char *text, int is_size_known,
                                          unsigned long line_and_function)
{
    if (is_size_known)
        dbgmalloc_record_extent((uptr)text, line_and_function);
    return (char *)(uptr)text;
}

DBG_INLINE int has_pending_bound(unsigned function_id)
{
    return (int)UNLIKELY(pending_bounds.top_function_id == function_id);
}

/* Returns the destination's record if the newest two records are the bound of a call with these
   arguments, or else NULL. Compilers evaluate the two arguments in either order. */
DBG_INLINE const struct bound_record *match_pending_bound(uptr destination, uptr extent)
{
    const struct bound_record *destination_record = get_bound_record(1);
    const struct bound_record *extent_record = get_bound_record(2);

    if (!destination_record->flags) {
        destination_record = extent_record;
        extent_record = get_bound_record(1);
    }
    return destination_record->flags && !extent_record->flags &&
                   destination_record->line_and_function == extent_record->line_and_function &&
                   destination_record->argument == ~destination &&
                   extent_record->argument == ~extent
               ? destination_record
               : NULL;
}

/* Adds the rules of `record` to `*bound`, and takes its size unless that is larger. */
DBG_INLINE void narrow_bound(struct bound *bound, const struct bound_record *record)
{
    const unsigned size_flags = BOUND_MEMBER | BOUND_AMBIGUOUS;

    if (record->size <= bound->size) {
        bound->size = record->size;
        bound->flags = (bound->flags & ~size_flags) | record->flags;
    } else {
        bound->flags |= record->flags & ~size_flags;
    }
}

/* A call can have two bounds: that of its site macro, and above it that of an inline function,
   which has line 0. */
INTERNAL DBG_HOT void consume_pending_bound(struct call *call, unsigned function_id,
                                            uptr destination, uptr extent)
{
    call->bound.start = destination;
    if (!call->bound.flags)
        call->bound.size = DBG_SIZE_MAX;
    while (has_pending_bound(function_id)) {
        const struct bound_record *record = match_pending_bound(destination, extent);
        int line = (int)(get_bound_record(1)->line_and_function >> DBGMALLOC_FUNCTION_BITS);

        if (record && (!line || !call->file || line == call->line)) {
            narrow_bound(&call->bound, record);
            pop_bound_record();
            pop_bound_record();
            if (line)
                return;
        } else if (call->file || call->bound.flags) {
            return; /* the record belongs to an enclosing call */
        } else {
            pop_bound_record(); /* the record may be stale */
        }
    }
}

INTERNAL void adopt_variadic_call(struct call *call, const char *name, unsigned function_id,
                                  uptr check_argument, uptr destination, uptr extent)
{
    int has_bound = has_pending_bound(function_id) && match_pending_bound(destination, extent);

    if (call->file || !(has_bound || (call->bound.flags & BOUND_FORTIFIED)))
        return;
    consume_call_site(call, DBGMALLOC_GET_SLOT(function_id), function_id, check_argument);
    if (has_bound)
        consume_pending_bound(call, function_id, destination, extent);
    if (has_bound || call->file)
        call->name = name;
}

#endif
