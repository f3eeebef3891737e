/* Checks ranges against the bounds of variables and against poisoned ranges, and reports faults. */
#include "variables.h"

#include "../base/hooks.h"
#include "../report/report.h"
#include "../verify/verify.h"

/* How far the shadow is scanned: for a range of known size; for a string that may be in a local
   variable; and for any other string. Beyond that, only the end of a global is found. */
#define MAX_RANGE_SCAN_SIZE ((size_t)64 << 20)
#define MAX_LOCAL_SCAN_SIZE ((size_t)(PORT_RAM_SHADOW ? 1 : 64) << 10)
#define MAX_STRING_SCAN_SIZE 256

/* A string this close above the stack pointer may be in a local variable. */
#define MAX_LOCAL_DISTANCE ((size_t)1 << (PORT_RAM_SHADOW ? 12 : 20))

struct variable_finding {
    struct finding finding; /* first, for print_variable_message() */
    enum range_operation operation;
    struct variable variable;
    stack_id function;  /* locates `variable.pc` */
    struct block block; /* that holds a poisoned range */
};

/* Returns the number of bytes from `start` that precede the first possibly invalid byte, or else
   RANGE_UNBOUNDED. Looks at least `size` bytes ahead, unless `size` is RANGE_UNBOUNDED. */
LOCAL DBG_HOT size_t measure_variable_range(const void *start, size_t size)
{
#if VARIABLE_SHADOW
    if (shadow_map_is_enabled() && PORT_HAS_SHADOW(start)) {
        size_t scan_size = MIN_OF(size, MAX_RANGE_SCAN_SIZE);
        size_t offset;

        if (size == RANGE_UNBOUNDED)
            scan_size = (uptr)start - (uptr)&offset < MAX_LOCAL_DISTANCE ||
                                fake_stack_contains(fake_stack_get_current(), start)
                            ? MAX_LOCAL_SCAN_SIZE
                            : MAX_STRING_SCAN_SIZE;
        offset = shadow_map_find_variable_poison(start, scan_size);
        if (offset != RANGE_UNBOUNDED || scan_size == size)
            return offset;
    }
#endif
    (void)size;
    return globals_get_accessible_size(start);
}

#if STACK_CHECKS

/* Returns the kind of an access to `address` in `frame`, or KIND_COUNT if `address` is in a live
   variable. The shadow of a fake frame is never stale. */
LOCAL enum finding_kind classify_fake_frame_access(const struct fake_frame *frame,
                                                   const u8 *address, struct variable *variable)
{
    const u8 *header = frame->begin;

    /* GCC puts padding before the header if a variable needs more alignment. */
    while (header <= address &&
           (!*SHADOW_OF(header) || !frame_find_variable(header, address, variable)))
        header += FRAME_HEADER_SIZE;
    if (!frame->real_sp)
        return *SHADOW_OF(address) == SHADOW_AFTER_RETURN ? KIND_STACK_USE_AFTER_RETURN
                                                          : KIND_COUNT;
    if (*SHADOW_OF(address) == SHADOW_AFTER_SCOPE)
        return KIND_STACK_USE_AFTER_SCOPE;
    return VARIABLE_CONTAINS(variable, address) ? KIND_COUNT : KIND_STACK_BUFFER_OVERFLOW;
}

/* Returns the kind of an access to the poisoned `address`, which is not in a global's redzone, or
   KIND_COUNT if the poison may be stale. On a real stack, only a redzone can be verified. */
LOCAL enum finding_kind classify_poisoned_access(struct thread *thread, const u8 *address,
                                                 struct variable *variable)
{
    size_t annotation = ROUND_DOWN((size_t)*SHADOW_OF(address), GRANULE_SIZE);
    enum finding_kind kind = KIND_COUNT;
    struct fake_frame frame;
    struct stack_walk walk;

