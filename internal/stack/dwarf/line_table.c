/*
 * Finds the code for which addr2line can name the wrong file. A sequence of a line table starts in
 * file 1. DWARF 5 added a file 0, and some versions of binutils, such as 2.40, start there instead.
 * They are then wrong until the sequence first sets its file.
 */
#include "dwarf.h"

enum {
    DW_LNS_extended_op = 0,
    DW_LNS_advance_pc = 2,
    DW_LNS_set_file = 4,
    DW_LNS_const_add_pc = 8,
    DW_LNS_fixed_advance_pc = 9,
    DW_LNS_copy = 1,
    DW_LNE_end_sequence = 1,
    DW_LNE_set_address = 2,
    DW_LNCT_path = 1,
    DW_LNCT_directory_index = 2,
    DW_FORM_data2 = 0x05,
    DW_FORM_string = 0x08,
    DW_FORM_data1 = 0x0b,
    DW_FORM_udata = 0x0f,
    DW_FORM_data16 = 0x1e,
    DW_FORM_line_strp = 0x1f
};

struct line_unit {
    struct dwarf_reader strings; /* .debug_line_str */
    struct dwarf_reader header;  /* the unread part */
    struct dwarf_reader program;
    size_t offset_size;
    uptr instruction_size;
    uptr line_range;
    uptr opcode_base;
    const u8 *argument_counts; /* of the standard opcodes, from 1 */
};

/* An entry of the directory table or of the file table. */
struct path_entry {
    const char *path; /* NULL if the entry is missing or has an unsupported form */
    uptr directory_index;
};

/* Consumes a NUL-terminated string. Returns NULL if it has no terminator. */
LOCAL const char *read_dwarf_string(struct dwarf_reader *reader)
{
    const u8 *start = reader->position;
    const u8 *terminator = memchr(start, 0, (size_t)(reader->end - start));

    reader->position = terminator ? terminator + 1 : reader->end;
    return terminator ? (const char *)start : NULL;
}

/* Consumes a value of `form` from the header of `unit`, and stores it in `*entry` if `content` names
   a member. An unsupported `form` consumes the whole header. */
LOCAL void read_path_field(struct line_unit *unit, uptr content, uptr form,
                           struct path_entry *entry)
{
    struct dwarf_reader strings = unit->strings;
    const char *text = NULL;
    uptr number = 0;

    if (form == DW_FORM_line_strp) {
        dwarf_split_reader(&strings, dwarf_read_fixed(&unit->header, unit->offset_size));
        text = read_dwarf_string(&strings);
    } else if (form == DW_FORM_string) {
        text = read_dwarf_string(&unit->header);
    } else if (form == DW_FORM_udata) {
        number = dwarf_read_uleb128(&unit->header);
    } else if (form == DW_FORM_data1 || form == DW_FORM_data2) {
        number = dwarf_read_fixed(&unit->header, form == DW_FORM_data1 ? 1 : 2);
    } else {
        dwarf_split_reader(&unit->header, form == DW_FORM_data16 ? 16 : DBG_SIZE_MAX);
    }
    if (content == DW_LNCT_path)
        entry->path = text;
    else if (content == DW_LNCT_directory_index)
        entry->directory_index = number;
}

/* Consumes the directory table or the file table at `table`, and returns its entry at `index`. */
LOCAL struct path_entry read_path_table(struct line_unit *unit, const u8 *table, uptr index)
{
    struct path_entry result = {NULL, 0};
    struct path_entry skipped;
    struct dwarf_reader formats;
    uptr field_count, entry_count, i;

    unit->header.position = table;
    field_count = dwarf_read_fixed(&unit->header, 1);
    formats = unit->header;
    for (i = 0; i < 2 * field_count; i++)
        dwarf_read_uleb128(&unit->header);
    formats.end = unit->header.position;
    entry_count = field_count ? dwarf_read_uleb128(&unit->header) : 0;
    for (i = 0; i < entry_count && unit->header.position < unit->header.end; i++) {
        struct dwarf_reader format = formats;

        while (format.position < format.end) {
            uptr content = dwarf_read_uleb128(&format);

            read_path_field(unit, content, dwarf_read_uleb128(&format),
                            i == index ? &result : &skipped);
        }
    }
    return result;
}

