/*
 * For a fault inside the standard library's templates, the first line, the JSON `file` and the
 * suggested rule name the program's own call.
 *
 * @needs cxx
 * @flags -std=c++17 -include dbgmalloc.h port/new_delete.cpp
 * @case 1
 * @options verbose=1
 * @expect {compare}: error: * [dbgmalloc:use-after-free]
 * @expect *  to suppress: use-after-free:compare_user_name*
 * @case 2
 * @options format=json
 * @status abort
 * @expect {"version":1,"kind":"use-after-free",*,"file":"tests/cxx/program_location.cpp","line":*,"call":*,"suppression":"use-after-free:compare_user_name*"}
 * @case 3
 * @options verbose=1
 * @expect {reserve}: warning: 400 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect *  to suppress: leak:lose_storage*
 */
#include <cstring>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "../harness/fault.h"

static bool compare_user_name(std::string_view name)
{
    return name == std::string(100, 'x'); /* @at compare */
}

static void lose_storage(std::vector<int> *numbers)
{
    numbers->reserve(100); /* @at reserve */
    new (numbers) std::vector<int>;
}

int main()
{
    auto *name = new std::string(100, 'x');
    std::string_view view = *name;
    std::vector<int> numbers;

    REQUIRE(compare_user_name(view));
    delete name;
    if (FAULTY == 3)
        lose_storage(&numbers);
    return FAULTY == 1 || FAULTY == 2 ? compare_user_name(view) : 0;
}
