/*
 * Each allocation stack has its own budget for weak matches, however many stacks there are.
 *
 * @needs posix
 * @expect {output}: warning: fwrite reads 4 uninitialised bytes, at offsets 4 to 7 of a 12-byte block [dbgmalloc:uninit]
 */
#include <stdio.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define BUDGET_SIZE 4096

/* Exhausts the budget of each of 2^depth allocation stacks. */
static void write_pages(FILE *output, int depth)
{
    if (depth == 0) {
        unsigned char *page = calloc(1, BUDGET_SIZE);

        page[0] = 0xff;
        fwrite(page, 1, BUDGET_SIZE, output);
        free(page);
        return;
    }
    write_pages(output, depth - 1);
    write_pages(output, depth - 1);
}

int main(void)
{
    FILE *output = fopen("/dev/null", "w");
    int *members;

    write_pages(output, 11);
    members = malloc(3 * sizeof *members);
    members[0] = members[2] = 1;
    if (!FAULTY)
        members[1] = 1;
    fwrite(members, sizeof *members, 3, output); /* @at output */
    free(members);
    fclose(output);
    return 0;
}
