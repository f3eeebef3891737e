/* Reports leaked message ports, locks and DOS objects. The system allocates them, so
   a checked block represents each in the leak report. Also wraps the functions that delete a port
   or a request, which the program may have allocated itself. */
#include "amiga.h"

#include "../../port/amiga/amiga.h"
#include "../allocator/allocator.h"
#include "../allocator/range_check.h"
#include "../redirect/amiga_lib_wrappers.h"
#include "../redirect/amiga_wrappers.h"

#include <dos/dostags.h>

/* The size that represents a DOS object of any type: that of a FileInfoBlock. */
#define DOS_OBJECT_MARKER_SIZE 260

struct tracked_resource {
    struct address_node node; /* `start` is the resource's address */
    void *leak_marker;
};

/* Guarded by LOCK_WORLD. */
static struct address_node *tracked_resources;

INTERNAL void exec_untrack_resource(const struct call *call, APTR address)
{
    struct address_node *node;

    port_lock(LOCK_WORLD);
    node = exec_find_node(&tracked_resources, address);
    if (node) {
        void *leak_marker = ((struct tracked_resource *)node)->leak_marker;

        exec_destroy_node(&tracked_resources, node, sizeof(struct tracked_resource));
        deallocate_default(call, leak_marker);
    }
    port_unlock(LOCK_WORLD);
}

/* Tracks the new resource at `address`, which may be NULL, as `size` bytes. Returns `address`. If a
   tracked resource has that address, unchecked code has released it. */
LOCAL APTR track_resource(const struct call *call, APTR address, size_t size)
{
    struct tracked_resource *resource;
    void *leak_marker;

    if (!address || exec_is_unchecked())
        return address;
    exec_untrack_resource(call, address);
    leak_marker = allocate_default(call, size);
    if (!leak_marker)
        return address;
    port_lock(LOCK_WORLD);
    resource =
        (struct tracked_resource *)exec_create_node(&tracked_resources, address, sizeof *resource);
    if (resource)
        resource->leak_marker = leak_marker;
    else
        deallocate_default(call, leak_marker);
    port_unlock(LOCK_WORLD);
    return address;
}

/* Message ports and I/O requests */

PUBLIC struct MsgPort *dbgmalloc_track_port(struct MsgPort *port, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "CreatePort", file, line);
    return (struct MsgPort *)track_resource(&call, port, sizeof *port);
}

PUBLIC struct MsgPort *dbgmalloc_CreateMsgPort(const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "CreateMsgPort", file, line);
    return (struct MsgPort *)track_resource(&call, CreateMsgPort(), sizeof(struct MsgPort));
}

/* Frees `port` and its signal. Removes a named port from the system's list if `may_be_public`. */
LOCAL void free_message_port(const struct call *call, struct MsgPort *port, int may_be_public)
{
    if (!port || !range_check(call, port, sizeof *port, RANGE_READ))
        return;
    if (may_be_public && port->mp_Node.ln_Name)
        RemPort(port);
    FreeSignal(port->mp_SigBit);
    exec_free_mem(call, port, sizeof *port);
}

PUBLIC void dbgmalloc_DeleteMsgPort(struct MsgPort *port, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "DeleteMsgPort", file, line);
    exec_untrack_resource(&call, port);
    if (exec_is_in_heap(port))
        free_message_port(&call, port, 0);
    else
        DeleteMsgPort(port);
}

WEAK PUBLIC void dbgmalloc_DeletePort(struct MsgPort *port)
{
    struct call call;

    AMIGA_LIB_CALL_BEGIN(call, "DeletePort", port);
    exec_untrack_resource(&call, port);
    free_message_port(&call, port, 1);
}

LOCAL void free_io_request(const struct call *call, APTR request)
{
    if (request)
        exec_free_mem(call, request, ((const struct Message *)request)->mn_Length);
}

PUBLIC void dbgmalloc_DeleteIORequest(APTR request, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "DeleteIORequest", file, line);
    if (exec_is_in_heap(request))
        free_io_request(&call, request);
    else
        DeleteIORequest(request);
}

WEAK PUBLIC void dbgmalloc_DeleteExtIO(struct IORequest *request)
{
    struct call call;

    AMIGA_LIB_CALL_BEGIN(call, "DeleteExtIO", request);
    free_io_request(&call, request);
}

WEAK PUBLIC void dbgmalloc_DeleteStdIO(struct IOStdReq *request)
{
    struct call call;

    AMIGA_LIB_CALL_BEGIN(call, "DeleteStdIO", request);
    free_io_request(&call, request);
}

/* Locks and DOS objects */

