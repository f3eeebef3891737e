/* Prints findings as JSON. Adding a member keeps JSON_SCHEMA_VERSION; changing or removing a member
   requires a new version. */
#include "report.h"
#include "../../port/files.h"
#include "../base/options.h"
#include "../stack/stack.h"

#define JSON_SCHEMA_VERSION "1"
#define REPLACEMENT_CHARACTER 0xfffd

static const char *const json_role_names[PRINTED_ROLE_COUNT] = {"found", "freed", "allocated",
#if PORT_UNINIT
                                                                "stored_earlier", "stored"
#endif
};

/* The `escape_char` hook inside a JSON string. Replaces each byte of malformed UTF-8 by U+FFFD. */
LOCAL size_t escape_json_char(const u8 *text, size_t length)
{
    size_t is_c1_control = length > 1 && text[0] == 0xc2 && (text[1] & 0xe0) == 0x80;
    size_t char_size;

    if (*text == '"' || *text == '\\')
        print_char('\\');
    char_size = print_unescaped_char(text, length);
    if (char_size)
        return char_size;
    print_char('\\');
    print_char('u');
    print_number(text[0] < 0x80 || is_c1_control ? text[is_c1_control] : REPLACEMENT_CHARACTER, 16,
                 4);
    return 1 + is_c1_control;
}

/* Starts the string member `name`, which is not the first member of its object. All output is
   escaped until end_json_string(). */
LOCAL void begin_json_string(const char *name)
{
    print_format(",\"%s\":\"", name);
    report_hooks.escape_char = escape_json_char;
}

LOCAL void end_json_string(void)
{
    report_hooks.escape_char = NULL;
    print_char('"');
}

/* Prints the string member `name`, or omits the member if `value` is NULL. */
LOCAL void print_json_string(const char *name, const char *value)
{
    if (!value)
        return;
    begin_json_string(name);
    print_format("%s", value);
    end_json_string();
}

/* Opens a top-level object, prints the members that every object has, and begins its "message". */
LOCAL void begin_json_message(const char *kind_name, enum finding_level level)
{
    print_format("{\"version\":" JSON_SCHEMA_VERSION ",\"kind\":\"%s\",\"level\":\"%s\"", kind_name,
                 get_level_name(level));
#if PORT_FILES
    print_format(",\"process\":%u", port_get_process_id());
#endif
    begin_json_string("message");
}

LOCAL void print_json_location(const struct location *location, const char *task_name)
{
    print_format("{\"line\":%u", (size_t)location->line);
    print_json_string("file", location->file);
    print_json_string("function", location->function);
    print_json_string("module", location->module);
    if (PORT_TASKS)
        print_json_string("task", task_name);
    if (location->offset)
        print_format(",\"offset\":\"%x\"", location->offset);
    print_char('}');
}

LOCAL void print_json_stack(const char *name, stack_id stack)
{
    struct location location;
    unsigned depth;

    print_format(",\"%s\":[", name);
    for (depth = 0; stack_get_location(stack, depth, &location); depth++) {
        if (depth)
            print_char(',');
        print_json_location(&location, depth ? NULL : stack_get_task_name(stack));
    }
    print_char(']');
}

LOCAL void print_json_stacks(const struct finding *finding)
{
    stack_id stack;
    int role;

    for (role = 0; role < PRINTED_ROLE_COUNT; role++)
        if (finding_get_stack(finding, (enum stack_role)role, &stack))
            print_json_stack(json_role_names[role], stack);
}

#if PORT_THREADS

LOCAL void print_json_thread(const struct thread_record *record)
{
    struct location entry;

    print_format("{\"number\":%u", (size_t)record->number);
    if (record->system_id)
        print_format(",\"tid\":%u", (size_t)record->system_id);
    print_json_string("name", get_thread_name(record));
    if (record->is_main)
        print_format(",\"main\":true");
    if (record->creator_number)
        print_format(",\"created_thread\":%u", (size_t)record->creator_number);
    if (record->creation_stack)
        print_json_stack("created", record->creation_stack);
    if (find_thread_entry(record, &entry)) {
        print_format(",\"started\":");
        print_json_location(&entry, NULL);
    }
    print_char('}');
}

LOCAL void print_json_threads(const struct finding *finding)
{
    struct finding_threads threads;
    size_t i;

    if (!finding_get_threads(finding, &threads))
        return;
    for (i = 0; i < STACK_ROLE_COUNT; i++)
        if (threads.numbers[i])
            print_format(",\"%s_thread\":%u", json_role_names[i], (size_t)threads.numbers[i]);
    for (i = 0; i < threads.record_count; i++) {
        print_format(i ? "," : ",\"threads\":[");
        print_json_thread(threads.records[i]);
    }
    print_char(']');
}

