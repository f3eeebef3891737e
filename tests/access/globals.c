/*
 * An access next to a global, a static or a string literal is reported with the variable's name,
 * size and declaration.
 *
 * @needs access
 * @flags $ACCESS_FLAGS
 * @portable
 * @case 1
 * @expect[gcc] {write}: error: 4 bytes written just past the end of the 20-byte global variable 'counts', declared at {counts} [dbgmalloc:global-buffer-overflow]
 * @expect[clang] {write}: error: 4 bytes written just past the end of the 20-byte global variable 'counts', defined in *globals.c [dbgmalloc:global-buffer-overflow]
 * @case 2
 * @needs !ram_shadow
 * @expect {literal}: error: 1 byte read just past the end of the 3-byte string literal, defined in *globals.c [dbgmalloc:global-buffer-overflow]
 * @case 3
 * @expect {static}: error: 1 byte read 7 bytes past the end of the 13-byte global variable '*name', * [dbgmalloc:global-buffer-overflow]
 */
#include "dbgmalloc.h"
#include "../harness/fault.h"

int counts[5]; /* @at counts */

int main(void)
{
    static char name[13] = "name";
    const char *format = fault_opaque("%-");
    int index = 4 + (FAULTY == 1);
    char letter;

    counts[index] = 1; /* @at write */
    index = 2 + (FAULTY == 2);
    letter = format[index]; /* @at literal */
    REQUIRE(letter == 0);
    index = FAULTY == 3 ? 20 : 12;
    letter = name[index]; /* @at static */
    REQUIRE(letter == 0);
    return 0;
}
