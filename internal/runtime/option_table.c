/* Defines each option in one table, and uses the table to validate and apply option text and to
   print `help`. */
#include "runtime.h"
#include "../../port/files.h"
#include "../../port/optional.h"
#include "../access/variables.h"
#include "../allocator/allocator.h"
#include "../base/base.h"
#include "../base/options.h"
#include "../report/report.h"
#include "../stack/stack.h"
#include "../tools/tools.h"

#define MAX_OPTION_TEXT_LENGTH ((size_t)16384)

enum option_type {
    VALUE_KEYWORD, /* the index of a keyword in `syntax` */
    VALUE_NUMBER,
    VALUE_SIZE,
    VALUE_FRACTION,
    VALUE_EXIT_STATUS,
    VALUE_SIGNAL,
    VALUE_PATH /* the second keyword in `syntax` means no file */
};

/* If `variable`, `on_change` and `set_path` are all NULL, this port lacks the option. */
struct option_spec {
    const char *name;
    enum option_type type;
    const char *syntax;
    size_t max_value;
    size_t *variable;                /* receives the value */
    void (*on_change)(size_t value); /* runs after `*variable` is set */
    int (*set_path)(const char *name, size_t length);
    const char *description;
};

#if STACK_CHECKS
#define IF_STACK_CHECKS(function) function
#else
#define IF_STACK_CHECKS(function) NULL
#endif

static size_t is_json_selected;

LOCAL void print_option_help(size_t is_enabled);

LOCAL void update_report_format(size_t unused_value)
{
    (void)unused_value;
    report_hooks.format = is_json_selected  ? get_json_format()
                          : options.verbose ? get_verbose_format()
                                            : NULL;
}

#if PORT_THREADS
LOCAL void flush_current_thread_statistics(void)
{
    struct thread *thread = get_thread_if_inside();

    if (thread)
        stats_flush(&thread->stats);
}

LOCAL void apply_signal_option(size_t signal_number)
{
    port_set_validation_signal((int)signal_number);
}
#endif

LOCAL void apply_verbose_option(size_t level)
{
#if PORT_THREADS
    report_hooks.flush_statistics = flush_current_thread_statistics;
#endif
    update_report_format(0);
    if (level >= 2)
        enable_allocation_trace();
}

LOCAL void apply_on_error_option(size_t unused_value)
{
    (void)unused_value;
    report_enable_deduplication();
    verify_enable_repair();
}

LOCAL void apply_redzone_option(size_t min_size)
{
    options.redzone = PORT_REDZONE;
    while (options.redzone < min_size)
        options.redzone *= 2;
}

LOCAL void apply_uninit_option(size_t unused_value)
{
    (void)unused_value;
    uninit_tracker_apply_option();
}

/* Each macro expands to `pointer` if the port has the feature, and otherwise to NULL. */

#if PORT_THREADS
#define IF_SIGNALS(pointer) pointer
#else
#define IF_SIGNALS(pointer) NULL
#endif

#if PORT_FILES
#define IF_FILES(pointer) pointer
#else
#define IF_FILES(pointer) NULL
#endif

#if PORT_PAGED
#define IF_PAGED(pointer) pointer
#else
#define IF_PAGED(pointer) NULL
#endif
#if PORT_PAGED || PORT_SHORT_STACKS
#define IF_STACKS(pointer) pointer
#else
#define IF_STACKS(pointer) NULL
#endif

#if PORT_HOSTED
#define IF_HOSTED(pointer) pointer
#else
#define IF_HOSTED(pointer) NULL
#endif

#ifdef PORT_HAS_ALLOCATE
#define IF_ALLOCATE(pointer) pointer
#else
#define IF_ALLOCATE(pointer) NULL
#endif

/* The number of options at the start of the table that configure the output. They are applied
   first, so that errors in the other options have the requested format and destination. */
#define OUTPUT_OPTION_COUNT 2

