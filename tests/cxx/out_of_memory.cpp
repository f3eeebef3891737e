/*
 * When allocation fails, operator new calls the new-handler until the handler is removed or throws.
 * It then throws std::bad_alloc, or returns NULL if it is the nothrow form.
 *
 * @needs cxx
 * @flags -std=c++98 port/new_delete.cpp
 */
#include <new>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static const std::size_t impossible_size = static_cast<std::size_t>(-1) - 4096;
static int handler_calls;

static void remove_handler_on_third_call()
{
    if (++handler_calls == 3)
        std::set_new_handler(0);
}

static void throw_bad_alloc()
{
    throw std::bad_alloc();
}

static bool new_throws()
{
    try {
        ::operator delete(::operator new(impossible_size));
    } catch (const std::bad_alloc &) {
        return true;
    }
    return false;
}

int main()
{
    std::set_new_handler(remove_handler_on_third_call);
    REQUIRE(new_throws() && handler_calls == 3);
    REQUIRE(!::operator new[](impossible_size, std::nothrow));
    std::set_new_handler(throw_bad_alloc);
    REQUIRE(!::operator new(impossible_size, std::nothrow));
    return 0;
}
