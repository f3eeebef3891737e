/* Implements the `log` option. The file is open only while a report is written, so logging survives
   a program that closes every descriptor, and a run with no output creates no file. */
#include "report.h"
#include "../../port/files.h"

static struct {
    struct file_path *path;
    int is_error_reported;
} log_file;

/* Returns 0 if the log file cannot be opened or written. */
LOCAL int append_to_log_file(const char *text, size_t length)
{
    port_file file;
    int is_written;

    if (!file_path_open(log_file.path, FILE_APPEND, &file))
        return 0;
    is_written = port_write_file(file, text, length);
    port_close(file);
    return is_written;
}

/* Prints a line in the current format to the default output. Requires LOCK_REPORT. */
LOCAL void report_log_error(const char *format, ...)
{
    output_sink *log_sink = report_hooks.log_sink;
    va_list arguments;

    report_hooks.log_sink = NULL;
    va_start(arguments, format);
    report_line_locked(format, arguments);
    va_end(arguments);
    output_flush();
    report_hooks.log_sink = log_sink;
}

/* The `log_sink` hook. On failure, writes `text` to the default output, and reports the error once,
   at the end of a line. */
LOCAL void write_to_log(const char *text, size_t length)
{
    if (append_to_log_file(text, length))
        return;
    port_write(text, length);
    if (log_file.is_error_reported || text[length - 1] != '\n')
        return;
    log_file.is_error_reported = 1;
    report_log_error("cannot write log file %s; writing reports to stderr",
                     log_file.path->expanded);
}

INTERNAL int log_file_set_path(const char *name, size_t length)
{
    if (!file_path_assign(&log_file.path, name, length))
        return 0;
    log_file.is_error_reported = 0;
    report_hooks.log_sink = name ? write_to_log : NULL;
    return 1;
}
