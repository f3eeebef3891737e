/* The suppression rules, which suppression_parser.c stores and suppressions.c matches. */
#ifndef DBGMALLOC_SUPPRESSIONS_H
#define DBGMALLOC_SUPPRESSIONS_H

#include "report.h"

/* A rule is one byte for its kind, followed by its NUL-terminated glob. */
#define RULE_KIND_ANY KIND_COUNT
#define RULE_KIND_HAND_OVER (KIND_COUNT + 1)
#define RULE_KIND_CALLER (KIND_COUNT + 2) /* the second glob of the preceding hand-over rule */

/* The matcher sets this bit of the kind's byte, on the systems that list unused rules. */
#define RULE_WAS_MATCHED (PORT_PAGED ? 0x40 : 0)

#define GET_RULE_KIND(rule) (*(rule) & ~RULE_WAS_MATCHED)
#define GET_NEXT_RULE(rule) ((rule) + strlen((rule) + 1) + 2)

/* `data` first holds the file's text. The parser overwrites the text with the rules. */
struct rule_file {
    struct rule_file *next;
    char *data;
    size_t capacity;
    size_t length;
};

/* Newest first. Changing the list requires paused threads. */
INTERNAL_DATA struct rule_file *rule_files;

/* Makes the matcher use the current `rule_files`, and discards its cached results. */
INTERNAL void apply_changed_rules(void);

#endif
