/* Decodes calls and variadic arguments, by the System V ABI for x86-64 and by AAPCS64. */
#include "../uninit.h"
#include "../unwind.h"

#if PORT_UNINIT

/* A variadic function that saves every argument register has the longest prologue. */
#define MAX_PROLOGUE_SIZE 320

#define VECTOR_REGISTER_SIZE 16

#ifdef __x86_64__

LOCAL const u8 *skip_endbr64(const u8 *code)
{
    return memcmp(code, "\xf3\x0f\x1e\xfa", 4) == 0 ? code + 4 : code;
}

/* Returns `end` plus the 32-bit displacement that precedes `end`. */
LOCAL const u8 *add_displacement(const u8 *end)
{
    return end + (int)*(const vector4 *)(const void *)(end - 4);
}

/* The opcode can also be the end of an earlier instruction, and the target is then unreadable. */
INTERNAL const u8 *port_get_call_target(const u8 *return_address)
{
    const u8 *target = add_displacement(return_address);
    const u8 *jump;

    if (return_address[-5] != 0xe8 || !port_is_readable((uptr)target))
        return NULL;
    jump = skip_endbr64(target);
    jump += *jump == 0xf2; /* the BND prefix */
    return jump[0] == 0xff && jump[1] == 0x25
               ? *(const u8 *const *)(const void *)add_displacement(jump + 6)
               : target;
}

/* Searches backwards for `push %rbp; mov %rsp, %rbp`. */
INTERNAL int port_is_in_prologue(const u8 *entry, const u8 *pc)
{
    if ((uptr)pc - (uptr)entry > MAX_PROLOGUE_SIZE)
        return 0;
    while (pc > entry && memcmp(pc, "\x55\x48\x89\xe5", 4) != 0)
        pc--;
    return pc == skip_endbr64(entry);
}

INTERNAL void port_init_argument_cursor(struct argument_cursor *cursor, va_list arguments)
{
    const u8 *registers = arguments->reg_save_area;

    cursor->integer = registers + arguments->gp_offset;
    cursor->integer_end = registers + 6 * sizeof(uptr);
    cursor->vector = registers + arguments->fp_offset;
    cursor->vector_end = cursor->integer_end + 8 * VECTOR_REGISTER_SIZE;
    cursor->stack = arguments->overflow_arg_area;
    cursor->consumed_count = arguments->gp_offset / sizeof(uptr);
}

#define MAX_VECTOR_ARGUMENT_SIZE sizeof(double)

#else

#define INSTRUCTIONS(code) ((const aliasing_u32 *)(const void *)(code))

/* Returns the low `width` bits of `field`, sign-extended. */
LOCAL ptrdiff_t extend_sign(size_t field, unsigned width)
{
    return (ptrdiff_t)(field << (64 - width)) >> (64 - width);
}

INTERNAL const u8 *port_get_call_target(const u8 *return_address)
{
    /* The high bits may hold a pointer authentication code. */
    const aliasing_u32 *code = INSTRUCTIONS((uptr)return_address & DBG_SIZE_MAX >> 16) - 1;
    const aliasing_u32 *stub;
    uptr page;

    if (*code >> 26 != 0x25) /* bl */
        return NULL;
    code += extend_sign(*code, 26);
    stub = code + (*code == 0xd503245f); /* bti c */
    /* A PLT entry starts with `adrp x16, page; ldr x17, [x16, offset]`. */
    if ((stub[0] & 0x9f00001f) != 0x90000010 || (stub[1] & 0xffc003ff) != 0xf9400211)
        return (const u8 *)code;
    page = ((uptr)stub >> 12) + (uptr)extend_sign((stub[0] >> 5 << 2) | (stub[0] >> 29 & 3), 21);
    return ((const u8 *const *)(page << 12))[stub[1] >> 10 & 0xfff];
}

/* A function that precedes the function of `pc` ends with b, br or ret. */
INTERNAL int port_is_in_prologue(const u8 *entry, const u8 *pc)
{
    const aliasing_u32 *code = INSTRUCTIONS(entry);

    if ((uptr)pc - (uptr)entry > MAX_PROLOGUE_SIZE)
        return 0;
    while (code < INSTRUCTIONS(pc) && *code >> 26 != 0x05 && *code >> 24 != 0xd6)
        code++;
    return code == INSTRUCTIONS(pc);
}

INTERNAL void port_init_argument_cursor(struct argument_cursor *cursor, va_list arguments)
{
    cursor->integer_end = arguments.__gr_top;
    cursor->integer = cursor->integer_end + arguments.__gr_offs;
    cursor->vector_end = arguments.__vr_top;
    cursor->vector = cursor->vector_end + arguments.__vr_offs;
    cursor->stack = arguments.__stack;
    cursor->consumed_count = (size_t)(8 + arguments.__gr_offs / 8);
}

#define MAX_VECTOR_ARGUMENT_SIZE sizeof(long double)

#endif

INTERNAL const u8 *port_get_next_argument(struct argument_cursor *cursor, size_t size,
                                          int is_floating)
{
    size_t slot_size = ROUND_UP(size, sizeof(uptr));

    if (!is_floating && cursor->integer < cursor->integer_end)
        return (cursor->integer += sizeof(uptr)) - sizeof(uptr);
    if (is_floating && size <= MAX_VECTOR_ARGUMENT_SIZE && cursor->vector < cursor->vector_end)
        return (cursor->vector += VECTOR_REGISTER_SIZE) - VECTOR_REGISTER_SIZE;
    cursor->stack = (const u8 *)ROUND_UP((uptr)cursor->stack, slot_size) + slot_size;
    return cursor->stack - slot_size;
}

#endif