#else
#define print_json_threads(finding) ((void)0)
#endif

LOCAL void print_json_block(const char *name, const struct block *block)
{
    print_format(",\"%s\":{\"number\":%u,\"address\":\"%p\",\"size\":%u,\"freed\":%s", name,
                 (size_t)block->metadata->allocation_id, (const void *)block->user_begin,
                 block->size, block->metadata->state == BLOCK_LIVE ? "false" : "true");
    print_json_string("family", get_family_name(block));
#if PORT_THREADS
    print_format(",\"thread\":%u", (size_t)get_allocating_thread(block->metadata));
#elif !PORT_COMPACT
    print_format(",\"thread\":0");
#endif
    print_char('}');
}

/* Prints `block`, and with `options.verbose` also its adjacent blocks. */
LOCAL void print_json_blocks(const struct block *block)
{
    struct block adjacent_block;

    print_json_block("block", block);
    if (options.verbose && verbose_find_adjacent_block(block, SIDE_BEFORE, &adjacent_block))
        print_json_block("block_before", &adjacent_block);
    if (options.verbose && verbose_find_adjacent_block(block, SIDE_AFTER, &adjacent_block))
        print_json_block("block_after", &adjacent_block);
}

/* Prints the signed offset of `address` in `block`, with no leading comma. */
LOCAL void print_json_offset(const struct block *block, const u8 *address)
{
    if (address < block->user_begin)
        print_format("\"offset\":-%u", (size_t)(block->user_begin - address));
    else
        print_format("\"offset\":%u", (size_t)(address - block->user_begin));
}

LOCAL void print_json_range(const struct finding *finding)
{
    print_format(",\"address\":\"%p\",\"length\":%u", (const void *)finding->address,
                 finding->length);
    if (finding->block) {
        print_char(',');
        print_json_offset(finding->block, finding->address);
    }
}

LOCAL void print_json_dump(const struct finding *finding)
{
    const u8 *start, *end;

    if (!finding->block || !hex_dump_select_range(finding, &start, &end))
        return;
    print_format(",\"dump\":{");
    print_json_offset(finding->block, start);
    begin_json_string("hex");
    for (; start < end; start++)
        print_number(*start, 16, 2);
    end_json_string();
    print_char('}');
}

LOCAL void print_json_primary_location(const struct finding *finding)
{
    struct location location;

    find_primary_location(finding_get_primary_stack(finding), &location);
    print_json_string("file", location.file);
    if (location.file)
        print_format(",\"line\":%u", (size_t)location.line);
}

LOCAL void print_json_finding(const struct finding *finding)
{
    static const char *const detection_point_names[] = {
        NULL, "free", "realloc", "quarantine", "validation", "exit", "crash"};
    const struct leak *leak = finding->leak;

    begin_json_message(get_kind_name(finding->kind), get_kind_level(finding->kind));
    message_print_finding(finding);
    end_json_string();
    print_json_primary_location(finding);
    print_json_string("occasion", detection_point_names[finding->detection_point]);
    print_json_string("call", finding->function);
    if (leak)
        print_format(",\"bytes\":%u,\"blocks\":%u,\"indirect_bytes\":%u,\"indirect_blocks\":%u",
                     leak->bytes, leak->blocks, leak->indirect_bytes, leak->indirect_blocks);
    if (finding->address)
        print_json_range(finding);
    if (finding->block)
        print_json_blocks(finding->block);
#if PORT_UNINIT
    if (finding->history)
        print_json_string("variable", finding->history->variable);
#endif
    print_json_stacks(finding);
    print_json_threads(finding);
    print_json_dump(finding);
    if (KIND_IS_SUPPRESSIBLE(finding->kind)) {
        begin_json_string("suppression");
        glob_print_rule(finding);
        end_json_string();
    }
    print_format("}\n");
}

LOCAL void print_json_line(const char *format, va_list arguments)
{
    begin_json_message("message", LEVEL_NOTE);
    print_vformat(format, arguments);
    end_json_string();
    print_format("}\n");
}

LOCAL void print_json_leak_totals(const struct leak_totals *totals)
{
    begin_json_message("leak-summary", LEVEL_NOTE);
    message_print_leak_totals(totals);
    end_json_string();
    print_format(",\"bytes\":%u,\"blocks\":%u,\"reachable_bytes\":%u,\"reachable_blocks\":%u}\n",
                 totals->leaked_bytes, totals->leaked_blocks, totals->reachable_bytes,
                 totals->reachable_blocks);
}

INTERNAL const struct report_format *get_json_format(void)
{
    static const struct report_format format = {print_json_finding, print_json_line,
                                                print_json_leak_totals};

    return &format;
}
