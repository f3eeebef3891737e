/*
 * Usage: library_calls CASE [faulty]
 * Each case passes a buffer to the standard library. With `faulty`, the buffer has been freed.
 * The file does not include <cstring> unless SEARCH_FUNCTIONS is defined, so no declaration of memcpy()
 * binds the builtins.
 */
#ifdef SEARCH_FUNCTIONS
#include <cstring>
#include <cwchar>
#else
#include <algorithm>
#include <sstream>
#include <string>
#include <string_view>
#endif

#define CASE(name, ...)                                                                            \
    if (__builtin_strcmp(argv[1], #name) == 0)                                                     \
    result = (__VA_ARGS__)

constexpr int BUFFER_LENGTH = 40;

/* Returns a string of BUFFER_LENGTH - 1 `x` characters. */
template <typename Char> static Char *create_buffer(bool is_freed)
{
    auto *buffer = new Char[BUFFER_LENGTH]();

    for (int i = 0; i < BUFFER_LENGTH - 1; i++)
        buffer[i] = 'x';
    if (is_freed)
        delete[] buffer;
    return buffer;
}

#ifndef SEARCH_FUNCTIONS
/* Returns a string object, whose characters are freed if `is_freed`. */
static std::string *create_string(bool is_freed)
{
    static auto *const object = new std::string(BUFFER_LENGTH - 1, 'x');

    if (is_freed)
        ::operator delete(object->data());
    return object;
}

static_assert(std::string_view("abc").find('c') == 2 && std::string_view("ab") < "b");
static_assert(std::char_traits<char>::length("abc") == 3);
#endif
static_assert(__builtin_strlen("abc") == 3 && ::__builtin_memcmp("ab", "ac", 2) < 0);
static_assert(__builtin_strcmp("a", "a") == 0 && *__builtin_strchr("abc", 'b') == 'b');

char *text;
wchar_t *wide;

int main(int argc, char **argv)
{
    const volatile unsigned length = BUFFER_LENGTH - 1;
    volatile bool result = false;

    text = create_buffer<char>(argc > 2);
    wide = create_buffer<wchar_t>(argc > 2);
    const char *const_text = text;
    const wchar_t *const_wide = wide;

#ifdef SEARCH_FUNCTIONS
    static_assert(__is_same(decltype(strchr(text, 0)), char *));
    static_assert(__is_same(decltype(strchr(const_text, 0)), const char *));

    CASE(memchr, std::memchr(text, 'x', length) == text);
    CASE(const_memchr, memchr(const_text, 'x', length) == text);
    CASE(strchr, strchr(text, 'y') == nullptr);
    CASE(const_strchr, std::strchr(const_text, 'y') == nullptr);
    CASE(strrchr, strrchr(text, 'x') == text + length - 1);
    CASE(strpbrk, strpbrk(const_text, "yx") == text);
    CASE(strstr, std::strstr(text, "xy") == nullptr);
    CASE(memrchr, memrchr(text, 'x', length) == text + length - 1);
    CASE(strchrnul, strchrnul(const_text, 'y') == text + length);
    CASE(strcasestr, strcasestr(text, "XX") == text);
    CASE(wmemchr, std::wmemchr(const_wide, L'x', length) == wide);
    CASE(wcschr, std::wcschr(wide, L'x') == wide);
    CASE(wcsrchr, wcsrchr(const_wide, L'x') == wide + length - 1);
    CASE(wcspbrk, wcspbrk(wide, L"yx") == wide);
    CASE(wcsstr, wcsstr(const_wide, L"xx") == wide);
#else
    std::string other(length, 'x');
    std::stringstream stream(other);
    std::wostringstream wide_stream;
    const std::string_view view(text, length);

    CASE(copy, *std::copy(text, text + length, other.data()) == 0);
    CASE(copy_backward, std::copy_backward(&other[0], &other[length], text + length) == text);
    CASE(fill, (std::fill(text, text + length, 'y'), true));
    CASE(equal, std::equal(text, text + length, other.data()));
    CASE(view_compare, view == other);
    CASE(view_find, view.find('x') == 0);
    CASE(view_length, std::string_view(text).size() == length);
    CASE(wide_find, std::wstring_view(wide, length).find(L'x') == 0);
    CASE(traits_copy, std::char_traits<char>::copy(text, other.data(), length) == text);
    CASE(string_construct, std::string(const_text) == other);
    CASE(string_append, other.append(text, length).back() == 'x');
    CASE(string_compare, other.compare(text) == 0);
    CASE(stream_view, (stream << view).tellp() == length);
    CASE(stream_pointer, (stream << const_text).tellp() == length);
    CASE(stream_bytes, (stream << reinterpret_cast<unsigned char *>(text)).tellp() == length);
    CASE(stream_string, (stream << *create_string(argc > 2)).tellp() == length);
    CASE(stream_write, stream.write(text, length).tellp() == length);
    CASE(stream_read, stream.read(text, length).gcount() == length);
    CASE(stream_getline, stream.getline(text, length + 1).gcount() == length);
    CASE(wide_stream_view, (wide_stream << std::wstring_view(wide, length)).tellp() == length);
    CASE(wide_stream_pointer, (wide_stream << const_wide).tellp() == length);
#endif
    return result ? 0 : 1;
}
