/*
 * The table of handles, for reports of leaks and of second releases.
 *
 * Code built without the header can create and release handles unseen, so a record can be stale:
 *
 *   - A live handle is a leak only if the scan finds that libc still holds its memory allocated.
 *   - After a release the table allocates the handle's memory from libc again, and holds it. No new
 *     handle can then have that address, so a further release is certainly a fault.
 */
#include "handle_table.h"
#include "libc.h"

#include "../allocator/allocator.h"
#include "../base/base.h"
#include "../report/report.h"

#include <errno.h>
#include <stdio.h>

/* How many released handles are held. */
#define HANDLE_QUARANTINE_COUNT 128

/* The largest chunk in glibc's thread cache. */
#define MAX_CACHED_CHUNK_SIZE 1032

struct handle {
    struct address_node node;
    struct handle_metadata metadata;
    struct memory_stream stream;
    size_t size;
    size_t process_id; /* a forked child leaves inherited handles to its parent */
    u8 is_unmarked;    /* in the current leak scan */
    u8 is_allocated;   /* the current leak scan has found its memory among the roots */
};

/* Protected by LOCK_HOOKS or by paused threads. Handles are kept in metadata memory or inverted, so
   that the leak scan does not find them here. */
static struct {
    struct address_node *root;
    struct handle *quarantine[HANDLE_QUARANTINE_COUNT];
    size_t release_count;
    size_t unmarked_count;
    int has_found_list_head;
    uptr inverted_lowest; /* of the unmarked handles */
    uptr extent;          /* the distance from the lowest to the highest unmarked handle */
} handle_table;

/* Returns the first handle at or after `address`, or NULL. */
LOCAL struct handle *find_next_handle(uptr address)
{
    return (struct handle *)address_tree_find_ceiling(&handle_table.root, (const void *)address);
}

#define GET_HANDLE_ADDRESS(handle) ((uptr)(handle)->node.start)

LOCAL struct handle *find_handle(uptr address)
{
    struct handle *handle = find_next_handle(address);

    return handle && GET_HANDLE_ADDRESS(handle) == address ? handle : NULL;
}

LOCAL void describe_handle(struct handle *handle, struct block *block)
{
    memset(block, 0, sizeof *block);
    block->slot = block->user_begin = handle->node.start;
    block->size = handle->size;
    block->metadata = &handle->metadata.base;
}

/* The leak check's hooks */

LOCAL size_t clear_marks_of_handles(void)
{
    size_t process_id = port_get_process_id();
    struct handle *handle;

    handle_table.unmarked_count = 0;
    handle_table.has_found_list_head = 0;
    for (handle = find_next_handle(0); handle;
         handle = find_next_handle(GET_HANDLE_ADDRESS(handle) + 1)) {
        handle->is_allocated = 0;
        handle->is_unmarked = handle->metadata.base.state == BLOCK_LIVE &&
                              !handle->metadata.base.is_ignored && handle->process_id == process_id;
        if (!handle->is_unmarked)
            continue;
        if (!handle_table.unmarked_count++)
            handle_table.inverted_lowest = ~GET_HANDLE_ADDRESS(handle);
        handle_table.extent = GET_HANDLE_ADDRESS(handle) - ~handle_table.inverted_lowest;
    }
    return handle_table.unmarked_count;
}

#ifdef __GLIBC__
FILE *_IO_iter_begin(void); /* NOLINT(bugprone-reserved-identifier) */

/* Returns whether `pointer`, which is stored at `address`, is a link in glibc's list of open streams.
   The address of the list's head is private, so the first pointer to the first stream stands for it. */
LOCAL int is_stream_list_link(uptr pointer, uptr address)
{
    const struct handle *handle = find_handle(address - offsetof(FILE, _chain));

    if (handle && handle->size >= sizeof(FILE))
        return 1;
    if (pointer != (uptr)_IO_iter_begin() || handle_table.has_found_list_head)
        return 0;
    handle_table.has_found_list_head = 1;
    return 1;
}
#else
#define is_stream_list_link(pointer, address) ((void)(address), 0)
#endif

