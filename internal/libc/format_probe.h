/* Tests whether the running libc implements a printf conversion. An unimplemented conversion
   consumes no argument, and the headers used at compile time may be of another version. */
#ifndef DBGMALLOC_FORMAT_PROBE_H
#define DBGMALLOC_FORMAT_PROBE_H

#include "../../port/port.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#ifdef __GLIBC__

/* From glibc's <printf.h>, which a project's own header of that name would hide. */
size_t parse_printf_format(const char *format, size_t type_count, int *types);
#define GLIBC_PA_INT 0

/* Returns 1 if `conversion` consumes one int. A program can register a handler for any letter
   at any time, so nothing is printed, which would run the handler, and nothing is cached. */
LOCAL int libc_supports_conversion(const char *conversion, const char *expected, ...)
{
    int types[8];

    (void)expected;
    return parse_printf_format(conversion, COUNT_OF(types), types) == 1 && types[0] == GLIBC_PA_INT;
}

#else

#ifdef __FreeBSD__
/* Positive once the program has registered a handler, which a probe must not run. */
extern int __use_xprintf WEAK;
#define HAS_PRINTF_HANDLERS (&__use_xprintf != NULL && __use_xprintf > 0)
#else
#define HAS_PRINTF_HANDLERS 0
#endif

/* Returns 1 if `conversion` prints the variadic argument as `expected`. */
LOCAL int libc_supports_conversion(const char *conversion, const char *expected, ...)
{
    int saved_errno = errno;
    char output[8];
    va_list arguments;
    int length;

    if (HAS_PRINTF_HANDLERS)
        return 0;
    va_start(arguments, expected);
    length = vsnprintf(output, sizeof output, conversion, arguments);
    va_end(arguments);
    errno = saved_errno;
    return length > 0 && strcmp(output, expected) == 0;
}

#endif

#endif
