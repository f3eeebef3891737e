/* The wrappers of AmigaOS functions. Each behaves like the function that it is named after, and
   most also take the caller's `file` and `line`. The macros in amiga.h call them. */
#ifndef DBGMALLOC_AMIGA_WRAPPERS_H
#define DBGMALLOC_AMIGA_WRAPPERS_H

#include <exec/memory.h>
#include <clib/exec_protos.h>
#include <proto/exec.h>

struct Process;

#ifdef __cplusplus
extern "C" {
#endif

APTR dbgmalloc_AllocMem(ULONG size, ULONG flags, const char *file, int line);
void dbgmalloc_FreeMem(APTR block, ULONG size, const char *file, int line);
APTR dbgmalloc_AllocVec(ULONG size, ULONG flags, const char *file, int line);
void dbgmalloc_FreeVec(APTR block, const char *file, int line);

APTR dbgmalloc_CreatePool(ULONG flags, ULONG puddle_size, ULONG threshold, const char *file,
                          int line);
void dbgmalloc_DeletePool(APTR pool, const char *file, int line);
APTR dbgmalloc_AllocPooled(APTR pool, ULONG size, const char *file, int line);
void dbgmalloc_FreePooled(APTR pool, APTR block, ULONG size, const char *file, int line);

APTR dbgmalloc_Allocate(struct MemHeader *header, ULONG size, const char *file, int line);
void dbgmalloc_Deallocate(struct MemHeader *header, APTR block, ULONG size, const char *file,
                          int line);

struct MemList *dbgmalloc_AllocEntry(const struct MemList *request, const char *file, int line);
void dbgmalloc_FreeEntry(struct MemList *list, const char *file, int line);
APTR dbgmalloc_AllocRemember(APTR key, ULONG size, ULONG flags, const char *file, int line);
void dbgmalloc_FreeRemember(APTR key, LONG frees_memory, const char *file, int line);
APTR dbgmalloc_AddTask(struct Task *task, APTR entry, APTR end, const char *file, int line);
void dbgmalloc_AddHead(struct List *list, struct Node *node, const char *file, int line);
void dbgmalloc_AddTail(struct List *list, struct Node *node, const char *file, int line);

APTR dbgmalloc_AllocAbs(ULONG size, APTR address);
void dbgmalloc_AddMemHandler(struct Interrupt *handler);

/* `name` is "CopyMem" or "CopyMemQuick". */
void dbgmalloc_CopyMem(const char *name, const void *source, APTR destination, ULONG size,
                       const char *file, int line);

struct MsgPort *dbgmalloc_CreateMsgPort(const char *file, int line);
void dbgmalloc_DeleteMsgPort(struct MsgPort *port, const char *file, int line);
void dbgmalloc_DeleteIORequest(APTR request, const char *file, int line);

/* Returns `port`, which may be NULL, and reports it as a leak unless it is deleted. */
struct MsgPort *dbgmalloc_track_port(struct MsgPort *port, const char *file, int line);

/* A `long` is a BPTR. */
long dbgmalloc_Lock(const void *name, LONG mode, const char *file, int line);
long dbgmalloc_CreateDir(const void *name, const char *file, int line);
long dbgmalloc_DupLock(long lock, const char *file, int line);
long dbgmalloc_ParentDir(long lock, const char *file, int line);
void dbgmalloc_UnLock(long lock);
long dbgmalloc_OpenFromLock(long lock);
LONG dbgmalloc_AssignLock(const void *name, long lock);
LONG dbgmalloc_AssignAdd(const void *name, long lock);
struct Process *dbgmalloc_CreateNewProc(const void *tags);
struct Process *dbgmalloc_CreateNewProcTags(ULONG first_tag, ...);
LONG dbgmalloc_SystemTagList(const void *command, const void *tags);
LONG dbgmalloc_SystemTags(const void *command, ULONG first_tag, ...);
APTR dbgmalloc_AllocDosObject(ULONG type, const void *tags, const char *file, int line);
void dbgmalloc_FreeDosObject(ULONG type, APTR object);

#ifdef __cplusplus
}
#endif

#endif
