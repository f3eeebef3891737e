/* Selects the threads that a report names, and prints them as text. */
#include "report.h"

#include "../../port/optional.h"

#if PORT_THREADS

LOCAL unsigned get_role_thread(const struct finding *finding, enum stack_role role)
{
    stack_id stack;

    if (role == STACK_ROLE_DETECTION)
        return finding->leak ? 0 : report_hooks.get_thread_number();
    if (!finding->block || !finding_get_stack(finding, role, &stack))
        return 0;
    return role == STACK_ROLE_FREE ? get_freeing_thread(finding->block->metadata)
                                   : get_allocating_thread(finding->block->metadata);
}

/* Appends the thread `number` to `threads`, unless it is unknown or listed, or the list is full. */
LOCAL void list_finding_thread(struct finding_threads *threads, unsigned number)
{
    const struct thread_record *record = thread_registry_find(number);
    size_t i;

    for (i = 0; i < threads->record_count; i++)
        if (threads->records[i] == record)
            return;
    if (record && threads->record_count < COUNT_OF(threads->records))
        threads->records[threads->record_count++] = record;
}

INTERNAL int finding_get_threads(const struct finding *finding, struct finding_threads *threads)
{
    size_t i;

    memset(threads, 0, sizeof *threads);
    if (!thread_registry_has_several())
        return 0;
    for (i = 0; i < STACK_ROLE_COUNT; i++) {
        threads->numbers[i] = get_role_thread(finding, (enum stack_role)i);
        list_finding_thread(threads, threads->numbers[i]);
    }
    for (i = 0; i < threads->record_count; i++)
        list_finding_thread(threads, threads->records[i]->creator_number);
    return threads->record_count != 0;
}

INTERNAL void finding_queue_thread_stacks(const struct finding *finding)
{
    struct finding_threads threads;
    size_t i;

    finding_get_threads(finding, &threads);
    for (i = 0; i < threads.record_count; i++) {
        stack_queue_for_symbolizing(threads.records[i]->creation_stack);
        stack_queue_for_symbolizing(threads.records[i]->entry_stack);
    }
}

INTERNAL const char *get_thread_name(const struct thread_record *record)
{
    static char name[PORT_THREAD_NAME_SIZE]; /* guarded by LOCK_REPORT */

    return record->is_running && port_read_thread_name(record->system_id, name) ? name : NULL;
}

INTERNAL int find_thread_entry(const struct thread_record *record, struct location *entry)
{
    struct location location;
    unsigned depth;

    memset(entry, 0, sizeof *entry);
    for (depth = 0; stack_get_location(record->entry_stack, depth, &location); depth++)
        if (!is_system_location(&location) && (location.file || !entry->file))
            *entry = location;
    return entry->module != NULL;
}

/* Prints the line "accessed by thread 1, freed by thread 2, allocated by thread 1". */
LOCAL void print_thread_roles(const struct finding *finding, const struct finding_threads *threads)
{
    int is_access = get_kind_level(finding->kind) != LEVEL_NOTE &&
                    (finding->detection_point == DETECTED_IMMEDIATELY ||
                     finding->detection_point == DETECTED_ON_CRASH);
    const char *separator = "  ";
    unsigned role;

    for (role = 0; role < STACK_ROLE_COUNT; role++) {
        if (!threads->numbers[role])
            continue;
        print_format("%s%s by thread %u", separator,
                     get_packed_string("accessed\0detected\0freed\0allocated",
                                       role + (role != STACK_ROLE_DETECTION || !is_access)),
                     (size_t)threads->numbers[role]);
        separator = ", ";
    }
    print_char('\n');
}

/* Prints where the thread of `record` was created, or else where it started. */
LOCAL void print_thread_origin(const struct thread_record *record, int use_colour)
{
    const char *name = get_thread_name(record);
    struct location location;
    int is_created = stack_get_location(record->creation_stack, 0, &location);
    int has_location = is_created || find_thread_entry(record, &location);

    if (has_location)
        text_print_prefix(&location, LEVEL_NOTE, use_colour);
    print_format(has_location ? "thread %u" : "  thread %u", (size_t)record->number);
    if (name)
        print_format(" \"%s\"", name);
    if (record->is_main)
        print_format(" is the main thread");
    else if (!is_created)
        print_format(" was created by code without dbgmalloc.h%s",
                     has_location ? ", and started" : "");
    else if (record->creator_number)
        print_format(" was created by thread %u", (size_t)record->creator_number);
    else
        print_format(" was created");
    if (has_location)
        print_format(location.function ? " in %s" : " here", location.function);
    print_char('\n');
    text_print_callers(record->creation_stack, use_colour);
}

INTERNAL void text_print_threads(const struct finding *finding, int use_colour)
{
    struct finding_threads threads;
    size_t i;

    if (!finding_get_threads(finding, &threads))
        return;
    print_thread_roles(finding, &threads);
    for (i = 0; i < threads.record_count; i++)
        print_thread_origin(threads.records[i], use_colour);
}

#endif
