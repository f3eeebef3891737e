/* exec.library's memory lists and flags. */
#ifndef EXEC_MEMORY_H
#define EXEC_MEMORY_H

#include <exec/types.h>

struct MemChunk {
    struct MemChunk *mc_Next;
    ULONG mc_Bytes;
};

struct MemHeader {
    struct Node mh_Node;
    UWORD mh_Attributes;
    struct MemChunk *mh_First;
    APTR mh_Lower;
    APTR mh_Upper;
    ULONG mh_Free;
};

struct MemEntry {
    union {
        ULONG meu_Reqs;
        APTR meu_Addr;
    } me_Un;
    ULONG me_Length;
};

#define me_Reqs me_Un.meu_Reqs
#define me_Addr me_Un.meu_Addr

struct MemList {
    struct Node ml_Node;
    UWORD ml_NumEntries;
    struct MemEntry ml_ME[1];
};

#define MEM_DID_NOTHING 0
#define MEM_TRY_AGAIN 1

#define MEMF_ANY 0L
#define MEMF_PUBLIC 0x1L
#define MEMF_CHIP 0x2L
#define MEMF_FAST 0x4L
#define MEMF_24BITDMA 0x200L
#define MEMF_CLEAR 0x10000L
#define MEMF_LARGEST 0x20000L
#define MEMF_REVERSE 0x40000L
#define MEMF_NO_EXPUNGE 0x80000000UL
#define MEM_BLOCKSIZE 8L

#endif
