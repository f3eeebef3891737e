/*
 * A first-fit allocator and an arena allocator, typical of projects and independent of dbgmalloc.
 */
#ifndef ALLOCATORS_H
#define ALLOCATORS_H

#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

/* The header of a free range of a first-fit heap. The range also ends with its size. */
struct free_chunk {
    struct free_chunk *next;
    size_t size;
};

#define GRANULE_SIZE (2 * sizeof(struct free_chunk))
#define ROUND_TO_GRANULE(size) (((size) + GRANULE_SIZE - 1) / GRANULE_SIZE * GRANULE_SIZE)

struct first_fit {
    struct free_chunk *free_list; /* sorted by address */
};

static struct free_chunk *init_free_chunk(void *memory, size_t size, struct free_chunk *next)
{
    struct free_chunk *free_chunk = memory;

    free_chunk->next = next;
    free_chunk->size = size;
    memcpy((char *)memory + size - sizeof size, &size, sizeof size);
    return free_chunk;
}

static void fit_init(struct first_fit *fit, void *memory, size_t size)
{
    fit->free_list = init_free_chunk(memory, size, NULL);
}

static void *fit_allocate(void *pool, size_t size)
{
    struct free_chunk **link = &((struct first_fit *)pool)->free_list;
    struct free_chunk *free_chunk;

    size = ROUND_TO_GRANULE(size);
    while (*link && (*link)->size < size)
        link = &(*link)->next;
    free_chunk = *link;
    if (free_chunk && free_chunk->size == size)
        *link = free_chunk->next;
    else if (free_chunk)
        *link =
            init_free_chunk((char *)free_chunk + size, free_chunk->size - size, free_chunk->next);
    return free_chunk;
}

/* Zeroes `chunk`, and coalesces it with adjacent free chunks. */
static void fit_free(void *pool, void *chunk, size_t size)
{
    struct free_chunk **link = &((struct first_fit *)pool)->free_list;
    struct free_chunk *next;

    size = ROUND_TO_GRANULE(size);
    memset(chunk, 0, size);
    while (*link && (char *)*link + (*link)->size < (char *)chunk)
        link = &(*link)->next;
    next = *link;
    if (next && (char *)next < (char *)chunk) {
        chunk = next;
        size += next->size;
        next = next->next;
    }
    if ((char *)next == (char *)chunk + size) {
        size += next->size;
        next = next->next;
    }
    *link = init_free_chunk(chunk, size, next);
}

struct arena {
    char *top;
    char *end;
};

static void arena_init(struct arena *arena, void *memory, size_t size)
{
    arena->top = memory;
    arena->end = arena->top + size;
}

static void *arena_allocate(void *pool, size_t size)
{
    struct arena *arena = pool;

    if (size > (size_t)(arena->end - arena->top))
        return NULL;
    arena->top += size;
    return arena->top - size;
}

static const struct dbgmalloc_pool_type tracked_fit = {fit_allocate, fit_free, 0, 0, 0};
static const struct dbgmalloc_pool_type guarded_fit = {fit_allocate, fit_free, 16, 256, 0};
static const struct dbgmalloc_pool_type tracked_arena = {arena_allocate, NULL, 0, 0, 0};
static const struct dbgmalloc_pool_type guarded_arena = {arena_allocate, NULL, 16, 0, 0};

/* Backing memory for a pool that is not inside a malloc block. */
static struct free_chunk static_memory[2048 / sizeof(struct free_chunk)];

#endif
