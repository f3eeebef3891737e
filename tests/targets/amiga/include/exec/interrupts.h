/* exec.library's interrupts and handlers. */
#ifndef EXEC_INTERRUPTS_H
#define EXEC_INTERRUPTS_H

#include <exec/types.h>

struct Interrupt {
    struct Node is_Node;
    APTR is_Data;
    void (*is_Code)(void);
};

#endif
