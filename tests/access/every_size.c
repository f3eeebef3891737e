/*
 * An access is reported if and only if it includes an out-of-bounds byte, for each block size,
 * access width and offset near the block's ends, aligned or not. Each invalid access runs in a
 * child process.
 *
 * @needs access x86_64
 * @flags $ACCESS_FLAGS
 * @options stack=0
 * @case 1
 * @options uninit=reads,stack=0
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define EXIT_REPORTED 42

static void exit_on_report(const char *text, size_t length, void *context)
{
    (void)text;
    (void)length;
    (void)context;
    _exit(EXIT_REPORTED);
}

static void store(char *address, long width)
{
    if (width == 1)
        *(volatile uint8_t *)address = 1;
    else if (width == 2)
        *(volatile uint16_t *)address = 1;
    else if (width == 4)
        *(volatile uint32_t *)address = 1;
    else
        *(volatile uint64_t *)address = 1;
}

static int is_reported(char *address, long width)
{
    int status;

    if (fork() == 0) {
        dbgmalloc_set_output(exit_on_report, NULL);
        store(address, width);
        _exit(0);
    }
    wait(&status);
    return WIFEXITED(status) && WEXITSTATUS(status) == EXIT_REPORTED;
}

int main(void)
{
    for (long size = 15; size <= 18; size++) {
        char *block = malloc(size);

        for (long width = 1; width <= 8; width *= 2) {
            REQUIRE(is_reported(block + size - width + 1, width));
            for (long offset = 0; offset + width <= size; offset++)
                store(block + offset, width);
            REQUIRE(is_reported(block + size - width + 1, width));
            REQUIRE(is_reported(block - 1, width));
        }
        free(block);
    }
    return 0;
}
