"""Turns an ELF image from runtime/program.ld, linked with -q, into an AmigaDOS executable.

usage: hunk.py <ELF >EXECUTABLE
"""
import collections
import struct
import sys

Section = collections.namedtuple("Section", "name type flags address offset size link info")

SHT_RELA, SHT_NOBITS, SHF_ALLOC = 4, 8, 2
SHN_UNDEF, SHN_ABS = 0, 0xFFF1
R_68K_32 = 1
RELATIVE = {0, 4, 5, 6, 13, 14, 15}  # none, PC-relative and PLT-relative: nothing to do on loading
HUNK_CODE, HUNK_RELOC32, HUNK_END, HUNK_HEADER = 0x3E9, 0x3EC, 0x3F2, 0x3F3


def longs(*values):
    return struct.pack(f">{len(values)}I", *values)


def read_sections(elf):
    table, entry_size, count = struct.unpack_from(">I10xHH", elf, 32)
    return [Section(*struct.unpack_from(">8I", elf, table + i * entry_size)) for i in range(count)]


def contents(elf, section):
    if section.type == SHT_NOBITS:
        return bytes(section.size)
    return elf[section.offset : section.offset + section.size]


def pointers(elf, sections):
    """Yields the offset of each word to which the loader must add the image's address."""
    for table in sections:
        if table.type != SHT_RELA or not sections[table.info].flags & SHF_ALLOC:
            continue
        for offset, info in struct.iter_unpack(">II4x", contents(elf, table)):
            symbol, kind = divmod(info, 256)
            (home,) = struct.unpack_from(">14xH", elf, sections[table.link].offset + 16 * symbol)
            if kind in RELATIVE or home in (SHN_UNDEF, SHN_ABS):
                continue
            if kind != R_68K_32 or offset % 2:
                raise ValueError(f"AmigaDOS cannot apply relocation {kind} at {offset:#x}")
            yield offset


def from_elf(elf):
    """The executable has one hunk, in which an offset is the ELF address, as addr2line takes it."""
    sections = read_sections(elf)
    image = b""
    for section in sections:
        if section.flags & SHF_ALLOC:
            image = image.ljust(section.address, b"\0") + contents(elf, section)
    image += bytes(-len(image) % 4)
    size = len(image) // 4
    offsets = list(pointers(elf, sections))
    header = longs(HUNK_HEADER, 0, 1, 0, 0, size, HUNK_CODE, size)
    return header + image + longs(HUNK_RELOC32, len(offsets), 0, *offsets, 0, HUNK_END)


if __name__ == "__main__":
    sys.stdout.buffer.write(from_elf(sys.stdin.buffer.read()))
