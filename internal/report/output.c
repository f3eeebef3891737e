/* Formats values into a static buffer, and passes the buffer to a sink. It uses no stdio. With
   PORT_PAGED the buffer grows, so that each report reaches the sink in one piece. */
#include "report.h"
#include "../../port/digits.h"
#include "../../port/optional.h"
#include "../base/base.h"

#if PORT_LARGE_TABLES
#define STATIC_OUTPUT_SIZE 4096
#elif PORT_HOSTED
#define STATIC_OUTPUT_SIZE 128
#else
#define STATIC_OUTPUT_SIZE 24
#endif

/* The number of bytes after which %t truncates its text. */
#define MAX_QUOTED_LENGTH 80

/* Protected by LOCK_REPORT. */
static struct {
    size_t length;
#if PORT_PAGED
    char *dynamic_data; /* replaces `static_data` after the first report that does not fit */
    size_t dynamic_size;
#endif
    char static_data[STATIC_OUTPUT_SIZE];
} output_buffer;

static struct {
    output_callback *function;
    void *context;
    int is_running; /* also read without LOCK_REPORT */
} user_output;

#if PORT_PAGED

#define OUTPUT_DATA                                                                                \
    (output_buffer.dynamic_data ? output_buffer.dynamic_data : output_buffer.static_data)
#define OUTPUT_CAPACITY                                                                            \
    (output_buffer.dynamic_data ? output_buffer.dynamic_size : STATIC_OUTPUT_SIZE)

/* Returns 0 if out of memory. */
LOCAL int grow_output_buffer(void)
{
    size_t new_size = 4 * OUTPUT_CAPACITY;
    char *data =
        metadata_reallocate(output_buffer.dynamic_data, output_buffer.dynamic_size, new_size);

    if (!data)
        return 0;
    if (!output_buffer.dynamic_data)
        memcpy(data, output_buffer.static_data, output_buffer.length);
    output_buffer.dynamic_data = data;
    output_buffer.dynamic_size = new_size;
    return 1;
}

#else

#define OUTPUT_DATA output_buffer.static_data
#define OUTPUT_CAPACITY STATIC_OUTPUT_SIZE
#define grow_output_buffer() 0

#endif

INTERNAL void output_begin(void)
{
    LOCK(LOCK_REPORT);
}

INTERNAL void output_end(void)
{
    output_flush();
    UNLOCK(LOCK_REPORT);
}

INTERNAL void output_flush(void)
{
    char *data = OUTPUT_DATA;
    size_t length = output_buffer.length;
#if PORT_PREEMPTIBLE
    char copy[STATIC_OUTPUT_SIZE]; /* since another task can report while the sink runs */

    data = (char *)memcpy(copy, data, length);
#endif

    if (!length)
        return;
    DBG_ASSERT(length < OUTPUT_CAPACITY);
    output_buffer.length = 0;
    data[length] = '\0';
    runtime_suspend();
    if (report_hooks.callback_sink)
        report_hooks.callback_sink(data, length);
    else if (PORT_FILES && report_hooks.log_sink)
        report_hooks.log_sink(data, length);
    else
        port_write(data, length);
    runtime_resume();
}

LOCAL void write_to_user_callback(const char *text, size_t length)
{
    int saved_errno = port_save_errno();

    ATOMIC_STORE_RELEASE(user_output.is_running, 1);
    user_output.function(text, length, user_output.context);
    ATOMIC_STORE_RELEASE(user_output.is_running, 0);
    port_restore_errno(saved_errno);
}

INTERNAL void output_set_callback(output_callback *function, void *context)
{
    user_output.function = function;
    user_output.context = context;
    report_hooks.callback_sink = function ? write_to_user_callback : NULL;
}

INTERNAL int output_is_callback_running(void)
{
    return ATOMIC_LOAD_ACQUIRE(user_output.is_running);
}

INTERNAL void output_reset_after_fork(void)
{
    output_buffer.length = 0;
    user_output.is_running = 0;
}

INTERNAL void print_char(int byte)
{
    /* With PORT_PREEMPTIBLE, another task can fill the buffer again during the flush. */
    while (output_buffer.length + 1 == OUTPUT_CAPACITY && !grow_output_buffer())
        output_flush();
    OUTPUT_DATA[output_buffer.length++] = (char)byte;
}

