/*
 * Prints the bytes around a fault. Each row starts with its offset in the block:
 *
 *      0  68 65 6c 6c 6f 20 77 6f 72 6c 00 d5 e3 b7 c9 ad  hello worl......
 *                                       ^^
 */
#include "report.h"

#define DUMP_ROW_SIZE ((size_t)16)
#define MAX_DUMP_SIZE (4 * DUMP_ROW_SIZE)
#define DUMP_OFFSET_WIDTH 11 /* fits any offset below 10^9 */
#define DUMP_BYTE_WIDTH 3    /* a space and two digits */

LOCAL int is_slot_readable(const struct block *block)
{
    return !BLOCK_IS_PROTECTED(block) &&
           (block->metadata->state == BLOCK_LIVE || block->metadata->state == BLOCK_FREED);
}

/* Returns the index of `address` in its row. Rows are aligned to the start of `block`. */
LOCAL size_t get_dump_column(const struct block *block, const u8 *address)
{
    return ((uptr)address - (uptr)block->user_begin) % DUMP_ROW_SIZE;
}

/* The range starts one row before the first faulty byte, and extends at least half a row past the
   last, as far as MAX_DUMP_SIZE and the slot allow. */
INTERNAL int hex_dump_select_range(const struct finding *finding, const u8 **start, const u8 **end)
{
    const struct block *block = finding->block;
    size_t size_before, size_after, total_size;
    const u8 *fault;

    if (!block || !finding->address || get_kind_level(finding->kind) != LEVEL_ERROR ||
        !is_slot_readable(block) || (block->metadata->state != BLOCK_LIVE && !finding->length))
        return 0;
    fault = MIN_OF(MAX_OF(finding->address, block->slot), SLOT_END(block));
    size_before = DUMP_ROW_SIZE + get_dump_column(block, fault);
    total_size = size_before + MIN_OF(finding->length, MAX_DUMP_SIZE) + DUMP_ROW_SIZE / 2;
    size_after = MIN_OF(ROUND_UP(total_size, DUMP_ROW_SIZE), MAX_DUMP_SIZE) - size_before;
    *start = fault - MIN_OF(size_before, (size_t)(fault - block->slot));
    *end = fault + MIN_OF(size_after, (size_t)(SLOT_END(block) - fault));
    return *start < *end;
}

LOCAL void print_spaces(size_t count)
{
    while (count--)
        print_char(' ');
}

/* Prints the signed offset of `row_start` from `user_begin`, right-aligned. */
LOCAL void print_row_offset(uptr row_start, uptr user_begin)
{
    size_t distance = row_start < user_begin ? user_begin - row_start : row_start - user_begin;
    size_t padding = DUMP_OFFSET_WIDTH - 2;
    size_t quotient;

    for (quotient = distance; quotient >= 10 && padding > 1; quotient /= 10)
        padding--;
    print_spaces(padding);
    print_format(row_start < user_begin ? "-%u " : " %u ", distance);
}

/* Prints `count` bytes in hexadecimal and as ASCII, starting at `column` of the row. */
LOCAL void print_row_bytes(const u8 *bytes, size_t column, size_t count)
{
    size_t index;

    print_spaces(DUMP_BYTE_WIDTH * column);
    for (index = 0; index < count; index++) {
        print_char(' ');
        print_number(bytes[index], 16, 2);
    }
    print_spaces(DUMP_BYTE_WIDTH * (DUMP_ROW_SIZE - column - count) + 2 + column);
    for (index = 0; index < count; index++)
        print_char(bytes[index] >= ' ' && bytes[index] < 0x7f ? bytes[index] : '.');
    print_char('\n');
}

/* Prints a line that underlines the faulty bytes among `count` bytes, if any is faulty. `indent` is
   the number of characters before the first of the `count` bytes. */
LOCAL void print_row_markers(const struct finding *finding, const u8 *bytes, size_t indent,
                             size_t count)
{
    int has_marker = 0;

    for (; count--; bytes++, indent += DUMP_BYTE_WIDTH) {
        if ((uptr)bytes - (uptr)finding->address < MAX_OF(finding->length, 1)) {
            print_spaces(has_marker ? 0 : indent);
            print_format(" ^^");
            has_marker = 1;
        }
    }
    if (has_marker)
        print_char('\n');
}

INTERNAL void hex_dump_print_finding(const struct finding *finding)
{
    const u8 *start, *end;

    if (!hex_dump_select_range(finding, &start, &end))
        return;
    while (start < end) {
        size_t column = get_dump_column(finding->block, start);
        size_t count = MIN_OF(DUMP_ROW_SIZE - column, (size_t)(end - start));

        print_row_offset((uptr)start - column, (uptr)finding->block->user_begin);
        print_row_bytes(start, column, count);
        print_row_markers(finding, start, DUMP_OFFSET_WIDTH + 1 + DUMP_BYTE_WIDTH * column, count);
        start += count;
    }
}
