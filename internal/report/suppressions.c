/* Matches suppression rules against findings, and hand-over rules against allocations. */
#include "suppressions.h"

#include "../base/base.h"
#include "../base/hooks.h"
#include "../base/options.h"
#if PORT_STACKS
#include "../stack/depot.h"
#endif

/* With verbose=1 the search continues after a match, so that no matching rule is listed as unused. */
#define FINDS_EVERY_MATCH() (PORT_PAGED && options.verbose)

DEFINE_DATA struct rule_file *rule_files;

/* A kind and a location that match no rule. It has no padding, so memcmp() can compare it. */
struct rule_miss {
    const char *function;
    const char *file;
    const char *module;
    int line;
    int kind;
};

static struct {
    /* A direct-mapped cache, which is effective since stacks share most of their frames. */
    struct rule_miss miss_cache[PORT_LARGE_TABLES ? 251 : 1];

#if PORT_PAGED
    int has_hand_over_rules;

    /* A direct-mapped cache that is read without a lock. An entry is 2 * (stack + 1), plus 1 if a
       hand-over rule matches the stack. */
    u32 hand_over_cache[4096];
#endif
} suppressions;

/* A rule for leaks also applies to reachable blocks. */
LOCAL int matches_rule_kind(int rule_kind, enum finding_kind kind)
{
    return rule_kind == (int)kind || rule_kind == RULE_KIND_ANY ||
           (rule_kind == KIND_LEAK && kind == KIND_REACHABLE);
}

LOCAL int has_matching_rule(enum finding_kind kind, const struct location *location)
{
    const struct rule_file *file;
    int has_match = 0;
    char *rule;

    for (file = rule_files; file; file = file->next) {
        for (rule = file->data; rule < file->data + file->length; rule = GET_NEXT_RULE(rule)) {
            if (!matches_rule_kind(GET_RULE_KIND(rule), kind) ||
                !glob_matches_location(rule + 1, location))
                continue;
            *rule |= RULE_WAS_MATCHED;
            if (!FINDS_EVERY_MATCH())
                return 1;
            has_match = 1;
        }
    }
    return has_match;
}

/* Like has_matching_rule(), through the miss cache. */
LOCAL int is_location_suppressed(enum finding_kind kind, const struct location *location)
{
    uptr hash = (uptr)location->function + (uptr)location->file + (uptr)location->line;
    struct rule_miss *entry = &suppressions.miss_cache[hash % COUNT_OF(suppressions.miss_cache)];
    struct rule_miss key;

    key.function = location->function;
    key.file = location->file;
    key.module = location->module;
    key.line = location->line;
    key.kind = (int)kind;
    if (memcmp(entry, &key, sizeof key) == 0)
        return 0;
    if (has_matching_rule(kind, location))
        return 1;
    *entry = key;
    return 0;
}

/* Returns whether a rule for `kind` matches any frame of the STACK_ROLE_COUNT `stacks`. */
LOCAL int is_any_frame_suppressed(enum finding_kind kind, const stack_id *stacks)
{
    struct location location;
    unsigned depth;
    int has_match;
    int role;

    /* An empty function name lets the glob `*` match a finding that has no known frame. */
    memset(&location, 0, sizeof location);
    location.function = "";
    has_match = is_location_suppressed(kind, &location);
    for (role = 0; role < STACK_ROLE_COUNT; role++)
        for (depth = 0; (!has_match || FINDS_EVERY_MATCH()) &&
                        stack_get_location(stacks[role], depth, &location);
             depth++)
            has_match |= is_location_suppressed(kind, &location);
    return has_match;
}

/* Stores the stacks of `finding` that rules apply to. The call that evicts a block from the
   quarantine is excluded, since it is unrelated to the fault. */
LOCAL void init_suppression_key(struct dedup_key *key, const struct finding *finding)
{
    int role;

    key->tag = KIND_COUNT + finding->kind;
    for (role = 0; role < STACK_ROLE_COUNT; role++)
        if (!finding_get_stack(finding, (enum stack_role)role, &key->stacks[role]))
            key->stacks[role] = 0;
    if (finding->detection_point == DETECTED_ON_EVICTION)
        key->stacks[STACK_ROLE_DETECTION] = 0;
}

/* The `is_suppressed` hook. Caches each result, since a suppressed access can recur millions of
   times. */
LOCAL int is_finding_suppressed(const struct finding *finding)
{
    enum {
        NOT_EVALUATED,
        NOT_SUPPRESSED,
        SUPPRESSED
    };
    u8 uncached_result = NOT_EVALUATED, *result;
    struct dedup_key key;

    if (!KIND_IS_SUPPRESSIBLE(finding->kind))
        return 0;
    init_suppression_key(&key, finding);
    result = dedup_table_get_value(&key);
    if (!result)
        result = &uncached_result;
    if (*result == NOT_EVALUATED) {
        finding_queue_stacks(finding);
        *result = is_any_frame_suppressed(finding->kind, key.stacks) ? SUPPRESSED : NOT_SUPPRESSED;
    }
    return *result == SUPPRESSED;
}

