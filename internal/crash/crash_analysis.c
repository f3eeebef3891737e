/*
 * Explains a crash that has its cause in the heap: an access to a protected page, a pointer that
 * holds a fill pattern, or a corrupted block. Prints nothing for any other crash. All of this code
 * runs in the signal handler.
 */
#include "crash.h"

#include "../../port/optional.h"
#include "../access/access.h"
#include "../access/asan_interface.h"
#include "../access/x86/x86.h"
#include "../allocator/allocator.h"
#include "../heap/heap.h"
#include "../libc/libc.h"
#include "../report/report.h"
#include "../verify/verify.h"

/* The largest offset that the program is assumed to add to a pointer. On 64-bit targets it also
   covers the offset that an inline check adds. */
#define MAX_POINTER_OFFSET ((uptr)1 << (sizeof(uptr) > 4 ? sizeof(uptr) * 4 + 3 : 14))

/* Excludes the top byte of a 64-bit pointer, which some processors ignore. */
#define SIGNIFICANT_POINTER_BITS (DBG_SIZE_MAX >> (sizeof(uptr) > 4 ? 8 : 0))

/* The search for a bad pointer's source block covers this many words on each side of the stack
   pointer. A leaf function keeps its variables below the stack pointer. */
#define SEARCHED_STACK_WORDS 8

/* A bad address comes from a base register, an index register, or the address or jump target. */
#define CANDIDATE_POINTER_COUNT 3

/* The fill patterns that a bad pointer can be read from. */
static const struct pointer_origin {
    enum fill fill;
    enum finding_kind kind;
    const char *message;
    const char *message_with_block; /* NULL if the source block is not searched for */
} pointer_origins[] = {
    {FILL_FREED, KIND_USE_AFTER_FREE, "crash through a pointer that was read from freed memory",
     "crash through a pointer that was read from freed memory, probably from %b"},
    {FILL_UNINITIALISED, KIND_UNINIT,
     "crash through a pointer that was read from uninitialised memory",
     "crash through a pointer that was read from uninitialised memory, probably from %b"},
    {FILL_REDZONE, KIND_HEAP_OVERFLOW, "crash through a pointer that was read from a redzone",
     NULL}};

LOCAL void report_crash_finding(struct finding *finding, const struct block *block,
                                const u8 *address)
{
    finding->detection_point = DETECTED_ON_CRASH;
    finding->block = block;
    finding->address = address;
    report_finding(finding);
}

/* Page faults in the heap */

LOCAL enum finding_kind classify_page_fault(const struct block *block, const u8 *address)
{
    if (block->metadata->state != BLOCK_LIVE)
        return KIND_USE_AFTER_FREE;
    return address < block->user_begin ? KIND_HEAP_UNDERFLOW : KIND_HEAP_OVERFLOW;
}

/* Explains a fault at an address in a block's slot, or returns 0 for any other crash. The user's
   bytes of a live block fault only if the program has protected them, or executes them. */
LOCAL int explain_page_fault(const struct crash *crash, stack_id stack)
{
    static const char *const messages[] = {"access %w %b", "read %w %b", "write %w %b"};
    struct finding finding;
    struct block block;

    if (crash->cause != CRASH_AT_ADDRESS || heap_find(crash->address, &block) != LOOKUP_BLOCK)
        return 0;
    if (block_get_accessible_size(&block, crash->address) > 0) {
        if (crash->is_fatal)
            report_line("crash at %p: page protection violation in a live %u-byte block",
                        (void *)crash->address, block.size);
        return 1;
    }
    init_finding(&finding, classify_page_fault(&block, crash->address), messages[crash->access],
                 stack);
    report_crash_finding(&finding, &block, crash->address);
    return 1;
}

/* Pointers that hold a fill pattern */

/* Returns whether `pointer` is within MAX_POINTER_OFFSET of a word of `fill`, at any rotation. The
   highest significant byte determines the rotation: no pattern has a byte of 0x00 or 0xff, so an
   offset never carries into that byte. */
LOCAL int is_near_fill_word(uptr pointer, enum fill fill)
{
    static const uptr highest_byte_mask = SIGNIFICANT_POINTER_BITS ^ SIGNIFICANT_POINTER_BITS >> 8;
    const u8 *pointer_bytes = (const u8 *)&pointer;
    uptr fill_word;
    size_t rotation;
    size_t i = 0;

    while (!((const u8 *)&highest_byte_mask)[i])
        i++;
    rotation = fill_find_rotation(fill, pointer_bytes + i);
    if (rotation == FILL_PERIOD)
        return 0;
    for (i = 0; i < sizeof fill_word; i++)
        ((u8 *)&fill_word)[i] =
            fill_get_byte(fill, (const void *)((uptr)pointer_bytes + i + rotation));
    return ((pointer - fill_word + MAX_POINTER_OFFSET) & SIGNIFICANT_POINTER_BITS) <
           2 * MAX_POINTER_OFFSET;
}

