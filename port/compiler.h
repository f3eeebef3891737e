/* Compiler extensions, one named macro each, and the exact-width types that C89 lacks. */
#ifndef DBGMALLOC_COMPILER_H
#define DBGMALLOC_COMPILER_H

#include "target.h"

#if defined DBGMALLOC_POSIX && !defined _GNU_SOURCE
#define _GNU_SOURCE 1
#endif

/* macOS deprecates vsprintf(), which its wrapper has to call. */
#if defined __APPLE__ && defined __GNUC__
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif

#include <limits.h>
#include <stddef.h>
#include <string.h>

#if defined __GNUC__ && !defined __TINYC__
#define COMPILER_GNU 1
#define ATTRIBUTE(list) __attribute__(list)
#define EXTENSION __extension__
#else
#define COMPILER_GNU 0
#define ATTRIBUTE(list)
#define EXTENSION
#endif

/* The library's code has its own section, which identifies its frames in a stack trace. */
#if COMPILER_GNU && defined DBGMALLOC_POSIX && defined __linux__
#define OWN_SECTION __attribute__((__section__("dbgmalloc_text")))
#else
#define OWN_SECTION
#endif

/* Excludes a function's loads and stores from access mode and uninit mode. Every function of the
   library has this attribute, through its linkage macro or DBG_INLINE. */
#if defined __clang__ && defined DBGMALLOC_UNINIT_MODE
#define NO_SANITIZE __attribute__((__disable_sanitizer_instrumentation__)) OWN_SECTION
#elif defined __clang__
#define NO_SANITIZE __attribute__((__no_sanitize__("address", "kernel-address"))) OWN_SECTION
#else
#define NO_SANITIZE ATTRIBUTE((__no_sanitize_address__)) OWN_SECTION
#endif

#define MAYBE_UNUSED ATTRIBUTE((__unused__))
#define NO_RETURN ATTRIBUTE((__noreturn__))

/* Marks a function that a project may also define, as a shim for systems that lack it. */
#ifdef __TINYC__
#define WEAK __attribute((weak))
#else
#define WEAK ATTRIBUTE((__weak__))
#endif

/* Mark functions that run before the program's constructors, and after its destructors. tcc has no
   priorities, and needs the spelling that glibc's headers do not redefine. */
#if COMPILER_GNU
#define CONSTRUCTOR __attribute__((__constructor__(101)))
#define DESTRUCTOR __attribute__((__destructor__(101)))
#elif defined __TINYC__
#define CONSTRUCTOR __attribute((constructor))
#define DESTRUCTOR __attribute((destructor))
#endif

/*
 * The optimiser spends its time on the hot paths, so that the library is both fast and quick to
 * compile. With GCC:                                                 -O0 build   optimised build
 *
 *   DBG_HOTTEST    a root that every program runs constantly         -O2         -O2
 *   DBG_HOT        the root of any other hot path                    light       -O2
 *   DBG_NOINLINE   a slow path that a hot path calls                 -O0         light
 *   all other code                                                   -O0         light
 *
 * These three follow a linkage macro. A root is never inlined, and all that it calls is inlined into
 * it, except other roots and DBG_NOINLINE functions. DBG_INLINE replaces a linkage macro, and marks
 * a static helper of a root; in an -O0 build only such helpers can be inlined.
 *
 * Clang cannot optimise one function of an -O0 build. Small targets leave inlining to the compiler,
 * since flash and stack are scarce there.
 */
#define DBG_NOINLINE ATTRIBUTE((__noinline__))
#define PRAGMA(text) _Pragma(#text)

#if !COMPILER_GNU || !defined DBGMALLOC_POSIX
#define DBG_HOT
#define INLINE_ATTRIBUTES
#elif defined __clang__ /* whose `flatten` attribute is not recursive */
#define DBG_HOT DBG_NOINLINE
#define INLINE_ATTRIBUTES __inline__ __attribute__((__always_inline__))
#elif defined DBGMALLOC_NO_OPTIMIZE || defined __OPTIMIZE_SIZE__ || defined __cplusplus
#define DBG_HOT DBG_NOINLINE __attribute__((__flatten__))
#define INLINE_ATTRIBUTES __inline__
#else
/* clang-format off */
#define COMMON_OPTIONS ",inline,no-strict-aliasing,no-var-tracking,no-var-tracking-assignments"
#define LIGHT_OPTIONS "O1,optimize-sibling-calls,no-tree-dominator-opts,no-thread-jumps," \
    "no-tree-pta,no-tree-loop-optimize" COMMON_OPTIONS
#define FULL_OPTIONS "O2,tree-dominator-opts,thread-jumps,tree-pta,tree-loop-optimize" COMMON_OPTIONS
/* clang-format on */

/* The light passes cannot tell which paths are feasible, so this warning would be false. */
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"

#define DBG_HOTTEST DBG_NOINLINE __attribute__((__flatten__, __optimize__(FULL_OPTIONS)))
#ifdef __OPTIMIZE__
#define SET_DEFAULT_OPTIONS(options) PRAGMA(GCC optimize(options))
SET_DEFAULT_OPTIONS(LIGHT_OPTIONS)
#define DBG_HOT DBG_HOTTEST
#define INLINE_ATTRIBUTES __inline__
#else
#define DBG_HOT DBG_NOINLINE __attribute__((__flatten__, __optimize__(LIGHT_OPTIONS)))
#define INLINE_ATTRIBUTES __inline__ __attribute__((__optimize__("Og" COMMON_OPTIONS)))
#endif
#endif

