/* Checks a call against the compiler's size of its destination, and enforces the other rules of
   _FORTIFY_SOURCE. */
#include "libc.h"

#ifdef DBGMALLOC_CHECKS_OBJECTS

#include "../allocator/allocator.h"
#include "../report/report.h"

#include <errno.h>
#include <stdio.h>

/* The main thread's stack is the only one that port_owner_of() identifies for certain. */
#define MAX_STACK_DISTANCE ((uptr)8 << 20)

/* Returns the kind of an overflow of the object at `address`. */
LOCAL enum finding_kind classify_object(const void *address)
{
    enum port_owner owner;
    int local_variable = 0;

    if (!is_foreign_pointer(address))
        return is_foreign_pointer(&local_variable) ? KIND_HEAP_OVERFLOW
                                                   : KIND_STACK_BUFFER_OVERFLOW;
    owner = port_owner_of(address);
    if (owner == OWNER_STATIC)
        return KIND_GLOBAL_BUFFER_OVERFLOW;
    return owner == OWNER_STACK || (hooks.is_in_fake_stack && hooks.is_in_fake_stack(address)) ||
                   (uptr)address - (uptr)&local_variable < MAX_STACK_DISTANCE
               ? KIND_STACK_BUFFER_OVERFLOW
               : KIND_HEAP_OVERFLOW;
}

/* Reports that `call` needs `size` bytes from the start of its bound. Returns 1 if the call may
   proceed. `is_claimed` selects the wording for a size that the call need not write. */
LOCAL int report_exceeded_bound(const struct call *call, size_t size, int is_claimed)
{
    static const char *const messages[][2] = {
        {"%f writes %n bytes to an object that has room for %l",
         "%f writes %n bytes to a member that has room for %l"},
        {"%f is given a size of %n bytes for an object that has room for %l",
         "%f is given a size of %n bytes for a member that has room for %l"}};
    const u8 *start = (const u8 *)call->bound.start;
    int is_member = (call->bound.flags & BOUND_MEMBER) ||
                    ((call->bound.flags & BOUND_AMBIGUOUS) && !is_foreign_pointer(start));
    struct finding finding;
    struct block block;

    init_finding(&finding, is_member ? KIND_MEMBER_OVERFLOW : classify_object(start),
                 messages[is_claimed][is_member], 0);
    /* Another allocator's block can be larger than its alloc_size attribute states. */
    if (finding.kind == KIND_HEAP_OVERFLOW && !(call->bound.flags & BOUND_FORTIFIED))
        return 1;
    if (range_find_block(start, &block) == LOOKUP_BLOCK)
        finding.block = &block;
    finding.address = start;
    finding.length = call->bound.size;
    finding.number = size;
    return !report_call_finding(call, &finding);
}

INTERNAL DBG_NOINLINE int object_check_write_slow(const struct call *call, const void *start,
                                                  size_t size)
{
    size_t total_size = (uptr)start - call->bound.start + size;

    return report_exceeded_bound(call, MAX_OF(total_size, size), 0);
}

INTERNAL int object_check_capacity(const struct call *call, size_t count, size_t char_size)
{
    size_t size;

    if (!(call->bound.flags & BOUND_FORTIFIED))
        return 1;
    size = multiply_saturating(count, char_size);
    return size <= call->bound.size || report_exceeded_bound(call, size, 1);
}

INTERNAL DBG_NOINLINE int object_check_format(const struct call *call, const void *format,
                                              const char *message)
{
    struct finding finding;

    init_finding(&finding, classify_object(format), message, 0);
    finding.address = (const u8 *)format;
    return !report_call_finding(call, &finding);
}

INTERNAL DBG_NOINLINE int object_is_writable(const void *address)
{
    int saved_errno = errno;
    FILE *mappings = fopen("/proc/self/maps", "re");
    unsigned long start;
    unsigned long end;
    char permission;
    int is_writable = 0;

    if (mappings) {
        while (!is_writable &&
               /* NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion,cert-err34-c) */
               fscanf(mappings, "%lx-%lx %*c%c%*[^\n]", &start, &end, &permission) == 3)
            is_writable = permission == 'w' && start <= (uptr)address && (uptr)address < end;
        fclose(mappings);
    }
    errno = saved_errno;
    return is_writable;
}

#endif
