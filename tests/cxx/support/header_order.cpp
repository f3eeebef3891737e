/* The single-use macros of cxx_builtins.h and libstdcxx.h leave correct code compilable. */
#include <iterator>

/* <iterator> may define the streams, so their members can be instantiated before <ostream>. */
#if __cplusplus >= 201103L && defined _GLIBCXX_OSTREAM_H
void write_early(std::ostream &stream)
{
    stream.write("a", 1) << "b";
}
#endif

#include <cstring>
#include <cwchar>
#include <istream>
#include <string>

#if defined __strtok_r || defined __true_type || defined _M_os || defined _M_gcount
#error "a single-use macro is still defined"
#endif

char constant_size_array[__builtin_strlen("abc")];
const char *(*find_character)(const char *, int) = std::strchr;
std::ostream &(std::ostream::*write_member)(const char *, std::streamsize) = &std::ostream::write;

/* A program's own operator takes precedence over the library's templates. */
std::ostream &operator<<(std::ostream &stream, const std::string &text)
{
    return stream << text.c_str();
}

void write_text(std::ostream &stream, const std::string &text)
{
    stream << text << std::endl; // NOLINT(performance-avoid-endl)
}
