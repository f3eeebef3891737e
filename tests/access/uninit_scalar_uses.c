/*
 * On x86, copying or swapping an uninitialised scalar is not reported. Every other use of the
 * scalar is reported, and so is a later use of its copy.
 *
 * @needs access x86_64
 * @flags $ACCESS_FLAGS
 * @options uninit=reads
 * @case 1
 * @expect {branch}: warning: 4 bytes read before initialisation, at offsets 0 to 3 of a *-byte block [dbgmalloc:uninit]
 * @case 2
 * @expect {sum}: warning: 4 bytes read before initialisation*
 * @case 3
 * @expect {argument}: warning: 4 bytes read before initialisation*
 * @case 4
 * @expect {result}: warning: 4 bytes read before initialisation*
 * @case 5
 * @expect {copy_and_use}: warning: 4 bytes read before initialisation*
 * @case 6
 * @expect {floating_point}: warning: 8 bytes read before initialisation*
 * @case 7
 * @expect {branch}: warning: 4 bytes read before initialisation, at offsets 0 to 3 of a *-byte block [dbgmalloc:uninit]
 * @expect {copy}: note: allocated*
 * @case 8
 * @expect {branch}: warning: 2 bytes read before initialisation, at offsets 2 to 3 of a *-byte block [dbgmalloc:uninit]
 * @case 9
 * @expect {increment}: warning: 4 bytes read before initialisation*
 * @case 10
 * @expect {masked}: warning: * read before initialisation*
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define NOINLINE __attribute__((noinline))

struct item {
    int count;
    char initial;
    double weight;
    void *link;
    long swapped;
};

int sink;

NOINLINE void consume_value(int value)
{
    sink += value;
}

NOINLINE void copy_fields(struct item *destination, const struct item *source)
{
    destination->count = source->count;
    destination->initial = source->initial;
    destination->weight = source->weight;
    destination->link = source->link;
}

NOINLINE void swap(long *a, long *b)
{
    long old = *a;

    *a = *b;
    *b = old;
}

NOINLINE void add_masked_count(struct item *destination, const struct item *source, int addend)
{
    destination->count = (source->count & ~6) + addend; /* @at masked */
}

NOINLINE void branch_on_count(const struct item *item)
{
    if (item->count == 5) /* @at branch */
        consume_value(1);
}

NOINLINE void add_to_count(struct item *destination, const struct item *source)
{
    destination->count = source->count + 3; /* @at sum */
}

NOINLINE void pass_count(const struct item *item)
{
    consume_value(item->count); /* @at argument */
}

NOINLINE int return_count(const struct item *item)
{
    return item->count; /* @at result */
}

NOINLINE void copy_and_branch(struct item *destination, const struct item *source)
{
    int count = source->count; /* @at copy_and_use */

    destination->count = count;
    if (count == 5)
        consume_value(2);
}

NOINLINE void compare_weight(const struct item *item)
{
    if (item->weight > 2.5) /* @at floating_point */
        consume_value(3);
}

NOINLINE void increment_count(struct item *item)
{
    item->count++; /* @at increment */
}

int main(void)
{
    struct item *uninit = fault_opaque(malloc(sizeof *uninit));
    struct item *copy = fault_opaque(malloc(sizeof *copy)); /* @at copy */
    struct item *partial = fault_opaque(malloc(sizeof *partial));
    struct item *zeroed = fault_opaque(calloc(1, sizeof *zeroed));

    copy_fields(copy, uninit);
    swap(&uninit->swapped, &copy->swapped);
    *(short *)partial = 1;
    branch_on_count(FAULTY == 1 ? uninit : FAULTY == 7 ? copy : FAULTY == 8 ? partial : zeroed);
    add_to_count(copy, FAULTY == 2 ? uninit : zeroed);
    pass_count(FAULTY == 3 ? uninit : zeroed);
    consume_value(return_count(FAULTY == 4 ? uninit : zeroed));
    copy_and_branch(copy, FAULTY == 5 ? uninit : zeroed);
    compare_weight(FAULTY == 6 ? uninit : zeroed);
    increment_count(FAULTY == 9 ? uninit : zeroed);
    add_masked_count(copy, FAULTY == 10 ? uninit : zeroed, 1);
    free(uninit);
    free(copy);
    free(partial);
    free(zeroed);
    return 0;
}
