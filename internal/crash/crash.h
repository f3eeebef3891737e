/* Reports the heap error behind a crash, if there is one. */
#ifndef DBGMALLOC_CRASH_H
#define DBGMALLOC_CRASH_H

#include "../../port/port.h"

#if PORT_PAGED
/* Installs the crash handler. Call it once, at start-up. */
INTERNAL void crash_analysis_init(void);
#endif

#endif
