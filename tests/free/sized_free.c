/*
 * C23's free_sized and free_aligned_sized report a size or an alignment that differs from the
 * requested one.
 *
 * @needs gnu
 * @case 1
 * @expect {free}: error: free_sized of a 10-byte block with a size of 16 [dbgmalloc:mismatched-free]
 * @case 2
 * @expect {aligned}: error: free_aligned_sized of a 128-byte block with a size of 64 [dbgmalloc:mismatched-free]
 * @case 3
 * @expect {alignment}: error: free_aligned_sized of a 128-byte block with an alignment of 32 [dbgmalloc:mismatched-free]
 * @case 4
 * @expect {large}: error: free_aligned_sized of a 131072-byte block with an alignment of 4096 [dbgmalloc:mismatched-free]
 * @case 5
 * @expect {odd}: error: free_aligned_sized of a 16-byte block with an alignment of 3 [dbgmalloc:mismatched-free]
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

/* Older C libraries do not declare these functions. */
void free_sized(void *pointer, size_t size);
void free_aligned_sized(void *pointer, size_t alignment, size_t size);

int main(void)
{
    void *large = aligned_alloc(65536, 131072);

    free_sized(realloc(malloc(16), 10), FAULTY == 1 ? 16 : 10);             /* @at free */
    free_aligned_sized(aligned_alloc(64, 128), 64, FAULTY == 2 ? 64 : 128); /* @at aligned */
    free_aligned_sized(aligned_alloc(64, 128), FAULTY == 3 ? 32 : 64, 128); /* @at alignment */
    free_aligned_sized(large, FAULTY == 4 ? 4096 : 65536, 131072);          /* @at large */
    free_aligned_sized(aligned_alloc(8, 16), FAULTY == 5 ? 3 : 8, 16);      /* @at odd */
    return 0;
}
