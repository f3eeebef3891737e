/*
 * Access mode checks each load and store of code that is compiled with -fsanitize=kernel-address.
 * The compiler either calls a hook for every access, or tests the shadow map inline and calls a
 * hook only on a hit. asan_interface.c defines the hooks; this header declares what they use.
 */
#ifndef DBGMALLOC_ACCESS_H
#define DBGMALLOC_ACCESS_H

#include "../../port/optional.h"
#include "../../port/port.h"
#include "../base/block.h"
#include "../base/call.h"
#include "granule.h"

/* Whether local variables and poisoned ranges can be checked. */
#define STACK_CHECKS (PORT_SHADOW && PORT_STACKS)

/* Whether the shadow holds the redzones of variables. PORT_RAM_SHADOW has no fake stacks, no
   unwinder and no poisoned ranges. */
#define VARIABLE_SHADOW (STACK_CHECKS || PORT_RAM_SHADOW)

/* For a variable that guides a heuristic. Threads share it if the compiler has no thread-local
   storage, which makes the heuristic less accurate. */
#ifdef THREAD_LOCAL
#define THREAD_LOCAL_IF_SUPPORTED THREAD_LOCAL
#else
#define THREAD_LOCAL_IF_SUPPORTED
#endif

/* shadow_map.c: the byte for each granule that inline checks read. A non-zero byte only sends the
   access to a hook, where the block metadata or variables.h decides. A stale byte can therefore
   cost time, but never causes a false alarm. These functions take no lock. */

#if PORT_SHADOW

/* An inline check reads the value as signed. From 1 to 7, it passes that many leading bytes. */
enum shadow_value {
    SHADOW_ADDRESSABLE = 0,
    /* A block's last full granule. Its bytes are valid, but an unaligned access can overflow. */
    SHADOW_LAST_GRANULE = 8,
    /* Added to the granule's number of bytes in the block, if some of them are uninitialised. */
    SHADOW_UNINIT = 0x80,
    /* Added to the granule's number of valid leading bytes, if the program has poisoned the rest. */
    SHADOW_USER_POISON = 0xe0,
    SHADOW_CONTAINER = 0xe8,
    /* Poison around and in variables. The compilers define these values. */
    SHADOW_ALLOCA_LEFT = 0xca,
    SHADOW_ALLOCA_RIGHT = 0xcb,
    SHADOW_STACK_LEFT = 0xf1,
    SHADOW_STACK_MIDDLE = 0xf2,
    SHADOW_STACK_RIGHT = 0xf3,
    SHADOW_AFTER_RETURN = 0xf5,
    SHADOW_AFTER_SCOPE = 0xf8,
    SHADOW_GLOBAL_REDZONE = 0xf9,
    /* From here on, the granule is in the heap or a pool, and has no valid byte. */
    SHADOW_FREED = 0xfd,
    SHADOW_AFTER_PARTIAL = 0xfe, /* follows the partial granule in which a block ends */
    SHADOW_POISONED = 0xff
};

#define SHADOW_OF(address) ((u8 *)((uptr)(address) / GRANULE_SIZE + PORT_SHADOW_OFFSET))

/* Maps the shadow and sets it for every existing block, or stops the program if mapping fails.
   Call it once. Requires paused threads. */
INTERNAL void shadow_map_enable(void);
DBG_INLINE int shadow_map_is_enabled(void);

/* Returns how many of `size` bytes at `start`, which may be any address, have a shadow. */
DBG_INLINE size_t shadow_map_clamp_size(const void *start, size_t size);

/* Sets the shadow of the whole granules among `size` bytes at `start`, which is aligned. */
INTERNAL DBG_HOT void shadow_map_fill(const void *start, size_t size, enum shadow_value value);

/* Subscribes the shadow map to events, ahead of any later subscriber, even if the map is not
   enabled yet. Requires paused threads. */
INTERNAL void shadow_map_subscribe(void);

/* Returns 1 if `size` bytes at `start` are accessible and initialised, or 0 if the shadow alone
   cannot tell. */
INTERNAL DBG_HOT int shadow_map_is_accessible(const void *start, size_t size);

/* Trades detection for speed. Every access to a SHADOW_LAST_GRANULE calls a hook, so that unaligned
   overflows are detected. On every 32nd call in a thread, this function makes `*shadow` addressable
   if the block ends with that granule. Unaligned overflows from the granule are then missed. */
DBG_INLINE void shadow_map_relax_last_granule(u8 *shadow);

/* Returns how many leading bytes of a granule are known to be in a live block. `uninit_bits` is the
   granule's byte of the uninit bitmap. */
DBG_INLINE size_t shadow_map_decode_size(const u8 *shadow, unsigned uninit_bits);

/* Returns the value that `*shadow` should have for `valid_size` leading bytes in a live block, of
   which those in `uninit_bits` are uninitialised. */
DBG_INLINE u8 shadow_map_encode(const u8 *shadow, size_t valid_size, unsigned uninit_bits);

/* The next four functions mirror a change in the uninit bitmap, if the shadow map is enabled. */

/* Mirrors a change from `old_bits` to `new_bits` in the granule that holds `address`. */
DBG_INLINE void shadow_map_update_granule(const void *address, unsigned old_bits,
                                          unsigned new_bits);

