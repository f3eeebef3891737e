/*
 * Runs a seeded random sequence of every API call, and compares the heap with a model. Cases 1 and
 * 2 inject faults: each must be reported once, with the correct kind and block, and nothing else
 * may be reported. On POSIX, $MODEL_SEED and $MODEL_STEPS select another sequence.
 *
 * @portable
 * @timeout 300
 * @before[!native] export MODEL_STEPS=20000
 * @case 1
 * @status[hosted] 1
 * @case 2
 * @needs posix
 * @options stack=0 check_every=100000000
 * @status 1
 */
#define _GNU_SOURCE 1
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "output_capture.h"
#include "../harness/fault.h"

#ifdef DBGMALLOC_POSIX
#include <malloc.h>
#include <wchar.h>
#define BY_TARGET(small, posix) (posix)
#else
#define BY_TARGET(small, posix) (small)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    SLOT_COUNT = BY_TARGET(10, 2000),
    REDZONE = BY_TARGET(4, 16), /* the minimum redzone size */
    MAX_QUARANTINED_SIZE =
        BY_TARGET(40, 2000), /* a freed block up to this size always stays in the quarantine */
    MAX_POOLED_SIZE = 32,
    CELL_COUNT = 8
};

enum call {
    MALLOC,
    CALLOC,
    REALLOC,
    STRDUP,
    POOL_ALLOC,
#ifdef DBGMALLOC_POSIX
    REALLOCARRAY,
    STRNDUP,
    WCSDUP,
    ALIGNED_ALLOC,
    POSIX_MEMALIGN,
    MEMALIGN,
    VALLOC,
#endif
    FREE,
    POOL_FREE,
    MEMSET,
    CHECK
};

enum kind {
    OVERFLOW,
    UNDERFLOW,
    USE_AFTER_FREE,
    DOUBLE_FREE,
    INVALID_FREE,
    MISMATCHED_FREE,
    KIND_COUNT
};

static const char *const kind_tags[KIND_COUNT] = {":heap-overflow]",  ":heap-underflow]",
                                                  ":use-after-free]", ":double-free]",
                                                  ":invalid-free]",   ":mismatched-free]"};

static struct slot {
    unsigned char *bytes; /* NULL if the slot is empty */
    size_t size;
    unsigned char tag;
    unsigned char site;
    unsigned char pooled;
    unsigned char since_mark;
    unsigned char ignored;
} slots[SLOT_COUNT];

static struct {
    unsigned long random;
    unsigned long mark;
    size_t live_bytes;
    size_t live_blocks;
    size_t allocations;
    size_t alignment;                    /* for the next aligned call */
    int line;                            /* of the most recent call */
    unsigned injected_sites[KIND_COUNT]; /* bit N is set once site N has had a fault of that kind */
} model;

static size_t random_below(size_t limit)
{
    model.random ^= model.random << 13 & 0xffffffffUL;
    model.random ^= model.random >> 17;
    model.random ^= model.random << 5 & 0xffffffffUL;
    return model.random % limit;
}

static size_t random_size(void)
{
    size_t limit = random_below(8)    ? 64
                   : random_below(8)  ? 1000
                   : random_below(40) ? 40000
                                      : 600000;

    return 1 + random_below(BY_TARGET(random_below(8) ? 40 : 200, limit));
}

/* A pool of fixed-size cells, with its free list in the free cells. */
static union cell {
    union cell *next;
    char bytes[MAX_POOLED_SIZE + 2 * REDZONE];
} cells[CELL_COUNT], *free_cells;

static void *allocate_cell(void *pool, size_t size)
{
    union cell *cell = free_cells;

    REQUIRE(pool == cells && size <= sizeof *cell);
    free_cells = cell ? cell->next : NULL;
    return cell;
}

static void free_cell(void *pool, void *cell, size_t size)
{
    REQUIRE(pool == cells && size <= sizeof(union cell));
    ((union cell *)cell)->next = free_cells;
    free_cells = cell;
}

static const struct dbgmalloc_pool_type cell_type = {allocate_cell, free_cell, REDZONE, 150, 0};

