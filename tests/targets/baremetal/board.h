/* The hooks of a `struct dbgmalloc_board` that are the same in every program. */
#ifndef BOARD_H
#define BOARD_H

#include "machine.h"

#define BOARD_HOOKS                                                                                \
    .write = machine_write, .stop = machine_abort, .lock = machine_lock, .unlock = machine_unlock

#define BOARD_REGION(array) .region_start = (array), .region_end = (array) + sizeof(array)

#endif
