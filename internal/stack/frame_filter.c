/* Converts a stored stack to the locations that a report shows: the program's own calls, from the
   call site out to main(). Omits the library's frames and the start-up code. */
#include "depot.h"

/* The largest difference between a call's line in the debug information and its __LINE__. */
#define MAX_CALL_LINE_SPAN 12

/* An iterator over the visible source lines of a stack. */
struct location_iterator {
    const struct stored_stack *stack;
    size_t next_index; /* of the frame after `frame` */
    size_t end_index;
    const struct frame *frame;
    const struct source_line *line; /* NULL if `frame` has no symbols */
};

/* Values for the stack that was described last, since a report requests one stack's locations in
   sequence. Guarded by LOCK_REPORT. */
static struct {
    const struct stored_stack *stack;
    size_t end_index;
    char base_directory[PORT_PATH_SIZE]; /* the prefix to remove from file names */
} described_stack;

LOCAL int is_in_function(const struct source_line *line, const char *function)
{
    return line && line->function && !strcmp(line->function, function);
}

/* Returns the line in the function that `frame` physically belongs to, or NULL. */
LOCAL const struct source_line *get_outermost_line(const struct frame *frame)
{
    const struct source_line *line = frame->lines;

    while (line && line->next)
        line = line->next;
    return line;
}

/* Returns whether `frame` is in the code that starts a process, a thread or a coroutine, given that
   all its callers are. In a static program, only the function name identifies such code. */
LOCAL int is_startup_frame(const struct frame *frame)
{
    static const char *const startup_functions[] = {"_start",
                                                    "__libc_start_main",
                                                    "__libc_start_call_main",
                                                    "start_thread",
                                                    "thread_start",
                                                    "clone",
                                                    "__clone",
                                                    "clone3",
                                                    "__clone3",
                                                    "start"};
    size_t i;

    for (i = 0; i < COUNT_OF(startup_functions); i++)
        if (is_in_function(frame->lines, startup_functions[i]) && !frame->lines->file)
            return 1;
#if PORT_CFI
    if (frame->rule.kind == RULE_OUTERMOST && frame->rule.function)
        return 1;
#else
    if (port_is_entry_point(frame->pc))
        return 1;
#endif
    return frame->module->loaded.is_system;
}

/* Returns the number of frames in `stack` that precede the start-up code. */
LOCAL size_t count_frames_before_startup(const struct stored_stack *stack)
{
    size_t count = stack->frame_count;

    while (count > 1 && is_startup_frame(stack_get_frame(stack, count - 1)))
        count--;
    return count;
}

/* Returns the number of frames in the symbolized `stack` that a report may show. */
LOCAL size_t count_program_frames(const struct stored_stack *stack)
{
    size_t count = count_frames_before_startup(stack);
    size_t i;

    for (i = count; i > 0; i--)
        if (is_in_function(get_outermost_line(stack_get_frame(stack, i - 1)), "main"))
            return i;
    return count;
}

LOCAL void enqueue_stack_frames(const struct stored_stack *stack)
{
    size_t count = count_frames_before_startup(stack);
    size_t i;

    for (i = 0; i < count; i++)
        symbolizer_enqueue(stack_get_frame(stack, i));
}

INTERNAL void stack_queue_for_symbolizing(stack_id id)
{
    enqueue_stack_frames(stack_depot_get(id));
}

/* Returns whether `path` is the file `relative_path` of a copy of the library. The program may have
   been compiled with any copy, so the directory is recognised by the dbgmalloc.h that it contains.
   If the sources are not on this machine, the name alone decides. */
LOCAL DBG_NOINLINE int is_library_file(const char *path, const char *relative_path)
{
    static const char header_name[] = "dbgmalloc.h";
    static char header_path[PORT_PATH_SIZE]; /* guarded by LOCK_REPORT */
    size_t path_length = strlen(path);
    size_t directory_length = path_length - MIN_OF(path_length, strlen(relative_path));

    if (directory_length > sizeof header_path - sizeof header_name ||
        strcmp(path + directory_length, relative_path) != 0 ||
        (directory_length && path[directory_length - 1] != '/'))
        return 0;
    memcpy(header_path, path, directory_length);
    memcpy(header_path + directory_length, header_name, sizeof header_name);
    return port_get_file_version(header_path) || !port_get_file_version(path);
}

/* Returns whether the source file `path` has library code that is compiled into the program: the
   inline functions of the header, or operators new and delete. In the amalgamation, which is also
   the installed header, the inline functions are in dbgmalloc.h itself. */
LOCAL int is_library_source(const char *path)
{
    return !strcmp(get_base_name(path), "dbgmalloc.h") ||
           is_library_file(path, "internal/redirect/gnu.h") ||
           is_library_file(path, "internal/redirect/calls.h") ||
           is_library_file(path, "internal/redirect/cxx_builtins.h") ||
           is_library_file(path, "internal/redirect/libstdcxx.h") ||
           is_library_file(path, "port/new_delete.cpp");
}

