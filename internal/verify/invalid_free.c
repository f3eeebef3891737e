/* Validates the arguments of a free, and classifies each kind of invalid free. */
#include "verify.h"
#include "../report/report.h"
#if PORT_STACKS
#include "../../port/unwind.h"
#endif

DBG_INLINE void init_free_request(struct free_request *request, const char *function, void *pointer,
                                  enum block_family family, size_t size)
{
    request->function = function;
    request->pointer = pointer;
    request->family = family;
    request->size = size;
}

LOCAL void report_free_finding(struct finding *finding, const struct free_request *request)
{
    finding->function = request->function;
    finding->address = request->pointer;
    report_finding(finding);
}

INTERNAL DBG_NOINLINE void report_wild_free(const struct free_request *request,
                                            enum port_owner owner, stack_id stack)
{
    struct finding finding;

    init_finding(&finding, KIND_INVALID_FREE, "%f of a wild pointer, %a", stack);
    if (PORT_HOSTED && owner == OWNER_STACK)
        finding.message = "%f of a pointer to the stack, %a";
    else if (PORT_HOSTED && owner == OWNER_STATIC)
        finding.message = "%f of a pointer to static memory, %a";
    report_free_finding(&finding, request);
}

#if PORT_STACKS

/* Every copy of the library has the same fill patterns. */
INTERNAL const char *find_owning_copy(const void *pointer)
{
    const u8 *redzone = (const u8 *)((uptr)pointer - FILL_PERIOD);

    return (uptr)pointer % PORT_ALIGNMENT == 0 && port_is_readable((uptr)redzone) &&
                   fill_matches(FILL_REDZONE, redzone, FILL_PERIOD)
               ? port_find_other_copy()
               : NULL;
}

INTERNAL void report_other_copy_free(const struct free_request *request, const char *module,
                                     stack_id stack)
{
    struct finding finding;

    init_finding(
        &finding, KIND_INVALID_FREE,
        "%f of a block from another heap: the process has two copies of dbgmalloc, and the "
        "other is in %d; link every module to one shared libdbgmalloc",
        stack);
    finding.module = module;
    report_free_finding(&finding, request);
}

#endif

/* new[] may store an element count before the array, so a mismatch with new[] or delete[] can also
   offset the pointer. */
LOCAL int is_family_mismatch(const struct free_request *request, const struct block *block)
{
    const struct block_metadata *metadata = block->metadata;

    return metadata->state == BLOCK_LIVE && metadata->family != (unsigned)request->family &&
           (request->pointer == block->user_begin || request->family == FAMILY_NEW_ARRAY ||
            metadata->family == FAMILY_NEW_ARRAY);
}

#if PORT_THREADS
#define CONCURRENT_FREE_TIMEOUT_MS 100

/* Lets a concurrent free of `block` finish, so that the report has that free's stack. */
LOCAL void wait_for_concurrent_free(const struct block *block)
{
    unsigned timeout_ms = CONCURRENT_FREE_TIMEOUT_MS;

    while (ATOMIC_LOAD_ACQUIRE(block->metadata->state) == BLOCK_FREEING && timeout_ms--)
        port_sleep_one_ms();
}
#else
#define wait_for_concurrent_free(block) ((void)0)
#endif

INTERNAL DBG_NOINLINE void report_invalid_free(const struct free_request *request,
                                               const struct block *block, stack_id stack)
{
    struct finding finding;
    struct block innermost;

    wait_for_concurrent_free(block);
    if (request->pointer != block->user_begin &&
        shadow_find(request->pointer, &innermost) == LOOKUP_BLOCK)
        block = &innermost;
    init_finding(&finding, KIND_MISMATCHED_FREE, "%f of %b with a size of %n", stack);
    finding.block = block;
    finding.number = request->size;
    if (is_family_mismatch(request, block)) {
        finding.message = "%f of %b that came from %m";
    } else if (request->pointer != block->user_begin) {
        finding.kind = KIND_INVALID_FREE;
        finding.message = "%f of an interior pointer, %w %b";
    } else if (block->metadata->state != BLOCK_LIVE) {
        finding.kind = KIND_DOUBLE_FREE;
        finding.message = "double free: %f of %b";
    }
    report_free_finding(&finding, request);
}

DBG_INLINE int validate_free(const struct free_request *request, const struct block *block,
                             stack_id stack)
{
    struct free_request request_copy;
    struct block block_copy;

    if (UNLIKELY(!block)) {
        report_wild_free(WITHOUT_ESCAPE(request, &request_copy), OWNER_NOBODY, stack);
        return 0;
    }
    if (LIKELY(request->pointer == block->user_begin && block->metadata->state == BLOCK_LIVE &&
               block->metadata->family == (unsigned)request->family &&
               (request->size == ANY_SIZE || request->size == block->size)))
        return 1;
    report_invalid_free(WITHOUT_ESCAPE(request, &request_copy), WITHOUT_ESCAPE(block, &block_copy),
                        stack);
    return 0;
}
