/* Analyses the program's x86 machine code: what it does with a loaded value, and which pointers a
   crashed instruction used. On other processors, the analyses give no information. */
#ifndef DBGMALLOC_X86_H
#define DBGMALLOC_X86_H

#include "../../../port/frame.h"
#include "../../../port/port.h"

/* The analyses need the stack and frame pointers of `struct port_frame`. */
#define HAS_X86_ANALYSIS (PORT_CFI && !PORT_LINK_REGISTER)

/* dataflow.c */

/* How the program uses a loaded value. If code paths differ, the greatest value applies. */
enum load_use {
    USE_COPY,            /* only stored through a pointer */
    USE_BITFIELD_UPDATE, /* only stored through a pointer, with some bits replaced */
    USE_UNKNOWN,         /* passed to other code, or the analysis lost track of the value */
    USE_COMPUTATION,     /* affects arithmetic, an address or a branch */
    USE_COMPARISON       /* all bits of the value are compared */
};

#if HAS_X86_ANALYSIS

/* Returns the use of the first load of `size` bytes after the return address of `frame`. */
INTERNAL DBG_NOINLINE enum load_use x86_analyse_load_use(const struct port_frame *frame,
                                                         size_t size);

/* Sets `pointers` to the base and index values from which the instruction at `pc` forms an address,
   or to 0. `registers` is indexed by register number. Returns the address that an indirect jump or
   call loads its target from, or NULL for any other instruction. */
INTERNAL const void *x86_find_address_operands(const u8 *pc, const uptr *registers,
                                               uptr pointers[2]);

#else

#define x86_analyse_load_use(frame, size) ((void)(size), USE_UNKNOWN)
#define x86_find_address_operands(pc, registers, pointers) NULL

#endif

/* decoder.c */

/* Operands. The values 0 to 15 are the numbers of the general registers. */
enum {
    X86_AX = 0,
    X86_DX = 2,
    X86_SP = 4,
    X86_BP = 5,
    X86_SI = 6,
    X86_DI = 7,
    X86_VECTOR = 16, /* the first of 16 vector registers */
    X86_MEMORY = 32,
    X86_NONE /* no operand, or an immediate */
};

/* dataflow.c depends on the order of these values. */
enum x86_operation {
    X86_UNKNOWN, /* `next` is not reliable */
    X86_NOP,
    X86_MOVE,    /* destination = source */
    X86_BLEND,   /* destination = parts of destination and source */
    X86_MASK,    /* destination &= source, or destination |= source */
    X86_COMPUTE, /* destination = any other function of both operands, except a sum */
    X86_ADD,
    X86_LEA, /* destination = the address of the memory operand */
    X86_COMPARE,
    X86_TEST, /* compares only some bits */
    X86_PUSH,
    X86_BRANCH,
    X86_JUMP, /* to `target`, or to `source` if `target` is NULL */
    X86_CALL,
    X86_RETURN
};

/* The `size` of a vector operand. */
#define X86_ANY_SIZE 0

struct x86_instruction {
    enum x86_operation operation;
    int destination;
    int source;
    int reads_flags;
    size_t size; /* of the value read, in bytes */
    int base;    /* `base`, `index` and `displacement` form the address of an X86_MEMORY operand */
    int index;
    long displacement;
    const u8 *next;   /* NULL if the opcode is not in the decoder's table */
    const u8 *target; /* of a direct branch, jump or call */
};

#if HAS_X86_ANALYSIS
/* Decodes the instruction at `pc` into `*instruction`. */
INTERNAL void x86_decode(const u8 *pc, struct x86_instruction *instruction);
#endif

#endif
