# The shape of text reports, the cap on floods, and exit statuses.
. tests/report/subject.sh

a_clean_run_prints_nothing() {
    run 0 exitcode=9,on_error=continue
    [ ! -s err ]
}

the_dump_marks_the_bad_byte() {
    run $ABORT '' overflow
    lines 1 '^  allocation 1: 10 bytes at 0x[0-9a-f]*$'
    grep -A1 '^          0  48 79 61 63 69 6e 74 68 75 73 00 .*  Hyacinthus\.\.\.\.\.\.$' err >row
    [ "$(tail -n 1 row)" = "$(printf '%45s' '^^')" ]
}

stacks_read_like_a_compilers_notes() {
    run $ABORT '' overflow
    sed -n '1,5s/^tests.report.support.test_program.c:[0-9]*: //p' err >notes
    diff - notes <<EOF
error: 1 byte written just past the end of a 10-byte block [dbgmalloc:heap-overflow]
note: detected on free, in overflow
note:   called from main
note: allocated in xmalloc
note:   called from copy_name
EOF
    lines 2 "^$(at overflow): "
}

a_leak_shows_no_contents() {
    run 0 verbose=1 leak
    lines 1 'warning: 32 bytes in 1 block leaked'
    lines 0 'secret\|74 6f 70'
}

names_and_contents_stay_text() {
    run $ABORT '' odd_name
    grep -qF 'a"b\c\x09\x1b[31mé\xc2\x9b\xff\xed\xa0\x80 #.c:9: error: ' err
    lines 0 "$(printf '[\033\t]')"
}

continue_reports_each_site_once() {
    run 1 on_error=continue overflow double_free overflow double_free
    lines 1 'dbgmalloc:heap-overflow'
    lines 1 'dbgmalloc:double-free'
}

exitcode_covers_errors_and_warnings() {
    run 0 '' leak
    run 3 '' leak fail
    run 9 exitcode=9 leak
    run 9 exitcode=9 overflow
    run 9 exitcode=9,on_error=continue overflow
    run 0 exitcode=9,leaks=all keep
    run $ABORT exitcode=9,exitcode=off overflow
}

exitcode_0_keeps_the_programs_status() {
    run 0 exitcode=0,on_error=continue overflow
    run 3 exitcode=0,on_error=continue overflow fail
}

a_child_does_not_answer_for_its_parent() {
    run 1 on_error=continue overflow fork_and_wait
    lines 1 '^child 0$' out
    run 1 on_error=continue overflow fork_and_wait overflow
    lines 2 'dbgmalloc:heap-overflow'
}

a_flood_is_capped_and_counted() {
    run 9 exitcode=9 many_leaks
    lines 100 'dbgmalloc:leak'
    lines 1 '^dbgmalloc: 30 more leaks not shown'
    lines 1 '^dbgmalloc: 4160 bytes in 130 blocks leaked'
    run 0 max_findings=off many_leaks
    lines 130 'dbgmalloc:leak'
    lines 0 'not shown'
}

a_flood_hides_no_other_level_and_no_fatal_error() {
    run 1 on_error=continue,max_findings=2 many_errors leak
    lines 2 'dbgmalloc:heap-overflow'
    lines 1 '^dbgmalloc: 128 more errors not shown'
    lines 1 'dbgmalloc:leak'
    run $ABORT on_error=continue,max_findings=2 many_errors on_error=abort double_free
    lines 1 'dbgmalloc:double-free'
    lines 1 '^dbgmalloc: 128 more errors not shown'
}

verbose_adds_neighbours_and_statistics() {
    run 0 verbose,leaks=off keep keep
    lines 1 '^dbgmalloc: heap: 96 bytes in 2 blocks live, 96 bytes at the peak; allocations: 2 '
    run $ABORT verbose double_free on_error=continue
    lines 1 '^  heap: 0 bytes in 0 blocks live, 8 bytes at the peak; .* frees: 1$'
    run 1 verbose,on_error=continue overflow double_free
    lines 1 "^  \(before\|after\) it: allocation 1, 10 bytes at 0x[0-9a-f]*, freed, from $(at xmalloc)$"
}

verbose_lists_unused_suppressions() {
    printf '%s\n' 'double-free:double_free' 'leak:main' '*:main' 'hand-over:absent.c:1, caller' >rules
    run 0 verbose,suppressions=rules double_free
    sed -n 's/^dbgmalloc: unused suppression: //p' err | diff - <(sed -n '2p; 4p' rules)
    run 0 suppressions=rules double_free
    [ ! -s err ]
}

verbose_2_traces_every_call() {
    run $ABORT verbose=2 overflow
    lines 1 "^dbgmalloc: allocated 10 bytes at 0x[0-9a-f]*, allocation 1, from $(at xmalloc)$"
    run 0 verbose=2 peak verbose=0 peak
    lines 6 '^dbgmalloc: allocated '
    lines 5 '^dbgmalloc: freed '
}

# is_coloured_with VARIABLE=VALUE...: whether a report on a terminal is in colour.
is_coloured_with() {
    env -u NO_COLOR "$@" python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' \
        $RUN ./test_program leak </dev/null >screen
    grep -q 'dbgmalloc:leak' screen || exit
    grep -q "$(printf '\033')" screen
}

colour_is_for_terminals_only() {
    is_coloured_with TERM=xterm
    fails is_coloured_with TERM=xterm NO_COLOR=1
    fails is_coloured_with TERM=dumb
    fails is_coloured_with TERM=xterm DBGMALLOC_OPTIONS=log=/dev/stdout
}

check a_clean_run_prints_nothing
check the_dump_marks_the_bad_byte
has_feature gnu && check stacks_read_like_a_compilers_notes
check a_leak_shows_no_contents
has_feature gnu && check names_and_contents_stay_text
check continue_reports_each_site_once
check exitcode_covers_errors_and_warnings
check exitcode_0_keeps_the_programs_status
check a_child_does_not_answer_for_its_parent
check a_flood_is_capped_and_counted
check a_flood_hides_no_other_level_and_no_fatal_error
check verbose_adds_neighbours_and_statistics
check verbose_lists_unused_suppressions
check verbose_2_traces_every_call
check colour_is_for_terminals_only
finish
