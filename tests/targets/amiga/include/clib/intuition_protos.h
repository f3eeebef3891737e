/* The functions of intuition.library, which the tests call only through their wrappers. */
#ifndef CLIB_INTUITION_PROTOS_H
#define CLIB_INTUITION_PROTOS_H

#include <exec/types.h>

struct Remember {
    struct Remember *NextRemember;
    ULONG RememberSize;
    UBYTE *Memory;
};

APTR AllocRemember(struct Remember **key, ULONG size, ULONG flags);
void FreeRemember(struct Remember **key, LONG frees_memory);

#endif
