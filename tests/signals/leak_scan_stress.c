/*
 * The leak scan of the validation signal reports nothing in a correct program, wherever the signal
 * arrives, and no system call of another thread fails. In case 1, each lost block is reported once.
 * SIGNAL_COUNT in the environment makes the run longer.
 *
 * @flags -O2
 * @needs gnu native !tsan
 * @options quarantine=256k
 * @case 1
 */
#define _GNU_SOURCE 1
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static atomic_int is_stopping, answer_count, reported_count, lost_count, incomplete_count;
static _Atomic(void *) *ignored_slot;

static void count_reports(const char *text, size_t length, void *context)
{
    const char *total = strstr(text, " bytes in ");
    int is_finding = strstr(text, "[dbgmalloc:") != NULL;

    (void)context;
    if (is_finding && (!FAULTY || !strstr(text, "lose_block"))) {
        (void)!write(STDERR_FILENO, text, length);
        _exit(1);
    }
    if (strstr(text, "cannot scan"))
        incomplete_count++;
    else if (!is_finding)
        answer_count++;
    else
        reported_count += (int)strtol(total + strlen(" bytes in "), NULL, 10);
}

/* Most of the time, the only pointer to a block is in a register or in a call in progress. */
static void *run_allocations(void *unused)
{
    for (size_t size = 1; !is_stopping; size = size % 300 + 1) {
        char *block = realloc(calloc(1, size), size + 8);

        for (int i = 0; i < 100; i++)
            __asm__ __volatile__("" : "+r"(block));
        free(atomic_exchange(ignored_slot, strdup(block)));
        free(block);
    }
    return unused;
}

static void *replace_block(void *block)
{
    free(block);
    return malloc(24);
}

/* A block is reachable only as the argument of a new thread, or as the result of an exited one. */
static void *run_threads(void *block)
{
    while (!is_stopping) {
        pthread_t thread;

        REQUIRE(pthread_create(&thread, NULL, replace_block, block) == 0);
        usleep(300);
        REQUIRE(pthread_join(thread, &block) == 0);
    }
    return block;
}

/* The signal arrives in libc's own malloc and stdio. */
static void *run_libc_calls(void *unused)
{
    while (!is_stopping) {
        char *text = NULL;
        size_t length;
        FILE *stream = open_memstream(&text, &length);

        REQUIRE(stream && fprintf(stream, "%5000d", 1) > 0 && fclose(stream) == 0);
        free(text);
    }
    return unused;
}

static void *run_waits(void *unused)
{
    void *block = malloc(16);

    while (!is_stopping)
        REQUIRE(poll(NULL, 0, 2) == 0);
    free(block);
    return unused;
}

__attribute__((noinline)) static void lose_block(void)
{
    void *block = malloc(40);

    __asm__ __volatile__("" : : "r"(block));
    lost_count++;
}

int main(void)
{
    static void *(*const functions[])(void *) = {run_waits, run_allocations, run_allocations,
                                                 run_threads, run_libc_calls};
    enum {
        THREAD_COUNT = sizeof functions / sizeof *functions
    };
    const char *count_text = getenv("SIGNAL_COUNT");
    int signal_count = count_text ? (int)strtol(count_text, NULL, 10) : 30;
    pthread_t threads[THREAD_COUNT];

    dbgmalloc_set_output(count_reports, NULL);
    ignored_slot = calloc(1, sizeof *ignored_slot);
    dbgmalloc_ignore(ignored_slot);
    for (int i = 0; i < THREAD_COUNT; i++)
        REQUIRE(pthread_create(&threads[i], NULL, functions[i], NULL) == 0);
    for (int i = 0; i < signal_count; i++) {
        if (FAULTY)
            lose_block();
        pthread_kill(threads[1 + i % (THREAD_COUNT - 1)], SIGUSR1);
        while (answer_count <= i)
            usleep(500);
    }
    is_stopping = 1;
    for (int i = 0; i < THREAD_COUNT; i++) {
        void *block;

        pthread_join(threads[i], &block);
        free(block);
    }
    REQUIRE(incomplete_count <= signal_count / 4);
    REQUIRE(reported_count <= lost_count && reported_count >= lost_count - lost_count / 4);
    return dbgmalloc_configure("leaks=off");
}
