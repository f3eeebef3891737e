/* Includes the source files of the selected port into dbgmalloc.c. */
#include "frame.h"

#if defined DBGMALLOC_AMIGA
#include "amiga/foreign.c"
#include "amiga/memory.c"
#include "amiga/output.c"
#include "amiga/process.c"
#include "amiga/puddles.c"
#include "amiga/alternate_stack.c"
#elif defined DBGMALLOC_BARE
#include "bare/board.c"
#include "bare/callers.c"
#include "bare/exception_index.c"
#include "bare/region.c"
#include "bare/roots.c"
#include "bare/shadow_fault.c"
#else
#include "linux/shadow_memory.c"
#include "posix/asan.c"
#include "posix/crash_handler.c"
#include "posix/files.c"
#include "posix/libc_abort.c"
#include "posix/libc_malloc.c"
#include "posix/memory.c"
#include "posix/process.c"
#include "posix/signals.c"
#include "posix/stderr.c"
#include "posix/threads.c"
#endif

#if PORT_STACKS
#include "linux/addr2line.c"
#include "linux/glibc_free_memory.c"
#include "linux/loader.c"
#include "linux/modules.c"
#include "linux/musl_free_memory.c"
#include "linux/procfs.c"
#include "linux/quick_roots.c"
#include "linux/regions.c"
#include "linux/root_exclusions.c"
#include "linux/roots.c"
#include "linux/safe_read.c"
#include "linux/stack_switch.c"
#include "linux/suspend_threads.c"
#include "linux/syscall_restart.c"
#include "linux/unwind.c"
#endif
