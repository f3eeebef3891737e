/*
 * Threads store, copy, memset and realloc at random, each with a model of which bytes are
 * initialised. Reading an initialised byte must not be reported. In case 1, copies preserve the
 * fill pattern's alignment, and a child process reads bytes that are uninitialised in the model:
 * each read must be reported.
 *
 * @needs access posix native
 * @flags $ACCESS_FLAGS
 * @options uninit=reads
 * @case 1
 */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define BLOCK_COUNT 4
#define MAX_BLOCK_SIZE 3000
#define STEP_COUNT 4000
#define EXIT_REPORTED 42

struct model_block {
    unsigned char *bytes;
    size_t size;
    char is_initialised[MAX_BLOCK_SIZE];
};

struct model {
    unsigned seed;
    int odd_byte_count;
    struct model_block blocks[BLOCK_COUNT];
};

static size_t random_below(struct model *model, size_t limit)
{
    return (size_t)rand_r(&model->seed) % limit;
}

static size_t random_length(struct model *model, size_t limit)
{
    return 1 + random_below(model, limit > 20 && random_below(model, 4) ? 20 : limit);
}

static void resize_block(struct model *model, struct model_block *block)
{
    size_t size = random_length(model, random_below(model, 2) ? 100 : MAX_BLOCK_SIZE);

    block->bytes = realloc(block->bytes, size);
    if (size > block->size)
        memset(block->is_initialised + block->size, 0, size - block->size);
    block->size = size;
}

static void store_range(struct model *model, struct model_block *block)
{
    size_t offset = random_below(model, block->size);
    size_t length = random_length(model, block->size - offset);
    int value = (int)random_below(model, 256);

    if (random_below(model, 3) == 0)
        memset(block->bytes + offset, value, length);
    else
        for (size_t i = 0; i < length; i++)
            block->bytes[offset + i] = (unsigned char)value;
    memset(block->is_initialised + offset, 1, length);
}

static void copy_range(struct model *model, struct model_block *destination,
                       const struct model_block *source)
{
    size_t offset = random_below(model, destination->size);
    size_t source_offset = random_below(model, source->size);
    size_t length;

    if (FAULTY)
        source_offset = source_offset / 8 * 8 + offset % 8;
    if (source_offset >= source->size)
        return;
    length = destination->size - offset < source->size - source_offset
                 ? destination->size - offset
                 : source->size - source_offset;
    length = random_length(model, length);
    memmove(destination->bytes + offset, source->bytes + source_offset, length);
    memmove(destination->is_initialised + offset, source->is_initialised + source_offset, length);
}

static void read_initialised_bytes(struct model *model, const struct model_block *block)
{
    for (size_t i = 0; i < block->size; i++)
        if (block->is_initialised[i] && block->bytes[i] & 1)
            model->odd_byte_count++;
}

static void exit_on_report(const char *text, size_t length, void *context)
{
    (void)text;
    (void)length;
    (void)context;
    _exit(EXIT_REPORTED);
}

static void require_uninit_report(struct model *model, const struct model_block *block)
{
    size_t offset = random_below(model, block->size);
    int status;

    if (block->is_initialised[offset])
        return;
    if (fork() == 0) {
        dbgmalloc_configure("stack=0");
        dbgmalloc_set_output(exit_on_report, NULL);
        _exit(block->bytes[offset] == 0);
    }
    wait(&status);
    REQUIRE(WIFEXITED(status) && WEXITSTATUS(status) == EXIT_REPORTED);
}

static void *run_model(void *state)
{
    struct model *model = state;

    for (int i = 0; i < BLOCK_COUNT; i++)
        resize_block(model, &model->blocks[i]);
    for (int step = 0; step < STEP_COUNT; step++) {
        struct model_block *block = &model->blocks[random_below(model, BLOCK_COUNT)];

        if (step % 4 == 0)
            resize_block(model, block);
        else if (step % 4 == 1)
            store_range(model, block);
        else
            copy_range(model, block, &model->blocks[random_below(model, BLOCK_COUNT)]);
        read_initialised_bytes(model, block);
        if (FAULTY && step % 101 == 0)
            require_uninit_report(model, block);
    }
    for (int i = 0; i < BLOCK_COUNT; i++)
        free(model->blocks[i].bytes);
    return NULL;
}

int main(void)
{
    static struct model models[2] = {{.seed = 1}, {.seed = 2}};
    pthread_t thread;

    if (!FAULTY)
        pthread_create(&thread, NULL, run_model, &models[1]);
    run_model(&models[0]);
    if (!FAULTY)
        pthread_join(thread, NULL);
    return 0;
}
