/* Matches the glob of a suppression rule against a location, and derives a glob from a finding. */
#include "report.h"
#include "../base/slice.h"
#include "../stack/stack.h"

/* Returns whether `glob` matches all of [text, text_end). Backtracks only to the latest `*`, so the
   time is bounded by the product of the two lengths. */
LOCAL int match_glob(const struct slice *glob, const char *text, const char *text_end)
{
    const char *cursor = glob->start;
    const char *backtrack_cursor = NULL, *backtrack_text = NULL;

    while (text < text_end) {
        if (cursor < glob->end && *cursor == '*') {
            backtrack_cursor = ++cursor;
            backtrack_text = text;
        } else if (cursor < glob->end && (*cursor == '?' || *cursor == *text)) {
            cursor++;
            text++;
        } else if (backtrack_cursor) {
            cursor = backtrack_cursor;
            text = ++backtrack_text;
        } else {
            return 0;
        }
    }
    while (cursor < glob->end && *cursor == '*')
        cursor++;
    return cursor == glob->end;
}

/* Matches `function` with and without its C++ parameter list. */
LOCAL int match_function_name(const struct slice *glob, const char *function)
{
    const char *parameters = strchr(function, '(');

    return match_glob(glob, function, function + strlen(function)) ||
           (parameters && match_glob(glob, function, parameters));
}

/* Matches `path`, and each suffix of `path` that follows a slash. */
LOCAL int match_path_suffix(const struct slice *glob, const char *path)
{
    const char *path_end = path + strlen(path);

    while (!match_glob(glob, path, path_end)) {
        path = strchr(path, '/');
        if (!path)
            return 0;
        path++;
    }
    return 1;
}

/* Removes the suffix ":N" from the NUL-terminated `*glob` if N equals `line`. */
LOCAL void strip_line_suffix(struct slice *glob, size_t line)
{
    const char *colon = strrchr(glob->start, ':');
    struct slice suffix = *glob;
    size_t number;

    if (!colon)
        return;
    suffix.start = colon + 1;
    if (slice_consume_digits(&suffix, 10, &number) && SLICE_IS_EMPTY(suffix) && number == line)
        glob->end = colon;
}

INTERNAL int glob_matches_location(const char *glob, const struct location *location)
{
    struct slice pattern;

    slice_init(&pattern, glob);
    if ((location->function && match_function_name(&pattern, location->function)) ||
        (location->module && match_path_suffix(&pattern, location->module)))
        return 1;
    strip_line_suffix(&pattern, (size_t)location->line);

    /* File names are often relative, so a leading directory of `.` or `*` is optional. */
    if ((glob[0] == '.' || glob[0] == '*') && glob[1] == '/' && pattern.end > glob + 2)
        pattern.start += 2;
    return location->file && match_path_suffix(&pattern, location->file);
}

/* Returns whether `function` is named like xmalloc(). A rule for such a function would suppress the
   findings of all its callers. */
LOCAL int is_allocator_wrapper_name(const char *function)
{
    /* GCC would keep the literal "free" with this file's strings, and a small target link them all. */
    static const char free_name[] = "free";

    return strstr(function, "alloc") || strstr(function, "Alloc") || strstr(function, "dup") ||
           strstr(function, free_name) || strstr(function, "Free") || strstr(function, "operator ");
}

/* Returns the program's innermost function in `stack` that is not an allocator wrapper. Returns the
   outermost wrapper instead if its caller is main() or is unknown. Returns NULL if no function is
   known. */
LOCAL const char *select_rule_function(stack_id stack)
{
    const char *wrapper = NULL;
    struct location location;
    unsigned depth;

    for (depth = 0; stack_get_location(stack, depth, &location); depth++) {
        if (is_system_location(&location))
            continue;
        if (!location.function)
            break;
        if (!is_allocator_wrapper_name(location.function))
            return wrapper && strcmp(location.function, "main") == 0 ? wrapper : location.function;
        wrapper = location.function;
    }
    return wrapper;
}

/* Prints `name`, with a `?` for each byte that the suppression parser would not read literally,
   which include the `special_chars`. */
LOCAL void print_name_as_glob(const char *name, const char *special_chars)
{
    const char *cursor = name, *end = name + strlen(name);

    while (cursor < end) {
        size_t char_size = get_printable_char_size((const u8 *)cursor, (size_t)(end - cursor));
        int is_interior_blank = *cursor == ' ' && cursor > name && cursor + 1 < end;

        if (!char_size || strchr(special_chars, *cursor) ||
            (get_whitespace_size(cursor, end) && !is_interior_blank)) {
            print_char('?');
            cursor++;
        } else {
            print_escaped(cursor, char_size);
            cursor += char_size;
        }
    }
}

/* Prints the narrowest glob for `location` in a hand-over rule. */
LOCAL void print_location_as_glob(const struct location *location)
{
    const char *name = location->file       ? location->file
                       : location->function ? location->function
                                            : location->module;

    print_name_as_glob(name ? name : "*", "#\"',");
    if (location->file)
        print_format(":%u", (size_t)location->line);
}

/* Prints the rule for the call site of the allocation `stack`. If that site is in an allocator
   wrapper or a system header, adds the program's call, so that the other callers' blocks stay checked. */
LOCAL void print_hand_over_rule(stack_id stack)
{
    struct location location, caller;
    unsigned depth = 0;

    if (!stack_get_location(stack, 0, &location))
        memset(&location, 0, sizeof location);
    print_format("hand-over:");
    print_location_as_glob(&location);
    while ((is_system_location(&location) ||
            (location.function && is_allocator_wrapper_name(location.function))) &&
           stack_get_location(stack, depth + 1, &caller) && (caller.file || caller.function)) {
        location = caller;
        depth++;
    }
    if (depth) {
        print_format(", ");
        print_location_as_glob(&location);
    }
}

LOCAL void print_suppression_rule(const struct finding *finding)
{
    stack_id stack = finding_get_primary_stack(finding);
    const char *name = select_rule_function(stack);
    struct location location;

    find_primary_location(stack, &location);
    if (!name)
        name = location.file ? location.file : location.module;
    print_format("%s:", get_kind_name(finding->kind));
    print_name_as_glob(name ? name : "*", "#\"'");
}

INTERNAL void glob_print_rule(const struct finding *finding)
{
    if (FINDING_NEEDS_HAND_OVER(finding))
        print_hand_over_rule(finding->block->metadata->allocation_stack);
    else
        print_suppression_rule(finding);
}
