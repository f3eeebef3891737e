/* Checks the output lines and the exit status of one run of a fault program. */
#define _GNU_SOURCE 1
#include "check_output.h"

#include <err.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

[[gnu::format(printf, 1, 2)]] static const char *format_failure(const char *format, ...)
{
    static char text[1024];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return text;
}

char *read_output(FILE *stream)
{
    char *text = nullptr;
    size_t length;
    FILE *copy = open_memstream(&text, &length);

    for (int c; (c = getc(stream)) != EOF;)
        if (c != '\r')
            putc(c ? c : '?', copy);
    fclose(copy);
    return text;
}

/* Returns the length of NAME if `text` starts with {NAME}, or else 0. */
static size_t get_label_length(const char *text)
{
    size_t length = *text == '{' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz_0123456789") : 0;

    return length > 0 && text[length + 1] == '}' ? length : 0;
}

static void write_label_location(FILE *glob, const struct test_spec *spec, const char *label,
                                 size_t length)
{
    int line = spec_find_label(spec, label, length);

    if (!line)
        errx(2, "%s: no line is marked @at %.*s", spec->path, (int)length, label);
    fprintf(glob, "*%s:%d", basename(spec->path), line);
}

/* Converts `pattern`, in which only * and {label} are special, to an fnmatch() pattern. The caller
   frees the result. */
static char *convert_to_glob(const struct test_spec *spec, const char *pattern)
{
    char *text = nullptr;
    size_t size;
    FILE *glob = open_memstream(&text, &size);

    for (; *pattern; pattern++) {
        size_t length = get_label_length(pattern);

        if (length) {
            write_label_location(glob, spec, pattern + 1, length);
            pattern += length + 1;
        } else {
            fprintf(glob, "%s%c", strchr("[?\\", *pattern) ? "\\" : "", *pattern);
        }
    }
    fclose(glob);
    return text;
}

static bool matches_pattern(const struct test_spec *spec, const char *pattern, const char *line)
{
    char *glob = convert_to_glob(spec, pattern);
    bool matched = fnmatch(glob, line, 0) == 0;

    free(glob);
    return matched;
}

static bool is_rejected(const struct test_spec *spec, int case_number, const char *line)
{
    size_t cursor = 0;

    for (const char *pattern; (pattern = spec_next_value(spec, case_number, "reject", &cursor));)
        if (matches_pattern(spec, pattern, line))
            return true;
    return false;
}

/* Returns true if `line` fails the test unless an @expect matches it. */
static bool must_be_expected(const char *line)
{
    return strstr(line, "[dbgmalloc:") || strstr(line, "requirement failed: ");
}

static const char *check_lines(const struct test_spec *spec, int case_number, char *output)
{
    size_t cursor = 0;
    const char *expected = spec_next_value(spec, case_number, "expect", &cursor);

    if (!expected && *output)
        return "expected no output";
    for (const char *line; (line = strsep(&output, "\n"));) {
        if (is_rejected(spec, case_number, line))
            return format_failure("line matches @reject: %s", line);
        if (expected && matches_pattern(spec, expected, line))
            expected = spec_next_value(spec, case_number, "expect", &cursor);
        else if (must_be_expected(line))
            return format_failure("unexpected line: %s\nexpected: %s", line,
                                  expected ? expected : "nothing");
    }
    return expected ? format_failure("missing line: %s", expected) : nullptr;
}

/* Returns the last @status of the case. The default is "abort" if an error is expected, or else
   "0". */
static const char *get_expected_status(const struct test_spec *spec, int case_number)
{
    const char *status = "0";
    size_t cursor = 0;

    for (const char *pattern; (pattern = spec_next_value(spec, case_number, "expect", &cursor));)
        if (strstr(pattern, "error: "))
            status = "abort";
    cursor = 0;
    for (const char *value; (value = spec_next_value(spec, case_number, "status", &cursor));)
        status = value;
    return status;
}

static const char *check_status(const char *expected, const char *status)
{
    bool is_match = strcmp(expected, "nonzero") == 0 ? strtol(status, nullptr, 10) != 0
                                                     : strcmp(expected, status) == 0;

    return is_match ? nullptr : format_failure("exit status was %s, expected %s", status, expected);
}

const char *check_output(const struct test_spec *spec, int case_number, const char *output,
                         const char *status)
{
    char *lines = strdup(output);
    const char *failure = check_lines(spec, case_number, lines);

    free(lines);
    return failure ? failure : check_status(get_expected_status(spec, case_number), status);
}
