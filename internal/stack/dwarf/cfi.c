/* Interprets the DWARF call frame instructions that compilers and libc emit for x86 and AArch64. */
#include "dwarf.h"

#if PORT_CFI

/* The DWARF register numbers of sp, and of each `enum unwind_register`. */
#ifdef __x86_64__
#define DWARF_SP_COLUMN 7
static const u8 dwarf_columns[REGISTER_COUNT] = {16, 6, 3, 12, 13, 14, 15};
#elif defined __aarch64__
#define DWARF_SP_COLUMN 31
static const u8 dwarf_columns[REGISTER_COUNT] = {30, 29, 19, 20, 21, 22, 23, 24, 25, 26,
                                                 27, 28, 72, 73, 74, 75, 76, 77, 78, 79};
#else
#define DWARF_SP_COLUMN 4
static const u8 dwarf_columns[REGISTER_COUNT] = {8, 5, 3, 6, 7};
#endif

enum {
    DW_CFA_nop = 0x00,
    DW_CFA_advance_loc1 = 0x02,
    DW_CFA_advance_loc2 = 0x03,
    DW_CFA_advance_loc4 = 0x04,
    DW_CFA_offset_extended = 0x05,
    DW_CFA_restore_extended = 0x06,
    DW_CFA_undefined = 0x07,
    DW_CFA_same_value = 0x08,
    DW_CFA_register = 0x09,
    DW_CFA_remember_state = 0x0a,
    DW_CFA_restore_state = 0x0b,
    DW_CFA_def_cfa = 0x0c,
    DW_CFA_def_cfa_register = 0x0d,
    DW_CFA_def_cfa_offset = 0x0e,
    DW_CFA_def_cfa_expression = 0x0f,
    DW_CFA_expression = 0x10,
    DW_CFA_offset_extended_sf = 0x11,
    DW_CFA_AARCH64_negate_ra_state_with_pc = 0x2c,
    DW_CFA_AARCH64_negate_ra_state = 0x2d,
    DW_CFA_GNU_args_size = 0x2e,

    /* These three opcodes have an operand in the bits of CFI_OPERAND_MASK. */
    DW_CFA_advance_loc = 0x40,
    DW_CFA_offset = 0x80,
    DW_CFA_restore = 0xc0,
    CFI_OPERAND_MASK = 0x3f,

    DW_OP_deref = 0x06,
    DW_OP_breg0 = 0x70
};

struct cfi_interpreter {
    const struct dwarf_fde *fde;
    struct dwarf_reader reader;
    uptr location; /* the first code address that `rule` applies to */
    struct unwind_rule rule;
    struct unwind_rule initial_rule; /* after the CIE's instructions */
    struct unwind_rule state_stack[3];
    size_t state_count;
    struct unwind_address discarded; /* receives the rules for untracked registers */
};

/* Returns the base for the DWARF register `column`, or BASE_NONE if it is neither sp nor fp. */
LOCAL enum unwind_base get_column_base(uptr column)
{
    if (column == DWARF_SP_COLUMN)
        return BASE_SP;
    return column == dwarf_columns[REGISTER_FP] ? BASE_FP : BASE_NONE;
}

/* Returns the member of `rule` that says where the DWARF register `column` is saved. */
LOCAL struct unwind_address *get_column_rule(struct cfi_interpreter *interpreter,
                                             struct unwind_rule *rule, uptr column)
{
    size_t i;

    for (i = 0; i < REGISTER_COUNT; i++)
        if (dwarf_columns[i] == column)
            return &rule->saved[i];
    return &interpreter->discarded;
}

/* Parses an expression of the form that signal frames and realigned frames use: DW_OP_bregN, then
   an optional DW_OP_deref. Any other expression sets `address->base` to BASE_NONE. Returns whether
   the expression has the DW_OP_deref. */
LOCAL int parse_cfi_expression(struct dwarf_reader *reader, struct unwind_address *address)
{
    struct dwarf_reader expression = dwarf_read_block(reader);
    uptr last_opcode;

    address->base = get_column_base(dwarf_read_fixed(&expression, 1) - DW_OP_breg0);
    address->offset = dwarf_read_sleb128(&expression);
    last_opcode = dwarf_read_fixed(&expression, 1);
    if (expression.position != expression.end || (last_opcode && last_opcode != DW_OP_deref))
        address->base = BASE_NONE;
    return last_opcode == DW_OP_deref;
}

/* Executes an instruction that defines where the register `column` is saved. */
LOCAL void define_register_rule(struct cfi_interpreter *interpreter, uptr opcode, uptr column)
{
    struct dwarf_reader *reader = &interpreter->reader;
    struct unwind_address *address = get_column_rule(interpreter, &interpreter->rule, column);

    address->base = BASE_NONE;
    if (opcode == DW_CFA_offset_extended || opcode == DW_CFA_offset_extended_sf) {
        int factored_offset = opcode == DW_CFA_offset_extended ? (int)dwarf_read_uleb128(reader)
                                                               : dwarf_read_sleb128(reader);

        address->base = BASE_CFA;
        address->offset = factored_offset * interpreter->fde->data_alignment;
    } else if (opcode == DW_CFA_restore_extended) {
        *address = *get_column_rule(interpreter, &interpreter->initial_rule, column);
    } else if (PORT_LINK_REGISTER && opcode == DW_CFA_same_value &&
               column == dwarf_columns[REGISTER_PC]) {
        address->base = BASE_LINK;
    } else if (opcode == DW_CFA_register) {
        dwarf_read_uleb128(reader);
    } else if (opcode == DW_CFA_expression && parse_cfi_expression(reader, address)) {
        address->base = BASE_NONE;
    }
}

