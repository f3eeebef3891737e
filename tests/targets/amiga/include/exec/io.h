/* exec.library's message ports and I/O requests. */
#ifndef EXEC_IO_H
#define EXEC_IO_H

#include <exec/types.h>

struct MsgPort {
    struct Node mp_Node;
    UBYTE mp_Flags;
    UBYTE mp_SigBit;
    APTR mp_SigTask;
    struct List mp_MsgList;
};

struct Message {
    struct Node mn_Node;
    struct MsgPort *mn_ReplyPort;
    UWORD mn_Length;
};

struct IORequest {
    struct Message io_Message;
    ULONG unused[3];
};

struct IOStdReq {
    struct Message io_Message;
    ULONG unused[7];
};

#endif