/* Sets the path in `*range` to that of file 1. Returns 0 if file 1 is unknown or equals file 0. */
LOCAL int read_initial_file(struct line_unit *unit, struct dwarf_file_range *range)
{
    const u8 *directories = unit->header.position;
    const char *compilation_directory = read_path_table(unit, directories, 0).path;
    const u8 *files = unit->header.position;
    struct path_entry primary = read_path_table(unit, files, 0);
    struct path_entry initial = read_path_table(unit, files, 1);

    range->path[0] = initial.directory_index ? compilation_directory : "";
    range->path[1] = read_path_table(unit, directories, initial.directory_index).path;
    range->path[2] = initial.path;
    return range->path[0] && range->path[1] && initial.path && primary.path &&
           (initial.directory_index != primary.directory_index ||
            strcmp(initial.path, primary.path) != 0);
}

/* Consumes the next unit of `section`. Returns whether its version is 5. */
LOCAL int read_line_unit(struct dwarf_reader *section, struct line_unit *unit)
{
    uptr length = dwarf_read_fixed(section, 4);

    unit->offset_size = length == 0xffffffff ? 8 : 4;
    unit->program =
        dwarf_split_reader(section, unit->offset_size == 8 ? dwarf_read_fixed(section, 8) : length);
    if (dwarf_read_fixed(&unit->program, 2) != 5)
        return 0;
    dwarf_split_reader(&unit->program, 2); /* the sizes of an address and of a segment selector */
    unit->header =
        dwarf_split_reader(&unit->program, dwarf_read_fixed(&unit->program, unit->offset_size));
    unit->instruction_size = dwarf_read_fixed(&unit->header, 1);
    dwarf_split_reader(&unit->header, 3); /* operations per instruction, is_stmt and line_base */
    unit->line_range = dwarf_read_fixed(&unit->header, 1);
    unit->opcode_base = dwarf_read_fixed(&unit->header, 1);
    unit->argument_counts = dwarf_split_reader(&unit->header, unit->opcode_base - 1).position;
    return unit->line_range && unit->header.position < unit->header.end;
}

/* Consumes the arguments of the standard or special `opcode`, and returns its address advance. */
LOCAL uptr read_address_advance(struct line_unit *unit, uptr opcode)
{
    uptr argument = 0;
    size_t i;

    if (opcode >= unit->opcode_base || opcode == DW_LNS_const_add_pc)
        return ((opcode >= unit->opcode_base ? opcode : 255) - unit->opcode_base) /
               unit->line_range * unit->instruction_size;
    if (opcode == DW_LNS_fixed_advance_pc)
        return dwarf_read_fixed(&unit->program, 2);
    for (i = 0; i < unit->argument_counts[opcode - 1]; i++)
        argument = dwarf_read_uleb128(&unit->program);
    return opcode == DW_LNS_advance_pc ? argument * unit->instruction_size : 0;
}

/* Consumes one sequence of `unit`. Sets the bounds in `*range` to those of the rows that precede the
   first DW_LNS_set_file. */
LOCAL void read_line_sequence(struct line_unit *unit, struct dwarf_file_range *range)
{
    int has_set_file = 0, has_row = 0, is_range_complete = 0, is_sequence_complete = 0;
    uptr address = 0;

    while (!is_sequence_complete && unit->program.position < unit->program.end) {
        uptr opcode = *unit->program.position++;

        if (opcode == DW_LNS_extended_op) {
            struct dwarf_reader operation = dwarf_read_block(&unit->program);
            uptr extended_opcode = dwarf_read_fixed(&operation, 1);

            is_sequence_complete = extended_opcode == DW_LNE_end_sequence;
            if (extended_opcode == DW_LNE_set_address)
                address = dwarf_read_fixed(&operation, sizeof address);
        } else {
            address += read_address_advance(unit, opcode);
            has_set_file |= opcode == DW_LNS_set_file;
        }
        if (!is_range_complete &&
            (is_sequence_complete || opcode == DW_LNS_copy || opcode >= unit->opcode_base)) {
            range->start = has_row ? range->start : address;
            range->end = address;
            has_row = 1;
            is_range_complete = has_set_file;
        }
    }
}

INTERNAL void dwarf_for_each_initial_range(struct dwarf_reader lines, struct dwarf_reader strings,
                                           dwarf_range_visitor *visit, void *context)
{
    struct dwarf_file_range range;
    struct line_unit unit;

    unit.strings = strings;
    while (lines.position < lines.end) {
        if (!read_line_unit(&lines, &unit) || !read_initial_file(&unit, &range))
            continue;
        while (unit.program.position < unit.program.end) {
            range.start = range.end = 0;
            read_line_sequence(&unit, &range);
            if (range.start && range.start < range.end) /* discarded code starts at 0 */
                visit(&range, context);
        }
    }
}
