/* Unwinds Thumb code with the tables that -funwind-tables emits. */
#ifndef DBGMALLOC_EXCEPTION_INDEX_H
#define DBGMALLOC_EXCEPTION_INDEX_H

#include "../frame.h"

#if PORT_SHORT_STACKS && defined DBGMALLOC_UNWIND_TABLES
/* Implements port_get_callers(). Stops at the first function that has no table. */
INTERNAL size_t unwind_with_exception_index(const struct port_frame *frame, uptr *addresses,
                                            size_t capacity);
#endif

#endif
