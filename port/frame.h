/*
 * Captures a caller's frame. The expression PORT_FRAME_HERE(frame) stores in `frame` the caller of
 * the enclosing function, which must not be inlined.
 *
 *   PORT_STACKS     1: the library records stack traces
 *   PORT_LEAK_SCAN  1: the leak check scans for pointers
 *   PORT_CFI        1: the library interprets DWARF CFI itself; 0: it calls the compiler's unwinder
 *   PORT_UNINIT     1: the library has the hooks of uninit mode, which follow frame pointers
 *
 * Without PORT_STACKS, a port's config.h may define PORT_SHORT_STACKS as 1 to record a few callers
 * by frame pointers, and PORT_STACK_DEPTH as the default of the `stack` option. That needs GNU C.
 * It may then also define PORT_TASKS as 1 to record the name of the task.
 */
#ifndef DBGMALLOC_PORT_FRAME_H
#define DBGMALLOC_PORT_FRAME_H

#include "port.h"

/* PORT_GET_CFA() is the stack pointer of the enclosing function's caller. On AArch64,
   Clang's __builtin_dwarf_cfa() gives the frame pointer. */
#if defined __aarch64__ && defined __clang__
#if __has_builtin(__builtin_sponentry)
#define PORT_GET_CFA() __builtin_sponentry()
#endif
#elif COMPILER_GNU
#define PORT_GET_CFA() __builtin_dwarf_cfa()
#endif

#if PORT_PAGED && defined __linux__ && !defined DBGMALLOC_COMPILER_UNWINDER &&                     \
    (defined __x86_64__ || defined __i386__ ||                                                     \
     (defined __AARCH64EL__ && defined __LP64__ && defined PORT_GET_CFA))
#define PORT_CFI 1
#else
#define PORT_CFI 0
#endif

/* 1 if the unwinder must follow a call's return address through a register. */
#if PORT_CFI && defined __aarch64__
#define PORT_LINK_REGISTER 1
#else
#define PORT_LINK_REGISTER 0
#endif

#if PORT_CFI || (PORT_PAGED && defined __linux__ && COMPILER_GNU)
#define PORT_STACKS 1
#else
#define PORT_STACKS 0
#endif

#if PORT_STACKS && COMPILER_GNU && defined __LP64__ &&                                             \
    ((defined __x86_64__ && defined __SSE2__) || (defined __AARCH64EL__ && defined __ARM_NEON))
#define PORT_UNINIT 1
#else
#define PORT_UNINIT 0
#endif

#ifndef PORT_SHORT_STACKS
#define PORT_SHORT_STACKS 0
#endif

#if PORT_STACKS || (defined DBGMALLOC_BARE && defined DBGMALLOC_LEAK_SCAN)
#define PORT_LEAK_SCAN 1
#else
#define PORT_LEAK_SCAN 0
#endif

#ifndef PORT_TASKS
#define PORT_TASKS 0
#endif

#if PORT_TASKS
/* Returns the name of the running task, which also identifies the task; "" in an interrupt handler;
   or NULL. */
INTERNAL const char *port_get_task_name(void);
#endif

#if PORT_SHORT_STACKS
/* What a frame pointer points to. Its address is a multiple of PORT_FRAME_ALIGNMENT. */
struct port_frame_record {
    const struct port_frame_record *caller;
    uptr pc;
};
#define PORT_FRAME_ALIGNMENT __alignof__(struct port_frame_record)

/* Converts a frame pointer to its record. On RISC-V it points just past the record. */
#ifdef __riscv
#define PORT_FRAME_RECORD(pointer)                                                                 \
    ((const struct port_frame_record *)((uptr)(pointer) - sizeof(struct port_frame_record)))
#else
#define PORT_FRAME_RECORD(pointer) ((const struct port_frame_record *)(pointer))
#endif

#define PORT_MAX_SHORT_STACK_DEPTH 8

/* Returns the address just above the caller's stack, or 0 if that is unknown. */
INTERNAL uptr port_get_stack_end(void);

/* Returns whether `address`, which may have any value, follows a call in the program's code. */
INTERNAL int port_is_return_address(uptr address);
#endif

struct port_frame {
    uptr pc; /* the return address, or 0 if the compiler has no builtin for it */
#if PORT_CFI
    uptr sp; /* the caller's stack pointer after the return */
    uptr fp; /* the caller's frame pointer register, which may hold any value */
#elif PORT_SHORT_STACKS
    const struct port_frame_record *record; /* of the enclosing function, until that returns */
#ifdef DBGMALLOC_UNWIND_TABLES
    uptr own_pc; /* these three are registers of the enclosing function */
    uptr own_sp;
    uptr own_r7;
#endif
#endif
};

#if PORT_SHORT_STACKS && defined DBGMALLOC_BARE
/* Stores at most `capacity` return addresses from above `frame->pc`, by any means other than frame
   pointers, and returns their number. */
INTERNAL size_t port_get_callers(const struct port_frame *frame, uptr *addresses, size_t capacity);
#else
#define port_get_callers(frame, addresses, capacity) 0
#endif

#if PORT_CFI && COMPILER_GNU
#define PORT_FRAME_HERE(frame)                                                                     \
    ((frame).pc = (uptr)__builtin_return_address(0), (frame).sp = (uptr)PORT_GET_CFA(),            \
     (frame).fp = *(const uptr *)__builtin_frame_address(0))
#elif PORT_CFI
#define PORT_FRAME_HERE(frame)                                                                     \
    ((frame).pc = ((const uptr *)__builtin_frame_address(0))[1],                                   \
     (frame).sp = (uptr)__builtin_frame_address(0) + 2 * sizeof(uptr),                             \
     (frame).fp = *(const uptr *)__builtin_frame_address(0))
#elif PORT_SHORT_STACKS && defined DBGMALLOC_UNWIND_TABLES
/* The operand `&(frame)` keeps the instructions between the prologue and the epilogue. */
#define PORT_FRAME_HERE(frame)                                                                     \
    EXTENSION({                                                                                    \
        (frame).pc = (uptr)__builtin_return_address(0);                                            \
        __asm__ __volatile__("mov %2, r7; mov %1, sp; mov %0, pc"                                  \
                             : "=r"((frame).own_pc), "=r"((frame).own_sp), "=r"((frame).own_r7)    \
                             : "r"(&(frame)));                                                     \
    })
#elif PORT_SHORT_STACKS
#define PORT_FRAME_HERE(frame)                                                                     \
    ((frame).pc = (uptr)__builtin_return_address(0),                                               \
     (frame).record = PORT_FRAME_RECORD(__builtin_frame_address(0)))
#elif COMPILER_GNU
#define PORT_FRAME_HERE(frame)                                                                     \
    ((frame).pc = (uptr)__builtin_extract_return_addr(__builtin_return_address(0)))
#else
#define PORT_FRAME_HERE(frame) ((frame).pc = 0)
#endif

/* Makes the enclosing function save all callee-saved registers in its frame. */
#if COMPILER_GNU
#define PORT_SPILL_REGISTERS() __builtin_unwind_init()
#else
#define PORT_SPILL_REGISTERS() ((void)0)
#endif

#endif
