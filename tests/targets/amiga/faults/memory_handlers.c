/*
 * What a low-memory handler frees satisfies the allocation that failed: a checked AllocMem, the
 * system's (case 1) or malloc (case 2). The handler's calls are checked.
 *
 * @portable
 * @options quarantine=1M
 * @case 1
 * @case 2
 * @case 3
 * @expect {evict}: error: 1 byte written just past the end of * [dbgmalloc:heap-overflow]
 */
#include "amiga_fault.h"

#define CACHE_BLOCK_SIZE (60L << 10)
#define REQUEST_SIZE (40L << 10)

static char *cache[2];
static int cached_count;
static struct Interrupt handler;
static struct reservation *reservation;

static LONG evict_one_block(void)
{
    if (!cached_count)
        return MEM_DID_NOTHING;
    FreeMem(cache[--cached_count], CACHE_BLOCK_SIZE); /* @at evict */
    return MEM_TRY_AGAIN;
}

static void clean_up(void)
{
    RemMemHandler(&handler);
    release_system_memory(reservation);
    while (evict_one_block())
        continue;
}

int main(void)
{
    int faulty = FAULTY;
    void *block;

    while (cached_count < 2)
        cache[cached_count++] = AllocMem(CACHE_BLOCK_SIZE, MEMF_ANY);
    if (faulty == 3)
        cache[1][CACHE_BLOCK_SIZE] = 'x';
    reservation = reserve_system_memory(24L << 10);
    handler.is_Node.ln_Pri = 50;
    handler.is_Code = (void (*)(void))evict_one_block;
    AddMemHandler(&handler);
    REQUIRE(atexit(clean_up) == 0);
    REQUIRE(!AllocMem(REQUEST_SIZE, MEMF_NO_EXPUNGE) && cached_count == 2);
    if (faulty == 2) {
        REQUIRE((block = malloc(REQUEST_SIZE)) != NULL);
        free(block);
    } else {
        block = faulty == 1 ? system_alloc_mem(REQUEST_SIZE) : AllocMem(REQUEST_SIZE, MEMF_ANY);
        REQUIRE(block);
        FreeMem(block, REQUEST_SIZE);
    }
    REQUIRE(cached_count == 1);
    return 0;
}
