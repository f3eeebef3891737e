/* A finding: the description of one fault, which a check passes to the reporter. */
#ifndef DBGMALLOC_FINDING_H
#define DBGMALLOC_FINDING_H

#include "../../port/frame.h"
#include "../base/block.h"

/* Ordered by level. */
enum finding_kind {
    KIND_HEAP_OVERFLOW,
    KIND_HEAP_UNDERFLOW,
    KIND_USE_AFTER_FREE,
    KIND_DOUBLE_FREE,
    KIND_INVALID_FREE,
    KIND_MISMATCHED_FREE,
    KIND_OVERLAP,
    KIND_STACK_BUFFER_OVERFLOW,
    KIND_GLOBAL_BUFFER_OVERFLOW,
    KIND_MEMBER_OVERFLOW,
#if PORT_PAGED
    KIND_STACK_USE_AFTER_SCOPE,
    KIND_STACK_USE_AFTER_RETURN,
    KIND_USE_AFTER_POISON,
    KIND_CONTAINER_OVERFLOW,
#endif
    KIND_UNINIT, /* the first warning */
    KIND_LEAK,
    KIND_REACHABLE, /* the first note; notes never change the exit status */
    KIND_FAILED_ALLOCATION,
    KIND_DESCRIPTION,
    KIND_COUNT
};

/* The kinds after KIND_REACHABLE answer a request of the user. Neither suppressions nor
   max_findings apply to them. */
#define KIND_IS_SUPPRESSIBLE(kind) ((kind) <= KIND_REACHABLE)

enum finding_level {
    LEVEL_ERROR,
    LEVEL_WARNING,
    LEVEL_NOTE
};

/* The unfreed blocks of one allocation stack. */
struct leak {
    size_t bytes;          /* including `indirect_bytes` */
    size_t blocks;         /* including `indirect_blocks` */
    size_t indirect_bytes; /* in blocks that only this stack's leaked blocks point to */
    size_t indirect_blocks;
};

struct leak_totals {
    size_t leaked_bytes;
    size_t leaked_blocks;
    size_t reachable_bytes;
    size_t reachable_blocks;
};

/* Where an uninitialised value comes from. */
struct value_history {
    const char *variable; /* the name of a local variable, "" if unknown, or NULL for a block */
    stack_id stacks[3];   /* by role, from STACK_ROLE_ALLOCATION on; 0 if unknown */
};

/*
 * `message` is a string literal, whose directives the reporter expands from the other members:
 *
 *   %l  `length`: "1 byte", "3 bytes"
 *   %b  `block`: "a 10-byte block", "a freed 10-byte block"
 *   %w  `address` relative to `block`: "just past the end of", "4 bytes before", "at offset 3 of"
 *   %o  the offsets of the range in `block`: "offset 3", "offsets 3 to 7"
 *   %m  the function that allocates the family of `block`: "malloc", "new[]", "AllocVec"
 *   %a  `address`
 *   %f  `function`
 *   %n  `number`
 *   %d  `module`
 *
 * If `leak` is set, `message` is unused, `stack` is the allocation stack, and `block` is any block
 * from that stack. Otherwise, if `message` is NULL, report_hooks.print_message prints the message.
 */
struct finding {
    enum finding_kind kind;
    const char *message;
    enum detection_point detection_point;
    stack_id stack;            /* of the call that detected the fault, or 0 */
    const struct block *block; /* may be NULL */
    const u8 *address;         /* the faulty range, or the invalid pointer if `length` is 0 */
    size_t length;
    const char *function;
    size_t number;
    const struct leak *leak;
#if PORT_UNINIT
    const struct value_history *history; /* may be NULL; if it is set, `block` is NULL */
#endif
#if PORT_PAGED
    const char *module;
#endif
};

/* Whether `finding` is the crash of libc's free() or realloc() on a known block. */
#define FINDING_NEEDS_HAND_OVER(finding)                                                           \
    (PORT_PAGED && (finding)->kind == KIND_MISMATCHED_FREE &&                                      \
     (finding)->detection_point == DETECTED_ON_CRASH && (finding)->block)

/* Sets `kind`, `message` and `stack` in `*finding`, and zeroes the other members. */
INTERNAL void init_finding(struct finding *finding, enum finding_kind kind, const char *message,
                           stack_id stack);

/* Returns string number `index` of `strings`, which is a sequence of NUL-terminated strings. An
   array of pointers would link the strings of every other such array, including the options' help,
   since GCC places all of them in one section. */
INTERNAL const char *get_packed_string(const char *strings, unsigned index);

/* Return the names that reports and suppression files use. */
INTERNAL const char *get_kind_name(enum finding_kind kind);
INTERNAL const char *get_level_name(enum finding_level level);

INTERNAL enum finding_level get_kind_level(enum finding_kind kind);

/* How a stack relates to a finding. Reports list the stacks in this order. */
enum stack_role {
    STACK_ROLE_DETECTION,
    STACK_ROLE_FREE,
    STACK_ROLE_ALLOCATION,
    STACK_ROLE_COUNT,
    /* Suppressions do not apply to the stores that have carried an uninitialised value. */
    STACK_ROLE_EARLIER_STORE = STACK_ROLE_COUNT,
    STACK_ROLE_LAST_STORE,
    PRINTED_ROLE_COUNT = PORT_UNINIT ? STACK_ROLE_LAST_STORE + 1 : STACK_ROLE_COUNT
};

/* Returns whether `finding` has a stack in `role`. If so, `*stack` is that stack, or 0 if unknown. */
INTERNAL int finding_get_stack(const struct finding *finding, enum stack_role role,
                               stack_id *stack);

/* Returns the stack that the first line of the report refers to, or 0 if no stack is known. */
INTERNAL stack_id finding_get_primary_stack(const struct finding *finding);

/* Queues the stacks of `finding`, so that one run of the symbolizer resolves all of them. */
INTERNAL void finding_queue_stacks(const struct finding *finding);

struct location;

/* Stores the innermost location of `stack` that is in the program's own source. Failing that, stores
   the innermost that has a source file outside libc, or else the innermost, or else zeroes. Requires
   LOCK_REPORT. */
INTERNAL void find_primary_location(stack_id stack, struct location *location);

#endif
