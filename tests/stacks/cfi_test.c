/*
 * Tests the CFI interpreter on byte sequences, and the FDE search on the assembler's own output.
 *
 * @flags -std=c23 -UDBGMALLOC_COMPILER_UNWINDER -Wl,--eh-frame-hdr
 * @needs c23 x86_64
 */
#include "internal/stack/dwarf/cfi.c"
#include "internal/stack/dwarf/eh_frame.c"
#include "internal/stack/dwarf/reader.c"

#include "../harness/suite.h"

#include <link.h>

constexpr uptr CODE_START = 0x1000;

/* DWARF register numbers. */
enum : u8 {
    RAX = 0,
    RBX = 3,
    RBP = 6,
    RSP = 7,
    RIP = 16
};

#define READER(...) make_reader((const u8[]){__VA_ARGS__}, sizeof((const u8[]){__VA_ARGS__}))

#define ASSERT_ADDRESS(address, expected_base, expected_offset)                                    \
    do {                                                                                           \
        ck_assert_int_eq((address).base, expected_base);                                           \
        ck_assert_int_eq((address).offset, expected_offset);                                       \
    } while (0)

static struct dwarf_reader make_reader(const u8 *bytes, size_t size)
{
    return (struct dwarf_reader){bytes, bytes + size};
}

/* Returns the rule at `code_offset` in a function that has `instructions` and the usual CIE. */
static struct unwind_rule compute_rule(struct dwarf_reader instructions, uptr code_offset)
{
    struct dwarf_fde fde = {
        .code_start = CODE_START,
        .code_alignment = 1,
        .data_alignment = -8,
        .initial_instructions = READER(DW_CFA_def_cfa, RSP, 8, DW_CFA_offset | RIP, 1),
        .instructions = instructions,
    };
    struct unwind_rule rule;

    dwarf_compute_rule(&fde, CODE_START + code_offset, &rule);
    ck_assert_uint_eq(rule.function, CODE_START);
    return rule;
}

START_TEST(test_reader_decodes_leb128_and_stops_at_end)
{
    struct dwarf_reader reader = READER(0xb9, 0x64, 0xff, 0x7e, 0xff, 0x00, 0x34, 0x12);

    ck_assert_uint_eq(dwarf_read_uleb128(&reader), 12857);
    ck_assert_int_eq(dwarf_read_sleb128(&reader), -129);
    ck_assert_int_eq(dwarf_read_sleb128(&reader), 127);
    ck_assert_uint_eq(dwarf_read_fixed(&reader, 4), 0x1234);
    ck_assert_uint_eq(dwarf_read_uleb128(&reader), 0);
    ck_assert_ptr_eq(reader.position, reader.end);
}
END_TEST

START_TEST(test_each_prologue_instruction_has_its_own_rule)
{
    struct dwarf_reader prologue =
        READER(DW_CFA_advance_loc | 1, DW_CFA_def_cfa_offset, 16, DW_CFA_offset | RBP, 2,
               DW_CFA_advance_loc | 3, DW_CFA_def_cfa_register, RBP, DW_CFA_nop);
    struct unwind_rule rule = compute_rule(prologue, 0);

    ck_assert_int_eq(rule.kind, RULE_KNOWN);
    ASSERT_ADDRESS(rule.cfa, BASE_SP, 8);
    ASSERT_ADDRESS(rule.saved[REGISTER_PC], BASE_CFA, -8);
    ck_assert_int_eq(rule.saved[REGISTER_FP].base, BASE_NONE);
    rule = compute_rule(prologue, 3);
    ASSERT_ADDRESS(rule.cfa, BASE_SP, 16);
    ASSERT_ADDRESS(rule.saved[REGISTER_FP], BASE_CFA, -16);
    ASSERT_ADDRESS(compute_rule(prologue, 4).cfa, BASE_FP, 16);
}
END_TEST

START_TEST(test_advances_of_each_width_accumulate)
{
    struct dwarf_reader instructions =
        READER(DW_CFA_advance_loc1, 0x01, DW_CFA_advance_loc2, 0, 0x02, DW_CFA_advance_loc4, 0, 0,
               0x03, 0, DW_CFA_def_cfa_offset, 32);

    ASSERT_ADDRESS(compute_rule(instructions, 0x30200).cfa, BASE_SP, 8);
    ASSERT_ADDRESS(compute_rule(instructions, 0x30201).cfa, BASE_SP, 32);
}
END_TEST

START_TEST(test_restore_state_undoes_an_epilogue)
{
    struct dwarf_reader instructions =
        READER(DW_CFA_def_cfa_offset, 16, DW_CFA_offset | RBX, 2, DW_CFA_advance_loc | 1,
               DW_CFA_remember_state, DW_CFA_def_cfa_offset, 8, DW_CFA_restore | RBX,
               DW_CFA_advance_loc | 1, DW_CFA_restore_state);
    struct unwind_rule rule = compute_rule(instructions, 1);

    ASSERT_ADDRESS(rule.cfa, BASE_SP, 8);
    ck_assert_int_eq(rule.saved[REGISTER_OTHERS].base, BASE_NONE);
    rule = compute_rule(instructions, 2);
    ASSERT_ADDRESS(rule.cfa, BASE_SP, 16);
    ASSERT_ADDRESS(rule.saved[REGISTER_OTHERS], BASE_CFA, -16);
}
END_TEST

