/*
 * The bare-metal implementation of fault.h. The command line is the case number, then any options.
 */
#include "dbgmalloc.h"
#include "../../harness/fault.h"
#include "board.h"

#include <stdlib.h>
#include <string.h>

int main(void);

static char heap[32 << 10];
static int case_number;

/* A test of the port itself overrides this weak definition. */
__attribute__((weak))
const struct dbgmalloc_board dbgmalloc_board = {BOARD_REGION(heap), BOARD_HOOKS};

int fault_case(void)
{
    return case_number;
}

void fault_print(const char *text)
{
    machine_print(text);
}

void fault_quit(int status)
{
    machine_exit(status);
}

/* Firmware never exits, so this function makes the checks that a hosted program gets at exit. */
int machine_run(void)
{
    static char line[200];
    char *options;
    int status;

    machine_get_command_line(line, sizeof line);
    case_number = (int)strtol(line, &options, 10);
    REQUIRE(dbgmalloc_configure(options) == 0);
    status = main();
    dbgmalloc_check();
    if (!strstr(options, "leaks=off"))
        dbgmalloc_report_leaks();
    return status;
}
