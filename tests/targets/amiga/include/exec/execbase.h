/* exec.library's base, and tasks. */
#ifndef EXEC_EXECBASE_H
#define EXEC_EXECBASE_H

#include <exec/types.h>

struct Library {
    UWORD unused[10];
    UWORD lib_Version;
    UWORD unused_2[6];
};

struct Task {
    struct Node tc_Node;
    ULONG unused[3];
    ULONG tc_SigRecvd;
    ULONG unused_2[5];
    APTR tc_TrapCode;
    APTR tc_SPReg;
    APTR tc_SPLower;
    APTR tc_SPUpper;
    APTR unused_3[2];
    struct List tc_MemEntry;
    APTR tc_UserData;
};

#define SIGF_SINGLE 0x10L

struct StackSwapStruct {
    APTR stk_Lower;
    ULONG stk_Upper;
    APTR stk_Pointer;
};

struct ExecBase {
    struct Library LibNode;
    UWORD unused[121];
    struct Task *ThisTask;
    ULONG IdleCount;
    ULONG DispCount;
    UWORD unused_2[3];
    BYTE IDNestCnt;
    BYTE TDNestCnt;
    UWORD unused_3[13];
    struct List MemList;
    struct List unused_4[5];
    struct List TaskReady;
    struct List TaskWait;
};

#endif
