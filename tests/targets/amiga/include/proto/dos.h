/* The functions of dos.library. runtime/calls.S defines their stubs. */
#ifndef PROTO_DOS_H
#define PROTO_DOS_H
#define CLIB_DOS_PROTOS_H

#include <dos/dosextens.h>
#include <dos/dostags.h>

extern struct DosLibrary *DOSBase;

BPTR Open(CONST_STRPTR name, LONG mode);
LONG Close(BPTR file);
LONG Read(BPTR file, APTR buffer, LONG length);
LONG Write(BPTR file, const void *buffer, LONG length);
LONG Seek(BPTR file, LONG position, LONG mode);
BPTR Output(void);
BPTR Lock(CONST_STRPTR name, LONG mode);
void UnLock(BPTR lock);
BPTR DupLock(BPTR lock);
BPTR ParentDir(BPTR lock);
BPTR CreateDir(CONST_STRPTR name);
BPTR CurrentDir(BPTR lock);
BPTR OpenFromLock(BPTR lock);
LONG AssignLock(CONST_STRPTR name, BPTR lock);
LONG AssignAdd(CONST_STRPTR name, BPTR lock);
APTR AllocDosObject(ULONG type, const struct TagItem *tags);
void FreeDosObject(ULONG type, APTR object);
LONG NameFromLock(BPTR lock, STRPTR buffer, LONG size);
LONG AddPart(STRPTR path, CONST_STRPTR name, ULONG size);
LONG IoErr(void);
LONG SetIoErr(LONG error);
STRPTR FGets(BPTR file, STRPTR buffer, ULONG size);
LONG VFPrintf(BPTR file, CONST_STRPTR format, const void *arguments);

BPTR LoadSeg(CONST_STRPTR name);
void UnLoadSeg(BPTR segments);
LONG RunCommand(BPTR segments, LONG stack_size, CONST_STRPTR arguments, LONG length);
STRPTR GetArgStr(void);
LONG GetVar(CONST_STRPTR name, STRPTR buffer, LONG size, LONG flags);
LONG SetVar(CONST_STRPTR name, CONST_STRPTR value, LONG length, LONG flags);
LONG DeleteVar(CONST_STRPTR name, ULONG flags);
struct DateStamp *DateStamp(struct DateStamp *date);
void Delay(LONG ticks);
LONG SystemTagList(CONST_STRPTR command, const struct TagItem *tags);
struct Process *CreateNewProc(const void *tags);
struct Process *CreateNewProcTags(ULONG first_tag, ...);

#endif
