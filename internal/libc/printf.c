/* Wrappers of the printf family. printf_checks.c has the checks. */
#include "libc.h"

#include <stdio.h>
#ifdef DBGMALLOC_CHECKS_WIDE
#include <wchar.h>
#endif

LOCAL int print_to_stream_checked(const struct call *call, FILE *stream, const char *format,
                                  va_list arguments)
{
    return printf_check_arguments(call, format, 1, arguments) ? vfprintf(stream, format, arguments)
                                                              : -1;
}

DEFINE_WRAPPER(int dbgmalloc_vprintf(const char *format, va_list arguments))
{
    struct call call;

    CALL_BEGIN(call, vprintf, format);
    CALL_BOUND(call, vprintf, 0, 0);
    CALL_ADOPT(call, printf, format, 0, 0);
    return print_to_stream_checked(&call, stdout, format, arguments);
}

DEFINE_WRAPPER(int dbgmalloc_printf(const char *format, ...))
{
    struct call call;
    va_list arguments;
    int result;

    CALL_BEGIN(call, printf, format);
    CALL_BOUND(call, printf, 0, 0);
    va_start(arguments, format);
    result = print_to_stream_checked(&call, stdout, format, arguments);
    va_end(arguments);
    return result;
}

DEFINE_WRAPPER(int dbgmalloc_vfprintf(FILE *stream, const char *format, va_list arguments))
{
    struct call call;

    CALL_BEGIN(call, vfprintf, stream);
    CALL_BOUND(call, vfprintf, 0, 0);
    CALL_ADOPT(call, fprintf, stream, 0, 0);
    return print_to_stream_checked(&call, stream, format, arguments);
}

DEFINE_WRAPPER(int dbgmalloc_fprintf(FILE *stream, const char *format, ...))
{
    struct call call;
    va_list arguments;
    int result;

    CALL_BEGIN(call, fprintf, stream);
    CALL_BOUND(call, fprintf, 0, 0);
    va_start(arguments, format);
    result = print_to_stream_checked(&call, stream, format, arguments);
    va_end(arguments);
    return result;
}

DEFINE_WRAPPER(int dbgmalloc_vsprintf(char *destination, const char *format, va_list arguments))
{
    struct call call;

    CALL_BEGIN(call, vsprintf, destination);
    CALL_BOUND(call, vsprintf, destination, format);
    CALL_ADOPT(call, sprintf, destination, destination, format);
    return printf_to_string_checked(&call, destination, PRINTF_UNLIMITED, format, arguments);
}

DEFINE_WRAPPER(int dbgmalloc_sprintf(char *destination, const char *format, ...))
{
    struct call call;
    va_list arguments;
    int result;

    CALL_BEGIN(call, sprintf, destination);
    CALL_BOUND(call, sprintf, destination, format);
    va_start(arguments, format);
    result = printf_to_string_checked(&call, destination, PRINTF_UNLIMITED, format, arguments);
    va_end(arguments);
    return result;
}

DEFINE_WRAPPER(int dbgmalloc_vsnprintf(char *destination, size_t size, const char *format,
                                       va_list arguments))
{
    struct call call;

    CALL_BEGIN(call, vsnprintf, destination);
    CALL_BOUND(call, vsnprintf, destination, size);
    CALL_ADOPT(call, snprintf, destination, destination, size);
    return printf_to_string_checked(&call, destination, size, format, arguments);
}

DEFINE_WRAPPER(int dbgmalloc_snprintf(char *destination, size_t size, const char *format, ...))
{
    struct call call;
    va_list arguments;
    int result;

    CALL_BEGIN(call, snprintf, destination);
    CALL_BOUND(call, snprintf, destination, size);
    va_start(arguments, format);
    result = printf_to_string_checked(&call, destination, size, format, arguments);
    va_end(arguments);
    return result;
}

#ifdef DBGMALLOC_POSIX

LOCAL int print_to_fd_checked(const struct call *call, int fd, const char *format,
                              va_list arguments)
{
    return printf_check_arguments(call, format, 1, arguments) ? vdprintf(fd, format, arguments)
                                                              : -1;
}

DEFINE_WRAPPER(int dbgmalloc_vdprintf(int fd, const char *format, va_list arguments))
{
    struct call call;

    CALL_BEGIN(call, vdprintf, fd);
    CALL_BOUND(call, vdprintf, 0, 0);
    return print_to_fd_checked(&call, fd, format, arguments);
}

