/*
 * An out-of-bounds libc call is reported at its own line, before it corrupts memory.
 *
 * @portable
 * @case 1
 * @expect {strcpy}: error: strcpy writes 1 byte just past the end of a 5-byte block, of 6 bytes in all [dbgmalloc:heap-overflow]
 * @expect {allocation}: note: allocated*
 * @case 2
 * @expect {memcpy}: error: memcpy reads 3 bytes just past the end of a 5-byte block* [dbgmalloc:heap-overflow]
 * @case 3
 * @expect {memset}: error: memset writes 2 bytes * a 5-byte block* [dbgmalloc:heap-underflow]
 * @case 4
 * @expect {overlap}: error: memcpy source and destination overlap by 1 byte, at offset 1 of a 5-byte block [dbgmalloc:overlap]
 * @case 5
 * @expect {strlen}: error: strlen reads just past the end of a 5-byte block, whose string has no terminator [dbgmalloc:heap-overflow]
 * @case 6
 * @expect {strcmp}: error: strcmp reads a string at offset 0 of a freed 5-byte block [dbgmalloc:use-after-free]
 * @expect {free}: note: freed*
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    const char *text = FAULTY == 1 ? "hello" : "hell";
    char *name = malloc(5); /* @at allocation */
    char copy[8];

    strcpy(name, fault_opaque(text));             /* @at strcpy */
    memcpy(copy, name, FAULTY == 2 ? 8 : 5);      /* @at memcpy */
    memset(name - (FAULTY == 3 ? 2 : 0), 'x', 3); /* @at memset */
    memcpy(name + 1, name, FAULTY == 4 ? 2 : 1);  /* @at overlap */
    name[4] = FAULTY == 5 ? '!' : '\0';
    REQUIRE(strncmp(name, "xxxl!", 5) <= 0 && memchr(name, 'l', 100) == name + 3);
    REQUIRE(strlen(name) == 4);                     /* @at strlen */
    free(name);                                     /* @at free */
    return strcmp(FAULTY == 6 ? name : copy, text); /* @at strcmp */
}
