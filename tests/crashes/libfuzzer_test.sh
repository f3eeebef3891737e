# shellcheck shell=bash
# libFuzzer saves the input of every crash, and dbgmalloc still explains the crash.
# @needs clang glibc dynamic native x86_64 !tsan
# shellcheck source=tests/harness/script.sh
. tests/harness/script.sh

# build_fuzzer NAME FLAG...
build_fuzzer() {
    $CC -O0 -g -w -I"$SOURCE" -o "$WORK/$1" tests/crashes/support/fuzz_target.c "$LIBRARY" \
        "${@:2}" -pthread
}

build_shared_fuzzer() {
    $CC -O0 -g -fPIC -shared -o "$WORK/libdbgmalloc.so" "$SOURCE/dbgmalloc.c"
    LIBRARY=$WORK/libdbgmalloc.so build_fuzzer shared -fsanitize=fuzzer
}

# run_fuzzer NAME INPUT: runs a corpus of one input, and leaves the output in `log`.
run_fuzzer() {
    rm -rf corpus saved_input
    mkdir corpus
    printf %s "$2" >corpus/input
    "./$1" -runs=0 -exact_artifact_path=saved_input corpus >log 2>&1
}

# test_input_is_saved NAME INPUT PATTERN
test_input_is_saved() {
    fails run_fuzzer "$1" "$2"
    cat log
    [ "$(cat saved_input)" = "$2" ]
    grep -q "$3" log
}

test_sigusr1_reaches_libfuzzer() {
    run_fuzzer default u
    grep 'libFuzzer: exiting as requested\|signal received, trying to exit gracefully' log
}

# Without a sanitizer's runtime, no other SIGSEGV handler saves the input.
check build_fuzzer default -fsanitize=fuzzer
check build_fuzzer no_sanitizer "$($CC -print-file-name=libclang_rt.fuzzer-x86_64.a)" -lstdc++ -lm
check build_shared_fuzzer
cd "$WORK" || exit
for fuzzer in default no_sanitizer shared; do
    check test_input_is_saved $fuzzer a 'deadly signal'
    check test_input_is_saved $fuzzer t 'deadly signal'
    check test_input_is_saved $fuzzer d dbgmalloc:double-free
    check test_input_is_saved $fuzzer p dbgmalloc:use-after-free
    check test_input_is_saved $fuzzer l dbgmalloc:mismatched-free
done
check test_sigusr1_reaches_libfuzzer
finish
