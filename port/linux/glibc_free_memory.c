/*
 * Finds the free chunks of glibc's malloc by following its free lists.
 *
 * An arena:   | lock | flags | fast bins, before 2.43 | top chunk | last remainder | 127 bins |
 *             | 16-byte bin map | next arena | two other words | total size |
 * A chunk:    | previous chunk's size | size and flags | forward link | backward link or key |
 *
 * A bin is a pair of links in a circular list. The last bin is always empty.
 */
#include "scan.h"

#ifdef __GLIBC__

#include <errno.h>
#include <pthread.h>
#include <stdio.h>

enum chunk_word {
    CHUNK_PREVIOUS_SIZE,
    CHUNK_SIZE,
    CHUNK_FORWARD_LINK,
    CHUNK_BACKWARD_LINK,
    CHUNK_WORD_COUNT
};

#define CHUNK_HEADER_SIZE (2 * sizeof(uptr))
#define GET_CHUNK_SIZE(words) ((words)[CHUNK_SIZE] & ~(uptr)7)
#define MIN_CHUNK_SIZE (CHUNK_WORD_COUNT * sizeof(uptr))
#if defined __i386__ || defined __powerpc__
#define CHUNK_ALIGNMENT ((uptr)16)
#else
#define CHUNK_ALIGNMENT CHUNK_HEADER_SIZE
#endif

/* Offsets from an arena's pointer to its top chunk. A bin is addressed as if it were a chunk. */
#define LAST_BIN_OFFSET (126 * CHUNK_HEADER_SIZE)
#define NEXT_ARENA_OFFSET (LAST_BIN_OFFSET + MIN_CHUNK_SIZE + 16)

/* The largest offset of the pointer to the top chunk within an arena. */
#define MAX_TOP_OFFSET (16 * sizeof(uptr))

/* These limits end the traversal of a corrupted list. */
#define MAX_ARENA_COUNT 4096
#define MAX_CACHED_LIST_LENGTH ((size_t)1 << 22)

/* A thread cache has a 16-bit count and a list for each size. From glibc 2.42 there are 76 sizes. */
#define OLD_CACHE_BIN_COUNT 64
#define NEW_CACHE_BIN_COUNT 76
#define GET_CACHE_CHUNK_SIZE(bin_count)                                                            \
    ROUND_UP((bin_count) * (2 + sizeof(uptr)) + sizeof(uptr), CHUNK_ALIGNMENT)

/* The pointer to a thread's cache is in libc's thread-local data, within this distance of errno. */
#define MAX_CACHE_POINTER_DISTANCE 256

/* A chunk's bytes include the first word of the next chunk. */
LOCAL void exclude_chunk(struct port_scan *scan, uptr chunk, uptr size)
{
    exclude_root_range(scan, chunk + CHUNK_HEADER_SIZE, chunk + size + sizeof(uptr));
}

/* Excludes a singly linked list of a fast bin or a thread cache, if each chunk has `expected_size`,
   or the first chunk's size if that is 0. `link` and the other links point `link_offset` bytes into
   a chunk. A stored link is XORed with its own address, shifted right by 12. */
LOCAL void exclude_cached_chunks(struct port_scan *scan, uptr link, uptr link_offset,
                                 uptr expected_size)
{
    size_t previous_count = scan->exclusion_count;
    size_t length;

    for (length = 0; link && length < MAX_CACHED_LIST_LENGTH; length++) {
        uptr chunk = link - link_offset;
        uptr words[CHUNK_WORD_COUNT];

        if (!safe_read_words(scan, chunk, words, CHUNK_WORD_COUNT))
            break;
        if (!expected_size)
            expected_size = GET_CHUNK_SIZE(words);
        if (GET_CHUNK_SIZE(words) != expected_size || expected_size < MIN_CHUNK_SIZE)
            break;
        exclude_chunk(scan, chunk, expected_size);
        link = words[CHUNK_FORWARD_LINK] ^ (chunk + CHUNK_HEADER_SIZE) >> 12;
    }
    if (link)
        scan->exclusion_count = previous_count;
}

