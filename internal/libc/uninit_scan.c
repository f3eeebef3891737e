/*
 * Recognises uninitialised heap bytes by their fill pattern. A shorter run of the pattern is more
 * likely to occur in valid data, so it counts as a match in less data:
 *
 *   strong  7 bytes, at any rotation                                 anywhere
 *   strong  two unrotated aligned words, within MAX_WORD_PAIR_SPAN   anywhere
 *   weak    4 bytes, unrotated or near two zeros                     in WORD_MATCH_BUDGET bytes
 *   weak    3 unrotated bytes that end a word, near two zeros        in PADDING_MATCH_BUDGET bytes
 *
 * A budget counts the bytes scanned in all blocks of one allocation stack, so the probability of a
 * false weak match does not grow with the amount of data.
 */
#include "uninit_scan.h"

#include "../../port/simd.h"
#include "../allocator/allocator.h"
#include "../base/options.h"
#include "../report/report.h"
#include "../verify/verify.h"

#define STRONG_MATCH_SIZE 7
#define MAX_WORD_PAIR_SPAN 256
#define WORD_MATCH_BUDGET 4096
#define PADDING_MATCH_BUDGET 512
#define MAX_ZERO_PAIR_DISTANCE 16

/* Every byte of FILL_UNINITIALISED has CANDIDATE_BITS under CANDIDATE_MASK. */
#define CANDIDATE_MASK 0x87U
#define CANDIDATE_BITS 0x85U

#define SCAN_WORD_SIZE 4
#define SHORT_SCAN_STRIDE 64
#define LONG_SCAN_STRIDE 512
#define REPEAT_IN_WORD(byte) ((u32)0x01010101 * (byte))
#define MIN_BUDGET_TABLE_SIZE 16U

/* The header of an array of `count` u16 counters of scanned bytes, indexed by allocation stack. */
struct budget_table {
    size_t count;
};

#define BUDGET_COUNTERS(table) ((u16 *)((table) + 1))

/* Replaced under LOCK_HOOKS. An outgrown table is never freed, since a scan may still use it. */
static struct budget_table *budget_table;

/* Sets `*run` to the longest run in `window` that includes `byte`. The size of the run is 0 if the
   value of `*byte` is not in the pattern. */
LOCAL DBG_NOINLINE void find_pattern_run(const struct scan_window *window, const u8 *byte,
                                         struct pattern_run *run)
{
    size_t rotation = fill_find_rotation(FILL_UNINITIALISED, byte);
    const u8 *end = byte;

    run->start = byte;
    run->is_rotated = rotation != 0;
    if (rotation < FILL_PERIOD) {
        while (run->start > window->start &&
               fill_matches_rotated(FILL_UNINITIALISED, run->start - 1, rotation))
            run->start--;
        while (end < window->end && fill_matches_rotated(FILL_UNINITIALISED, end, rotation))
            end++;
    }
    run->size = (size_t)(end - run->start);
}

DBG_INLINE int is_candidate_byte(u8 value)
{
    return (value & CANDIDATE_MASK) == CANDIDATE_BITS;
}

DBG_INLINE int is_candidate_word(const u8 *word)
{
    return (*(const aliasing_u32 *)(const void *)word & REPEAT_IN_WORD(CANDIDATE_MASK)) ==
           REPEAT_IN_WORD(CANDIDATE_BITS);
}

/* Returns `cursor` advanced past whole strides that have no candidate word. The inner loop has a
   fixed count and no branch, so that compilers vectorise it. */
DBG_INLINE const u8 *skip_strides(const u8 *cursor, const u8 *end, ptrdiff_t stride)
{
    for (; end - cursor >= stride; cursor += stride) {
        int negated_count = 0;
        ptrdiff_t i;

        UNROLLED(4)
        for (i = 0; i < stride / SCAN_WORD_SIZE; i++)
            negated_count -= is_candidate_word(cursor + i * SCAN_WORD_SIZE);
        if (negated_count)
            break;
    }
    return cursor;
}

LOCAL DBG_HOT WIDE_VECTORS const u8 *skip_long_strides(const u8 *cursor, const u8 *end)
{
    cursor = skip_strides(cursor, end, LONG_SCAN_STRIDE);
    LEAVE_WIDE_VECTORS();
    return cursor;
}

/* Returns the first candidate word from the aligned address `start` up to `end`, or NULL. An
   overlapping stride covers the remainder after the last whole stride. */