/* Returns whether any of the candidate `pointers` derives from `fill`. An inline check crashes
   before the access does, on the pointer's shadow address. */
LOCAL int has_pointer_from_fill(const uptr *pointers, enum fill fill)
{
    size_t i;

    for (i = 0; i < CANDIDATE_POINTER_COUNT; i++) {
        if (is_near_fill_word(pointers[i], fill) ||
            (shadow_map_is_enabled() && is_near_fill_word(pointers[i] * GRANULE_SIZE, fill)))
            return 1;
    }
    return 0;
}

/* Finds the `block` whose user's bytes include the word at `address`. Returns 0 if there is none,
   or if its pages are protected. */
LOCAL int find_block_with_readable_word(const void *address, struct block *block)
{
    return shadow_find(address, block) == LOOKUP_BLOCK && !BLOCK_IS_PROTECTED(block) &&
           block->size >= sizeof(uptr) &&
           (uptr)address - (uptr)block->user_begin <= block->size - sizeof(uptr);
}

/* Returns whether a word of the user's bytes of `block` holds `fill`. */
LOCAL int has_fill_word(const struct block *block, enum fill fill)
{
    size_t filled_size = MIN_OF(block->size, MAX_UNINIT_FILL_SIZE);
    size_t offset;

    if (block->metadata->state != BLOCK_LIVE)
        return fill == FILL_FREED;
    if (fill == FILL_FREED)
        return 0;
    for (offset = 0; offset + sizeof(uptr) <= filled_size; offset += sizeof(uptr)) {
        if (fill_matches(fill, block->user_begin + offset, sizeof(uptr)))
            return 1;
    }
    return 0;
}

/* Counts, up to 2, the distinct blocks that hold `fill` and that `words` point into. Sets `*block`
   to the last block counted. */
LOCAL int count_source_blocks(const uptr *words, size_t word_count, enum fill fill,
                              struct block *block)
{
    int block_count = 0;
    struct block candidate;
    size_t i;

    for (i = 0; i < word_count && block_count < 2; i++) {
        if (find_block_with_readable_word((const void *)words[i], &candidate) &&
            has_fill_word(&candidate, fill) &&
            (block_count == 0 || candidate.user_begin != block->user_begin)) {
            *block = candidate;
            block_count++;
        }
    }
    return block_count;
}

/* Finds the `block` that the bad pointer was read from, through the registers or else the top of
   the stack. Returns 0 unless exactly one block qualifies. */
LOCAL int find_source_block(const struct crash *crash, enum fill fill, struct block *block)
{
    int block_count = count_source_blocks(crash->registers, crash->register_count, fill, block);

    if (block_count == 0 && crash->sp)
        block_count =
            count_source_blocks((const uptr *)(const void *)crash->sp - SEARCHED_STACK_WORDS,
                                2 * SEARCHED_STACK_WORDS, fill, block);
    return block_count == 1;
}

/* Sets `pointers` to the values that the faulting address may derive from, or to 0. */
LOCAL void collect_candidate_pointers(const struct crash *crash,
                                      uptr pointers[CANDIDATE_POINTER_COUNT])
{
    const void *jump_slot = NULL;
    struct block block;

    pointers[0] = pointers[1] = 0;
    pointers[2] = (uptr)crash->address;
    if (crash->cause == CRASH_BAD_POINTER)
        jump_slot = x86_find_address_operands(crash->pc, crash->registers, pointers);
    if (jump_slot && find_block_with_readable_word(jump_slot, &block))
        memcpy(&pointers[2], jump_slot, sizeof(uptr));
}

/* Reports a crash through a pointer that holds a fill pattern, or returns 0 for any other crash. */
LOCAL int explain_bad_pointer(const struct crash *crash, stack_id stack)
{
    const struct pointer_origin *origin;
    uptr pointers[CANDIDATE_POINTER_COUNT];

    collect_candidate_pointers(crash, pointers);
    for (origin = pointer_origins; origin < pointer_origins + COUNT_OF(pointer_origins); origin++) {
        struct finding finding;
        struct block block;

        if (!has_pointer_from_fill(pointers, origin->fill))
            continue;
        if (origin->message_with_block && find_source_block(crash, origin->fill, &block)) {
            init_finding(&finding, origin->kind, origin->message_with_block, stack);
            report_crash_finding(&finding, &block, block.user_begin);
        } else {
            init_finding(&finding, origin->kind, origin->message, stack);
            report_crash_finding(&finding, NULL, NULL);
        }
        return 1;
    }
    return 0;
}

