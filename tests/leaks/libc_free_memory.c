/*
 * The memory that libc's malloc has freed is not a root, in any of its lists or arenas. Its live
 * blocks, next to the free ones, are roots.
 *
 * @needs native
 * @case 1
 * @expect {leak}: warning: 1660 bytes in 1660 blocks leaked [dbgmalloc:leak]
 * @case 2
 * @expect {leak}: warning: 1660 bytes in 1660 blocks leaked [dbgmalloc:leak]
 * @case 3
 * @expect {sorted}: warning: 1000 bytes in 1000 blocks leaked [dbgmalloc:leak]
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../libc/libc_allocator.h"
#include "dbgmalloc.h"
#include "../harness/fault.h"

/* More chunks of each size than a thread cache holds, in sizes from 48 bytes to 128 KB. */
#define SIZE_COUNT 83
#define CHUNKS_PER_SIZE 20
#define SORTED_COUNT 1000

static sem_t ready;
static void **freed_chunks[SIZE_COUNT][CHUNKS_PER_SIZE];

/* Returns a chunk of `word_count` words, whose first and last words point to new blocks. */
static void **allocate_live_chunk(size_t word_count)
{
    void **chunk = libc_malloc(word_count * sizeof *chunk);

    chunk[0] = malloc(1);
    chunk[word_count - 1] = malloc(1);
    return chunk;
}

static void free_alternate_chunks(void)
{
    size_t word_count = 6;

    for (int size_index = 0; size_index < SIZE_COUNT; size_index++) {
        for (int index = 0; index < CHUNKS_PER_SIZE; index++) {
            void **chunk = libc_malloc(word_count * sizeof *chunk);

            freed_chunks[size_index][index] = chunk;
            if (FAULTY)
                chunk[index % 2 ? word_count - 1 : 4] = malloc(1); /* @at leak */
            if (index % 3 != 2 && size_index < SIZE_COUNT - 1)
                allocate_live_chunk(word_count);
        }
        word_count += word_count / 11 + 1;
    }
    for (int size_index = 0; size_index < SIZE_COUNT; size_index++)
        for (int index = 0; index < CHUNKS_PER_SIZE; index++)
            libc_free((void *)freed_chunks[size_index][index]);
}

static void *run_thread(void *argument)
{
    free_alternate_chunks();
    sem_post(&ready);
    pause();
    return argument;
}

static int compare_pointers(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(void *));
}

/* glibc's qsort() frees a copy of the array, and stdin's buffer then reuses that memory. */
static void leak_sorted_blocks(void)
{
    void **blocks = malloc(SORTED_COUNT * sizeof *blocks);

    for (int index = 0; index < SORTED_COUNT; index++)
        blocks[index] = malloc(1); /* @at sorted */
    qsort((void *)blocks, SORTED_COUNT, sizeof *blocks, compare_pointers);
    free((void *)blocks);
    REQUIRE(!setvbuf(stdin, NULL, _IOFBF, 0));
}

int main(void)
{
    pthread_t thread;

    sem_init(&ready, 0, 0);
    if (FAULTY == 3)
        leak_sorted_blocks();
    else if (FAULTY == 2)
        REQUIRE(!pthread_create(&thread, NULL, run_thread, NULL) && !sem_wait(&ready));
    else
        free_alternate_chunks();
    return 0;
}
