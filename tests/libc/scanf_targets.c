/*
 * The scanf family checks its source, and each target that it has assigned.
 *
 * @needs calls
 * @case 1
 * @expect {words}: error: sscanf reads a string at offset 0 of a freed * [dbgmalloc:use-after-free]
 * @case 2
 * @expect {words}: error: sscanf writes 1 byte just past the end of a 5-byte block* [dbgmalloc:heap-overflow]
 * @case 3
 * @expect {words}: error: sscanf writes 4 bytes just past the end of a 4-byte block* [dbgmalloc:heap-overflow]
 * @case 4
 * @expect {positions}: error: fscanf writes 1 byte just past the end of a 1-byte block* [dbgmalloc:heap-overflow]
 */
#include "dbgmalloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../harness/fault.h"

int main(void)
{
    char *line = fault_opaque(strdup("7% a]%d hello 2.5"));
    char *word = fault_opaque(malloc(FAULTY == 2 ? 5 : 6));
    double *real = fault_opaque(malloc(FAULTY == 3 ? 4 : sizeof *real));
    short *number = fault_opaque(malloc(FAULTY == 4 ? 1 : sizeof *number));
    const char *positional_format = fault_opaque("%2$hd %1$c");
    FILE *stream = tmpfile();
    char set[8], letters[16];
    int offset;

    if (FAULTY == 1)
        free(line);
    REQUIRE(sscanf(line, "%*d%% %7[]a%d]%n %s %lf", set, &offset, word, real) == 3); /* @at words */
    REQUIRE(offset == 7 && strcmp(word, "hello") == 0 && *real == 2.5);

    /* A target that is not assigned is not accessed. */
    REQUIRE(sscanf("x", "%d", (int *)(word + 6)) == 0);

    REQUIRE(stream && fputs("12 z", stream) >= 0 && fseek(stream, 0, SEEK_SET) == 0);
    REQUIRE(fscanf(stream, positional_format, letters, number) == 2); /* @at positions */
    REQUIRE(*number == 12 && letters[0] == 'z' && fclose(stream) == 0);

    /* More targets than the wrapper forwards directly. */
#define FOUR_TARGETS(index)                                                                        \
    letters + (index), letters + (index) + 1, letters + (index) + 2, letters + (index) + 3
    REQUIRE(sscanf("0123456789abcdef", "%c%c%c%c%c%c%c%c%c%c%c%c%c%c%c%c", FOUR_TARGETS(0),
                   FOUR_TARGETS(4), FOUR_TARGETS(8), FOUR_TARGETS(12)) == 16);
    REQUIRE(memcmp(letters, "0123456789abcdef", 16) == 0);
    free(line);
    free(word);
    free(real);
    free(number);
    return 0;
}
