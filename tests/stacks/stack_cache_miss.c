/*
 * Tests misses in the stack caches: the per-thread trace cache, the frame pointer chain and the
 * layout cache. After one call path has warmed them, a call that differs in any one or two frames,
 * or only in the `stack` option, must still get its own stack. The test is repeated in later
 * threads, which may reuse a cache.
 *
 * @flags -O1 -fno-omit-frame-pointer -fno-optimize-sibling-calls
 * @needs gnu cfi
 */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"
#include "frames.h"

#define FRAME_COUNT 15

static char report[8192];
static void *block;

typedef void step(unsigned path, int remaining);
static step go_left, go_right;
static step *const steps[] = {go_left, go_right};

NOINLINE static void allocate(void)
{
    block = malloc(10);
}

/* Each bit of `path` selects the function of one frame, starting with the outermost. */
#define STEP(name)                                                                                 \
    NOINLINE static void name(unsigned path, int remaining)                                        \
    {                                                                                              \
        if (remaining > 1)                                                                         \
            steps[path >> 1 & 1](path >> 1, remaining - 1);                                        \
        else                                                                                       \
            allocate();                                                                            \
        fault_opaque(#name);                                                                       \
    }
STEP(go_left)
STEP(go_right)

static void capture_output(const char *text, size_t length, void *unused)
{
    (void)unused;
    strncat(report, text, length);
}

static void require_stack(unsigned path, int expected_count)
{
    const char *match = report;
    int found_count = 0;

    report[0] = '\0';
    dbgmalloc_describe(block);
    for (; (match = strstr(match, " go_")) != NULL; match++)
        REQUIRE(++found_count <= expected_count &&
                match[4] == "lr"[path >> (FRAME_COUNT - found_count) & 1]);
    REQUIRE(found_count == expected_count);
}

/* Warms the caches with path 0. Then applies `option`, allocates through `path`, and requires
   `expected_count` step frames. */
static void warm_up_then_miss(unsigned path, const char *option, int expected_count)
{
    for (int remaining = 300; remaining >= 0; remaining--) {
        unsigned current_path = remaining ? 0 : path;

        if (!remaining)
            dbgmalloc_configure(option);
        steps[current_path & 1](current_path, FRAME_COUNT);
        if (remaining < 2)
            require_stack(current_path, remaining ? FRAME_COUNT : expected_count);
        free(block);
    }
    dbgmalloc_configure("stack=16");
}

static void *test_all_misses(void *unused)
{
    for (int i = 0; i < 10; i++)
        warm_up_then_miss(0, "stack=5", 4);
    for (int first_frame = 0; first_frame < FRAME_COUNT; first_frame++) {
        for (int second_frame = first_frame; second_frame < FRAME_COUNT; second_frame++)
            warm_up_then_miss(1U << first_frame | 1U << second_frame, "stack=16", FRAME_COUNT);
    }
    return unused;
}

int main(void)
{
    pthread_t thread;

    dbgmalloc_set_output(capture_output, NULL);
    for (int i = 0; i < 2; i++)
        REQUIRE(!pthread_create(&thread, NULL, test_all_misses, NULL) &&
                !pthread_join(thread, NULL));
    test_all_misses(NULL);
    return 0;
}
