/*
 * Redirects the program's AmigaOS calls that allocate, free or copy, with their file and line.
 *
 * The system headers define these names as macros or pragmas, so exec's are included first. Compile
 * a file with -DDBGMALLOC_NO_EXEC if their typedefs conflict with its own. The headers of other
 * libraries would take too many names from a portable program, so their functions are redirected
 * only if the program has already included them.
 */
#if !defined DBGMALLOC_AMIGA_REDIRECT_H && !defined DBGMALLOC_NO_EXEC
#define DBGMALLOC_AMIGA_REDIRECT_H

#include "amiga_wrappers.h"

/* exec.library */

/* Saves the system's macros, which dbgmalloc.c restores if compiled with `-include dbgmalloc.h`. */
#ifdef __GNUC__
/* clang-format off */
#define DBGMALLOC_AMIGA_FUNCTIONS(X) \
    X(AllocMem) X(FreeMem) X(AllocVec) X(FreeVec) X(CreatePool) \
    X(DeletePool) X(AllocPooled) X(FreePooled) X(Allocate) X(Deallocate) \
    X(AllocEntry) X(FreeEntry) X(AddTask) X(AddHead) X(AddTail) \
    X(CreateMsgPort) X(DeleteMsgPort) X(DeleteIORequest) X(AllocAbs) X(AddMemHandler) \
    X(CopyMem) X(CopyMemQuick)
/* clang-format on */
#define DBGMALLOC_AMIGA_PRAGMA(text) _Pragma(#text)
#define DBGMALLOC_SAVE_MACRO(name) DBGMALLOC_AMIGA_PRAGMA(push_macro(#name))
DBGMALLOC_AMIGA_FUNCTIONS(DBGMALLOC_SAVE_MACRO)
#endif

#undef AllocMem
#define AllocMem(size, flags) dbgmalloc_AllocMem(size, flags, __FILE__, __LINE__)
#undef FreeMem
#define FreeMem(block, size) dbgmalloc_FreeMem(block, size, __FILE__, __LINE__)
#undef AllocVec
#define AllocVec(size, flags) dbgmalloc_AllocVec(size, flags, __FILE__, __LINE__)
#undef FreeVec
#define FreeVec(block) dbgmalloc_FreeVec(block, __FILE__, __LINE__)
#undef CreatePool
#define CreatePool(flags, puddle_size, threshold)                                                  \
    dbgmalloc_CreatePool(flags, puddle_size, threshold, __FILE__, __LINE__)
#undef DeletePool
#define DeletePool(pool) dbgmalloc_DeletePool(pool, __FILE__, __LINE__)
#undef AllocPooled
#define AllocPooled(pool, size) dbgmalloc_AllocPooled(pool, size, __FILE__, __LINE__)
#undef FreePooled
#define FreePooled(pool, block, size) dbgmalloc_FreePooled(pool, block, size, __FILE__, __LINE__)
#undef Allocate
#define Allocate(header, size) dbgmalloc_Allocate(header, size, __FILE__, __LINE__)
#undef Deallocate
#define Deallocate(header, block, size)                                                            \
    dbgmalloc_Deallocate(header, block, size, __FILE__, __LINE__)
#undef AllocEntry
#define AllocEntry(list) dbgmalloc_AllocEntry(list, __FILE__, __LINE__)
#undef FreeEntry
#define FreeEntry(list) dbgmalloc_FreeEntry(list, __FILE__, __LINE__)
#undef AddTask
#define AddTask(task, entry, end) dbgmalloc_AddTask(task, entry, end, __FILE__, __LINE__)
#undef AddHead
#define AddHead(list, node) dbgmalloc_AddHead(list, node, __FILE__, __LINE__)
#undef AddTail
#define AddTail(list, node) dbgmalloc_AddTail(list, node, __FILE__, __LINE__)
#undef CreateMsgPort
#define CreateMsgPort() dbgmalloc_CreateMsgPort(__FILE__, __LINE__)
#undef DeleteMsgPort
#define DeleteMsgPort(port) dbgmalloc_DeleteMsgPort(port, __FILE__, __LINE__)
#undef DeleteIORequest
#define DeleteIORequest(request) dbgmalloc_DeleteIORequest(request, __FILE__, __LINE__)
#undef AllocAbs
#define AllocAbs(size, address) dbgmalloc_AllocAbs(size, address)
#undef AddMemHandler
#define AddMemHandler(handler) dbgmalloc_AddMemHandler(handler)
#undef CopyMem
#define CopyMem(source, destination, size)                                                         \
    dbgmalloc_CopyMem("CopyMem", source, destination, size, __FILE__, __LINE__)
#undef CopyMemQuick
#define CopyMemQuick(source, destination, size)                                                    \
    dbgmalloc_CopyMem("CopyMemQuick", source, destination, size, __FILE__, __LINE__)

