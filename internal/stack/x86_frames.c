/* Chooses the unwind rule for an x86 return address. Matches opcodes where DWARF CFI is missing or
   misleading: in signal trampolines, in makecontext() trampolines, and in code without an FDE. */
#include "unwind.h"

#if PORT_CFI && !defined __aarch64__

#include "../../port/linux/linux.h"

#include <signal.h>

#define DIRECT_CALL_OPCODE 0xe8
#define DIRECT_CALL_SIZE 5
#define MAX_INDIRECT_CALL_SIZE 7

#define GREGS_OFFSET offsetof(ucontext_t, uc_mcontext.gregs)

/* The code that a signal handler returns to. musl and some kernels have no FDE for that code. */
static const struct {
    char code[10];
    size_t code_size;
    size_t gregs_offset; /* of the interrupted registers, from sp */
} signal_trampolines[] = {
#ifdef __x86_64__
    {"\x48\xc7\xc0\x0f\0\0\0\x0f\x05", 9, GREGS_OFFSET}
#else
    {"\xb8\xad\0\0\0\xcd\x80", 7, 3 * sizeof(uptr) + sizeof(siginfo_t) + GREGS_OFFSET},
    {"\x58\xb8\x77\0\0\0\xcd\x80", 8, sizeof(uptr)}
#endif
};

/* Sets `rule` and returns 1 if a signal trampoline starts at `pc`. Otherwise returns 0. */
LOCAL int match_signal_trampoline(const struct port_module *module, uptr pc,
                                  struct unwind_rule *rule)
{
    size_t i;

    for (i = 0; i < COUNT_OF(signal_trampolines); i++) {
        size_t code_size = signal_trampolines[i].code_size;
        size_t gregs_offset = signal_trampolines[i].gregs_offset;

        if (module->code_end - pc < code_size ||
            memcmp((const void *)pc, signal_trampolines[i].code, code_size) != 0)
            continue;
        rule->kind = RULE_SIGNAL;
        rule->is_cfa_indirect = 1;
        set_rule_offsets(rule, BASE_SP, gregs_offset + KERNEL_SP * sizeof(greg_t),
                         gregs_offset + KERNEL_PC * sizeof(greg_t),
                         gregs_offset + KERNEL_FP * sizeof(greg_t));
        return 1;
    }
    return 0;
}

/* Returns the target of the direct call that ends at `pc`, or 0 if there is no such call. */
LOCAL uptr get_direct_call_target(const struct port_module *module, uptr pc)
{
    const u8 *code = (const u8 *)pc;
    int displacement;

    if (pc - module->code_start < DIRECT_CALL_SIZE || code[-DIRECT_CALL_SIZE] != DIRECT_CALL_OPCODE)
        return 0;
    memcpy(&displacement, code - sizeof displacement, sizeof displacement);
    return pc + (uptr)displacement;
}

/* Returns whether a call instruction may end at `pc`. An indirect call has the opcode 0xff, and a
   ModRM byte whose reg field is 2. */
LOCAL int is_after_call(const struct port_module *module, uptr pc)
{
    const u8 *code = (const u8 *)pc;
    int size;

    for (size = 2; size <= MAX_INDIRECT_CALL_SIZE && pc - module->code_start >= (uptr)size; size++)
        if (code[-size] == 0xff && (code[1 - size] & 0x38) == 0x10)
            return 1;
    return get_direct_call_target(module, pc) != 0;
}

/* Returns whether `pc` is the start of a function and follows no call, like the return address that
   makecontext() gives a coroutine. */
LOCAL int is_context_trampoline(const struct port_module *module, uptr pc)
{
    struct dwarf_fde fde;

    return !is_after_call(module, pc) && dwarf_find_fde(module, pc, &fde) && fde.code_start == pc &&
           !fde.is_signal_frame;
}

INTERNAL void find_unwind_rule(const struct port_module *module, uptr pc, struct unwind_rule *rule)
{
    struct dwarf_fde fde;

    memset(rule, 0, sizeof *rule);
    if (match_signal_trampoline(module, pc, rule))
        return;
    if (is_context_trampoline(module, pc)) {
        rule->function = pc;
    } else if (dwarf_find_fde(module, pc - 1, &fde)) {
        dwarf_compute_rule(&fde, pc - 1, rule);
    } else {
        rule->kind = RULE_FRAME_POINTER;
        set_rule_offsets(rule, BASE_FP, 2 * sizeof(uptr), sizeof(uptr), 0);
    }
}

INTERNAL uptr find_callee(const struct port_module *module, uptr pc)
{
    uptr target = get_direct_call_target(module, pc);
    const u8 *code = (const u8 *)target;

    if (!code || target < module->code_start || target > module->code_end - 8)
        return 0;
    if (!memcmp(code, "\xf3\x0f\x1e", 3)) /* endbr32 or endbr64 */
        code += 4;
    code += code[0] == 0xf2; /* the bnd prefix */
    /* A PLT stub, which leads to another module, starts with an indirect jump. */
    return code[0] == 0xff && (code[1] == 0x25 || code[1] == 0xa3) ? 0 : target;
}

#endif