    if (fake_stack_find_frame(address, &frame)) {
        kind = classify_fake_frame_access(&frame, address, variable);
    } else {
        walk_stack(thread, address, &walk);
        if (walk.function)
            return frame_find_overflowed(&walk, address, variable) ? KIND_STACK_BUFFER_OVERFLOW
                                                                   : KIND_COUNT;
    }
    if (kind == KIND_COUNT && annotation == SHADOW_USER_POISON)
        return KIND_USE_AFTER_POISON;
    return kind == KIND_COUNT && annotation == SHADOW_CONTAINER ? KIND_CONTAINER_OVERFLOW : kind;
}

#endif

/* Returns the offset of the first invalid byte of a range, and sets the kind and the variable of
   `*result`. Returns `size` if the range is valid. Clears the stale poison that it passes. */
LOCAL size_t find_variable_fault(struct thread *thread, const u8 *start, size_t size,
                                 struct variable_finding *result)
{
    size_t offset = 0;

    while (offset < size) {
        size_t valid_size = measure_variable_range(start + offset, size - offset);

        if (valid_size >= size - offset)
            break;
        offset += valid_size;
        memset(result, 0, sizeof *result);
        result->finding.kind = KIND_GLOBAL_BUFFER_OVERFLOW;
        if (globals_find_overflowed(start + offset, &result->variable))
            return offset;
#if STACK_CHECKS
        if (shadow_map_is_enabled()) {
            result->finding.kind =
                classify_poisoned_access(thread, start + offset, &result->variable);
            if (result->finding.kind != KIND_COUNT)
                return offset;
            shadow_map_clear_stale_poison(start + offset);
        }
#elif PORT_RAM_SHADOW
        if (shadow_map_is_enabled() && PORT_HAS_SHADOW(start + offset)) {
            result->finding.kind = KIND_STACK_BUFFER_OVERFLOW;
            if (frame_find_overflowed_by_shadow(start + offset, &result->variable))
                return offset;
            shadow_map_clear_stale_poison(start + offset);
        }
#endif
        offset++;
    }
    (void)thread;
    return size;
}

INTERNAL size_t variables_find_invalid_offset(const void *start, size_t size)
{
    struct thread *thread = measure_variable_range(start, size) < size ? runtime_enter() : NULL;
    struct variable_finding result;

    if (thread) {
        size = find_variable_fault(thread, start, size, &result);
        runtime_leave(thread);
    }
    return size;
}

/* Prints "the 10-byte local variable 'name' of main, declared at app.c:12", or the like. */
LOCAL void print_variable_description(const struct variable *variable, stack_id function)
{
    static const char type_names[] =
        "global variable\0string literal\0local variable\0alloca block or variable-length array";
    struct location location;

    print_format("the %u-byte %s", variable->size,
                 get_packed_string(type_names, variable->type - VARIABLE_GLOBAL));
    if (variable->type == VARIABLE_GLOBAL || variable->type == VARIABLE_LOCAL)
        print_format(" '%t'", variable->name, variable->name_length);
    memset(&location, 0, sizeof location);
    location.file = variable->file;
    if (STACK_CHECKS && function && stack_get_location(function, 0, &location) && location.function)
        print_format(" of %s", location.function);
    if (variable->type == VARIABLE_ALLOCA && location.file)
        print_format(", allocated near %s:%u", location.file, (size_t)location.line);
    else if (variable->line && location.file)
        print_format(", declared at %s:%u", location.file, variable->line);
    else if (variable->line)
        print_format(", declared at line %u", variable->line);
    else if (variable->file)
        print_format(", defined in %s", variable->file);
}

