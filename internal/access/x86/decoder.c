/* Decodes the common x86 instructions from a table of opcode ranges, far enough to tell where each
   instruction reads and writes a value. */
#include "x86.h"

#ifdef __x86_64__
#define X86_HAS_REX 1
#else
#define X86_HAS_REX 0
#endif

/* Where an instruction encodes an operand. */
enum operand_encoding {
    IN_NONE,
    IN_AX,
    IN_DX,
    IN_X87, /* the whole x87 stack counts as the first vector register */
    IN_OPCODE,
    IN_REG, /* from here on, the encoding needs a ModRM byte */
    IN_RM,
    IN_VECTOR_REG,
    IN_VECTOR_RM
};

enum opcode_flag {
    BYTE_SIZED = 1,
    SIZED_BY_BIT_0 = 2, /* byte-sized if bit 0 of the opcode is clear */
    WORD_SOURCE = 4,
    DWORD_SOURCE = 8,
    HAS_IMM8 = 16,      /* an 8-bit immediate follows */
    HAS_IMMEDIATE = 32, /* an immediate of the operand's size, up to 4 bytes */
    READS_FLAGS = 64,
    VECTOR_SIZED = 128
};

/* Opcodes after 0F are numbered from 0x100, after 0F 38 from 0x200, after 0F 3A from 0x300.
   `reg_mask` has a bit for each value of ModRM's reg field that the row covers; 0 covers all. */
struct opcode_row {
    u16 first_opcode;
    u16 last_opcode;
    u8 reg_mask;
    u8 operation;
    u8 destination;
    u8 source;
    u8 flags;
};

#define ARITHMETIC_ROWS(opcode, operation)                                                         \
    {opcode, (opcode) + 1, 0, operation, IN_RM, IN_REG, SIZED_BY_BIT_0},                           \
        {(opcode) + 2, (opcode) + 3, 0, operation, IN_REG, IN_RM, SIZED_BY_BIT_0},                 \
    {                                                                                              \
        (opcode) + 4, (opcode) + 5, 0, operation, IN_AX, IN_NONE, SIZED_BY_BIT_0 | HAS_IMMEDIATE   \
    }