static const struct option_spec option_table[] = {
    {"format", VALUE_KEYWORD, "text|json", 1, &is_json_selected, update_report_format, NULL,
     "json prints one object per line"},
    {"log", VALUE_PATH, "FILE|stderr", 0, NULL, NULL, IF_FILES(log_file_set_path),
     "append reports to FILE; %p is the process ID"},
    {"on_error", VALUE_KEYWORD, "abort|continue", 1, &options.on_error, apply_on_error_option, NULL,
     "continue: report each call site once, and exit with a non-zero status"},
    {"exitcode", VALUE_EXIT_STATUS, "0..255|off", 255, IF_HOSTED(&options.exitcode), NULL, NULL,
     "exit status after any error or warning"},
    {"verbose", VALUE_NUMBER, "0..2", 2, &options.verbose, apply_verbose_option, NULL,
     "1: adjacent blocks, statistics and suppression rules; 2: trace every call"},
    {"max_findings", VALUE_NUMBER, "N|off", DBG_SIZE_MAX, IF_HOSTED(&options.max_findings), NULL,
     NULL, "print at most N each of errors, uninit warnings and leaks"},
    {"suppressions", VALUE_PATH, "FILE|off", 0, NULL, NULL, IF_FILES(suppressions_load_file),
     "add the kind:glob rules in FILE"},
    {"redzone", VALUE_SIZE, "0..32k", 32768, NULL, apply_redzone_option, NULL,
     "minimum redzone size"},
    {"quarantine", VALUE_SIZE, "SIZE|off", DBG_SIZE_MAX / 2, &options.quarantine, NULL, NULL,
     "quarantine size, such as 64k or 4M"},
    {"check_every", VALUE_NUMBER, "N|off", DBG_SIZE_MAX, NULL, heap_check_set_period, NULL,
     "check the whole heap every N calls"},
    {"signal", VALUE_SIGNAL, PORT_SIGNAL_NAMES "|off", DBG_SIZE_MAX, IF_HOSTED(&options.signal),
     IF_SIGNALS(apply_signal_option), NULL, "signal that requests a heap check"},
    {"stack", VALUE_NUMBER, "0..64", MAX_STACK_DEPTH, IF_STACKS(&options.stack), NULL, NULL,
     "frames recorded per allocation and free"},
    {"leaks", VALUE_KEYWORD, "off|lost|all", 2, &options.leaks, NULL, NULL,
     "all: also list reachable blocks"},
    {"uninit", VALUE_KEYWORD, "off|uses|reads", 2, &options.uninit, apply_uninit_option, NULL,
     "reads: also check loads, in access mode"},
    {"guard", VALUE_KEYWORD, "off|after|before", 2, IF_PAGED(&options.guard), NULL, NULL,
     "place a guard page next to each block"},
#if PORT_PAGED
    {"fake_stack", VALUE_KEYWORD, "off|on", 1, NULL, IF_STACK_CHECKS(fake_stack_apply_option), NULL,
     "detect use after return and after scope, in access mode"},
#endif
    {"allocate_redzones", VALUE_KEYWORD, "off|on", 1, IF_ALLOCATE(&options.allocate_redzones), NULL,
     NULL, "use redzones and the quarantine for blocks of exec's Allocate"},
    {"fail", VALUE_NUMBER, "N|off", DBG_SIZE_MAX, NULL, injection_set_countdown, NULL,
     "fail the Nth allocation from now"},
    {"fail_rate", VALUE_FRACTION, "0..1|0%..100%", FRACTION_SCALE, NULL, injection_set_rate, NULL,
     "fail a fraction of allocations, such as 0.01"},
    {"seed", VALUE_NUMBER, "N", DBG_SIZE_MAX, NULL, injection_set_seed, NULL,
     "random seed for fail_rate"},
    {"limit", VALUE_SIZE, "SIZE|off", DBG_SIZE_MAX, NULL, injection_set_limit, NULL,
     "fail allocations that would raise the live bytes above SIZE"},
    {"report_oom", VALUE_KEYWORD, "off|on", 1, NULL, set_failure_reporting, NULL,
     "report each allocation that fails for lack of memory"},
    {"list_stacks", VALUE_KEYWORD, "off|on", 1, NULL, injection_set_stack_listing, NULL,
     "print the ID of each call stack that allocates"},
    {"fail_stack", VALUE_NUMBER, "ID|off", DBG_SIZE_MAX, NULL, injection_set_target_stack, NULL,
     "fail the first allocation from call stack ID"},
    {"break_at", VALUE_NUMBER, "N|off", DBG_SIZE_MAX, NULL, set_allocation_breakpoint, NULL,
     "call dbgmalloc_breakpoint() at allocation N"},
    {"profile", VALUE_PATH, "FILE|off", 0, NULL, NULL, IF_FILES(heap_profile_set_path),
     "write the peak heap usage by call stack, as folded stacks"},
    {"help", VALUE_KEYWORD, "off|on", 1, NULL, print_option_help, NULL, "print this list"}};

