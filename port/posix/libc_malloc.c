/*
 * Determines the owner of a pointer that is outside the checked heap, and calls libc's malloc.
 *
 * A block of libc's malloc is recognised by its chunk header. The header layout is trusted only
 * after probe allocations from the malloc in use have matched it.
 */
#include "posix.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __linux__
#include <malloc.h>
#elif defined __FreeBSD__
#include <malloc_np.h>
#elif defined __APPLE__
#include <malloc/malloc.h>
#endif

#define LIBC_WORD_SIZE sizeof(size_t)

/* Twice the largest size that glibc's dynamic mmap threshold can reach. */
#define LARGE_PROBE_SIZE ((size_t)1 << (LIBC_WORD_SIZE == 8 ? 26 : 20))

/* Whether libc's malloc returned a pointer. */
enum libc_match {
    LIBC_MATCH_NO,
    LIBC_MATCH_POSSIBLE, /* unless the address is known to be stack or static data */
    LIBC_MATCH_YES
};

enum libc_layout {
    LIBC_LAYOUT_UNPROBED,
    LIBC_LAYOUT_UNKNOWN,
    LIBC_LAYOUT_KNOWN
};

static struct {
    int layout; /* an enum libc_layout */
    int has_probed_large_blocks;
#ifdef __GLIBC__
    int has_matched_arena_heap; /* a thread arena's heap has had the expected layout */
    uptr main_arena_start;      /* the arena ends at the program break; 0 if unknown */
    uptr arena_heaps[64];       /* caches the first heaps of arenas, which are never unmapped */
#endif
} libc_heap;

/* Loads through a volatile pointer, since `address` is outside any object that the compiler knows. */
LOCAL size_t load_libc_word(uptr address)
{
    return *(const volatile size_t *)address; /* NOLINT(clang-analyzer-core.*Dereference) */
}

#ifdef __GLIBC__

/*
 * A chunk:   | previous chunk's size, or offset in the mapping | size and flags | the user's bytes
 *
 * The chunks of a thread arena are in aligned heaps. A heap starts | arena | previous heap | size |.
 * Below, `pointer` is always the address of a chunk's user bytes.
 */
#define GLIBC_PREVIOUS_IN_USE 1U
#define GLIBC_IS_MAPPED 2U
#define GLIBC_IN_THREAD_ARENA 4U
#define GLIBC_SIZE_FLAGS 7U
#define GLIBC_HUGE_PAGE_FLAG 1U /* in a mapped chunk's offset, from glibc 2.43 */
#define GLIBC_HEADER_SIZE (2 * LIBC_WORD_SIZE)
#define GLIBC_HEAP_ALIGNMENT ((size_t)1 << (LIBC_WORD_SIZE == 8 ? 26 : 20))

/* Whether the checked heap's protected pages can lie between the main arena's pages. */
#ifdef DBGMALLOC_SBRK
#define IS_BREAK_SHARED 1
#else
#define IS_BREAK_SHARED 0
#endif

#if __GLIBC_PREREQ(2, 32)
#include <sys/single_threaded.h>
#define MAY_HAVE_THREAD_ARENAS (!__libc_single_threaded)
#else
#define MAY_HAVE_THREAD_ARENAS 1
#endif

LOCAL size_t get_libc_chunk_size(uptr pointer)
{
    return load_libc_word(pointer - LIBC_WORD_SIZE) & ~(size_t)GLIBC_SIZE_FLAGS;
}

/* Returns the flags that give the chunk's origin, which are 0 for the main arena. */
LOCAL size_t get_libc_chunk_origin(uptr pointer)
{
    return load_libc_word(pointer - LIBC_WORD_SIZE) & (GLIBC_IS_MAPPED | GLIBC_IN_THREAD_ARENA);
}

/* Returns whether the chunk's size leads to a next chunk, not after `end`, whose header marks this
   chunk as in use. `is_readable` promises that the memory up to `end` can be read. */
LOCAL int is_libc_chunk_in_use(uptr pointer, uptr end, int is_readable)
{
    size_t size = get_libc_chunk_size(pointer);
    uptr next_size_field = pointer + size - LIBC_WORD_SIZE;

    if (size < 2 * GLIBC_HEADER_SIZE || size % GLIBC_HEADER_SIZE != 0 || size > end - pointer)
        return 0;
    if (!is_readable && !region_is_readable(next_size_field))
        return 0;
    return (load_libc_word(next_size_field) & GLIBC_PREVIOUS_IN_USE) != 0;
}

/* Returns whether the chunk extends to the end of a mapping. From glibc 2.43, the size of a mapped
   chunk excludes GLIBC_HEADER_SIZE bytes. */
