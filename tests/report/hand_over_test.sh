# shellcheck shell=bash
# When libc frees a checked block, the report names the block and prints a rule that cures the crash.
# @needs gnu x86_64 native !tsan
# shellcheck source=tests/report/subject.sh
. tests/report/subject.sh

# get_label_location PROGRAM LABEL
get_label_location() {
    local path=tests/report/support/$1.c

    echo "$path:$(grep -n "@at $2 " "$ROOT/$path" | cut -d: -f1)"
}

# extract_rule: copies the rule in the report `err` to the file `rules`, as it was printed.
extract_rule() {
    cat err
    lines 1 dbgmalloc:mismatched-free
    grep '^ *hand-over:' err >rules
}

# test_printed_rule_prevents_crash ALLOCATOR FUNCTION
test_printed_rule_prevents_crash() {
    local expected_site

    expected_site=$(get_label_location foreign_free "$1")
    fails ./foreign_free "$@" 2>err
    extract_rule
    grep "^$expected_site: note: .*\(allocated in\|called from\) create_block" err
    [ "$1" != wrapper ] || expected_site="$(get_label_location foreign_free xmalloc), $expected_site"
    [ "$(cat rules)" = "    hand-over:$expected_site" ]
    DBGMALLOC_OPTIONS=suppressions=rules ./foreign_free "$@" 2>err
    lines 1 '77 bytes.*dbgmalloc:leak'
    lines 1 '\[dbgmalloc:'
}

test_json_has_hand_over_rule() {
    DBGMALLOC_OPTIONS=format=json fails ./foreign_free calloc free 2>err
    grep "\"suppression\":\"hand-over:$(get_label_location foreign_free calloc)\"" err
}

test_other_rules_do_not_hand_over() {
    printf '%s\n' '*:create_block' 'mismatched-free:*' 'hand-over:*, no_such_caller' >rules
    DBGMALLOC_OPTIONS=suppressions=rules fails ./foreign_free calloc free
}

test_empty_glob_is_rejected() {
    printf '%s\n' 'hand-over:a.c:1,' 'hand-over:, b.c:2' >rules
    run 0 suppressions=rules
    lines 2 '^dbgmalloc: rules:[12]: expected a glob on each side of the comma'
}

test_readline_completion() {
    export INPUTRC=/dev/null
    LDFLAGS="$LDFLAGS -lreadline" build completion
    printf 'he\t\n' >input
    fails ./completion <input 2>err
    extract_rule
    grep "^$(get_label_location completion match): note: allocated in generate_match" err
    DBGMALLOC_OPTIONS=suppressions=rules ./completion <input >out 2>err
    grep -F 'line [hello ]' out
    fails grep dbgmalloc err
}

check build foreign_free
for allocator in wrapper large calloc aligned realloc; do
    check test_printed_rule_prevents_crash $allocator free
    check test_printed_rule_prevents_crash $allocator realloc
done
check test_json_has_hand_over_rule
check test_other_rules_do_not_hand_over
check test_empty_glob_is_rejected
if has_feature glibc && has_feature dynamic; then
    check test_readline_completion
fi
finish
