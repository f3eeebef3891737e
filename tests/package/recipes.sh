# shellcheck shell=bash
# The examples of docs/libraries.md, taken from that page.
# shellcheck source=tests/package/project.sh
. tests/package/project.sh
PATH=$ROOT/tools:$PATH

# extract_example FILE: writes the code block that starts with the comment /* FILE */.
extract_example() {
    sed -n "\,^/\* $1 \*/,,/^\`\`\`/p" "$ROOT/docs/libraries.md" | sed '$d' >"$1"
    [[ -s $1 ]]
}

test_fuzzer_finds_an_over_read_and_saves_the_input() {
    start_project fuzzer
    extract_example fuzz.c
    export DBGMALLOC_CC=clang-22
    dbgmalloc-cc -fsanitize=fuzzer -c fuzz.c
    dbgmalloc-c++ -fsanitize=fuzzer fuzz.o -o fuzz
    expect_report 'fuzz.c:9: error: .*heap-overflow' ./fuzz -seed=1 -runs=100000
    [[ $(tail -c 1 crash-*) == "\\" ]]
    expect_report 'fuzz.c:9: error: .*heap-overflow' ./fuzz crash-*
    dbgmalloc-cc -fsanitize=fuzzer -fPIC -shared fuzz.c -o target.so
    dbgmalloc-c++ -fsanitize=fuzzer ./target.so -o fuzz
    expect_report 'fuzz.c:9: error: .*heap-overflow' ./fuzz crash-*
    sed -i 's/index < size/index + 1 < size/' fuzz.c
    dbgmalloc-cc -fsanitize=fuzzer -c fuzz.c
    dbgmalloc-c++ -fsanitize=fuzzer fuzz.o -o fuzz
    DBGMALLOC_OPTIONS=exitcode=1 ./fuzz -seed=1 -runs=5000
}

# test_hooks_check_the_blocks_of_a_library NAME PKG_CONFIG_PACKAGE
test_hooks_check_the_blocks_of_a_library() {
    local flags

    start_project "$1"
    extract_example "$1_hooks.c"
    read -ra flags < <(pkg-config --cflags --libs "$2")
    dbgmalloc-cc -Wall -Werror "-DUSE_${1^^}" "$ROOT/tests/package/support/library_user.c" "$1_hooks.c" \
        "${flags[@]}" -o app
    export DBGMALLOC_OPTIONS=exitcode=1
    expect_clean_run ./app
    expect_report 'warning: .* leaked \[dbgmalloc:leak\]' ./app leak
    grep 'library_user.c:.* create_text' log
    expect_report 'library_user.c:.*\[dbgmalloc:heap-overflow\]' ./app overflow
    expect_report 'library_user.c:.*\[dbgmalloc:use-after-free\]' ./app use-after-free
}

check test_fuzzer_finds_an_over_read_and_saves_the_input
check test_hooks_check_the_blocks_of_a_library openssl libcrypto
check test_hooks_check_the_blocks_of_a_library libxml2 libxml-2.0
check test_hooks_check_the_blocks_of_a_library sqlite sqlite3
finish