#define OPTION_TABLE_END (option_table + COUNT_OF(option_table))

LOCAL int is_option_available(const struct option_spec *spec)
{
    return spec->variable || spec->on_change || spec->set_path;
}

LOCAL void print_option_help(size_t is_enabled)
{
    static const char padding[] = "                      ";
    const struct option_spec *spec;

    for (spec = option_table; is_enabled && spec < OPTION_TABLE_END; spec++) {
        size_t width = strlen(spec->name) + strlen(spec->syntax);

        if (is_option_available(spec))
            report_line("%s=%s%s  %s", spec->name, spec->syntax,
                        &padding[MIN_OF(width, sizeof padding - 1)], spec->description);
    }
}

/* Returns NULL if no option has `name`. */
LOCAL const struct option_spec *find_option_spec(const struct slice *name)
{
    const struct option_spec *spec;

    for (spec = option_table; spec < OPTION_TABLE_END; spec++)
        if (slice_find_keyword(name, spec->name) == 0)
            return spec;
    return NULL;
}

/* If the first keyword is "off", also accepts a boolean, where true selects the second keyword. */
LOCAL int parse_keyword_value(const struct option_spec *spec, const struct slice *text,
                              size_t *value)
{
    int index = slice_find_keyword(text, spec->syntax);

    *value = (size_t)index;
    return index >= 0 ||
           (strncmp(spec->syntax, "off|", 4) == 0 && parse_boolean_value(text, value));
}

/* Returns whether `signal_number` is 0 or belongs to one of PORT_SIGNAL_NAMES. */
LOCAL int is_selectable_signal(size_t signal_number)
{
    size_t index = 0;

    while (port_get_signal_number(index) && (size_t)port_get_signal_number(index) != signal_number)
        index++;
    return (size_t)port_get_signal_number(index) == signal_number;
}

/* Accepts a signal's number, its name with or without "SIG", or a boolean. True, including "1",
   selects the default signal. */
LOCAL int parse_signal_value(struct slice text, size_t *value)
{
    struct slice prefix = text;

    if (parse_number_value(&text, value) && *value != 1)
        return is_selectable_signal(*value);
    if (parse_boolean_value(&text, value)) {
        *value *= (size_t)port_get_signal_number(0);
        return 1;
    }
    prefix.end = prefix.start + MIN_OF(SLICE_LENGTH(text), 3);
    if (slice_find_keyword(&prefix, "sig") == 0)
        text.start = prefix.end;
    *value = (size_t)port_get_signal_number((size_t)slice_find_keyword(&text, PORT_SIGNAL_NAMES));
    return *value != 0;
}

/* Accepts false for any numeric option, and true only for a level or an exit status. */
LOCAL int parse_boolean_as_number(const struct option_spec *spec, const struct slice *text,
                                  size_t *value)
{
    if (!parse_boolean_value(text, value))
        return 0;
    if (spec->type == VALUE_EXIT_STATUS && !*value)
        *value = EXITCODE_UNSET;
    return *value != 1 || spec->max_value <= 2 || spec->type == VALUE_EXIT_STATUS;
}

/* Converts `text` to `*value` for `spec`, which is not a path. Returns 0 if `text` is invalid. */
LOCAL int parse_option_value(const struct option_spec *spec, const struct slice *text,
                             size_t *value)
{
    int is_numeric;

    DBG_ASSERT(spec->type != VALUE_PATH);
    if (spec->type == VALUE_KEYWORD)
        return parse_keyword_value(spec, text, value);
    if (spec->type == VALUE_SIGNAL)
        return parse_signal_value(*text, value);
    if (spec->type == VALUE_SIZE)
        is_numeric = parse_size_value(text, value);
    else if (spec->type == VALUE_FRACTION)
        is_numeric = parse_fraction_value(text, value);
    else
        is_numeric = parse_number_value(text, value);
    return is_numeric ? *value <= spec->max_value : parse_boolean_as_number(spec, text, value);
}

