/* The reporter: it formats findings and messages, and stops the program after an error. Call it
   inside the runtime. It never uses the checked heap, preserves errno, and is async-signal-safe.
   With PORT_PREEMPTIBLE it yields during output, even while yields are disabled. */
#ifndef DBGMALLOC_REPORT_H
#define DBGMALLOC_REPORT_H

#include "finding.h"
#include "../../port/digits.h"
#include "../../port/files.h"
#include "../../port/port.h"
#include "../base/thread_registry.h"
#include "../stack/stack.h"

#include <stdarg.h>

/* report.c: the reporting policy. These functions acquire LOCK_REPORT unless stated otherwise. */

/* Reports `finding`, unless it is an error or an uninit warning whose kind and stack were reported
   before. Returns 0 if it is suppressed. After an error that is not suppressed, returns only with
   on_error=continue or DETECTED_ON_CRASH. */
INTERNAL DBG_NOINLINE int report_finding(const struct finding *finding);

/* Must precede any uninit warning, and any error with on_error=continue. A small target that can
   have neither does not link the table of reported findings. */
#if PORT_COMPACT
INTERNAL void report_enable_deduplication(void);
#else
#define report_enable_deduplication() ((void)0)
#endif

/* Returns an upper bound on the number of further findings of `kind` whose stacks will be
   symbolized. Acquires no lock. */
INTERNAL size_t report_get_remaining_count(enum finding_kind kind);

/* Ends a list of leaks with `totals`, and resets the max_findings count for the next list. */
INTERNAL void report_leak_summary(const struct leak_totals *totals);

/* Prints the line "dbgmalloc: ...". `format` has the directives of print_format(). */
INTERNAL void report_line(const char *format, ...);

/* Like report_line() with one string `argument`, and then exits with status 1. */
INTERNAL NO_RETURN void report_fatal_line(const char *format, const char *argument);

/* Like report_line(), for a caller that holds LOCK_REPORT. */
INTERNAL void report_line_locked(const char *format, va_list arguments);

/* Writes the output that is due at exit. Returns the exit status that the findings require, or -1
   to keep the program's status. */
INTERNAL int report_finish_run(void);

/* Stops the program with the status in options.exitcode, unless that option is unset or 0. */
INTERNAL void report_stop_if_exitcode_is_set(void);

/* Discards the parent's findings in a new child. Requires paused threads. */
INTERNAL void report_reset_after_fork(void);

/* An output format. Its functions require LOCK_REPORT. */
struct report_format {
    void (*print_finding)(const struct finding *finding);
    void (*print_line)(const char *format, va_list arguments);
    void (*print_leak_totals)(const struct leak_totals *totals);
};

/* Receives `length` bytes of output. `text[length]` is NUL. */
typedef void output_sink(const char *text, size_t length);

/* The optional parts of the reporter. Each member is NULL until an option or an API call sets it,
   so a program links only the parts that it can enable. */
struct report_hooks {
    const struct report_format *format; /* NULL selects plain text */
    int (*is_suppressed)(const struct finding *finding);
    void (*print_message)(const struct finding *finding); /* for one that has no `message` */

    /* Output goes to the first of `callback_sink`, `log_sink` and port_write() that is set. */
    output_sink *callback_sink;
    output_sink *log_sink;

    /* Replaces the escaping for terminals, and also applies to the literal text of a format. Prints
       the first character of `text`, and returns the number of bytes that it consumed. */
    size_t (*escape_char)(const u8 *text, size_t length);

#if PORT_THREADS
    void (*flush_statistics)(void); /* of the calling thread; set if `options.verbose` is not 0 */
    unsigned (*get_thread_number)(void); /* of the calling thread; set once a thread has a number */
#endif
#if PORT_FILES
    void (*write_profile)(void); /* runs at exit, with no lock held */
#endif
};

INTERNAL_DATA struct report_hooks report_hooks;

/* output.c: buffered, formatted output. Every function named print_* or *_print_* in this header
   requires LOCK_REPORT. */

/* Acquires LOCK_REPORT. */
INTERNAL void output_begin(void);

/* Flushes the buffer, and releases LOCK_REPORT. */
INTERNAL void output_end(void);

/* Passes the buffered text to the current sink. Requires LOCK_REPORT. */
INTERNAL void output_flush(void);

