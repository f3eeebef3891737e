/*
 * The allocator workloads. Usage: workloads NAME [PERCENT of the default iteration count]. One byte
 * in every 64 of each new block is written, to touch each cache line.
 */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t percent = 100;

static size_t scale_count(size_t count)
{
    return count * percent / 100;
}

static uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33);
}

static void *touch_block(void *block, size_t start_offset, size_t size)
{
    if (!block)
        abort();
    for (size_t offset = start_offset; offset < size; offset += 64)
        ((volatile char *)block)[offset] = 1;
    return block;
}

/* Returns a random size: 24 in 32 are up to 128 bytes, 7 in 32 up to 512, and 1 in 32 up to
   4096. */
static size_t random_size(uint64_t *state)
{
    static const uint16_t limits[32] = {32,  32,  32,  32,  32,  32,  32,  32,  64,  64,  64,
                                        64,  64,  64,  64,  64,  128, 128, 128, 128, 128, 128,
                                        128, 128, 256, 256, 256, 256, 512, 512, 512, 4096};
    uint32_t random = next_random(state);

    return 1 + (random >> 5 & (limits[random % 32] - 1U));
}

static void *churn_thread(void *seed)
{
    enum {
        SLOTS = 4096
    };
    void *slots[SLOTS] = {0};
    uint64_t state = (uintptr_t)seed;

    for (size_t remaining = scale_count(10000000); remaining; remaining--) {
        void **slot = &slots[next_random(&state) % SLOTS];
        size_t size = random_size(&state);

        free(*slot);
        *slot = touch_block(malloc(size), 0, size);
    }
    for (size_t i = 0; i < SLOTS; i++)
        free(slots[i]);
    return nullptr;
}

static void run_churn(void)
{
    churn_thread(nullptr);
}

struct node {
    struct node *left;
    struct node *right;
    long value;
};

static struct node *tree_build(int depth)
{
    struct node *node = touch_block(malloc(sizeof *node), 0, sizeof *node);

    node->value = depth;
    node->left = depth ? tree_build(depth - 1) : nullptr;
    node->right = depth ? tree_build(depth - 1) : nullptr;
    return node;
}

static void tree_free(struct node *node)
{
    if (node->left) {
        tree_free(node->left);
        tree_free(node->right);
    }
    free(node);
}

static void run_tree(void)
{
    for (size_t remaining = scale_count(200); remaining; remaining--)
        tree_free(tree_build(14));
}

/* Vectors that grow by half, from 16 bytes to between 256 bytes and 16 KB. */
static void run_growth(void)
{
    uint64_t state = 1;

    for (size_t remaining = scale_count(400000); remaining; remaining--) {
        size_t limit = (size_t)256 << next_random(&state) % 7;
        void *vector = nullptr;

        for (size_t size = 0, new_size = 16; new_size <= limit;
             size = new_size, new_size += new_size / 2)
            vector = touch_block(realloc(vector, new_size), size, new_size);
        free(vector);
    }
}

static void run_buffers(void)
{
    void *slots[16] = {0};
    uint64_t state = 2;

    for (size_t remaining = scale_count(12000); remaining; remaining--) {
        void **slot = &slots[next_random(&state) % 16];
        size_t size = (size_t)16384 << next_random(&state) % 6;

        size += next_random(&state) % size;
        free(*slot);
        *slot = touch_block(malloc(size), 0, size);
    }
    for (size_t i = 0; i < 16; i++)
        free(slots[i]);
}

static void run_millions(void)
{
    size_t count = scale_count(3000000);
    void **blocks = touch_block(malloc(count * sizeof *blocks), 0, 0);
    uint64_t state = 3;

    for (size_t i = 0; i < count; i++) {
        size_t size = 16 + next_random(&state) % 113;

        blocks[i] = touch_block(malloc(size), 0, size);
    }
    for (size_t remaining = count; remaining; remaining--) {
        size_t i = next_random(&state) % remaining;

        free(blocks[i]);
        blocks[i] = blocks[remaining - 1];
    }
    free(blocks);
}

enum {
    BATCH_SIZE = 1024
};

/* Indexed by thread, then by round parity. A thread fills one of its batches while the other thread
   frees the second. */
static void *batches[2][2][BATCH_SIZE];
static atomic_size_t rounds_done[2];

static void *exchange_thread(void *thread_index)
{
    size_t self = (uintptr_t)thread_index;
    uint64_t state = self;

    for (size_t round = 0; round < scale_count(4000); round++) {
        for (size_t i = 0; i < BATCH_SIZE; i++) {
            size_t size = random_size(&state);

            batches[self][round % 2][i] = touch_block(malloc(size), 0, size);
        }
        rounds_done[self] = round + 1;
        while (rounds_done[!self] <= round)
            sched_yield();
        for (size_t i = 0; i < BATCH_SIZE; i++)
            free(batches[!self][round % 2][i]);
    }
    return nullptr;
}

static void run_in_two_threads(void *(*work)(void *))
{
    pthread_t other;

    if (pthread_create(&other, nullptr, work, (void *)1) != 0)
        abort();
    work(nullptr);
    pthread_join(other, nullptr);
}

static void run_exchange(void)
{
    run_in_two_threads(exchange_thread);
}

static void run_churn_in_two_threads(void)
{
    run_in_two_threads(churn_thread);
}

static void run_trivial(void)
{
    free(touch_block(malloc(10), 0, 10));
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } workloads[] = {{"churn", run_churn},
                     {"tree", run_tree},
                     {"growth", run_growth},
                     {"buffers", run_buffers},
                     {"millions", run_millions},
                     {"exchange", run_exchange},
                     {"churn-2", run_churn_in_two_threads},
                     {"trivial", run_trivial}};

    if (argc > 2)
        percent = strtoul(argv[2], nullptr, 10);
    for (size_t i = 0; argc > 1 && i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(argv[1], workloads[i].name) == 0) {
            workloads[i].run();
            return 0;
        }
    }
    (void)fputs("usage: workloads NAME [PERCENT]\n", stderr);
    return 2;
}
