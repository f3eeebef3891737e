/* Applies the rules of calls.def before and after a libc call. */
#include "argument_rules.h"
#include "libc.h"

#include "../../dbgmalloc.h"
#include "../allocator/allocator.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

/* Linux rejects a longer array of struct iovec without reading it. */
#define MAX_VECTOR_COUNT 1024

/* Whether putenv() has made a string of the program part of the environment. */
static int has_kept_variables;

INTERNAL DBG_NOINLINE int is_same_function(volatile uptr function, uptr other_function)
{
    return function == other_function;
}

/* Returns the value of a rule's operand. libc rejects a negative argument, which counts as 0. */
DBG_INLINE size_t get_operand(const struct described_call *state, int operand)
{
    uptr value = operand >= 0 ? (uptr)operand : state->arguments[-operand - 1];

    return (long)value < 0 ? 0 : value;
}

/* Returns the size in bytes of the first `max_count` elements that `rule` describes. */
DBG_INLINE size_t get_rule_extent(const struct described_call *state,
                                  const struct argument_rule *rule, size_t max_count)
{
    size_t count = get_operand(state, rule->count);

    return multiply_saturating(MIN_OF(count, max_count), get_operand(state, rule->size));
}

/* Checks a range that libc has already written, and records the write. */
LOCAL void record_stored_range(const struct call *call, void *start, size_t size)
{
    if (range_check(call, start, size, RANGE_WRITE))
        range_notify_written(start, size);
}

/* Strings and numbers */

LOCAL int check_string_array(const struct call *call, char *const *strings)
{
    for (; range_check(call, strings, sizeof *strings, RANGE_READ); strings++) {
        if (!*strings)
            return 1;
        if (!string_check_read(call, *strings, 1))
            break;
    }
    return 0;
}

/* A search_scanner for strtol() in the base `*key`, or for strtod() if `key` is NULL. */
LOCAL size_t scan_number(const void *text, const void *key)
{
    int saved_errno = errno;
    char *end = (char *)(uptr)text;

    if (key)
        (void)strtoumax((const char *)text, &end, *(const int *)key);
    else
        (void)strtod((const char *)text, &end);
    errno = saved_errno;
    return (size_t)(end - (const char *)text);
}

/* Checks the environment's strings, up to the variable `name` if that is not NULL. */
LOCAL int check_environment(const struct call *call, const char *name)
{
    size_t name_length;
    char **entry;

    if (!ATOMIC_LOAD_ACQUIRE(has_kept_variables))
        return 1;
    name_length = name ? strcspn(name, "=") : 0;
    for (entry = environ; entry && *entry; entry++) {
        if (!string_check_read(call, *entry, 1))
            return 0;
        if (name && strncmp(*entry, name, name_length) == 0 && (*entry)[name_length] == '=')
            break;
    }
    return 1;
}

/* Vectored input and output */

typedef int buffer_check(const struct call *call, const struct iovec *buffer);

LOCAL int check_output_buffer(const struct call *call, const struct iovec *buffer)
{
    return memory_check_output(call, buffer->iov_base, buffer->iov_len);
}

LOCAL int check_input_buffer(const struct call *call, const struct iovec *buffer)
{
    return memory_check_input(call, buffer->iov_base, buffer->iov_len);
}

LOCAL int check_vectors(const struct call *call, const struct iovec *vectors, size_t count,
                        buffer_check *check_buffer)
{
    size_t i;

    if (!vectors || count > MAX_VECTOR_COUNT)
        return 1;
    if (!range_check(call, vectors, count * sizeof *vectors, RANGE_READ))
        return 0;
    for (i = 0; i < count; i++)
        if (!check_buffer(call, &vectors[i]))
            return 0;
    return 1;
}

/* Records that libc has stored `size` bytes of input in the buffers of `vectors`. */
LOCAL void record_vector_input(const struct iovec *vectors, size_t count, size_t size)
{
    for (; count && size; count--, vectors++) {
        size_t stored_size = MIN_OF(size, vectors->iov_len);

        memory_record_input(vectors->iov_base, stored_size);
        size -= stored_size;
    }
}

