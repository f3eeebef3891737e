/* The paths in options. A path is made absolute when it is assigned, so that chdir() does not affect
   it, and is expanded each time it is opened, so that a forked child gets its own %p. */
#include "report.h"
#include "../../port/digits.h"
#include "../../port/files.h"
#include "../base/base.h"

/* Writes the process ID to `destination`, and returns the number of digits. */
LOCAL size_t write_process_id(char *destination)
{
    char buffer[MAX_DIGIT_COUNT];
    const char *digits = format_digits(buffer + sizeof buffer, port_get_process_id(), 10);
    size_t digit_count = (size_t)(buffer + sizeof buffer - digits);

    memcpy(destination, digits, digit_count);
    return digit_count;
}

/* Sets `path->expanded`. Copies the working directory literally, even if it contains a `%`. Returns
   0 if the result was truncated. */
LOCAL int expand_path_pattern(struct file_path *path)
{
    const char *cursor = path->pattern + path->name_offset;
    size_t length = path->name_offset;

    memcpy(path->expanded, path->pattern, length);
    for (; *cursor && length < PORT_PATH_LIMIT; cursor++) {
        if (cursor[0] == '%' && cursor[1] == 'p') {
            length += write_process_id(path->expanded + length);
            path->has_process_id = 1;
        } else {
            path->expanded[length++] = *cursor;
        }
        cursor += cursor[0] == '%' && (cursor[1] == 'p' || cursor[1] == '%');
    }
    path->expanded[length] = '\0';
    return !*cursor;
}

/* Initialises the zeroed `*path` from `name`. Returns 0 if the absolute path is too long. */
LOCAL int init_file_path(struct file_path *path, const char *name, size_t length)
{
    size_t absolute_length;

    if (length >= PORT_PATH_LIMIT)
        return 0;
    memcpy(path->expanded, name, length); /* to terminate `name` */
    if (!port_get_absolute_path(path->expanded, path->pattern))
        return 0;
    absolute_length = strlen(path->pattern);
    path->name_offset = absolute_length - MIN_OF(length, absolute_length);
    expand_path_pattern(path);
    return 1;
}

/* Returns a new path, or NULL after printing the reason. */
LOCAL struct file_path *create_file_path(const char *name, size_t length)
{
    struct file_path *path = metadata_allocate(sizeof *path);

    if (!path) {
        report_line("out of memory: cannot store the path %t", name, length);
        return NULL;
    }
    if (init_file_path(path, name, length))
        return path;
    report_line("the absolute path of %t is longer than %l", name, length,
                (size_t)PORT_PATH_LIMIT - 1);
    metadata_free(path, sizeof *path);
    return NULL;
}

INTERNAL int file_path_assign(struct file_path **path, const char *name, size_t length)
{
    struct file_path *new_path = name ? create_file_path(name, length) : NULL;

    if (name && !new_path)
        return 0;
    if (*path)
        metadata_free(*path, sizeof **path);
    *path = new_path;
    return 1;
}

INTERNAL int file_path_open(struct file_path *path, enum port_open_mode mode, port_file *file)
{
    return expand_path_pattern(path) && port_open(path->expanded, mode, file);
}
