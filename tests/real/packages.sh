# How each package is configured, built and tested, by the recipes of docs/projects.md. The
# functions run in the package's tree, under `set -e`.
#
#   configure_NAME   optional. It runs with the wrappers as $CC and $CXX, and in a second tree with
#                    the plain compilers. Both must write the same configuration headers.
#   test_NAME        builds and tests, with the wrappers as $CC and $CXX

# Tests of file permissions fail under root's power over files.
HUMBLY=
[ "$(id -u)" != 0 ] || HUMBLY='setpriv --bounding-set=-dac_override,-dac_read_search'

run_configure() {
    ./configure CFLAGS='-g -Wall' LDFLAGS="$LDFLAGS" "$@"
}

# CMake 4 refuses a project that asks for one older than 3.5.
run_cmake() {
    LDFLAGS=$LDFLAGS cmake -B checked -DCMAKE_BUILD_TYPE=None -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "$@"
}

run_ctest() {
    cmake --build checked
    ctest --test-dir checked --output-on-failure --no-tests=error
}

configure_zlib() {
    CFLAGS='-g -Wall' LDFLAGS=$LDFLAGS ./configure ${STATIC:+--static}
}

test_zlib() {
    make test
}

configure_cjson() {
    run_cmake -DBUILD_SHARED_LIBS=OFF -DENABLE_CJSON_UTILS=ON
}

test_cjson() {
    run_ctest
}

configure_jansson() {
    run_cmake -DJANSSON_BUILD_DOCS=OFF
}

test_jansson() {
    run_ctest
}

configure_expat() {
    (cd expat && ./buildconf.sh && run_configure --disable-shared --without-docbook)
}

# Debian's patches need XML_GE, which its rules supply. One test then fails in a plain build too.
test_expat() {
    cd expat
    make CPPFLAGS=-DXML_GE=1 check || true
    for log in tests/runtests{,pp}.log; do
        grep 'Checks: [1-9]' $log
        if grep '^FAIL: ' $log | grep -v test_nsalloc_realloc_attributes; then return 1; fi
    done
}

configure_pcre2() {
    run_configure --disable-shared --disable-maintainer-mode
}

test_pcre2() {
    $HUMBLY make check
}

configure_sed() {
    run_configure --disable-nls --without-selinux
}

# SUBDIRS leaves out gnulib's tests of libc. Three tests run under Valgrind, which objects to the way
# dbgmalloc probes and scans memory; they are skipped when it fails to start.
test_sed() {
    VALGRIND_OPTS=--no-such-option $HUMBLY make MAKEINFO=true SUBDIRS=. check
}

# Its probe for strptime calls that undeclared.
configure_jq() {
    autoreconf -fi
    run_configure --disable-shared --disable-maintainer-mode --disable-valgrind --disable-docs \
        CFLAGS='-g -Wall -Wno-error=implicit-function-declaration'
}

# The one test left out needs Ruby.
test_jq() {
    local tests=(tests/{jq,sh}test)

    if grep -q HAVE_LIBONIG=1 Makefile; then tests+=(tests/onigtest); fi
    $HUMBLY make check TESTS="${tests[*]}"
    for test in tests/{utf8,base64,optional}test; do NO_VALGRIND=1 $test; done
}

configure_sqlite3() {
    run_configure --disable-shared --disable-readline
}

# io.test expects upstream's limit on the page size, which Debian raises. oserror.test expects that
# it cannot create /root/test.db, and as root it does, with or without dbgmalloc.
test_sqlite3() {
    make OPTS=-DSQLITE_MAX_DEFAULT_PAGE_SIZE=8192 testfixture
    QUICKTEST_OMIT='^oserror.test' $HUMBLY ./testfixture test/extraquick.test --verbose=0
}