/* Reports are deduplicated by site and kind, so each call can be made from several sites. */
#define SITE(name)                                                                                 \
    static void *name(enum call call, void *pointer, size_t size)                                  \
    {                                                                                              \
        model.line = __LINE__;                                                                     \
        switch (call) {                                                                            \
        case MALLOC:                                                                               \
            return malloc(size);                                                                   \
        case CALLOC:                                                                               \
            return calloc(size, 1);                                                                \
        case REALLOC:                                                                              \
            return realloc(pointer, size);                                                         \
        case STRDUP:                                                                               \
            return strdup(pointer);                                                                \
        case POOL_ALLOC:                                                                           \
            return dbgmalloc_pool_alloc(&cell_type, cells, size);                                  \
        case FREE:                                                                                 \
            free(pointer);                                                                         \
            return NULL;                                                                           \
        case POOL_FREE:                                                                            \
            dbgmalloc_pool_free(&cell_type, cells, pointer, size);                                 \
            return NULL;                                                                           \
        case MEMSET:                                                                               \
            return memset(pointer, 0, size);                                                       \
        case CHECK:                                                                                \
            return dbgmalloc_check() == 1 ? pointer : NULL;                                        \
        default:                                                                                   \
            return POSIX_CALL(call, pointer, size);                                                \
        }                                                                                          \
    }

#ifdef DBGMALLOC_POSIX
#define POSIX_CALL(call, pointer, size)                                                            \
    ((call) == REALLOCARRAY                              ? reallocarray(pointer, 1, size)          \
     : (call) == STRNDUP                                 ? (void *)strndup(pointer, (size) - 1)    \
     : (call) == WCSDUP                                  ? (void *)wcsdup(pointer)                 \
     : (call) == ALIGNED_ALLOC                           ? aligned_alloc(model.alignment, size)    \
     : (call) == MEMALIGN                                ? memalign(model.alignment, size)         \
     : (call) == VALLOC                                  ? valloc(size)                            \
     : posix_memalign(&(pointer), model.alignment, size) ? NULL                                    \
                                                         : (pointer))
#else
#define POSIX_CALL(call, pointer, size) NULL
#endif

SITE(site_0)
SITE(site_1)
SITE(site_2)
SITE(site_3)
SITE(site_4)
SITE(site_5)
SITE(site_6)
SITE(site_7)

static void *(*const sites[])(enum call, void *, size_t) = {site_0, site_1, site_2, site_3,
                                                            site_4, site_5, site_6, site_7};

static void require_report(int is_expected)
{
    if (!is_expected)
        fault_print(capture.text);
    REQUIRE(is_expected);
    capture_clear();
}

/* Returns the next offset after `offset` at which a block holds its tag. Every byte of a small
   block is tagged. */
static size_t next_tagged_offset(size_t offset)
{
    return offset + 1 + offset / 64;
}

static void require_contents(const struct slot *slot, size_t size, unsigned char tag)
{
    size_t offset;

    for (offset = 0; offset < size; offset = next_tagged_offset(offset))
        REQUIRE(slot->bytes[offset] == tag);
}

static void record_allocation(struct slot *slot, void *bytes, size_t size)
{
    size_t offset;

    slot->bytes = bytes;
    slot->size = size;
    slot->tag = (unsigned char)random_below(256);
    slot->since_mark = 1;
    for (offset = 0; offset < size; offset = next_tagged_offset(offset))
        slot->bytes[offset] = slot->tag;
    slot->bytes[size - 1] = slot->tag;
    model.live_bytes += size;
    model.live_blocks++;
    model.allocations++;
}

static void record_free(struct slot *slot)
{
    slot->bytes = NULL;
    model.live_bytes -= slot->size;
    model.live_blocks--;
}

