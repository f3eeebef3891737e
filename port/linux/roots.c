/* Finds the roots from the list of mappings, which covers globals, thread-local storage, libc's heap
   and the program's own mappings alike. The dead parts of stacks and libc's free memory are left out. */
#include "scan.h"

#include <pthread.h>
#include <stdlib.h>

static struct {
    uptr start;
    uptr end;
} non_root_ranges[2];

INTERNAL void port_exclude_from_roots(const void *start, size_t size)
{
    size_t index = non_root_ranges[0].end != 0;

    non_root_ranges[index].start = (uptr)start;
    non_root_ranges[index].end = (uptr)start + size;
}

INTERNAL uptr port_get_exit_address(void)
{
    return (uptr)exit;
}

#if PORT_CFI && defined __GLIBC__ && !defined __aarch64__

/* In the x86 ABIs, a thread descriptor starts with its own address, and has the process's stack
   canary in the word at this index. */
#define DESCRIPTOR_CANARY_INDEX 5

/* Returns whether the calling thread's descriptor has that layout. A canary is random except for its
   low byte, which is 0. Any other value might also match the program's data. */
LOCAL int is_descriptor_layout_known(void)
{
    const uptr *descriptor = (const uptr *)pthread_self();

    return descriptor[0] == (uptr)descriptor && descriptor[DESCRIPTOR_CANARY_INDEX] != 0 &&
           (descriptor[DESCRIPTOR_CANARY_INDEX] & UCHAR_MAX) == 0;
}

/* A port_word_visitor that stores the address of the first thread descriptor in `*context`, a uptr
   that starts as 0. */
LOCAL void find_thread_descriptor(void *context, uptr address, const uptr *words, size_t word_count)
{
    uptr canary = ((const uptr *)pthread_self())[DESCRIPTOR_CANARY_INDEX];
    uptr *descriptor = context;
    size_t i;

    for (i = 0; i + DESCRIPTOR_CANARY_INDEX < word_count && !*descriptor; i++)
        if (words[i] == address + i * sizeof(uptr) && words[i + DESCRIPTOR_CANARY_INDEX] == canary)
            *descriptor = words[i];
}

/* Returns the end of the exited thread's stack with which `mapping` starts, or `mapping->start` if
   there is none. glibc caches such stacks, each with its descriptor at the top, and the kernel may
   have merged a stack with the mapping above it. */
LOCAL uptr skip_exited_thread_stack(struct port_scan *scan, const struct listed_mapping *mapping)
{
    struct read_request request;
    uptr descriptor = 0;
    size_t i;

    if (!is_descriptor_layout_known())
        return mapping->start;
    request.visit_words = find_thread_descriptor;
    request.context = &descriptor;
    request.skips_runtime_memory = 1;
    safe_read_range(scan, &request, mapping->start, mapping->end);
    for (i = 0; i < scan->thread_count; i++)
        if (scan->threads[i].descriptor == descriptor)
            return mapping->start;
    if (descriptor && scan->is_asynchronous)
        return descriptor; /* which holds the result that pthread_join() has yet to fetch */
    return descriptor ? ROUND_UP(descriptor + 1, PORT_MIN_PAGE_SIZE) : mapping->start;
}

#else
#define skip_exited_thread_stack(scan, mapping) ((mapping)->start)
#endif

/* Returns the thread that has the lowest stack pointer within `mapping`, or NULL. */
LOCAL const struct scanned_thread *find_lowest_thread(const struct port_scan *scan,
                                                      const struct listed_mapping *mapping)
{
    const struct scanned_thread *lowest = NULL;
    size_t i;

    for (i = 0; i < scan->thread_count; i++) {
        uptr sp = scan->threads[i].roots.sp;

        if (sp >= mapping->start && sp < (lowest ? lowest->roots.sp : mapping->end))
            lowest = &scan->threads[i];
    }
    return lowest;
}

struct nested_stack_search {
    const struct listed_mapping *mapping;
    uptr sp;
    int is_found;
};