#if PORT_PAGED

/* Stores the call site of `stack`. Symbolizes `stack` only if no macro has recorded its site, since
   every new allocation stack is matched. */
LOCAL void get_allocation_site(stack_id stack, struct location *site)
{
    memset(site, 0, sizeof *site);
#if PORT_STACKS
    site->file = stack_depot_get(stack)->file;
    site->line = stack_depot_get(stack)->line;
#endif
    if (!site->file)
        (void)stack_get_location(stack, 0, site);
}

LOCAL int has_matching_caller(stack_id stack, const char *glob)
{
    struct location location;
    unsigned depth;

    for (depth = 0; stack_get_location(stack, depth, &location); depth++)
        if (glob_matches_location(glob, &location))
            return 1;
    return 0;
}

/* Returns the second glob of the hand-over `rule` in `file`, or NULL. */
LOCAL const char *get_caller_glob(const struct rule_file *file, const char *rule)
{
    const char *next_rule = GET_NEXT_RULE(rule);

    return next_rule < file->data + file->length && *next_rule == RULE_KIND_CALLER ? next_rule + 1
                                                                                   : NULL;
}

/* Requires LOCK_REPORT. */
LOCAL int has_hand_over_rule(stack_id stack)
{
    const struct rule_file *file;
    struct location site;
    int has_match = 0;
    char *rule;

    get_allocation_site(stack, &site);
    for (file = rule_files; file; file = file->next) {
        for (rule = file->data; rule < file->data + file->length; rule = GET_NEXT_RULE(rule)) {
            const char *caller = get_caller_glob(file, rule);

            if (GET_RULE_KIND(rule) == RULE_KIND_HAND_OVER &&
                glob_matches_location(rule + 1, &site) &&
                (!caller || has_matching_caller(stack, caller))) {
                *rule |= RULE_WAS_MATCHED;
                has_match = 1;
            }
        }
    }
    return has_match;
}

INTERNAL DBG_NOINLINE int suppressions_match_hand_over(stack_id stack)
{
    u32 *entry = &suppressions.hand_over_cache[stack % COUNT_OF(suppressions.hand_over_cache)];
    u32 value;

    if (!suppressions.has_hand_over_rules)
        return 0;
    value = ATOMIC_LOAD_ACQUIRE(*entry);
    if (value / 2 != stack + 1) {
        output_begin();
        value = 2 * (stack + 1) + (u32)has_hand_over_rule(stack);
        ATOMIC_STORE_RELEASE(*entry, value);
        output_end();
    }
    return (int)(value % 2);
}

/* Enables the allocator's test for hand-over rules, if there are any. */
LOCAL void apply_hand_over_rules(void)
{
    const struct rule_file *file;
    const char *rule;

    memset(suppressions.hand_over_cache, 0, sizeof suppressions.hand_over_cache);
    suppressions.has_hand_over_rules = 0;
    for (file = rule_files; file; file = file->next)
        for (rule = file->data; rule < file->data + file->length; rule = GET_NEXT_RULE(rule))
            suppressions.has_hand_over_rules |= GET_RULE_KIND(rule) == RULE_KIND_HAND_OVER;
    if (suppressions.has_hand_over_rules)
        ATOMIC_STORE_RELEASE(hooks.event_mask, hooks.event_mask | EVENTS(REQUESTED));
}

LOCAL void report_unused_rule(const struct rule_file *file, const char *rule)
{
    int kind = GET_RULE_KIND(rule);
    const char *caller = get_caller_glob(file, rule);

    report_line(caller ? "unused suppression: %s:%s, %s" : "unused suppression: %s:%s",
                kind == RULE_KIND_ANY         ? "*"
                : kind == RULE_KIND_HAND_OVER ? "hand-over"
                                              : get_kind_name((enum finding_kind)kind),
                rule + 1, caller);
}

INTERNAL void suppressions_report_unused(void)
{
    const struct rule_file *file;
    const char *rule;

    for (file = rule_files; file; file = file->next)
        for (rule = file->data; rule < file->data + file->length; rule = GET_NEXT_RULE(rule))
            if (!(*rule & RULE_WAS_MATCHED) && *rule != RULE_KIND_CALLER)
                report_unused_rule(file, rule);
}

#endif

INTERNAL void apply_changed_rules(void)
{
    dedup_table_clear();
    memset(suppressions.miss_cache, 0, sizeof suppressions.miss_cache);
#if PORT_PAGED
    apply_hand_over_rules();
#endif
    report_hooks.is_suppressed = rule_files ? is_finding_suppressed : NULL;
}
