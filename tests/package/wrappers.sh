# shellcheck shell=bash
# dbgmalloc-cc and dbgmalloc-c++, from the checkout. `make test-real` tries them on real packages.
# shellcheck source=tests/package/project.sh
. tests/package/project.sh
PATH=$ROOT/tools:$PATH
unset CC CXX CFLAGS LDFLAGS

test_default_mode_is_access() {
    start_project "default-$1"
    DBGMALLOC_CC=$1 expect_clean_run dbgmalloc-cc -Wall -Werror -c app.c
    DBGMALLOC_CC=$1 expect_clean_run dbgmalloc-cc -Wall -Werror app.o -o app
    expect_access_report ./app
}

test_heap_mode_can_be_selected() {
    start_project heap
    dbgmalloc-cc --dbgmalloc-mode=heap app.c -o app
    expect_heap_reports ./app
}

test_uninit_mode_can_be_selected() {
    start_project uninit
    write_uninit_source
    DBGMALLOC_CC=clang-22 dbgmalloc-cc --dbgmalloc-mode=uninit uninit.c -o uninit
    expect_uninit_report ./uninit
}

test_compiler_without_access_mode_gets_heap_mode() {
    start_project tcc
    export DBGMALLOC_CC=tcc
    dbgmalloc-cc app.c -o app
    expect_report 'app.c:30: error: .*heap-overflow' ./app
    expect_report 'access mode needs GCC or Clang' dbgmalloc-cc --dbgmalloc-mode=access -c app.c
}

test_other_sanitizer_gets_heap_mode() {
    start_project sanitizer
    dbgmalloc-cc -fsanitize=address -c app.c
    nm -u app.o | grep dbgmalloc_malloc
}

test_static_link_needs_no_cache_at_run_time() {
    start_project static
    dbgmalloc-cc -static app.c -o app
    readelf -d app | grep 'no dynamic section'
    expect_access_report ./app
}

test_bad_settings_are_explained() {
    start_project settings
    expect_report 'invalid --dbgmalloc-mode=all; the modes are' dbgmalloc-cc --dbgmalloc-mode=all app.c
    expect_report 'does not support uninit mode' dbgmalloc-cc --dbgmalloc-mode=uninit -c app.c
    DBGMALLOC_CC=missing-cc expect_report "compiler 'missing-cc' not found" dbgmalloc-cc app.c
    DBGMALLOC_CC=dbgmalloc-cc expect_report 'must name the real compiler' dbgmalloc-cc app.c
    XDG_CACHE_HOME=$PWD/app.c expect_report 'cannot write to .*XDG_CACHE_HOME' dbgmalloc-cc app.c
}

test_queries_and_preprocessing_are_unchanged() {
    start_project queries
    for arguments in --version -dumpmachine '-E app.c' '-dM -E app.c' '-MM app.c'; do
        # shellcheck disable=SC2086 # The words are separate arguments.
        cmp <(dbgmalloc-cc $arguments) <(cc $arguments)
    done
}

test_unusual_commands_are_checked() {
    start_project 'with space'
    ln -s "$ROOT/tools/dbgmalloc-cc" linked-cc
    mv app.c 'my app.c'
    echo "-c 'my app.c' -o object.o" >arguments
    ./linked-cc @arguments
    ./linked-cc -r object.o -o partial.o
    ./linked-cc partial.o -o app
    expect_access_report ./app
    printf '#include <dbgmalloc.h>\nint main(void) { return dbgmalloc_check(); }\n' |
        dbgmalloc-cc -x c - -o from_stdin
    expect_clean_run ./from_stdin
    dbgmalloc-cc -DDBGMALLOC_DISABLE -c 'my app.c' -o disabled.o
    nm -u disabled.o >symbols
    fails grep -E 'dbgmalloc|asan' symbols
}

# Under the header the first declaration is an error, and the second function exists.
write_probes() {
    echo 'char malloc(void); int main(void) { return malloc(); }' >"$1"
    echo 'void free_aligned_sized(); int main(void) { void (*volatile f)() = free_aligned_sized; }' >"$2"
}

test_probes_get_the_plain_results() {
    start_project probes
    write_probes conftest.c conftest.missing.c
    dbgmalloc-cc -w conftest.c
    if cc conftest.missing.c; then dbgmalloc-cc conftest.missing.c; else fails dbgmalloc-cc conftest.missing.c; fi
    cp conftest.c try.c
    fails dbgmalloc-cc -w try.c
    printf '#!/bin/sh\ndbgmalloc-cc -w try.c || exit\n' >configure
    chmod +x configure
    ./configure
    sh configure
}

