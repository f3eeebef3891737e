/* Checks the bytes and the printf arguments that checked libc calls use, and tracks their copies. */
#include "uninit.h"

#include "../base/hooks.h"
#include "../libc/format_parser.h"
#include "../report/report.h"

#if PORT_UNINIT

/* Implements `check_range` of hooks.uninit. */
LOCAL void check_used_range(const struct call *call, const void *start, size_t size)
{
    struct finding finding;
    size_t offset;

    store_state.poisoned_size = 0;
    offset = overwrite_find_uninit(start, size);
    if (LIKELY(offset == size))
        return;
    init_finding(&finding, KIND_UNINIT, "%f reads an uninitialised byte, at offset %n", 0);
    finding.address = (const u8 *)start + offset;
    finding.length = 1;
    finding.number = offset;
    origin_report(call, &finding, *ORIGIN_OF(finding.address));
}

/* Implements `check_arguments` of hooks.uninit. If the program has called a variadic wrapper, the
   shadow of the arguments is in its context. If it has passed a va_list, the shadow is in memory. */
LOCAL void check_format_arguments(const struct call *call, const struct format_visitor *visitor,
                                  va_list arguments)
{
    struct format_argument layouts[FORMAT_MAX_POSITION];
    int saved_errno = port_save_errno();
    struct argument_cursor cursor;
    uptr caller_frame;
    const struct call_context *context = context_find_for_call(call, &caller_frame);
    size_t count = context ? format_list_arguments(visitor, layouts) : 0;
    size_t offset, i;
    int is_variadic;

    port_restore_errno(saved_errno);
    store_state.poisoned_size = 0;
    port_init_argument_cursor(&cursor, arguments);
    is_variadic = context && (uptr)cursor.stack <= caller_frame;
    offset = cursor.consumed_count * sizeof(uptr);
    for (i = 0; i < count && offset + sizeof(long double) <= CONTEXT_SHADOW_SIZE; i++) {
        static const u8 no_bits[sizeof(long double)] = {0};
        size_t size = layouts[i].size;
        size_t value_size = MIN_OF(size, sizeof(uptr)); /* a long double can end in padding */
        const u8 *value = port_get_next_argument(&cursor, size, layouts[i].is_floating);

        if (is_variadic ? memcmp(context->argument_bits + offset, no_bits, value_size) != 0
                        : overwrite_find_uninit(value, value_size) < value_size) {
            struct finding finding;

            init_finding(&finding, KIND_UNINIT,
                         "%f formats an uninitialised value, in data argument %n", 0);
            finding.number = i + 1;
            origin_report(call, &finding,
                          is_variadic ? context->argument_origins[offset / sizeof(origin_id)]
                                      : *ORIGIN_OF(value));
            return;
        }
        offset += ROUND_UP(size, sizeof(uptr));
    }
}

/* Implements `track_copy` of hooks.uninit. */
LOCAL void track_checked_copy(const struct call *call, void *destination, const void *source,
                              size_t size)
{
    store_state.poisoned_size = 0;
    bit_shadow_copy(destination, source, size, call->frame.pc);
}

INTERNAL const struct uninit_hooks *get_call_check_hooks(void)
{
    static const struct uninit_hooks call_check_hooks = {check_used_range, check_format_arguments,
                                                         track_checked_copy};

    return &call_check_hooks;
}

#endif
