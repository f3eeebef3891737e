/*
 * Finds the function, file and line of each frame with addr2line. For each offset, addr2line prints
 * the offset, and then a pair of lines for each inlining level: the function, and "file:line". It
 * prints "??" for an unknown value.
 *
 * In a stripped library, addr2line names the nearest exported function. So each frame has a second,
 * control query, for the byte before its function. If both queries give one name, the name is
 * wrong.
 */
#include "depot.h"

#include "../../port/modules.h"
#include "../base/base.h"

/* The position in one module's queries. Writing the input and parsing the output each use a
   copy. */
struct symbolizer_state {
    struct frame *frame; /* of the current query */
    struct frame *next_frame;
    int is_control_query;
    struct source_line **tail;        /* of the frame's lines; NULL if out of memory */
    struct source_line *partial_line; /* has its function, and awaits its "file:line" */
    struct source_line control_line;  /* the result of the control query */
};

INTERNAL void symbolizer_enqueue(struct frame *frame)
{
    LOCK(LOCK_STACK_DEPOT);
    if (!frame->was_enqueued && !frame->is_own) {
        frame->next_pending = frame->module->pending_frames;
        ATOMIC_STORE_RELEASE(frame->module->pending_frames, frame);
    }
    frame->was_enqueued = 1;
    UNLOCK(LOCK_STACK_DEPOT);
}

/* Advances `state` to the next query. Returns 0 after the last query. */
LOCAL int advance_symbol_query(struct symbolizer_state *state)
{
    state->is_control_query = state->frame && !state->is_control_query;
    if (!state->is_control_query && (state->frame = state->next_frame) != NULL)
        state->next_frame = state->frame->next_pending;
    return state->frame != NULL;
}

LOCAL int get_next_query_offset(void *context, uptr *offset)
{
    struct symbolizer_state *state = context;
    uptr end_address;

    if (!advance_symbol_query(state))
        return 0;
    end_address = state->is_control_query ? FRAME_FUNCTION(state->frame) : state->frame->pc;
    *offset = end_address ? end_address - 1 - state->frame->module->loaded.load_bias : 0;
    return 1;
}

/* Returns an interned copy of `name`, or NULL if `name` is unknown or if out of memory. */
LOCAL const char *intern_symbol_name(const char *name)
{
    const char *copy;

    LOCK(LOCK_STACK_DEPOT);
    copy = name[0] && name[0] != '?' ? intern_string(name) : NULL;
    UNLOCK(LOCK_STACK_DEPOT);
    return copy;
}

/* Sets `line->function` from `text`, without a clone suffix such as ".cold" or " [clone
   .part.0]". */
LOCAL void parse_function_name(struct source_line *line, char *text)
{
    char *suffix = strchr(text, '(') ? strstr(text, " [clone ") : strchr(text, '.');

    if (suffix && suffix != text)
        *suffix = '\0';
    line->function = intern_symbol_name(text);
}

/* Sets `line->file` and `line->line` from the "file:line" in `text`, unless the line is unknown. */
LOCAL void parse_file_and_line(struct source_line *line, char *text)
{
    char *colon = strrchr(text, ':');
    const char *digit;

    if (!colon)
        return;
    *colon = '\0';
    for (digit = colon + 1; *digit >= '0' && *digit <= '9' && line->line < INT_MAX / 10; digit++)
        line->line = line->line * 10 + (*digit - '0');
    if (line->line)
        line->file = intern_symbol_name(text);
}

/* Starts a source line for the function name `text`. */
LOCAL void begin_source_line(struct symbolizer_state *state, char *text)
{
    struct source_line *innermost = state->frame->lines;
    struct source_line *line =
        state->is_control_query ? &state->control_line : metadata_allocate(sizeof *line);

    state->partial_line = line;
    if (!line) {
        state->tail = NULL;
        return;
    }
    parse_function_name(line, text);
    if (!state->is_control_query) {
        *state->tail = line;
        state->tail = &line->next;
    } else if (innermost && !innermost->file && innermost->function == line->function) {
        innermost->function = NULL;
    }
}

LOCAL void parse_addr2line_output(void *context, char *text)
{
    struct symbolizer_state *state = context;

    if (state->partial_line) {
        if (!state->is_control_query)
            parse_file_and_line(state->partial_line, text);
        state->partial_line = NULL;
    } else if (!strncmp(text, "0x", 2)) {
        state->tail = advance_symbol_query(state) ? &state->frame->lines : NULL;
    } else if (state->tail) {
        begin_source_line(state, text);
    }
}

/* Symbolizes the pending frames of the module `argument`, unless its file has changed since it was
   loaded and would give wrong lines. */
LOCAL void symbolize_module(void *argument)
{
    struct module *module = argument;
    struct symbolizer_state state;
    struct symbolizer_state input_state;
    struct port_addr2line_client client;
    struct frame *frame;

    memset(&state, 0, sizeof state);
    LOCK(LOCK_STACK_DEPOT);
    state.next_frame = frame = module->pending_frames;
    ATOMIC_STORE_RELEASE(module->pending_frames, (struct frame *)NULL);
    UNLOCK(LOCK_STACK_DEPOT);
    if (!module->file_version || port_get_file_version(module->path) != module->file_version)
        return;
    input_state = state;
    for (client.offset_count = 0; advance_symbol_query(&input_state);)
        client.offset_count++;
    input_state = state;
    client.input_context = &input_state;
    client.output_context = &state;
    client.get_next_offset = get_next_query_offset;
    client.parse_line = parse_addr2line_output;
    port_run_addr2line(module->path, module->file_version, &client);
    for (; frame; frame = frame->next_pending)
        correct_frame_file(frame);
}

INTERNAL void symbolize_pending_frames(void)
{
    struct module *module;

    for (module = module_get_list(); module; module = module->next)
        if (ATOMIC_LOAD_ACQUIRE(module->pending_frames))
            call_on_private_stack(symbolize_module, module);
}
