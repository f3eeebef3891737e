/*
 * dbgmalloc: a debug malloc that a project compiles in.
 *
 * Include this header in each source file, or pass `-include dbgmalloc.h`, and add dbgmalloc.c to
 * the build. Heap faults and leaks are then reported by file and line. The functions below are
 * optional and thread-safe. With -DDBGMALLOC_DISABLE they compile to nothing.
 * dbgmalloc(3) is the manual.
 */
#ifndef DBGMALLOC_H
#define DBGMALLOC_H
#ifndef __ASSEMBLER__

#define DBGMALLOC_VERSION "0.1.0"

#include "port/target.h"

/* A system header included here would fix the program's feature macros. */
#ifdef __SIZE_TYPE__
#define DBGMALLOC_SIZE_T __SIZE_TYPE__
#else
#include <stddef.h>
#define DBGMALLOC_SIZE_T size_t
#endif

/* Byte counts are sums of requested sizes, without redzones. */
struct dbgmalloc_statistics {
    DBGMALLOC_SIZE_T live_bytes;
    DBGMALLOC_SIZE_T live_blocks;
    DBGMALLOC_SIZE_T peak_bytes; /* exact in a program with one thread */
    DBGMALLOC_SIZE_T total_bytes;
    DBGMALLOC_SIZE_T total_allocations;
    DBGMALLOC_SIZE_T total_frees;
};

/*
 * Pools: checks the blocks of any arena, pool or sub-allocator. Describe the allocator with this
 * struct, and call it through dbgmalloc_pool_alloc() and dbgmalloc_pool_free(). A `pool` is any
 * address that identifies one instance, usually the address of its struct. A pool is registered on
 * first use, and is destroyed when a block that contains that address is freed.
 *
 * `take` and `give` run only within calls on the same pool, with no library lock held. They may use
 * malloc and other pools, and may modify free memory. If `redzone` and `quarantine` are both 0 they
 * receive exactly the program's requests, so the layout does not change, except that a request for
 * 0 bytes becomes a request for 1.
 */
struct dbgmalloc_pool_type {
    void *(*take)(void *pool, DBGMALLOC_SIZE_T size);             /* NULL if out of memory */
    void (*give)(void *pool, void *chunk, DBGMALLOC_SIZE_T size); /* may be NULL for an arena */
    DBGMALLOC_SIZE_T redzone;    /* added on each side: a multiple of the pool's alignment */
    DBGMALLOC_SIZE_T quarantine; /* freed bytes withheld from `give`, until `take` fails */
    int initialised;             /* non-zero if the program relies on `take` to initialise chunks */
};

#ifdef DBGMALLOC_BARE

/* The hooks that a bare-metal program supplies by defining `dbgmalloc_board`. Members may be
   NULL. */
struct dbgmalloc_board {
    /* The heap's memory region, of any alignment and contents. */
    void *region_start;
    void *region_end;
    /* Used if there is no region: the project's allocator, which must align at least for
       pointers. */
    void *(*allocate)(DBGMALLOC_SIZE_T size);
    void (*release)(void *memory);

    void (*write)(const char *text, DBGMALLOC_SIZE_T length);
    void (*stop)(void); /* called after an error; if it returns, the library loops forever */

    /* Required if tasks or interrupts share the heap. The lock must be recursive. */
    void (*lock)(void);
    void (*unlock)(void);

    /* For blocks that prebuilt code obtained from the project's allocator: `owns` returns whether
      `pointer` is such a block, and `reallocate` is that allocator's realloc. */
    int (*owns)(const void *pointer);
    void *(*reallocate)(void *memory, DBGMALLOC_SIZE_T size);

    /* Used with -DDBGMALLOC_CALLERS. `get_task_name` returns a different pointer for each task, ""
       in an interrupt handler, or NULL outside both. `get_callers` is like backtrace(): it stores
       at most `capacity` return addresses, innermost first, and returns their number. */
    const char *(*get_task_name)(void);
    DBGMALLOC_SIZE_T (*get_callers)(void **addresses, DBGMALLOC_SIZE_T capacity);

    /* Used with -DDBGMALLOC_LEAK_SCAN. `visit_roots` calls `visit` for each range that can hold
       pointers to blocks; `stack_pointer` is that of the leak check's caller. `is_excluded` returns
       whether the word at `address` is no reference, as in the unused part of a stack. The other
       two hooks stop and restart task switches around the scan. */
    void (*visit_roots)(void (*visit)(const void *start, const void *end),
                        const void *stack_pointer);
    int (*is_excluded)(const void *address, const void *stack_pointer);
    void (*suspend_tasks)(void);
    void (*resume_tasks)(void);
};

#endif

#ifndef DBGMALLOC_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* Validates every live and quarantined block, in time that grows with the heap. Returns the number
   of faults, which can be above 0 only under on_error=continue. */
int dbgmalloc_check(void);
int dbgmalloc_check_at(const char *file, int line);
#define dbgmalloc_check() dbgmalloc_check_at(__FILE__, __LINE__)