test_probe_links_a_checked_archive() {
    start_project dependency
    printf '#include <stdlib.h>\nvoid *allocate(void) { return malloc(1); }\n' >dependency.c
    echo 'char allocate(void); int main(void) { return allocate(); }' >conftest.c
    dbgmalloc-cc -c dependency.c
    ar rc libdependency.a dependency.o
    expect_clean_run dbgmalloc-cc conftest.c -L. -ldependency
}

# Each module hides all symbols but its own function, and may have no undefined symbol.
test_libraries_and_plugins_share_one_heap() {
    start_project "shared-$1"
    printf '#include <string.h>\nchar *copy_text(void) { return strdup("a"); }\n' >library.c
    printf '#include <stdlib.h>\nvoid release_text(char *text) { free(text); }\n' >plugin.c
    cat >main.c <<'END'
#include <dlfcn.h>
char *copy_text(void);
int main(int argc, char **argv)
{
    void *plugin = dlopen("./plugin.so", RTLD_NOW | RTLD_LOCAL);
    void (*release_text)(char *) = dlsym(plugin, "release_text");
    char *text = copy_text();

    while (argc--)
        release_text(text);
    return dlclose(plugin);
}
END
    echo '{ global: *_text; local: *; };' >exports.map
    for name in library plugin; do
        dbgmalloc-cc -fPIC -shared $name.c -Wl,--as-needed,-z,defs,--version-script=exports.map -o $name.so
    done
    "$1" main.c ./library.so -o main
    expect_clean_run ./main
    expect_report 'plugin.c:2: error: .*double-free' ./main twice
    grep 'library.c:2: note: allocated' log
}

# test_operators_are_checked NAME FLAG...
test_operators_are_checked() {
    start_project "operators-$1"
    echo '{ local: *; };' >exports.map
    printf '#include <string>\nint main(int argc, char **) {\n%s\n%s\n}\n' \
        'std::string text(100, 0); text.reserve(1000);' 'if (argc > 1) delete new int[2];' >main.cpp
    dbgmalloc-c++ -w main.cpp "${@:2}" -o main
    expect_clean_run ./main
    expect_report 'main.cpp:4: error: .*mismatched-free' ./main mismatch
}

# The program replaces only two operators. libstdc++'s sized delete must reach them.
test_own_operators_are_kept() {
    start_project "own-operators$*"
    cat >main.cpp <<'END'
#include <cstdlib>
static int live_count;
void *operator new(std::size_t size) { live_count++; return std::malloc(size); }
void operator delete(void *block) noexcept { live_count--; std::free(block); }
int main() { delete new int; return live_count; }
END
    expect_clean_run dbgmalloc-c++ main.cpp "$@" -o main
    expect_clean_run ./main
}

# Blocks cross between a module unit, its inline function and an importer in each direction.
test_module_units_use_the_checked_heap() {
    local module_flags=(-fmodules -pipe) import_flags=(-fmodules)

    start_project "modules-$1"
    export DBGMALLOC_CC=$1
    [[ $1 == cc ]] || module_flags=(-x c++-module -fmodule-output) import_flags=(-fprebuilt-module-path=.)
    printf 'export module math;\nexport int get_element(int *array, int index) { return array[index]; }\n' >math.cpp
    cat >text.cpp <<'END'
module;
#include <stdlib.h>
#include <string.h>
export module text;
export char *copy_text(const char *text) { return strdup(text); }
export void release_text(void *text) { free(text); }
export inline void *grow_text(void *text) { return reallocarray(text, 2, 20); }
END
    cat >main.cpp <<'END'
import math;
import text;
int main(int argc, char **argv)
{
    void *text = grow_text(copy_text("a"));
    release_text(text);
    if (argc == 2)
        release_text(text);
    return argc == 3 ? get_element(new int[2](), 2) : 0;
}
END
    for name in math text; do
        expect_clean_run dbgmalloc-c++ -std=c++23 "${module_flags[@]}" -c $name.cpp
    done
    dbgmalloc-c++ -std=c++23 "${import_flags[@]}" main.cpp math.o text.o -o main
    expect_clean_run ./main
    expect_report 'double-free' ./main twice
    expect_report 'math.cpp:2: error: .*heap-overflow' ./main read past_end
}

