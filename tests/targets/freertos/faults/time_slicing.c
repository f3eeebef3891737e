/*
 * Two time-sliced tasks allocate the same size from two lines, while a third scans for leaks. Every
 * block has its own line and task, and none is reported as lost.
 *
 * @portable
 */
#include <stdlib.h>
#include <string.h>

#include "../support.h"

enum {
    BATCH_SIZE = 16,
    SCAN_COUNT = 10,
    MIN_BLOCK_COUNT = 1000
};

#define SYSTICK_RELOAD (*(volatile unsigned *)0xe000e014)

static char report[600];
static size_t report_length;
static volatile int block_count;

static void append_output(const char *text, size_t length, void *context)
{
    while (length-- && report_length < sizeof report - 1)
        report[report_length++] = *text++;
    report[report_length] = '\0';
}

static void check_and_free_blocks(void **blocks, const char *expected_note)
{
    for (int i = 0; i < BATCH_SIZE; i++) {
        vTaskSuspendAll();
        report_length = 0;
        dbgmalloc_describe(blocks[i]);
        fault_require(strstr(report, expected_note) != NULL, report);
        block_count++;
        xTaskResumeAll();
        free(blocks[i]);
    }
}

static void run_first(void *unused)
{
    for (;;) {
        void *blocks[BATCH_SIZE];

        for (int i = 0; i < BATCH_SIZE; i++)
#line 1000
            blocks[i] = malloc(32);
        check_and_free_blocks(blocks, ":1000: note: allocated here, in task first");
    }
}

static void run_second(void *unused)
{
    for (;;) {
        void *blocks[BATCH_SIZE];

        for (int i = 0; i < BATCH_SIZE; i++)
#line 2000
            blocks[i] = malloc(32);
        check_and_free_blocks(blocks, ":2000: note: allocated here, in task second");
    }
}

int main(void)
{
    SYSTICK_RELOAD = 97; /* a task switch for every 4,000 instructions */
    dbgmalloc_set_output(append_output, NULL);
    xTaskCreate(run_first, "first", TASK_STACK_WORD_COUNT, NULL, TASK_PRIORITY, NULL);
    xTaskCreate(run_second, "second", TASK_STACK_WORD_COUNT, NULL, TASK_PRIORITY, NULL);
    for (int scan = 1; scan <= SCAN_COUNT; scan++) {
        while (block_count < scan * MIN_BLOCK_COUNT / SCAN_COUNT)
            vTaskDelay(7);
        fault_require(dbgmalloc_report_leaks() == 0, report);
    }
    return 0;
}