/* The first matching row applies. */
static const struct opcode_row opcode_rows[] = {
    ARITHMETIC_ROWS(0x00, X86_ADD),
    ARITHMETIC_ROWS(0x08, X86_MASK),
    ARITHMETIC_ROWS(0x10, X86_COMPUTE),
    ARITHMETIC_ROWS(0x18, X86_COMPUTE),
    ARITHMETIC_ROWS(0x20, X86_MASK),
    ARITHMETIC_ROWS(0x28, X86_COMPUTE),
    ARITHMETIC_ROWS(0x30, X86_COMPUTE),
    ARITHMETIC_ROWS(0x38, X86_COMPARE),
    {0x40, 0x47, 0, X86_ADD, IN_OPCODE, IN_NONE, 0},
    {0x48, 0x4f, 0, X86_COMPUTE, IN_OPCODE, IN_NONE, 0},
    {0x50, 0x57, 0, X86_PUSH, IN_NONE, IN_OPCODE, 0},
    {0x58, 0x5f, 0, X86_MOVE, IN_OPCODE, IN_NONE, 0},
    {0x63, 0x63, 0, X86_MOVE, IN_REG, IN_RM, DWORD_SOURCE},
    {0x68, 0x68, 0, X86_PUSH, IN_NONE, IN_NONE, HAS_IMMEDIATE},
    {0x69, 0x69, 0, X86_COMPUTE, IN_REG, IN_RM, HAS_IMMEDIATE},
    {0x6a, 0x6a, 0, X86_PUSH, IN_NONE, IN_NONE, HAS_IMM8},
    {0x6b, 0x6b, 0, X86_COMPUTE, IN_REG, IN_RM, HAS_IMM8},
    {0x70, 0x7f, 0, X86_BRANCH, IN_NONE, IN_NONE, HAS_IMM8 | READS_FLAGS},
    {0x80, 0x81, 0x01, X86_ADD, IN_RM, IN_NONE, SIZED_BY_BIT_0 | HAS_IMMEDIATE},
    {0x80, 0x81, 0x12, X86_MASK, IN_RM, IN_NONE, SIZED_BY_BIT_0 | HAS_IMMEDIATE},
    {0x80, 0x81, 0x80, X86_COMPARE, IN_RM, IN_NONE, SIZED_BY_BIT_0 | HAS_IMMEDIATE},
    {0x80, 0x81, 0, X86_COMPUTE, IN_RM, IN_NONE, SIZED_BY_BIT_0 | HAS_IMMEDIATE},
    {0x83, 0x83, 0x01, X86_ADD, IN_RM, IN_NONE, HAS_IMM8},
    {0x83, 0x83, 0x12, X86_MASK, IN_RM, IN_NONE, HAS_IMM8},
    {0x83, 0x83, 0x80, X86_COMPARE, IN_RM, IN_NONE, HAS_IMM8},
    {0x83, 0x83, 0, X86_COMPUTE, IN_RM, IN_NONE, HAS_IMM8},
    {0x84, 0x85, 0, X86_TEST, IN_RM, IN_REG, SIZED_BY_BIT_0},
    {0x88, 0x89, 0, X86_MOVE, IN_RM, IN_REG, SIZED_BY_BIT_0},
    {0x8a, 0x8b, 0, X86_MOVE, IN_REG, IN_RM, SIZED_BY_BIT_0},
    {0x8d, 0x8d, 0, X86_LEA, IN_REG, IN_RM, 0},
    {0x90, 0x90, 0, X86_NOP, IN_NONE, IN_NONE, 0},
    {0x98, 0x98, 0, X86_MOVE, IN_AX, IN_AX, 0},
    {0x99, 0x99, 0, X86_MOVE, IN_DX, IN_AX, 0},
    {0xa8, 0xa9, 0, X86_TEST, IN_AX, IN_NONE, SIZED_BY_BIT_0 | HAS_IMMEDIATE},
    {0xb0, 0xb7, 0, X86_MOVE, IN_OPCODE, IN_NONE, HAS_IMM8},
    {0xb8, 0xbf, 0, X86_MOVE, IN_OPCODE, IN_NONE, HAS_IMMEDIATE},
    {0xc0, 0xc1, 0, X86_COMPUTE, IN_RM, IN_NONE, SIZED_BY_BIT_0 | HAS_IMM8},
    {0xc3, 0xc3, 0, X86_RETURN, IN_NONE, IN_NONE, 0},
    {0xc6, 0xc7, 0x01, X86_MOVE, IN_RM, IN_NONE, SIZED_BY_BIT_0 | HAS_IMMEDIATE},
    {0xc9, 0xc9, 0, X86_NOP, IN_NONE, IN_NONE, 0},
    {0xd0, 0xd3, 0, X86_COMPUTE, IN_RM, IN_NONE, SIZED_BY_BIT_0},
    {0xd9, 0xd9, 0x01, X86_MOVE, IN_X87, IN_VECTOR_RM, VECTOR_SIZED},
    {0xd9, 0xd9, 0x0c, X86_MOVE, IN_VECTOR_RM, IN_X87, VECTOR_SIZED},
    {0xdd, 0xdd, 0x01, X86_MOVE, IN_X87, IN_VECTOR_RM, VECTOR_SIZED},
    {0xdd, 0xdd, 0x0c, X86_MOVE, IN_VECTOR_RM, IN_X87, VECTOR_SIZED},
    {0xd8, 0xdf, 0, X86_UNKNOWN, IN_NONE, IN_RM, 0},
    {0xe8, 0xe8, 0, X86_CALL, IN_NONE, IN_NONE, HAS_IMMEDIATE},
    {0xe9, 0xe9, 0, X86_JUMP, IN_NONE, IN_NONE, HAS_IMMEDIATE},
    {0xeb, 0xeb, 0, X86_JUMP, IN_NONE, IN_NONE, HAS_IMM8},
    {0xf6, 0xf7, 0x01, X86_TEST, IN_RM, IN_NONE, SIZED_BY_BIT_0 | HAS_IMMEDIATE},
    {0xf6, 0xf7, 0x0c, X86_COMPUTE, IN_RM, IN_NONE, SIZED_BY_BIT_0},
    {0xf6, 0xf7, 0, X86_COMPUTE, IN_AX, IN_RM, SIZED_BY_BIT_0},
    {0xfe, 0xff, 0x01, X86_ADD, IN_RM, IN_NONE, SIZED_BY_BIT_0},
    {0xfe, 0xff, 0x02, X86_COMPUTE, IN_RM, IN_NONE, SIZED_BY_BIT_0},
    {0xff, 0xff, 0x04, X86_CALL, IN_NONE, IN_RM, 0},
    {0xff, 0xff, 0x10, X86_JUMP, IN_NONE, IN_RM, 0},
    {0xff, 0xff, 0x40, X86_PUSH, IN_NONE, IN_RM, 0},
    {0x110, 0x110, 0, X86_MOVE, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED},
    {0x111, 0x111, 0, X86_MOVE, IN_VECTOR_RM, IN_VECTOR_REG, VECTOR_SIZED},
    {0x113, 0x113, 0, X86_MOVE, IN_VECTOR_RM, IN_VECTOR_REG, VECTOR_SIZED},
    {0x112, 0x116, 0, X86_BLEND, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED},
    {0x117, 0x117, 0, X86_MOVE, IN_VECTOR_RM, IN_VECTOR_REG, VECTOR_SIZED},
    {0x118, 0x11f, 0, X86_NOP, IN_NONE, IN_RM, 0},
    {0x128, 0x128, 0, X86_MOVE, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED},
    {0x129, 0x129, 0, X86_MOVE, IN_VECTOR_RM, IN_VECTOR_REG, VECTOR_SIZED},
    {0x12a, 0x12a, 0, X86_MOVE, IN_VECTOR_REG, IN_RM, 0},
    {0x12c, 0x12d, 0, X86_MOVE, IN_REG, IN_VECTOR_RM, VECTOR_SIZED},
    {0x12e, 0x12f, 0, X86_COMPARE, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED},
    {0x140, 0x14f, 0, X86_BLEND, IN_REG, IN_RM, READS_FLAGS},
    {0x151, 0x15f, 0, X86_COMPUTE, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED},
    {0x160, 0x162, 0, X86_BLEND, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED},
    {0x168, 0x16d, 0, X86_BLEND, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED},
    {0x16e, 0x16e, 0, X86_MOVE, IN_VECTOR_REG, IN_RM, 0},
    {0x16f, 0x16f, 0, X86_MOVE, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED},
    {0x170, 0x170, 0, X86_MOVE, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED | HAS_IMM8},
    {0x174, 0x176, 0, X86_COMPUTE, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED},
    {0x17e, 0x17e, 0, X86_MOVE, IN_RM, IN_VECTOR_REG, 0},
    {0x17f, 0x17f, 0, X86_MOVE, IN_VECTOR_RM, IN_VECTOR_REG, VECTOR_SIZED},
    {0x180, 0x18f, 0, X86_BRANCH, IN_NONE, IN_NONE, HAS_IMMEDIATE | READS_FLAGS},
    {0x190, 0x19f, 0, X86_MOVE, IN_RM, IN_NONE, BYTE_SIZED | READS_FLAGS},
    {0x1a3, 0x1a3, 0, X86_TEST, IN_RM, IN_REG, 0},
    {0x1af, 0x1af, 0, X86_COMPUTE, IN_REG, IN_RM, 0},
    {0x1b6, 0x1b6, 0, X86_MOVE, IN_REG, IN_RM, BYTE_SIZED},
    {0x1b7, 0x1b7, 0, X86_MOVE, IN_REG, IN_RM, WORD_SOURCE},
    {0x1ba, 0x1ba, 0x10, X86_TEST, IN_RM, IN_NONE, HAS_IMM8},
    {0x1be, 0x1be, 0, X86_MOVE, IN_REG, IN_RM, BYTE_SIZED},
    {0x1bf, 0x1bf, 0, X86_MOVE, IN_REG, IN_RM, WORD_SOURCE},
    {0x1c6, 0x1c6, 0, X86_BLEND, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED | HAS_IMM8},
    {0x1d6, 0x1d6, 0, X86_MOVE, IN_VECTOR_RM, IN_VECTOR_REG, VECTOR_SIZED},
    {0x1d1, 0x1fe, 0, X86_COMPUTE, IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED},
    {0x2f2, 0x2f7, 0, X86_COMPUTE, IN_REG, IN_RM, 0},
    {0x100, 0x3ff, 0, X86_UNKNOWN, IN_NONE, IN_VECTOR_RM, 0}};

