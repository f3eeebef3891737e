/*
 * Ordinary C++ links and is checked in access mode: globals with dynamic initialisers, array
 * cookies, exceptions, and containers that annotate their storage for ASan.
 *
 * @needs cxx access
 * @flags -std=c++14 -D_GLIBCXX_SANITIZE_VECTOR $ACCESS_FLAGS port/new_delete.cpp
 * @expect {read}: error: 4 bytes read just past the end of a 12-byte block* [dbgmalloc:heap-overflow]
 */
#include <deque>
#include <stdexcept>
#include <string>
#include <vector>

#include "dbgmalloc.h"
#include "../harness/fault.h"

// NOLINTBEGIN(bugprone-throwing-static-initialization,cert-err58-cpp): these are under test
static std::string program_name = "a name that is too long for the string's inline buffer";
static thread_local std::deque<int> queue(2);
// NOLINTEND(bugprone-throwing-static-initialization,cert-err58-cpp)

int main()
{
    std::vector<int> numbers;
    auto *names = new std::string[2];

    numbers.reserve(3);
    numbers.assign(3, 7);
    queue.push_front(1);
    try {
        throw std::runtime_error(program_name);
    } catch (const std::exception &error) {
        names[1] = error.what();
    }
    REQUIRE(names[1] == program_name);
    delete[] names;
    return numbers.data()[2 + FAULTY] - 7; /* @at read */
}
