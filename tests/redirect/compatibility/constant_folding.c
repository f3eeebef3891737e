/* The compiler still folds string functions in a constant expression. */
#include <string.h>

#include "../report_capture.h"

#ifdef __TINYC__
static size_t length = 3;
#else
#pragma GCC diagnostic ignored "-Wpedantic"
static size_t length = strlen("abc");
#endif

int main(void)
{
    REQUIRE(length == 3);
    return 0;
}