/* The descriptor and the flags are the first and third arguments of recvmsg(). */
#define DISCARDS_MESSAGE(state)                                                                    \
    discards_input((int)(state)->arguments[0], (int)(state)->arguments[2])

LOCAL int check_output_message(const struct call *call, const struct msghdr *message)
{
    return range_check(call, message, sizeof *message, RANGE_READ) &&
           range_check(call, message->msg_name, message->msg_namelen, RANGE_READ) &&
           range_check(call, message->msg_control, message->msg_controllen, RANGE_READ) &&
           check_vectors(call, message->msg_iov, (size_t)message->msg_iovlen, check_output_buffer);
}

LOCAL int check_input_message(struct described_call *state, const struct msghdr *message)
{
    if (!range_check(&state->call, message, sizeof *message, RANGE_WRITE))
        return 0;
    state->capacity = message->msg_name ? message->msg_namelen : 0;
    return DISCARDS_MESSAGE(state) ||
           check_vectors(&state->call, message->msg_iov, (size_t)message->msg_iovlen,
                         check_input_buffer);
}

LOCAL void record_input_message(const struct described_call *state, struct msghdr *message,
                                size_t size)
{
    range_notify_written(&message->msg_flags, sizeof message->msg_flags);
    if (state->capacity)
        record_stored_range(&state->call, message->msg_name,
                            MIN_OF(state->capacity, message->msg_namelen));
    record_stored_range(&state->call, message->msg_control, message->msg_controllen);
    if (!DISCARDS_MESSAGE(state))
        record_vector_input(message->msg_iov, (size_t)message->msg_iovlen, size);
}

/* Streams and the blocks that libc returns */

/* Checks the buffer that setvbuf() may have given to `stream`, if it holds pending output. Only its
   first byte is checked, since another thread may be using the stream. */
LOCAL int check_stream_buffer(const struct call *call, const FILE *stream)
{
#ifdef __GLIBC__
    const char *buffer = ATOMIC_LOAD_ACQUIRE(stream->_IO_write_base);

    return ATOMIC_LOAD_ACQUIRE(stream->_IO_write_ptr) <= buffer ||
           range_check(call, buffer, 1, RANGE_READ);
#else
    (void)call;
    (void)stream;
    return 1;
#endif
}

INTERNAL DBG_NOINLINE void check_streams_at_exit(void)
{
    struct call call;

    CALL_BEGIN_AT(call, "exit", NULL, 0);
    (void)check_stream_buffer(&call, stdout);
}

/* Moves the `size` bytes of libc's block `pointer` to a checked block, unless memory is short.
   Returns the block that holds them. */
LOCAL void *import_block_if_possible(const struct call *call, void *pointer, size_t size)
{
    void *copy = foreign_block_try_import(call, pointer, size, size);

    return copy ? copy : pointer;
}

LOCAL void import_directory_entries(const struct call *call, struct dirent ***result, size_t count)
{
    struct dirent **entries = *result;
    size_t i;

    range_notify_written(result, sizeof *result);
    for (i = 0; i < count; i++)
        entries[i] = import_block_if_possible(
            call, entries[i], MIN_OF(entries[i]->d_reclen, port_system_size(entries[i])));
    if (count)
        *result = import_block_if_possible(call, entries, count * sizeof *entries);
}

LOCAL int begin_closing_stream(struct described_call *state, FILE *stream)
{
    struct memory_stream *memory_stream = &state->released.stream;
    int saved_errno = errno;

    if (!handle_begin_release(&state->call, stream, &state->released))
        return 0;
    if (memory_stream->text && fileno(stream) >= 0)
        memory_stream->text = NULL; /* the record is stale */
    state->released.is_file_stream = !memory_stream->text;
    errno = saved_errno;
    return check_stream_buffer(&state->call, stream) &&
           (!memory_stream->text ||
            (range_check(&state->call, memory_stream->text, sizeof(char *), RANGE_WRITE) &&
             range_check(&state->call, memory_stream->length, sizeof(size_t), RANGE_WRITE)));
}

