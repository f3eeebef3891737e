/*
 * Checks the arguments of the strings and streams that libstdc++ instantiates in its prebuilt library.
 *
 * libstdc++'s headers follow this one, so single-use macros act at the right points in them. Each
 * macro is an identifier that libstdc++ reserves, and is removed by its first expansion. If a future
 * libstdc++ drops the identifier, only the checks are lost.
 */
#ifndef DBGMALLOC_REDIRECT_LIBSTDCXX_H
#define DBGMALLOC_REDIRECT_LIBSTDCXX_H

#include "stream_buffer.h"

/* clang-format off */

#define DBGMALLOC_POP_MACRO(name) DBGMALLOC_PRAGMA(pop_macro(name))

/* The value -1 makes the program instantiate std::string, as _GLIBCXX_ASSERTIONS does. It takes
   effect at __true_type, which is after <bits/c++config.h> and before <string>. */
#define _GLIBCXX_EXTERN_TEMPLATE (-1)
#pragma push_macro("_GLIBCXX_EXTERN_TEMPLATE")
#undef _GLIBCXX_EXTERN_TEMPLATE

#pragma push_macro("__true_type")
#define __true_type                                                                                \
    DBGMALLOC_POP_MACRO("__true_type") DBGMALLOC_POP_MACRO("_GLIBCXX_EXTERN_TEMPLATE") __true_type

/* Returns from a stream's function if `__s` is not accessible for `__n` characters. */
#define DBGMALLOC_CHECK_STREAM_BUFFER(stream, function_name, is_write)                             \
    if (__n > 0 && !dbgmalloc_check_stream_buffer(function_name, __s, __n, sizeof *__s, is_write)) \
        return (stream).setstate(ios_base::badbit), (stream)

/* Specialises the member `name` to check its buffer. The member's address still names libstdc++'s
   definition, and `volatile` keeps the call through that address from being inlined. */
#define DBGMALLOC_CHECK_MEMBER(stream_type, name, pointer_type, is_write)                          \
    template <> DBGMALLOC_STREAM_INLINE stream_type &stream_type::name(pointer_type __s,           \
                                                                       streamsize __n)             \
    {                                                                                              \
        stream_type &(stream_type::*volatile __member)(pointer_type, streamsize) =                 \
            &stream_type::name;                                                                    \
        DBGMALLOC_CHECK_STREAM_BUFFER(*this, #name, is_write);                                     \
        return (this->*__member)(__s, __n);                                                        \
    }

#ifdef __clang__
#define DBGMALLOC_STREAM_INLINE inline __attribute__((__gnu_inline__, __always_inline__, __nodebug__))
#else
#define DBGMALLOC_STREAM_INLINE inline __attribute__((__gnu_inline__, __always_inline__, __artificial__))
#endif

/* Strings and views reach a stream through __ostream_insert(), so an overload checks them. The
   operators for a pointer and a string are replaced, since the prebuilt ones bypass the overload. */
#define DBGMALLOC_CHECK_OSTREAM(char_type)                                                         \
    DBGMALLOC_CHECK_MEMBER(basic_ostream<char_type>, write, const char_type *, 0)                  \
    DBGMALLOC_STREAM_INLINE basic_ostream<char_type> &                                             \
    __ostream_insert(basic_ostream<char_type> &__stream, const char_type *__s, streamsize __n)     \
    {                                                                                              \
        DBGMALLOC_CHECK_STREAM_BUFFER(__stream, "operator<<", 0);                                  \
        return __ostream_insert<char_type>(__stream, __s, __n);                                    \
    }                                                                                              \
    template <> DBGMALLOC_STREAM_INLINE basic_ostream<char_type> &                                 \
    operator<<(basic_ostream<char_type> &__stream, const char_type *__s)                           \
    {                                                                                              \
        if (!__s)                                                                                  \
            return __stream.setstate(ios_base::badbit), __stream;                                  \
        return __ostream_insert(__stream, __s, char_traits<char_type>::length(__s));               \
    }                                                                                              \
    template <typename _Alloc> inline basic_ostream<char_type> &                                   \
    operator<<(basic_ostream<char_type> &__stream,                                                 \
               const basic_string<char_type, char_traits<char_type>, _Alloc> &__text)              \
    {                                                                                              \
        return __ostream_insert(__stream, __text.data(), __text.size());                           \
    }

#define DBGMALLOC_CHECK_BYTE_STRING(byte_type)                                                     \
    template <> DBGMALLOC_STREAM_INLINE basic_ostream<char> &                                      \
    operator<<(basic_ostream<char> &__stream, const byte_type *__s)                                \
    {                                                                                              \
        return __stream << reinterpret_cast<const char *>(__s);                                    \
    }

#define DBGMALLOC_CHECK_ISTREAM(char_type)                                                         \
    DBGMALLOC_CHECK_MEMBER(basic_istream<char_type>, read, char_type *, 1)                         \
    DBGMALLOC_CHECK_MEMBER(basic_istream<char_type>, getline, char_type *, 1)

/* _GLIBCXX_END_NAMESPACE_VERSION is empty, and is the last token in each header's namespace. The
   members _M_os and _M_gcount activate the definitions below, one for each of the two headers that
   define basic_ostream and basic_istream. The definitions are pushed in reverse order of use. */
#define DBGMALLOC_POP_NAMESPACE_END DBGMALLOC_POP_MACRO("_GLIBCXX_END_NAMESPACE_VERSION")

#define _GLIBCXX_END_NAMESPACE_VERSION
#pragma push_macro("_GLIBCXX_END_NAMESPACE_VERSION")
#undef _GLIBCXX_END_NAMESPACE_VERSION

#define _GLIBCXX_END_NAMESPACE_VERSION                                                             \
    DBGMALLOC_CHECK_ISTREAM(char) DBGMALLOC_CHECK_ISTREAM(wchar_t) DBGMALLOC_POP_NAMESPACE_END
#pragma push_macro("_GLIBCXX_END_NAMESPACE_VERSION")
#undef _GLIBCXX_END_NAMESPACE_VERSION

#define _GLIBCXX_END_NAMESPACE_VERSION
#pragma push_macro("_GLIBCXX_END_NAMESPACE_VERSION")
#undef _GLIBCXX_END_NAMESPACE_VERSION

#define _GLIBCXX_END_NAMESPACE_VERSION                                                             \
    DBGMALLOC_CHECK_OSTREAM(char) DBGMALLOC_CHECK_OSTREAM(wchar_t)                                 \
    DBGMALLOC_CHECK_BYTE_STRING(signed char) DBGMALLOC_CHECK_BYTE_STRING(unsigned char)            \
    DBGMALLOC_POP_NAMESPACE_END
#pragma push_macro("_GLIBCXX_END_NAMESPACE_VERSION")
#undef _GLIBCXX_END_NAMESPACE_VERSION

#pragma push_macro("_M_os")
#define _M_os DBGMALLOC_POP_MACRO("_M_os") DBGMALLOC_POP_NAMESPACE_END _M_os
#pragma push_macro("_M_gcount")
#define _M_gcount DBGMALLOC_POP_MACRO("_M_gcount") DBGMALLOC_POP_NAMESPACE_END _M_gcount

/* clang-format on */

#endif
