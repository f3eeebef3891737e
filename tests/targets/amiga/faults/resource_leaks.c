/*
 * A leaked port, lock or DOS object is reported where it was created. A lock that the system has
 * taken over is not.
 *
 * @portable
 * Runner: deep stack
 * @case 1
 * Runner: keeps memory
 * @expect {object}: warning: 260 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {port}: warning: 34 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {library_port}: warning: 34 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {lock}: warning: 20 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {duplicate}: warning: 20 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 2
 * Runner: keeps memory
 */
#include <clib/alib_protos.h>

#include "amiga_fault.h"

static void wait_forever(void)
{
    Wait(0);
}

static void pass_locks_to_system(BPTR directory)
{
    BPTR file = OpenFromLock(Lock(NAME("SYS:jobs"), ACCESS_READ));

    REQUIRE(file);
    Close(file);
    REQUIRE(AssignLock(NAME("TEST"), DupLock(directory)));
    REQUIRE(CreateNewProcTags(NP_Entry, wait_forever, NP_CurrentDir, DupLock(directory), TAG_DONE));
    UnLock(CurrentDir(DupLock(directory)));
    dbgmalloc_hand_over(BADDR(DupLock(directory)));
    Delay(2);
}

int main(void)
{
    APTR object = AllocDosObject(DOS_FIB, NULL);        /* @at object */
    struct MsgPort *port = CreateMsgPort();             /* @at port */
    struct MsgPort *library_port = CreatePort(NULL, 0); /* @at library_port */
    BPTR lock = Lock(NAME("SYS:"), ACCESS_READ);        /* @at lock */
    BPTR duplicate = DupLock(lock);                     /* @at duplicate */

    REQUIRE(object && port && library_port && lock && duplicate);
    REQUIRE(!Lock(NAME("SYS:missing"), ACCESS_READ) && IoErr() == 205);
    if (FAULTY == 1)
        return 0;
    if (FAULTY == 2)
        pass_locks_to_system(lock);
    UnLock(duplicate);
    UnLock(lock);
    DeletePort(library_port);
    DeleteMsgPort(port);
    FreeDosObject(DOS_FIB, object);
    return 0;
}
