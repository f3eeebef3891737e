/*
 * Loads each library in `argv`, calls it twice to leak, and unloads it. Each library leaks blocks
 * one byte smaller than the previous library.
 */
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        void *library = dlopen(argv[i], RTLD_NOW);
        void *(**entry)(size_t) = library ? dlsym(library, "plugin_entry") : NULL;

        for (int call = 0; entry && call < 2; call++)
            (*entry)((size_t)(100 - i));
        if (!entry || dlclose(library) != 0)
            return 1;
    }
    return chdir("/");
}
