/* Times the code paths that workloads.c does not cover. Usage: paths NAME SIZE. Prints seconds. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "dbgmalloc.h"

static double start_time;
static void *volatile sink;

static double get_seconds(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void *require_block(void *block)
{
    if (!block)
        abort();
    return block;
}

static void calloc_huge_block(size_t megabytes)
{
    char *block = require_block(calloc(megabytes, 1 << 20));

    block[megabytes << 19] = 1;
    free(block);
}

static void grow_by_bytes(size_t megabytes)
{
    char *block = nullptr;

    for (size_t size = 1; size <= megabytes << 20; size++) {
        block = require_block(realloc(block, size));
        block[size - 1] = 1;
    }
    free(block);
}

/* Builds a reachable list of `length` blocks, and then restarts the timer. */
static void build_list(size_t length)
{
    while (length--) {
        void **link = require_block(calloc(4, sizeof *link));

        *link = sink;
        sink = link;
    }
    start_time = get_seconds();
}

static void validate_heap(size_t block_count)
{
    build_list(block_count);
    dbgmalloc_check();
}

static void scan_for_leaks(size_t block_count)
{
    build_list(block_count);
    dbgmalloc_report_leaks();
}

/* Leaks a block. Each bit of `path` selects one of two call sites, so each value has a distinct
   stack. */
[[gnu::noinline]] static void leak_with_call_path(size_t path)
{
    if (path <= 1) {
        sink = require_block(malloc(8));
    } else if (path % 2) {
        leak_with_call_path(path / 2);
        sink = &start_time;
    } else {
        leak_with_call_path(path / 2);
        sink = nullptr;
    }
}

static void symbolise_leaks(size_t leak_count)
{
    dbgmalloc_configure("max_findings=off");
    while (leak_count)
        leak_with_call_path(leak_count--);
    start_time = get_seconds();
    dbgmalloc_report_leaks();
}

static void churn_guarded_blocks(size_t pair_count)
{
    dbgmalloc_configure("guard=after");
    while (pair_count--)
        free(require_block(malloc(40)));
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(size_t size);
    } paths[] = {{"calloc", calloc_huge_block},  {"grow", grow_by_bytes},
                 {"validate", validate_heap},    {"scan", scan_for_leaks},
                 {"symbolise", symbolise_leaks}, {"guard", churn_guarded_blocks}};

    for (size_t i = 0; argc == 3 && i < sizeof paths / sizeof *paths; i++) {
        if (strcmp(argv[1], paths[i].name) == 0) {
            start_time = get_seconds();
            paths[i].run(strtoul(argv[2], nullptr, 10));
            printf("%f\n", get_seconds() - start_time);
            return dbgmalloc_configure("leaks=off");
        }
    }
    (void)fputs("usage: paths NAME SIZE\n", stderr);
    return 2;
}
