/* std::free is redirected. Methods and namespace members that have libc's names are not. */
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>

#include <malloc.h>

#include "../report_capture.h"

struct pool {
    void free(void *block);
    static int read(char *, int, int)
    {
        return 1;
    }
};

void pool::free(void *block)
{
    ::free(block);
}

namespace project
{
inline int malloc(int size)
{
    return size;
}
} // namespace project

int main()
{
    void *block = std::malloc(3);
    const std::string text("text");

    REQUIRE_CHECKED_BLOCK(block);
    std::free(block);
    REQUIRE_FREED(block);

    block = std::calloc(5, 1);
    std::memcpy(block, text.c_str(), text.size());
    pool().free(block);
    REQUIRE_FREED(block);
    REQUIRE(project::malloc(2) == 2 && pool::read(0, 0, 0) == 1);

#if __cplusplus >= 201103L
    std::unique_ptr<void, decltype(&std::free)> owner(block = std::realloc(nullptr, 4), &std::free);
    owner.reset();
    REQUIRE_FREED(block);
#endif
    return 0;
}
