/*
 * Allocates at the ends of random call paths through frames of many layouts, and compares each
 * block's recorded stack with its call path. Paths repeat, so most stacks come from the caches and
 * are not unwound. The frames leave their locals uninitialised, so they contain stale return
 * addresses.
 */
#include <alloca.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"

#define STACK_DEPTH_LIMIT 16
#define MAX_PATH_LENGTH 24
#ifndef BLOCKS
#define BLOCKS 12000
#endif

#ifdef __TINYC__
#define ESCAPE(pointer) ((void)(pointer))
#define __attribute__(list)
#else
#define ESCAPE(pointer) __asm__ volatile("" : : "r"(pointer) : "memory")
#endif

struct path {
    char steps[MAX_PATH_LENGTH + 2]; /* the letter of each function on the path */
    size_t padding;
    void *block;
};

typedef void step(struct path *path, int depth);
static step step_a, step_b, step_c, step_d, step_e, step_f, step_g;
static step *const steps[] = {step_a, step_b, step_c, step_d, step_e, step_f, step_g};

#define STEP(name, local)                                                                          \
    __attribute__((noinline)) static void step_##name(struct path *path, int depth)                \
    {                                                                                              \
        local;                                                                                     \
        ESCAPE(bytes);                                                                             \
        steps[path->steps[depth + 1] - 'a'](path, depth + 1);                                      \
        ESCAPE(bytes + #name[0]);                                                                  \
    }

STEP(a, char bytes[16])
STEP(b, char bytes[16])
STEP(c, char bytes[112])
STEP(d, char bytes[5000])
STEP(e, char *bytes = alloca(path->padding))
STEP(f, char bytes[64] __attribute__((aligned(64))); ESCAPE(alloca(path->padding)))

__attribute__((noinline)) static void step_g(struct path *path, int depth)
{
    path->block = malloc((size_t)depth + 1);
}

static struct path paths[2][BLOCKS];
static char report[65536];

static void *allocate_along_paths(void *argument)
{
    struct path *thread_paths = argument;
    unsigned seed = 0;

    for (struct path *path = thread_paths; path < thread_paths + BLOCKS; path++) {
        int length;

        if (path == thread_paths || path == thread_paths + BLOCKS / 2)
            seed = 1 + (thread_paths != paths[0]);
        length = rand_r(&seed) % (rand_r(&seed) % 2 ? 4 : MAX_PATH_LENGTH);
        for (int i = 0; i < length; i++)
            path->steps[i] = (char)('a' + rand_r(&seed) % 6);
        path->steps[length] = 'g';
        path->padding = 16 * (1 + (size_t)rand_r(&seed) % 12);
        steps[path->steps[0] - 'a'](path, 0);
    }
    return NULL;
}

static void capture_output(const char *text, size_t length, void *unused)
{
    (void)unused;
    strncat(report, text, length);
}

static int stack_matches_path(const struct path *path)
{
    int length = (int)strlen(path->steps);
    const char *match = report;
    int found_count = 0;

    report[0] = '\0';
    dbgmalloc_describe(path->block);
    for (; (match = strstr(match, " step_")) != NULL; match++)
        if (found_count == length || match[6] != path->steps[length - ++found_count])
            return 0;
    return length < STACK_DEPTH_LIMIT
               ? found_count == length && strstr(report, "from allocate_along_paths")
               : found_count == STACK_DEPTH_LIMIT;
}

int main(void)
{
    pthread_t other;

    pthread_create(&other, NULL, allocate_along_paths, paths[1]);
    allocate_along_paths(paths[0]);
    pthread_join(other, NULL);
    dbgmalloc_set_output(capture_output, NULL);
    for (int i = 0; i < 2 * BLOCKS; i++) {
        const struct path *path = &paths[i % 2][i / 2];

        if (!stack_matches_path(path)) {
            printf("path %s gave\n%s", path->steps, report);
            return 1;
        }
    }
    return 0;
}
