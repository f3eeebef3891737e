/* Wrappers of the functions on stdio streams. An input function needs the whole size that the
   caller states, since the actual size is known only after libc has stored the data. */
#include "libc.h"

#include <stdio.h>
#ifdef DBGMALLOC_CHECKS_WIDE
#include <wchar.h>
#endif

/* Checks the buffer of `count` characters that fgets or fgetws may fill. */
LOCAL int check_line_buffer(const struct call *call, void *line, int count, size_t char_size)
{
    return count <= 0 ||
           memory_check_input(call, line, multiply_saturating((size_t)count, char_size));
}

/* Records the input in `line`, the result of fgets or fgetws. Returns `line`. */
LOCAL void *record_line_input(void *line, int count, size_t char_size)
{
    if (line != NULL)
        memory_record_input(line,
                            (string_get_length(line, char_size, (size_t)count) + 1) * char_size);
    return line;
}

/* Records the `count` items of `size` bytes that fread stored in `buffer`. Returns `count`. */
LOCAL size_t record_item_input(void *buffer, size_t size, size_t count)
{
    memory_record_input(buffer, size * count);
    return count;
}

DEFINE_WRAPPER(int dbgmalloc_puts(const char *text))
{
    struct call call;

    CALL_BEGIN(call, puts, text);
    return string_check_read(&call, text, 1) ? puts(text) : EOF;
}

DEFINE_WRAPPER(int dbgmalloc_fputs(const char *text, FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, fputs, text);
    return string_check_read(&call, text, 1) ? fputs(text, stream) : EOF;
}

DEFINE_WRAPPER(char *dbgmalloc_fgets(char *line, int size, FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, fgets, line);
    CALL_BOUND(call, fgets, line, size);
    if (!check_line_buffer(&call, line, size, 1))
        return NULL;
    return (char *)record_line_input(fgets(line, size, stream), size, 1);
}

DEFINE_WRAPPER(size_t dbgmalloc_fread(void *buffer, size_t size, size_t count, FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, fread, buffer);
    CALL_BOUND(call, fread, buffer, count);
    if (!memory_check_input(&call, buffer, multiply_saturating(count, size)))
        return 0;
    return record_item_input(buffer, size, fread(buffer, size, count, stream));
}

DEFINE_WRAPPER(size_t dbgmalloc_fwrite(const void *buffer, size_t size, size_t count, FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, fwrite, buffer);
    if (!memory_check_output(&call, buffer, multiply_saturating(count, size)))
        return 0;
    return fwrite(buffer, size, count, stream);
}

#ifdef DBGMALLOC_LINUX

DEFINE_WRAPPER(int dbgmalloc_fputs_unlocked(const char *text, FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, fputs_unlocked, text);
    return string_check_read(&call, text, 1) ? fputs_unlocked(text, stream) : EOF;
}

DEFINE_WRAPPER(char *dbgmalloc_fgets_unlocked(char *line, int size, FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, fgets_unlocked, line);
    CALL_BOUND(call, fgets_unlocked, line, size);
    if (!check_line_buffer(&call, line, size, 1))
        return NULL;
    return (char *)record_line_input(fgets_unlocked(line, size, stream), size, 1);
}

DEFINE_WRAPPER(size_t dbgmalloc_fread_unlocked(void *buffer, size_t size, size_t count,
                                               FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, fread_unlocked, buffer);
    CALL_BOUND(call, fread_unlocked, buffer, count);
    if (!memory_check_input(&call, buffer, multiply_saturating(count, size)))
        return 0;
    return record_item_input(buffer, size, (fread_unlocked)(buffer, size, count, stream));
}

DEFINE_WRAPPER(size_t dbgmalloc_fwrite_unlocked(const void *buffer, size_t size, size_t count,
                                                FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, fwrite_unlocked, buffer);
    if (!memory_check_output(&call, buffer, multiply_saturating(count, size)))
        return 0;
    return (fwrite_unlocked)(buffer, size, count, stream);
}

#endif

#ifdef DBGMALLOC_CHECKS_WIDE

DEFINE_WRAPPER(int dbgmalloc_fputws(const wchar_t *text, FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, fputws, text);
    return string_check_read(&call, text, sizeof *text) ? fputws(text, stream) : -1;
}

DEFINE_WRAPPER(wchar_t *dbgmalloc_fgetws(wchar_t *line, int count, FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, fgetws, line);
    CALL_BOUND(call, fgetws, line, count);
    if (!check_line_buffer(&call, line, count, sizeof *line))
        return NULL;
    return (wchar_t *)record_line_input(fgetws(line, count, stream), count, sizeof *line);
}

#endif