/* Stores the value of an option that is given without one, which is that of "on". Returns 0 if the
   option requires a value. */
LOCAL int get_implicit_value(const struct option_spec *spec, size_t *value)
{
    struct slice text;

    slice_init(&text, "on");
    return spec->type != VALUE_PATH && parse_option_value(spec, &text, value);
}

LOCAL int is_flag_option(const struct slice *name)
{
    const struct option_spec *spec = find_option_spec(name);
    size_t value;

    return spec && get_implicit_value(spec, &value);
}

/* Prints why the value of `token` is invalid, and returns 0. */
LOCAL int report_invalid_option(const struct option_spec *spec, const struct option_token *token)
{
    if (token->is_unterminated)
        report_line("missing closing quote for option %s", spec->name);
    else if (SLICE_IS_EMPTY(token->value))
        report_line("missing value for option %s; expected %s", spec->name, spec->syntax);
    else
        report_line("invalid value '%t' for option %s; expected %s", SLICE_ARGUMENTS(token->value),
                    spec->name, spec->syntax);
    return 0;
}

/* A quoted value is always a file name, even if it is "off" or "1". */
LOCAL int set_path_option(const struct option_spec *spec, const struct option_token *token)
{
    size_t is_true = 0;
    int is_keyword = !token->is_quoted && (slice_find_keyword(&token->value, spec->syntax) == 1 ||
                                           parse_boolean_value(&token->value, &is_true));

    if (is_keyword && is_true)
        return report_invalid_option(spec, token);
    return spec->set_path(is_keyword ? NULL : token->value.start, SLICE_LENGTH(token->value));
}

/* Sets the available option `spec` from `token`. Returns 0 after printing an error. */
LOCAL int set_option(const struct option_spec *spec, const struct option_token *token)
{
    size_t value;

    if (token->has_value && (token->is_unterminated || SLICE_IS_EMPTY(token->value)))
        return report_invalid_option(spec, token);
    if (token->has_value && spec->type == VALUE_PATH)
        return set_path_option(spec, token);
    if (token->has_value ? !parse_option_value(spec, &token->value, &value)
                         : !get_implicit_value(spec, &value))
        return report_invalid_option(spec, token);
    if (spec->variable)
        *spec->variable = value;
    if (spec->on_change)
        spec->on_change(value);
    return 1;
}

/* Like set_option(), where `spec` may be NULL or unavailable. Disabling an unavailable option is
   valid. */
LOCAL int apply_option_token(const struct option_spec *spec, const struct option_token *token)
{
    size_t is_true;

    if (!spec)
        report_line("unknown option '%t'; the option help lists them",
                    SLICE_ARGUMENTS(token->name));
    else if (is_option_available(spec))
        return set_option(spec, token);
    else if (parse_boolean_value(&token->value, &is_true) && !is_true)
        return 1;
    else
        report_line("option %s is not available on this system", spec->name);
    return 0;
}

/* Applies the output options in `text` if `is_output_pass` is 1, or all other options if it is 0.
   Returns 0 if any of those options is invalid. */
LOCAL int run_option_pass(struct slice text, int is_output_pass)
{
    struct option_token token;
    int is_valid = 1;

    while (consume_option_token(&text, is_flag_option, &token)) {
        const struct option_spec *spec = find_option_spec(&token.name);

        if (is_output_pass == (spec && spec < option_table + OUTPUT_OPTION_COUNT))
            is_valid &= apply_option_token(spec, &token);
    }
    return is_valid;
}

INTERNAL int apply_options(const char *text)
{
    struct slice slice;
    int is_valid;

    if (!text)
        return 1;
    slice_init(&slice, text);
    if (SLICE_LENGTH(slice) > MAX_OPTION_TEXT_LENGTH) {
        report_line("options ignored: their text is longer than %l", MAX_OPTION_TEXT_LENGTH);
        return 0;
    }
    is_valid = run_option_pass(slice, 1);
    return run_option_pass(slice, 0) && is_valid;
}
