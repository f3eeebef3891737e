/* Linux interfaces that libc does not wrap. The constants are defined here because musl is
   installed without the kernel's headers. These functions may change errno. */
#ifndef DBGMALLOC_PORT_LINUX_H
#define DBGMALLOC_PORT_LINUX_H

#include "../frame.h"
#include "../posix/posix.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

/* FUTEX_WAIT_PRIVATE, FUTEX_WAKE_PRIVATE and FUTEX_CMP_REQUEUE_PRIVATE. */
#define KERNEL_FUTEX_WAIT 128
#define KERNEL_FUTEX_WAKE 129
#define KERNEL_FUTEX_REQUEUE 132

/* Indexes into the general registers of a signal context. */
#if defined __x86_64__
#define KERNEL_PC REG_RIP
#define KERNEL_SP REG_RSP
#define KERNEL_FP REG_RBP
#define KERNEL_RESULT REG_RAX
#elif defined __i386__
#define KERNEL_PC REG_EIP
#define KERNEL_SP REG_ESP
#define KERNEL_FP REG_EBP
#define KERNEL_RESULT REG_EAX
#endif

#define get_thread_id() syscall(SYS_gettid)

/* procfs.c: the line reader, which uses neither stdio nor the heap. */

struct line_reader {
    int fd;
    int is_truncating; /* the remainder of an overlong line has yet to be discarded */
    size_t start;      /* the unread bytes of `buffer` are [start, end) */
    size_t end;
    char buffer[1536];
};

/* Starts reading from `fd`, which the caller closes. If `fd` is -1, there are no lines. */
INTERNAL void line_reader_init(struct line_reader *reader, int fd);

/* Returns the next line without its newline, truncated to fit the buffer, or NULL after the last
   line. The text is valid until the next call. */
INTERNAL char *line_reader_next(struct line_reader *reader);

/* procfs.c: the process's memory. */

struct listed_mapping {
    uptr start;
    uptr end;
    int may_hold_pointers;
    int is_anonymous;
    int is_writable;
    int is_guard;
    int follows_guard; /* it is anonymous and directly above a guard, like a thread's stack */
    int is_main_thread_stack;
};

typedef void mapping_visitor(const struct listed_mapping *mapping, void *context);

/* Calls `visit` for each mapping, in address order. A guard region (MADV_GUARD_INSTALL) splits its
   mapping as a PROT_NONE range would. Returns 0 if the mappings cannot be listed. */
INTERNAL int procfs_for_each_mapping(mapping_visitor *visit, void *context);

/* Returns the first page in [start, end) that is resident or swapped, or `end` if there is none.
   Returns `start` if the kernel cannot tell, as before Linux 6.7. */
INTERNAL DBG_NOINLINE uptr procfs_find_populated_page(uptr start, uptr end);

/* Returns 0 if it is certain that no page of the process is in swap. */
INTERNAL DBG_NOINLINE int procfs_may_have_swapped(void);

/* procfs.c: the process's threads. */

/* The two signals that can suspend a thread. suspend_threads.c gives the reasons. */
#define SUSPEND_RESERVED_SIGNAL 33
#define SUSPEND_PUBLIC_SIGNAL SIGURG

enum thread_activity {
    ACTIVITY_UNKNOWN, /* the status cannot be read */
    ACTIVITY_EXITED,
    ACTIVITY_SLEEPING, /* in a system call that a signal would interrupt */
    ACTIVITY_RUNNING
};

struct thread_status {
    enum thread_activity activity;
    int is_traced;
    int accepts_reserved_signal;
    int accepts_public_signal;
};

/* A system call in which a thread is blocked. */
struct blocked_syscall {
    long number;
    uptr arguments[6];
    uptr sp;
    uptr pc; /* the address after the system call instruction */
};

/* `reserved_signal` is the number under which the kernel lists SUSPEND_RESERVED_SIGNAL. */
INTERNAL void procfs_read_thread_status(long thread_id, int reserved_signal,
                                        struct thread_status *status);

/* Fills in `*call` if the thread is blocked in a system call. Otherwise, or if the process has
   changed its user ID and may not read the call, zeroes `*call`. */
INTERNAL void procfs_read_blocked_syscall(long thread_id, struct blocked_syscall *call);

INTERNAL void procfs_for_each_thread(void (*visit)(long thread_id, void *context), void *context);
INTERNAL size_t procfs_count_threads(void);

#endif