DBG_INLINE const u8 *find_candidate_word(const u8 *start, const u8 *end)
{
    const u8 *word = start;

    end -= (uptr)end % SCAN_WORD_SIZE;
    if (end - word >= LONG_SCAN_STRIDE && HAS_WIDE_VECTORS())
        word = skip_long_strides(word, end);
    word = skip_strides(word, end, SHORT_SCAN_STRIDE);
    if (word > start && end - word < SHORT_SCAN_STRIDE &&
        (word == end || skip_strides(end - SHORT_SCAN_STRIDE, end, SHORT_SCAN_STRIDE) == end))
        return NULL;
    for (; word < end; word += SCAN_WORD_SIZE)
        if (is_candidate_word(word))
            return word;
    return NULL;
}

/* Sets `*run` to the first run that covers an aligned word from `cursor` on, or
   returns 0. Every strong match has such a run. */
LOCAL DBG_HOT int find_word_run(const struct scan_window *window, const u8 *cursor,
                                struct pattern_run *run)
{
    const u8 *word = cursor + (0 - (uptr)cursor) % SCAN_WORD_SIZE;

    for (; (word = find_candidate_word(word, window->end)) != NULL; word += SCAN_WORD_SIZE) {
        find_pattern_run(window, word, run);
        if (run->start + run->size >= word + SCAN_WORD_SIZE)
            return 1;
    }
    return 0;
}

/* Sets `*match` to the first strong match in `window`, or returns 0. */
LOCAL DBG_HOT int find_strong_match(const struct scan_window *window, struct pattern_run *match)
{
    const u8 *cursor = window->start;
    struct pattern_run run;

    match->start = NULL;
    for (; find_word_run(window, cursor, &run) && run.start < window->significant_end;
         cursor = run.start + run.size) {
        if (run.size >= STRONG_MATCH_SIZE) {
            *match = run;
            return 1;
        }
        if (run.is_rotated)
            continue;
        if (match->start && run.start - match->start <= MAX_WORD_PAIR_SPAN)
            return 1;
        *match = run;
    }
    return 0;
}

/* Returns whether two adjacent zero bytes lie near `run`. That is common in structures, and rare in
   random data. */
LOCAL int is_near_zero_pair(const struct scan_window *window, const struct pattern_run *run)
{
    const u8 *byte = run->start - MIN_OF(run->start - window->start, MAX_ZERO_PAIR_DISTANCE);
    const u8 *end = run->start + run->size;

    for (end += MIN_OF(window->end - end, MAX_ZERO_PAIR_DISTANCE); byte + 1 < end; byte++)
        if (byte[0] == 0 && byte[1] == 0)
            return 1;
    return 0;
}

/* `scanned_bytes` is the budget that the allocation stack has used before `run`. */
LOCAL int is_weak_match(const struct scan_window *window, const struct pattern_run *run,
                        size_t scanned_bytes)
{
    if (run->size >= SCAN_WORD_SIZE)
        return !run->is_rotated || is_near_zero_pair(window, run);
    return run->size == SCAN_WORD_SIZE - 1 && scanned_bytes < PADDING_MATCH_BUDGET &&
           !run->is_rotated && (uptr)run->start % SCAN_WORD_SIZE == 1 &&
           is_near_zero_pair(window, run);
}

/* Grows the budget table to include `stack`, and returns its counter. If that fails, returns a
   counter whose budget is exhausted. */
LOCAL DBG_NOINLINE u16 *add_budget_counter(stack_id stack)
{
    static u16 exhausted_counter = WORD_MATCH_BUDGET;
    struct thread *thread = runtime_enter();
    struct budget_table *table;
    size_t i;

    if (!thread)
        return &exhausted_counter;
    LOCK(LOCK_HOOKS);
    table = budget_table;
    if (!table || stack >= table->count) {
        size_t count = MAX_OF(2 * (size_t)stack, MIN_BUDGET_TABLE_SIZE);

        if ((table = metadata_allocate(sizeof *table + count * sizeof(u16))) != NULL) {
            table->count = count;
            for (i = 0; budget_table && i < budget_table->count; i++)
                BUDGET_COUNTERS(table)[i] = ATOMIC_LOAD_RELAXED(BUDGET_COUNTERS(budget_table)[i]);
            ATOMIC_STORE_RELEASE(budget_table, table);
        }
    }
    UNLOCK(LOCK_HOOKS);
    runtime_leave(thread);
    return table ? &BUDGET_COUNTERS(table)[stack] : &exhausted_counter;
}