/* Like dbgmalloc_check(), for at most `blocks` blocks. Resumes where the previous call stopped. */
int dbgmalloc_check_some(DBGMALLOC_SIZE_T blocks);

/* Sets options from `text`, which has the syntax of DBGMALLOC_OPTIONS. Returns 0, or -1 after
   reporting each invalid option; the valid options still apply. */
int dbgmalloc_configure(const char *text);

void dbgmalloc_get_statistics(struct dbgmalloc_statistics *statistics);

/* Returns the current position in the allocation sequence, for dbgmalloc_leaks_since(). */
unsigned long dbgmalloc_mark(void);

/* Reports the blocks allocated since `mark` and not yet freed, and returns their number. */
DBGMALLOC_SIZE_T dbgmalloc_leaks_since(unsigned long mark);

/* Runs the leak check that otherwise runs at exit. Returns the number of leaked blocks. */
DBGMALLOC_SIZE_T dbgmalloc_report_leaks(void);

/* Excludes `block`, and the blocks reachable from it, from leak reports. */
void dbgmalloc_ignore(const void *block);

/* Sends reports to `output`, which receives `context`. NULL restores the default output. */
void dbgmalloc_set_output(void (*output)(const char *text, DBGMALLOC_SIZE_T length, void *context),
                          void *context);

/* Moves `block` to libc's heap, for a prebuilt library that will free it. Returns the new address,
   or NULL with `block` intact if out of memory. */
void *dbgmalloc_hand_over(void *block);

/* Marks `length` bytes at `start` as initialised. Bytes that were never written may change
   value. */
void dbgmalloc_mark_initialised(void *start, DBGMALLOC_SIZE_T length);

/* Prints what the library knows about `address`. Intended to be called from a debugger. */
void dbgmalloc_describe(const void *address);

/* Does nothing. It is called for each finding and for `break_at`: set a breakpoint on it. */
void dbgmalloc_breakpoint(void);

#ifdef DBGMALLOC_AMIGA
/* For code that has no C start-up code, and is compiled with -DDBGMALLOC_NO_STARTUP. Call each once,
   before the first and after the last checked call. `segments` is the segment list of a library, a
   device or a handler, or 0 in a command. dbgmalloc_finish() validates the heap, reports leaks,
   frees the library's memory, and returns the exit status that the findings call for, or 0. */
void dbgmalloc_start(long segments);
int dbgmalloc_finish(void);
#endif

#ifdef DBGMALLOC_BARE
extern const struct dbgmalloc_board dbgmalloc_board;
#endif

/* Allocates `size` bytes from `pool`, or returns NULL. Each function whose name ends in _at takes
   the call site as `file` and `line`. */
#define dbgmalloc_pool_alloc(type, pool, size)                                                     \
    dbgmalloc_pool_alloc_at(type, pool, size, __FILE__, __LINE__)
void *dbgmalloc_pool_alloc_at(const struct dbgmalloc_pool_type *type, void *pool,
                              DBGMALLOC_SIZE_T size, const char *file, int line);

/* Frees `block`; NULL is ignored. `size` is the size that was allocated, or 0 if `give` does not
   need it. */
#define dbgmalloc_pool_free(type, pool, block, size)                                               \
    dbgmalloc_pool_free_at(type, pool, block, size, __FILE__, __LINE__)
void dbgmalloc_pool_free_at(const struct dbgmalloc_pool_type *type, void *pool, void *block,
                            DBGMALLOC_SIZE_T size, const char *file, int line);

/* Frees all blocks of `pool` without calling `give`. Call it just before the allocator resets. */
#define dbgmalloc_pool_reset(pool) dbgmalloc_pool_reset_at(pool, __FILE__, __LINE__)
void dbgmalloc_pool_reset_at(void *pool, const char *file, int line);

/* Verifies and unregisters the blocks of `pool` without calling `give`. Call it before the pool's
   memory is unmapped, goes out of scope or is reused. It is not needed before free(). */
#define dbgmalloc_pool_destroy(pool) dbgmalloc_pool_destroy_at(pool, __FILE__, __LINE__)
void dbgmalloc_pool_destroy_at(void *pool, const char *file, int line);

/* Like dbgmalloc_pool_destroy(), for the blocks that overlap `size` bytes at `start`, as when a
   pool shrinks. `give` may call it. */
#define dbgmalloc_pool_forget(pool, start, size)                                                   \
    dbgmalloc_pool_forget_at(pool, start, size, __FILE__, __LINE__)
void dbgmalloc_pool_forget_at(void *pool, const void *start, DBGMALLOC_SIZE_T size,
                              const char *file, int line);

/* Call these before and after the allocator accesses its free memory outside `take` and `give`, as
   when it rebuilds or walks its free list. Calls may nest. */
void dbgmalloc_pool_open(void *pool);
void dbgmalloc_pool_close(void *pool);

#ifdef __cplusplus
}
#endif

#include "internal/redirect/redirect.h"

#else

#include "internal/redirect/disabled.h"

#endif

#ifdef DBGMALLOC_BARE
#include "internal/redirect/firmware.h"
#endif

#endif
#endif
