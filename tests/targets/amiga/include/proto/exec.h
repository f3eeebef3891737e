/* exec.library. */
#ifndef PROTO_EXEC_H
#define PROTO_EXEC_H

#include <clib/exec_protos.h>

extern struct ExecBase *SysBase;

#endif