typedef void output_callback(const char *text, size_t length, void *context);

/* Sends the output to the program's `function`, or stops doing so if `function` is NULL. Requires
   LOCK_REPORT. */
INTERNAL void output_set_callback(output_callback *function, void *context);

/* Returns whether a thread is in the program's callback, and therefore holds LOCK_REPORT. */
INTERNAL int output_is_callback_running(void);

/* Discards the report that another thread of the parent was printing. Call it in a new child. */
INTERNAL void output_reset_after_fork(void);

/* Prints `byte` without escaping. */
INTERNAL void print_char(int byte);

/* Prints `value` in `base`, padded with zeros to `min_width` digits. */
INTERNAL void print_number(size_t value, unsigned base, unsigned min_width);

/* Prints `length` bytes of `text`, and escapes control characters and malformed UTF-8. */
INTERNAL void print_escaped(const char *text, size_t length);

/*
 * Prints `format`, which is a string literal with these directives:
 *
 *   %s  a string, escaped             %t  a pointer and a size_t length, escaped and truncated
 *   %u  a size_t                      %x  a size_t, as "0x1f"
 *   %l  a size_t, as "3 bytes"        %k  a size_t, as "3 blocks"
 *   %p  a pointer                     %%  a percent sign
 */
INTERNAL void print_format(const char *format, ...);
INTERNAL void print_vformat(const char *format, va_list arguments);

/* Returns the size of the printable character at the start of the `length` bytes of `text`, or 0
   if the first byte must be escaped. */
INTERNAL size_t get_printable_char_size(const u8 *text, size_t length);

/* Like get_printable_char_size(), and also prints the character if it is printable. */
INTERNAL size_t print_unescaped_char(const u8 *text, size_t length);

/* message.c: the text that all formats share. */

/* Prints the message of `finding`, with its directives expanded. */
INTERNAL void message_print_finding(const struct finding *finding);
INTERNAL void message_print_leak_totals(const struct leak_totals *totals);

/* Expand %b and %w. The second function reads only the bounds of `block`. */
INTERNAL void message_print_block(const struct block *block);
INTERNAL void message_print_position(const struct block *block, const u8 *address);

/* Returns the name of the function that allocates blocks of the family of `block`. */
INTERNAL const char *get_family_name(const struct block *block);

/* text.c: the default format, which resembles compiler diagnostics. */

INTERNAL void text_print_finding(const struct finding *finding);
INTERNAL void text_print_line(const char *format, va_list arguments);
INTERNAL void text_print_leak_totals(const struct leak_totals *totals);

/* Prints "file:line", or else "module+offset", or else the address, or else "dbgmalloc". */
INTERNAL void text_print_location(const struct location *location);

/* Prints "file:line: level: ". */
INTERNAL void text_print_prefix(const struct location *location, enum finding_level level,
                                int use_colour);

/* Prints a note for each location of `stack` after the innermost. */
INTERNAL void text_print_callers(stack_id stack, int use_colour);

#if PORT_THREADS

/* finding_threads.c. These functions require LOCK_REPORT. */

struct finding_threads {
    unsigned numbers[STACK_ROLE_COUNT];     /* 0 if the role is absent or its thread unknown */
    const struct thread_record *records[8]; /* of those threads, and then of their creators */
    size_t record_count;
};

/* Stores the threads of `finding`. Returns 0 if none is known, or if the program has one thread. */
INTERNAL int finding_get_threads(const struct finding *finding, struct finding_threads *threads);

/* Like finding_queue_stacks(), for the stacks that describe those threads. */
INTERNAL void finding_queue_thread_stacks(const struct finding *finding);

/* Returns the name that the program gave to a running thread, or NULL. The next call overwrites the
   result. */
INTERNAL const char *get_thread_name(const struct thread_record *record);

/* Stores the program's outermost location in `record->entry_stack`. Returns 0 if there is none. */
INTERNAL int find_thread_entry(const struct thread_record *record, struct location *entry);

INTERNAL void text_print_threads(const struct finding *finding, int use_colour);

#else
#define finding_queue_thread_stacks(finding) ((void)0)
#define text_print_threads(finding, use_colour) ((void)0)
#endif

/* verbose.c */

