/* Runs the system's low-memory handlers. The library allocates with MEMF_NO_EXPUNGE, since a
   handler may free checked blocks, and cannot do so inside the runtime. */
#include "amiga.h"

#include "../optional.h"

/* Covers the metadata and the puddle that a new block may need. */
#define LOW_MEMORY_MARGIN ((size_t)8 << 10)

DEFINE_DATA u8 amiga_is_memory_low;

struct memory_probe {
    size_t size;
    ULONG flags;
};

LOCAL int allocate_and_free(const void *argument)
{
    const struct memory_probe *probe = (const struct memory_probe *)argument;
    APTR memory = AllocMem(probe->size, probe->flags);

    if (memory)
        FreeMem(memory, probe->size);
    return 0;
}

INTERNAL void port_run_low_memory_handlers(size_t size, u32 attributes)
{
    struct memory_probe probe;

    probe.size = size + LOW_MEMORY_MARGIN;
    probe.flags = attributes & ~(ULONG)MEMF_CLEAR;
    amiga_is_memory_low = 1;
    port_call_on_alternate_stack(allocate_and_free, &probe);
    amiga_is_memory_low = 0;
}
