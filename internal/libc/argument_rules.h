/* Checks a libc call from a description of its arguments. calls.def defines each rule. */
#ifndef DBGMALLOC_ARGUMENT_RULES_H
#define DBGMALLOC_ARGUMENT_RULES_H

#include "handle_table.h"

#ifdef DBGMALLOC_CHECKS_CALLS

enum rule_kind {
    RULE_END,
    RULE_READ,
    RULE_MODIFY,
    RULE_WRITE,
    RULE_CONSUME,
    RULE_STORE,
    RULE_STORE_TEXT,
    RULE_STORE_STRING,
    RULE_STORE_SIZED,
    RULE_STRING,
    RULE_STRINGS,
    RULE_INTEGER,
    RULE_REAL,
    RULE_DESCRIPTOR_SET,
    RULE_OUTPUT_VECTORS,
    RULE_INPUT_VECTORS,
    RULE_OUTPUT_MESSAGE,
    RULE_INPUT_MESSAGE,
    RULE_VARIABLE_NAME,
    RULE_COMMAND,
    RULE_KEPT_VARIABLE,
    RULE_STREAM,
    RULE_UNMAPPED,
    RULE_ENTRIES,
    RULE_ACQUIRE,
    RULE_RELEASE,
    RULE_CLOSE_STREAM,
    RULE_REOPEN_STREAM,
    RULE_RETURN_HANDLE,
    RULE_RETURN_MEMORY_STREAM
};

/* An operand of -N stands for the value of argument N, counted from 1. For RULE_ACQUIRE and
   RULE_RELEASE, `size` is that of the structure or 0, and `count` is the offset of the handle. */
struct argument_rule {
    u8 kind;
    u8 argument_index;
    short size;
    short count;
};

#define MAX_ARGUMENT_COUNT 7

struct described_call {
    struct call call;
    const struct argument_rule *rules; /* terminated by RULE_END */
    uptr arguments[MAX_ARGUMENT_COUNT];
    size_t capacity; /* of the buffer of a RULE_STORE_SIZED, or of a message's address */
    struct released_handle released;
};

/* Checks `state->arguments` against `rules`. Returns 1 if the call may proceed, or sets errno and
   returns 0. */
INTERNAL DBG_HOT int begin_described_call(struct described_call *state,
                                          const struct argument_rule *rules);

/* Checks and records the effects of a call that returned `result`. Preserves errno. */
INTERNAL DBG_NOINLINE void end_described_call(struct described_call *state, uptr result,
                                              int has_succeeded);

/* Checks the buffer of stdout, which exit() is about to flush. */
INTERNAL DBG_NOINLINE void check_streams_at_exit(void);

/* Returns whether the assembler has made the libc function `symbol` an alias of `wrapper`, as
   redirect/calls.h describes. */
#define IS_ALIAS(symbol, wrapper) is_same_function((uptr)(symbol), (uptr)(wrapper))
INTERNAL DBG_NOINLINE int is_same_function(volatile uptr function, uptr other_function);

#else
#define check_streams_at_exit NULL
#endif
#endif
