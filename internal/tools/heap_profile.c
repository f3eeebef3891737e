/*
 * Writes the live bytes of each allocation stack at the heap's peak, in the folded stack format:
 * "main;load;copy_name 4096".
 *
 * A growing heap reaches a new peak at every allocation, so a peak copies nothing. Instead each
 * peak starts a new epoch, and an entry saves its byte count on its first change in an epoch.
 */
#include "tools.h"
#include "../../port/files.h"
#include "../report/report.h"
#include "../stack/stack.h"

struct profile_entry {
    size_t live_bytes;
    size_t saved_bytes; /* the value of `live_bytes` at the start of `epoch` */
    size_t epoch;       /* of the latest change */
};

static struct {
    struct file_path *path;    /* NULL while profiling is off */
    size_t process_id;         /* of the process that set `path` */
    struct stack_array stacks; /* of struct profile_entry */
    size_t live_bytes;
    size_t peak_bytes;
    size_t epoch;
    port_file file; /* open while the profile is written */
    int is_incomplete;
} heap_profile;

LOCAL size_t get_bytes_at_peak(const struct profile_entry *entry)
{
    return entry->epoch == heap_profile.epoch ? entry->saved_bytes : entry->live_bytes;
}

LOCAL void add_profile_bytes(stack_id allocation_stack, size_t delta)
{
    struct profile_entry *entry =
        stack_array_get_entry(&heap_profile.stacks, allocation_stack, sizeof *entry);

    if (!entry) {
        heap_profile.is_incomplete = 1;
        return;
    }
    entry->saved_bytes = get_bytes_at_peak(entry);
    entry->epoch = heap_profile.epoch;
    entry->live_bytes += delta;
    heap_profile.live_bytes += delta;
    if (heap_profile.live_bytes > heap_profile.peak_bytes) {
        heap_profile.peak_bytes = heap_profile.live_bytes;
        heap_profile.epoch++;
    }
}

/* Handles BLOCK_LIFETIME_EVENTS. */
LOCAL int track_profile_bytes(const struct event *event)
{
    if (heap_profile.path)
        live_bytes_count_event(event, add_profile_bytes);
    return 0;
}

/* The `escape_char` hook. Prints `?` for the frame separator and for each unprintable byte. */
LOCAL size_t escape_profile_char(const u8 *text, size_t length)
{
    size_t char_size = *text == ';' ? 0 : print_unescaped_char(text, length);

    if (!char_size)
        print_char('?');
    return MAX_OF(char_size, 1);
}

/* Prints the frames of `stack` from the outermost to the innermost, and then `byte_count`. */
LOCAL void print_folded_stack(stack_id stack, size_t byte_count)
{
    struct location location;
    unsigned depth = 0;

    while (stack_get_location(stack, depth, &location))
        depth++;
    if (!depth)
        print_format("unknown");
    while (depth-- && stack_get_location(stack, depth, &location)) {
        if (location.function)
            print_format("%s", location.function);
        else
            text_print_location(&location);
        if (depth)
            print_char(';');
    }
    print_format(" %u", byte_count);
    print_char('\n'); /* print_format() would escape the newline */
}

LOCAL void write_to_profile_file(const char *text, size_t length)
{
    if (!port_write_file(heap_profile.file, text, length))
        heap_profile.is_incomplete = 1;
}

/* Prints all entries, with the reporter's output redirected to `heap_profile.file`. */
LOCAL void print_profile_entries(void)
{
    const struct profile_entry *entries = heap_profile.stacks.entries;
    output_sink *saved_sink;
    stack_id stack;

    for (stack = 1; stack < heap_profile.stacks.entry_count; stack++)
        if (get_bytes_at_peak(&entries[stack]))
            stack_queue_for_symbolizing(stack);
    output_begin();
    saved_sink = report_hooks.callback_sink;
    report_hooks.callback_sink = write_to_profile_file;
    report_hooks.escape_char = escape_profile_char;
    for (stack = 0; stack < heap_profile.stacks.entry_count; stack++)
        if (get_bytes_at_peak(&entries[stack]))
            print_folded_stack(stack, get_bytes_at_peak(&entries[stack]));
    output_flush();
    report_hooks.escape_char = NULL;
    report_hooks.callback_sink = saved_sink;
    output_end();
}

/* The `write_profile` hook. A forked child does not overwrite its parent's file. */
LOCAL void write_heap_profile(void)
{
    if (heap_profile.process_id != port_get_process_id() && !heap_profile.path->has_process_id)
        return;
    if (!file_path_open(heap_profile.path, FILE_REPLACE, &heap_profile.file)) {
        report_line("cannot write profile file %s", heap_profile.path->expanded);
        return;
    }
    print_profile_entries();
    port_close(heap_profile.file);
    if (heap_profile.is_incomplete)
        report_line("profile file %s is incomplete: out of memory or disk space",
                    heap_profile.path->expanded);
}

INTERNAL int heap_profile_set_path(const char *name, size_t length)
{
    static struct hook hook = {track_profile_bytes, 0, NULL};

    if (!file_path_assign(&heap_profile.path, name, length))
        return 0;
    stack_array_clear(&heap_profile.stacks, sizeof(struct profile_entry));
    heap_profile.live_bytes = heap_profile.peak_bytes = 0;
    heap_profile.is_incomplete = 0;
    heap_profile.process_id = port_get_process_id();
    report_hooks.write_profile = name ? write_heap_profile : NULL;
    if (name) {
        live_bytes_count_heap(add_profile_bytes);
        hooks_register(&hook, BLOCK_LIFETIME_EVENTS);
    }
    return 1;
}
