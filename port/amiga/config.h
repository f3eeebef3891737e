/* The Amiga port's constants. port.h, optional.h, files.h, frame.h and tree_heap.h describe
   them. */
#ifndef DBGMALLOC_AMIGA_CONFIG_H
#define DBGMALLOC_AMIGA_CONFIG_H

#define PORT_PAGED 0
#define PORT_THREADS 0
#define PORT_HOSTED 1
#define PORT_COMPACT 0
#define PORT_ALIGNMENT 8
#define PORT_REDZONE 16
#define PORT_QUARANTINE ((size_t)32 << 10)
#define PORT_SLACK 0
#define PORT_CACHED_BYTES (PORT_QUARANTINE / 2)
#define PORT_HAS_ALLOCATE 1
#define PORT_SEGMENTS 1
#define PORT_ALTERNATE_STACK 1
#define PORT_LOW_MEMORY_HANDLERS 1
#define PORT_FILES 1
#define PORT_PATH_LIMIT 256
#define PORT_SHORT_STACKS COMPILER_GNU
#define PORT_STACK_DEPTH 4

/* lock.c counts the port_lock() calls of interrupts here. */
INTERNAL_DATA volatile u8 amiga_interrupt_lock_depth;
#define PORT_IS_IN_INTERRUPT amiga_interrupt_lock_depth

/* vbcc warns about every cast to void, and about code that these constants make unreachable. */
#ifdef __VBCC__
#pragma dontwarn 129
#pragma dontwarn 152
#pragma dontwarn 153
#pragma dontwarn 208
#endif

#endif
