/* Maps the shadow memory that inline checks read, and returns its unused pages to the system. */
#include "../optional.h"
#include "../uninit.h"
#if PORT_STACKS
#include "../roots.h"
#endif

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#if PORT_SHADOW

/* Returns whether a resource limit restricts the size of mappings. */
LOCAL int has_address_space_limit(void)
{
    struct rlimit address_limit;
    struct rlimit data_limit;

    return getrlimit(RLIMIT_AS, &address_limit) == 0 && getrlimit(RLIMIT_DATA, &data_limit) == 0 &&
           (address_limit.rlim_cur != RLIM_INFINITY || data_limit.rlim_cur != RLIM_INFINITY);
}

/* Infers the size of the address space from a stack address. The stack is in the upper half of the
   address space, or at least as high as the shared libraries. */
INTERNAL size_t port_get_shadow_size(void)
{
    size_t space_size = (size_t)1 << 47;

    while (space_size <= (uptr)&space_size)
        space_size *= 2;
#ifndef __x86_64__
    while (space_size / 2 > (uptr)&space_size)
        space_size /= 2;
#endif
    return space_size / 8;
}

INTERNAL void port_disable_huge_pages(void *start, size_t size)
{
    int saved_errno = errno;

    madvise(start, size, MADV_NOHUGEPAGE);
    errno = saved_errno;
}

LOCAL void configure_sparse_mapping(void *start, size_t size)
{
    madvise(start, size, MADV_DONTDUMP);
    port_disable_huge_pages(start, size);
#if PORT_STACKS
    port_exclude_from_roots(start, size);
#endif
}

/* Makes the shadow of the `size` bytes of shadow at `start` inaccessible. The inline check of a wild
   pointer into the shadow then faults, as the access would in a plain build. */
LOCAL void protect_shadow_gap(uptr start, size_t size)
{
    uptr gap_begin = ROUND_UP(start / 8 + PORT_SHADOW_OFFSET + 1, port_get_page_size());
    uptr gap_end = ROUND_DOWN((start + size) / 8 + PORT_SHADOW_OFFSET - 1, port_get_page_size());

    mprotect((void *)gap_begin, gap_end - gap_begin, PROT_NONE);
}

/* Passes the address as a hint, without MAP_FIXED, so that no mapping of the program is
   replaced. */
INTERNAL const char *port_map_shadow(void)
{
    void *expected_start = (void *)ROUND_DOWN((uptr)PORT_SHADOW_OFFSET, port_get_page_size());
    size_t size = port_get_shadow_size() + 2 * PORT_MAP_GRANULARITY;
    int saved_errno = errno;
    void *start = mmap(expected_start, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (start == MAP_FAILED)
        return has_address_space_limit() ? "ulimit -v or -d limits the address space"
                                         : "the system will not overcommit that much memory";
    if (start != expected_start) {
        munmap(start, size);
        return "another mapping occupies its address range";
    }
    configure_sparse_mapping(start, size);
    protect_shadow_gap((uptr)start, size);
    errno = saved_errno;
    return NULL;
}

#if PORT_UNINIT

INTERNAL u8 *port_map_sparse(size_t size)
{
    int saved_errno = errno;
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (start != MAP_FAILED)
        configure_sparse_mapping(start, size);
    errno = saved_errno;
    return start == MAP_FAILED ? NULL : start;
}

INTERNAL void port_call_once(void (*function)(void))
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, function);
}

#endif

INTERNAL void port_discard_shadow(u8 *start, size_t size)
{
    size_t head_size = MIN_OF(ROUND_UP((uptr)start, port_get_page_size()) - (uptr)start, size);
    size_t pages_size = ROUND_DOWN(size - head_size, port_get_page_size());
    int saved_errno = errno;

    if (madvise(start + head_size, pages_size, MADV_DONTNEED) != 0)
        memset(start + head_size, 0, pages_size);
    errno = saved_errno;
    memset(start, 0, head_size);
    memset(start + head_size + pages_size, 0, size - head_size - pages_size);
}

#endif
