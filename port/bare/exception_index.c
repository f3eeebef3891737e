/* Interprets .ARM.exidx and .ARM.extab, as the Exception Handling ABI for the Arm Architecture
   defines them. It tracks only the registers that locate a frame, so it is much smaller and faster
   than libgcc's unwinder. */
#include "exception_index.h"

#if PORT_SHORT_STACKS && defined DBGMALLOC_UNWIND_TABLES

#define CANNOT_UNWIND 1
#define IS_COMPACT_MODEL(word) ((word) >> 31)
#define OPCODE_FINISH 0xb0

/* The frames that may lie below `frame->pc`: the library's function, and a wrapper. */
#define MAX_SKIPPED_FRAME_COUNT 2

enum {
    REGISTER_FRAME_POINTER = 7,
    REGISTER_LINK = 14
};

struct index_entry {
    u32 function;
    u32 content;
};

/* The linker sorts the entries by function. */
extern const struct index_entry __exidx_start[], __exidx_end[];

struct unwind_state {
    const uptr *sp;
    uptr frame_pointer;
    uptr return_address;
};

/* Opcodes are packed into words, from the most significant byte. */
struct opcode_reader {
    const u32 *word;
    unsigned position; /* in bytes from `word` */
    unsigned end;
};

/* Returns the address that the 31-bit signed offset in `*word` refers to. */
LOCAL uptr resolve_relative_address(const u32 *word)
{
    return (uptr)word + (uptr)((int)(*word << 1) >> 1);
}

/* Returns the entry of the function that holds `address`, or NULL. The last entry has no end, and
   only marks the end of the code that has tables. */
LOCAL const struct index_entry *find_index_entry(uptr address)
{
    const struct index_entry *low = __exidx_start;
    const struct index_entry *high = __exidx_end;

    while (low < high) {
        const struct index_entry *middle = low + ((uptr)high - (uptr)low) / sizeof *low / 2;

        if (resolve_relative_address(&middle->function) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low == __exidx_start || low == __exidx_end ? NULL : low - 1;
}

LOCAL void init_opcode_reader(struct opcode_reader *reader, const struct index_entry *entry)
{
    const u32 *word = IS_COMPACT_MODEL(entry->content)
                          ? &entry->content
                          : (const u32 *)resolve_relative_address(&entry->content);
    u32 extra_word_count = 0;

    reader->position = 1;
    if (!IS_COMPACT_MODEL(*word)) { /* a personality routine, with GCC's format after it */
        extra_word_count = *++word >> 24;
    } else if (*word >> 24 != 0x80) {
        extra_word_count = *word >> 16 & 0xff;
        reader->position = 2;
    }
    reader->word = word;
    reader->end = 4 * (extra_word_count + 1);
}

LOCAL unsigned read_opcode(struct opcode_reader *reader)
{
    unsigned position = reader->position++;

    if (position >= reader->end)
        return OPCODE_FINISH;
    return reader->word[position / 4] >> (24 - position % 4 * 8) & 0xff;
}

LOCAL size_t read_unsigned_leb128(struct opcode_reader *reader)
{
    size_t value = 0;
    unsigned shift = 0;
    unsigned byte;

    do {
        byte = read_opcode(reader);
        value |= (size_t)(byte & 0x7f) << shift;
        shift += 7;
    } while (byte & 0x80 && shift < 32);
    return value;
}

/* Pops the core registers whose bits are set in `mask`. */
LOCAL void pop_registers(struct unwind_state *state, unsigned mask)
{
    const uptr *sp = state->sp;

    for (; mask; mask &= mask - 1, sp++) {
        unsigned bit = mask & -mask;

        if (bit == 1U << REGISTER_FRAME_POINTER)
            state->frame_pointer = *sp;
        else if (bit >= 1U << REGISTER_LINK)
            state->return_address = *sp;
    }
    state->sp = sp;
}

/* Executes `opcode`, and reads its operands from `reader`. Returns 0 if it is not supported. */
LOCAL int execute_opcode(struct unwind_state *state, struct opcode_reader *reader, unsigned opcode)
{
    if (opcode < 0x40)
        state->sp += opcode + 1;
    else if (opcode < 0x80)
        state->sp -= (opcode & 0x3f) + 1;
    else if (opcode < 0x90)
        pop_registers(state, (opcode & 0xf) << 12 | read_opcode(reader) << 4);
    else if (opcode == 0x90 + REGISTER_FRAME_POINTER)
        state->sp = (const uptr *)state->frame_pointer;
    else if (opcode >> 4 == 0xa)
        pop_registers(state, ((2U << (opcode & 7)) - 1) << 4 | (opcode & 8) << (REGISTER_LINK - 3));
    else if (opcode == 0xb1)
        pop_registers(state, read_opcode(reader));
    else if (opcode == 0xb2)
        state->sp += 0x81 + read_unsigned_leb128(reader);
    else if (opcode == 0xc8 || opcode == 0xc9) /* these two and the next pop FPU registers */
        state->sp += 2 * ((read_opcode(reader) & 0xf) + 1);
    else if (opcode >> 3 == 0xd0 >> 3)
        state->sp += 2 * ((opcode & 7) + 1);
    else
        return opcode == 0xb4; /* which marks a return address as authenticated */
    return 1;
}

/* Unwinds the frame of the function of `entry`. Returns 0 if that gives no return address. */
LOCAL int unwind_frame(struct unwind_state *state, const struct index_entry *entry)
{
    struct opcode_reader reader;
    unsigned opcode;

    if (entry->content == CANNOT_UNWIND)
        return 0;
    init_opcode_reader(&reader, entry);
    state->return_address = 0;
    while ((opcode = read_opcode(&reader)) != OPCODE_FINISH)
        if (!execute_opcode(state, &reader, opcode))
            return 0;
    return (int)(state->return_address & 1);
}

/* Returns whether BL or BLX precedes the Thumb `address`. A kernel gives a task's entry function
   some other return address. */
LOCAL int follows_call(uptr address)
{
    const u16 *code = (const u16 *)(address - 1);

    return (code[-1] & 0xff87) == 0x4780 ||
           ((code[-2] & 0xf800) == 0xf000 && (code[-1] & 0xd000) == 0xd000);
}

INTERNAL size_t unwind_with_exception_index(const struct port_frame *frame, uptr *addresses,
                                            size_t capacity)
{
    const struct index_entry *entry = find_index_entry(frame->own_pc - 4);
    unsigned skip_count = MAX_SKIPPED_FRAME_COUNT;
    struct unwind_state state;
    size_t count = 0;

    state.sp = (const uptr *)frame->own_sp;
    state.frame_pointer = frame->own_r7;
    while (entry && count < capacity && unwind_frame(&state, entry)) {
        entry = find_index_entry(state.return_address - 3);
        if (!entry || !follows_call(state.return_address))
            break;
        if (!skip_count)
            addresses[count++] = state.return_address;
        else if (state.return_address == frame->pc)
            skip_count = 0;
        else if (!--skip_count)
            break;
    }
    return count;
}

#endif
