/*
 * An inline check reads the shadow of any address, but only the RAM has one. For flash and for
 * peripherals the read goes to an address that is usually unmapped. Skipping that read is safe: any
 * value that its register holds at most calls a hook, which ignores addresses outside the RAM.
 */
#include "../optional.h"

#include "../../dbgmalloc.h"

#if PORT_RAM_SHADOW

/* Returns the size of the instruction at `code` if it loads a byte or a halfword, or else 0. */
LOCAL unsigned get_narrow_load_size(const u16 *code)
{
    unsigned first = code[0];

#if defined __thumb__
    if (first >> 11 == 0x0f || first >> 11 == 0x11 ||
        (first >= 0x5600 && first < 0x6000 && first >> 9 != 0x2c))
        return 2; /* LDRB and LDRH with an offset; LDRSB, LDRH, LDRB and LDRSH with an index */
    return (first & 0xfe50) == 0xf810 ? 4 : 0;
#elif defined __riscv
    if ((first & 0xfc03) == 0x8000 || (first & 0xfc03) == 0x8400)
        return 2;                              /* C.LBU, C.LH and C.LHU */
    return (first & 0x207f) == 0x0003 ? 4 : 0; /* LB, LH, LBU and LHU */
#else
    return (void)first, 0;
#endif
}

PUBLIC int dbgmalloc_skip_shadow_load(unsigned long *pc, unsigned long fault_address)
{
    unsigned size;

    if (fault_address - PORT_SHADOW_OFFSET > DBG_SIZE_MAX / 8 || fault_address == *pc)
        return 0;
    size = get_narrow_load_size((const u16 *)*pc);
    *pc += size;
    return size != 0;
}

#endif
