/* Three common heap faults, for `make demo`. */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"

static char *copy_name(const char *name)
{
    size_t length = strlen(name);
    char *copy = malloc(length); /* one byte too few for the terminator */

    memcpy(copy, name, length);
    copy[length] = '\0';
    return copy;
}

static void make_rows(int count)
{
    while (count-- > 0) {
        char *row = malloc(32); /* never freed */

        row[0] = '\0';
    }
}

int main(void)
{
    char *name = copy_name("Hyacinthus");

    make_rows(10);
    free(name);
    free(name); /* freed twice */
    return 0;
}