/* Defines the wrapper of a function that returns a new lock. */
#define DEFINE_LOCK_WRAPPER(wrapper, name, real_call)                                              \
    PUBLIC long wrapper                                                                            \
    {                                                                                              \
        struct call call;                                                                          \
        BPTR new_lock = real_call;                                                                 \
                                                                                                   \
        CALL_BEGIN_AT(call, name, file, line);                                                     \
        track_resource(&call, BADDR(new_lock), sizeof(struct FileLock));                           \
        return new_lock;                                                                           \
    }

DEFINE_LOCK_WRAPPER(dbgmalloc_Lock(const void *name, LONG mode, const char *file, int line), "Lock",
                    Lock((CONST_STRPTR)name, mode))
DEFINE_LOCK_WRAPPER(dbgmalloc_CreateDir(const void *name, const char *file, int line), "CreateDir",
                    CreateDir((CONST_STRPTR)name))
DEFINE_LOCK_WRAPPER(dbgmalloc_DupLock(long lock, const char *file, int line), "DupLock",
                    DupLock(lock))
DEFINE_LOCK_WRAPPER(dbgmalloc_ParentDir(long lock, const char *file, int line), "ParentDir",
                    ParentDir(lock))

/* A marker's free needs no call site, since no report shows it. */
LOCAL void untrack_lock(BPTR lock)
{
    struct call call;

    CALL_BEGIN_AT(call, "UnLock", NULL, 0);
    exec_untrack_resource(&call, BADDR(lock));
}

INTERNAL void exec_untrack_process_locks(void)
{
    const struct Process *process = amiga_get_main_process();

    if (process && tracked_resources && !amiga_is_exiting()) {
        untrack_lock(process->pr_CurrentDir);
        untrack_lock(process->pr_HomeDir);
    }
}

/* Each lock is untracked before the call that frees it, since another task may then get a lock
   with the same address. */

PUBLIC void dbgmalloc_UnLock(long lock)
{
    untrack_lock(lock);
    UnLock(lock);
}

PUBLIC long dbgmalloc_OpenFromLock(long lock)
{
    untrack_lock(lock);
    return OpenFromLock(lock);
}

PUBLIC LONG dbgmalloc_AssignLock(const void *name, long lock)
{
    untrack_lock(lock);
    return AssignLock((CONST_STRPTR)name, lock);
}

PUBLIC LONG dbgmalloc_AssignAdd(const void *name, long lock)
{
    untrack_lock(lock);
    return AssignAdd((CONST_STRPTR)name, lock);
}

/* Untracks the locks in `tags` that a new process frees when it ends. Returns `tags`. */
LOCAL struct TagItem *untrack_inherited_locks(const void *tags)
{
    const struct TagItem *item = (const struct TagItem *)tags;

    while (item && item->ti_Tag != TAG_DONE) {
        if (item->ti_Tag == NP_CurrentDir || item->ti_Tag == NP_HomeDir)
            untrack_lock((BPTR)item->ti_Data);
        if (item->ti_Tag == TAG_MORE)
            item = (const struct TagItem *)item->ti_Data;
        else
            item += item->ti_Tag == TAG_SKIP ? item->ti_Data + 1 : 1;
    }
    return (struct TagItem *)(uptr)tags;
}

PUBLIC struct Process *dbgmalloc_CreateNewProc(const void *tags)
{
    return CreateNewProc(untrack_inherited_locks(tags));
}

PUBLIC LONG dbgmalloc_SystemTagList(const void *command, const void *tags)
{
    return SystemTagList((CONST_STRPTR)command, untrack_inherited_locks(tags));
}

/* The arguments of a variadic function are an array on the stack, as amiga.lib also assumes. */

PUBLIC struct Process *dbgmalloc_CreateNewProcTags(ULONG first_tag, ...)
{
    return dbgmalloc_CreateNewProc(&first_tag);
}

PUBLIC LONG dbgmalloc_SystemTags(const void *command, ULONG first_tag, ...)
{
    return dbgmalloc_SystemTagList(command, &first_tag);
}

/* Close() frees a file handle, and a process frees its CLI when it ends. */
PUBLIC APTR dbgmalloc_AllocDosObject(ULONG type, const void *tags, const char *file, int line)
{
    APTR object = AllocDosObject(type, (struct TagItem *)(uptr)tags);
    struct call call;

    CALL_BEGIN_AT(call, "AllocDosObject", file, line);
    if (type == DOS_FILEHANDLE || type == DOS_CLI)
        return object;
    return track_resource(&call, object, DOS_OBJECT_MARKER_SIZE);
}

PUBLIC void dbgmalloc_FreeDosObject(ULONG type, APTR object)
{
    struct call call;

    CALL_BEGIN_AT(call, "FreeDosObject", NULL, 0);
    exec_untrack_resource(&call, object);
    FreeDosObject(type, object);
}