/* Excludes the chunks of `bin`, for as long as their links and boundary tags agree. */
LOCAL void exclude_binned_chunks(struct port_scan *scan, uptr bin)
{
    uptr words[CHUNK_WORD_COUNT];
    uptr previous = bin;

    if (!safe_read_words(scan, bin, words, CHUNK_WORD_COUNT))
        return;
    while (words[CHUNK_FORWARD_LINK] != bin) {
        uptr chunk = words[CHUNK_FORWARD_LINK];
        uptr next_header[2];

        if (!safe_read_words(scan, chunk, words, CHUNK_WORD_COUNT) ||
            words[CHUNK_BACKWARD_LINK] != previous ||
            !safe_read_words(scan, chunk + GET_CHUNK_SIZE(words), next_header, 2) ||
            next_header[CHUNK_PREVIOUS_SIZE] != GET_CHUNK_SIZE(words) ||
            next_header[CHUNK_SIZE] & 1)
            return;
        exclude_chunk(scan, chunk, GET_CHUNK_SIZE(words));
        previous = chunk;
    }
}

/* Returns the size of the top chunk that `top_field` points to, and stores its address in `*top`.
   Returns 0 unless `top_field` is in an arena. */
LOCAL uptr read_top_chunk(struct port_scan *scan, uptr top_field, uptr *top)
{
    uptr last_bin = top_field + LAST_BIN_OFFSET;
    uptr words[CHUNK_WORD_COUNT];
    uptr total_size;

    if (!safe_read_words(scan, last_bin, words, CHUNK_WORD_COUNT) ||
        words[CHUNK_FORWARD_LINK] != last_bin || words[CHUNK_BACKWARD_LINK] != last_bin ||
        !safe_read_words(scan, top_field + NEXT_ARENA_OFFSET + 3 * sizeof(uptr), &total_size, 1) ||
        !safe_read_words(scan, top_field, top, 1) || !safe_read_words(scan, *top, words, 2) ||
        !(words[CHUNK_SIZE] & 1) || GET_CHUNK_SIZE(words) > total_size ||
        (0 - *top - GET_CHUNK_SIZE(words)) % PORT_MIN_PAGE_SIZE >= CHUNK_ALIGNMENT)
        return 0;
    return GET_CHUNK_SIZE(words);
}

/* Excludes nothing if the arena is locked, since a suspended thread is then changing it. */
LOCAL void exclude_arena_chunks(struct port_scan *scan, uptr arena, uptr top_offset)
{
    uptr words[MAX_TOP_OFFSET / sizeof(uptr)];
    uptr top;
    uptr top_size = read_top_chunk(scan, arena + top_offset, &top);
    uptr offset;
    int lock;

    if (!top_size || !safe_read_words(scan, arena, words, COUNT_OF(words)))
        return;
    memcpy(&lock, words, sizeof lock);
    if (lock)
        return;
    exclude_root_range(scan, top + CHUNK_HEADER_SIZE, top + top_size);
    for (offset = 2 * sizeof(int); offset < top_offset; offset += sizeof(uptr))
        exclude_cached_chunks(scan, words[offset / sizeof(uptr)], 0, 0);
    for (offset = 0; offset < LAST_BIN_OFFSET; offset += CHUNK_HEADER_SIZE)
        exclude_binned_chunks(scan, arena + top_offset + offset);
}

struct arena_search {
    struct port_scan *scan;
    uptr main_arena; /* 0 until found */
    uptr top_offset;
};

/* Returns the arena that contains `top_field`, or 0. The arenas form a circular list, and a thread
   arena has the same layout as the main arena, so the list is followed with each possible offset. */
LOCAL uptr find_arena_start(struct port_scan *scan, uptr top_field)
{
    uptr top_offset;

    for (top_offset = 2 * sizeof(int); top_offset < MAX_TOP_OFFSET; top_offset += sizeof(uptr)) {
        uptr arena = top_field - top_offset;
        size_t count = 0;

        while (count++ < MAX_ARENA_COUNT &&
               safe_read_words(scan, arena + top_offset + NEXT_ARENA_OFFSET, &arena, 1))
            if (arena == top_field - top_offset)
                return arena;
    }
    return 0;
}

/* A port_word_visitor that tests whether each empty bin is the last bin of the main arena. */
LOCAL void match_main_arena(void *context, uptr address, const uptr *words, size_t word_count)
{
    struct arena_search *search = context;
    size_t i;

    for (i = 0; i < word_count && !search->main_arena; i++) {
        uptr top_field = words[i] - LAST_BIN_OFFSET;
        uptr top;

        if (words[i] + CHUNK_HEADER_SIZE == address + i * sizeof(uptr) &&
            read_top_chunk(search->scan, top_field, &top)) {
            search->main_arena = find_arena_start(search->scan, top_field);
            search->top_offset = top_field - search->main_arena;
        }
    }
}

