/*
 * An indirect leak is counted under the direct leak that points to it, whichever block was
 * allocated first.
 *
 * @case 1
 * @expect {head}: warning: 96 bytes in 4 blocks leaked*72 bytes in 3 blocks*
 * @expect dbgmalloc: 96 bytes in 4 blocks leaked
 * @case 2
 * @expect {cycle}: warning: 72 bytes in 3 blocks leaked*48 bytes in 2 blocks*
 * @expect dbgmalloc: 72 bytes in 3 blocks leaked
 * @case 3
 * @needs lp64
 * @expect {list}: warning: 4800000 bytes in 200000 blocks leaked*
 * @case 4
 * @options leaks=all
 * @expect {cycle}: note: 72 bytes in 3 blocks still reachable*
 * @expect {head}: note: 24 bytes in 1 block still reachable*
 * @expect dbgmalloc: *96 bytes in 4 blocks still reachable
 * @case 5
 * @case 6
 * @options leaks=off
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define NODE_SIZE 24

static void **global;

static void **make_cycle(void)
{
    void **nodes[3];

    for (int i = 0; i < 3; i++)
        nodes[i] = malloc(NODE_SIZE); /* @at cycle */
    for (int i = 0; i < 3; i++)
        *nodes[i] = nodes[(i + 1) % 3];
    return nodes[1];
}

static void make_list(void)
{
    void **list = NULL;

    for (int i = 0; i < 200000; i++) {
        void **node = malloc(NODE_SIZE); /* @at list */

        *node = list;
        list = node;
    }
}

int main(void)
{
    void **cycle;

    if (FAULTY == 3) {
        make_list();
        return 0;
    }
    cycle = make_cycle();
    if (FAULTY == 2)
        return 0;
    global = malloc(NODE_SIZE); /* @at head */
    *global = cycle;
    if (FAULTY == 5)
        dbgmalloc_ignore(global);
    if (FAULTY == 5)
        REQUIRE(dbgmalloc_leaks_since(1) == 0);
    if (FAULTY != 0 && FAULTY != 4)
        global = NULL;
    return 0;
}