#ifndef DBG_HOTTEST
#define DBG_HOTTEST DBG_HOT
#endif

#define DBG_INLINE static INLINE_ATTRIBUTES NO_SANITIZE MAYBE_UNUSED

/* Follows DBG_INLINE in a definition that a small target has to inline even at -Os. */
#if COMPILER_GNU && !defined DBGMALLOC_POSIX && defined __OPTIMIZE__
#define ALWAYS_INLINE __inline__ __attribute__((__always_inline__))
#else
#define ALWAYS_INLINE
#endif

/*
 * Linkage. The library is one translation unit, so only PUBLIC names are external. When a linter or
 * an editor parses one file standalone, the INTERNAL names of other files are external too.
 *
 *   PUBLIC         a function that the program calls
 *   INTERNAL       a function that other files of the library call
 *   INTERNAL_DATA  declares a variable that other files use; DEFINE_DATA defines it
 *   LOCAL          a function that only its own file calls
 */
#define LOCAL static NO_SANITIZE
#ifdef DBGMALLOC_POSIX
#define PUBLIC ATTRIBUTE((__visibility__("default"), __used__)) DBG_NOINLINE NO_SANITIZE
#else
#define PUBLIC NO_SANITIZE
#endif
#ifdef DBGMALLOC_STANDALONE_PARSE
#define INTERNAL extern
#define INTERNAL_DATA extern
#define DEFINE_DATA
#else
#define INTERNAL static NO_SANITIZE MAYBE_UNUSED
#define INTERNAL_DATA static
#define DEFINE_DATA static
#endif

#if COMPILER_GNU
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address, 1)
#define ALIGNED_TO(address, alignment) __builtin_assume_aligned(address, alignment)
/* Hides how `variable` was computed, so that the compiler neither recomputes it nor branches. */
#define KEEP_IN_REGISTER(variable) __asm__("" : "+r"(variable))
#define COMPILER_BARRIER() __asm__ __volatile__("" : : : "memory")
#else
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#define ALIGNED_TO(address, alignment) (address)
#define KEEP_IN_REGISTER(variable) ((void)0)
#define COMPILER_BARRIER() ((void)0)
#endif

/* Makes GCC unroll the loop that follows. Clang unrolls short loops by default. */
#if COMPILER_GNU && defined DBGMALLOC_POSIX && !defined __clang__ && __GNUC__ >= 8
#define UNROLLED(count) PRAGMA(GCC unroll count)
#else
#define UNROLLED(count)
#endif

/* Access a word that threads share without a lock. Compilers that lack atomics do not reorder. */
#if COMPILER_GNU && defined DBGMALLOC_POSIX
#define ATOMIC_LOAD_ACQUIRE(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define ATOMIC_LOAD_RELAXED(variable) __atomic_load_n(&(variable), __ATOMIC_RELAXED)
#define ATOMIC_STORE_RELEASE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELEASE)
#define ATOMIC_COMPARE_AND_SWAP(variable, expected, value)                                         \
    __sync_bool_compare_and_swap(&(variable), expected, value)
#define THREAD_LOCAL __thread __attribute__((__tls_model__("initial-exec")))
#else
#define ATOMIC_LOAD_ACQUIRE(variable) (variable)
#define ATOMIC_LOAD_RELAXED(variable) (variable)
#define ATOMIC_STORE_RELEASE(variable, value) ((void)((variable) = (value)))
#endif

typedef unsigned char u8;
typedef unsigned short u16;
#if UINT_MAX >= 0xffffffff
typedef unsigned int u32;
#else
#error "dbgmalloc needs an int of at least 32 bits"
#endif

/* An address as an integer. */
typedef size_t uptr;

#define CACHE_LINE 64
#define DBG_SIZE_MAX ((size_t)-1)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))

/* `alignment` is a power of two. */
#define ROUND_DOWN(value, alignment) ((value) & ~((size_t)(alignment) - 1))
#define ROUND_UP(value, alignment) ROUND_DOWN((value) + ((size_t)(alignment) - 1), alignment)

/* Returns the index of the lowest set bit of `word`, which is not 0. */
DBG_INLINE size_t find_lowest_bit(size_t word)
{
#if COMPILER_GNU && (defined DBGMALLOC_POSIX || defined __ARM_FEATURE_CLZ)
    return (unsigned)__builtin_ctzl(word);
#else
    unsigned index = 0;

    for (; !(word & 1); word >>= 1)
        index++;
    return index;
#endif
}

/* Returns the index of the highest set bit of `word`, which is not 0. */
DBG_INLINE unsigned find_highest_bit(u32 word)
{
#if COMPILER_GNU && defined DBGMALLOC_POSIX
    return (unsigned)__builtin_clz(word) ^ 31;
#else
    unsigned index = 0;

    while (word >>= 1)
        index++;
    return index;
#endif
}

/* Returns the number of set bits in `word`. The builtin is a libgcc call on baseline x86-64. */
DBG_INLINE unsigned count_bits(size_t word)
{
    word -= word >> 1 & DBG_SIZE_MAX / 3;
    word = (word & DBG_SIZE_MAX / 5) + (word >> 2 & DBG_SIZE_MAX / 5);
    word = (word + (word >> 4)) & DBG_SIZE_MAX / 17;
    return (unsigned)(word * (DBG_SIZE_MAX / 255) >> (sizeof word - 1) * CHAR_BIT);
}

#endif
