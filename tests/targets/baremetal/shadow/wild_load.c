/*
 * The fault handler skips only the loads of inline checks, so the program's own wild load still
 * faults.
 *
 * @portable
 * @flags $ACCESS_FLAGS
 * @expect the processor faulted
 * @status 139
 */
#include "dbgmalloc.h"
#include "../../../harness/fault.h"

/* Unmapped, and among the addresses that inline checks can read. */
#define UNMAPPED_ADDRESS (DBGMALLOC_RAM_START + 0x8000000)

int main(void)
{
    return FAULTY ? *(volatile int *)fault_opaque((void *)UNMAPPED_ADDRESS) : 0;
}
