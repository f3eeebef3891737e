/* Reads memory that may be protected, or unmapped at any moment. The memory is copied through a pipe,
   so that an inaccessible page causes an error instead of a signal. In quick mode, a process with one
   thread needs no pipe: a page stays readable once it has been probed. */
#include "scan.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>

/* A range of this size is a sparse reservation, which would take too long to read in full. */
#define MIN_SPARSE_RANGE_SIZE ((uptr)1 << 30)

/* Quick mode reads this many bytes before it first calls mincore(), which a sandbox may forbid. */
#define QUICK_UNFILTERED_SIZE ((uptr)16 << 20)

#ifndef __GLIBC__
/* musl's thread descriptor starts with its own address. Word 2 links the circular list of threads. */
#define IS_SINGLE_THREADED (((const uptr *)pthread_self())[2] == (uptr)pthread_self())
#elif __GLIBC_PREREQ(2, 32)
#include <sys/single_threaded.h>
#define IS_SINGLE_THREADED __libc_single_threaded
#else
#define IS_SINGLE_THREADED 0
#endif

LOCAL void close_scan_pipe(struct port_scan *scan)
{
    if (scan->read_fd >= 0)
        close(scan->read_fd);
    if (scan->write_fd >= 0)
        close(scan->write_fd);
    scan->read_fd = scan->write_fd = -1;
}

/* Does nothing if the pipe is open. On failure, both descriptors are -1. */
LOCAL void open_scan_pipe(struct port_scan *scan)
{
    int pipe_fds[2];

    if (scan->read_fd >= 0 || pipe2(pipe_fds, O_CLOEXEC | O_NONBLOCK) != 0)
        return;
    scan->read_fd = move_fd_above_stdio(pipe_fds[0]);
    scan->write_fd = move_fd_above_stdio(pipe_fds[1]);
    if (scan->read_fd < 0 || scan->write_fd < 0)
        close_scan_pipe(scan);
}

INTERNAL struct port_scan *port_scan_open(const struct port_scan_callbacks *callbacks,
                                          void *context)
{
    struct port_scan *scan = callbacks->allocate_memory(sizeof *scan);

    if (!scan)
        return NULL;
    scan->callbacks = callbacks;
    scan->context = context;
    save_thread_state(&scan->saved_state);
    scan->read_fd = scan->write_fd = -1;
    scan->is_quick = 1;
    scan->unfiltered_size = QUICK_UNFILTERED_SIZE;
    scan->is_single_threaded = IS_SINGLE_THREADED && port_is_readable((uptr)scan);
    if (!scan->is_single_threaded)
        open_scan_pipe(scan);
    return scan;
}

INTERNAL void port_scan_set_asynchronous(struct port_scan *scan, int is_asynchronous)
{
    scan->is_asynchronous = is_asynchronous;
}

INTERNAL void port_scan_end_quick_mode(struct port_scan *scan)
{
    scan->may_have_swapped = procfs_may_have_swapped();
    scan->is_quick = 0;
    scan->unfiltered_size = 0;
    open_scan_pipe(scan);
    scan->is_incomplete = scan->read_fd < 0;
}

INTERNAL int port_scan_is_incomplete(const struct port_scan *scan)
{
    return scan->is_incomplete;
}

INTERNAL void port_scan_close(struct port_scan *scan)
{
    close_scan_pipe(scan);
    restore_thread_state(&scan->saved_state);
    scan->callbacks->free_memory(scan, sizeof *scan);
}

/* Copies up to `size` bytes from `address` to `words`. Returns their number, or 0 on failure. */
LOCAL size_t copy_through_pipe(struct port_scan *scan, uptr address, uptr *words, size_t size)
{
    long copied_size = syscall(SYS_write, scan->write_fd, address, size);

    if (copied_size > 0 && read(scan->read_fd, words, (size_t)copied_size) == copied_size)
        return (size_t)copied_size;
    scan->is_incomplete |= copied_size > 0 || errno != EFAULT;
    return 0;
}

/* Like copy_through_pipe(), but stops at the end of the page. The loads are volatile so that they do
   not become a call of memcpy(), which a sanitizer would check. */
