/*
 * Prints findings as text. A hex dump follows these lines:
 *
 *   app.c:21: error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
 *   app.c:21: note: detected on free, in main
 *   app.c:9: note: allocated in copy_name
 *   app.c:18: note:   called from main
 *     allocation 1: 10 bytes at 0x7f2c41e00010
 */
#include "report.h"
#include "../../port/frame.h"
#include "../../port/optional.h"

#define ANSI_BOLD "\033[1m"
#define ANSI_RESET "\033[0m"

INTERNAL void text_print_location(const struct location *location)
{
    if (location->file)
        print_format("%s:%u", location->file, (size_t)location->line);
    else if (PORT_HOSTED && location->module)
        print_format("%s+%x", location->module, location->offset);
    else
        print_format(location->offset ? "%x" : "dbgmalloc", location->offset);
}

INTERNAL void text_print_prefix(const struct location *location, enum finding_level level,
                                int use_colour)
{
    static const char *const level_colours[] = {"\033[31m", "\033[35m", "\033[36m"};

    if (use_colour)
        print_format(ANSI_BOLD);
    text_print_location(location);
    print_format(": ");
    if (use_colour)
        print_format(level_colours[level]);
    print_format(use_colour ? "%s:" ANSI_RESET " " : "%s: ", get_level_name(level));
}

/* Returns the label of the stack in `role`, or NULL if that is the stack of the faulty call, which
   the report's first line describes. */
LOCAL const char *get_stack_label(const struct finding *finding, enum stack_role role)
{
    static const char role_labels[] = "freed\0allocated";
    static const char detection_labels[] =
        "detected on free\0detected on realloc\0detected on quarantine eviction\0"
        "detected on heap check"
#if PORT_HOSTED
        "\0detected at exit\0detected on crash"
#endif
        ;

    if (PORT_UNINIT && role >= STACK_ROLE_COUNT)
        return "stored";
    if (role != STACK_ROLE_DETECTION)
        return get_packed_string(role_labels, role - STACK_ROLE_FREE);
    if (finding->detection_point == DETECTED_IMMEDIATELY)
        return NULL;
    return get_packed_string(detection_labels, finding->detection_point - DETECTED_ON_FREE);
}

/* Without PORT_TASKS the formats end the line, which takes less flash than another call. */
#if PORT_TASKS
#define NOTE_END
#else
#define NOTE_END "\n"
#endif

/* Prints the text of a stack's first note. Each string may be NULL. */
LOCAL void print_innermost_frame(const char *label, enum stack_role role, const char *function,
                                 const char *task_name, int has_location)
{
    if (role != STACK_ROLE_DETECTION)
        print_format(function       ? "%s in %s" NOTE_END
                     : has_location ? "%s here" NOTE_END
                                    : "%s at an unknown site" NOTE_END,
                     label, function);
    else if (label)
        print_format(function ? "%s, in %s" NOTE_END : "%s" NOTE_END, label, function);
    else
        print_format(function ? "in %s" NOTE_END : "happened here" NOTE_END, function);
    if (PORT_TASKS && task_name)
        print_format(*task_name ? ", in task %s" : ", in an interrupt", task_name);
    if (PORT_TASKS)
        print_char('\n');
}

INTERNAL void text_print_callers(stack_id stack, int use_colour)
{
    struct location location;
    unsigned depth;

    for (depth = 1;
         (PORT_STACKS || PORT_SHORT_STACKS) && stack_get_location(stack, depth, &location);
         depth++) {
        text_print_prefix(&location, LEVEL_NOTE, use_colour);
        print_format("  called from %s\n", location.function ? location.function : "here");
    }
}

/* Prints a note for each frame of the stack in `role`. If that stack is unknown, its note has
   `primary_location`. */
LOCAL void print_stack_notes(const struct finding *finding, enum stack_role role,
                             const struct location *primary_location, int use_colour)
{
    const char *label = get_stack_label(finding, role);
    struct location location;
    stack_id stack;
    int has_location;

    if (!finding_get_stack(finding, role, &stack))
        return;
    has_location = stack_get_location(stack, 0, &location);
    if (label || stack_get_task_name(stack) != NULL ||
        (PORT_STACKS && has_location &&
         (location.function || location.file != primary_location->file))) {
        text_print_prefix(has_location ? &location : primary_location, LEVEL_NOTE, use_colour);
#if PORT_UNINIT
        if (role == STACK_ROLE_ALLOCATION && finding->history && finding->history->variable)
            print_format(*finding->history->variable ? "the variable '%s' was "
                                                     : "stack space was ",
                         finding->history->variable);
#endif
        print_innermost_frame(label, role, PORT_STACKS && has_location ? location.function : NULL,
                              stack_get_task_name(stack), has_location);
    }
    text_print_callers(stack, use_colour);
}

LOCAL void print_allocation_summary(const struct block *block)
{
    print_format("  allocation %u: %l at %p\n", (size_t)block->metadata->allocation_id, block->size,
                 (const void *)block->user_begin);
}

INTERNAL void text_print_finding(const struct finding *finding)
{
    int use_colour =
        !report_hooks.callback_sink && !report_hooks.log_sink && port_is_colour_enabled();
    struct location primary_location;
    int role;

    find_primary_location(finding_get_primary_stack(finding), &primary_location);
    text_print_prefix(&primary_location, get_kind_level(finding->kind), use_colour);
    message_print_finding(finding);
    print_format(" [dbgmalloc:%s]\n", get_kind_name(finding->kind));
    for (role = 0; role < PRINTED_ROLE_COUNT; role++)
        print_stack_notes(finding, (enum stack_role)role, &primary_location, use_colour);
    if (finding->block && !BLOCK_IS_HANDLE(finding->block))
        print_allocation_summary(finding->block);
    hex_dump_print_finding(finding);
    text_print_threads(finding, use_colour);
    if (FINDING_NEEDS_HAND_OVER(finding)) {
        print_format(
            "  to allocate this site's blocks from libc, add to a suppression file:\n    ");
        glob_print_rule(finding);
        print_char('\n');
    }
}

INTERNAL void text_print_line(const char *format, va_list arguments)
{
    print_format("dbgmalloc: ");
    print_vformat(format, arguments);
    print_char('\n');
}

INTERNAL void text_print_leak_totals(const struct leak_totals *totals)
{
    print_format("dbgmalloc: ");
    message_print_leak_totals(totals);
    print_char('\n');
}
