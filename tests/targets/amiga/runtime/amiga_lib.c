/* The functions of amiga.lib that the tests call without redirection. */
#include <clib/alib_protos.h>
#include <proto/exec.h>

struct MsgPort *CreatePort(CONST_STRPTR name, LONG priority)
{
    struct MsgPort *port = CreateMsgPort();

    if (port && name) {
        port->mp_Node.ln_Name = (char *)name;
        port->mp_Node.ln_Pri = (BYTE)priority;
        AddPort(port);
    }
    return port;
}
