/*
 * Given its roots, the leak report lists only the blocks that nothing points to.
 *
 * @portable
 * @expect {lost}: warning: 72 bytes in 3 blocks leaked, 48 bytes in 2 blocks of them indirectly [dbgmalloc:leak]
 * @expect dbgmalloc: 72 bytes in 3 blocks leaked; * still reachable
 *
 * @case 2
 * @expect {excluded}: warning: 30 bytes in 1 block leaked [dbgmalloc:leak]
 *
 * @case 3
 * @options leaks=all
 * @expect *: note: 1200 bytes in 1 block still reachable [dbgmalloc:reachable]
 * @expect *: note: 1200 bytes in 150 blocks still reachable [dbgmalloc:reachable]
 * @expect *: note: 24 bytes in 1 block still reachable [dbgmalloc:reachable]
 *
 * @case 4
 * @expect dbgmalloc: no memory to scan for pointers; listing all unfreed blocks
 * @expect {exhaust}: warning: * leaked [dbgmalloc:leak]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../../../harness/fault.h"
#include "../board.h"

enum {
    ELEMENT_COUNT = 150
};

struct node {
    struct node *next;
    char payload[20];
};

static char heap[16 << 10];
static void *excluded_pointer;
static void **elements;
static char *interior_pointer;
static int suspend_depth;

static void visit_roots(void (*visit)(const void *, const void *), const void *stack_pointer)
{
    REQUIRE(suspend_depth == 1);
    visit(__data_start__, __bss_end__);
    visit(stack_pointer, __StackTop);
}

static int is_excluded(const void *address, const void *stack_pointer)
{
    return address == &excluded_pointer;
}

static void suspend_tasks(void)
{
    suspend_depth++;
}

static void resume_tasks(void)
{
    suspend_depth--;
}

static void write_output(const char *text, size_t length)
{
    REQUIRE(suspend_depth == 0);
    machine_write(text, length);
}

const struct dbgmalloc_board dbgmalloc_board = {
    BOARD_REGION(heap),          .write = write_output,      .stop = machine_abort,
    .visit_roots = visit_roots,  .is_excluded = is_excluded, .suspend_tasks = suspend_tasks,
    .resume_tasks = resume_tasks};

static void lose_cycle(void)
{
    struct node *nodes[3];

    for (int i = 0; i < 3; i++)
        nodes[i] = calloc(1, sizeof *nodes[i]); /* @at lost */
    for (int i = 0; i < 3; i++)
        nodes[i]->next = nodes[(i + 1) % 3];
}

static void exhaust_heap(void)
{
    for (size_t size = 2000; size; size /= 2)
        while (malloc(size)) { /* @at exhaust */
        }
}

/* Leaves no copy of a pointer where the frames of the leak check will be. */
static void call_in_deep_frame(void (*function)(void))
{
    fault_opaque(__builtin_alloca(1000));
    function();
}

static void allocate_excluded_block(void)
{
    excluded_pointer = malloc(30); /* @at excluded */
}

int main(void)
{
    void *on_stack = malloc(8);

    if (FAULTY == 4) {
        free(on_stack);
        exhaust_heap();
        return 0;
    }
    elements = calloc(2 * ELEMENT_COUNT, sizeof *elements);
    for (int i = 0; i < ELEMENT_COUNT; i++)
        elements[2 * i] = malloc(8);
    interior_pointer = (char *)malloc(24) + 5;
    REQUIRE(FAULTY == 3 || dbgmalloc_report_leaks() == 0);
    free(on_stack);
    if (FAULTY == 1)
        call_in_deep_frame(lose_cycle);
    if (FAULTY == 2)
        call_in_deep_frame(allocate_excluded_block);
    return 0;
}
