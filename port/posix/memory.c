/* Maps and protects pages. Memory comes from mmap(), or from sbrk() with -DDBGMALLOC_SBRK. */
#include "posix.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define HUGE_PAGE_BYTES ((size_t)2 << 20)

INTERNAL size_t port_get_page_size(void)
{
    return (size_t)getpagesize();
}

INTERNAL int region_is_mapped(uptr start, size_t size)
{
    uptr page = ROUND_DOWN(start, port_get_page_size());

    /* msync() of 0 bytes would succeed at any address. */
    return start + size > page &&
           (msync((void *)page, start + size - page, MS_ASYNC) == 0 || errno != ENOMEM);
}

/* Returns the distance from `address` up to a multiple of `alignment`. */
LOCAL size_t get_mapping_padding(const u8 *address, size_t alignment)
{
    return ROUND_UP((uptr)address, alignment) - (uptr)address;
}

#ifdef DBGMALLOC_SBRK

#include <pthread.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/single_threaded.h>
#endif

/* Stops libc's malloc from moving the break once there are threads, since sbrk() is not thread-safe. */
LOCAL void disable_libc_sbrk(void)
{
#ifdef __GLIBC__
    static int is_disabled;

    if (!is_disabled && !__libc_single_threaded)
        is_disabled = mallopt(M_MMAP_THRESHOLD, 0) && mallopt(M_TRIM_THRESHOLD, INT_MAX);
#endif
}

/* Returns `size` new bytes, aligned to PORT_MAP_GRANULARITY, or NULL. */
LOCAL u8 *extend_program_break(size_t size)
{
    static pthread_mutex_t break_mutex = PTHREAD_MUTEX_INITIALIZER;
    size_t padding;
    u8 *start;

    pthread_mutex_lock(&break_mutex);
    disable_libc_sbrk();
    padding = get_mapping_padding(sbrk(0), PORT_MAP_GRANULARITY);
    start = size <= DBG_SIZE_MAX / 2 - padding ? sbrk((ptrdiff_t)(padding + size)) : MAP_FAILED;
    pthread_mutex_unlock(&break_mutex);
    return start == MAP_FAILED ? NULL : start + padding;
}

/* Adds guard pages only if `needs_guards`, so that the free spans of successive calls can merge. */
LOCAL u8 *map_system_pages(size_t size, size_t alignment, int needs_guards)
{
    u8 *start = extend_program_break(needs_guards ? size + 2 * PORT_MAP_GRANULARITY : size);

    (void)alignment;
    if (!start || !needs_guards)
        return start;
    mprotect(start, PORT_MAP_GRANULARITY, PROT_NONE);
    mprotect(start + PORT_MAP_GRANULARITY + size, PORT_MAP_GRANULARITY, PROT_NONE);
    return start + PORT_MAP_GRANULARITY;
}

INTERNAL int port_unmap(void *start, size_t size)
{
    (void)start;
    (void)size;
    return 0;
}

#else

