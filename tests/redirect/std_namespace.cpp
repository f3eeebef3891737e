/* Uses libc's functions through namespace std, by pointer, and before dbgmalloc.h is included. It
   is compiled for macOS, FreeBSD and NetBSD, but not run. */
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <unistd.h>

ssize_t write_byte(const char *text)
{
    return write(STDOUT_FILENO, text, 1);
}

#include "dbgmalloc.h"

void (*free_function)(void *) = std::free;

void call_std_functions(char **texts, std::size_t size)
{
    texts[0] = static_cast<char *>(std::malloc(size));
    texts[1] = static_cast<char *>(std::realloc(texts[1], size));
    texts[2] = realpath(texts[2], nullptr);
    std::strcpy(texts[3], texts[4]);
    std::memcpy(texts[3], texts[4], size);
    std::fputs(texts[3], stdout);
    std::free(texts[4]);
    sigaction(SIGSEGV, nullptr, nullptr);
}
