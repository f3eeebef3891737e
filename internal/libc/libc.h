/*
 * The libc wrappers, and the checks that they share.
 *
 * A wrapper has the signature of its libc function, and behaves like that function unless it
 * reports an error. Under on_error=continue it then fails, or leaves memory unchanged.
 *
 * A function with `check` in its name returns 1 if the call may proceed. Otherwise it reports why
 * not, and returns 0. A function whose name ends in `_checked` also performs the operation. Call
 * all of them outside the runtime, unless a contract says otherwise.
 *
 * A call such as `(strchr)(text, value)` bypasses a macro. Since 2.43, glibc defines the search
 * functions as macros whose result is const if their argument is, and a wrapper's result is not.
 */
#ifndef DBGMALLOC_LIBC_H
#define DBGMALLOC_LIBC_H

#include "../../port/optional.h"
#include "../allocator/range_check.h"
#include "../base/block.h"
#include "../base/call.h"

#include <stdarg.h>

/* Starts the definition of a wrapper, and gives it the prototype that no header has. */
#define DEFINE_WRAPPER(declaration)                                                                \
    PUBLIC WEAK declaration;                                                                       \
    PUBLIC declaration

/* The result of a comparison that reported an error: the operands count as unequal. */
#define FAILED_COMPARISON 1

/* ascii_scan.c. FILL_UNINITIALISED has no ASCII byte, so ASCII data needs no check for it. Each
   range must be readable. These functions may give up after MAX_SHORT_SCAN_SIZE bytes. */

#define MAX_SHORT_SCAN_SIZE 64

/* Returns how many of the `size` bytes at `text` precede the first zero or non-ASCII byte, or a
   lower bound of that number. */
DBG_INLINE size_t ascii_get_prefix_length(const char *text, size_t size);

/* Returns 1 if the `size` bytes at `start` are all ASCII, or 0 if that is not certain. */
DBG_INLINE int ascii_covers_range(const void *start, size_t size);

/* Like ascii_covers_range(), but makes no call, and always gives up on a longer range. */
DBG_INLINE int ascii_covers_short_range(const void *start, size_t size);

/* Compares 1 to MAX_SHORT_SCAN_SIZE bytes. Returns 1, with memcmp's result in `*order`, if only
   ASCII bytes determine that result. If `is_padded`, 16 bytes past each range are readable. */
DBG_INLINE int ascii_try_compare(const u8 *left, const u8 *right, size_t size, int is_padded,
                                 int *order);

/* uninit_scan.c recognises uninitialised heap bytes by their fill pattern, which a copy preserves.
   Each range must be readable. A finding is a warning, so the call always proceeds. */

/* Reports uninitialised bytes among the `size` bytes at `start` that `call` outputs. */
INTERNAL void uninit_scan_output(const struct call *call, const void *start, size_t size);

/* Reports uninitialised bytes among the `significant_size` bytes at `start` that determine the
   result of `call`. Further bytes, up to `size` in total, only help to recognise the pattern. */
DBG_INLINE void uninit_scan_operand(const struct call *call, const void *start,
                                    size_t significant_size, size_t size);

/* Returns the `size` for scanning two operands whose first difference ends at `significant_size`.
   An initialised byte can equal the pattern, so that byte alone is no evidence if the other
   operand's initialised bytes end there. The result is then `significant_size`, or else `size`. */
DBG_INLINE size_t uninit_limit_lookahead(const void *left, const void *right,
                                         size_t significant_size, size_t size);

/* Scans bytes that the program has read as input. If they hold the pattern, they and their copies
   are not reported. */
INTERNAL void uninit_scan_input(const void *start, size_t size);

/* Prevents warnings about a range, by overwriting the middle of each strong match in it. */
INTERNAL void uninit_erase_fill(u8 *start, size_t size);

/* object_checks.c: the bound that the compiler gave a call. */

#ifdef DBGMALLOC_CHECKS_OBJECTS

