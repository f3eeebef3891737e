/* A pointer to malloc or free uses the checked heap, and never inherits another call's site. */
#include <stdlib.h>

#include "../report_capture.h"

struct hooks {
    void *(*malloc)(size_t);
    void (*free)(void *);
};

static struct hooks libc_hooks = {malloc, &free};

static void ignore_block(void *block)
{
    (void)block;
}

int main(void)
{
    void (*volatile release)(void *) = free;
    struct hooks inert_hooks = {malloc, ignore_block};
    void *block = libc_hooks.malloc(3);
    void *other = (malloc)(5);

    REQUIRE_CHECKED_BLOCK(block);
    libc_hooks.free(block);
    REQUIRE_FREED(block);

    REQUIRE_CHECKED_BLOCK(other);
    inert_hooks.free(&inert_hooks);
    release(other);
    REQUIRE(!description_contains(other, __LINE__ - 2, "note: freed"));
    REQUIRE_FREED(other);
    return 0;
}
