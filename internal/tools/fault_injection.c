/* Makes allocations fail: the options fail, fail_rate, seed, limit, list_stacks and fail_stack. */
#include "tools.h"
#include "../base/base.h"
#include "../base/options.h"
#include "../report/report.h"
#include "../stack/stack.h"

/* Protected by LOCK_HOOKS. */
static struct {
    size_t countdown;
    size_t scaled_rate;
    u32 seed;
    u32 random_index; /* the position in the pseudo-random sequence */
    size_t max_live_bytes;
    size_t live_bytes; /* valid only while `max_live_bytes` is not 0 */
} injection;

/* Protected by LOCK_HOOKS. */
static struct {
    struct stack_array is_seen; /* of u8 */
    size_t is_listing;
    size_t target_fingerprint;
} stack_injection;

/* Reports that the option `option_name` fails the request in `event`. */
LOCAL void report_injected_failure(const struct event *event, const char *option_name)
{
    struct finding finding;

    init_finding(&finding, KIND_FAILED_ALLOCATION, "allocation of %l failed by option %f",
                 event->stack);
    finding.length = event->size;
    finding.function = option_name;
    report_finding(&finding);
}

/* The 32-bit finalizer of MurmurHash3. */
LOCAL u32 mix_random_bits(u32 bits)
{
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
}

LOCAL u32 generate_random_value(void)
{
    return mix_random_bits(mix_random_bits(injection.seed) +
                           ++injection.random_index * 0x9e3779b9U);
}

/* Counts a request for `size` bytes. Returns the name of the option that fails it, or NULL. */
LOCAL const char *select_failing_option(size_t size)
{
    u32 random_value = generate_random_value();
    size_t limit = injection.max_live_bytes;

    if (injection.countdown && --injection.countdown == 0)
        return "fail";
    if (random_value % FRACTION_SCALE < injection.scaled_rate)
        return "fail_rate";
    if (limit && (size > limit || injection.live_bytes > limit - size))
        return "limit";
    return NULL;
}

/* Handles EVENT_REQUESTED for fail, fail_rate and limit. */
LOCAL int inject_failure(const struct event *event)
{
    const char *option_name;

    LOCK(LOCK_HOOKS);
    option_name = select_failing_option(event->size);
    UNLOCK(LOCK_HOOKS);
    if (option_name && options.verbose)
        report_injected_failure(event, option_name);
    return option_name != NULL;
}

/* Stores `value` in `*parameter`, which is a member of `injection`. */
LOCAL void set_injection_parameter(size_t *parameter, size_t value)
{
    static struct hook hook = {inject_failure, 0, NULL};

    *parameter = value;
    if (value)
        hooks_register(&hook, EVENTS(REQUESTED));
}

INTERNAL void injection_set_countdown(size_t allocation_count)
{
    set_injection_parameter(&injection.countdown, allocation_count);
}

INTERNAL void injection_set_rate(size_t scaled_rate)
{
    injection.random_index = 0;
    set_injection_parameter(&injection.scaled_rate, scaled_rate);
}

INTERNAL void injection_set_seed(size_t seed)
{
    injection.random_index = 0;
    injection.seed = (u32)seed;
}

LOCAL void add_limited_bytes(stack_id allocation_stack, size_t delta)
{
    (void)allocation_stack;
    injection.live_bytes += delta;
}

/* Handles BLOCK_LIFETIME_EVENTS. */
LOCAL int track_limited_bytes(const struct event *event)
{
    if (injection.max_live_bytes)
        live_bytes_count_event(event, add_limited_bytes);
    return 0;
}

INTERNAL void injection_set_limit(size_t max_live_bytes)
{
    static struct hook hook = {track_limited_bytes, 0, NULL};

    injection.live_bytes = 0;
    if (max_live_bytes) {
        live_bytes_count_heap(add_limited_bytes);
        hooks_register(&hook, BLOCK_LIFETIME_EVENTS);
    }
    set_injection_parameter(&injection.max_live_bytes, max_live_bytes);
}

/* Marks `stack` as seen. Returns 1 if it was not seen before, and 0 if it was or if out of memory. */
LOCAL int mark_stack_as_seen(stack_id stack)
{
    u8 *is_seen = stack_array_get_entry(&stack_injection.is_seen, stack, sizeof *is_seen);

    if (!is_seen || *is_seen)
        return 0;
    *is_seen = 1;
    return 1;
}

/* Handles the first request from a stack. Returns whether the request must fail. */
LOCAL int handle_new_stack(const struct event *event)
{
    size_t fingerprint = stack_get_fingerprint(event->stack) | 1; /* 0 means fail_stack=off */

    if (stack_injection.is_listing)
        report_line("new stack: fail_stack=%x", fingerprint); /* tools/oom parses this line */
    if (fingerprint != stack_injection.target_fingerprint)
        return 0;
    stack_injection.target_fingerprint = 0;
    report_injected_failure(event, "fail_stack");
    return 1;
}

/* Handles EVENT_REQUESTED for list_stacks and fail_stack. */
LOCAL int inject_failure_by_stack(const struct event *event)
{
    int must_fail;

    LOCK(LOCK_HOOKS);
    must_fail = mark_stack_as_seen(event->stack) && handle_new_stack(event);
    UNLOCK(LOCK_HOOKS);
    return must_fail;
}

/* Stores `value` in `*parameter`, which is a member of `stack_injection`, and marks every stack as
   not seen. */
LOCAL void set_stack_injection_parameter(size_t *parameter, size_t value)
{
    static struct hook hook = {inject_failure_by_stack, 0, NULL};

    *parameter = value;
    stack_array_clear(&stack_injection.is_seen, sizeof(u8));
    if (value)
        hooks_register(&hook, EVENTS(REQUESTED));
}

INTERNAL void injection_set_stack_listing(size_t is_enabled)
{
    set_stack_injection_parameter(&stack_injection.is_listing, is_enabled);
}

INTERNAL void injection_set_target_stack(size_t fingerprint)
{
    set_stack_injection_parameter(&stack_injection.target_fingerprint, fingerprint);
}
