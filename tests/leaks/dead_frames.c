/*
 * A stale pointer in a frame that has returned does not hide a leak. A pointer in a live frame is a
 * root.
 *
 * @case 1
 * @expect {main}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 2
 * @expect {stale}: warning: 20 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 3
 * @needs native
 * @expect {stale}: warning: 20 bytes in 1 block leaked [dbgmalloc:leak]
 * @case 4
 * @needs native
 * @expect {stale}: warning: 20 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect dbgmalloc: 20 bytes in 1 block leaked; 10 bytes in 1 block still reachable
 * @case 5
 * @needs native
 * @expect {stale}: warning: 20 bytes in 1 block leaked [dbgmalloc:leak]
 */
#include <pthread.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static void *leave_stale_pointers(void *unused)
{
    void *volatile copies[2000];

    copies[0] = malloc(20); /* @at stale */
    for (int i = 1; i < 2000; i++)
        copies[i] = copies[0];
    return unused;
}

static void exit_from_nested_frames(int depth) /* NOLINT(misc-no-recursion): for the depth */
{
    char *frame_root = malloc(30);

    if (depth == 0)
        exit(frame_root == NULL);
    exit_from_nested_frames(depth - 1);
}

int main(void)
{
    char *p = malloc(10); /* @at main */
    pthread_t thread;

    if (FAULTY == 0)
        exit_from_nested_frames(40);
    if (FAULTY == 1)
        return 0;
    if (FAULTY == 5)
        REQUIRE(!pthread_create(&thread, NULL, leave_stale_pointers, NULL) &&
                !pthread_join(thread, NULL));
    if (FAULTY != 4)
        free(p);
    if (FAULTY != 5)
        leave_stale_pointers(NULL);
    if (FAULTY != 2)
        exit(0);
    return 0;
}
