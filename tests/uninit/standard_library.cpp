/*
 * Correct code on the prebuilt libstdc++ is silent, and an unset member is reported.
 *
 * @needs uninit cxx native
 * @flags -std=c++23
 * @expect *{use}: warning: a branch or an address depends on an uninitialised value [dbgmalloc:uninit]
 * @expect *{new}: note: allocated in main
 */
#include "port/new_delete.cpp"

#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>

#include "support/require.h"

class Counter
{
  public:
    explicit Counter(bool should_initialise)
    {
        if (should_initialise)
            count = 0;
    }
    int get_count() const
    {
        return count;
    }

  private:
    int count;
};

static std::optional<int> parse_number(const std::string &text)
{
    try {
        return std::stoi(text);
    } catch (const std::invalid_argument &) {
        return std::nullopt;
    }
}

int main()
{
    std::istringstream input("12 apples and 30 pears and a word that needs a heap block");
    std::map<std::string, std::optional<int>> numbers;
    std::ostringstream output;

    for (std::string word; input >> word;)
        numbers[word + " was in the input"] = parse_number(word);
    for (const auto &[word, number] : numbers)
        if (number)
            output << word << ' ' << *number / 4.0 << ' ';
    REQUIRE(output.str() == "12 was in the input 3 30 was in the input 7.5 ");

    std::unique_ptr<Counter> counter(new Counter(!FAULTY)); /* @at new */
    if (counter->get_count() == 1)                          /* @at use */
        return 1;
    return 0;
}