LOCAL int is_valid_mapped_chunk(uptr pointer)
{
    size_t offset = load_libc_word(pointer - GLIBC_HEADER_SIZE) & ~(size_t)GLIBC_HUGE_PAGE_FLAG;
    uptr start = pointer - GLIBC_HEADER_SIZE - offset;
    size_t size = offset + get_libc_chunk_size(pointer);

    if (size % port_get_page_size() != 0)
        size += GLIBC_HEADER_SIZE;
    return offset < pointer && size > offset && (start | size) % port_get_page_size() == 0 &&
           region_is_mapped(start, size);
}

LOCAL uptr *get_arena_heap_cache_entry(uptr heap)
{
    return &libc_heap.arena_heaps[heap / GLIBC_HEAP_ALIGNMENT % COUNT_OF(libc_heap.arena_heaps)];
}

LOCAL uptr get_arena_heap_end(uptr heap)
{
    return heap + load_libc_word(heap + 2 * LIBC_WORD_SIZE);
}

/* Returns whether `pointer` is in a thread arena's heap that has `alignment`. */
LOCAL int is_in_arena_heap(uptr pointer, size_t alignment)
{
    uptr heap = ROUND_DOWN(pointer, alignment);
    uptr end = region_is_readable(heap) ? get_arena_heap_end(heap) : 0;

    return end > pointer && end - heap <= alignment && end % port_get_page_size() == 0 &&
           load_libc_word(heap) % alignment - 1 < 16 * LIBC_WORD_SIZE;
}

/* Returns whether `pointer` is in a thread arena's heap of any alignment: with the tunable
   glibc.malloc.hugetlb, the alignment is four huge pages. Caches the heap if it has the default
   alignment and is the first of its arena, in which case it contains the arena. */
LOCAL int find_arena_heap(uptr pointer)
{
    uptr heap = ROUND_DOWN(pointer, GLIBC_HEAP_ALIGNMENT);
    size_t alignment;

    if (is_in_arena_heap(pointer, GLIBC_HEAP_ALIGNMENT)) {
        if (ROUND_DOWN(load_libc_word(heap), GLIBC_HEAP_ALIGNMENT) == heap)
            ATOMIC_STORE_RELEASE(*get_arena_heap_cache_entry(heap), heap);
        return 1;
    }
    for (alignment = PORT_MAP_GRANULARITY; alignment != 0 && alignment <= pointer; alignment *= 2)
        if (is_in_arena_heap(pointer, alignment))
            return 1;
    return 0;
}

/* Matches a chunk that is in use and flagged GLIBC_IN_THREAD_ARENA. No probe can reach such an arena
   without starting a thread, so a mismatch counts only if some heap has matched the layout or the
   process has never had a second thread. */
LOCAL enum libc_match match_thread_arena_chunk(uptr pointer)
{
    if (find_arena_heap(pointer)) {
        ATOMIC_STORE_RELEASE(libc_heap.has_matched_arena_heap, 1);
        return LIBC_MATCH_YES;
    }
    if (ATOMIC_LOAD_ACQUIRE(libc_heap.has_matched_arena_heap) || !MAY_HAVE_THREAD_ARENAS)
        return LIBC_MATCH_NO;
    return region_is_mapped(pointer, get_libc_chunk_size(pointer)) ? LIBC_MATCH_POSSIBLE
                                                                   : LIBC_MATCH_NO;
}

/* Returns whether the next chunk also has a header of the main arena, and both chunks are mapped.
   The main arena continues in separate mappings once the program break cannot move. */
LOCAL int has_main_arena_successor(uptr pointer)
{
    uptr next = pointer + get_libc_chunk_size(pointer);
    size_t next_size = get_libc_chunk_size(next);

    return next_size != 0 && next_size % GLIBC_HEADER_SIZE == 0 &&
           next_size < DBG_SIZE_MAX - next && get_libc_chunk_origin(next) == 0 &&
           region_is_mapped(pointer, next + next_size - GLIBC_HEADER_SIZE - pointer);
}

/* Matches a `pointer` that is outside the main arena's range and the cached heaps. */
LOCAL enum libc_match match_unknown_arena_chunk(uptr pointer)
{
    size_t origin;

    if (!region_is_readable(pointer - GLIBC_HEADER_SIZE))
        return LIBC_MATCH_NO;
    origin = get_libc_chunk_origin(pointer);
    if (origin == GLIBC_IS_MAPPED)
        return is_valid_mapped_chunk(pointer) ? LIBC_MATCH_YES : LIBC_MATCH_NO;
    if (origin & GLIBC_IS_MAPPED || !is_libc_chunk_in_use(pointer, DBG_SIZE_MAX, 0))
        return LIBC_MATCH_NO;
    if (origin == GLIBC_IN_THREAD_ARENA)
        return match_thread_arena_chunk(pointer);
    return has_main_arena_successor(pointer) ? LIBC_MATCH_POSSIBLE : LIBC_MATCH_NO;
}

