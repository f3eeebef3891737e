# shellcheck shell=bash source-path=SCRIPTDIR/../..
# Calls inside libstdc++'s templates, glibc's C++ overloads and buffers given to streams are checked.
# @needs cxx gnu glibc native
. tests/harness/script.sh

PROGRAM=tests/cxx/support/library_calls.cpp
read -ra compiler <<<"$CXX $CFLAGS"
read -ra link_flags <<<"$LDFLAGS -pthread"
"${compiler[@]}" -O0 -c port/new_delete.cpp -o "$WORK/new_delete.o"

# reports_cases FIRST_CASE LAST_CASE FLAG...: each case in the range succeeds with a live buffer, and
# is reported at its own line with a freed buffer. Older versions of addr2line find no inlined calls
# in Clang's DWARF 5.
reports_cases() {
    "${compiler[@]}" -std=c++17 -gdwarf-4 -w -include "$SOURCE/dbgmalloc.h" "${@:3}" \
        -o "$WORK/calls" $PROGRAM "$WORK/new_delete.o" "$LIBRARY" "${link_flags[@]}"
    sed -n "/CASE($1,/,/CASE($2,/{=;s/ *CASE(\([a-z_]*\),.*/\1/p}" $PROGRAM >"$WORK/cases"
    [ -s "$WORK/cases" ]
    while read -r line && read -r name; do
        "$WORK/calls" "$name"
        fails "$WORK/calls" "$name" faulty 2>"$WORK/errors"
        grep "library_calls.cpp:$line: error: .*dbgmalloc:use-after-free" "$WORK/errors"
    done <"$WORK/cases"
}

reports_template_calls() {
    reports_cases copy wide_stream_pointer "$@"
}

reports_overloads() {
    reports_cases memchr wcsstr -DSEARCH_FUNCTIONS "$@"
}

# compiles_without_warnings FLAG...
compiles_without_warnings() {
    "${compiler[@]}" -Wall -Wextra -pedantic -Werror -fsyntax-only -include "$SOURCE/dbgmalloc.h" \
        "$@" tests/cxx/support/header_order.cpp
}

check compiles_without_warnings -O0 -std=c++98
check compiles_without_warnings -O2 -std=c++11 -D_GLIBCXX_USE_CXX11_ABI=0
check compiles_without_warnings -O0 -std=c++23
for flags in -O0 -O2 '-O2 -D_FORTIFY_SOURCE=3'; do
    read -ra flag_list <<<"$flags"
    check reports_template_calls "${flag_list[@]}"
    check reports_overloads "${flag_list[@]}"
done
if has_feature access; then
    read -ra flag_list <<<"$ACCESS_FLAGS"
    check reports_template_calls -O2 -std=c++26 "${flag_list[@]}"
fi
finish
