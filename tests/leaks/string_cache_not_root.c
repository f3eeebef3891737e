/*
 * The state that the string checks cache for a long block does not keep the block reachable.
 *
 * @expect {allocation}: warning: 5000 bytes in 1 block leaked [dbgmalloc:leak]
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    char *text = malloc(5000); /* @at allocation */

    memset(text, 'a', 4000);
    text[4000] = '\0';
    REQUIRE(strcspn(text, fault_opaque("bc")) == 4000);
    if (!FAULTY)
        free(text);
    return 0;
}
