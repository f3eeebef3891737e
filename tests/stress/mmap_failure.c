/*
 * Each of the library's mmap, mprotect and sbrk calls fails in turn: only that call in case 1, and
 * also all later calls in case 2. The caller gets NULL or a valid block, the heap stays consistent,
 * and reports are still printed. The program executes itself once for each call.
 *
 * @needs gnu native
 * @flags -Wl,--wrap=mmap,--wrap=mprotect,--wrap=sbrk
 * @options on_error=continue quarantine=1M
 * @timeout 200
 * @case 1
 * @case 2
 */
#define _GNU_SOURCE 1
#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#include "output_capture.h"

enum {
    BLOCK_COUNT = 30000,
    EXIT_NO_FAILURE_INJECTED = 10,
    EXIT_FAILURE_INJECTED
};

static long request_count;
static int failure_injected;

static int should_fail(void)
{
    const char *text = getenv("FAILING_REQUEST");
    long first_failing = text ? strtol(text, NULL, 10) : 0;

    request_count++;
    if (!first_failing || request_count < first_failing ||
        (request_count > first_failing && FAULTY == 1))
        return 0;
    errno = ENOMEM;
    return failure_injected = 1;
}

void *__real_mmap(void *start, size_t size, int protection, int flags, int file, off_t offset);
int __real_mprotect(void *start, size_t size, int protection);
void *__real_sbrk(intptr_t size);

void *__wrap_mmap(void *start, size_t size, int protection, int flags, int file, off_t offset)
{
    if (file < 0 && should_fail())
        return MAP_FAILED;
    return __real_mmap(start, size, protection, flags, file, offset);
}

int __wrap_mprotect(void *start, size_t size, int protection)
{
    return should_fail() ? -1 : __real_mprotect(start, size, protection);
}

void *__wrap_sbrk(intptr_t size)
{
    return size > 0 && should_fail() ? MAP_FAILED : __real_sbrk(size);
}

static size_t *blocks[BLOCK_COUNT];

static void resize_block(size_t index, size_t size)
{
    size_t *block;

    errno = 0;
    block = realloc(blocks[index], size);
    REQUIRE(block ? errno == 0 : failure_injected && errno == ENOMEM);
    if (block && !blocks[index])
        *block = index;
    if (block)
        blocks[index] = block;
    REQUIRE(!blocks[index] || *blocks[index] == index);
}

static void *use_heap(void *unused)
{
    for (size_t i = 0; i < BLOCK_COUNT; i++)
        resize_block(i, sizeof i + i % 50);
    for (size_t i = 0; i < 20; i++)
        resize_block(i, sizeof i << i);
    return unused;
}

static void *allocate_chunk(void *pool, size_t size)
{
    static size_t used;

    used += size;
    return (char *)pool + used - size;
}

static void use_pool(void)
{
    static const struct dbgmalloc_pool_type type = {allocate_chunk, NULL, 8, 0, 0};
    static char arena[BLOCK_COUNT];

    for (int i = 0; i < BLOCK_COUNT / 24; i++)
        REQUIRE(dbgmalloc_pool_alloc(&type, arena, 8) || failure_injected);
    dbgmalloc_pool_destroy(arena);
}

static void require_reports(void)
{
    dbgmalloc_set_output(capture_append, NULL);
    REQUIRE(dbgmalloc_check() == 0 && capture.length == 0);
    if (!blocks[0])
        return;
    ((char *)blocks[0])[-1] = 0;
    REQUIRE(dbgmalloc_check() == 1 && capture_contains(":heap-underflow]", 0));
    capture_clear();
    REQUIRE(dbgmalloc_leaks_since(0) > 0 && capture.length > 0);
    dbgmalloc_report_leaks();
}

static int run_once(void)
{
    struct dbgmalloc_statistics statistics;
    pthread_t thread;

    resize_block(0, sizeof(size_t));
    if (pthread_create(&thread, NULL, use_heap, NULL) == 0)
        pthread_join(thread, NULL);
    use_pool();
    require_reports();
    for (size_t i = 0; i < BLOCK_COUNT; i++)
        free(blocks[i]);
    dbgmalloc_get_statistics(&statistics);
    REQUIRE(statistics.live_blocks == 0 && dbgmalloc_check() == 0);
    return failure_injected ? EXIT_FAILURE_INJECTED : EXIT_NO_FAILURE_INJECTED;
}

static int run_with_failing_request(char *program, int request)
{
    char number[16];
    int status;

    snprintf(number, sizeof number, "%d", request);
    if (fork() == 0) {
        setenv("FAILING_REQUEST", number, 1);
        _exit(execl(program, program, (char *)NULL));
    }
    wait(&status);
    if (!WIFEXITED(status) || WEXITSTATUS(status) / 2 != EXIT_NO_FAILURE_INJECTED / 2)
        printf("status %#x when request %d failed\n", status, request);
    return WEXITSTATUS(status);
}

int main(int argc, char **argv)
{
    int request = 1;

    (void)argc;
    if (getenv("FAILING_REQUEST"))
        _exit(run_once());
    for (; run_with_failing_request(argv[0], FAULTY ? request : 0) != EXIT_NO_FAILURE_INJECTED;
         request++)
        REQUIRE(request < 500);
    REQUIRE(!FAULTY || request > 5);
    return 0;
}
