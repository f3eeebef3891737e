/* Finds another copy of the library in the process. Each copy puts an ELF note in its module, which
   survives stripping, hidden visibility and version scripts. */
#include "../modules.h"

#include "loader.h"

#if COMPILER_GNU

#define NOTE_OWNER "dbgmalloc"

/* The size of the owner's name, the size of the empty description, the type, and the name. */
__asm__(".pushsection .note.dbgmalloc, \"a\", %note\n"
        ".balign 4\n"
        ".long 10, 0, 1\n"
        ".asciz \"" NOTE_OWNER "\"\n"
        ".balign 4\n"
        ".popsection");

LOCAL int has_library_note(uptr start, size_t size)
{
    size_t offset;

    for (offset = 0; offset + sizeof NOTE_OWNER <= size; offset += 4)
        if (!memcmp((const void *)(start + offset), NOTE_OWNER, sizeof NOTE_OWNER))
            return 1;
    return 0;
}

/* A callback of dl_iterate_phdr(). Stores the module's name in `*name` if it has another copy. */
LOCAL int match_other_copy(struct dl_phdr_info *info, size_t size, void *name)
{
    int has_note = 0;
    size_t i;

    (void)size;
    for (i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        uptr start = info->dlpi_addr + segment->p_vaddr;

        if (segment->p_type == PT_LOAD && (uptr)match_other_copy - start < segment->p_memsz)
            return 0;
        has_note |= segment->p_type == PT_NOTE && has_library_note(start, segment->p_memsz);
    }
    if (has_note)
        *(const char **)name = info->dlpi_name[0] ? info->dlpi_name : "the executable";
    return has_note;
}

#endif

INTERNAL const char *port_find_other_copy(void)
{
    const char *name = NULL;

#if COMPILER_GNU
    dl_iterate_phdr(match_other_copy, (void *)&name);
#endif
    return name;
}