/* F3 0F 7E loads a vector register, whereas 66 0F 7E stores a vector register. */
static const struct opcode_row movq_load_row = {0x17e,         0x17e,        0,           X86_MOVE,
                                                IN_VECTOR_REG, IN_VECTOR_RM, VECTOR_SIZED};

enum {
    REX_B = 1,
    REX_X = 2,
    REX_R = 4,
    REX_W = 8
};

struct decoder {
    const u8 *cursor;
    unsigned opcode;
    unsigned rex;
    int has_size_prefix;
    int repeat_prefix;
    int reg_operand; /* the reg and r/m fields of ModRM */
    int rm_operand;
};

/* Parses a little-endian signed integer of `size` bytes: 1, 2 or 4. */
LOCAL long parse_signed_integer(struct decoder *decoder, size_t size)
{
    long value = (long)(decoder->cursor[size - 1] ^ 0x80) - 0x80;
    size_t i;

    for (i = size - 1; i-- > 0;)
        value = value * 256 + decoder->cursor[i];
    decoder->cursor += size;
    return value;
}

LOCAL void parse_x86_prefixes(struct decoder *decoder)
{
    for (;; decoder->cursor++) {
        u8 byte = *decoder->cursor;

        if (byte == 0x66)
            decoder->has_size_prefix = 1;
        else if (byte == 0xf2 || byte == 0xf3)
            decoder->repeat_prefix = byte;
        else if (X86_HAS_REX && (byte & 0xf0) == 0x40)
            decoder->rex = byte;
        else if (byte != 0x2e && byte != 0x3e && byte != 0x64 && byte != 0x65 && byte != 0xf0)
            return;
    }
}

