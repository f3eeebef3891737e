/* The optimiser neither hides a fault, nor sends a block to or from libc's heap. */
#include <stdlib.h>
#include <string.h>

#include "../report_capture.h"

static void test_faults_are_detected(void)
{
    char *freed_twice = malloc(4);
    char *overrun = malloc(4);

    start_capturing_errors();
    free(freed_twice);
    free(freed_twice);
    REQUIRE_ERROR_ABOVE();
    overrun[4] = 1;
    free(overrun);
    REQUIRE_ERROR_ABOVE();
}

int main(void)
{
    void *(*const grow)(void *, size_t) = realloc;
    void *grown = grow(0, 4);
    void *cleared = memset(malloc(100), 0, 100);

    REQUIRE_CHECKED_BLOCK(grown);
    REQUIRE_CHECKED_BLOCK(cleared);
    free(grown);
#ifdef __PRAGMA_REDEFINE_EXTNAME
    __builtin_free(cleared);
#else
    free(cleared);
#endif
    REQUIRE_FREED(cleared);
    test_faults_are_detected();
    return 0;
}