/* Makes no system call for a chunk of the main arena or of a cached heap. */
LOCAL enum libc_match match_chunk_header(uptr pointer)
{
    uptr main_start = ATOMIC_LOAD_ACQUIRE(libc_heap.main_arena_start);
    uptr main_end = (uptr)sbrk(0);
    uptr heap = ROUND_DOWN(pointer, GLIBC_HEAP_ALIGNMENT);
    int is_in_use;

    if (pointer % GLIBC_HEADER_SIZE != 0)
        return LIBC_MATCH_NO;
    if (main_start != 0 && pointer >= main_start + GLIBC_HEADER_SIZE && pointer < main_end)
        is_in_use = (!IS_BREAK_SHARED || region_is_readable(pointer - GLIBC_HEADER_SIZE)) &&
                    get_libc_chunk_origin(pointer) == 0 &&
                    is_libc_chunk_in_use(pointer, main_end, !IS_BREAK_SHARED);
    else if (heap != 0 && ATOMIC_LOAD_ACQUIRE(*get_arena_heap_cache_entry(heap)) == heap &&
             pointer > heap && pointer < get_arena_heap_end(heap))
        is_in_use = get_libc_chunk_origin(pointer) == GLIBC_IN_THREAD_ARENA &&
                    is_libc_chunk_in_use(pointer, get_arena_heap_end(heap), 1);
    else
        return match_unknown_arena_chunk(pointer);
    return is_in_use ? LIBC_MATCH_YES : LIBC_MATCH_NO;
}

/* Returns whether `pointer`, the result of malloc(`size`), has the expected header. */
LOCAL int has_expected_header(uptr pointer, size_t size)
{
    return match_chunk_header(pointer) != LIBC_MATCH_NO &&
           (get_libc_chunk_origin(pointer) == GLIBC_IS_MAPPED ||
            get_libc_chunk_size(pointer) - size <= 16 * LIBC_WORD_SIZE);
}

/* Sets `main_arena_start` to the lowest page above the static data from which all memory is mapped
   up to the program break. Uses binary search. */
LOCAL void locate_main_arena(void)
{
    size_t page_size = port_get_page_size();
    uptr end = (uptr)sbrk(0);
    uptr high = ROUND_UP(end, page_size);
    uptr low = ROUND_UP(region_get_static_end(end), page_size);

    while (low < high) {
        uptr middle = low + ROUND_DOWN((high - low) / 2, page_size);

        if (region_is_mapped(middle, end - middle))
            high = middle;
        else
            low = middle + page_size;
    }
    ATOMIC_STORE_RELEASE(libc_heap.main_arena_start, high);
}

#else

/* In musl, the bytes before a block give its distance, in units, from the header of its group. That
   header points to the group's metadata, whose third word points back to the group. */
#define MUSL_UNIT_SIZE 16

LOCAL enum libc_match match_chunk_header(uptr pointer)
{
    uptr header = pointer - MUSL_UNIT_SIZE;
    size_t unit_count;
    uptr group;
    uptr back_pointer_address;

    if (pointer % MUSL_UNIT_SIZE != 0 || !region_is_readable(header))
        return LIBC_MATCH_NO;
    if (*(const volatile u8 *)(pointer - 4) != 0)
        unit_count = *(const volatile u32 *)(pointer - 8);
    else
        unit_count = *(const volatile u16 *)(pointer - 2);
    group = header - MUSL_UNIT_SIZE * unit_count;
    if ((group ^ header) >= port_get_page_size() && !region_is_readable(group))
        return LIBC_MATCH_NO;
    back_pointer_address = load_libc_word(group) + 2 * LIBC_WORD_SIZE;
    if (back_pointer_address % LIBC_WORD_SIZE != 0 || !region_is_readable(back_pointer_address))
        return LIBC_MATCH_NO;
    return load_libc_word(back_pointer_address) == group ? LIBC_MATCH_YES : LIBC_MATCH_NO;
}

#define has_expected_header(pointer, size) (match_chunk_header(pointer) == LIBC_MATCH_YES)
#define locate_main_arena() ((void)0)

#endif

/* Returns 0 under Valgrind, which replaces malloc and would report each read of a header. Also
   returns 0 if the zero page seems readable, since region_is_readable() is then unreliable. */
LOCAL int can_read_chunk_headers(void)
{
    return !initial_environment.has_valgrind && !region_is_readable(port_get_page_size() / 2);
}

/* Tests the layout against small blocks, and returns the new `libc_heap.layout`. The layout stays
   LIBC_LAYOUT_UNPROBED if a probe cannot be allocated. */