/* The main arena is initialised data, so it is in a mapping of a file. */
LOCAL void search_mapping_for_arena(const struct listed_mapping *mapping, void *context)
{
    struct arena_search *search = context;
    struct read_request request;

    request.visit_words = match_main_arena;
    request.context = search;
    request.skips_runtime_memory = 1;
    if (!search->main_arena && mapping->may_hold_pointers && !mapping->is_anonymous &&
        !mapping->is_main_thread_stack)
        safe_read_range(search->scan, &request, mapping->start, mapping->end);
}

/* Excludes the chunks in the thread cache at `cache`, if that is one. */
LOCAL void exclude_thread_cache(struct port_scan *scan, uptr cache)
{
    uptr lists[NEW_CACHE_BIN_COUNT];
    uptr header[2];
    size_t bin_count;
    size_t i;

    if (!safe_read_words(scan, cache - CHUNK_HEADER_SIZE, header, 2))
        return;
    bin_count = GET_CHUNK_SIZE(header) == GET_CACHE_CHUNK_SIZE(OLD_CACHE_BIN_COUNT)
                    ? OLD_CACHE_BIN_COUNT
                    : NEW_CACHE_BIN_COUNT;
    /* malloc does not split off a remainder that is smaller than MIN_CHUNK_SIZE. */
    if (GET_CHUNK_SIZE(header) - GET_CACHE_CHUNK_SIZE(bin_count) >= MIN_CHUNK_SIZE ||
        !safe_read_words(scan, cache + 2 * bin_count, lists, bin_count))
        return;
    for (i = 0; i < OLD_CACHE_BIN_COUNT; i++)
        exclude_cached_chunks(scan, lists[i], CHUNK_HEADER_SIZE,
                              MIN_CHUNK_SIZE + i * CHUNK_ALIGNMENT);
}

/* libc's thread-local data is at the same offset from the descriptor in every thread. */
LOCAL void exclude_caches_of_thread(struct port_scan *scan, uptr descriptor)
{
    uptr errno_address =
        ROUND_DOWN(descriptor + ((uptr)&errno - (uptr)pthread_self()), sizeof(uptr));
    uptr address = errno_address - MAX_CACHE_POINTER_DISTANCE;
    uptr cache;

    for (; address < errno_address + MAX_CACHE_POINTER_DISTANCE; address += sizeof(uptr))
        if (safe_read_words(scan, address, &cache, 1))
            exclude_thread_cache(scan, cache);
}

/* The flag of a stream whose buffer does not come from libc's malloc. */
#define STREAM_HAS_USER_BUFFER 1

/* A stream's buffer holds only characters, but its unused part keeps the contents of the free chunk
   from which it was allocated. */
LOCAL void exclude_stream_buffer(struct port_scan *scan, FILE *stream)
{
    uptr bounds[2];
    uptr header[2];
    int flags;

    if (!safe_read_words(scan, (uptr)stream, header, 1))
        return;
    memcpy(&flags, header, sizeof flags);
    if (!(flags & STREAM_HAS_USER_BUFFER) &&
        safe_read_words(scan, (uptr)&stream->_IO_buf_base, bounds, 2) &&
        safe_read_words(scan, bounds[0] - CHUNK_HEADER_SIZE, header, 2) &&
        GET_CHUNK_SIZE(header) - (bounds[1] - bounds[0]) <= 2 * MIN_CHUNK_SIZE)
        exclude_chunk(scan, bounds[0] - CHUNK_HEADER_SIZE, GET_CHUNK_SIZE(header));
}

INTERNAL void exclude_libc_free_memory(struct port_scan *scan)
{
    struct arena_search search = {NULL, 0, 0};
    uptr arena;
    size_t i;

    search.scan = scan;
    procfs_for_each_mapping(search_mapping_for_arena, &search);
    if (!search.main_arena)
        return;
    arena = search.main_arena;
    i = 0;
    do
        exclude_arena_chunks(scan, arena, search.top_offset);
    while (safe_read_words(scan, arena + search.top_offset + NEXT_ARENA_OFFSET, &arena, 1) &&
           arena != search.main_arena && ++i < MAX_ARENA_COUNT);
    for (i = 0; i < scan->thread_count; i++)
        if (scan->threads[i].descriptor)
            exclude_caches_of_thread(scan, scan->threads[i].descriptor);
    exclude_stream_buffer(scan, stdin);
    exclude_stream_buffer(scan, stdout);
}

#endif
