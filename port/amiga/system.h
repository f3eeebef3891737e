/* Declares the AmigaOS functions without redirection, and the macros that differ between
   compilers. */
#ifndef DBGMALLOC_AMIGA_SYSTEM_H
#define DBGMALLOC_AMIGA_SYSTEM_H

#include "../port.h"

#ifdef DBGMALLOC_AMIGA_REDIRECT_H
#define AMIGA_RESTORE_MACRO(name) DBGMALLOC_AMIGA_PRAGMA(pop_macro(#name))
DBGMALLOC_AMIGA_FUNCTIONS(AMIGA_RESTORE_MACRO)
#endif

#include <dos/dosextens.h>
#include <dos/var.h>
#include <errno.h>
#include <exec/execbase.h>
#include <exec/interrupts.h>
#include <exec/memory.h>
#include <proto/dos.h>
#include <proto/exec.h>
#include <stdio.h>
#include <stdlib.h>

/*
 *   AMIGA_CONSTRUCTOR                declares a function to run before the program's constructors
 *   AMIGA_DESTRUCTOR                 declares a function to run after the program's destructors
 *   AMIGA_FLUSH_STDIO()              flushes all streams; for use in AMIGA_DESTRUCTOR
 *   AMIGA_EXIT_IMMEDIATELY(status)   ends the program; for use in AMIGA_DESTRUCTOR
 *   AMIGA_EXIT(status)               calls exit(), and does not return even in an exit handler
 *   AMIGA_PUT_SERIAL(character)      calls exec's RawPutChar, which the NDK does not declare
 *   AMIGA_CALL_SWAPPED(swap, f)      calls f() between two StackSwap(swap), which is unsafe in C
 *   AMIGA_CALLBACK                   marks a function that the system calls in any task
 */
/* clang-format off */
#if defined __VBCC__

/* vlink finds these functions by name. Priority 0 runs them before libc's constructors and after
   its destructors, so stdio is already closed at exit. */
#define AMIGA_CONSTRUCTOR void _INIT_0_dbgmalloc(void)
#define AMIGA_DESTRUCTOR void _EXIT_0_dbgmalloc(void)
#define AMIGA_FLUSH_STDIO() ((void)0)
#define AMIGA_EXIT_IMMEDIATELY(status) __exit(status)
#define AMIGA_EXIT(status) (exit(status), _Exit(status))
#define AMIGA_PUT_SERIAL(character) amiga_raw_put_char(SysBase, character)
#define AMIGA_CALL_SWAPPED(swap, function) amiga_call_swapped(SysBase, swap, function)
#define AMIGA_CALLBACK __saveds
void __exit(int status);
void _Exit(int status);
void amiga_raw_put_char(__reg("a6") void *, __reg("d0") ULONG) = "\tjsr\t-516(a6)";
void amiga_call_swapped(__reg("a6") void *, __reg("a2") void *, __reg("a3") void (*)(void)) =
    "\tmove.l\ta2,a0\n\tjsr\t-732(a6)\n\tjsr\t(a3)\n\tmove.l\ta2,a0\n\tjsr\t-732(a6)";

#elif defined __GNUC__

#ifdef __ELF__
#define AMIGA_CONSTRUCTOR CONSTRUCTOR LOCAL void run_amiga_constructor(void)
#define AMIGA_DESTRUCTOR DESTRUCTOR LOCAL void run_amiga_destructor(void)
#else
#define AMIGA_CONSTRUCTOR __attribute__((__constructor__)) LOCAL void run_amiga_constructor(void)
#define AMIGA_DESTRUCTOR __attribute__((__destructor__)) LOCAL void run_amiga_destructor(void)
#endif
#define AMIGA_FLUSH_STDIO() fflush(NULL)
#define AMIGA_EXIT_IMMEDIATELY(status) _exit(status)
#define AMIGA_EXIT(status) exit(status)
#define AMIGA_PUT_SERIAL(character)                                                                \
    __asm__ __volatile__("movem.l %%d0-%%d1/%%a0-%%a1/%%a6,-(%%sp)\n\t"                            \
                         "move.l %0,%%d0\n\tmove.l 4.w,%%a6\n\tjsr -516(%%a6)\n\t"                 \
                         "movem.l (%%sp)+,%%d0-%%d1/%%a0-%%a1/%%a6"                                \
                         : : "r"((ULONG)(character)) : "cc", "memory")
#define AMIGA_CALL_SWAPPED(swap, function)                                                         \
    __asm__ __volatile__("movem.l %%d0-%%d1/%%a0-%%a3/%%a6,-(%%sp)\n\t"                            \
                         "move.l %0,-(%%sp)\n\tmove.l %1,%%a3\n\tmove.l (%%sp)+,%%a2\n\t"          \
                         "move.l 4.w,%%a6\n\tmove.l %%a2,%%a0\n\tjsr -732(%%a6)\n\t"               \
                         "jsr (%%a3)\n\tmove.l %%a2,%%a0\n\tjsr -732(%%a6)\n\t"                    \
                         "movem.l (%%sp)+,%%d0-%%d1/%%a0-%%a3/%%a6"                                \
                         : : "r"(swap), "r"(function) : "cc", "memory")
#define AMIGA_CALLBACK
#include <unistd.h>

#else
#error "dbgmalloc: port/amiga/system.h needs eight macros for this compiler"
#endif
/* clang-format on */

/* Without start-up code, libc has no errno and no streams. */
#ifdef DBGMALLOC_NO_STARTUP
static int amiga_unused_errno;
#define AMIGA_ERRNO amiga_unused_errno
#undef AMIGA_FLUSH_STDIO
#define AMIGA_FLUSH_STDIO() ((void)0)
#else
#define AMIGA_ERRNO errno
#endif

#define AMIGA_CURRENT_TASK (SysBase->ThisTask)

/* Tests whether `address` is in [begin, end). */
#define AMIGA_IS_WITHIN(address, begin, end)                                                       \
    ((uptr)(address) - (uptr)(begin) < (uptr)(end) - (uptr)(begin))

#endif
