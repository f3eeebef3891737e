/* Checks the printf family: the format, the arguments of %s and %n, and the destination. */
#include "libc.h"

#include "../allocator/allocator.h"
#include "../report/report.h"
#include "format_parser.h"

#include <errno.h>
#include <stdio.h>
#ifdef DBGMALLOC_CHECKS_WIDE
#include <stdlib.h>
#include <wchar.h>
#endif

#if !defined DBGMALLOC_POSIX && !defined vsnprintf
int vsnprintf(char *, size_t, const char *, va_list); /* hidden by -std=c89 */
#endif

/* Output of unknown length is formatted on the stack first. Longer output is formatted twice. */
#define PRINTF_BUFFER_SIZE (PORT_LARGE_TABLES ? 512 : 32)

/* Wide output is measured up to this many characters past the end of its block. */
#define MAX_MEASURED_WIDE_EXCESS 4096

struct printf_context {
    const struct call *call;
#ifdef DBGMALLOC_CHECKS_OBJECTS
    const void *format;
#endif
    size_t char_size;           /* of the format */
    const void *destination;    /* NULL unless the output goes to memory of a known size */
    const void *overlap_source; /* the lowest source string that ends after `destination` */
    size_t overlap_source_size;
};

/* Checks the source string `text`, and records it in `*context` if the output could overlap it. */
DBG_INLINE int check_source_string(struct printf_context *context, const void *text,
                                   size_t char_size, size_t limit)
{
    size_t length;
    size_t size;

    if (!context->destination || is_foreign_pointer(text))
        return string_check_prefix(context->call, text, char_size, limit, NULL);
    if (!string_check_prefix(context->call, text, char_size, limit, &length))
        return 0;
    size = (length + (length < limit)) * char_size;
    if (size > 0 && (uptr)text + size > (uptr)context->destination &&
        (!context->overlap_source || (uptr)text < (uptr)context->overlap_source)) {
        context->overlap_source = text;
        context->overlap_source_size = size;
    }
    return 1;
}

/* Returns how many wide characters of `text` libc reads to produce `precision` bytes of output. */
LOCAL DBG_NOINLINE size_t get_wide_read_limit(const wchar_t *text, size_t precision)
{
    size_t count = 0;
#ifdef DBGMALLOC_CHECKS_WIDE
    size_t accessible_length = range_get_accessible_size(text) / sizeof *text;
    int saved_errno = errno;
    mbstate_t state;

    memset(&state, 0, sizeof state);
    for (; precision > 0 && count < accessible_length && text[count] != 0; count++) {
        char encoded[MB_LEN_MAX];
        size_t encoded_size = wcrtomb(encoded, text[count], &state);

        precision -= MIN_OF(encoded_size, precision);
    }
    errno = saved_errno;
#endif
    (void)text;
    return count + (precision > 0);
}

/* The format_visitor callback. A null string is left to libc, which usually prints "(null)". */
LOCAL DBG_HOT int check_format_access(const struct format_access *access, void *opaque_context)
{
    struct printf_context *context = (struct printf_context *)opaque_context;
    size_t limit = access->precision;

    if (access->is_write)
        return (!object_has_strict_format(context->call) || !object_is_writable(context->format) ||
                object_check_format(context->call, context->format,
                                    "%f stores a count through a format in writable memory, which "
                                    "_FORTIFY_SOURCE forbids")) &&
               range_check(context->call, access->pointer, access->size, RANGE_WRITE);
    if (!access->pointer)
        return 1;
    if (access->size > context->char_size && limit != FORMAT_NO_PRECISION)
        limit = get_wide_read_limit((const wchar_t *)access->pointer, limit);
    return check_source_string(context, access->pointer, access->size, limit);
}

/* Reports the limit on positional arguments, once in each process. */
LOCAL DBG_NOINLINE void report_position_limit(const struct call *call)
{
    static int is_reported;
    struct thread *thread = ATOMIC_LOAD_ACQUIRE(is_reported) ? NULL : runtime_enter();

    if (!thread)
        return;
    ATOMIC_STORE_RELEASE(is_reported, 1);
    report_line("%s: positional argument index exceeds %u; arguments not checked", call->name,
                (size_t)FORMAT_MAX_POSITION);
    runtime_leave(thread);
}