LOCAL DBG_NOINLINE void mark_handle(uptr pointer, uptr source_address)
{
    struct handle *handle = find_handle(pointer);

    if (handle && handle->is_unmarked && !is_stream_list_link(pointer, source_address)) {
        handle->is_unmarked = 0;
        handle_table.unmarked_count--;
    }
}

LOCAL DBG_NOINLINE void mark_handles_allocated(uptr start, size_t size)
{
    struct handle *handle;

    for (handle = find_next_handle(start); handle && GET_HANDLE_ADDRESS(handle) - start < size;
         handle = find_next_handle(GET_HANDLE_ADDRESS(handle) + 1))
        handle->is_allocated = 1;
}

/* Only a pointer to a handle's start counts, since a FILE points into itself. */
LOCAL DBG_HOT size_t mark_handles(uptr address, const uptr *words, size_t word_count, size_t stride,
                                  int is_root)
{
    size_t size = word_count * sizeof *words;
    size_t offset;

    if (is_root)
        mark_handles_allocated(address, size);
    for (offset = 0; offset + sizeof *words <= size; offset += stride) {
        uptr pointer;

        memcpy(&pointer, (const u8 *)words + offset, sizeof pointer);
        if (handle_table.inverted_lowest - ~pointer <= handle_table.extent)
            mark_handle(pointer, address + offset);
    }
    return handle_table.unmarked_count;
}

LOCAL int find_next_unmarked_handle(struct block_cursor *cursor, struct block *block)
{
    struct handle *handle;

    while ((handle = find_next_handle((uptr)cursor->address)) != NULL) {
        u8 *start = handle->node.start;

        cursor->address = start + 1;
        if (handle->is_unmarked && handle->is_allocated && port_owner_of(start) == OWNER_SYSTEM &&
            port_system_size(start) == handle->size) {
            describe_handle(handle, block);
            return 1;
        }
    }
    return 0;
}

LOCAL void ignore_handle(const void *pointer)
{
    struct handle *handle;

    LOCK(LOCK_HOOKS);
    handle = find_handle((uptr)pointer);
    if (handle)
        handle->metadata.base.is_ignored = 1;
    UNLOCK(LOCK_HOOKS);
}

/* Acquisition and release */

/* Inserts `handle` in place of any stale record of its address. Requires LOCK_HOOKS. */
LOCAL void insert_handle(struct handle *handle)
{
    static const struct handle_hooks handle_hooks = {clear_marks_of_handles, mark_handles,
                                                     find_next_unmarked_handle, ignore_handle};
    struct handle *stale_handle = find_handle(GET_HANDLE_ADDRESS(handle));

    if (stale_handle) {
        address_tree_remove(&handle_table.root, &stale_handle->node);
        if (stale_handle->metadata.base.state == BLOCK_LIVE)
            metadata_free(stale_handle, sizeof *stale_handle);
        else
            stale_handle->node.start = NULL; /* unchecked code has released it again */
    }
    address_tree_insert(&handle_table.root, &handle->node);
    ATOMIC_STORE_RELEASE(hooks.handles, &handle_hooks);
}

INTERNAL void handle_acquire(const struct call *call, void *pointer,
                             const struct memory_stream *stream)
{
    int saved_errno = errno;
    struct thread *thread = pointer ? runtime_enter() : NULL;
    struct handle *handle;

    if (!thread)
        return;
    handle = port_owner_of(pointer) == OWNER_SYSTEM ? metadata_allocate(sizeof *handle) : NULL;
    if (handle) {
        handle->node.start = pointer;
        handle->metadata.base.state = BLOCK_LIVE;
        handle->metadata.base.family = FAMILY_HANDLE;
        handle->metadata.base.allocation_stack =
            stack_depot_capture(&thread->stack_cache, call) & STACK_ID_MASK;
        handle->metadata.base.thread = thread->stats.thread_number;
        handle->metadata.creator = call->name;
        handle->size = port_system_size(pointer);
        handle->process_id = port_get_process_id();
        if (stream)
            handle->stream = *stream;
        LOCK(LOCK_HOOKS);
        insert_handle(handle);
        UNLOCK(LOCK_HOOKS);
    }
    runtime_leave(thread);
    errno = saved_errno;
}

