# shellcheck shell=bash disable=SC2086
# The globals of a loaded module are checked, and its redzones end with dlclose().
# @needs access glibc dynamic
. tests/harness/script.sh

cat >"$WORK/plugin.c" <<'END'
char plugin_name[5];
char shared_name[5];
END
cat >"$WORK/shared.c" <<'END'
char shared_name[64];
END
cat >"$WORK/host.c" <<'END'
#include <dlfcn.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>
#include "dbgmalloc.h"
extern char shared_name[];
int main(int argc, char **argv)
{
    void *plugin = dlopen(argv[1], RTLD_NOW);
    volatile char *name = dlsym(plugin, "plugin_name");
    size_t page_size = getpagesize();
    void *page = (void *)((uintptr_t)name / page_size * page_size);

    name[argc + 2] = shared_name[argc + 10];
    dlclose(plugin);
    if (mmap(page, page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != page)
        return 1;
    return name[5] + name[20];
}
END

test_module_globals() {
    $CC $CFLAGS -g "$@" -fPIC -shared -o "$WORK/plugin.so" "$WORK/plugin.c"
    $CC $CFLAGS -c -o "$WORK/shared.o" "$WORK/shared.c"
    $CC $CFLAGS -g -w "$@" -I$SOURCE -rdynamic -o "$WORK/host" "$WORK/host.c" "$WORK/shared.o" \
        $LIBRARY $LDFLAGS -pthread -ldl
    $RUN "$WORK/host" "$WORK/plugin.so"
    fails $RUN "$WORK/host" "$WORK/plugin.so" overflow 2>"$WORK/report"
    grep "just past the end of the 5-byte global variable 'plugin_name'" "$WORK/report"
}

read -ra call_flags <<<"$(tools/access-flags --calls $CC $CFLAGS)"
check test_module_globals $ACCESS_FLAGS
check test_module_globals "${call_flags[@]}"
finish
