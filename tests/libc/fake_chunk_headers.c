/*
 * A pointer that only resembles a libc block is reported as a stack, static or wild pointer.
 *
 * @needs gnu native
 * @case 1
 * @expect {free}: error: free of a pointer to the stack, * [dbgmalloc:invalid-free]
 * @case 2
 * @expect {free}: error: free of a pointer to the stack, * [dbgmalloc:invalid-free]
 * @case 3
 * @expect {free}: error: free of a pointer to static memory, * [dbgmalloc:invalid-free]
 * @case 4
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 5
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 6
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 7
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 * @case 8
 * @options on_error=continue
 * @expect {any}: error: free of a * [dbgmalloc:invalid-free]
 * @status 1
 * @case 9
 * @expect {free}: error: free of a wild pointer, * [dbgmalloc:invalid-free]
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "libc_allocator.h"
#include "dbgmalloc.h"
#include "../harness/fault.h"

#define MAPPING_SIZE 0x10000

typedef struct {
    _Alignas(16) size_t words[16];
} fake_chunk;

static pthread_barrier_t barrier;
static void *on_other_stack;

/* Writes glibc's chunk headers into `memory`. Returns the pointer that malloc would return for that
   chunk. */
static void *write_chunk_headers(fake_chunk *memory)
{
    memset(memory, 0, sizeof *memory);
    memory->words[3] = memory->words[7] = 4 * sizeof(size_t) + 1;
    return &memory->words[4];
}

static void *publish_stack_pointer(void *unused)
{
    fake_chunk local = {{0}};

    on_other_stack = &local.words[4];
    pthread_barrier_wait(&barrier);
    pause();
    return unused;
}

static void *get_other_stack_pointer(void)
{
    pthread_t thread;

    pthread_barrier_init(&barrier, NULL, 2);
    pthread_create(&thread, NULL, publish_stack_pointer, NULL);
    pthread_barrier_wait(&barrier);
    return on_other_stack;
}

static char *map_pages(int protection)
{
    return mmap(NULL, MAPPING_SIZE, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

/* Returns a fake chunk that has glibc's NON_MAIN_ARENA flag, in memory that belongs to no arena. */
static void *make_chunk_without_arena(void)
{
    fake_chunk *memory = (fake_chunk *)map_pages(PROT_READ | PROT_WRITE);
    void *pointer = write_chunk_headers(memory);

    memory->words[3] |= 4;
    return pointer;
}

/* Frees random addresses across the address space, and pointers that follow random header
   values. */
static void free_random_pointers(void)
{
    size_t *words = (size_t *)map_pages(PROT_READ | PROT_WRITE);
    size_t value = 1;

    for (size_t i = 0; i < 2000; i++) {
        value = value * 2862933555777941757U + 3037000493U;
        words[i] = (value >> i % (8 * sizeof value - 20) | 1U << 20) * 2;
        free(i % 2 ? (void *)(value | 16) : words + i); /* @at any */
    }
}

int main(void)
{
    static fake_chunk global;
    fake_chunk local;
    char *libc_block = memset(libc_malloc(256), 'x', 256);
    void *pointers[] = {libc_block,
                        write_chunk_headers(&local),
                        FAULTY == 2 ? get_other_stack_pointer() : NULL,
                        write_chunk_headers(&global),
                        libc_block + 64,
                        map_pages(PROT_READ) + 4096 + 16,
                        map_pages(PROT_NONE) + 4096 + 16,
                        (void *)(size_t)-4096,
                        libc_block,
                        FAULTY == 9 ? make_chunk_without_arena() : NULL};

    if (FAULTY == 8)
        free_random_pointers();
    free(pointers[FAULTY]); /* @at free */
    return 0;
}