/* amiga.lib. These are plain functions, so a later declaration declares the wrapper. */

#define LibCreatePool dbgmalloc_LibCreatePool
#define LibDeletePool dbgmalloc_LibDeletePool
#define LibAllocPooled dbgmalloc_LibAllocPooled
#define LibFreePooled dbgmalloc_LibFreePooled
#define DeleteExtIO dbgmalloc_DeleteExtIO
#define DeleteStdIO dbgmalloc_DeleteStdIO
#define DeletePort dbgmalloc_DeletePort

#ifdef CLIB_ALIB_PROTOS_H
#include "amiga_lib_wrappers.h"

#define DBGMALLOC_AMIGA_LIB_SITE(argument)                                                         \
    dbgmalloc_record_site((DBGMALLOC_UINTPTR_T)(argument), __FILE__,                               \
                          DBGMALLOC_LINE_AND_FUNCTION(DBGMALLOC_ID_amiga_lib))
#define dbgmalloc_LibCreatePool(flags, puddle_size, threshold)                                     \
    dbgmalloc_LibCreatePool((ULONG)DBGMALLOC_AMIGA_LIB_SITE(flags), puddle_size, threshold)
#define dbgmalloc_LibDeletePool(pool) dbgmalloc_LibDeletePool((APTR)DBGMALLOC_AMIGA_LIB_SITE(pool))
#define dbgmalloc_LibAllocPooled(pool, size)                                                       \
    dbgmalloc_LibAllocPooled((APTR)DBGMALLOC_AMIGA_LIB_SITE(pool), size)
#define dbgmalloc_LibFreePooled(pool, block, size)                                                 \
    dbgmalloc_LibFreePooled((APTR)DBGMALLOC_AMIGA_LIB_SITE(pool), block, size)
#define dbgmalloc_DeleteExtIO(request)                                                             \
    dbgmalloc_DeleteExtIO((struct IORequest *)DBGMALLOC_AMIGA_LIB_SITE(request))
#define dbgmalloc_DeleteStdIO(request)                                                             \
    dbgmalloc_DeleteStdIO((struct IOStdReq *)DBGMALLOC_AMIGA_LIB_SITE(request))
#define dbgmalloc_DeletePort(port)                                                                 \
    dbgmalloc_DeletePort((struct MsgPort *)DBGMALLOC_AMIGA_LIB_SITE(port))
#define CreatePort(name, priority)                                                                 \
    dbgmalloc_track_port(CreatePort(name, priority), __FILE__, __LINE__)
#endif

/* dos.library */

#ifdef CLIB_DOS_PROTOS_H
#undef Lock
#define Lock(name, mode) dbgmalloc_Lock(name, mode, __FILE__, __LINE__)
#undef CreateDir
#define CreateDir(name) dbgmalloc_CreateDir(name, __FILE__, __LINE__)
#undef DupLock
#define DupLock(lock) dbgmalloc_DupLock(lock, __FILE__, __LINE__)
#undef ParentDir
#define ParentDir(lock) dbgmalloc_ParentDir(lock, __FILE__, __LINE__)
#undef AllocDosObject
#define AllocDosObject(type, tags) dbgmalloc_AllocDosObject(type, tags, __FILE__, __LINE__)
#undef FreeDosObject
#define FreeDosObject(type, object) dbgmalloc_FreeDosObject(type, object)
#undef UnLock
#define UnLock(lock) dbgmalloc_UnLock(lock)
#undef OpenFromLock
#define OpenFromLock(lock) dbgmalloc_OpenFromLock(lock)
#undef AssignLock
#define AssignLock(name, lock) dbgmalloc_AssignLock(name, lock)
#undef AssignAdd
#define AssignAdd(name, lock) dbgmalloc_AssignAdd(name, lock)
#undef CreateNewProc
#define CreateNewProc(tags) dbgmalloc_CreateNewProc(tags)
#undef SystemTagList
#define SystemTagList(command, tags) dbgmalloc_SystemTagList(command, tags)
#undef CreateNewProcTagList
#define CreateNewProcTagList(tags) dbgmalloc_CreateNewProc(tags)
#undef CreateNewProcTags
#define CreateNewProcTags dbgmalloc_CreateNewProcTags
#undef SystemTags
#define SystemTags dbgmalloc_SystemTags
#endif

/* intuition.library */

#ifdef CLIB_INTUITION_PROTOS_H
#undef AllocRemember
#define AllocRemember(key, size, flags)                                                            \
    dbgmalloc_AllocRemember(key, size, flags, __FILE__, __LINE__)
#undef FreeRemember
#define FreeRemember(key, frees_memory)                                                            \
    dbgmalloc_FreeRemember(key, frees_memory, __FILE__, __LINE__)
#endif

#endif