static void allocate_slot(struct slot *slot)
{
    static const wchar_t wide[] = L"wide";
    static char text[] = "some text";
    enum call call = (enum call)random_below(random_below(4) ? POOL_ALLOC + 1 : FREE);
    size_t size = call == POOL_ALLOC ? 1 + random_below(MAX_POOLED_SIZE) : random_size();
    const void *source = NULL;

    if (call == STRDUP || call == BY_TARGET(STRDUP, STRNDUP))
        source = text, size = sizeof text;
    else if (call == BY_TARGET(STRDUP, WCSDUP))
        source = wide, size = sizeof wide;
    model.alignment = (size_t)16 << random_below(10);
    slot->site = (unsigned char)random_below(COUNT_OF(sites));
    slot->pooled = call == POOL_ALLOC;
    slot->ignored = 0;
    slot->bytes = sites[slot->site](call, fault_opaque(source), size);
    REQUIRE(slot->bytes || BY_TARGET(1, slot->pooled));
    if (!slot->bytes)
        return;
    if (call == CALLOC)
        require_contents(slot, size, 0);
    REQUIRE(!source || memcmp(slot->bytes, source, size) == 0);
    record_allocation(slot, slot->bytes, size);
}

static void free_slot(struct slot *slot)
{
    require_contents(slot, slot->size, slot->tag);
    sites[slot->site](slot->pooled ? POOL_FREE : FREE, slot->bytes, slot->size);
    record_free(slot);
}

static void resize_slot(struct slot *slot)
{
    size_t size = random_below(2) ? random_size() : slot->size + random_below(20);
    unsigned char *moved = sites[slot->site](REALLOC, slot->bytes, size);

    REQUIRE(moved || BY_TARGET(1, 0));
    if (!moved)
        return;
    REQUIRE(moved != slot->bytes || size >= 65536);
    slot->bytes = moved;
    require_contents(slot, size < slot->size ? size : slot->size, slot->tag);
    record_free(slot);
    record_allocation(slot, moved, size);
}

/* Triggers detection of the corrupted redzone of `slot`, by free, realloc or dbgmalloc_check(). */
static void detect_corruption(struct slot *slot)
{
    size_t method = random_below(3);

    if (method == 0)
        free_slot(slot);
    else if (method == 1 && !slot->pooled)
        resize_slot(slot);
    else
        REQUIRE(sites[slot->site](CHECK, slot, 0));
}

static void execute_fault(enum kind kind, struct slot *slot)
{
    void *(*site)(enum call, void *, size_t) = sites[slot->site];
    enum call free_call = slot->pooled ? POOL_FREE : FREE;
    unsigned char *bytes = slot->bytes;

    if (kind == OVERFLOW && BY_TARGET(0, random_below(4) == 0)) {
        site(MEMSET, bytes, slot->size + 1 + random_below(100));
    } else if (kind == OVERFLOW || kind == UNDERFLOW) {
        *(kind == OVERFLOW ? bytes + slot->size + random_below(REDZONE)
                           : bytes - 1 - random_below(REDZONE)) = 0;
        detect_corruption(slot);
    } else if (kind == USE_AFTER_FREE) {
        free_slot(slot);
        bytes[random_below(slot->size)] = 0;
        REQUIRE(site(CHECK, slot, 0));
    } else if (kind == DOUBLE_FREE) {
        free_slot(slot);
        site(free_call, bytes, slot->size);
    } else if (kind == INVALID_FREE) {
        site(free_call, bytes + 1 + random_below(slot->size), slot->size);
    } else {
        site(FREE, bytes, 0);
    }
}

static void inject_fault(struct slot *slot)
{
    enum kind kind =
        slot->pooled && random_below(2) ? MISMATCHED_FREE : (enum kind)random_below(KIND_COUNT - 1);
    size_t size = slot->size;

    if (model.injected_sites[kind] >> slot->site & 1)
        return;
    if ((kind == USE_AFTER_FREE || kind == DOUBLE_FREE) && size > MAX_QUARANTINED_SIZE)
        return;
    model.injected_sites[kind] |= 1U << slot->site;
    execute_fault(kind, slot);
    require_report(capture.finding_count == 1 && capture_contains(kind_tags[kind], 0) &&
                   capture_contains(" #-byte block", size) &&
                   capture_contains(":#: note: allocated", (size_t)model.line));
}