/* Parses a VEX or EVEX prefix and the opcode. The prefix encodes REX, a repeat prefix and the
   opcode map. */
LOCAL void parse_vex_opcode(struct decoder *decoder)
{
    const u8 *vex = decoder->cursor;
    size_t length = vex[0] == 0xc5 ? 2 : vex[0] == 0xc4 ? 3 : 4;
    unsigned w_pp_byte = vex[MIN_OF(length - 1, 2)];

    decoder->rex = (~(unsigned)vex[1] >> 5) & (length == 2 ? REX_R : REX_R | REX_X | REX_B);
    if (length > 2 && w_pp_byte & 0x80)
        decoder->rex |= REX_W;
    decoder->repeat_prefix = (w_pp_byte & 3) == 2 ? 0xf3 : 0;
    decoder->opcode = (length == 2 ? 1 : vex[1] & 3U) << 8 | vex[length];
    decoder->cursor += length + 1;
}

LOCAL void parse_opcode(struct decoder *decoder)
{
    const u8 *cursor = decoder->cursor;

    if (cursor[0] == 0xc4 || cursor[0] == 0xc5 || cursor[0] == 0x62) {
        parse_vex_opcode(decoder);
        return;
    }
    if (cursor[0] == 0x0f) {
        decoder->opcode = cursor[1] == 0x38 ? 0x200 : cursor[1] == 0x3a ? 0x300 : 0x100;
        decoder->cursor += decoder->opcode == 0x100 ? 1 : 2;
    }
    decoder->opcode |= *decoder->cursor++;
}

LOCAL const struct opcode_row *find_opcode_row(const struct decoder *decoder)
{
    const struct opcode_row *row;

    if (decoder->opcode == movq_load_row.first_opcode && decoder->repeat_prefix)
        return &movq_load_row;
    for (row = opcode_rows; row < opcode_rows + COUNT_OF(opcode_rows); row++)
        if (decoder->opcode >= row->first_opcode && decoder->opcode <= row->last_opcode &&
            (!row->reg_mask || row->reg_mask >> (*decoder->cursor >> 3 & 7) & 1))
            return row;
    return NULL;
}

/* Returns the register in the low 3 bits of `field`, extended by the `rex_bit` of the prefix. */
LOCAL int decode_register(const struct decoder *decoder, unsigned field, unsigned rex_bit)
{
    return (int)(field & 7) + (decoder->rex & rex_bit ? 8 : 0);
}