/* Initialises `*context`, and checks `format` and its arguments. `destination` may be NULL. */
LOCAL DBG_HOT int check_printf_sources(struct printf_context *context, const struct call *call,
                                       const void *destination, const void *format,
                                       size_t char_size, va_list arguments)
{
    struct format_visitor visitor;
    enum format_result result;

    context->call = call;
#ifdef DBGMALLOC_CHECKS_OBJECTS
    context->format = format;
#endif
    context->char_size = char_size;
    context->destination = destination;
    context->overlap_source = NULL;
    context->overlap_source_size = 0;
    if (!format)
        return 1;
    if (!check_source_string(context, format, char_size, STRING_UNLIMITED))
        return 0;
    visitor.format = format;
    visitor.char_size = char_size;
    visitor.visit = check_format_access;
    visitor.context = context;
#if PORT_UNINIT
    if (IS_UNINIT_MODE())
        hooks.uninit->check_arguments(call, &visitor, arguments);
#endif
    result = format_visit_accesses(&visitor, arguments);
    if (result == FORMAT_POSITION_TOO_HIGH)
        report_position_limit(call);
    if (result == FORMAT_POSITION_GAP && object_has_strict_format(call))
        return object_check_format(
            call, format,
            "%f has a format that skips a numbered argument, which _FORTIFY_SOURCE forbids");
    return result != FORMAT_STOPPED;
}

INTERNAL int printf_check_arguments(const struct call *call, const void *format, size_t char_size,
                                    va_list arguments)
{
    struct printf_context context;

    return check_printf_sources(&context, call, NULL, format, char_size, arguments);
}

/* Returns the number of bytes that `call` may write to `destination`, or RANGE_UNBOUNDED. */
DBG_INLINE size_t get_output_capacity(const struct call *call, const void *destination)
{
    size_t accessible_size = range_get_accessible_size(destination);

    (void)call;
    return object_get_size(call) == RANGE_UNBOUNDED
               ? accessible_size
               : MIN_OF(accessible_size, object_get_size(call));
}

/* Returns whether every output of up to `size` bytes is valid. */
DBG_INLINE int is_any_output_valid(const struct printf_context *context, size_t size,
                                   size_t accessible_size)
{
    return size <= accessible_size &&
           !memory_ranges_overlap(context->destination, size, context->overlap_source,
                                  context->overlap_source_size);
}

/* Checks an output of exactly `size` bytes. */
LOCAL int check_printf_destination(const struct printf_context *context, size_t size)
{
    return check_destination(context->call, context->destination, size) &&
           memory_check_no_overlap(context->call, context->destination, size,
                                   context->overlap_source, context->overlap_source_size);
}

/* Calls vsnprintf or vsprintf, and dispatches the write event. */
DBG_INLINE int format_unchecked(char *destination, size_t size, const char *format,
                                va_list arguments)
{
    int length = size == PRINTF_UNLIMITED ? vsprintf(destination, format, arguments)
                                          : vsnprintf(destination, size, format, arguments);

    if (length >= 0)
        range_notify_written(destination, MIN_OF((size_t)length + 1, size));
    return length;
}

/* Like format_unchecked(), but measures and checks the output before it stores any. */
LOCAL DBG_NOINLINE int format_after_measuring(const struct printf_context *context,
                                              char *destination, size_t size, const char *format,
                                              va_list arguments)
{
    char buffer[PRINTF_BUFFER_SIZE];
    va_list arguments_copy;
    size_t written_size;
    int length;

    DBG_ASSERT(size > 0);
    DBG_VA_COPY(arguments_copy, arguments);
    length = vsnprintf(buffer, sizeof buffer, format, arguments_copy);
    va_end(arguments_copy);
    if (length < 0)
        return length;
    written_size = MIN_OF((size_t)length + 1, size);
    if (!check_printf_destination(context, written_size))
        return -1;
    if (written_size > sizeof buffer)
        return format_unchecked(destination, size, format, arguments);
    buffer[written_size - 1] = '\0';
    range_notify_written(memcpy(destination, buffer, written_size), written_size);
    return length;
}

