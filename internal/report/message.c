/* Prints the messages that all formats share. finding.h lists the directives of a message. */
#include "report.h"
#include "../../port/frame.h"

INTERNAL const char *get_family_name(const struct block *block)
{
    static const char names[] = "malloc\0new\0new[]\0a pool"
#ifdef DBGMALLOC_AMIGA
                                "\0AllocMem\0AllocVec\0AllocPooled\0Allocate"
#endif
        ;

    if (BLOCK_IS_HANDLE(block))
        return ((const struct handle_metadata *)block->metadata)->creator;
    return get_packed_string(names, block->metadata->family);
}

/* Returns whether `number` takes the article "an": its name starts with "eight" or "eleven". */
LOCAL int starts_with_vowel_sound(size_t number)
{
    while (number >= 1000)
        number /= 1000;
    return number == 8 || number == 11 || number == 18 || number / 10 == 8 || number / 100 == 8;
}

INTERNAL void message_print_block(const struct block *block)
{
    const char *article = starts_with_vowel_sound(block->size) ? "an" : "a";

    print_format("%s %u-byte block", block->metadata->state == BLOCK_LIVE ? article : "a freed",
                 block->size);
}

INTERNAL void message_print_position(const struct block *block, const u8 *address)
{
    if (address < block->user_begin)
        print_format(address + 1 == block->user_begin ? "just before" : "%l before",
                     (size_t)(block->user_begin - address));
    else if (address < BLOCK_END(block))
        print_format("at offset %u of", (size_t)(address - block->user_begin));
    else
        print_format(address == BLOCK_END(block) ? "just past the end of" : "%l past the end of",
                     (size_t)(address - BLOCK_END(block)));
}

/* Expands %o. */
LOCAL void print_offset_range(const struct finding *finding)
{
    size_t first_offset = (size_t)(finding->address - finding->block->user_begin);

    print_format(finding->length > 1 ? "offsets %u to %u" : "offset %u", first_offset,
                 first_offset + finding->length - 1);
}

LOCAL void expand_message_directive(const struct finding *finding, int directive)
{
    if (directive == 'l')
        print_format("%l", finding->length);
    else if (directive == 'a')
        print_format("%p", (const void *)finding->address);
    else if (directive == 'n')
        print_format("%u", finding->number);
    else if (directive == 'f')
        print_format("%s", finding->function ? finding->function : "a call");
#if PORT_PAGED
    else if (directive == 'd')
        print_format("%s", finding->module);
#endif
    else if (!finding->block)
        print_char('?');
    else if (directive == 'b')
        message_print_block(finding->block);
    else if (directive == 'w')
        message_print_position(finding->block, finding->address);
    else if (directive == 'o')
        print_offset_range(finding);
    else
        print_format("%s", get_family_name(finding->block));
}

LOCAL DBG_NOINLINE void print_leak_amount(size_t byte_count, size_t block_count, int is_leaked)
{
    print_format("%l in %k %s", byte_count, block_count, is_leaked ? "leaked" : "still reachable");
}

/* Without PORT_LEAK_SCAN there is no pointer scan, so every unfreed block is a direct leak. */
LOCAL void print_leak_message(const struct leak *leak, enum finding_kind kind)
{
    print_leak_amount(leak->bytes, leak->blocks, !PORT_LEAK_SCAN || kind == KIND_LEAK);
    if (PORT_LEAK_SCAN && leak->indirect_blocks)
        print_format(", %l in %k of them indirectly", leak->indirect_bytes, leak->indirect_blocks);
}

INTERNAL void message_print_finding(const struct finding *finding)
{
    const char *cursor;

    if (finding->leak) {
        print_leak_message(finding->leak, finding->kind);
        if (BLOCK_IS_HANDLE(finding->block))
            print_format(", from %s", get_family_name(finding->block));
        return;
    }
    if (!finding->message) {
        report_hooks.print_message(finding);
        return;
    }
    for (cursor = finding->message; *cursor; cursor++) {
        if (*cursor == '%')
            expand_message_directive(finding, *++cursor);
        else
            print_escaped(cursor, 1);
    }
}

INTERNAL void message_print_leak_totals(const struct leak_totals *totals)
{
    print_leak_amount(totals->leaked_bytes, totals->leaked_blocks, 1);
    if (PORT_LEAK_SCAN && totals->reachable_blocks) {
        print_format("; ");
        print_leak_amount(totals->reachable_bytes, totals->reachable_blocks, 0);
    }
}
