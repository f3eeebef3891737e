/*
 * Checked libc calls see the bounds of variables, even where the compiler cannot.
 *
 * @needs access posix
 * @flags $ACCESS_FLAGS
 * @case 1
 * @expect *: error: memset writes 1 byte just past the end of the 5000-byte global variable 'table', *, of 5001 bytes in all [dbgmalloc:global-buffer-overflow]
 * @case 2
 * @expect *: error: strlen reads a string just past the end of the 5000-byte global variable 'table', *, for lack of a terminator [dbgmalloc:global-buffer-overflow]
 * @case 3
 * @needs shadow
 * @expect *: error: strcpy writes 1 byte just past the end of the 6-byte local variable 'name' of main, *, of 7 bytes in all [dbgmalloc:stack-buffer-overflow]
 * @case 4
 * @needs shadow
 * @expect *: error: snprintf writes 2 bytes just past the end of the 6-byte local variable 'name' of main, * [dbgmalloc:stack-buffer-overflow]
 * @case 5
 * @needs shadow
 * @expect *: error: strlen reads a string just past the end of the 3000-byte local variable 'line' of main, * [dbgmalloc:stack-buffer-overflow]
 * @case 6
 * @needs shadow
 * @expect *: error: strlen reads a string at offset 0 of the 8-byte local variable 'text' of get_dangling_text, *, after its function returned [dbgmalloc:stack-use-after-return]
 */
#include <stdio.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char table[5000];

static __attribute__((noinline)) char *get_dangling_text(void)
{
    char text[8] = "text";

    return fault_opaque(text);
}

int main(void)
{
    char name[6];
    char line[3000];

    memset(fault_opaque(table), 'x', sizeof table - 1 + (FAULTY == 2) + 2 * (FAULTY == 1));
    REQUIRE(strlen(fault_opaque(table)) == sizeof table - 1);
    strcpy(fault_opaque(name), fault_opaque(FAULTY == 3 ? "sixsix" : "short"));
    snprintf(fault_opaque(name), 100, "%d", FAULTY == 4 ? 1234567 : 12345);
    memset(line, 'x', sizeof line);
    line[sizeof line - 1] = FAULTY == 5 ? 'x' : '\0';
    REQUIRE(strlen(fault_opaque(line)) == sizeof line - 1);
    REQUIRE(strlen(FAULTY == 6 ? get_dangling_text() : name) == 5);
    return 0;
}
