/* Arguments are evaluated once, and calls inside them do not take the outer call's site. */
#include <stdlib.h>
#include <string.h>

#include "../report_capture.h"

static size_t allocate_and_get_size(void)
{
    free(malloc(7));
    return 7;
}

char unevaluated[sizeof malloc(1)];

int main(void)
{
    struct {
        unsigned size : 5;
    } bits = {3};
    void *blocks[2];
    size_t size = 0;
    int used = 0;

    blocks[0] = malloc(allocate_and_get_size());
    REQUIRE_ALLOCATED_ABOVE(blocks[0]);
    blocks[0] = realloc(blocks[0], allocate_and_get_size());
    REQUIRE_ALLOCATED_ABOVE(blocks[0]);
    blocks[1] = malloc(size += 3);
    REQUIRE_ALLOCATED_ABOVE(blocks[1]);
    free(blocks[used++]);
    REQUIRE_FREED_ABOVE(blocks[0]);
    free(blocks[used++]);
    REQUIRE(size == 3 && used == 2 && sizeof unevaluated == sizeof(void *));

    free(malloc(bits.size));
    free(0);
    free(NULL);
    return 0;
}