/* Formats at most `accessible_size` bytes, and sets `*length` to libc's result. Returns 0 if the
   output was truncated. */
LOCAL DBG_NOINLINE int try_format_in_place(char *destination, size_t accessible_size,
                                           const char *format, va_list arguments, int *length)
{
    va_list arguments_copy;

    DBG_VA_COPY(arguments_copy, arguments);
    *length = format_unchecked(destination, accessible_size, format, arguments_copy);
    va_end(arguments_copy);
    return *length < 0 || (size_t)*length < accessible_size;
}

/* A block larger than the stack buffer is tried first, to avoid formatting twice. If the output
   overflows such a block, the truncated output stays in it. Foreign memory is not tried first,
   since a source may overlap it. */
INTERNAL DBG_HOT int printf_to_string_checked(const struct call *call, char *destination,
                                              size_t size, const char *format, va_list arguments)
{
    size_t accessible_size = get_output_capacity(call, destination);
    struct printf_context context;
    int length;

    if ((size != PRINTF_UNLIMITED && !object_check_capacity(call, size, 1)) ||
        !check_printf_sources(&context, call,
                              accessible_size == RANGE_UNBOUNDED ? NULL : destination, format, 1,
                              arguments))
        return -1;
    if (is_any_output_valid(&context, size, accessible_size))
        return format_unchecked(destination, size, format, arguments);
    if (accessible_size > PRINTF_BUFFER_SIZE && accessible_size < size &&
        (object_get_size(call) == RANGE_UNBOUNDED || !is_foreign_pointer(destination)) &&
        is_any_output_valid(&context, accessible_size, accessible_size) &&
        try_format_in_place(destination, accessible_size, format, arguments, &length))
        return length;
    return format_after_measuring(&context, destination, size, format, arguments);
}

#ifdef DBGMALLOC_CHECKS_WIDE

/* Returns how many characters vswprintf would write, up to `count`, or 0 if that is unknown.
   Needs a buffer, since vswprintf returns the length only of output that fits. */
LOCAL size_t measure_wide_output(size_t count, const wchar_t *format, va_list arguments)
{
    int saved_errno = errno;
    wchar_t *buffer = (wchar_t *)malloc(count * sizeof *buffer);
    va_list arguments_copy;
    int length;

    errno = saved_errno;
    if (!buffer)
        return 0;
    DBG_VA_COPY(arguments_copy, arguments);
    length = vswprintf(buffer, count, format, arguments_copy);
    va_end(arguments_copy);
    if (length >= 0)
        count = (size_t)length + 1;
    else if (errno == EILSEQ && saved_errno != EILSEQ)
        count = 0;
    free(buffer);
    errno = saved_errno;
    return count;
}

INTERNAL int printf_to_wide_string_checked(const struct call *call, wchar_t *destination,
                                           size_t count, const wchar_t *format, va_list arguments)
{
    size_t accessible_size = get_output_capacity(call, destination);
    struct printf_context context;
    int length;

    if (!object_check_capacity(call, count, sizeof(wchar_t)) ||
        !check_printf_sources(&context, call,
                              accessible_size == RANGE_UNBOUNDED ? NULL : destination, format,
                              sizeof(wchar_t), arguments))
        return -1;
    if (!is_any_output_valid(&context, multiply_saturating(count, sizeof(wchar_t)),
                             accessible_size)) {
        size_t limit = MIN_OF(count, accessible_size / sizeof(wchar_t) + MAX_MEASURED_WIDE_EXCESS);
        size_t written_count = measure_wide_output(limit, format, arguments);

        if (!check_printf_destination(&context, written_count * sizeof(wchar_t)))
            return -1;
    }
    length = vswprintf(destination, count, format, arguments);
    if (length >= 0)
        range_notify_written(destination, ((size_t)length + 1) * sizeof(wchar_t));
    return length;
}

#endif
