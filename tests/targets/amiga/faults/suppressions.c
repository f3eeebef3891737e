/*
 * A suppression file is read through dos.library.
 *
 * @portable
 * @expect dbgmalloc: no suppressions from *absent: cannot open the file
 * @expect {allocation}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 */
#include "amiga_fault.h"

int main(void)
{
    static char text[] = "leak:*suppressions.c\n";
    BPTR file = Open(NAME("present"), MODE_NEWFILE);

    REQUIRE(Write(file, text, sizeof text - 1) == sizeof text - 1);
    Close(file);
    dbgmalloc_configure(FAULTY ? "suppressions=absent" : "suppressions=present");
    return !malloc(10); /* @at allocation */
}
