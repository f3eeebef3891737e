/* The functions of amiga.lib. runtime/amiga_lib.c defines those that are not redirected. */
#ifndef CLIB_ALIB_PROTOS_H
#define CLIB_ALIB_PROTOS_H

#include <exec/io.h>

struct MsgPort *CreatePort(CONST_STRPTR name, LONG priority);
void DeletePort(struct MsgPort *port);
void DeleteExtIO(struct IORequest *request);
void DeleteStdIO(struct IOStdReq *request);
APTR LibCreatePool(ULONG flags, ULONG puddle_size, ULONG threshold);
void LibDeletePool(APTR pool);
APTR LibAllocPooled(APTR pool, ULONG size);
void LibFreePooled(APTR pool, APTR block, ULONG size);

#endif