/* Returns the text format extended with adjacent blocks, statistics and a suppression rule. */
INTERNAL const struct report_format *get_verbose_format(void);

enum adjacent_side {
    SIDE_BEFORE,
    SIDE_AFTER
};

/* Finds the block that is adjacent to `block` on `side`. Returns 0 if there is none. */
INTERNAL int verbose_find_adjacent_block(const struct block *block, enum adjacent_side side,
                                         struct block *adjacent_block);

/* Prints the heap statistics, and on POSIX the size of libc's heap and the unused suppressions.
   Acquires LOCK_REPORT. */
INTERNAL void report_heap_statistics(void);

/* json.c */

/* Returns the format that prints one JSON object per line. docs/ci.md defines the schema. */
INTERNAL const struct report_format *get_json_format(void);

/* hex_dump.c */

/* Selects the range [*start, *end) to dump, within the slot of the block of `finding`. Returns 0
   unless `finding` is an error and the range is certain to be readable. */
INTERNAL int hex_dump_select_range(const struct finding *finding, const u8 **start, const u8 **end);

/* Prints the selected range, if there is one, and marks the faulty bytes. */
INTERNAL void hex_dump_print_finding(const struct finding *finding);

/* dedup_table.c: one byte of state for each distinct finding. Requires LOCK_REPORT or paused
   threads. */

struct dedup_key {
    u32 tag; /* a kind for deduplication, or KIND_COUNT + kind for a cached suppression result */
    stack_id stacks[STACK_ROLE_COUNT];
};

/* Returns the value for `key`, which is initially 0, or NULL if out of memory. */
INTERNAL u8 *dedup_table_get_value(const struct dedup_key *key);
INTERNAL void dedup_table_clear(void);

/* glob.c: the globs of suppression rules. `*` matches any text, and `?` any one byte. */

/* Returns whether `glob` matches the function of `location`, with or without parameters, or its
   file, file:line or module, with or without leading directories. */
INTERNAL int glob_matches_location(const char *glob, const struct location *location);

/* Prints a kind:glob rule that suppresses `finding`, or the hand-over rule that prevents it. */
INTERNAL void glob_print_rule(const struct finding *finding);

#if PORT_FILES

/* file_path.c: the path in an option. `%p` expands to the process ID, and `%%` to `%`. */

struct file_path {
    char pattern[PORT_PATH_LIMIT]; /* absolute, and not expanded */
    size_t name_offset; /* where the option's value starts, after the working directory */
    int has_process_id;

    /* The latest expansion of `pattern`. A process ID may extend past PORT_PATH_LIMIT. */
    char expanded[PORT_PATH_LIMIT + MAX_DIGIT_COUNT];
};

/* Frees `*path` and replaces it with a path for the `length` bytes of `name`, or with NULL if `name`
   is NULL. On failure, prints the reason, leaves `*path` unchanged and returns 0. */
INTERNAL int file_path_assign(struct file_path **path, const char *name, size_t length);

/* Expands `path` for the current process, and opens it as `*file`. Returns 0 on failure. */
INTERNAL int file_path_open(struct file_path *path, enum port_open_mode mode, port_file *file);

/* log_file.c */

/* Appends future output to the file that the `length` bytes of `name` specify, or restores the
   default output if `name` is NULL. On failure, prints the reason and returns 0. Requires paused
   threads. */
INTERNAL int log_file_set_path(const char *name, size_t length);

/* suppression_parser.c */

/* Adds the rules in the file that the `length` bytes of `name` specify, or removes all rules if
   `name` is NULL. Returns 0 after printing each error; the file's valid lines still apply. Requires
   paused threads. */
INTERNAL int suppressions_load_file(const char *name, size_t length);

/* Adds the "leak:" rules of `text`, which has LeakSanitizer's syntax. Requires paused threads. */
INTERNAL void suppressions_add_lsan_rules(const char *text);

#if PORT_PAGED
/* suppressions.c. Call these functions with no lock held. */

/* Prints a line for each rule that has matched nothing. */
INTERNAL void suppressions_report_unused(void);

/* Returns whether a hand-over rule matches the allocation `stack`. */
INTERNAL DBG_NOINLINE int suppressions_match_hand_over(stack_id stack);
#endif

#endif

#endif
