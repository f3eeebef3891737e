/*
 * A correct program whose system calls are the library's, between markers that a trace shows. A
 * marker is a call of access() with the name of the next phase. The argument selects what is live at
 * exit: "none", "global" or "mapped", and a second argument starts threads.
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "dbgmalloc.h"

#define MARK_PHASE(name) ((void)!access("phase:" name, F_OK))

static void *volatile global_root;
static volatile int keeps_spinning = 1;
static sem_t ready;

/* Runs before the library's constructor. */
static void mark_start(void)
{
    MARK_PHASE("start");
}

__attribute__((section(".preinit_array"), used)) static void (*const start_hook)(void) = mark_start;

static void allocate_and_free(void)
{
    for (size_t size = 1; size < 100000000; size *= 3)
        free(realloc(malloc(size), 2 * size));
}

static void *run_thread(void *should_spin)
{
    free(malloc(1));
    sem_post(&ready);
    while (should_spin && keeps_spinning)
        continue;
    pause();
    return NULL;
}

int main(int argc, char **argv)
{
    void **mapped_root;
    pthread_t thread;

    MARK_PHASE("program");
    mapped_root =
        mmap(NULL, sizeof(void *), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (argc < 2 || mapped_root == MAP_FAILED)
        return 2;
    sem_init(&ready, 0, 0);
    for (int index = 0; argc > 2 && index < 2; index++)
        if (pthread_create(&thread, NULL, run_thread, index ? &ready : NULL) || sem_wait(&ready))
            return 2;
    usleep(argc > 2 ? 50000 : 0);
    MARK_PHASE("allocation");
    allocate_and_free();
    if (strcmp(argv[1], "none") != 0)
        global_root = calloc(100000, 1);
    if (strcmp(argv[1], "mapped") == 0)
        for (int index = 0; index < 10; index++)
            mapped_root[index] = malloc(1);
    MARK_PHASE("exit");
    return 0;
}