/* Moves the buffer of a closed memory stream to the checked heap. glibc has shrunk it to fit. */
LOCAL void import_stream_buffer(const struct call *call, const struct memory_stream *stream)
{
    if (!stream->text || !*stream->text)
        return;
    range_notify_written(stream->text, sizeof *stream->text);
    range_notify_written(stream->length, sizeof *stream->length);
#ifdef __GLIBC__
    *stream->text = import_block_if_possible(call, *stream->text, *stream->length + 1);
#else
    *stream->text = import_block_if_possible(call, *stream->text, port_system_size(*stream->text));
#endif
}

/* Returns the handle that a RULE_ACQUIRE or RULE_RELEASE finds in the structure at `start`. */
#define GET_HANDLE_MEMBER(rule, start) (*(void **)((uptr)(start) + (uptr)(rule)->count))

/* Before and after the call */

/* Checks the argument `pointer`, which is not NULL, against a rule other than a plain range. */
LOCAL DBG_NOINLINE int check_argument(struct described_call *state,
                                      const struct argument_rule *rule, void *pointer)
{
    const struct call *call = &state->call;
    size_t count = get_operand(state, rule->count);
    int base = (int)count;

    switch (rule->kind) {
    case RULE_CONSUME:
        return range_check(call, pointer, get_rule_extent(state, rule, 1), RANGE_READ);
    case RULE_STORE:
    case RULE_STORE_TEXT:
    case RULE_STORE_STRING:
    case RULE_ENTRIES:
        return range_check(call, pointer, get_rule_extent(state, rule, 1), RANGE_WRITE);
    case RULE_STORE_SIZED:
        state->capacity = count ? *(const socklen_t *)count : 0;
        return range_check(call, pointer, MIN_OF(state->capacity, 1), RANGE_WRITE);
    case RULE_STRING:
        return string_check_read(call, pointer, 1);
    case RULE_STRINGS:
        return check_string_array(call, pointer);
    case RULE_INTEGER:
    case RULE_REAL:
        return search_check(call, pointer, 1, scan_number, rule->kind == RULE_REAL ? NULL : &base,
                            NULL);
    case RULE_DESCRIPTOR_SET:
        return range_check(call, pointer, ROUND_UP(count, CHAR_BIT) / CHAR_BIT, RANGE_WRITE);
    case RULE_OUTPUT_VECTORS:
        return check_vectors(call, pointer, count, check_output_buffer);
    case RULE_INPUT_VECTORS:
        return check_vectors(call, pointer, count, check_input_buffer);
    case RULE_OUTPUT_MESSAGE:
        return check_output_message(call, pointer);
    case RULE_INPUT_MESSAGE:
        return check_input_message(state, pointer);
    case RULE_KEPT_VARIABLE:
        ATOMIC_STORE_RELEASE(has_kept_variables, 1);
        return string_check_read(call, pointer, 1) && check_environment(call, pointer);
    case RULE_VARIABLE_NAME:
        return string_check_read(call, pointer, 1) && check_environment(call, pointer);
    case RULE_COMMAND:
        return string_check_read(call, pointer, 1) && check_environment(call, NULL);
    case RULE_STREAM:
    case RULE_REOPEN_STREAM:
        return check_stream_buffer(call, pointer);
    case RULE_UNMAPPED:
        if (hooks.variables && hooks.variables->clear_annotations)
            hooks.variables->clear_annotations(pointer, count);
        return 1;
    case RULE_CLOSE_STREAM:
        return begin_closing_stream(state, pointer);
    case RULE_ACQUIRE:
        return range_check(call, pointer, MAX_OF((size_t)rule->size, sizeof pointer), RANGE_WRITE);
    case RULE_RELEASE:
        return range_check(call, pointer, (size_t)rule->size, RANGE_WRITE) &&
               handle_begin_release(call, rule->size ? GET_HANDLE_MEMBER(rule, pointer) : pointer,
                                    &state->released);
    default:
        return 1;
    }
}

