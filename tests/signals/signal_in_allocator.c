/*
 * Each SIGUSR1 that is sent to a continuously allocating thread prints exactly one line.
 *
 * @options quarantine=256k
 * @options[tsan] leaks=off
 * @options[!native] leaks=off
 */
#define _GNU_SOURCE 1
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

enum {
    SIGNAL_COUNT = 300
};

static sem_t line_printed;
static sem_t done;

static void count_lines(const char *text, size_t length, void *context)
{
    (void)context;
    for (size_t i = 0; i < length; i++)
        if (text[i] == '\n')
            sem_post(&line_printed);
}

static void *churn(void *unused)
{
    for (size_t i = 0; sem_trywait(&done) != 0; i++)
        free(realloc(malloc(i % 500), i % 7 ? 100 : 70000));
    return unused;
}

int main(void)
{
    pthread_t thread;

    sem_init(&done, 0, 0);
    sem_init(&line_printed, 0, 0);
    dbgmalloc_set_output(count_lines, NULL);
    pthread_create(&thread, NULL, churn, NULL);
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        pthread_kill(thread, SIGUSR1);
        sem_wait(&line_printed);
    }
    sem_post(&done);
    pthread_join(thread, NULL);
    dbgmalloc_set_output(NULL, NULL);
    REQUIRE(sem_trywait(&line_printed) != 0);
    return 0;
}