DBG_INLINE u16 *get_budget_counter(stack_id stack)
{
    struct budget_table *table = ATOMIC_LOAD_ACQUIRE(budget_table);

    return LIKELY(table && stack < table->count) ? &BUDGET_COUNTERS(table)[stack]
                                                 : add_budget_counter(stack);
}

/* Sets `*match` to the first weak match in `window` within the budget of `*counter`. If there is
   none, charges the scanned bytes to `*counter` and returns 0. */
LOCAL DBG_NOINLINE int find_weak_match(const struct scan_window *window, u16 *counter,
                                       struct pattern_run *match)
{
    size_t scanned_bytes = ATOMIC_LOAD_ACQUIRE(*counter);
    size_t size = MIN_OF((size_t)(window->significant_end - window->start),
                         WORD_MATCH_BUDGET - scanned_bytes);
    size_t offset;

    for (offset = 0; offset < size; offset++) {
        if (!is_candidate_byte(window->start[offset]))
            continue;
        find_pattern_run(window, window->start + offset, match);
        if (is_weak_match(window, match, scanned_bytes + offset))
            return 1;
        if (match->size >= SCAN_WORD_SIZE - 1)
            offset = (size_t)(match->start - window->start) + match->size - 1;
    }
    ATOMIC_STORE_RELEASE(*counter, (u16)(scanned_bytes + size));
    return 0;
}

LOCAL DBG_NOINLINE void report_uninit_match(const struct call *call, int is_output,
                                            const struct scan_window *window,
                                            const struct pattern_run *match)
{
    struct finding finding;

    report_enable_deduplication();
    init_finding(&finding, KIND_UNINIT, "%f reads %n uninitialised bytes, at %o of %b", 0);
    finding.block = &window->block;
    finding.address = match->start;
    finding.length = MIN_OF(match->size, (size_t)(window->significant_end - match->start));
    finding.number = finding.length;
    if (!is_output) /* only here can a match have a single significant byte */
        finding.message = finding.length == 1
                              ? "%f result depends on 1 uninitialised byte, at %o of %b"
                              : "%f result depends on %n uninitialised bytes, at %o of %b";
    report_call_finding(call, &finding);
}

/* Sets `*window` to the part of a range that lies in the live block at `start`. Returns 0 if there
   is nothing to scan. */
DBG_INLINE int init_scan_window(struct scan_window *window, const void *start,
                                size_t significant_size, size_t size)
{
    if (size < SCAN_WORD_SIZE - 1 || options.uninit == UNINIT_OFF ||
        range_find_block(start, &window->block) != LOOKUP_BLOCK)
        return 0;
    size = MIN_OF(size, block_get_accessible_size(&window->block, start));
    window->start = (const u8 *)start;
    window->significant_end = window->start + MIN_OF(significant_size, size);
    window->end = window->start + size;
    return size != 0;
}

/* init_scan_window() for the callers that are not hot. */
LOCAL DBG_NOINLINE int init_whole_scan_window(struct scan_window *window, const void *start,
                                              size_t size)
{
    return init_scan_window(window, start, size, size);
}

/* Implements uninit_scan_output() and uninit_scan_operand(). */
LOCAL DBG_HOT void scan_for_uninit_bytes(const struct call *call, int is_output, const void *start,
                                         size_t significant_size, size_t size)
{
    struct scan_window window;
    struct pattern_run match;
    u16 *counter;

#if PORT_UNINIT
    if (IS_UNINIT_MODE()) {
        hooks.uninit->check_range(call, start, MIN_OF(significant_size, size));
        return;
    }
#endif
    if (!init_scan_window(&window, start, significant_size, size) ||
        ascii_covers_short_range(start, (size_t)(window.significant_end - window.start)))
        return;
    counter = get_budget_counter(window.block.metadata->allocation_stack);
    if (((ATOMIC_LOAD_RELAXED(*counter) < WORD_MATCH_BUDGET &&
          find_weak_match(&window, counter, &match)) ||
         find_strong_match(&window, &match)) &&
        !input_explains_run(&window, &match, is_output))
        report_uninit_match(call, is_output, &window, &match);
}