/* The `print_message` hook. */
LOCAL void print_variable_message(const struct finding *finding)
{
    static const char *const operation_formats[][2] = {
        {"%l read ", ", by a load of %l"},
        {"%l written ", ", by a store of %l"},
        {"reads %l ", ", of %l in all"},
        {"writes %l ", ", of %l in all"},
        {"reads a string ", ", for lack of a terminator"}};
    const struct variable_finding *details = (const void *)finding;
    struct block bounds;

    if (finding->function)
        print_format("%s ", finding->function);
    print_format(operation_formats[details->operation][0], finding->length);
    if (details->variable.type != VARIABLE_UNKNOWN) {
        bounds.user_begin = (u8 *)(uptr)details->variable.begin;
        bounds.size = details->variable.size;
        message_print_position(&bounds, finding->address);
        print_char(' ');
        print_variable_description(&details->variable, details->function);
    } else if (finding->block) {
        message_print_position(finding->block, finding->address);
        print_char(' ');
        message_print_block(finding->block);
    } else {
        print_format("at %p", (const void *)finding->address);
    }
#if STACK_CHECKS
    if (finding->kind >= KIND_STACK_USE_AFTER_SCOPE)
        print_format(get_packed_string(", after its scope ended\0, after its function returned\0"
                                       ", which the program has poisoned\0"
                                       ", outside the elements of a container",
                                       finding->kind - KIND_STACK_USE_AFTER_SCOPE));
#endif
    if (finding->length != finding->number)
        print_format(operation_formats[details->operation][1], finding->number);
}

/* Reports `result`, whose range is set. Returns 0 if it is suppressed. */
LOCAL int report_variable_finding(struct thread *thread, const struct call *call,
                                  struct variable_finding *result)
{
    struct finding *finding = &result->finding;

    if (result->variable.type != VARIABLE_UNKNOWN && finding->address < result->variable.begin)
        finding->length =
            MIN_OF(finding->length, (size_t)(result->variable.begin - finding->address));
    if (STACK_CHECKS && result->variable.pc) {
        struct call declaration;

        memset(&declaration, 0, sizeof declaration);
        declaration.frame.pc = result->variable.pc;
        result->function = stack_depot_capture(&thread->stack_cache, &declaration);
        stack_queue_for_symbolizing(result->function);
    } else if (STACK_CHECKS && result->variable.type == VARIABLE_UNKNOWN &&
               shadow_find(finding->address, &result->block) == LOOKUP_BLOCK) {
        finding->block = &result->block;
    }
    finding->function = call->name;
    finding->stack = stack_depot_capture(&thread->stack_cache, call);
    report_hooks.print_message = print_variable_message;
    return report_finding(finding);
}

INTERNAL DBG_NOINLINE int variables_check_range(const struct call *call, const void *start,
                                                size_t size, enum range_operation operation)
{
    struct thread *thread = measure_variable_range(start, size) < size ? runtime_enter() : NULL;
    struct variable_finding result;
    int may_proceed = 1;
    size_t offset;

    if (!thread)
        return 1;
    offset = find_variable_fault(thread, start, size, &result);
    if (offset < size) {
        result.operation = operation;
        result.finding.address = (const u8 *)start + offset;
        result.finding.length = size - offset;
        result.finding.number = size;
        may_proceed = !report_variable_finding(thread, call, &result);
    }
    runtime_leave(thread);
    return may_proceed;
}

#if STACK_CHECKS && PORT_PAGED
LOCAL int is_in_fake_frame(const void *address)
{
    struct fake_frame frame;

    return fake_stack_find_frame(address, &frame);
}

#define HOSTED_HOOKS annotations_clear, is_in_fake_frame
#else
#define HOSTED_HOOKS NULL, NULL
#endif

INTERNAL void variables_enable_checks(void)
{
#if PORT_PAGED || PORT_RAM_SHADOW
    static const struct variable_hooks variable_hooks = {measure_variable_range,
                                                         variables_check_range, HOSTED_HOOKS};

    ATOMIC_STORE_RELEASE(hooks.variables, &variable_hooks);
#endif
#if PORT_PAGED
    ATOMIC_STORE_RELEASE(hooks.overrules_fast_check[FAST_CHECK_FOREIGN], 1);
#endif
}
