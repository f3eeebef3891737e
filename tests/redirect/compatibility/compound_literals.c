/* The commas in a compound literal do not split arguments, and the literal lives through the
   call. */
#define _POSIX_C_SOURCE 200809L
#include <stdlib.h>
#include <string.h>

#include "../report_capture.h"

struct pair {
    int first, second;
};

static char *fill_text(char *text)
{
    text[0] = 'x';
    return text;
}

int main(void)
{
    struct pair *pair = malloc(sizeof *pair);
    char *text = __extension__ strdup((char[]){'a', 'b', 0});

    __extension__ memcpy(pair, &(struct pair){3, 4}, sizeof *pair);
    REQUIRE(pair->second == 4 && text[1] == 'b');
    REQUIRE_CHECKED_BLOCK(text);
    free(pair);
    free(text);
    text = __extension__ strdup(fill_text((char[4]){0}));
    REQUIRE_ALLOCATED_ABOVE(text);
    REQUIRE(text[0] == 'x');
    free(text);
    return 0;
}
