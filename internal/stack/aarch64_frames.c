/* Chooses the unwind rule for an AArch64 return address. Matches instructions where DWARF CFI is
   missing or misleading: in signal and makecontext() trampolines, and in code without an FDE. */
#include "unwind.h"

#if PORT_CFI && defined __aarch64__

#include <signal.h>

#define INSTRUCTION_SIZE 4
#define IS_DIRECT_CALL(instruction) ((instruction) >> 26 == 0x25)
#define IS_INDIRECT_CALL(instruction) (((instruction) & 0xfefff000) == 0xd63f0000)
#define IS_ADRP_X16(instruction) (((instruction) & 0x9f00001f) == 0x90000010)
#define BTI_C_INSTRUCTION 0xd503245f

/* The offset of a member of the interrupted context from the sp of a signal trampoline. */
#define CONTEXT_OFFSET(member) (sizeof(siginfo_t) + offsetof(ucontext_t, uc_mcontext.member))

/* Returns the instruction at `address`, or 0 if `address` is not that of an instruction of `module`. */
LOCAL u32 read_instruction(const struct port_module *module, uptr address)
{
    if (address % INSTRUCTION_SIZE || address < module->code_start || address >= module->code_end)
        return 0;
    return *(const u32 *)address;
}

/* The code is "mov x8, #SYS_rt_sigreturn; svc #0". */
INTERNAL int is_signal_trampoline(const struct port_module *module, uptr pc)
{
    return read_instruction(module, pc) == 0xd2801168 &&
           read_instruction(module, pc + INSTRUCTION_SIZE) == 0xd4000001;
}

/* Returns whether `pc` is the start of a function and follows no call, like the return address that
   makecontext() gives a coroutine. */
LOCAL int is_context_trampoline(const struct port_module *module, uptr pc)
{
    u32 previous = read_instruction(module, pc - INSTRUCTION_SIZE);
    struct dwarf_fde fde;

    return !IS_DIRECT_CALL(previous) && !IS_INDIRECT_CALL(previous) &&
           dwarf_find_fde(module, pc, &fde) && fde.code_start == pc;
}

INTERNAL void find_unwind_rule(const struct port_module *module, uptr pc, struct unwind_rule *rule)
{
    struct dwarf_fde fde;

    memset(rule, 0, sizeof *rule);
    if (is_signal_trampoline(module, pc)) {
        rule->kind = RULE_SIGNAL;
        rule->is_cfa_indirect = 1;
        rule->link_offset = (int)CONTEXT_OFFSET(regs[30]);
        set_rule_offsets(rule, BASE_SP, CONTEXT_OFFSET(sp), CONTEXT_OFFSET(pc),
                         CONTEXT_OFFSET(regs[29]));
    } else if (is_context_trampoline(module, pc)) {
        rule->function = pc;
    } else if (dwarf_find_fde(module, pc - 1, &fde)) {
        dwarf_compute_rule(&fde, pc - 1, rule);
    } else if (pc % INSTRUCTION_SIZE) {
        /* A signal interrupted the frame, which may be a leaf or a PLT stub without a frame record. */
        rule->kind = RULE_FRAME_POINTER;
        rule->cfa.base = BASE_SP;
        rule->saved[REGISTER_PC].base = BASE_LINK;
    } else {
        rule->kind = RULE_FRAME_POINTER;
        set_rule_offsets(rule, BASE_FP, 2 * sizeof(uptr), sizeof(uptr), 0);
    }
}

INTERNAL uptr find_callee(const struct port_module *module, uptr pc)
{
    u32 call = read_instruction(module, pc - INSTRUCTION_SIZE);
    uptr displacement = (uptr)((call & 0x3ffffff) ^ 0x2000000) - 0x2000000;
    uptr target = pc - INSTRUCTION_SIZE + displacement * INSTRUCTION_SIZE;
    u32 first = IS_DIRECT_CALL(call) ? read_instruction(module, target) : 0;

    if (first == BTI_C_INSTRUCTION)
        first = read_instruction(module, target + INSTRUCTION_SIZE);
    /* A PLT stub or a linker's veneer, which leads to other code, starts by loading x16. */
    return first && !IS_ADRP_X16(first) ? target : 0;
}

/* A frame record can be anywhere in its frame, so the CFA of a RULE_FRAME_POINTER is only a lower
   bound on the caller's sp. The caller's own frame record then locates its CFA. */
INTERNAL DBG_NOINLINE const struct unwind_rule *rebase_rule_on_fp(const struct unwind_rule *rule,
                                                                  struct unwind_rule *copy)
{
    if (rule->cfa.base != BASE_SP)
        return rule;
    *copy = *rule;
    copy->cfa.base = BASE_FP;
    copy->cfa.offset = -rule->saved[REGISTER_FP].offset;
    if (rule->saved[REGISTER_FP].base != BASE_CFA)
        copy->kind = RULE_OUTERMOST;
    return copy;
}

#endif