INTERNAL void uninit_scan_output(const struct call *call, const void *start, size_t size)
{
    scan_for_uninit_bytes(call, 1, start, size, size);
}

DBG_INLINE void uninit_scan_operand(const struct call *call, const void *start,
                                    size_t significant_size, size_t size)
{
    scan_for_uninit_bytes(call, 0, start, significant_size,
                          MIN_OF(size, significant_size + STRONG_MATCH_SIZE));
}

/* Returns whether `byte` is initialised and the pattern starts right after it, within `size` bytes.
   Two bytes of the pattern suffice, since a weak match can consist of them and one more. */
LOCAL DBG_NOINLINE int is_last_initialised_byte(const u8 *byte, size_t size)
{
    struct scan_window window;
    struct pattern_run run;

    if (!init_whole_scan_window(&window, byte, MIN_OF(size, SCAN_WORD_SIZE - 1)) ||
        window.end - byte < SCAN_WORD_SIZE - 1)
        return 0;
    find_pattern_run(&window, byte + 1, &run);
    return run.start == byte + 1 && run.size == 2;
}

DBG_INLINE size_t uninit_limit_lookahead(const void *left, const void *right,
                                         size_t significant_size, size_t size)
{
    const u8 *left_byte = (const u8 *)left + significant_size - 1;
    const u8 *right_byte = (const u8 *)right + significant_size - 1;
    size_t remaining_size = size - significant_size + 1;

    return (is_candidate_byte(*left_byte) &&
            is_last_initialised_byte(right_byte, remaining_size)) ||
                   (is_candidate_byte(*right_byte) &&
                    is_last_initialised_byte(left_byte, remaining_size))
               ? significant_size
               : size;
}

LOCAL DBG_HOT int is_ascii_range(const void *start, size_t size)
{
    return ascii_covers_range(start, size);
}

INTERNAL int uninit_range_holds_pattern(const u8 *source, size_t size)
{
    struct scan_window window;
    struct pattern_run run;
    u16 counter = 0;

    window.start = source;
    window.significant_end = window.end = source + size;
    return size >= SCAN_WORD_SIZE - 1 && !is_ascii_range(source, size) &&
           (find_word_run(&window, source, &run) || find_weak_match(&window, &counter, &run));
}

/* Input is charged to the budget, so that no later scan finds a weak match that this one skipped.
   All foreign memory shares one budget. */
INTERNAL void uninit_scan_input(const void *start, size_t size)
{
    static u16 foreign_counter;
    const u8 *cursor = (const u8 *)start;
    u16 *counter = &foreign_counter;
    struct scan_window window;
    struct pattern_run run;

    input_record_file_type(cursor, size);
    if (size == 0 || options.uninit == UNINIT_OFF || is_ascii_range(start, size))
        return;
    window.start = cursor;
    window.significant_end = window.end = cursor + size;
    if (range_find_block(start, &window.block) == LOOKUP_BLOCK) {
        counter = get_budget_counter(window.block.metadata->allocation_stack);
        /* A word may have begun in the previous input. */
        cursor -= MIN_OF((uptr)cursor - (uptr)window.block.user_begin, SCAN_WORD_SIZE - 1);
    } else {
        window.block.metadata = NULL;
    }
    if (ATOMIC_LOAD_RELAXED(*counter) < WORD_MATCH_BUDGET &&
        find_weak_match(&window, counter, &run))
        input_record_run(&window, &run);
    for (window.start = cursor; find_word_run(&window, cursor, &run); cursor = run.start + run.size)
        input_record_run(&window, &run);
}

/* The outer bytes of a strong match, and the whole of a weak match, may be valid data. They stay
   unchanged, and the budget of the allocation stack is exhausted instead. */
INTERNAL void uninit_erase_fill(u8 *start, size_t size)
{
    struct scan_window window;
    struct pattern_run match;

    if (!init_whole_scan_window(&window, start, size))
        return;
    ATOMIC_STORE_RELEASE(*get_budget_counter(window.block.metadata->allocation_stack),
                         (u16)WORD_MATCH_BUDGET);
    while (find_strong_match(&window, &match)) {
        size_t margin = MIN_OF(match.size / 2, SCAN_WORD_SIZE - 1);

        memset(start + (match.start - start) + margin, '?', MAX_OF(match.size - 2 * margin, 1));
        window.start = match.start + match.size;
    }
}
