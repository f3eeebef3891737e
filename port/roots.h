/* Reads the memory in which a program can store pointers, for ports with PORT_LEAK_SCAN. At most
   one scan is open at a time. A scan starts in quick mode, which opens no file and sends no signal. It
   can miss pointers, so it only proves that a block is reachable. */
#ifndef DBGMALLOC_PORT_ROOTS_H
#define DBGMALLOC_PORT_ROOTS_H

#include "port.h"

#ifdef DBGMALLOC_BARE
#define PORT_THREAD_REGISTERS 1 /* unused, since registers are saved on the stack */
#elif defined __aarch64__
#define PORT_THREAD_REGISTERS 39 /* x0 to x30, and d8 to d15 */
#else
#define PORT_THREAD_REGISTERS 16
#endif

/* The roots of one thread: its stack from `sp` up, and the registers that are not saved there. */
struct port_thread_roots {
    uptr sp; /* 0 if unknown */
    uptr registers[PORT_THREAD_REGISTERS];
};

/* Receives a copy of the `word_count` words at `address`, which is 0 for registers. A visitor must
   not call the scan's functions. */
typedef void port_word_visitor(void *context, uptr address, const uptr *words, size_t word_count);

struct port_scan_callbacks {
    port_word_visitor *visit_words;
    /* Returns whether the aligned PORT_MAP_GRANULARITY bytes that hold `address` are the runtime's. */
    int (*is_runtime_memory)(uptr address);
    /* Returns `size` zeroed bytes of the runtime's memory, or NULL. */
    void *(*allocate_memory)(size_t size);
    void (*free_memory)(void *start, size_t size);
};

/* An opaque handle. */
struct port_scan;

/* Opens a scan that passes `context` to `callbacks->visit_words`. `callbacks` must outlive the scan.
   Returns NULL if out of memory. Until port_scan_close(), the thread
   cannot be cancelled, and the scan's functions may change errno. */
INTERNAL struct port_scan *port_scan_open(const struct port_scan_callbacks *callbacks,
                                          void *context);

/* Frees `scan`, and restores errno. */
INTERNAL void port_scan_close(struct port_scan *scan);

/* Visits the words in [start, end), except in pages that are unreadable or were never written. */
INTERNAL DBG_NOINLINE void port_scan_range(struct port_scan *scan, uptr start, uptr end);

/* Visits the roots that quick mode can locate: `caller_roots`, and static data. */
INTERNAL void port_scan_quick_roots(struct port_scan *scan,
                                    const struct port_thread_roots *caller_roots);

#ifdef DBGMALLOC_BARE

/* Quick mode is the only mode, and visits all roots. It requires port_has_roots(). */
#define port_scan_end_quick_mode(scan) ((void)(scan))

INTERNAL int port_has_roots(void);

/* Returns whether the word at `address` is no reference, as in the unused part of a stack. */
INTERNAL int port_is_excluded_word(const struct port_scan *scan, uptr address);

#else

#define port_has_roots() 1

INTERNAL void port_scan_end_quick_mode(struct port_scan *scan);

/* Declares whether a signal may have interrupted the calling thread at any instruction. If so, the scan
   takes no lock of libc, and counts more memory as roots. */
INTERNAL void port_scan_set_asynchronous(struct port_scan *scan, int is_asynchronous);

/* Suspends as many of the other threads as possible, and records their roots with `caller_roots`.
   Returns 0, with no thread suspended, on failure. Until port_resume_threads(), the caller must not
   acquire a lock that a suspended thread may hold. */
INTERNAL int port_suspend_threads(struct port_scan *scan,
                                  const struct port_thread_roots *caller_roots, int is_at_exit);
INTERNAL void port_resume_threads(struct port_scan *scan);

/* Visits each thread's roots, and all other memory that is neither the runtime's nor free in libc's
   heap. Requires suspended threads. */
INTERNAL void port_scan_roots(struct port_scan *scan);

/* Returns whether a pointer may have been missed since the end of quick mode. */
INTERNAL int port_scan_is_incomplete(const struct port_scan *scan);

/* Excludes from the roots one of the runtime's two large mappings that are not from port_map(). */
INTERNAL void port_exclude_from_roots(const void *start, size_t size);

/* Returns the address of exit(). */
INTERNAL uptr port_get_exit_address(void);

#endif

#endif
