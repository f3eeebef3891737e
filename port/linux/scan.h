/* The implementation of `struct port_scan`, for the files that make up the leak scan. */
#ifndef DBGMALLOC_PORT_LINUX_SCAN_H
#define DBGMALLOC_PORT_LINUX_SCAN_H

#include "../roots.h"
#include "../unwind.h"
#include "linux.h"

enum suspend_request {
    REQUEST_NONE,
    REQUEST_TIMER,  /* `timer_id` sends the signal once the thread has run */
    REQUEST_SIGNAL, /* the signal has been sent */
    REQUEST_ABANDONED
};

/* It is all zero if the thread exited before it could be suspended. */
struct scanned_thread {
    long id;
    struct port_thread_roots roots;
    uptr descriptor; /* pthread_self(), or 0 until suspended; the stack below sp is then dead */
    struct blocked_syscall blocked_call; /* before the signal; zero if unknown */
    int was_sleeping;                    /* before the signal */
    enum suspend_request request;
    int timer_id;
};

struct excluded_range {
    uptr start;
    uptr end;
};

struct port_scan {
    const struct port_scan_callbacks *callbacks;
    void *context;
    struct saved_thread_state saved_state;
    int is_incomplete;
    int is_asynchronous;

    /* suspend_threads.c */
    struct scanned_thread *threads; /* the calling thread is first */
    size_t thread_capacity;
    size_t thread_count;
    int has_unsuspended_threads;

    /* root_exclusions.c */
    struct excluded_range *exclusions;
    size_t exclusion_capacity;
    size_t exclusion_count;

    /* safe_read.c */
    int is_quick;
    int is_single_threaded;
    int may_have_swapped;
    uptr unfiltered_size; /* how many more bytes to read without asking which pages are resident */
    int read_fd;          /* the two ends of the pipe, or -1 */
    int write_fd;
    u8 residency[4096]; /* the result of mincore(), one byte for each page */
    uptr buffer[PORT_MAP_GRANULARITY / sizeof(uptr)];
};

/* safe_read.c */

struct read_request {
    port_word_visitor *visit_words;
    void *context;
    int skips_runtime_memory;
};

/* Like port_scan_range(), with the visitor and the filter that `request` gives. */
INTERNAL void safe_read_range(struct port_scan *scan, const struct read_request *request,
                              uptr start, uptr end);

/* Copies `word_count` words from `address`, at most a page. Returns 0 if any is unreadable. Requires
   that quick mode has ended. A port_word_visitor may call it. */
INTERNAL int safe_read_words(struct port_scan *scan, uptr address, uptr *words, size_t word_count);

/* quick_roots.c */

/* Reads the writable segments and thread-local data of the modules that can be listed safely. */
INTERNAL void read_static_data(struct port_scan *scan, const struct read_request *request);

/* root_exclusions.c */

/* Excludes [start, end) from the roots, unless out of memory. */
INTERNAL void exclude_root_range(struct port_scan *scan, uptr start, uptr end);

/* Must be called between the last exclude_root_range() and the first scan_root_range(). */
INTERNAL void sort_root_exclusions(struct port_scan *scan);
INTERNAL void free_root_exclusions(struct port_scan *scan);

/* Visits the words in [start, end) that are neither excluded nor the runtime's. */
INTERNAL void scan_root_range(struct port_scan *scan, uptr start, uptr end);

/* glibc_free_memory.c or musl_free_memory.c */

/* Excludes the free memory of libc's malloc from the roots. Calls no function of that malloc, and
   excludes nothing whose layout is not as expected. Requires suspended threads. */
INTERNAL void exclude_libc_free_memory(struct port_scan *scan);

/* syscall_restart.c. `context` is the third argument of the signal handler in `thread`. */

/* Returns whether `call`, as read from /proc, continues or can be repeated after a signal. */
INTERNAL int is_syscall_restartable(const struct blocked_syscall *call);

/* If `context` is at `thread->blocked_call`, narrows the roots of `thread` to the general registers
   and the stack above sp: neither vector registers nor the stack below sp are live in a system call. */
INTERNAL void record_syscall_roots(struct scanned_thread *thread, const void *context);

/* Returns whether `context` may be at the end of a system call that failed with EINTR. */
INTERNAL int has_syscall_failed(const struct scanned_thread *thread, const void *context);

/* Rewinds `context` to repeat the failed call. Returns 0 if the call cannot be identified. */
INTERNAL int restart_syscall(const struct scanned_thread *thread, void *context);

#endif