/* Returns the size of the destination of `call`, or RANGE_UNBOUNDED. */
#define object_get_size(call) ((call)->bound.flags ? (call)->bound.size : RANGE_UNBOUNDED)

/* Checks a write of `length` bytes at `address`, which is at or after the destination of `call`. */
#define object_check_write(call, address, length)                                                  \
    (LIKELY(!(call)->bound.flags) ||                                                               \
     ((length) <= (call)->bound.size &&                                                            \
      (uptr)(address) - (call)->bound.start <= (call)->bound.size - (length)) ||                   \
     object_check_write_slow(call, address, length))
INTERNAL
DBG_NOINLINE int object_check_write_slow(const struct call *call, const void *start, size_t size);

/* Under _FORTIFY_SOURCE, checks that the destination has the `count` characters that `call` states,
   however few it writes. */
INTERNAL int object_check_capacity(const struct call *call, size_t count, size_t char_size);

/* Returns whether _FORTIFY_SOURCE restricts the format of `call`. */
#define object_has_strict_format(call) ((call)->bound.flags & BOUND_STRICT_FORMAT)

/* Reports `message` about `format`. Returns 1 if the finding is suppressed. */
INTERNAL DBG_NOINLINE int object_check_format(const struct call *call, const void *format,
                                              const char *message);

/* Returns 1 if `address` is in a writable mapping, or 0 if that is not certain. */
INTERNAL DBG_NOINLINE int object_is_writable(const void *address);

#else
#define object_get_size(call) RANGE_UNBOUNDED
#define object_check_write(call, address, length) 1
#define object_check_capacity(call, count, char_size) 1
#define object_has_strict_format(call) 0
#define object_check_format(call, format, message) 1
#define object_is_writable(address) 0
#endif

/* Checks a write of `length` bytes at `address` against both the heap and the bound of `call`. */
#define check_destination(call, address, length)                                                   \
    (range_check(call, address, length, RANGE_WRITE) && object_check_write(call, address, length))

/* memory_checks.c: calls on ranges of a given size. `char_size` is 1 or sizeof(wchar_t). */

enum copy_mode {
    COPY_DISJOINT,
    COPY_MAY_OVERLAP
};

/* Returns `count * size`, or DBG_SIZE_MAX if the product overflows. */
DBG_INLINE size_t multiply_saturating(size_t count, size_t size);

/* Returns whether two ranges have a byte in common. */
DBG_INLINE int memory_ranges_overlap(const void *left, size_t left_size, const void *right,
                                     size_t right_size);

/* Checks two ranges that C forbids to overlap. */
DBG_INLINE int memory_check_no_overlap(const struct call *call, const void *left, size_t left_size,
                                       const void *right, size_t right_size);

/* Implement memcpy or memmove, and memset. Return `destination`. */
INTERNAL DBG_HOT void *memory_copy_checked(const struct call *call, void *destination,
                                           const void *source, size_t size, enum copy_mode mode);
INTERNAL DBG_HOT void *memory_set_checked(const struct call *call, void *destination, int value,
                                          size_t size);

/* Checks a comparison of `size` bytes. Stores memcmp's result in `*order` if the check passes. */
INTERNAL DBG_HOT int memory_check_comparison(const struct call *call, const void *left,
                                             const void *right, size_t size, int *order);

/* Implements memchr or wmemchr, which read no further than the character that they find. */
INTERNAL DBG_HOT void *memory_find_checked(const struct call *call, const void *start, size_t count,
                                           size_t char_size, wchar_t value);

/* Checks the `size` bytes at `start` that `call` writes to a stream or a file descriptor. */
INTERNAL int memory_check_output(const struct call *call, const void *start, size_t size);

/* Checks the `size` bytes at `start` that libc may fill for `call`. */
INTERNAL int memory_check_input(const struct call *call, void *start, size_t size);

/* Records that libc has stored `size` bytes of input at `start`. */
INTERNAL void memory_record_input(void *start, size_t size);

