/* What newlib's configure script would write. */
#ifndef NEWLIB_H
#define NEWLIB_H

#define _NANO_MALLOC 1
#define _WANT_IO_C99_FORMATS 1
#define _WANT_IO_LONG_LONG 1
#define _FVWRITE_IN_STREAMIO 1
#define _MB_LEN_MAX 1
#define NO_FLOATING_POINT 1
#define MISSING_SYSCALL_NAMES 1

#endif