/* Executes an instruction that defines the CFA. */
LOCAL void define_cfa_rule(struct cfi_interpreter *interpreter, uptr opcode)
{
    struct dwarf_reader *reader = &interpreter->reader;
    struct unwind_rule *rule = &interpreter->rule;

    rule->is_cfa_indirect =
        opcode == DW_CFA_def_cfa_expression && parse_cfi_expression(reader, &rule->cfa);
    if (opcode == DW_CFA_def_cfa || opcode == DW_CFA_def_cfa_register)
        rule->cfa.base = get_column_base(dwarf_read_uleb128(reader));
    if (opcode == DW_CFA_def_cfa || opcode == DW_CFA_def_cfa_offset)
        rule->cfa.offset = (int)dwarf_read_uleb128(reader);
}

/* Executes the next instruction. Returns 0 if the instruction is unsupported or invalid. */
LOCAL int execute_cfi_instruction(struct cfi_interpreter *interpreter)
{
    struct dwarf_reader *reader = &interpreter->reader;
    uptr opcode = dwarf_read_fixed(reader, 1);
    uptr operand = opcode & CFI_OPERAND_MASK;

    switch (opcode > CFI_OPERAND_MASK ? opcode - operand : opcode) {
    case DW_CFA_advance_loc1:
    case DW_CFA_advance_loc2:
    case DW_CFA_advance_loc4:
        operand = dwarf_read_fixed(reader, (size_t)1 << (opcode - DW_CFA_advance_loc1));
        interpreter->location += operand * interpreter->fde->code_alignment;
        return 1;
    case DW_CFA_advance_loc:
        interpreter->location += operand * interpreter->fde->code_alignment;
        return 1;
    case DW_CFA_offset:
        define_register_rule(interpreter, DW_CFA_offset_extended, operand);
        return 1;
    case DW_CFA_restore:
        define_register_rule(interpreter, DW_CFA_restore_extended, operand);
        return 1;
    case DW_CFA_offset_extended:
    case DW_CFA_offset_extended_sf:
    case DW_CFA_restore_extended:
    case DW_CFA_undefined:
    case DW_CFA_same_value:
    case DW_CFA_register:
    case DW_CFA_expression:
        define_register_rule(interpreter, opcode, dwarf_read_uleb128(reader));
        return 1;
    case DW_CFA_def_cfa:
    case DW_CFA_def_cfa_register:
    case DW_CFA_def_cfa_offset:
    case DW_CFA_def_cfa_expression:
        define_cfa_rule(interpreter, opcode);
        return 1;
    case DW_CFA_remember_state:
        if (interpreter->state_count == COUNT_OF(interpreter->state_stack))
            return 0;
        interpreter->state_stack[interpreter->state_count++] = interpreter->rule;
        return 1;
    case DW_CFA_restore_state:
        if (interpreter->state_count == 0)
            return 0;
        interpreter->rule = interpreter->state_stack[--interpreter->state_count];
        return 1;
    case DW_CFA_GNU_args_size:
        dwarf_read_uleb128(reader);
        return 1;
    case DW_CFA_AARCH64_negate_ra_state_with_pc:
    case DW_CFA_AARCH64_negate_ra_state:
        return PORT_LINK_REGISTER; /* every return address is stripped, whether signed or not */
    default:
        return opcode == DW_CFA_nop;
    }
}

/* Executes `instructions` until the location passes `address`. Returns 0 on failure. */
LOCAL int run_cfi_program(struct cfi_interpreter *interpreter, struct dwarf_reader instructions,
                          uptr address)
{
    interpreter->reader = instructions;
    while (interpreter->reader.position < instructions.end && interpreter->location <= address)
        if (!execute_cfi_instruction(interpreter))
            return 0;
    return 1;
}

INTERNAL void dwarf_compute_rule(const struct dwarf_fde *fde, uptr address,
                                 struct unwind_rule *rule)
{
    struct cfi_interpreter interpreter;
    int is_supported;

    memset(rule, 0, sizeof *rule);
    memset(&interpreter, 0, sizeof interpreter);
    interpreter.fde = fde;
    interpreter.location = fde->code_start;
    interpreter.rule.saved[REGISTER_PC].base = PORT_LINK_REGISTER ? BASE_LINK : BASE_NONE;
    is_supported = run_cfi_program(&interpreter, fde->initial_instructions, address);
    interpreter.initial_rule = interpreter.rule;
    if (is_supported && run_cfi_program(&interpreter, fde->instructions, address) &&
        interpreter.rule.cfa.base && interpreter.rule.saved[REGISTER_PC].base) {
        *rule = interpreter.rule;
        rule->kind = fde->is_signal_frame ? RULE_SIGNAL : RULE_KNOWN;
    }
    rule->function = fde->code_start;
}

#endif