/* `handle` is a copy of the record. */
LOCAL void report_second_release(const struct call *call, struct handle *handle, stack_id stack)
{
    struct finding finding;
    struct block block;

    describe_handle(handle, &block);
    init_finding(&finding, KIND_DOUBLE_FREE, "%f of an object from %m that was already released",
                 stack);
    finding.function = call->name;
    finding.block = &block;
    report_finding(&finding);
}

INTERNAL int handle_begin_release(const struct call *call, void *pointer,
                                  struct released_handle *released)
{
    struct thread *thread = runtime_enter();
    struct handle *handle, copy;
    size_t i;

    memset(released, 0, sizeof *released);
    if (!thread)
        return 1;
    LOCK(LOCK_HOOKS);
    handle = find_handle((uptr)pointer);
    if (handle && handle->metadata.base.state == BLOCK_LIVE) {
        address_tree_remove(&handle_table.root, &handle->node);
        released->record = handle;
        released->stream = handle->stream;
    }
    if (handle)
        copy = *handle;
    UNLOCK(LOCK_HOOKS);
    if (handle && !released->record)
        report_second_release(call, &copy, stack_depot_capture(&thread->stack_cache, call));
    runtime_leave(thread);
    if (!handle || !released->record)
        return !handle;
    for (i = 0; i < SPARE_CHUNK_COUNT && copy.size <= MAX_CACHED_CHUNK_SIZE; i++)
        released->spare_chunks[i] = port_system_realloc(NULL, copy.size);
    return 1;
}

/* Allocates the memory of the released handle from libc again, and frees the spare chunks. Returns 0
   if libc chooses other addresses. glibc reuses the most recently freed chunks first. */
LOCAL int reclaim_handle_memory(const struct released_handle *released)
{
    const struct handle *handle = released->record;
    void *chunks[SPARE_CHUNK_COUNT];
    size_t attempt_limit = released->spare_chunks[0] ? SPARE_CHUNK_COUNT : 1;
    size_t chunk_count = 0, i;
    int is_reclaimed = 0;

    while (!is_reclaimed && chunk_count < attempt_limit) {
        chunks[chunk_count] = port_system_realloc(NULL, handle->size);
        is_reclaimed = chunks[chunk_count] == handle->node.start;
        chunk_count += !is_reclaimed;
    }
    while (chunk_count)
        port_system_free(chunks[--chunk_count]);
    for (i = 0; i < SPARE_CHUNK_COUNT; i++)
        port_system_free(released->spare_chunks[i]);
    return is_reclaimed;
}

/* Adds `handle` to the quarantine. Returns the handle that this evicts, or NULL. */
LOCAL struct handle *quarantine_handle(struct handle *handle)
{
    struct handle **entry, *evicted_handle;

    LOCK(LOCK_HOOKS);
    entry = &handle_table.quarantine[handle_table.release_count++ % HANDLE_QUARANTINE_COUNT];
    evicted_handle = *entry;
    if (evicted_handle && evicted_handle->node.start)
        address_tree_remove(&handle_table.root, &evicted_handle->node);
    *entry = handle;
    insert_handle(handle);
    UNLOCK(LOCK_HOOKS);
    return evicted_handle;
}

INTERNAL void handle_end_release(const struct call *call, const struct released_handle *released)
{
    struct handle *handle = released->record;
    int saved_errno = errno;
    int is_reclaimed = handle && reclaim_handle_memory(released);
    struct thread *thread = handle ? runtime_enter() : NULL;
    void *evicted_memory = NULL;

    if (!thread)
        return;
    if (is_reclaimed) {
        /* Old pointers would hide leaks. A closed file stream must still fail without a crash. */
        if (!released->is_file_stream)
            memset(handle->node.start, 0, handle->size);
        handle->metadata.base.state = BLOCK_RELEASED;
        record_freeing_thread(&handle->metadata.base, &thread->stats);
        handle->metadata.base.free_stack =
            stack_depot_capture(&thread->stack_cache, call) & STACK_ID_MASK;
        handle = quarantine_handle(handle);
        evicted_memory = handle ? handle->node.start : NULL;
    }
    if (handle)
        metadata_free(handle, sizeof *handle);
    runtime_leave(thread);
    port_system_free(evicted_memory);
    errno = saved_errno;
}