/* Corrupted blocks */

/* An overflow may have corrupted the pointer, or continued until it crashed. Only the first
   corrupted block is reported, since reports of the later blocks would obscure the cause. */
LOCAL void report_first_corrupted_block(struct thread *thread, stack_id stack)
{
    struct block_cursor cursor = {NULL, 0};
    struct block block;

    pause_other_threads(thread);
    while (shadow_find_next(&cursor, &block) && !verify_block(&block, DETECTED_ON_CRASH, stack))
        continue;
    resume_other_threads();
}

LOCAL void explain_crash(struct thread *thread, const struct crash *crash)
{
    stack_id stack = stack_depot_capture_signal(&thread->stack_cache, crash->context);

    if (foreign_block_explain_crash(crash, stack) || crash->cause == CRASH_ABORT ||
        crash->cause == CRASH_TRAP)
        return;
    if (!explain_page_fault(crash, stack) && !explain_bad_pointer(crash, stack) && crash->is_fatal)
        report_first_corrupted_block(thread, stack);
}

/* Inline checks that run before the shadow is mapped */

#if PORT_SHADOW

#define MAX_FRAME_SIZE ((uptr)1 << 30)

/* Returns whether an inline check read unmapped shadow memory, as it does if no instrumented file
   includes dbgmalloc.h. A register then holds the checked address or its granule index, which is
   not so for a wild pointer into the shadow's range. A prologue instead writes the shadow of its
   own frame. */
LOCAL int is_unmapped_shadow_fault(const struct crash *crash)
{
    uptr granule_index = (uptr)crash->address - PORT_SHADOW_OFFSET;
    size_t i;

    if (crash->cause == CRASH_AT_ADDRESS && crash->sp &&
        granule_index - (uptr)crash->sp / GRANULE_SIZE < MAX_FRAME_SIZE / GRANULE_SIZE)
        return 1;
    if (crash->cause != CRASH_AT_ADDRESS || crash->access == CRASH_WRITE ||
        granule_index < PORT_MAP_GRANULARITY / GRANULE_SIZE ||
        granule_index >= port_get_shadow_size())
        return 0;
    /* The shadow of the shadow is never accessible, so a retry would fault again. */
    if (granule_index * GRANULE_SIZE - PORT_SHADOW_OFFSET <
        port_get_shadow_size() + 2 * PORT_MAP_GRANULARITY)
        return 0;
    for (i = 0; i < crash->register_count; i++) {
        if (crash->registers[i] == granule_index ||
            crash->registers[i] / GRANULE_SIZE == granule_index)
            return 1;
    }
    return 0;
}

/* Maps the shadow if its absence caused `crash`, and returns whether to retry the instruction.
   Several threads may fault at once, and each retries. Mapped shadow cannot fault again. */
LOCAL int try_recover_shadow_fault(const struct crash *crash)
{
    if (!is_unmapped_shadow_fault(crash))
        return 0;
    dbgmalloc_map_shadow();
    return shadow_map_is_enabled();
}

#else
#define try_recover_shadow_fault(crash) 0
#endif

/* Returns 1 to retry the faulting instruction, or 0 to let the signal be delivered. */
/* Recovers from the library's own fault on a page of a block, which the program may protect and
   then free or resize. Makes that page accessible, and returns 1 if a retry can succeed. */
LOCAL int try_recover_protected_page(const struct crash *crash)
{
    static uptr previous_fault;
    size_t page_size = port_get_page_size();
    struct block block;
    uptr fault;

    if (crash->cause != CRASH_AT_ADDRESS || !get_thread_if_inside() ||
        heap_find(crash->address, &block) != LOOKUP_BLOCK)
        return 0;
    fault = ~(uptr)crash->address + block.metadata->allocation_id; /* no pointer for a leak scan */
    if (fault == previous_fault)
        return 0;
    previous_fault = fault;
    return port_unprotect_pages((void *)ROUND_DOWN((uptr)crash->address, page_size), page_size);
}

LOCAL int analyse_crash(const struct crash *crash)
{
    struct thread *thread;

    if (try_recover_protected_page(crash) || try_recover_shadow_fault(crash))
        return 1;
    thread = runtime_enter();
    if (thread) {
        explain_crash(thread, crash);
        runtime_leave(thread);
    }
    return 0;
}

INTERNAL void crash_analysis_init(void)
{
    port_install_crash_handler(analyse_crash);
}