/* Marks `size` newly allocated bytes at `start` as uninitialised. */
DBG_INLINE void shadow_map_mark_uninit(const u8 *start, size_t size);

/* Mark a range as initialised, and copy a range's state. Each range consists of whole granules, and
   excludes the last two granules of its block. */
DBG_INLINE void shadow_map_mark_initialised(const u8 *start, size_t size);
DBG_INLINE void shadow_map_move(const u8 *destination, const u8 *source, size_t size);

#else

#define shadow_map_is_enabled() 0
#define shadow_map_subscribe() ((void)0)
#define shadow_map_is_accessible(start, size) 0
#define shadow_map_update_granule(address, old_bits, new_bits) ((void)(address))
#define shadow_map_mark_uninit(start, size) ((void)0)
#define shadow_map_mark_initialised(start, size) ((void)0)
#define shadow_map_move(destination, source, size) ((void)0)

#endif

/* uninit_bitmap.c: a sparse bitmap with one bit for each byte of the heap. A granule's bits share
   one byte, whose lowest bit is for the lowest address. Memory that the bitmap does not cover reads
   as clear bits, and ignores writes. Only bitmap_cover() takes a lock. */

/* A bitmap page holds the contiguous bits of an aligned range of this many bytes. */
#define BITMAP_PAGE_SPAN ((size_t)1 << (PORT_LARGE_TABLES ? 20 : 9))

/* The bits of `size` bytes at `offset` in a granule. */
#define BITMAP_MASK(offset, size) (((1U << (size)) - 1) << (offset))

/* Allocates the page table, or returns 0 if out of memory. Call it inside the runtime, before any
   other function of the bitmap. */
INTERNAL int bitmap_init(void);

/* Allocates the pages for `size` bytes at `start`, as far as memory allows. Call it inside the
   runtime. */
DBG_INLINE void bitmap_cover(const u8 *start, size_t size);

/* Returns the bits of the granule that holds `address`, or NULL if `address` is not covered. */
DBG_INLINE u8 *bitmap_find_bits(const void *address);

enum bitmap_operation {
    BITMAP_CLEAR,
    BITMAP_SET,
    BITMAP_SET_AND_CLEAR_TAIL /* also clears the remaining bits of the range's last granule */
};

/* Applies `operation` to the bits of `size` bytes at `start`. */
INTERNAL DBG_HOT void bitmap_fill(const u8 *start, size_t size, enum bitmap_operation operation);

/* Returns the offset from `start` of the first byte whose bit is set, or `size` if there is
   none. */
INTERNAL DBG_HOT size_t bitmap_find_first_set(const u8 *start, size_t size);

/* Like memmove(), for the bits of `size` bytes in whole granules. Returns 0, and moves nothing,
   unless each range lies within one allocated page. */
DBG_INLINE int bitmap_move(const u8 *destination, const u8 *source, size_t size);

/* Copies the bits of `count` * 8 bytes at `start`, which need not be aligned, to `bits`. */
INTERNAL DBG_HOT void bitmap_read(const u8 *start, u8 *bits, size_t count);

/* uninit_tracker.c: tracks uninitialised bytes for uninit=reads. Allocation sets a byte's bit, and
   checked stores and libc calls clear the bit. Uninstrumented code writes without notice, so a byte
   counts as uninitialised only if it also still holds FILL_UNINITIALISED. */

/* Starts tracking if options.uninit requires it. Requires paused threads. */
INTERNAL void uninit_tracker_apply_option(void);

/* Returns whether tracking has started, which the functions below and uninit_load.c require. */
DBG_INLINE int uninit_tracker_is_enabled(void);

/* Mirrors the set bits into a shadow map that has just been enabled. Requires paused threads. */
INTERNAL void uninit_tracker_update_shadow_map(void);

/* Marks `size` bytes at `start`, which may be any address, as initialised. */
INTERNAL DBG_HOT void uninit_tracker_mark_initialised(const u8 *start, size_t size);

/* Clears the bits of the bytes that uninstrumented code has or may have written, in each granule
   that `size` bytes at `start` overlap. `block` holds the range. */
INTERNAL DBG_HOT void uninit_tracker_sync_with_memory(const struct block *block, const u8 *start,
                                                      size_t size);

/* uninit_load.c: decides which loads of uninitialised bytes to report. Call these functions outside
   the runtime, for accesses that are in bounds. */

/* Checks a load of `size` bytes at `start`, of which at least one has its bit set. */
INTERNAL DBG_HOT void uninit_load_check(const struct call *call, const u8 *start, size_t size);

/* Returns whether a store of `size` bytes completes the calling thread's pending copy of
   uninitialised bytes, in which case the destination stays uninitialised. Consumes that copy. */
DBG_INLINE int uninit_load_consume_copy(size_t size);

/* heap_bounds.c: the lowest and highest address that has held a block. Without PORT_PAGED a look-up
   takes the lock, which the bounds avoid for most accesses to stacks and static data. */

#if !PORT_PAGED
/* Returns whether `size` bytes at `start` overlap the bounds. Call it outside the runtime. */
INTERNAL int heap_bounds_overlap(const u8 *start, size_t size);
#endif

#endif
