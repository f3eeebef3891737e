/* The constants of the POSIX port. port.h describes them. */
#ifndef DBGMALLOC_POSIX_CONFIG_H
#define DBGMALLOC_POSIX_CONFIG_H

#define PORT_PAGED 1
#define PORT_THREADS 1
#define PORT_HOSTED 1
#define PORT_COMPACT 0
#define PORT_ALIGNMENT 16
#define PORT_REDZONE 16
#define PORT_QUARANTINE ((size_t)16 << 20)

/* True only if the process is known to have one thread. */
#if defined __GLIBC__ && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 32)
#include <sys/single_threaded.h>
#define PORT_IS_SINGLE_THREADED() __libc_single_threaded
#else
#define PORT_IS_SINGLE_THREADED() 0
#endif

#if !defined __GLIBC__ && !defined __BIONIC__
#define PORT_REALLOC_0_ALLOCATES 1
#endif

#endif
