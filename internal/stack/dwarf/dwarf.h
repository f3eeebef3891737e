/* Reads the DWARF line tables of a module, and with PORT_CFI its call frame information (CFI). Every
   function is async-signal-safe and needs no lock. */
#ifndef DBGMALLOC_DWARF_H
#define DBGMALLOC_DWARF_H

#include "../../../port/modules.h"

/* reader.c */

/* The unread part of a byte range. Reads past `end` return zeros. */
struct dwarf_reader {
    const u8 *position;
    const u8 *end;
};

/* Reads an unsigned integer of `size` bytes. */
INTERNAL uptr dwarf_read_fixed(struct dwarf_reader *reader, size_t size);

/* Read an unsigned or a signed LEB128 number. */
INTERNAL uptr dwarf_read_uleb128(struct dwarf_reader *reader);
INTERNAL int dwarf_read_sleb128(struct dwarf_reader *reader);

/* Consumes a block that has a ULEB128 length prefix, and returns a reader for its contents. */
INTERNAL struct dwarf_reader dwarf_read_block(struct dwarf_reader *reader);

/* Consumes up to `size` bytes of `reader`, and returns a reader for those bytes. */
INTERNAL struct dwarf_reader dwarf_split_reader(struct dwarf_reader *reader, uptr size);

/* line_table.c */

/* The code at the addresses [start, end) in a module's file, and its source file. */
struct dwarf_file_range {
    uptr start;
    uptr end;
    const char *path[3]; /* each part is absolute, or relative to the previous parts */
};

typedef void dwarf_range_visitor(const struct dwarf_file_range *range, void *context);

/* Visits each range of DWARF 5 code that is in its sequence's initial file, unless that is the
   primary source file. `lines` is .debug_line, and `strings` is .debug_line_str. */
INTERNAL void dwarf_for_each_initial_range(struct dwarf_reader lines, struct dwarf_reader strings,
                                           dwarf_range_visitor *visit, void *context);

#if PORT_CFI

/* eh_frame.c */

/* A frame description entry (FDE), merged with its common information entry (CIE). */
struct dwarf_fde {
    uptr code_start;
    uptr code_size;
    uptr code_alignment; /* the factor for location advances */
    int data_alignment;  /* the factor for register offsets */
    int is_signal_frame;
    struct dwarf_reader initial_instructions; /* from the CIE */
    struct dwarf_reader instructions;
};

/* Stores the FDE of `module` that covers `address`. Returns 0 if there is none. */
INTERNAL int dwarf_find_fde(const struct port_module *module, uptr address, struct dwarf_fde *fde);

/* cfi.c */

/* The registers that the unwinder restores: the pc, then the callee-saved registers. */
enum unwind_register {
    REGISTER_PC,
    REGISTER_FP,
    REGISTER_OTHERS, /* the first register that a stack trace does not need */
    REGISTER_COUNT = PORT_LINK_REGISTER ? 20 : sizeof(uptr) == 8 ? 7 : 5
};

enum unwind_base {
    BASE_NONE,
    BASE_SP,
    BASE_FP,
    BASE_CFA, /* the canonical frame address, which is the caller's sp */
    BASE_LINK /* the return address is still in the link register */
};

/* The address `base + offset`. */
struct unwind_address {
    enum unwind_base base;
    int offset;
};

enum unwind_rule_kind {
    RULE_OUTERMOST,     /* there is no caller, or no way to find the caller */
    RULE_KNOWN,         /* the rule comes from an FDE */
    RULE_FRAME_POINTER, /* the code has no FDE, and is assumed to keep a frame pointer */
    RULE_SIGNAL         /* a signal interrupted the caller, possibly on another stack */
};

/* How to compute a caller's registers from those of a frame: one row of the CFI table. */
struct unwind_rule {
    enum unwind_rule_kind kind;
    int is_cfa_indirect; /* the CFA is the word stored at `cfa`, and not that address */
    struct unwind_address cfa;
    struct unwind_address saved[REGISTER_COUNT]; /* BASE_NONE if the register is unchanged */
    uptr function;                               /* the function's start address, or 0 */
#if PORT_LINK_REGISTER
    int link_offset; /* of the interrupted link register from sp, in a RULE_SIGNAL; else 0 */
#endif
};

#define RULE_USES_LINK(rule) (PORT_LINK_REGISTER && (rule)->saved[REGISTER_PC].base == BASE_LINK)

/* Stores the rule that `fde` gives for the instruction at `address`. The kind is RULE_OUTERMOST if
   the CFA or the return address is undefined, or if a CFI instruction is unsupported. */
INTERNAL void dwarf_compute_rule(const struct dwarf_fde *fde, uptr address,
                                 struct unwind_rule *rule);

#endif

#endif