LOCAL DBG_NOINLINE int probe_small_blocks(void)
{
    int layout = can_read_chunk_headers() ? LIBC_LAYOUT_KNOWN : LIBC_LAYOUT_UNKNOWN;
    size_t size;

    for (size = 1; size <= 1000 && layout == LIBC_LAYOUT_KNOWN; size *= 10) {
        void *volatile probe = malloc(size);

        if (probe == NULL)
            return LIBC_LAYOUT_UNPROBED;
        if (!has_expected_header((uptr)probe, size))
            layout = LIBC_LAYOUT_UNKNOWN;
        free(probe);
    }
    if (layout == LIBC_LAYOUT_KNOWN)
        locate_main_arena();
    ATOMIC_STORE_RELEASE(libc_heap.layout, layout);
    return layout;
}

/* Returns 0 if libc returns a block of `alignment` that match_chunk_header() rejects. The block has
   `size` bytes, or fewer if memory is short. */
LOCAL int probe_aligned_block(size_t alignment, size_t size)
{
    void *probe;
    int is_accepted;

    while (posix_memalign(&probe, alignment, size) != 0)
        if ((size /= 2) == 0)
            return 1;
    is_accepted = match_chunk_header((uptr)probe) != LIBC_MATCH_NO;
    free(probe);
    return is_accepted;
}

/* Tests the layout against mapped and over-aligned blocks, whose headers differ. Returns 0, and sets
   LIBC_LAYOUT_UNKNOWN, on a mismatch. These probes are costly, so they run only before the first
   rejection of a pointer. */
LOCAL DBG_NOINLINE int probe_large_blocks(void)
{
    if (!ATOMIC_LOAD_ACQUIRE(libc_heap.has_probed_large_blocks)) {
        if (!probe_aligned_block(LIBC_WORD_SIZE, LARGE_PROBE_SIZE) ||
            !probe_aligned_block(port_get_page_size(), LARGE_PROBE_SIZE) ||
            !probe_aligned_block(port_get_page_size(), 1))
            ATOMIC_STORE_RELEASE(libc_heap.layout, LIBC_LAYOUT_UNKNOWN);
        ATOMIC_STORE_RELEASE(libc_heap.has_probed_large_blocks, 1);
    }
    return ATOMIC_LOAD_ACQUIRE(libc_heap.layout) == LIBC_LAYOUT_KNOWN;
}

/* Returns whether malloc allocates from a static array, as a program's own definition may. */
LOCAL int is_malloc_heap_static(void)
{
    void *volatile probe = malloc(1);
    int is_static = region_is_static((uptr)probe);

    free(probe);
    return is_static;
}

/* Accepts any value. If the layout is unknown, every mapped and aligned `pointer` is possible. */
LOCAL enum libc_match match_libc_pointer(uptr pointer)
{
    int layout = ATOMIC_LOAD_ACQUIRE(libc_heap.layout);

    if (layout == LIBC_LAYOUT_UNPROBED)
        layout = probe_small_blocks();
    if (layout == LIBC_LAYOUT_KNOWN) {
        enum libc_match match = match_chunk_header(pointer);

        if (match != LIBC_MATCH_NO || probe_large_blocks())
            return match;
    }
    if (pointer % LIBC_WORD_SIZE != 0 || !region_exists(pointer))
        return LIBC_MATCH_NO;
    return region_is_static(pointer) && is_malloc_heap_static() ? LIBC_MATCH_YES
                                                                : LIBC_MATCH_POSSIBLE;
}

/* Only an exact test may overrule LIBC_MATCH_POSSIBLE, so the stack heuristic comes last. */
LOCAL enum port_owner find_pointer_owner(uptr pointer)
{
    enum libc_match match = match_libc_pointer(pointer);

    if (match == LIBC_MATCH_YES)
        return OWNER_SYSTEM;
    if (region_is_main_thread_stack(pointer))
        return OWNER_STACK;
    if (region_is_static(pointer))
        return OWNER_STATIC;
    if (match == LIBC_MATCH_POSSIBLE)
        return OWNER_SYSTEM;
    return region_is_probable_stack(pointer) ? OWNER_STACK : OWNER_NOBODY;
}

INTERNAL DBG_NOINLINE enum port_owner port_owner_of(const void *pointer)
{
    struct saved_thread_state state;
    enum port_owner owner;

    save_thread_state(&state);
    owner = find_pointer_owner((uptr)pointer);
    restore_thread_state(&state);
    return owner;
}

INTERNAL void *port_system_realloc(void *pointer, size_t size)
{
    return realloc(pointer, size);
}

INTERNAL void port_system_free(void *pointer)
{
    int saved_errno = errno;

    free(pointer);
    errno = saved_errno;
}

INTERNAL size_t port_system_size(void *pointer)
{
#if defined __linux__ || defined __FreeBSD__
    return malloc_usable_size(pointer);
#elif defined __APPLE__
    return malloc_size(pointer);
#else
    (void)pointer;
    return 0;
#endif
}
