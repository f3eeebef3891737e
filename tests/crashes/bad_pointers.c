/*
 * A crash through a pointer that was loaded from freed or uninitialised memory is reported with
 * that cause. An unrelated crash produces no report.
 *
 * @needs posix native
 * @case 1
 * @status SEGV
 * @expect {load}: error: crash through a pointer that was read from freed memory* [dbgmalloc:use-after-free]
 * @case 2
 * @status SEGV
 * @expect {load}: warning: crash through a pointer that was read from uninitialised memory* [dbgmalloc:uninit]
 * @case 3
 * @status SEGV
 * @expect *: error: crash through a pointer that was read from freed memory* [dbgmalloc:use-after-free]
 * @case 4
 * @status SEGV
 * @expect *: error: crash through a pointer that was read from freed memory* [dbgmalloc:use-after-free]
 * @case 5
 * @status SEGV
 * @case 6
 * @needs x86_64
 * @status SEGV
 * @case 7
 * @status SEGV
 * @expect *: error: 2 bytes written just past the end of a 12-byte block [dbgmalloc:heap-overflow]
 * @case 8
 * @status SEGV
 * @expect {load}: error: *of a freed 100000000-byte block [dbgmalloc:use-after-free]
 * @case 9
 * @status SEGV
 * @expect dbgmalloc: crash at *: page protection violation in a live 4096-byte block
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

struct node {
    struct node *next;
    void (*visit)(void);
    const char *text;
    int value;
};

static void do_nothing(void)
{
}

/* Returns node->value. `unrelated_pointer` only occupies a register at the time of the crash. */
static int load_value(const volatile struct node *node, const void *unrelated_pointer)
{
    (void)unrelated_pointer;
    return node->value; /* @at load */
}

static struct node *create_node(void)
{
    struct node *node = malloc(sizeof *node);

    if (FAULTY != 2)
        node->next = node;
    node->visit = do_nothing;
    node->text = "7";
    node->value = 7;
    return node;
}

static void crash_for_other_reason(const struct node *stale)
{
    char *name = malloc(12);
    void *huge = malloc(100000000);
    void *stale_huge = fault_opaque(huge);

    free(huge);
    memcpy(fault_opaque(name), "short", 6);
    if (FAULTY == 7)
        ((volatile short *)fault_opaque(name))[6] = 0;
    if (FAULTY == 9) {
        void *page = valloc(4096);

        mprotect(page, 4096, PROT_NONE);
        load_value(page, NULL);
    }
    if (FAULTY == 8)
        load_value(stale_huge, NULL);
    load_value(FAULTY == 6 ? (void *)(UINTPTR_MAX / 3) : NULL, stale->next);
}

int main(void)
{
    struct node *node = create_node();
    struct node *stale = fault_opaque(node);

    if (FAULTY != 0 && FAULTY != 2)
        free(node);
    if (FAULTY >= 5)
        crash_for_other_reason(stale);
    if (FAULTY == 3)
        stale->visit();
    if (FAULTY == 4)
        return (int)strtol(stale->text, NULL, 10);
    REQUIRE(load_value(stale->next, NULL) == 7);
    free(node);
    return 0;
}