static void compare_with_model(void)
{
    struct dbgmalloc_statistics statistics;
    size_t unfreed_count = 0;
    size_t i;

    REQUIRE(dbgmalloc_check() == 0);
    dbgmalloc_get_statistics(&statistics);
    REQUIRE(statistics.live_bytes == model.live_bytes);
    REQUIRE(statistics.live_blocks == model.live_blocks);
    REQUIRE(statistics.total_allocations == model.allocations);
    REQUIRE(statistics.peak_bytes >= model.live_bytes);
    require_report(capture.length == 0);
    for (i = 0; i < SLOT_COUNT; i++) {
        unfreed_count += slots[i].bytes && slots[i].since_mark && !slots[i].ignored;
        slots[i].since_mark = 0;
    }
    REQUIRE(dbgmalloc_leaks_since(model.mark) == unfreed_count);
    REQUIRE(BY_TARGET(1, dbgmalloc_report_leaks() == 0));
    capture_clear();
    model.mark = dbgmalloc_mark();
}

static void make_rare_call(struct slot *slot)
{
    static const char *const options[] = {"redzone=16", "redzone=128", "quarantine=64k",
                                          "quarantine=900k", "quarantine=16M"};
    size_t call = random_below(BY_TARGET(4, 6));

    if (call == 0) {
        REQUIRE(dbgmalloc_check_some(random_below(50)) == 0);
    } else if (call == 1) {
        dbgmalloc_ignore(slot->bytes);
        slot->ignored = 1;
    } else if (call == 2) {
        dbgmalloc_describe(slot->bytes + random_below(slot->size));
        require_report(capture_contains(" #-byte block", slot->size));
    } else if (call == 3) {
        REQUIRE(dbgmalloc_configure(BY_TARGET("", options[random_below(COUNT_OF(options))])) == 0);
#ifdef DBGMALLOC_POSIX
    } else if (call == 4) {
        dbgmalloc_mark_initialised(slot->bytes, slot->size < 64 ? slot->size : 64);
    } else if (!slot->pooled) {
        REQUIRE(malloc_usable_size(slot->bytes) == slot->size);
        slot->bytes = dbgmalloc_hand_over(slot->bytes);
        free_slot(slot);
#endif
    }
}

static void run_step(unsigned long step_count)
{
    struct slot *slot = &slots[random_below(SLOT_COUNT)];

    if (!slot->bytes)
        allocate_slot(slot);
    else if (FAULTY && random_below(step_count / 150 + 1) == 0)
        inject_fault(slot);
    else if (random_below(BY_TARGET(30, 100)) == 0)
        make_rare_call(slot);
    else if (random_below(3) == 0 && !slot->pooled)
        resize_slot(slot);
    else
        free_slot(slot);
    require_report(capture.length == 0);
    if (random_below(BY_TARGET(100, 20000)) == 0)
        compare_with_model();
}

static unsigned long get_environment_number(const char *name, unsigned long default_value)
{
    const char *text = BY_TARGET(NULL, getenv(name));

    return text ? BY_TARGET(0, strtoul(text, NULL, 10)) : default_value;
}

int main(void)
{
    unsigned long step_count = get_environment_number("MODEL_STEPS", BY_TARGET(1000, 300000));
    unsigned long i;

    model.random = (get_environment_number("MODEL_SEED", FAULTY) * 2654435761UL + 1) & 0xffffffffUL;
    REQUIRE(dbgmalloc_configure("on_error=continue") == 0);
    dbgmalloc_set_output(capture_append, NULL);
    model.mark = dbgmalloc_mark();
    for (i = 0; i < CELL_COUNT; i++)
        free_cell(cells, &cells[i], 0);
    for (i = 0; i < step_count; i++)
        run_step(step_count);
    for (i = 0; i < SLOT_COUNT; i++)
        if (slots[i].bytes)
            free_slot(&slots[i]);
    dbgmalloc_pool_destroy(cells);
    compare_with_model();
    for (i = 0; i < MISMATCHED_FREE; i++)
        REQUIRE(!FAULTY || model.injected_sites[i]);
    dbgmalloc_set_output(NULL, NULL);
    return 0;
}
