/* Loads the library argv[1] and frees its blocks. Then replaces that file by argv[2], loads it again
   and leaks three blocks, from the same return addresses. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "dbgmalloc.h"

int main(int argc, char **argv)
{
    for (int version = 1; version < argc; version++) {
        void *library = rename(argv[version], argv[1]) == 0 ? dlopen(argv[1], RTLD_NOW) : NULL;
        void *(**entry)(size_t) = library ? dlsym(library, "plugin_entry") : NULL;

        for (int call = 0; entry && call < 3; call++) {
            void *block = (*entry)(10);

            if (version == 1)
                free(block);
        }
        if (!entry || dlclose(library) != 0)
            return 1;
    }
    return 0;
}