/* A smaller buffer cannot be a stack. */
#define MIN_NESTED_STACK_SIZE 2048

/* SS_ONSTACK and SS_AUTODISARM. */
#define KERNEL_STACK_FLAGS 0x80000001U

/* A port_word_visitor that looks for a stack_t which describes a part of the mapping around sp. */
LOCAL void match_nested_stack(void *context, uptr address, const uptr *words, size_t word_count)
{
    struct nested_stack_search *search = context;
    size_t i;

    (void)address;
    for (i = 0; i + sizeof(stack_t) / sizeof(uptr) <= word_count; i++) {
        stack_t stack;

        if (words[i] < search->mapping->start || words[i] > search->sp)
            continue;
        memcpy(&stack, &words[i], sizeof stack);
        search->is_found |= !((unsigned)stack.ss_flags & ~KERNEL_STACK_FLAGS) &&
                            stack.ss_size >= MIN_NESTED_STACK_SIZE &&
                            stack.ss_size > search->sp - words[i] &&
                            stack.ss_size <= search->mapping->end - words[i];
    }
}

/* Returns whether `thread` runs on a signal or coroutine stack that is a local array in `mapping`.
   There are then live frames below sp. A signal frame or a ucontext_t describes such a stack. */
LOCAL int is_on_nested_stack(struct port_scan *scan, const struct scanned_thread *thread,
                             const struct listed_mapping *mapping)
{
    struct nested_stack_search search;
    struct read_request request;

    search.mapping = mapping;
    search.sp = thread->roots.sp;
    search.is_found = 0;
    request.visit_words = match_nested_stack;
    request.context = &search;
    request.skips_runtime_memory = 1;
    safe_read_range(scan, &request, search.sp,
                    mapping->is_main_thread_stack ? mapping->end : thread->descriptor);
    if (thread == scan->threads)
        read_static_data(scan, &request);
    return search.is_found;
}

/* Returns the lowest address of `mapping` that may be live. In any doubt, the whole mapping is. */
LOCAL uptr find_live_start(struct port_scan *scan, const struct listed_mapping *mapping)
{
    const struct scanned_thread *thread;

    if (!mapping->is_main_thread_stack && !mapping->follows_guard)
        return mapping->start;
    thread = find_lowest_thread(scan, mapping);
    if (!thread && mapping->follows_guard && !scan->has_unsuspended_threads)
        return skip_exited_thread_stack(scan, mapping);
    if (thread && thread->descriptor &&
        (mapping->is_main_thread_stack ||
         (thread->descriptor > thread->roots.sp && thread->descriptor <= mapping->end)) &&
        !is_on_nested_stack(scan, thread, mapping))
        return thread->roots.sp;
    return mapping->start;
}

/* Visits the live part of `mapping`. `scan` is the port_scan. */
LOCAL void scan_root_mapping(const struct listed_mapping *mapping, void *scan)
{
    if (mapping->may_hold_pointers)
        scan_root_range(scan, find_live_start(scan, mapping), mapping->end);
}

INTERNAL void port_scan_roots(struct port_scan *scan)
{
    size_t i;

    for (i = 0; i < scan->thread_count; i++) {
        const struct port_thread_roots *roots = &scan->threads[i].roots;

        /* A coroutine's stack may be a block, to which only sp points. */
        scan->callbacks->visit_words(scan->context, 0, &roots->sp, 1);
        scan->callbacks->visit_words(scan->context, 0, roots->registers, PORT_THREAD_REGISTERS);
    }
    for (i = 0; i < COUNT_OF(non_root_ranges); i++)
        exclude_root_range(scan, non_root_ranges[i].start, non_root_ranges[i].end);
    if (!scan->is_asynchronous) /* with one thread, glibc changes its heap without a lock */
        exclude_libc_free_memory(scan);
    sort_root_exclusions(scan);
    if (!procfs_for_each_mapping(scan_root_mapping, scan))
        scan->is_incomplete = 1;
    free_root_exclusions(scan);
}
