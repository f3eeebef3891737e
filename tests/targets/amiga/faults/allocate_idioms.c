/*
 * The idioms with which correct programs initialise, share and discard a MemHeader cause no false
 * positive.
 *
 * @portable
 * @case 1
 * @options allocate_redzones=on
 */
#include "amiga_fault.h"

#define SIZE 1024

static struct MemHeader header;

/* Leaves one live block in `arena`, and one freed block at its start. */
static void use_arena(struct MemHeader *arena)
{
    char *first = Allocate(arena, 40);

    memset(Allocate(arena, 24), 'x', 24);
    Deallocate(arena, first, 40);
}

static void test_reinitialise(char *memory)
{
    init_mem_header(&header, memory, SIZE);
    use_arena(&header);
    init_mem_header(&header, memory, SIZE);
    use_arena(&header);
}

/* The library does not see the reinitialisation until the memory is validated, written by memset or
   freed. */
static void test_reinitialise_without_reuse(char *memory)
{
    init_mem_header(&header, memory, SIZE);
    use_arena(&header);
    init_mem_header(&header, memory, SIZE);
    REQUIRE(dbgmalloc_check() == 0);
    memset(memory + 16, 'y', 100);
}

static void test_memset_after_pool_destroy(char *memory)
{
    init_mem_header(&header, memory, SIZE);
    use_arena(&header);
    dbgmalloc_pool_destroy(&header);
    memset(memory, 0, SIZE);
}

static void test_populate_with_deallocate(char *memory)
{
    init_mem_header(&header, memory, SIZE);
    header.mh_First = NULL;
    header.mh_Free = 0;
    Deallocate(&header, memory, SIZE);
    use_arena(&header);
}

static void test_share_with_unchecked_code(char *memory)
{
    char *unchecked_block;

    init_mem_header(&header, memory, SIZE);
    use_arena(&header);
    unchecked_block = system_allocate(&header, 32);
    unchecked_block[0] = 'y';
    Deallocate(&header, unchecked_block, 32);
    use_arena(&header);
}

static void test_nested_arena(char *memory)
{
    struct MemHeader inner;
    char *part;

    init_mem_header(&header, memory, SIZE);
    part = Allocate(&header, SIZE / 2);
    init_mem_header(&inner, part, SIZE / 2);
    use_arena(&inner);
    Deallocate(&header, part, SIZE / 2);
}

static void test_arena_on_stack(void)
{
    struct MemHeader local;
    char memory[96];

    init_mem_header(&local, memory, sizeof memory);
    use_arena(&local);
}

int main(void)
{
    static void (*const idioms[])(char *) = {test_reinitialise,
                                             test_reinitialise_without_reuse,
                                             test_memset_after_pool_destroy,
                                             test_populate_with_deallocate,
                                             test_share_with_unchecked_code,
                                             test_nested_arena};
    static char static_memory[SIZE];
    unsigned i;

    for (i = 0; i < 2 * sizeof idioms / sizeof *idioms; i++) {
        char *memory = i % 2 ? AllocMem(SIZE, MEMF_ANY) : system_alloc_mem(SIZE);

        idioms[i / 2](memory);
        FreeMem(memory, SIZE);
    }
    test_arena_on_stack();
    test_reinitialise(static_memory);
    init_mem_header(&header, static_memory, SIZE);
    return 0;
}