/* Always adds a guard page on each side, since the adjacent mappings could hold anything. */
LOCAL u8 *map_system_pages(size_t size, size_t alignment, int needs_guards)
{
    size_t page_size = port_get_page_size();
    size_t reserved_size = size + alignment + page_size;
    u8 *reservation = mmap(NULL, reserved_size, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    size_t padding;
    u8 *start;

    (void)needs_guards;
    if (reservation == MAP_FAILED)
        return NULL;
    padding = get_mapping_padding(reservation + page_size, alignment);
    start = reservation + padding + page_size;
    if (mprotect(start, size, PROT_READ | PROT_WRITE) != 0) {
        munmap(reservation, reserved_size);
        return NULL;
    }
    if (padding)
        munmap(reservation, padding);
    if (padding + page_size < alignment)
        munmap(start + size + page_size, alignment - padding - page_size);
    return start;
}

INTERNAL int port_unmap(void *start, size_t size)
{
    int saved_errno = errno;
    size_t page_size = port_get_page_size();
    int is_unmapped = munmap((u8 *)start - page_size, size + 2 * page_size) == 0;

    errno = saved_errno;
    return is_unmapped;
}

#endif

static size_t locked_memory_limit = DBG_SIZE_MAX;

DBG_INLINE size_t port_get_locked_memory_limit(void)
{
    return ATOMIC_LOAD_RELAXED(locked_memory_limit);
}

/* Linux refuses to discard a locked page. `start` is a new mapping. Root has no limit. */
LOCAL void detect_locked_memory(void *start)
{
    struct rlimit limit;

    if (madvise(start, port_get_page_size(), MADV_DONTNEED) != 0 && errno == EINVAL &&
        geteuid() != 0 && getrlimit(RLIMIT_MEMLOCK, &limit) == 0 &&
        limit.rlim_cur == (rlim_t)(size_t)limit.rlim_cur)
        ATOMIC_STORE_RELEASE(locked_memory_limit, (size_t)limit.rlim_cur);
}

INTERNAL void *port_map(size_t size, enum port_mapping_purpose purpose)
{
    int saved_errno = errno;
    int uses_huge_pages = purpose != PORT_FOR_BLOCKS && size >= HUGE_PAGE_BYTES;
    u8 *start = map_system_pages(size, uses_huge_pages ? HUGE_PAGE_BYTES : PORT_MAP_GRANULARITY,
                                 purpose == PORT_FOR_METADATA);

    if (start)
        detect_locked_memory(start);
#ifdef MADV_HUGEPAGE
    if (start && uses_huge_pages)
        madvise(start, size, MADV_HUGEPAGE);
#endif
    errno = saved_errno;
    return start;
}

#ifdef __linux__

/* From Linux 6.13, a guard region makes pages trap without splitting their mapping. */
#define KERNEL_MADV_GUARD_INSTALL 102
#define KERNEL_MADV_GUARD_REMOVE 103

#define DEFAULT_MAX_MAP_COUNT 65530

/* Also requires that invalid advice fails, since an emulator may accept and ignore all advice. */
LOCAL int has_guard_regions(void)
{
    static int cached_result; /* 1 or -1; 0 until probed */

    if (!ATOMIC_LOAD_ACQUIRE(cached_result)) {
        int is_supported =
            madvise(NULL, 0, KERNEL_MADV_GUARD_INSTALL) == 0 && madvise(NULL, 0, -1) != 0;

        ATOMIC_STORE_RELEASE(cached_result, is_supported ? 1 : -1);
    }
    return ATOMIC_LOAD_ACQUIRE(cached_result) > 0;
}

/* Installs or removes a guard region, according to `advice`. Returns 0 on failure. */
LOCAL int change_guard_region(void *start, size_t size, int advice)
{
    return has_guard_regions() && madvise(start, size, advice) == 0;
}

LOCAL size_t read_max_map_count(void)
{
    char text[24] = "";
    int fd = open("/proc/sys/vm/max_map_count", O_RDONLY | O_CLOEXEC);
    ssize_t length = fd < 0 ? -1 : read(fd, text, sizeof text - 1);

    if (fd >= 0)
        close(fd);
    return length > 0 ? strtoul(text, NULL, 10) : DEFAULT_MAX_MAP_COUNT;
}

/* Each protected range can add two mappings. One eighth of the mappings is left to the program. */
INTERNAL size_t port_get_protected_range_limit(void)
{
    static size_t limit;

    if (!limit) {
        struct saved_thread_state state;

        save_thread_state(&state);
        limit = has_guard_regions() ? DBG_SIZE_MAX : read_max_map_count() / 16 * 7;
        restore_thread_state(&state);
    }
    return limit;
}

#else

#define change_guard_region(start, size, advice) 0

INTERNAL size_t port_get_protected_range_limit(void)
{
    return DBG_SIZE_MAX;
}

#endif

/* A guard region costs a page table entry for each page, so a large range uses mprotect() instead. */
INTERNAL int port_protect_pages(void *start, size_t size)
{
    int saved_errno = errno;
    int is_protected =
        size < HUGE_PAGE_BYTES && change_guard_region(start, size, KERNEL_MADV_GUARD_INSTALL);

    if (!is_protected && mprotect(start, size, PROT_NONE) == 0) {
        madvise(start, size, MADV_DONTNEED);
        is_protected = 1;
    }
    errno = saved_errno;
    return is_protected;
}

INTERNAL int port_unprotect_pages(void *start, size_t size)
{
    int saved_errno = errno;
    int is_accessible = mprotect(start, size, PROT_READ | PROT_WRITE) == 0;

    (void)change_guard_region(start, size, KERNEL_MADV_GUARD_REMOVE);
    errno = saved_errno;
    return is_accessible;
}
