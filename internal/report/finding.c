/* The properties of a finding that do not depend on the report format. */
#include "finding.h"
#include "../../port/frame.h"
#include "../stack/stack.h"

INTERNAL void init_finding(struct finding *finding, enum finding_kind kind, const char *message,
                           stack_id stack)
{
    memset(finding, 0, sizeof *finding);
    finding->kind = kind;
    finding->message = message;
    finding->stack = stack;
}

INTERNAL const char *get_packed_string(const char *strings, unsigned index)
{
    while (index)
        index -= *strings++ == '\0';
    return strings;
}

INTERNAL const char *get_kind_name(enum finding_kind kind)
{
    static const char names[] =
        "heap-overflow\0heap-underflow\0use-after-free\0double-free\0invalid-free\0"
        "mismatched-free\0overlap\0stack-buffer-overflow\0global-buffer-overflow\0"
        "member-overflow\0"
#if PORT_PAGED
        "stack-use-after-scope\0stack-use-after-return\0use-after-poison\0container-overflow\0"
#endif
        "uninit\0leak\0reachable\0failed-allocation\0"
        "description";

    return get_packed_string(names, kind);
}

INTERNAL const char *get_level_name(enum finding_level level)
{
    static const char names[] = "error\0warning\0note";

    return get_packed_string(names, level);
}

INTERNAL enum finding_level get_kind_level(enum finding_kind kind)
{
    if (kind < KIND_UNINIT)
        return LEVEL_ERROR;
    return kind < KIND_REACHABLE ? LEVEL_WARNING : LEVEL_NOTE;
}

INTERNAL int finding_get_stack(const struct finding *finding, enum stack_role role, stack_id *stack)
{
    const struct block_metadata *metadata;
    unsigned state;

    *stack = finding->stack;
    if (finding->leak)
        return role == STACK_ROLE_ALLOCATION;
    if (role == STACK_ROLE_DETECTION)
        return finding->stack || finding->detection_point != DETECTED_IMMEDIATELY;
#if PORT_UNINIT
    if (finding->history && role >= STACK_ROLE_ALLOCATION)
        return (*stack = finding->history->stacks[role - STACK_ROLE_ALLOCATION]) != 0;
    if (role >= STACK_ROLE_COUNT)
        return 0;
#endif
    if (!finding->block)
        return 0;
    metadata = finding->block->metadata;
    state = metadata->state; /* read once and first, since another thread may free the block */
    COMPILER_BARRIER();
    *stack = role == STACK_ROLE_FREE ? metadata->free_stack : metadata->allocation_stack;
    return role == STACK_ROLE_ALLOCATION || state == BLOCK_FREED || state == BLOCK_RELEASED;
}

INTERNAL stack_id finding_get_primary_stack(const struct finding *finding)
{
    /* The call that evicts a block from the quarantine is unrelated to the fault. */
    int role =
        finding->detection_point == DETECTED_ON_EVICTION ? STACK_ROLE_FREE : STACK_ROLE_DETECTION;

    for (; role < STACK_ROLE_COUNT; role++) {
        stack_id stack;

        if (finding_get_stack(finding, (enum stack_role)role, &stack) && stack)
            return stack;
    }
    return 0;
}

INTERNAL void finding_queue_stacks(const struct finding *finding)
{
    stack_id stack;
    int role;

    for (role = 0; role < PRINTED_ROLE_COUNT; role++)
        if (finding_get_stack(finding, (enum stack_role)role, &stack))
            stack_queue_for_symbolizing(stack);
}

INTERNAL void find_primary_location(stack_id stack, struct location *location)
{
    unsigned depth;

    for (depth = 0; PORT_STACKS && stack_get_location(stack, depth, location); depth++)
        if (location->file && !is_system_location(location))
            return;
    for (depth = 0; PORT_STACKS && stack_get_location(stack, depth, location); depth++)
        if (location->file && !location->is_system)
            return;
    if (!stack_get_location(stack, 0, location))
        memset(location, 0, sizeof *location);
}
