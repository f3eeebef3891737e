/* Moves blocks between the checked heap and libc's heap, and explains the crash that follows if
   libc frees a checked block. */
#include "libc.h"

#include "../../dbgmalloc.h"
#include "../allocator/allocator.h"
#include "../report/report.h"

INTERNAL DBG_HOT int is_foreign_pointer(const void *pointer)
{
    return range_get_heap_accessible_size(pointer) == RANGE_UNBOUNDED;
}

/* Checks that free() would accept `pointer`, and sets `*size` to the size of its block. */
LOCAL int check_exported_block(const struct call *call, void *pointer, size_t *size)
{
    struct thread *thread = runtime_enter();
    struct free_request request;
    struct block block;
    int is_found;
    int is_valid;

    if (!thread)
        return 0;
    is_found = heap_find(pointer, &block) == LOOKUP_BLOCK;
    *size = is_found ? block.size : 0;
    init_free_request(&request, call->name, pointer, FAMILY_MALLOC, ANY_SIZE);
    is_valid = validate_free(&request, is_found ? &block : NULL,
                             stack_depot_capture(&thread->stack_cache, call));
    runtime_leave(thread);
    return is_valid;
}

/* Returns `size` bytes from libc, with the alignment that the address `original` has, up to a page.
   Returns NULL if out of memory. */
LOCAL void *allocate_foreign_block(const void *original, size_t size)
{
#if PORT_PAGED
    return allocate_system_block(
        MIN_OF((uptr)original & (0 - (uptr)original), port_get_page_size()), size);
#else
    (void)original;
    return port_system_realloc(NULL, size);
#endif
}

INTERNAL void *foreign_block_export_copy(const struct call *call, void *pointer)
{
    size_t size;
    void *copy;

    if (!check_exported_block(call, pointer, &size))
        return NULL;
    copy = allocate_foreign_block(pointer, MAX_OF(size, 1));
    return copy ? memcpy(copy, pointer, size) : NULL;
}

INTERNAL void *foreign_block_export(const struct call *call, void *pointer)
{
    void *copy;

    if (is_foreign_pointer(pointer))
        return pointer;
    copy = foreign_block_export_copy(call, pointer);
    if (copy)
        deallocate_default(call, pointer);
    return copy;
}

#ifndef DBGMALLOC_AMIGA /* whose version also accepts exec blocks */
PUBLIC void *dbgmalloc_hand_over(void *block)
{
    struct call call;

    CALL_BEGIN_AT(call, "dbgmalloc_hand_over", NULL, 0);
    return foreign_block_export(&call, block);
}
#endif

INTERNAL void *foreign_block_try_import(const struct call *call, void *pointer, size_t used_size,
                                        size_t size)
{
    void *copy = allocate_default(call, size);

    DBG_ASSERT(used_size <= size);
    if (copy) {
        range_notify_written(memcpy(copy, pointer, used_size), used_size);
        port_system_free(pointer);
    }
    return copy;
}

INTERNAL void *foreign_block_import(const struct call *call, void *pointer, size_t used_size,
                                    size_t size)
{
    void *copy = foreign_block_try_import(call, pointer, used_size, size);

    if (!copy)
        port_system_free(pointer);
    return copy;
}

#if PORT_PAGED

#define LIBC_ABORT_PREFIX "libc free() or realloc() aborted on a pointer allocated by dbgmalloc: "

LOCAL int is_start_of_checked_block(uptr address)
{
    struct block block;

    return heap_find((const void *)address, &block) == LOOKUP_BLOCK &&
           (uptr)block.user_begin == address;
}

/* Returns the word of `fill` that starts at an aligned address. */
LOCAL uptr get_fill_word(enum fill fill)
{
    uptr word;
    size_t i;

    for (i = 0; i < sizeof word; i++)
        ((u8 *)&word)[i] = fill_get_byte(fill, (const void *)i);
    return word;
}

INTERNAL int foreign_block_explain_crash(const struct crash *crash, stack_id stack)
{
    struct rejected_pointer_search search;
    struct finding finding;
    struct block block;

    search.is_block = is_start_of_checked_block;
    search.header_words[0] = get_fill_word(FILL_CANARY);
    search.header_words[1] = get_fill_word(FILL_REDZONE);
    if (!port_is_libc_free_abort(crash, &search))
        return 0;
    init_finding(&finding, KIND_MISMATCHED_FREE,
                 LIBC_ABORT_PREFIX "call dbgmalloc_hand_over() before code built without "
                                   "dbgmalloc.h frees a block",
                 stack);
    if (heap_find((const void *)search.pointer, &block) == LOOKUP_BLOCK) {
        finding.message = LIBC_ABORT_PREFIX "probably %b, which needs dbgmalloc_hand_over() or a "
                                            "hand-over rule";
        finding.block = &block;
    }
    finding.detection_point = DETECTED_ON_CRASH;
    report_finding(&finding);
    return 1;
}

#endif