/* string_checks.c: calls on narrow and wide strings. Lengths, limits and indices are in characters
   of `char_size` bytes. */

#define STRING_UNLIMITED DBG_SIZE_MAX

/* How many bytes a fast check scans for the terminator, if the call itself may stop earlier. */
#define STRING_LOOKAHEAD_SIZE 512

/* Returns the number of whole characters in `size` bytes. */
DBG_INLINE size_t string_count_chars(size_t size, size_t char_size);

/* Return the address of character `index` of `text`, and whether that character is zero. */
DBG_INLINE const u8 *string_locate_char(const void *text, size_t char_size, size_t index);
DBG_INLINE int string_has_terminator_at(const void *text, size_t char_size, size_t index);

/* Implements strnlen or wcsnlen with no check. */
INTERNAL DBG_HOT size_t string_get_length(const void *text, size_t char_size, size_t limit);

/* Returns strnlen(text, limit) if the bytes that it reads are ASCII, and are among the first
   `accessible_size`. Returns STRING_UNLIMITED if that is not certain. */
DBG_INLINE size_t string_get_length_fast(const char *text, size_t limit, size_t accessible_size);

/* Returns 1 if `text` needs no further check up to `limit`: it is in foreign memory, or is a short
   ASCII string that ends within its block. */
INTERNAL DBG_HOT int string_is_valid_fast(const char *text, size_t limit);

#if PORT_RAM_SHADOW
/* Returns the length of `text` up to `limit` if it is ASCII and the shadow shows that it is valid, or
   else STRING_UNLIMITED. Unlike a look-up of the block, it takes no lock. */
INTERNAL size_t string_get_length_by_shadow(const char *text, size_t limit);
#else
#define string_get_length_by_shadow(text, limit) STRING_UNLIMITED
#endif

/* The body of string_is_valid_fast(), for the search checks to inline. */
DBG_INLINE int string_is_valid_fast_inline(const char *text, size_t limit);

/* Checks a read of `text` up to its terminator or `limit`. Sets `*length` to the length of `text`,
   or to the number of accessible characters if the check fails. `length` may be NULL. */
INTERNAL DBG_HOT int string_check_prefix(const struct call *call, const void *text,
                                         size_t char_size, size_t limit, size_t *length);

/* Checks a read of the whole of `text`. */
DBG_INLINE int string_check_read(const struct call *call, const void *text, size_t char_size);

/* Returns the length that string_check_prefix() stores. */
DBG_INLINE size_t string_get_length_checked(const struct call *call, const void *text,
                                            size_t char_size, size_t limit);

/* Reports that `call` reads past the `accessible_length` characters of `text`. Returns 1 if the
   finding is suppressed. */
INTERNAL DBG_NOINLINE int string_check_overrun(const struct call *call, const void *text,
                                               size_t char_size, size_t accessible_length);

/* Implement stpcpy, stpncpy and strncat. Return the end of the copied characters. */
DBG_INLINE void *string_copy_checked(const struct call *call, void *destination, const void *source,
                                     size_t char_size);
INTERNAL void *string_copy_padded_checked(const struct call *call, void *destination,
                                          const void *source, size_t char_size, size_t count);
INTERNAL void *string_append_checked(const struct call *call, void *destination, const void *source,
                                     size_t char_size, size_t limit);

/* Implement strlcpy and strlcat for a `destination` of `capacity` characters. Return the length of
   the untruncated result, or 0 after reporting an unreadable string. */
INTERNAL size_t string_copy_truncating_checked(const struct call *call, void *destination,
                                               const void *source, size_t char_size,
                                               size_t capacity);
INTERNAL size_t string_append_truncating_checked(const struct call *call, void *destination,
                                                 const void *source, size_t char_size,
                                                 size_t capacity);

typedef size_t string_transformer(void *destination, const void *source, size_t capacity);

