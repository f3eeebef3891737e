/*
 * __cxa_demangle() may grow a checked buffer, which stays a checked block.
 *
 * @needs cxx
 * @case 1
 * @expect *: error: strlen reads a string at offset 0 of a freed 4-byte block [dbgmalloc:use-after-free]
 * @case 2
 * @expect *: error: __cxa_demangle writes 17 bytes just past the end of a 4-byte block*
 */
#include "dbgmalloc.h"

#include <cstdlib>
#include <cstring>
#include <cxxabi.h>

#include "../harness/fault.h"

int main()
{
    size_t capacity = FAULTY == 2 ? 100 : 4;
    char *first = static_cast<char *>(std::malloc(4));
    int status = 1;
    char *buffer = abi::__cxa_demangle("_ZN6parser10read_tokenEv", first, &capacity, &status);

    REQUIRE(status == 0 && capacity == 21 && std::strcmp(buffer, "parser::read_token()") == 0);
    REQUIRE(std::strlen(FAULTY == 1 ? first : buffer) == 20);
    REQUIRE(abi::__cxa_demangle("_Z1fv", buffer, &capacity, &status) == buffer);
    REQUIRE(capacity == 21 && std::strcmp(buffer, "f()") == 0);
    REQUIRE(abi::__cxa_demangle("_Z", buffer, &capacity, &status) == nullptr && status == -2);
    std::free(buffer);
    std::free(abi::__cxa_demangle("_Z1fv", nullptr, nullptr, nullptr));
}
