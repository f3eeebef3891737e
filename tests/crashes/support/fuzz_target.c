/* A libFuzzer target. The first byte of an input selects a fault. */
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>

#include "../../libc/libc_allocator.h"
#include "dbgmalloc.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Allocates before libFuzzer installs its signal handlers. */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    free(malloc(1));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char **volatile block = calloc(1, sizeof *block);
    int fault = size ? data[0] : 0;

    if (fault == 'l')
        libc_free(block);
    free(block);
    if (fault == 'a')
        abort();
    if (fault == 'd')
        free(block);
    if (fault == 'p')
        return **block;
    if (fault == 't')
        __builtin_trap();
    if (fault == 'u')
        raise(SIGUSR1);
    return 0;
}