DEFINE_WRAPPER(int dbgmalloc_dprintf(int fd, const char *format, ...))
{
    struct call call;
    va_list arguments;
    int result;

    CALL_BEGIN(call, dprintf, fd);
    CALL_BOUND(call, dprintf, 0, 0);
    va_start(arguments, format);
    result = print_to_fd_checked(&call, fd, format, arguments);
    va_end(arguments);
    return result;
}

/* Implements vasprintf, and moves its result to the checked heap. */
LOCAL int print_to_new_block_checked(const struct call *call, char **destination,
                                     const char *format, va_list arguments)
{
    int length = printf_check_arguments(call, format, 1, arguments)
                     ? vasprintf(destination, format, arguments)
                     : -1;

    if (length < 0)
        return length;
    *destination =
        (char *)foreign_block_import(call, *destination, (size_t)length + 1, (size_t)length + 1);
    return *destination != NULL ? length : -1;
}

DEFINE_WRAPPER(int dbgmalloc_vasprintf(char **destination, const char *format, va_list arguments))
{
    struct call call;

    CALL_BEGIN(call, vasprintf, destination);
    CALL_BOUND(call, vasprintf, 0, 0);
    CALL_ADOPT(call, asprintf, destination, 0, 0);
    return print_to_new_block_checked(&call, destination, format, arguments);
}

DEFINE_WRAPPER(int dbgmalloc_asprintf(char **destination, const char *format, ...))
{
    struct call call;
    va_list arguments;
    int result;

    CALL_BEGIN(call, asprintf, destination);
    CALL_BOUND(call, asprintf, 0, 0);
    va_start(arguments, format);
    result = print_to_new_block_checked(&call, destination, format, arguments);
    va_end(arguments);
    return result;
}

#endif

#ifdef DBGMALLOC_CHECKS_WIDE

LOCAL int print_to_wide_stream_checked(const struct call *call, FILE *stream, const wchar_t *format,
                                       va_list arguments)
{
    return printf_check_arguments(call, format, sizeof *format, arguments)
               ? vfwprintf(stream, format, arguments)
               : -1;
}

DEFINE_WRAPPER(int dbgmalloc_vwprintf(const wchar_t *format, va_list arguments))
{
    struct call call;

    CALL_BEGIN(call, vwprintf, format);
    CALL_BOUND(call, vwprintf, 0, 0);
    return print_to_wide_stream_checked(&call, stdout, format, arguments);
}

DEFINE_WRAPPER(int dbgmalloc_wprintf(const wchar_t *format, ...))
{
    struct call call;
    va_list arguments;
    int result;

    CALL_BEGIN(call, wprintf, format);
    CALL_BOUND(call, wprintf, 0, 0);
    va_start(arguments, format);
    result = print_to_wide_stream_checked(&call, stdout, format, arguments);
    va_end(arguments);
    return result;
}

DEFINE_WRAPPER(int dbgmalloc_vfwprintf(FILE *stream, const wchar_t *format, va_list arguments))
{
    struct call call;

    CALL_BEGIN(call, vfwprintf, stream);
    CALL_BOUND(call, vfwprintf, 0, 0);
    return print_to_wide_stream_checked(&call, stream, format, arguments);
}

DEFINE_WRAPPER(int dbgmalloc_fwprintf(FILE *stream, const wchar_t *format, ...))
{
    struct call call;
    va_list arguments;
    int result;

    CALL_BEGIN(call, fwprintf, stream);
    CALL_BOUND(call, fwprintf, 0, 0);
    va_start(arguments, format);
    result = print_to_wide_stream_checked(&call, stream, format, arguments);
    va_end(arguments);
    return result;
}

DEFINE_WRAPPER(int dbgmalloc_vswprintf(wchar_t *destination, size_t count, const wchar_t *format,
                                       va_list arguments))
{
    struct call call;

    CALL_BEGIN(call, vswprintf, destination);
    CALL_BOUND(call, vswprintf, destination, count);
    CALL_ADOPT(call, swprintf, destination, destination, count);
    return printf_to_wide_string_checked(&call, destination, count, format, arguments);
}

DEFINE_WRAPPER(int dbgmalloc_swprintf(wchar_t *destination, size_t count, const wchar_t *format,
                                      ...))
{
    struct call call;
    va_list arguments;
    int result;

    CALL_BEGIN(call, swprintf, destination);
    CALL_BOUND(call, swprintf, destination, count);
    va_start(arguments, format);
    result = printf_to_wide_string_checked(&call, destination, count, format, arguments);
    va_end(arguments);
    return result;
}

#endif
