/*
 * A call that overflows a variable or a member is reported, and leaves memory unchanged.
 *
 * @needs gnu posix
 * @options on_error=continue
 * @status 1
 * @expect {strcpy}: error: strcpy writes 11 bytes to a member that has room for 8 bytes [dbgmalloc:member-overflow]
 * @expect {memcpy}: error: memcpy writes 11 bytes to an object that has room for 8 bytes [dbgmalloc:stack-buffer-overflow]
 * @expect {sprintf}: error: sprintf writes 11 bytes to an object that has room for 8 bytes [dbgmalloc:global-buffer-overflow]
 */
#include <stdio.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char global[8];

int main(void)
{
    const char *text = fault_opaque(FAULTY ? "0123456789" : "0123456");
    struct {
        char name[8];
        int is_admin;
    } account = {"", 0};
    char local[8] = "";

    strcpy(account.name, text);            /* @at strcpy */
    memcpy(local, text, strlen(text) + 1); /* @at memcpy */
    sprintf(global, "%s", text);           /* @at sprintf */
    REQUIRE(account.is_admin == 0);
    REQUIRE(account.name[0] == local[0] && local[0] == global[0] &&
            global[0] == (FAULTY ? 0 : '0'));
    return 0;
}
