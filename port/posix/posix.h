/* What the files of the POSIX and Linux ports share. These functions may change errno. */
#ifndef DBGMALLOC_PORT_POSIX_H
#define DBGMALLOC_PORT_POSIX_H

#include "../frame.h"
#include "../port.h"

#include <signal.h>

/* process.c */

/* The argument of port_start(), or NULL before that call. */
INTERNAL_DATA const struct port_events *posix_events;

/* Values from the environment at start-up. A later environment may point into freed memory. */
struct initial_environment {
    int has_valgrind;
    char path[16384]; /* PATH, truncated */
};

INTERNAL_DATA struct initial_environment initial_environment;

/* Returns whether the exit event has begun. */
INTERNAL int is_process_exiting(void);

/* crash_handler.c */

/* Installs the crash handler for the signals that port_install_crash_handler() has deferred. */
INTERNAL void install_deferred_crash_signals(void);

/* threads.c */

struct saved_thread_state {
    int error_number;
    int cancel_state;
};

/* Hide the library's system calls from the calling thread. The first function saves errno and
   disables cancellation, and the second restores both. */
INTERNAL void save_thread_state(struct saved_thread_state *state);
INTERNAL void restore_thread_state(const struct saved_thread_state *state);

/* files.c */

/* Returns `fd`, unless it is 0, 1 or 2. Then closes `fd` and returns a higher duplicate, or -1 on
   failure. A program that has closed a standard descriptor may still write to that number. */
INTERNAL int move_fd_above_stdio(int fd);

/* stderr.c */

struct stat;

/* Returns whether `fd` is open, and is the file that fstat() described in `*file`. */
INTERNAL int refers_to_file(int fd, const struct stat *file);

/* signals.c */

/* Return whether the program contains a runtime that installs signal handlers in its main(). */
INTERNAL int is_libfuzzer_linked(void);
INTERNAL int is_rust_linked(void);

/* Stores the current action of `signal_number`. `*action` gets no stale stack contents, so it can be
   kept in memory that the leak check scans. */
INTERNAL void read_signal_action(int signal_number, struct sigaction *action);

/* memory.c and linux/regions.c: the kind of memory at an address. Each function accepts any value,
   and makes system calls. */

/* Returns whether every page of the `size` bytes at `start` is mapped. */
INTERNAL int region_is_mapped(uptr start, size_t size);

#if PORT_STACKS

#include "../unwind.h"

/* Returns whether `address` is mapped, with a call that Valgrind does not treat as a read. */
INTERNAL int region_exists(uptr address);

#define region_is_readable(address) port_is_readable(address)
#define region_get_static_end(address) port_get_static_end(address)

/* Returns whether `address` is in the code or data of the executable or of a shared library. */
#define region_is_static(address) ((address) < port_get_static_end(address))

/* Returns 1 only if `address` is certainly on the main thread's stack. */
INTERNAL int region_is_main_thread_stack(uptr address);

/* Returns whether `address` appears to be on any thread's stack. The test is slow, and may be wrong
   for memory that is adjacent to a stack. */
INTERNAL int region_is_probable_stack(uptr address);

#else

#define region_exists(address) region_is_mapped(address, 1)
#define region_is_readable(address) region_is_mapped(address, 1)
#define region_get_static_end(address) ((uptr)0)
#define region_is_static(address) ((void)(address), 0)
#define region_is_main_thread_stack(address) 0
#define region_is_probable_stack(address) 0

#endif

#endif
