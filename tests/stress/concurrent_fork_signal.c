/*
 * Concurrent thread creation, forks, SIGUSR1 signals and heap validations, followed by exit(),
 * cause no deadlock and no finding. $STRESS_MILLISECONDS sets the duration.
 *
 * @options quarantine=256k
 * @options[tsan] leaks=off
 * @flags[tsan] -DUNDER_TSAN
 * @before[tsan] export TSAN_OPTIONS=report_thread_leaks=0
 * @case 0
 * @expect dbgmalloc: heap ok*
 * @reject *ThreadSanitizer*
 * @case 1
 * @options check_every=500 stack=0
 * @expect dbgmalloc: heap ok*
 * @reject *ThreadSanitizer*
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    SLOT_COUNT = 32
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *slots[SLOT_COUNT];

static void churn(unsigned rounds)
{
    for (unsigned i = 0; i < rounds; i++) {
        size_t size = i % 97 ? i * 7 % 600 + 1 : 70000 + i;
        void *new_block = realloc(memset(malloc(size), 1, size), size + 1);
        void *old_block;

        pthread_mutex_lock(&lock);
        old_block = slots[i % SLOT_COUNT];
        slots[i % SLOT_COUNT] = new_block;
        pthread_mutex_unlock(&lock);
        free(old_block);
    }
}

static void *churn_once(void *unused)
{
    churn(100);
    return unused;
}

static void *churn_forever(void *unused)
{
    for (;;)
        churn(1000);
    return unused;
}

static void *start_threads(void *unused)
{
    for (pthread_t thread; pthread_create(&thread, NULL, churn_once, NULL) == 0;)
        pthread_join(thread, NULL);
    return unused;
}

static void *start_children(void *unused)
{
    for (;;) {
        pid_t child = fork();
        int status;

        if (child == 0) {
            free(realloc(malloc(10), 100000));
            _exit(dbgmalloc_check());
        }
#ifdef UNDER_TSAN
        /* TSan checks nothing in the child, and the child may inherit one of TSan's locks in the
           locked state. */
        REQUIRE(child > 0 && kill(child, SIGKILL) == 0 && waitpid(child, &status, 0) == child);
#else
        REQUIRE(waitpid(child, &status, 0) == child && status == 0);
#endif
    }
    return unused;
}

static void *validate_forever(void *unused)
{
    for (struct dbgmalloc_statistics statistics;; usleep(1000)) {
        REQUIRE(dbgmalloc_check() == 0 && dbgmalloc_check_some(10) == 0);
        dbgmalloc_get_statistics(&statistics);
        REQUIRE(statistics.live_blocks <= SLOT_COUNT + 10);
    }
    return unused;
}

static long get_milliseconds(void)
{
    static time_t start;
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    start = start ? start : now.tv_sec;
    return (now.tv_sec - start) * 1000 + now.tv_nsec / 1000000;
}

int main(void)
{
    static void *(*const thread_functions[])(void *) = {churn_forever, churn_forever, start_threads,
                                                        start_children, validate_forever};
    const char *duration = getenv("STRESS_MILLISECONDS");
    long deadline = get_milliseconds() + (duration ? strtol(duration, NULL, 10) : 500);
    pthread_t threads[5];

    for (int i = 0; i < 5; i++)
        REQUIRE(pthread_create(&threads[i], NULL, thread_functions[i], NULL) == 0);
    for (int i = 0; i < 20 || get_milliseconds() < deadline; i++) {
        pthread_kill(threads[i % 5], SIGUSR1);
        kill(getpid(), SIGUSR1);
        usleep(500);
    }
    exit(0);
}
