# Each way of getting the library does the main job outside the checkout.
. tests/package/project.sh

STAGE=$PROJECTS/stage
PREFIX=$PROJECTS/prefix
export PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig

vendored_copy_works() {
    $CC $QUICK -I "$1" -include dbgmalloc.h -o app app.c "$1/dbgmalloc.c" -pthread
    expect_heap_reports ./app
}

# Takes the rest of the link command.
new_and_delete_are_checked() {
    echo 'int main() { delete new int[2]; }' >mixed.cpp
    $CXX -g -w -o mixed mixed.cpp "$@"
    fails ./mixed 2>log
    grep -q 'mixed.cpp:1: error: .*\[dbgmalloc:mismatched-free\]' log
}

clone_works() {
    start_project clone
    git clone -q "$ROOT" dbgmalloc
    vendored_copy_works dbgmalloc
    make -C dbgmalloc demo CFLAGS="$QUICK" 2>log
    grep -q 'demo.c:20: warning: 320 bytes in 10 blocks leaked' log
    [ -z "$(git -C dbgmalloc status --porcelain)" ]
}

tarball_works() {
    version=$(sed -n 's/^#define DBGMALLOC_VERSION "\(.*\)"/\1/p' dbgmalloc.h)
    make dist
    start_project tarball
    tar -xzf "$ROOT/build/dbgmalloc-$version.tar.gz"
    git -C "$ROOT" ls-files | (cd dbgmalloc-$version && xargs ls -d >/dev/null)
    vendored_copy_works dbgmalloc-$version
    make -C dbgmalloc-$version test ONLY=overflow_by_one CFLAGS="$QUICK"
}

amalgamation_works() {
    make amalgamation
    [ "$(ls build/amalgamation | xargs)" = "dbgmalloc.c dbgmalloc.h" ]
    start_project amalgamation
    cp -r "$ROOT/build/amalgamation" two
    vendored_copy_works two
    $CC $QUICK -c two/dbgmalloc.c
    new_and_delete_are_checked dbgmalloc.o -x c++ two/dbgmalloc.c -pthread
}

# Any port's preprocessed text is the same, but for blank lines, from the two files as from the tree.
amalgamation_has_the_port() {
    text() { "${@:2}" -E -P $1/dbgmalloc.c | tr -s ' \n' '\n'; }
    text . "$@" >"$PROJECTS/tree.i"
    text build/amalgamation "$@" >"$PROJECTS/two.i"
    grep -q dbgmalloc_malloc "$PROJECTS/tree.i"
    cmp "$PROJECTS/tree.i" "$PROJECTS/two.i"
}

installs_everything() {
    make install DESTDIR="$STAGE" PREFIX="$PREFIX" CFLAGS="$QUICK"
    mv "$STAGE$PREFIX" "$PREFIX"
    for name in $(grep -o 'dbgmalloc_[a-z_]*(' dbgmalloc.h | tr -d '('); do
        cmp man/dbgmalloc.3 $PREFIX/share/man/man3/$name.3
        sed '/^\.Sh DESCRIPTION/q' man/dbgmalloc.3 | grep "^\.Fn ${name%_at} "
    done
    for page in $(grep -o 'docs/[a-z-]*\.md' man/dbgmalloc.3); do
        cmp $page $PREFIX/share/doc/dbgmalloc/$page
    done
    [ "$($PREFIX/bin/dbgmalloc-access-flags $CC $QUICK)" = "$ACCESS_FLAGS" ]
    $PREFIX/bin/dbgmalloc-oom --help
    fails grep -rF "$STAGE" $PREFIX/lib/pkgconfig
}

installed_library_works() {
    start_project library
    $CC -g $(pkg-config --cflags dbgmalloc) -include dbgmalloc.h -o app app.c \
        $(pkg-config --libs dbgmalloc)
    expect_heap_reports ./app
    new_and_delete_are_checked $(pkg-config --libs dbgmalloc)
    new_and_delete_are_checked -static $(pkg-config --libs dbgmalloc)
}

installed_library_has_one_heap_under_a_version_script() {
    start_project version-script
    printf '#include <string.h>\nchar *copy_text(void) { return strdup("a"); }\n' >library.c
    printf '#include <stdlib.h>\nchar *copy_text(void);\nint main(void) { free(copy_text()); }\n' >main.c
    echo '{ global: copy_text; local: *; };' >exports.map
    flags="-include dbgmalloc.h $(pkg-config --cflags --libs dbgmalloc)"
    $CC -fPIC -shared library.c -Wl,-z,defs,--version-script=exports.map $flags -o library.so
    $CC main.c ./library.so $flags -o main
    expect_clean_run ./main
}

installed_wrappers_work() {
    start_project wrappers
    $PREFIX/bin/dbgmalloc-cc app.c -o app
    expect_access_report ./app
    CXX=$PREFIX/bin/dbgmalloc-c++ new_and_delete_are_checked
    fails env DBGMALLOC_OPTIONS=format=json,log=heap.jsonl ./app
    $PREFIX/bin/dbgmalloc-report heap.jsonl | grep '^app.c:12: error: '
}

installed_source_works() {
    start_project source
    vendored_copy_works "$(dirname "$(pkg-config --variable=source dbgmalloc)")"
}

installed_access_mode_works() {
    start_project access
    $CC -g -include dbgmalloc.h -o app app.c $(pkg-config --cflags --libs dbgmalloc-access)
    expect_access_report ./app
}

installed_uninit_mode_works() {
    start_project uninit
    echo 'int main(void) { int unset; return unset == 3; }' >unset.c
    clang-22 -g -w -include dbgmalloc.h -o app unset.c $(pkg-config --cflags --libs dbgmalloc-uninit)
    ./app 2>log
    grep -q "^unset.c:1: note: the variable 'unset' was allocated" log
}

each_configuration_has_its_own_build() {
    for setting in CPPFLAGS=-DDBGMALLOC_SBRK FORM=calls; do
        [ "$(make -nB | tail -1)" != "$(make -nB $setting | tail -1)" ]
    done
}

an_unknown_form_is_refused() {
    make access-flags FORM=calls | grep ACCESS_CALLS
    fails make access-flags FORM=call
}

check each_configuration_has_its_own_build
check an_unknown_form_is_refused
check clone_works
check tarball_works
check amalgamation_works
check amalgamation_has_the_port $CC
check amalgamation_has_the_port $CC -DDBGMALLOC_SBRK
check amalgamation_has_the_port $CC -DDBGMALLOC_BARE
check installs_everything
check installed_library_works
check installed_library_has_one_heap_under_a_version_script
check installed_wrappers_work
check installed_source_works
check installed_access_mode_works
check installed_uninit_mode_works
finish