/* Returns whether `line` of `frame` is in the library or in a signal trampoline. */
LOCAL int is_hidden_line(const struct frame *frame, const struct source_line *line)
{
    static const char prefix[] = "dbgmalloc_";

#if PORT_CFI
    if (frame->rule.kind == RULE_SIGNAL)
        return 1;
#endif
    if (frame->is_own || !line)
        return frame->is_own;
    return (line->function && !strncmp(line->function, prefix, sizeof prefix - 1)) ||
           (line->file && is_library_source(line->file));
}

/* Advances `iterator` to the next visible line. Returns 0 after the last line. */
LOCAL int advance_location(struct location_iterator *iterator)
{
    do {
        if (iterator->line && iterator->line->next) {
            iterator->line = iterator->line->next;
        } else if (iterator->next_index < iterator->end_index) {
            iterator->frame = stack_get_frame(iterator->stack, iterator->next_index++);
            iterator->line = iterator->frame->lines;
        } else {
            return 0;
        }
    } while (is_hidden_line(iterator->frame, iterator->line));
    return 1;
}

/* Returns whether `iterator` is at the stack's recorded call site. After a tail call, the first
   frame belongs to a caller instead. */
LOCAL int is_at_call_site(const struct location_iterator *iterator)
{
    const struct source_line *line = iterator->line;
    const struct stored_stack *stack = iterator->stack;

    if (iterator->frame->calls_program)
        return 0;
    return !line || !line->file ||
           (!strcmp(get_base_name(line->file), get_base_name(stack->file)) &&
            line->line - stack->line <= MAX_CALL_LINE_SPAN &&
            stack->line - line->line <= MAX_CALL_LINE_SPAN);
}

/* Sets the base directory to the compilation directory, which addr2line prepends to file names.
   That directory is the file of `first_line` without the suffix `site_file`, which is the call
   site's __FILE__. If either is NULL or they do not match, uses the working directory. */
LOCAL void find_base_directory(const char *site_file, const struct source_line *first_line)
{
    const char *path = first_line ? first_line->file : NULL;
    size_t length = site_file && path ? strlen(path) - strlen(site_file) : DBG_SIZE_MAX;

    if (length < PORT_PATH_SIZE && !strcmp(path + length, site_file) &&
        (length == 0 || path[length - 1] == '/')) {
        memcpy(described_stack.base_directory, path, length);
        described_stack.base_directory[length ? length - 1 : 0] = '\0';
    } else {
        port_get_working_directory(described_stack.base_directory);
    }
}

LOCAL const char *strip_base_directory(const char *path)
{
    const char *directory = described_stack.base_directory;
    size_t length = strlen(directory);

    if (path && length > 1 && !strncmp(path, directory, length) && path[length] == '/')
        return path + length + 1;
    return path;
}

/* Symbolizes `stack`, and moves `iterator` to its first visible line. Returns 0 if there is
   none. */
LOCAL int find_first_location(struct location_iterator *iterator, const struct stored_stack *stack)
{
    int is_new_stack = described_stack.stack != stack;
    int is_found;

    if (is_new_stack) {
        enqueue_stack_frames(stack);
        symbolize_pending_frames();
        described_stack.stack = stack;
        described_stack.end_index = count_program_frames(stack);
    }
    memset(iterator, 0, sizeof *iterator);
    iterator->stack = stack;
    iterator->end_index = described_stack.end_index;
    is_found = advance_location(iterator);
    if (is_new_stack)
        find_base_directory(stack->file, is_found ? iterator->line : NULL);
    return is_found;
}

LOCAL void read_location(const struct location_iterator *iterator, struct location *location)
{
    const struct module *module = iterator->frame->module;

    location->module = module->path;
    location->offset = iterator->frame->pc - 1 - module->loaded.load_bias;
    location->is_system = module->loaded.is_system;
    if (iterator->line) {
        location->function = iterator->line->function;
        location->file = strip_base_directory(iterator->line->file);
        location->line = iterator->line->line;
    }
}

INTERNAL int stack_get_location(stack_id id, unsigned depth, struct location *location)
{
    const struct stored_stack *stack = stack_depot_get(id);
    struct location_iterator iterator;
    int is_found = find_first_location(&iterator, stack);
    /* A call site that has no frame takes depth 0 for itself. */
    unsigned iterator_depth = stack->file && !(is_found && is_at_call_site(&iterator));

    memset(location, 0, sizeof *location);
    for (; is_found && iterator_depth < depth; iterator_depth++)
        is_found = advance_location(&iterator);
    if (is_found && iterator_depth == depth)
        read_location(&iterator, location);
    if (depth > 0 || !stack->file)
        return is_found;
    location->is_system = 0;
    location->file = stack->file;
    location->line = stack->line;
    return 1;
}
