/*
 * A block must be freed by the function that matches its allocation function, and with the matching
 * size.
 *
 * @needs cxx
 * @flags -std=c++14 -fsized-deallocation port/new_delete.cpp
 * @case 1
 * @expect {free}: error: free of a 4-byte block that came from new [dbgmalloc:mismatched-free]
 * @case 2
 * @expect {delete}: error: delete of a 4-byte block that came from malloc [dbgmalloc:mismatched-free]
 * @case 3
 * @expect {delete}: error: delete of a 4-byte block that came from new[] [dbgmalloc:mismatched-free]
 * @case 4
 * @expect {delete_array}: error: delete[] of a 4-byte block that came from new [dbgmalloc:mismatched-free]
 * @case 5
 * @expect {realloc}: error: realloc of a 4-byte block that came from new [dbgmalloc:mismatched-free]
 * @case 6
 * @expect {cookie}: error: delete of a *-byte block that came from new[] [dbgmalloc:mismatched-free]
 * @case 7
 * @expect {base}: error: delete of an 8-byte block with a size of 4 [dbgmalloc:mismatched-free]
 */
#include <cstdlib>

#include "dbgmalloc.h"
#include "../harness/fault.h"

/* The destructor is not trivial, so new[] stores an array cookie before the elements. */
struct destructible {
    ~destructible()
    {
        last = this;
    }
    static destructible *last;
};
destructible *destructible::last;

struct base {
    int first;
};
struct derived : base {
    int second;
};

static int *allocate_with_malloc()
{
    return static_cast<int *>(std::malloc(sizeof(int)));
}

static int *allocate_for_delete()
{
    if (FAULTY == 2)
        return allocate_with_malloc();
    return FAULTY == 3 ? new int[1] : new int;
}

int main()
{
    int *for_free = FAULTY == 1 ? new int : allocate_with_malloc();
    int *for_delete_array = FAULTY == 4 ? new int : new int[1];
    void *for_realloc = FAULTY == 5 ? new int : allocate_with_malloc();
    destructible *objects = FAULTY == 6 ? new destructible[2] : new destructible;
    base *object = FAULTY == 7 ? new derived : new base;

    std::free(for_free);                        /* @at free */
    delete allocate_for_delete();               /* @at delete */
    delete[] for_delete_array;                  /* @at delete_array */
    for_realloc = std::realloc(for_realloc, 8); /* @at realloc */
    std::free(for_realloc);
    delete objects; /* @at cookie */
    delete object;  /* @at base */
    return 0;
}
