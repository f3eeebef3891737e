/* Wrappers of the POSIX functions that return a block, or that grow the caller's block. libc works
   in its own heap, and the wrapper moves the result to the checked heap. */
#include "libc.h"

#include "../allocator/allocator.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The smallest block that getline() allocates, as in glibc. */
#define MIN_LINE_CAPACITY 120

/* Grows `*line` to at least `size` bytes, and updates `*capacity`. Returns 0 on failure. */
LOCAL int reserve_line_capacity(const struct call *call, char **line, size_t *capacity, size_t size)
{
    size_t old_capacity = *line ? *capacity : 0;
    size_t new_capacity = MAX_OF(size, MAX_OF(2 * old_capacity, MIN_LINE_CAPACITY));
    void *new_line;

    if (size <= old_capacity)
        return 1;
    new_line = *line ? reallocate(call, *line, new_capacity) : allocate_default(call, new_capacity);
    if (!new_line)
        return 0;
    *line = (char *)new_line;
    *capacity = new_capacity;
    return 1;
}

/* Copies `text`, for which libc's getdelim returned `length`, to `*line`. If libc allocated a block
   but read no line, also allocates a block, since the program must free it. Returns `length`, or -1
   if out of memory. */
LOCAL ssize_t store_input_line(const struct call *call, char **line, size_t *capacity,
                               const char *text, ssize_t length)
{
    if (length >= 0) {
        size_t size = (size_t)length + 1;

        if (!reserve_line_capacity(call, line, capacity, size))
            return -1;
        memory_record_input(memcpy(*line, text, size), size);
    } else if (text && !*line && reserve_line_capacity(call, line, capacity, 1)) {
        **line = '\0';
    }
    return length;
}

/* Implements getdelim. */
LOCAL ssize_t read_line_checked(const struct call *call, char **line, size_t *capacity,
                                int delimiter, FILE *stream)
{
    char *text = NULL;
    size_t text_capacity = 0;
    ssize_t length;

    if (!line || !capacity || (*line && is_foreign_pointer(*line)))
        return getdelim(line, capacity, delimiter, stream); /* NOLINT(clang-analyzer-unix.API) */
    if (*line && !range_check(call, *line, *capacity, RANGE_WRITE)) {
        errno = EFAULT;
        return -1;
    }
    length = getdelim(&text, &text_capacity, delimiter, stream);
    length = store_input_line(call, line, capacity, text, length);
    port_system_free(text);
    return length;
}

DEFINE_WRAPPER(ssize_t dbgmalloc_getdelim(char **line, size_t *capacity, int delimiter,
                                          FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, getdelim, line);
    return read_line_checked(&call, line, capacity, delimiter, stream);
}

DEFINE_WRAPPER(ssize_t dbgmalloc_getline(char **line, size_t *capacity, FILE *stream))
{
    struct call call;

    CALL_BEGIN(call, getline, line);
    return read_line_checked(&call, line, capacity, '\n', stream);
}

/* Moves `path`, which libc allocated, to a checked block of at least `min_size` bytes. Returns NULL
   if `path` is NULL, or if out of memory. */
LOCAL char *import_path(const struct call *call, char *path, size_t min_size)
{
    size_t size;

    if (!path)
        return NULL;
    size = strlen(path) + 1;
    return (char *)foreign_block_import(call, path, size, MAX_OF(size, min_size));
}

/* Dispatches the write event for `path`, unless it is NULL. Returns `path`. */
LOCAL char *record_path_written(char *path)
{
    if (path)
        range_notify_written(path, strlen(path) + 1);
    return path;
}

LOCAL char *fail_path_with_efault(void)
{
    errno = EFAULT;
    return NULL;
}

/* Implements realpath for a `destination` of fewer than PATH_MAX bytes. */
LOCAL char *resolve_path_into_short_buffer(const struct call *call, const char *path,
                                           char *destination)
{
    char *resolved_path = realpath(path, NULL);
    char *result;
    size_t size;

    if (!resolved_path)
        return NULL;
    size = strlen(resolved_path) + 1;
    result = range_check(call, destination, size, RANGE_WRITE)
                 ? (char *)memcpy(destination, resolved_path, size)
                 : fail_path_with_efault();
    port_system_free(resolved_path);
    return result;
}

DEFINE_WRAPPER(char *dbgmalloc_realpath(const char *path, char *destination))
{
    struct call call;

    CALL_BEGIN(call, realpath, path);
    CALL_BOUND(call, realpath, destination, path);
    if (!string_check_read(&call, path, 1) ||
        (destination && !object_check_capacity(&call, PATH_MAX, 1)))
        return fail_path_with_efault();
    if (!destination)
        return import_path(&call, realpath(path, NULL), 0);
    return record_path_written(range_get_accessible_size(destination) >= PATH_MAX
                                   ? realpath(path, destination)
                                   : resolve_path_into_short_buffer(&call, path, destination));
}

DEFINE_WRAPPER(char *dbgmalloc_getcwd(char *destination, size_t size))
{
    struct call call;

    CALL_BEGIN(call, getcwd, destination);
    CALL_BOUND(call, getcwd, destination, size);
    if (!destination)
        return import_path(&call, getcwd(NULL, size), size);
    return memory_check_input(&call, destination, size)
               ? record_path_written(getcwd(destination, size))
               : fail_path_with_efault();
}
