/*
 * A call that the optimiser replaces with another libc function is still checked.
 *
 * @flags -O2
 * @case 1
 * @expect {printf}: error: * reads a string at offset 0 of a freed 4-byte block [dbgmalloc:use-after-free]
 * @case 2
 * @expect {sprintf}: error: * writes 1 byte just past the end of a 4-byte block* [dbgmalloc:heap-overflow]
 * @case 3
 * @expect {getline}: warning: 120 bytes in 1 block leaked [dbgmalloc:leak]
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void read_line(FILE *file)
{
    char *line = NULL;
    size_t size = 0;

    REQUIRE(getline(&line, &size, file) == 4); /* @at getline */
    if (FAULTY != 3)
        free(line);
    line = NULL;
    fault_opaque(&line);
}

int main(void)
{
    FILE *file = tmpfile();
    char *text = malloc(4);

    sprintf(text, "%s", (char *)fault_opaque(FAULTY == 2 ? "four" : "one")); /* @at sprintf */
    fprintf(file, "%s\n", text);
    free(fault_opaque(text));
    if (FAULTY == 1)
        printf("%s\n", text); /* @at printf */
    rewind(file);
    read_line(file);
    return fclose(file);
}
