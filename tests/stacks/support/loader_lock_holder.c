/* While a thread holds the dynamic loader's lock forever, a child and its parent each leak a block
   in the library argv[1], free a block of libc, get a report, and exit with a live block. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"

#define TIMEOUT_SECONDS 50

/* tcc cannot parse glibc's <link.h>. */
int dl_iterate_phdr(int (*visit)(void *module, size_t size, void *context), void *context);

static sem_t lock_is_held;
static void *volatile live_block;

static int block_forever(void *module, size_t size, void *context)
{
    (void)module;
    (void)size;
    (void)context;
    sem_post(&lock_is_held);
    for (;;)
        pause();
}

static void *hold_loader_lock(void *unused)
{
    dl_iterate_phdr(block_forever, NULL);
    return unused;
}

int main(int argc, char **argv)
{
    void *(**entry)(size_t) = dlsym(dlopen(argv[argc - 1], RTLD_NOW), "plugin_entry");
    void *(*allocate_in_libc)(size_t) = (void *(*)(size_t))dlsym(RTLD_DEFAULT, "malloc");
    unsigned long mark;
    pthread_t thread;
    int status = 0;
    void *block;

    sem_init(&lock_is_held, 0, 0);
    pthread_create(&thread, NULL, hold_loader_lock, NULL);
    sem_wait(&lock_is_held);
    if (fork() != 0)
        wait(&status);
    alarm(TIMEOUT_SECONDS);
    for (int call = 0; call < 3; call++)
        free((*entry)(1));
    free(allocate_in_libc(1));
    free(allocate_in_libc(1 << 20));
    mark = dbgmalloc_mark();
    block = (*entry)(1);
    status |= dbgmalloc_leaks_since(mark) != 1;
    free(block);
    live_block = malloc(1);
    return status != 0;
}
