/* Determines which kind of memory holds an address. posix.h has the contracts. */
#include "linux.h"

#include "../unwind.h"

#include <errno.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define DEFAULT_STACK_LIMIT ((size_t)8 << 20)

INTERNAL int region_exists(uptr address)
{
    unsigned char residency;

    return mincore((void *)ROUND_DOWN(address, port_get_page_size()), 1, &residency) == 0 ||
           errno != ENOMEM;
}

/* The futex call makes the kernel read and compare a word. It wakes and requeues no waiter. */
INTERNAL int port_is_readable(uptr address)
{
    int saved_errno = errno;
    uptr page = ROUND_DOWN(address, PORT_MIN_PAGE_SIZE);
    int is_readable = syscall(SYS_futex, page, KERNEL_FUTEX_REQUEUE, 0, 0L, &saved_errno, 0) >= 0 ||
                      errno == EAGAIN;

    errno = saved_errno;
    return is_readable;
}

/* The executable's name is at the top of the main thread's stack, and the kernel puts no other
   mapping in the range into which that stack may grow. */
INTERNAL int region_is_main_thread_stack(uptr address)
{
    uptr depth = (uptr)getauxval(AT_EXECFN) - address;
    struct rlimit limit;

    return depth < DEFAULT_STACK_LIMIT / 2 && getrlimit(RLIMIT_STACK, &limit) == 0 &&
           depth < limit.rlim_cur / 2;
}

struct mapping_search {
    uptr address;
    struct listed_mapping result; /* zero if no mapping holds `address` */
};

LOCAL void match_listed_mapping(const struct listed_mapping *mapping, void *context)
{
    struct mapping_search *search = context;

    if (mapping->start <= search->address && search->address < mapping->end)
        search->result = *mapping;
}

/* A thread's stack is an anonymous mapping with a small guard below it and the thread descriptor at
   its top. The kernel may list the next higher mapping as part of the stack. Other mappings can also
   follow a guard, such as one of the heap's, so a thread must exist that could own the stack. */
INTERNAL int region_is_probable_stack(uptr address)
{
    struct mapping_search search;
    const struct listed_mapping *mapping = &search.result;
    uptr sp = (uptr)&search;
    uptr descriptor = (uptr)pthread_self();
    int holds_sp;

    memset(&search, 0, sizeof search);
    search.address = address;
    procfs_for_each_mapping(match_listed_mapping, &search);
    if (!mapping->is_anonymous || !mapping->is_writable)
        return mapping->is_main_thread_stack;
    holds_sp = mapping->start <= sp && sp < mapping->end;
    if (holds_sp && sp < descriptor && descriptor < mapping->end && address >= sp)
        return address < descriptor;
    return mapping->follows_guard && (holds_sp || procfs_count_threads() > 1);
}
