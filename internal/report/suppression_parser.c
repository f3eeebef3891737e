/* Loads suppression files, whose lines are kind:glob rules. A hand-over rule has one or two globs:
   "hand-over:site" or "hand-over:site, caller". */
#include "suppressions.h"

#include "../../port/files.h"
#include "../base/base.h"
#include "../base/slice.h"

#define INITIAL_RULE_BUFFER_SIZE ((size_t)1024)
#define MAX_RULE_FILE_SIZE ((size_t)1 << 20)
#define MAX_RULE_LINE_LENGTH ((size_t)4096)
#define MAX_REPORTED_SYNTAX_ERRORS 10 /* limits the output for a file of another type */

/* Returns the kind that `name` specifies, which may be a RULE_KIND_*, or -1. */
LOCAL int parse_rule_kind(const struct slice *name)
{
    int kind;

    for (kind = 0; KIND_IS_SUPPRESSIBLE(kind); kind++)
        if (slice_find_keyword(name, get_kind_name((enum finding_kind)kind)) == 0)
            return kind;
    if (PORT_PAGED && slice_find_keyword(name, "hand-over") == 0)
        return RULE_KIND_HAND_OVER;
    return slice_find_keyword(name, "*") == 0 ? RULE_KIND_ANY : -1;
}

/* Removes a comment and surrounding whitespace from `*line`. A `#` starts a comment only at the
   start of a word, since a C++ name can contain that character. */
LOCAL void strip_comment(struct slice *line)
{
    const char *cursor = line->start;

    while (cursor < line->end && *cursor != '#') {
        while (cursor < line->end && !get_whitespace_size(cursor, line->end))
            cursor++;
        cursor += get_whitespace_size(cursor, line->end);
    }
    line->end = cursor;
    slice_trim(line);
}

/* Removes surrounding whitespace, and then one pair of matching quotes, from `*glob`. */
LOCAL void strip_quotes(struct slice *glob)
{
    slice_trim(glob);
    if (SLICE_LENGTH(*glob) >= 2 && (*glob->start == '"' || *glob->start == '\'') &&
        glob->end[-1] == *glob->start) {
        glob->start++;
        glob->end--;
    }
}

/* A rule is no longer than its text, so it cannot overwrite text that is still to be parsed. */
LOCAL void append_rule(struct rule_file *file, int kind, const struct slice *glob)
{
    DBG_ASSERT(file->data + file->length + 2 <= glob->start);
    file->data[file->length++] = (char)kind;
    memmove(file->data + file->length, glob->start, SLICE_LENGTH(*glob));
    file->length += SLICE_LENGTH(*glob);
    file->data[file->length++] = '\0';
}

#if PORT_PAGED
/* Appends the hand-over rule with the text `globs` to `file`. Returns NULL or an error message. */
LOCAL const char *parse_hand_over_rule(struct rule_file *file, const struct slice *globs)
{
    struct slice site = *globs, caller = *globs;
    int has_caller;

    site.end = slice_find_char(globs, ',');
    has_caller = site.end != globs->end;
    caller.start = site.end + has_caller;
    strip_quotes(&site);
    strip_quotes(&caller);
    if (SLICE_IS_EMPTY(site) || (has_caller && SLICE_IS_EMPTY(caller)))
        return "expected a glob on each side of the comma";
    append_rule(file, RULE_KIND_HAND_OVER, &site);
    if (has_caller)
        append_rule(file, RULE_KIND_CALLER, &caller);
    return NULL;
}
#endif

/* Appends the rule on `line`, unless `line` is empty, to `file`. Returns NULL or an error message. */
LOCAL const char *parse_rule(struct rule_file *file, const struct slice *line)
{
    struct slice kind_name = *line, glob = *line;
    int kind;

    if (SLICE_IS_EMPTY(*line))
        return NULL;
    if (SLICE_LENGTH(*line) > MAX_RULE_LINE_LENGTH)
        return "the line is longer than 4096 bytes";
    kind_name.end = slice_find_char(line, ':');
    if (kind_name.end == line->end)
        return "expected kind:glob";
    glob.start = kind_name.end + 1;
    slice_trim(&kind_name);
    strip_quotes(&glob);
    kind = parse_rule_kind(&kind_name);
    if (kind < 0)
        return "unknown kind before the colon";
    if (SLICE_IS_EMPTY(glob))
        return "no glob after the colon";
#if PORT_PAGED
    if (kind == RULE_KIND_HAND_OVER)
        return parse_hand_over_rule(file, &glob);
#endif
    append_rule(file, kind, &glob);
    return NULL;
}

/* Moves the first line of `*text` to `*line`, and consumes its LF, CR LF or CR. */
LOCAL void consume_rule_line(struct slice *text, struct slice *line)
{
    line->start = text->start;
    while (text->start < text->end && *text->start != '\n' && *text->start != '\r')
        text->start++;
    line->end = text->start;
    text->start += slice_starts_with(text, '\r');
    text->start += slice_starts_with(text, '\n');
}

