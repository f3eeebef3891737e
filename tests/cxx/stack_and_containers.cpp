/*
 * Exceptions from the prebuilt libstdc++ leave no poison that causes a report. A reference to a
 * temporary and the spare capacity of an annotated vector are checked.
 *
 * @needs cxx shadow
 * @flags $ACCESS_FLAGS port/new_delete.cpp -D_GLIBCXX_SANITIZE_VECTOR -D_GLIBCXX_SANITIZE_STD_ALLOCATOR
 * @case 1
 * @options fake_stack=off
 * @case 2
 * @expect *: error: 4 bytes written at offset 12 of a 32-byte block, outside the elements of a container [dbgmalloc:container-overflow]
 * @case 3
 * @expect *: error: 4 bytes read at offset 0 of the 4-byte local variable *, after its scope ended [dbgmalloc:stack-use-after-scope]
 */
#include <algorithm>
#include <stdexcept>
#include <vector>

#include "dbgmalloc.h"
#include "../harness/fault.h"

[[gnu::noinline]] static void fill_bytes(char *start, size_t size)
{
    for (size_t i = 0; i < size; i++)
        static_cast<volatile char *>(start)[i] = 1;
}

[[gnu::noinline]] static int throw_from_library(int depth)
{
    char name[100];

    fill_bytes(name, sizeof name);
    return depth ? throw_from_library(depth - 1) + name[0] : std::vector<int>().at(1);
}

[[gnu::noinline]] static void reuse_stack()
{
    char buffer[70000];

    fill_bytes(buffer, sizeof buffer);
}

int main()
{
    std::vector<int> values;
    int catch_count = 0;

    for (int depth = 0; depth < 20; depth++) {
        try {
            throw_from_library(depth);
        } catch (const std::out_of_range &) {
            catch_count++;
        }
        reuse_stack();
    }
    REQUIRE(catch_count == 20);
    values.reserve(8);
    values.assign({1, 2, 3});
    values.data()[FAULTY == 2 ? 3 : 2] = 4;
    const int &largest = std::max(values[0] + 0, FAULTY);
    return FAULTY == 3 ? largest : 0;
}
