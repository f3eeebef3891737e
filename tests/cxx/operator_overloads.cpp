/*
 * Every overload of operator new returns a checked block that is attributed to the caller's line,
 * and the matching operator delete frees it.
 *
 * @needs cxx
 * @flags -std=c++23 port/new_delete.cpp
 * @reject *operator new*
 * @reject *operator delete*
 * @reject *new_delete.cpp*
 * @case 1
 * @expect {delete}: error: 1 byte written just past the end of a 1-byte block*
 * @expect {new}: note: allocated in *
 * @case 2
 * @expect {delete_array}: error: 1 byte written just past the end of a 3-byte block*
 * @expect {new_array}: note: allocated in *
 * @case 3
 * @expect {delete_nothrow}: error: 1 byte written just past the end of a 5-byte block*
 * @expect {new_nothrow}: note: allocated in *
 * @case 4
 * @expect {delete_aligned}: error: 1 byte written just past the end of a 256-byte block*
 * @expect {new_aligned}: note: allocated in *
 */
#include <cstdint>
#include <new>

#include "dbgmalloc.h"
#include "../harness/fault.h"

struct alignas(256) aligned {
    char bytes[256];
};

static void overflow_in_case(int case_number, void *block, int size)
{
    if (FAULTY == case_number)
        static_cast<char *>(block)[size] = 'x';
}

static void test_matching_operator_pairs()
{
    const std::align_val_t alignment{128};

    ::operator delete(::operator new(1));
    ::operator delete(::operator new(0), std::size_t{0});
    ::operator delete(::operator new(1, std::nothrow), std::nothrow);
    ::operator delete[](::operator new[](1, std::nothrow), std::nothrow);
    ::operator delete(::operator new(1, alignment), alignment);
    ::operator delete[](::operator new[](1, alignment), alignment);
    ::operator delete(::operator new(1, alignment, std::nothrow), alignment, std::nothrow);
    ::operator delete[](::operator new[](1, alignment, std::nothrow), alignment, std::nothrow);
    ::operator delete(nullptr);
#ifdef __cpp_sized_deallocation
    ::operator delete(::operator new(0), std::size_t{0});
    ::operator delete[](::operator new[](2), 2);
    ::operator delete[](::operator new[](3, alignment), 3, alignment);
#endif
}

int main()
{
    char *single = new char;                    /* @at new */
    char *array = new char[3];                  /* @at new_array */
    char *nothrow = new (std::nothrow) char[5]; /* @at new_nothrow */
    aligned *wide = new aligned;                /* @at new_aligned */

    REQUIRE(reinterpret_cast<std::uintptr_t>(wide) % alignof(aligned) == 0);
    overflow_in_case(1, single, 1);
    overflow_in_case(2, array, 3);
    overflow_in_case(3, nothrow, 5);
    overflow_in_case(4, wide, sizeof *wide);
    delete single;    /* @at delete */
    delete[] array;   /* @at delete_array */
    delete[] nothrow; /* @at delete_nothrow */
    delete wide;      /* @at delete_aligned */
    test_matching_operator_pairs();
    return 0;
}
