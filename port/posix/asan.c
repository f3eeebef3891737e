/* Finds the functions of ASan's shared runtime that the library's hooks hide, in a program that
   links both. */
#include "../optional.h"

#include <dlfcn.h>

#if COMPILER_GNU && defined __ELF__ && defined RTLD_NEXT

/* Both references are weak, so they add no link dependency. Only ASan's runtime defines the
   first. */
void *__asan_get_report_pc(void) WEAK;
#pragma weak dlsym

INTERNAL port_function port_find_asan_function(const char *name, port_function *cache)
{
    union {
        void *symbol;
        port_function function;
    } result;

    result.function = ATOMIC_LOAD_ACQUIRE(*cache);
    if (!result.function && __asan_get_report_pc) {
        result.symbol = dlsym(RTLD_NEXT, name);
        ATOMIC_STORE_RELEASE(*cache, result.function);
    }
    return result.function;
}

#else

INTERNAL port_function port_find_asan_function(const char *name, port_function *cache)
{
    (void)name;
    (void)cache;
    return NULL;
}

#endif
