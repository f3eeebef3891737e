/* The Amiga's implementation of fault.h. The command's argument selects the case. */
#include "../../harness/fault.h"

#include <proto/dos.h>
#include <stdlib.h>
#include <string.h>

int fault_case(void)
{
    return (int)strtol((const char *)GetArgStr(), NULL, 10);
}

void fault_print(const char *text)
{
    Write(Output(), (APTR)text, (LONG)strlen(text));
}

void fault_quit(int status)
{
    exit(status);
}