LOCAL DBG_NOINLINE int check_argument_range(const struct described_call *state,
                                            const struct argument_rule *rule, const void *pointer)
{
    return range_check(&state->call, pointer, get_rule_extent(state, rule, DBG_SIZE_MAX),
                       rule->kind == RULE_READ ? RANGE_READ : RANGE_WRITE);
}

INTERNAL DBG_HOT int begin_described_call(struct described_call *state,
                                          const struct argument_rule *rules)
{
    const struct argument_rule *rule;

    state->rules = rules;
    for (rule = rules; rule->kind != RULE_END; rule++) {
        void *pointer = (void *)state->arguments[rule->argument_index];

        if (!pointer ||
            (rule->kind <= RULE_WRITE
                 ? range_is_valid(pointer, get_rule_extent(state, rule, DBG_SIZE_MAX)) ||
                       check_argument_range(state, rule, pointer)
                 : check_argument(state, rule, pointer)))
            continue;
        errno = EFAULT;
        return 0;
    }
    return 1;
}

/* Applies `rule` to the argument `pointer`, which is not NULL, of a call that has succeeded. */
LOCAL void record_argument(const struct described_call *state, const struct argument_rule *rule,
                           void *pointer, uptr result)
{
    const struct call *call = &state->call;
    size_t count = get_operand(state, rule->count);

    switch (rule->kind) {
    case RULE_WRITE:
        range_notify_written(pointer, get_rule_extent(state, rule, DBG_SIZE_MAX));
        break;
    case RULE_CONSUME:
        if ((long)result > 0)
            (void)range_check(call, pointer, get_rule_extent(state, rule, result), RANGE_READ);
        break;
    case RULE_STORE:
    case RULE_STORE_TEXT:
        record_stored_range(call, pointer,
                            get_rule_extent(state, rule, result + (rule->kind == RULE_STORE_TEXT)));
        break;
    case RULE_STORE_STRING:
        record_stored_range(call, pointer,
                            get_rule_extent(state, rule, strnlen(pointer, count) + 1));
        break;
    case RULE_STORE_SIZED:
        if (count)
            record_stored_range(call, pointer, MIN_OF(state->capacity, *(const socklen_t *)count));
        break;
    case RULE_INPUT_VECTORS:
        record_vector_input(pointer, count, result);
        break;
    case RULE_INPUT_MESSAGE:
        record_input_message(state, pointer, result);
        break;
    case RULE_ENTRIES:
        import_directory_entries(call, pointer, result);
        break;
    case RULE_ACQUIRE:
        range_notify_written(pointer, MAX_OF((size_t)rule->size, sizeof pointer));
        handle_acquire(call, GET_HANDLE_MEMBER(rule, pointer), NULL);
        break;
    default:
        break;
    }
}

INTERNAL DBG_NOINLINE void end_described_call(struct described_call *state, uptr result,
                                              int has_succeeded)
{
    const struct argument_rule *rule;
    struct memory_stream stream;
    int saved_errno = errno;

    for (rule = state->rules; rule->kind != RULE_END; rule++) {
        void *pointer = (void *)state->arguments[rule->argument_index];

        if (rule->kind == RULE_RETURN_HANDLE && has_succeeded) {
            handle_acquire(&state->call, (void *)result, NULL);
        } else if (rule->kind == RULE_RETURN_MEMORY_STREAM && has_succeeded) {
            stream.text = pointer;
            stream.length = (size_t *)state->arguments[1];
            handle_acquire(&state->call, (void *)result, &stream);
        } else if (rule->kind == RULE_REOPEN_STREAM && !has_succeeded) {
            dbgmalloc_ignore(pointer); /* glibc does not free it, and the program must not */
        } else if (pointer && (rule->kind == RULE_RELEASE || rule->kind == RULE_CLOSE_STREAM)) {
            handle_end_release(&state->call, &state->released);
            import_stream_buffer(&state->call, &state->released.stream);
        } else if (pointer && has_succeeded) {
            record_argument(state, rule, pointer, result);
        }
    }
    errno = saved_errno;
}