# Duktape's release has no test suite. These are the tests of its extras, and its examples.
test_duktape() {
    local compile="$CC -std=c99 -Wall -Wextra -I$PWD/src"
    local link="$PWD/duktape.o $LDFLAGS -lm"

    $compile -c src/duktape.c
    for extra in console duk-v1-compat logging module-duktape module-node print-alert; do
        $compile -o extras/$extra/test extras/$extra/*.c $link
        (cd extras/$extra && make -n test | grep '^\./test' | sh -ex)
    done
    $compile -o duk examples/cmdline/duk_cmdline.c extras/print-alert/duk_print_alert.c \
        -DDUK_CMDLINE_PRINTALERT_SUPPORT -Iextras/print-alert $link
    ./duk mandel.js examples/guide/fib.js polyfills/promise.js
    $compile -o hello examples/hello/hello.c $link
    ./hello | grep '2+3=5'
}

test_tinyxml2() {
    make CXX="$CXX -Wall" LDFLAGS="$LDFLAGS" test
}

configure_tinyxml2-meson() {
    "$MESON" setup checked -Dtests=true -Ddefault_library=shared
}

# A C++ shared library, in access mode whatever the mode of the other packages.
test_tinyxml2-meson() {
    "$MESON" configure checked -Dcpp_args=--dbgmalloc-mode=access
    "$MESON" test -C checked --print-errorlogs
    nm -uD checked/libtinyxml2.so | grep '__asan_.*load'
}

# A libtool shared library that may have no undefined symbol.
configure_libyaml() {
    autoreconf -fi
    run_configure --disable-static LDFLAGS="$LDFLAGS -Wl,-z,defs"
}

test_libyaml() {
    make check
    readelf -d src/.libs/libyaml.so | grep libdbgmalloc.so
    for program in scanner parser loader emitter dumper; do tests/run-$program examples/*.yaml; done
}

# Clang 22 warns in a plain build too. Any -Werror option keeps snappy from adding -Werror itself.
configure_snappy() {
    run_cmake -DSNAPPY_BUILD_BENCHMARKS=OFF -DCMAKE_CXX_FLAGS=-Werror=return-type \
        -DCMAKE_EXE_LINKER_FLAGS="$LDFLAGS -L$PWD/googletest/lib"
}

# GoogleTest is built from source with the wrappers too, as in a project that vendors it.
test_snappy() {
    "$here/fetch-source" googletest "$sources/googletest"
    LDFLAGS=$LDFLAGS cmake -S "$sources/googletest" -B googletest -DCMAKE_BUILD_TYPE=None
    cmake --build googletest
    CPLUS_INCLUDE_PATH=$sources/googletest/googletest/include cmake --build checked -t snappy_unittest
    nm checked/snappy_unittest | grep ' T _ZN7testing8UnitTest3RunEv'
    checked/snappy_unittest
}

configure_libevent() {
    run_cmake -DEVENT__LIBRARY_TYPE=STATIC -DEVENT__DISABLE_{OPENSSL,BENCHMARK,SAMPLES}=ON
}

# These groups use only socket pairs, loopback sockets and their own temporary files. The others
# resolve host names.
test_libevent() {
    cmake --build checked -t regress
    checked/bin/regress {main,heap,et,finalize,evbuffer,signal,bufferevent,evtag,thread,listener}/..
}

# zlib's example programs, against the system's prebuilt zlib.
test_examples() {
    cd examples
    cp ../test/{example,minigzip}.c .
    for name in enough example fitblk gun gzappend gzjoin gznorm minigzip zpipe zran; do
        $CC -Wall -DTEST -o $name $name.c $LDFLAGS -lz
    done
    cat ../*.c >text
    ./enough 30 9 10
    ./example
    ./zpipe <text | ./zpipe -d | cmp - text
    ./fitblk 4000 <text >fitted
    ./minigzip <text >one.gz
    ./gzjoin one.gz one.gz >two.gz
    ./gzappend two.gz text
    ./gznorm <two.gz | ./gun | cmp - <(cat text text text)
    ./zran two.gz >extract
    planted_fault_is_reported_at_its_line
}

# The same programs in uninit mode, whatever the compiler of the other packages. Then gzjoin loses
# the initialisation of its input's byte count.
test_examples-uninit() {
    CC="${CC%=*}=uninit" DBGMALLOC_CC="$here/compare-warnings clang-22 $CFLAGS"
    test_examples
    sed '0,/in->left = 0;/s///' gzjoin.c >planted.c
    $CC -o planted planted.c $LDFLAGS -lz
    DBGMALLOC_OPTIONS= ./planted one.gz >joined 2>report || true
    cat report
    grep -m1 'planted.c:.*: warning: .*dbgmalloc:uninit' report
    grep "planted.c:$(line_of 'in = malloc(' planted.c): note: allocated" report
}

# gzjoin's input buffer is made a byte too short for the read that fills it.
planted_fault_is_reported_at_its_line() {
    sed 's/in->buf = malloc(CHUNK)/in->buf = malloc(CHUNK - 1)/' gzjoin.c >planted.c
    $CC -o planted planted.c $LDFLAGS -lz
    if DBGMALLOC_OPTIONS= ./planted one.gz >joined 2>report; then return 1; fi
    cat report
    grep "planted.c:$(line_of 'read(in->fd' planted.c): error: .*heap-overflow" report
    grep "planted.c:$(line_of 'CHUNK - 1)' planted.c): note: allocated" report
}

line_of() {
    grep -nF -m1 "$1" "$2" | cut -d: -f1
}
