/* Completes a word with readline, which frees the strings that the generator returns. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <readline/readline.h>

#include "dbgmalloc.h"

static char *generate_match(const char *prefix, int state)
{
    (void)prefix;
    return state ? NULL : strdup("hello"); /* @at match */
}

int main(void)
{
    char *prompt = strdup("> ");
    char *line;

    rl_completion_entry_function = generate_match;
    line = readline(prompt);
    printf("line [%s]\n", line);
    free(line);
    free(prompt);
    return 0;
}
