/*
 * Fault injection that dbgmalloc_configure() enables makes exactly the selected allocations fail.
 *
 * @portable
 * @case 1
 * @expect {request}: note: allocation of 24 bytes failed by option fail [dbgmalloc:failed-allocation]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static int can_allocate(size_t size)
{
    void *block = malloc(size); /* @at request */
    int succeeded = block != NULL;

    free(block);
    return succeeded;
}

static void test_only_nth_allocation_fails(void)
{
    char *block = malloc(4);

    block[0] = 'x';
    REQUIRE(dbgmalloc_configure("fail=3") == 0);
    REQUIRE(can_allocate(8) && can_allocate(8));
    REQUIRE(!realloc(block, 64) && block[0] == 'x');
    REQUIRE(can_allocate(8));
    free(block);
}

static void test_limit_counts_live_bytes(void)
{
    void *earlier = malloc(100);

    REQUIRE(dbgmalloc_configure("limit=256") == 0);
    REQUIRE(can_allocate(156) && can_allocate(156) && !can_allocate(157) &&
            !can_allocate((size_t)-1));
    free(earlier);
    REQUIRE(can_allocate(256) && !can_allocate(257));
    REQUIRE(dbgmalloc_configure("limit=off") == 0 && can_allocate(257));
}

/* Applies `options` and makes 400 requests. Returns a hash of the failure sequence, and stores the
   number of failures in `*failure_count`. */
static unsigned long sample_failures(const char *options, int *failure_count)
{
    unsigned long hash = 0;
    int i;

    REQUIRE(dbgmalloc_configure(options) == 0);
    for (i = *failure_count = 0; i < 400; i++) {
        int failed = !can_allocate(1);

        *failure_count += failed;
        hash = 3 * hash + (unsigned long)failed;
    }
    return hash;
}

static void test_seed_reproduces_failures(void)
{
    int failure_count;
    unsigned long first = sample_failures("fail_rate=0.25 seed=1", &failure_count);

    REQUIRE(failure_count > 70 && failure_count < 130);
    REQUIRE(sample_failures("seed=1 fail_rate=25%", &failure_count) == first);
    REQUIRE(sample_failures("seed=2", &failure_count) != first);
    sample_failures("fail_rate=1", &failure_count);
    REQUIRE(failure_count == 400);
    sample_failures("fail_rate=off", &failure_count);
    REQUIRE(failure_count == 0);
}

int main(void)
{
    if (FAULTY) {
        dbgmalloc_configure("verbose fail=1");
        REQUIRE(!can_allocate(24));
        return 0;
    }
    test_only_nth_allocation_fails();
    test_limit_counts_live_bytes();
    test_seed_reproduces_failures();
    return 0;
}