/* Implements strxfrm or wcsxfrm, which `transform` calls. */
INTERNAL size_t string_transform_checked(const struct call *call, void *destination,
                                         const void *source, size_t char_size, size_t capacity,
                                         string_transformer *transform);

/* A function of the strncmp family, and its character size. */
struct string_comparator {
    size_t char_size;
    int (*compare)(const void *left, const void *right, size_t limit);
};

/* Implements a comparison, which reads no further than the first difference. */
INTERNAL DBG_HOT int string_compare_checked(const struct call *call, const void *left,
                                            const void *right, size_t limit,
                                            const struct string_comparator *comparator);

/* search_checks.c: calls that may stop before the terminator. A check takes time in proportion to
   the characters that the call reads, and not to the length of the string. */

/* Returns the index of the last character that a search for `key` reads in the string `text`. */
typedef size_t search_scanner(const void *text, const void *key);

/* Checks the search that `scan` models. Sets `*stop_index`, unless it is NULL, to the result of
   `scan` if the check passes. */
INTERNAL DBG_HOT int search_check(const struct call *call, const void *text, size_t char_size,
                                  search_scanner *scan, const void *key, size_t *stop_index);

/* Like search_check(), for a `key` that is a string, which is checked too. */
DBG_INLINE int search_check_with_key(const struct call *call, const void *text, size_t char_size,
                                     search_scanner *scan, const void *key, size_t *stop_index);

/* printf_checks.c. Each function leaves `arguments` usable unless it prints them. */

#define PRINTF_UNLIMITED DBG_SIZE_MAX

#ifdef DBGMALLOC_CHECKS_STDIO
/* Checks `format`, and the memory that its %s and %n conversions access. */
INTERNAL int printf_check_arguments(const struct call *call, const void *format, size_t char_size,
                                    va_list arguments);

/* Implements vsnprintf, or vsprintf if `size` is PRINTF_UNLIMITED. The actual output must fit in
   the block of `destination`; `size` need not. */
INTERNAL DBG_HOT int printf_to_string_checked(const struct call *call, char *destination,
                                              size_t size, const char *format, va_list arguments);
#endif

#ifdef DBGMALLOC_CHECKS_WIDE
/* Like printf_to_string_checked(), for vswprintf. */
INTERNAL int printf_to_wide_string_checked(const struct call *call, wchar_t *destination,
                                           size_t count, const wchar_t *format, va_list arguments);
#endif

#ifdef DBGMALLOC_LINUX
/* io.c. Returns whether a receive with `flags` stores nothing, as with MSG_TRUNC on a TCP socket. */
INTERNAL int discards_input(int fd, int flags);
#endif

/* foreign_block.c moves blocks between the checked heap and libc's heap. */

/* Returns whether `pointer` is outside the checked heap and the pools. NULL is foreign. */
INTERNAL DBG_HOT int is_foreign_pointer(const void *pointer);

/* Copies the checked block at `pointer` to a new block of libc. Returns NULL if out of memory, or
   after reporting that free() would reject `pointer`. */
INTERNAL void *foreign_block_export_copy(const struct call *call, void *pointer);

/* Implements dbgmalloc_hand_over(). */
INTERNAL void *foreign_block_export(const struct call *call, void *pointer);

/* Moves the first `used_size` bytes of libc's block at `pointer` to a new checked block of `size`
   bytes. Returns NULL, and leaves `pointer` allocated, if out of memory. */
INTERNAL void *foreign_block_try_import(const struct call *call, void *pointer, size_t used_size,
                                        size_t size);

/* Like foreign_block_try_import(), but frees `pointer` in either case. */
INTERNAL void *foreign_block_import(const struct call *call, void *pointer, size_t used_size,
                                    size_t size);

#if PORT_PAGED
/* Reports `crash` and returns 1 if libc's free or realloc aborted on a checked block. Call it
   inside the runtime. */
INTERNAL int foreign_block_explain_crash(const struct crash *crash, stack_id stack);
#endif

#endif