START_TEST(test_restore_uses_the_cie_rule)
{
    struct dwarf_reader instructions = READER(DW_CFA_offset_extended_sf, RIP, 0x7e,
                                              DW_CFA_advance_loc | 1, DW_CFA_restore_extended, RIP);

    ASSERT_ADDRESS(compute_rule(instructions, 0).saved[REGISTER_PC], BASE_CFA, 16);
    ASSERT_ADDRESS(compute_rule(instructions, 1).saved[REGISTER_PC], BASE_CFA, -8);
}
END_TEST

START_TEST(test_realigned_frame_has_indirect_cfa)
{
    struct unwind_rule rule =
        compute_rule(READER(DW_CFA_expression, RBP, 2, DW_OP_breg0 + RBP, 0,
                            DW_CFA_def_cfa_expression, 3, DW_OP_breg0 + RBP, 0x78, DW_OP_deref),
                     0);

    ck_assert(rule.is_cfa_indirect);
    ASSERT_ADDRESS(rule.cfa, BASE_FP, -8);
    ASSERT_ADDRESS(rule.saved[REGISTER_FP], BASE_FP, 0);
}
END_TEST

START_TEST(test_irrelevant_instructions_consume_their_operands)
{
    struct unwind_rule rule =
        compute_rule(READER(DW_CFA_GNU_args_size, 0x3f, DW_CFA_offset | RAX, 0x3f, DW_CFA_register,
                            RAX, 0x3f, DW_CFA_same_value, RBX, DW_CFA_def_cfa_offset, 24),
                     0);

    ASSERT_ADDRESS(rule.cfa, BASE_SP, 24);
}
END_TEST

START_TEST(test_unsupported_cfi_ends_the_stack)
{
    const struct dwarf_reader programs[] = {
        READER(DW_CFA_undefined, RIP),
        READER(DW_CFA_def_cfa_register, RAX),
        READER(DW_CFA_def_cfa_expression, 4, DW_OP_breg0 + RSP, 8, DW_OP_breg0 + RIP, 0),
        READER(DW_CFA_def_cfa_expression, 0x7f), /* truncated */
        READER(DW_CFA_restore_state),
        READER(DW_CFA_remember_state, DW_CFA_remember_state, DW_CFA_remember_state,
               DW_CFA_remember_state),
        READER(0x3f), /* DW_CFA_hi_user */
    };

    for (size_t i = 0; i < COUNT_OF(programs); i++)
        ck_assert_msg(compute_rule(programs[i], 0).kind == RULE_OUTERMOST, "program %zu", i);
}
END_TEST

/* The last instruction has no FDE. */
extern const char assembled_function[];
__asm__(".pushsection .text\n"
        "assembled_function:\n"
        ".cfi_startproc\n"
        ".cfi_signal_frame\n"
        "nop\n"
        ".cfi_def_cfa_offset 1000\n"
        "nop\n"
        ".cfi_endproc\n"
        "nop\n"
        ".popsection");

static int find_eh_frame_hdr(struct dl_phdr_info *info, size_t, void *address)
{
    for (size_t i = 0; i < info->dlpi_phnum; i++)
        if (info->dlpi_phdr[i].p_type == PT_GNU_EH_FRAME)
            *(uptr *)address = info->dlpi_addr + info->dlpi_phdr[i].p_vaddr;
    return 1;
}

START_TEST(test_index_search_finds_assembled_fde)
{
    struct port_module module = {.end = DBG_SIZE_MAX};
    uptr function = (uptr)assembled_function;
    struct dwarf_fde fde;
    struct unwind_rule rule;

    dl_iterate_phdr(find_eh_frame_hdr, &module.eh_frame_hdr);
    ck_assert(dwarf_find_fde(&module, function + 1, &fde));
    ck_assert_uint_eq(fde.code_start, function);
    ck_assert_uint_eq(fde.code_size, 2);
    dwarf_compute_rule(&fde, function + 1, &rule);
    ck_assert_int_eq(rule.kind, RULE_SIGNAL);
    ASSERT_ADDRESS(rule.cfa, BASE_SP, 1000);
    ck_assert(!dwarf_find_fde(&module, function + 2, &fde));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("CFI");
    TCase *tests = tcase_create("all");

    tcase_add_test(tests, test_reader_decodes_leb128_and_stops_at_end);
    tcase_add_test(tests, test_each_prologue_instruction_has_its_own_rule);
    tcase_add_test(tests, test_advances_of_each_width_accumulate);
    tcase_add_test(tests, test_restore_state_undoes_an_epilogue);
    tcase_add_test(tests, test_restore_uses_the_cie_rule);
    tcase_add_test(tests, test_realigned_frame_has_indirect_cfa);
    tcase_add_test(tests, test_irrelevant_instructions_consume_their_operands);
    tcase_add_test(tests, test_unsupported_cfi_ends_the_stack);
    tcase_add_test(tests, test_index_search_finds_assembled_fde);
    suite_add_tcase(suite, tests);
    return suite;
}
