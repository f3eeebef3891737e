/* A faulty Cortex-M3 program. newlib's semihosting library supplies start-up code and output. */
#include <stdlib.h>
#include <unistd.h>

#include "dbgmalloc.h"

void start_program(void) __asm__("_start");

static char heap[8192];

/* The initial stack pointer and the reset handler. */
__attribute__((section(".vectors"))) const struct {
    unsigned long stack_top;
    void (*reset)(void);
} vector_table = {0x20010000, start_program};

static void write_report(const char *text, size_t length)
{
    write(STDOUT_FILENO, text, length);
}

static void stop_program(void)
{
    _exit(1);
}

const struct dbgmalloc_board dbgmalloc_board = {.region_start = heap,
                                                .region_end = heap + sizeof heap,
                                                .write = write_report,
                                                .stop = stop_program};

int main(void)
{
    char *text = calloc(10, 1);

    return text[10];
}
