/* The wrappers of amiga.lib's functions. A program that has not included amiga.lib's header does not
   get these declarations, since its own may have other types. */
#ifndef DBGMALLOC_AMIGA_LIB_WRAPPERS_H
#define DBGMALLOC_AMIGA_LIB_WRAPPERS_H

#include <exec/io.h>

#include "call_site.h"

/* These wrappers share one function ID for their pending call sites. */
#define DBGMALLOC_ID_amiga_lib DBGMALLOC_FUNCTION_COUNT

#ifdef __cplusplus
extern "C" {
#endif

APTR dbgmalloc_LibCreatePool(ULONG flags, ULONG puddle_size, ULONG threshold);
void dbgmalloc_LibDeletePool(APTR pool);
APTR dbgmalloc_LibAllocPooled(APTR pool, ULONG size);
void dbgmalloc_LibFreePooled(APTR pool, APTR block, ULONG size);
void dbgmalloc_DeleteExtIO(struct IORequest *request);
void dbgmalloc_DeleteStdIO(struct IOStdReq *request);
void dbgmalloc_DeletePort(struct MsgPort *port);

#ifdef __cplusplus
}
#endif

#endif
