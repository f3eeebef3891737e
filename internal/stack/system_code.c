/* Tells the program's own code from that of the toolchain and of installed libraries. Debug
   information does not mark system headers, and the compiler may be on another machine, so the
   path of the source file decides. */
#include "depot.h"

/* Returns whether the `length` bytes at `name` name a directory that is the prefix of a toolchain or
   of installed libraries. A cross compiler's prefix is named after its target. */
LOCAL int is_prefix_directory_name(const char *name, size_t length)
{
    static const char *const names[] = {"usr", "sysroot", "musl"};
    const char *system_name = strstr(name, "-linux-");
    size_t i;

    for (i = 0; i < COUNT_OF(names); i++)
        if (strlen(names[i]) == length && !strncmp(name, names[i], length))
            return 1;
    return system_name && system_name + sizeof "-linux-gnu" - 1 <= name + length &&
           (!strncmp(system_name, "-linux-gnu", 10) || !strncmp(system_name, "-linux-musl", 11));
}

/* Returns whether the first `length` bytes of `path` name a conda environment. */
LOCAL DBG_NOINLINE int is_conda_environment(const char *path, size_t length)
{
    static const char suffix[] = "/conda-meta";
    static char marker_path[PORT_PATH_SIZE]; /* guarded by LOCK_REPORT */

    if (length > sizeof marker_path - sizeof suffix)
        return 0;
    memcpy(marker_path, path, length);
    memcpy(marker_path + length, suffix, sizeof suffix);
    return port_get_file_version(marker_path) != 0;
}

/* Returns whether `path` is below the directory PREFIX/include, for an installation prefix. */
LOCAL int is_installed_header(const char *path)
{
    const char *prefix_end;

    for (prefix_end = path; (prefix_end = strstr(prefix_end, "/include/")) != NULL; prefix_end++) {
        const char *name = prefix_end;

        while (name > path && name[-1] != '/')
            name--;
        if (is_prefix_directory_name(name, (size_t)(prefix_end - name)) ||
            is_conda_environment(path, (size_t)(prefix_end - path)))
            return 1;
    }
    return 0;
}

LOCAL int contains_any_string(const char *text, const char *const *strings)
{
    while (*strings && !strstr(text, *strings))
        strings++;
    return *strings != NULL;
}

INTERNAL int is_system_location(const struct location *location)
{
    static const char *const directories[] = {
        "/include/c++/",   "/lib/gcc/",           "/lib64/gcc/",
        "/lib/gcc-cross/", "/usr/local/include/", "/lib/clang/",
        "/lib64/clang/",   "/libstdc++-v3/",      NULL};
    static const char *const modules[] = {"/libstdc++.so", "/libc++.so", "/libc++abi.so",
                                          "/libgcc_s.so", NULL};

    return location->is_system ||
           (location->module && contains_any_string(location->module, modules)) ||
           (location->file && (contains_any_string(location->file, directories) ||
                               is_installed_header(location->file)));
}
