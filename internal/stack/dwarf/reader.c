/* Reads the integers and blocks that all DWARF sections consist of. */
#include "dwarf.h"

INTERNAL uptr dwarf_read_fixed(struct dwarf_reader *reader, size_t size)
{
    uptr value = 0;
    size_t i;

    for (i = 0; i < size && reader->position < reader->end; i++, reader->position++) {
#if defined __BYTE_ORDER__ && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        value = value << 8 | *reader->position;
#else
        value |= i < sizeof value ? (uptr)*reader->position << 8 * i : 0;
#endif
    }
    return value;
}

LOCAL uptr read_leb128(struct dwarf_reader *reader, int is_signed)
{
    uptr value = 0;
    uptr weight = 1;
    uptr byte;

    do {
        byte = dwarf_read_fixed(reader, 1);
        value += (byte & 0x7f) * weight;
        weight <<= 7;
    } while (byte & 0x80);
    return is_signed && (byte & 0x40) ? value - weight : value;
}

INTERNAL uptr dwarf_read_uleb128(struct dwarf_reader *reader)
{
    return read_leb128(reader, 0);
}

INTERNAL int dwarf_read_sleb128(struct dwarf_reader *reader)
{
    return (int)read_leb128(reader, 1);
}

INTERNAL struct dwarf_reader dwarf_split_reader(struct dwarf_reader *reader, uptr size)
{
    struct dwarf_reader prefix;

    prefix.position = reader->position;
    reader->position += MIN_OF(size, (uptr)(reader->end - reader->position));
    prefix.end = reader->position;
    return prefix;
}

INTERNAL struct dwarf_reader dwarf_read_block(struct dwarf_reader *reader)
{
    return dwarf_split_reader(reader, dwarf_read_uleb128(reader));
}