LOCAL NO_SANITIZE DBG_HOT size_t copy_probed_page(uptr address, uptr *words, size_t size)
{
    size_t i;

    if (!port_is_readable(address))
        return 0;
    size = MIN_OF(size, PORT_MIN_PAGE_SIZE - address % PORT_MIN_PAGE_SIZE);
    for (i = 0; i < size / sizeof(uptr); i++)
        words[i] = ((const volatile uptr *)address)[i];
    return size;
}

INTERNAL int safe_read_words(struct port_scan *scan, uptr address, uptr *words, size_t word_count)
{
    size_t size = word_count * sizeof(uptr);

    return address % sizeof(uptr) == 0 && address >= PORT_MIN_PAGE_SIZE &&
           copy_through_pipe(scan, address, words, size) == size;
}

/* Visits [start, end), which does not cross a multiple of PORT_MAP_GRANULARITY. After a failure,
   continues one page at a time and skips the pages that fail. */
LOCAL void read_accessible_pages(struct port_scan *scan, const struct read_request *request,
                                 uptr start, uptr end)
{
    uptr step = PORT_MAP_GRANULARITY;

    while (start < end) {
        uptr step_end = MIN_OF(end, ROUND_DOWN(start, step) + step);
        size_t size = 0;

        if (scan->read_fd >= 0)
            size = copy_through_pipe(scan, start, scan->buffer, step_end - start);
        else if (scan->is_single_threaded)
            size = copy_probed_page(start, scan->buffer, step_end - start);
        if (size > 0) {
            request->visit_words(request->context, start, scan->buffer, size / sizeof(uptr));
            start += size;
        } else if (step > PORT_MIN_PAGE_SIZE) {
            step = PORT_MIN_PAGE_SIZE;
        } else {
            start = step_end;
        }
    }
}

/* Visits the resident pages of [start, end). `scan->residency[0]` describes the page of `start`. */
LOCAL void read_resident_pages(struct port_scan *scan, const struct read_request *request,
                               uptr start, uptr end)
{
    uptr page_size = port_get_page_size();
    uptr page = ROUND_DOWN(start, page_size);
    const u8 *residency = scan->residency;

    while (page < end) {
        uptr run_start = MAX_OF(page, start);
        int is_resident = *residency & 1;

        do {
            page += page_size;
            residency++;
        } while (page < end && page % PORT_MAP_GRANULARITY && (*residency & 1) == is_resident);
        if (is_resident &&
            !(request->skips_runtime_memory && scan->callbacks->is_runtime_memory(run_start)))
            read_accessible_pages(scan, request, run_start, MIN_OF(page, end));
    }
}

/* mincore() reports a swapped page as not resident, so every page is read if the process has swapped
   and the range is not sparse. */
INTERNAL void safe_read_range(struct port_scan *scan, const struct read_request *request,
                              uptr start, uptr end)
{
    int reads_every_page = scan->may_have_swapped && end - start < MIN_SPARSE_RANGE_SIZE;
    uptr page_size = port_get_page_size();
    int can_skip_ahead = 1;

    if (end - start <= scan->unfiltered_size) {
        scan->unfiltered_size -= end - start;
        reads_every_page = 1;
    }
    start = ROUND_UP(start, sizeof(uptr));
    end = ROUND_DOWN(end, sizeof(uptr));
    while (start < end) {
        uptr page = ROUND_DOWN(start, page_size);
        uptr batch_size = MIN_OF(end - page, sizeof scan->residency * page_size);
        uptr next_start = page + batch_size;

        if (reads_every_page || mincore((void *)page, batch_size, scan->residency) != 0)
            memset(scan->residency, 1, sizeof scan->residency);
        if (memchr(scan->residency, 1, (batch_size + page_size - 1) / page_size)) {
            read_resident_pages(scan, request, start, next_start);
            can_skip_ahead = 1;
        } else if (can_skip_ahead && !scan->is_quick && end - page >= MIN_SPARSE_RANGE_SIZE) {
            next_start = procfs_find_populated_page(next_start, end);
            can_skip_ahead = next_start != page + batch_size;
        }
        start = next_start;
    }
}

INTERNAL DBG_NOINLINE void port_scan_range(struct port_scan *scan, uptr start, uptr end)
{
    struct read_request request;

    request.visit_words = scan->callbacks->visit_words;
    request.context = scan->context;
    request.skips_runtime_memory = 0;
    safe_read_range(scan, &request, start, end);
}
