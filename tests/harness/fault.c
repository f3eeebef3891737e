/* The target-independent part of fault.h. */
#include "fault.h"

void *fault_opaque(const void *pointer)
{
    volatile union {
        const void *in;
        void *out;
    } copy;
    void *result;

    copy.in = pointer;
    result = copy.out;
    copy.in = 0; /* a copy left on the stack could hide a leak */
    return result;
}

void fault_require(int condition, const char *text)
{
    if (condition)
        return;
    fault_print("requirement failed: ");
    fault_print(text);
    fault_print("\n");
    fault_quit(99);
}
