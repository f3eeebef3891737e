#!/usr/bin/env python3
"""Prints a C++ file that compiles only if each row of calls.def agrees with libc's prototype."""

import importlib
import sys
from pathlib import Path

HEADERS = """arpa/inet.h dirent.h fcntl.h getopt.h glob.h iconv.h ifaddrs.h libgen.h locale.h
net/if.h netdb.h
poll.h pthread.h regex.h sched.h semaphore.h signal.h grp.h stdio.h stdlib.h sys/epoll.h
sys/mman.h
sys/inotify.h sys/resource.h sys/sendfile.h sys/socket.h sys/stat.h sys/statfs.h sys/statvfs.h
sys/sysinfo.h sys/time.h sys/uio.h sys/utsname.h sys/wait.h termios.h time.h unistd.h utime.h
wchar.h string_view type_traits"""

# A type's code is `p` for a pointer, `v` for void, `f` or `d` for a real, or an integer's size.
TEMPLATES = """
template <class T> constexpr char get_code() {
    if constexpr (std::is_void_v<T>) return 'v';
    else if constexpr (std::is_floating_point_v<T>) return sizeof(T) == 4 ? 'f' : 'd';
    else return std::is_pointer_v<T> ? 'p' : '0' + sizeof(T);
}
template <class R, class... A> constexpr bool has_codes(R (*)(A...), std::string_view codes) {
    const char actual[] = {get_code<R>(), get_code<A>()..., 0};
    return codes == actual;
}
template <class R, class... A> constexpr bool has_codes(R (*)(A..., ...), std::string_view codes) {
    return codes.ends_with('.') &&
        has_codes((R(*)(A...)) nullptr, codes.substr(0, codes.size() - 1));
}
"""
CODES = {
    "int": "4",
    "unsigned": "4",
    "long": "8",
    "size_t": "8",
    "void": "v",
    "float": "f",
    "double": "d",
}


def main() -> None:
    sys.path.insert(0, "tools")
    sys.dont_write_bytecode = True
    generator = importlib.import_module("generate_calls")
    print(*(f"#include <{header}>" for header in HEADERS.split()), TEMPLATES, sep="\n")
    for call in generator.read_table(Path("internal/redirect/calls.def")):
        types = [call.result_type, *call.arguments]
        codes = "".join("." if name.startswith("...") else CODES.get(name, "p") for name in types)
        print(f'static_assert(has_codes({call.name}, "{codes}"));')


if __name__ == "__main__":
    main()