INTERNAL void print_number(size_t value, unsigned base, unsigned min_width)
{
    size_t divisor = 1;
    unsigned width;

    for (width = 1; width < min_width || value / divisor >= base; width++)
        divisor *= base;
    for (; divisor; divisor /= base)
        print_char(DIGIT_CHARACTERS[value / divisor % base]);
}

/* The bounds on the second byte exclude C1 controls, overlong forms, surrogates and code points
   above U+10FFFF. On bare metal only ASCII is printable, since the output is a serial line. */
INTERNAL size_t get_printable_char_size(const u8 *text, size_t length)
{
    u8 lead_byte = text[0];
    size_t char_size = lead_byte < 0xe0 ? 2 : lead_byte < 0xf0 ? 3 : 4;
    u8 min_byte = lead_byte == 0xc2 || lead_byte == 0xe0 ? 0xa0 : lead_byte == 0xf0 ? 0x90 : 0x80;
    u8 max_byte = lead_byte == 0xed ? 0x9f : lead_byte == 0xf4 ? 0x8f : 0xbf;
    size_t index;

    if (!PORT_HOSTED || lead_byte < 0xc2 || lead_byte > 0xf4 || char_size > length)
        return lead_byte >= ' ' && lead_byte < 0x7f;
    for (index = 1; index < char_size; index++, min_byte = 0x80, max_byte = 0xbf)
        if (text[index] < min_byte || text[index] > max_byte)
            return 0;
    return char_size;
}

INTERNAL size_t print_unescaped_char(const u8 *text, size_t length)
{
    size_t char_size = get_printable_char_size(text, length);
    size_t index;

    for (index = 0; index < char_size; index++)
        print_char(text[index]);
    return char_size;
}

/* The default for the `escape_char` hook. Prints an unprintable byte as \xNN. */
LOCAL size_t escape_terminal_char(const u8 *text, size_t length)
{
    size_t char_size = print_unescaped_char(text, length);

    if (char_size)
        return char_size;
    print_char('\\');
    print_char('x');
    print_number(*text, 16, 2);
    return 1;
}

/* Prints the first character of `text`, and returns the number of bytes consumed. */
LOCAL size_t print_escaped_char(const char *text, size_t length)
{
    return report_hooks.escape_char ? report_hooks.escape_char((const u8 *)text, length)
                                    : escape_terminal_char((const u8 *)text, length);
}

INTERNAL void print_escaped(const char *text, size_t length)
{
    const char *end = text + length;

    while (text < end)
        text += print_escaped_char(text, (size_t)(end - text));
}

/* Needs no length, since the NUL terminates any UTF-8 sequence. */
LOCAL void print_escaped_string(const char *text)
{
    while (*text)
        text += print_escaped_char(text, DBG_SIZE_MAX);
}

/* Expands %u, %x, %l or %k. */
LOCAL void print_numeric_argument(int directive, size_t value)
{
    if (directive == 'x')
        print_escaped_string("0x");
    print_number(value, directive == 'x' ? 16 : 10, 1);
    if (directive == 'l' || directive == 'k') {
        print_escaped_string(directive == 'l' ? " byte" : " block");
        if (value != 1)
            print_char('s');
    }
}

/* Expands %t. On bare metal the text is a part of the firmware, and is not truncated. */
LOCAL void print_truncated(const char *text, size_t length)
{
    int is_truncated = PORT_HOSTED && length > MAX_QUOTED_LENGTH;

    print_escaped(text, is_truncated ? MAX_QUOTED_LENGTH : length);
    if (is_truncated)
        print_escaped_string("...");
}

INTERNAL void print_vformat(const char *format, va_list arguments)
{
    for (; *format; format++) {
        if (*format != '%' || *++format == '%') {
            if (report_hooks.escape_char)
                print_escaped(format, 1);
            else
                print_char(*format);
        } else if (*format == 's') {
            print_escaped_string(va_arg(arguments, const char *));
        } else if (*format == 't') {
            const char *text = va_arg(arguments, const char *);

            print_truncated(text, va_arg(arguments, size_t));
        } else if (*format == 'p') {
            print_numeric_argument('x', (uptr)va_arg(arguments, const void *));
        } else {
            print_numeric_argument(*format, va_arg(arguments, size_t));
        }
    }
}

INTERNAL void print_format(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_vformat(format, arguments);
    va_end(arguments);
}