# The source includes <string.h> after the precompiled header, which is then replaced by an error.
# test_precompiled_header_is_used COMPILER FLAG...
test_precompiled_header_is_used() {
    start_project "precompiled-$1-$#"
    export DBGMALLOC_CC=$1
    printf '#pragma once\n#include <stdlib.h>\n' >common.h
    printf '#include "common.h"\n#include <string.h>\nint main(void) { return strdup("a")[2]; }\n' >main.c
    [[ $# == 1 ]] || sed -i '1s/.*//' main.c
    dbgmalloc-cc -x c-header common.h -o common.h.gch
    [[ $1 != cc ]] || echo '#error the precompiled header was not used' >common.h
    dbgmalloc-cc -Werror -Winvalid-pch "${@:2}" -MD -c main.c -o main.o
    dbgmalloc-cc main.o -o main
    expect_report 'main.c:3: error: .*heap-overflow' ./main
}

test_plain_precompiled_header_does_not_disable_checks() {
    start_project stale-header
    echo '#include <stdlib.h>' >common.h
    printf '#include "common.h"\nvoid *allocate(void) { return malloc(1); }\n' >main.c
    cc -g -x c-header common.h -o common.h.gch
    dbgmalloc-cc --dbgmalloc-mode=heap -c main.c
    nm -u main.o | grep dbgmalloc_malloc
}

# Uses a copy of the wrapper whose library is one line, and a compiler that logs its commands.
test_library_is_rebuilt_only_after_a_change() {
    start_project cache
    mkdir -p copy/internal/heap
    cp -r "$ROOT/tools" copy
    touch copy/dbgmalloc.h copy/internal/heap/heap.h
    echo 'int library_symbol;' >copy/dbgmalloc.c
    echo 'int main(void) { return 0; }' >main.c
    printf '#!/bin/sh\necho "$*" >>%s/commands\nexec cc "$@"\n' "$PWD" >logging-cc
    chmod +x logging-cc
    export XDG_CACHE_HOME=$PWD/cache DBGMALLOC_CC=$PWD/logging-cc
    link_in_parallel() {
        seq "$1" | xargs -P "$1" -I {} copy/tools/dbgmalloc-cc --dbgmalloc-mode=heap main.c -o main{} ||
            return
        [[ $(grep -c '/dbgmalloc.c$' commands) == "$2" ]]
    }
    link_in_parallel 6 1
    ./main6
    [[ $(stat -c %a cache/dbgmalloc) == 700 ]]
    : >commands
    copy/tools/dbgmalloc-cc -c main.c
    [[ $(wc -l <commands) == 1 ]]
    link_in_parallel 1 0
    echo '/* changed */' >copy/internal/heap/heap.h
    link_in_parallel 1 1
    touch -d 2000-01-01 logging-cc
    link_in_parallel 1 2
    echo 'syntax error' >copy/dbgmalloc.c
    fails link_in_parallel 1 3
    echo 'int other_symbol;' >copy/dbgmalloc.c
    link_in_parallel 1 4
    fails compgen -G 'cache/dbgmalloc/incomplete*'
}

check test_uninit_mode_can_be_selected
check test_heap_mode_can_be_selected
check test_compiler_without_access_mode_gets_heap_mode
check test_other_sanitizer_gets_heap_mode
check test_static_link_needs_no_cache_at_run_time
check test_bad_settings_are_explained
check test_queries_and_preprocessing_are_unchanged
check test_unusual_commands_are_checked
check test_probes_get_the_plain_results
check test_probe_links_a_checked_archive
check test_libraries_and_plugins_share_one_heap dbgmalloc-cc
check test_libraries_and_plugins_share_one_heap cc
check test_operators_are_checked dynamic -Wl,--version-script=exports.map
check test_operators_are_checked static -static
check test_own_operators_are_kept
check test_own_operators_are_kept -static
for compiler in cc clang-22; do
    check test_default_mode_is_access $compiler
    check test_module_units_use_the_checked_heap $compiler
    check test_precompiled_header_is_used $compiler -include common.h
done
check test_precompiled_header_is_used cc
check test_plain_precompiled_header_does_not_disable_checks
check test_library_is_rebuilt_only_after_a_change
finish
