/* The functions of exec.library. runtime/calls.S defines their stubs. */
#ifndef CLIB_EXEC_PROTOS_H
#define CLIB_EXEC_PROTOS_H

#include <exec/execbase.h>
#include <exec/interrupts.h>
#include <exec/io.h>
#include <exec/memory.h>

APTR Allocate(struct MemHeader *header, ULONG size);
void Deallocate(struct MemHeader *header, APTR block, ULONG size);
APTR AllocMem(ULONG size, ULONG flags);
void FreeMem(APTR block, ULONG size);
APTR AllocVec(ULONG size, ULONG flags);
void FreeVec(APTR block);
APTR CreatePool(ULONG flags, ULONG puddle_size, ULONG threshold);
void DeletePool(APTR pool);
APTR AllocPooled(APTR pool, ULONG size);
void FreePooled(APTR pool, APTR block, ULONG size);
APTR AllocAbs(ULONG size, APTR address);
struct MemList *AllocEntry(struct MemList *request);
void FreeEntry(struct MemList *list);
void AddMemHandler(struct Interrupt *handler);
void RemMemHandler(struct Interrupt *handler);
void CopyMem(const void *source, APTR destination, ULONG size);
void CopyMemQuick(const void *source, APTR destination, ULONG size);
ULONG AvailMem(ULONG flags);
ULONG TypeOfMem(APTR address);

void Disable(void);
void Enable(void);
void Forbid(void);
void Permit(void);
APTR AddTask(struct Task *task, APTR entry, APTR end);
void RemTask(struct Task *task);
struct Task *FindTask(CONST_STRPTR name);
ULONG SetSignal(ULONG signals, ULONG mask);
ULONG Wait(ULONG signals);
void Signal(struct Task *task, ULONG signals);
LONG AllocSignal(LONG number);
void FreeSignal(LONG number);
LONG SetTaskPri(struct Task *task, LONG priority);
ULONG SetSR(ULONG value, ULONG mask);
void Cause(struct Interrupt *interrupt);

void AddHead(struct List *list, struct Node *node);
void AddTail(struct List *list, struct Node *node);
struct MsgPort *CreateMsgPort(void);
void DeleteMsgPort(struct MsgPort *port);
void AddPort(struct MsgPort *port);
void RemPort(struct MsgPort *port);
struct MsgPort *FindPort(CONST_STRPTR name);
APTR CreateIORequest(struct MsgPort *port, ULONG size);
void DeleteIORequest(APTR request);

struct Library *OpenLibrary(CONST_STRPTR name, ULONG version);
void CloseLibrary(struct Library *library);
APTR OpenResource(CONST_STRPTR name);
APTR SetFunction(struct Library *library, LONG offset, void (*function)(void));

#endif
