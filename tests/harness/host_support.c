/* The host's implementation of fault.h. $FAULT_CASE selects the case. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int fault_case(void)
{
    const char *text = getenv("FAULT_CASE");

    return text ? (int)strtol(text, NULL, 10) : 0;
}

void fault_print(const char *text)
{
    if (write(STDOUT_FILENO, text, strlen(text)) < 0)
        fault_quit(98);
}

void fault_quit(int status)
{
    _exit(status);
}
