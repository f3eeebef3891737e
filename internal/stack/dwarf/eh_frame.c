/* Finds and parses a function's FDE in .eh_frame, whose format the Linux Standard Base defines. */
#include "dwarf.h"

#if PORT_CFI

/* The fields of a pointer encoding. */
enum {
    DW_EH_PE_absptr = 0x00,
    DW_EH_PE_udata4 = 0x03,
    DW_EH_PE_signed = 0x08,
    DW_EH_PE_pcrel = 0x10,
    DW_EH_PE_datarel = 0x30,
    POINTER_FORMAT_MASK = 0x07
};

/* The start of .eh_frame_hdr, in the only encodings that linkers use for a search table. */
struct eh_frame_header {
    u8 version;
    u8 eh_frame_encoding;
    u8 count_encoding;
    u8 table_encoding;
    int eh_frame_offset;
    u32 entry_count;
};

/* An entry of the sorted table that follows the header. Offsets are relative to the header. */
struct eh_frame_index_entry {
    int code_offset;
    int fde_offset;
};

LOCAL uptr read_encoded_pointer(struct dwarf_reader *reader, uptr encoding)
{
    uptr base = encoding & DW_EH_PE_pcrel ? (uptr)reader->position : 0;
    uptr format = encoding & POINTER_FORMAT_MASK;

    if (format == DW_EH_PE_absptr)
        return base + dwarf_read_fixed(reader, sizeof(uptr));
    if (format == DW_EH_PE_udata4 && (encoding & DW_EH_PE_signed))
        return base + (uptr)(int)dwarf_read_fixed(reader, 4);
    return base + dwarf_read_fixed(reader, (size_t)1 << (format - 1));
}

/* Returns a reader for the CIE or FDE at `address`, after its length field. The reader is empty if
   `address` is 0 or outside `module`. */
LOCAL struct dwarf_reader open_cfi_record(const struct port_module *module, uptr address)
{
    struct dwarf_reader reader;

    if (!address || address < module->start || address > module->end)
        address = module->end;
    reader.position = (const u8 *)address;
    reader.end = (const u8 *)module->end;
    return dwarf_split_reader(&reader, dwarf_read_fixed(&reader, 4));
}

/* Parses the `data` that a CIE's `augmentation` string describes. Sets `fde->is_signal_frame`, and
   returns the pointer encoding of the CIE's FDEs. */
LOCAL uptr parse_augmentation(const u8 *augmentation, struct dwarf_reader data,
                              struct dwarf_fde *fde)
{
    uptr encoding = DW_EH_PE_absptr;

    for (; *augmentation; augmentation++) {
        if (*augmentation == 'R')
            encoding = dwarf_read_fixed(&data, 1);
        else if (*augmentation == 'P')
            read_encoded_pointer(&data, dwarf_read_fixed(&data, 1));
        else if (*augmentation == 'L')
            dwarf_read_fixed(&data, 1);
        else if (*augmentation == 'S')
            fde->is_signal_frame = 1;
    }
    return encoding;
}

/* Parses `record` and its CIE into `fde`. Returns 0 if `record` is not an FDE. */
LOCAL int parse_fde(const struct port_module *module, struct dwarf_reader record,
                    struct dwarf_fde *fde)
{
    uptr record_start = (uptr)record.position;
    uptr cie_offset = dwarf_read_fixed(&record, 4);
    struct dwarf_reader cie = open_cfi_record(module, cie_offset ? record_start - cie_offset : 0);
    uptr encoding = DW_EH_PE_absptr;
    const u8 *augmentation;

    dwarf_split_reader(&cie, 5); /* the CIE ID and the version */
    augmentation = cie.position;
    while (dwarf_read_fixed(&cie, 1))
        continue;
    fde->code_alignment = dwarf_read_uleb128(&cie);
    fde->data_alignment = dwarf_read_sleb128(&cie);
    fde->is_signal_frame = 0;
    if (!dwarf_read_uleb128(&cie)) /* the return address column; 0 if `cie` is empty */
        return 0;
    if (*augmentation == 'z')
        encoding = parse_augmentation(augmentation, dwarf_read_block(&cie), fde);
    fde->code_start = read_encoded_pointer(&record, encoding);
    fde->code_size = read_encoded_pointer(&record, encoding & POINTER_FORMAT_MASK);
    if (*augmentation == 'z')
        dwarf_read_block(&record);
    fde->initial_instructions = cie;
    fde->instructions = record;
    return 1;
}

/* Parses `record` into `fde`, and returns whether `record` is an FDE that covers `address`. */
LOCAL int match_fde(const struct port_module *module, struct dwarf_reader record, uptr address,
                    struct dwarf_fde *fde)
{
    return parse_fde(module, record, fde) && address - fde->code_start < fde->code_size;
}

/* Implements dwarf_find_fde() by binary search in .eh_frame_hdr. */
LOCAL int search_eh_frame_index(const struct port_module *module, uptr address,
                                struct dwarf_fde *fde)
{
    uptr base = module->eh_frame_hdr;
    const struct eh_frame_header *header = (const struct eh_frame_header *)base;
    const struct eh_frame_index_entry *entry = (const struct eh_frame_index_entry *)(header + 1);
    size_t count;

    if (header->count_encoding != DW_EH_PE_udata4 ||
        header->table_encoding != (DW_EH_PE_datarel | DW_EH_PE_signed | DW_EH_PE_udata4))
        return 0;
    for (count = header->entry_count; count > 1; count -= count / 2)
        if (base + (uptr)entry[count / 2].code_offset <= address)
            entry += count / 2;
    return count &&
           match_fde(module, open_cfi_record(module, base + (uptr)entry->fde_offset), address, fde);
}

INTERNAL int dwarf_find_fde(const struct port_module *module, uptr address, struct dwarf_fde *fde)
{
    uptr record_address = module->eh_frame_start;

    if (module->eh_frame_hdr)
        return search_eh_frame_index(module, address, fde);
    while (record_address < module->eh_frame_end) {
        struct dwarf_reader record = open_cfi_record(module, record_address);

        if (match_fde(module, record, address, fde))
            return 1;
        record_address = (uptr)record.end;
    }
    return 0;
}

#endif