LOCAL void parse_modrm(struct decoder *decoder, struct x86_instruction *instruction)
{
    unsigned modrm = *decoder->cursor++;
    unsigned mode = modrm >> 6;
    int base = decode_register(decoder, modrm, REX_B);

    decoder->reg_operand = decode_register(decoder, modrm >> 3, REX_R);
    decoder->rm_operand = mode == 3 ? base : X86_MEMORY;
    if (mode == 3)
        return;
    if ((base & 7) == X86_SP) {
        unsigned sib = *decoder->cursor++;
        int index = decode_register(decoder, sib >> 3, REX_X);

        instruction->index = index == X86_SP ? X86_NONE : index;
        base = decode_register(decoder, sib, REX_B);
    }
    if (mode > 0 || (base & 7) != X86_BP)
        instruction->base = base;
    if (mode > 0 || instruction->base == X86_NONE)
        instruction->displacement = parse_signed_integer(decoder, mode == 1 ? 1 : 4);
}

LOCAL int decode_operand(const struct decoder *decoder, int encoding)
{
    switch (encoding) {
    case IN_AX:
        return X86_AX;
    case IN_DX:
        return X86_DX;
    case IN_X87:
        return X86_VECTOR;
    case IN_OPCODE:
        return decode_register(decoder, decoder->opcode, REX_B);
    case IN_REG:
        return decoder->reg_operand;
    case IN_RM:
        return decoder->rm_operand;
    case IN_VECTOR_REG:
        return X86_VECTOR + decoder->reg_operand;
    case IN_VECTOR_RM:
        return decoder->rm_operand == X86_MEMORY ? X86_MEMORY : X86_VECTOR + decoder->rm_operand;
    default:
        return X86_NONE;
    }
}

LOCAL size_t decode_operand_size(const struct decoder *decoder, unsigned flags)
{
    if (flags & BYTE_SIZED || (flags & SIZED_BY_BIT_0 && !(decoder->opcode & 1)))
        return 1;
    if (flags & (WORD_SOURCE | DWORD_SOURCE))
        return flags & WORD_SOURCE ? 2 : 4;
    if (flags & VECTOR_SIZED)
        return X86_ANY_SIZE;
    if (decoder->rex & REX_W)
        return 8;
    return decoder->has_size_prefix && decoder->opcode != 0x16e && decoder->opcode != 0x17e ? 2 : 4;
}

LOCAL void parse_immediate(struct decoder *decoder, unsigned flags,
                           struct x86_instruction *instruction)
{
    long immediate =
        parse_signed_integer(decoder, flags & HAS_IMM8 ? 1 : MIN_OF(instruction->size, 4));

    if (instruction->size == 8 && (decoder->opcode & ~7U) == 0xb8)
        decoder->cursor += 4;
    if (instruction->operation >= X86_BRANCH)
        instruction->target = decoder->cursor + immediate;
}

/* Rewrites idioms with two equal operands: `test r, r` depends on every bit of the register, and
   `xor r, r`, `sbb r, r` and the vector forms of xor depend on none. */
LOCAL void simplify_x86_idiom(struct x86_instruction *instruction, unsigned opcode)
{
    if (instruction->destination != instruction->source)
        return;
    if (instruction->operation == X86_TEST) {
        instruction->operation = X86_COMPARE;
    } else if (opcode >> 3 == 0x30 >> 3 || opcode >> 3 == 0x18 >> 3 || opcode == 0x157 ||
               opcode == 0x1ef) {
        instruction->operation = X86_MOVE;
        instruction->source = X86_NONE;
    }
}

INTERNAL void x86_decode(const u8 *pc, struct x86_instruction *instruction)
{
    struct decoder decoder;
    const struct opcode_row *row;

    memset(&decoder, 0, sizeof decoder);
    memset(instruction, 0, sizeof *instruction);
    instruction->destination = instruction->source = instruction->base = instruction->index =
        X86_NONE;
    decoder.cursor = pc;
    parse_x86_prefixes(&decoder);
    parse_opcode(&decoder);
    row = find_opcode_row(&decoder);
    if (!row)
        return;
    if (row->destination >= IN_REG || row->source >= IN_REG)
        parse_modrm(&decoder, instruction);
    instruction->operation = (enum x86_operation)row->operation;
    instruction->destination = decode_operand(&decoder, row->destination);
    instruction->source = decode_operand(&decoder, row->source);
    instruction->reads_flags = (row->flags & READS_FLAGS) != 0;
    instruction->size = decode_operand_size(&decoder, row->flags);
    if (row->flags & (HAS_IMM8 | HAS_IMMEDIATE))
        parse_immediate(&decoder, row->flags, instruction);
    instruction->next = decoder.cursor;
    simplify_x86_idiom(instruction, decoder.opcode);
}
