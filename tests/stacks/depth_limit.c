/*
 * A recorded stack has the correct frames, up to the current `stack` option. That also holds when
 * the frame-pointer chain ends just before the depth limit, and two calls differ only beyond that
 * end.
 *
 * @flags -O2 -fno-omit-frame-pointer -fno-optimize-sibling-calls
 * @needs gcc x86_64
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"
#include "frames.h"

static char report[8192];
static void *block;

NOINLINE static void recurse(int frame_count)
{
    if (frame_count > 1)
        recurse(frame_count - 1);
    else
        block = malloc(10);
}

NOINLINE NO_FRAME_POINTER static void clear_frame_pointer(int frame_count)
{
    __asm__ volatile("xor %%ebp, %%ebp" : : : "rbp");
    recurse(frame_count);
}

NOINLINE static void from_left(int frame_count)
{
    clear_frame_pointer(frame_count);
}

NOINLINE static void from_right(int frame_count)
{
    clear_frame_pointer(frame_count);
}

static void capture_output(const char *text, size_t length, void *unused)
{
    (void)unused;
    strncat(report, text, length);
}

static int count_occurrences(const char *name)
{
    int count = 0;

    for (const char *match = report; (match = strstr(match, name)) != NULL; match++)
        count++;
    return count;
}

static void require_stack(int limit, int frame_count, int use_right)
{
    (use_right ? from_right : from_left)(frame_count);
    report[0] = '\0';
    dbgmalloc_describe(block);
    free(block);
    REQUIRE(count_occurrences(" recurse") == (frame_count < limit ? frame_count : limit));
    REQUIRE(count_occurrences(" from_left") == (!use_right && frame_count + 2 <= limit));
    REQUIRE(count_occurrences(" from_right") == (use_right && frame_count + 2 <= limit));
}

int main(void)
{
    static const int limits[] = {16, 3, 20, 16};
    char option[20];

    dbgmalloc_set_output(capture_output, NULL);
    for (int frame_count = 22; frame_count > 0; frame_count--) {
        for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
            sprintf(option, "stack=%d", limits[i]);
            dbgmalloc_configure(option);
            for (int call = 0; call < 4; call++)
                require_stack(limits[i], frame_count, call % 2);
        }
    }
    return 0;
}
