/*
 * The result of new T[0] points past the array's cookie, and keeps the block reachable.
 *
 * @needs cxx
 * @flags port/new_delete.cpp
 * @expect * bytes in 1 block leaked [dbgmalloc:leak]
 */
#include "dbgmalloc.h"
#include "../harness/fault.h"

struct element {
    ~element()
    {
        fault_opaque(this);
    }
};

static element *volatile elements;
static volatile unsigned element_count;

int main()
{
    elements = new element[element_count];
    if (FAULTY)
        elements = nullptr;
    return 0;
}