/* Replaces the text in `file` with its rules. Returns 0 after printing errors, with `file_name`. */
LOCAL int parse_rule_file(struct rule_file *file, const char *file_name)
{
    size_t line_number, error_count = 0;
    struct slice text, line;

    text.start = file->data;
    text.end = file->data + file->length;
    file->length = 0;
    if (slice_find_char(&text, '\0') != text.end) {
        report_line("%s: contains NUL bytes, as UTF-16 does; save it as UTF-8", file_name);
        return 0;
    }
    for (line_number = 1; !SLICE_IS_EMPTY(text); line_number++) {
        const char *error;

        consume_rule_line(&text, &line);
        strip_comment(&line);
        error = parse_rule(file, &line);
        if (error && ++error_count <= MAX_REPORTED_SYNTAX_ERRORS)
            report_line("%s:%u: %s: %t", file_name, line_number, error, SLICE_ARGUMENTS(line));
    }
    if (error_count > MAX_REPORTED_SYNTAX_ERRORS)
        report_line("%s: %u malformed lines in total", file_name, error_count);
    return !error_count;
}

/* Returns 0 if out of memory. The largest capacity suffices to detect a file that is too large. */
LOCAL int grow_rule_buffer(struct rule_file *file)
{
    size_t capacity = file->capacity ? MIN_OF(4 * file->capacity, MAX_RULE_FILE_SIZE + 2)
                                     : INITIAL_RULE_BUFFER_SIZE;
    char *data = metadata_reallocate(file->data, file->capacity, capacity);

    if (!data)
        return 0;
    file->data = data;
    file->capacity = capacity;
    return 1;
}

/* Reads all of `input` into `file`, with at least one byte of spare capacity. Returns NULL or an
   error message. */
LOCAL const char *read_rule_text(struct rule_file *file, port_file input)
{
    size_t read_size;

    do {
        if (file->length + 1 >= file->capacity && !grow_rule_buffer(file))
            return "out of memory";
        read_size = file->capacity - 1 - file->length;
        if (!port_read(input, file->data + file->length, &read_size))
            return "cannot read the file";
        file->length += read_size;
        if (file->length > MAX_RULE_FILE_SIZE)
            return "the file is larger than 1 MiB";
    } while (read_size);
    return NULL;
}

/* Frees the first file of `rule_files`. */
LOCAL void pop_rule_file(void)
{
    struct rule_file *file = rule_files;

    rule_files = file->next;
    if (file->data)
        metadata_free(file->data, file->capacity);
    metadata_free(file, sizeof *file);
}

/* Prepends the unparsed text at `path` to `rule_files`. Returns NULL or an error message. */
LOCAL const char *push_rule_file(struct file_path *path)
{
    struct rule_file *file = metadata_allocate(sizeof *file);
    const char *error = "cannot open the file";
    port_file input;

    if (!file)
        return "out of memory";
    file->next = rule_files;
    rule_files = file;
    if (file_path_open(path, FILE_READ, &input)) {
        error = read_rule_text(file, input);
        port_close(input);
    }
    if (error)
        pop_rule_file();
    return error;
}

/* Reads and parses the file `name`. Returns 0 after printing errors. */
LOCAL int add_rule_file(const char *name, size_t length)
{
    struct file_path *path = NULL;
    const char *error;
    int is_valid;

    if (!file_path_assign(&path, name, length))
        return 0;
    error = push_rule_file(path);
    if (error)
        report_line("no suppressions from %s: %s", path->expanded, error);
    is_valid = !error && parse_rule_file(rule_files, path->expanded + path->name_offset);
    file_path_assign(&path, NULL, 0);
    return is_valid;
}

INTERNAL int suppressions_load_file(const char *name, size_t length)
{
    int is_valid = !name || add_rule_file(name, length);

    while (!name && rule_files)
        pop_rule_file();
    apply_changed_rules();
    return is_valid;
}

/* A pattern matches any part of a name, unless ^ or $ anchors it. No rule is longer than its line. */
INTERNAL void suppressions_add_lsan_rules(const char *text)
{
    size_t capacity = strlen(text);
    struct rule_file *file = metadata_allocate(sizeof *file);
    struct slice rest, line;

    if (!file || (file->data = metadata_allocate(capacity)) == NULL)
        return;
    file->capacity = capacity;
    for (slice_init(&rest, text); !SLICE_IS_EMPTY(rest);) {
        char *cursor = file->data + file->length;

        consume_rule_line(&rest, &line);
        slice_trim(&line);
        if (SLICE_LENGTH(line) <= 5 || memcmp(line.start, "leak:", 5) != 0)
            continue;
        line.start += 5;
        *cursor++ = KIND_LEAK;
        if (*line.start == '^')
            line.start++;
        else
            *cursor++ = '*';
        memcpy(cursor, line.start, SLICE_LENGTH(line));
        cursor += SLICE_LENGTH(line);
        if (cursor[-1] == '$')
            cursor--;
        else
            *cursor++ = '*';
        *cursor++ = '\0';
        file->length = (size_t)(cursor - file->data);
    }
    file->next = rule_files;
    rule_files = file;
    apply_changed_rules();
}
