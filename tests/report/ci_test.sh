# Suppressions, JSON and the heap profile.
. tests/report/subject.sh

# hides RULE STEP...: the steps' findings are gone, and so is their effect on the exit status.
hides() {
    printf '%s\n' "$1" >rules
    run 0 suppressions=rules,exitcode=9 "${@:2}"
    [ ! -s err ]
}

shows() {
    printf '%s\n' "$1" >rules
    run 9 suppressions=rules,exitcode=9 "${@:2}"
    lines 1 '\[dbgmalloc:'
    lines 0 'rules:'
}

a_rule_matches_any_frames_function() {
    hides heap-overflow:overflow overflow
    hides heap-overflow:copy_name overflow
    hides 'leak:m?i*' leak
    hides 'leak:keep' leaks=all keep
    shows heap-overflow:copy overflow
    shows leak:overflow overflow
    shows leak:branch many_leaks leak max_findings=1
    lines 1 '^dbgmalloc: 32 bytes in 1 block leaked$'
    lines 0 'not shown'
}

a_rule_matches_a_file() {
    for glob in test_program.c report/support/test_program.c ./tests/report/support/test_program.c 'tests/*' '*/tests/report/*' \
        "$(at xmalloc)" '*'; do
        hides "leak:$glob" leak
    done
    hides '*:test_program.c' overflow double_free leak
    shows leak:gram.c leak
    shows leak:test_program.c:1 leak
}

a_rule_for_one_block_hides_no_other_at_that_line() {
    shows double-free:copy_name free_both_twice
}

a_report_prints_its_own_rule() {
    for step in overflow leak double_free odd_name; do
        run 9 verbose,exitcode=9 $step
        hides "$(sed -n 's/^  to suppress: //p' err)" $step
    done
}

the_printed_rule_looks_past_wrappers() {
    run 0 verbose leak
    lines 1 '^  to suppress: leak:leak$'
}

version_1_rules_still_work() {
    run 0 "suppressions='$FIXTURES/version1.supp',exitcode=9" overflow double_free leak
    [ ! -s err ]
}

rules_as_people_type_them() {
    for rule in $'\xef\xbb\xbfleak:test_program.c\r' $' LEAK\t: test_program.c\xc2\xa0 # why' \
        $'# old Mac\rleak:test_program.c\r' 'leak:"test_program.c"'; do
        hides "$rule" leak
    done
    hides Heap_Overflow:test_program.c overflow
    printf 'leak:*' >unended
    run 0 suppressions=unended,exitcode=9 leak
}

files_add_up_until_they_are_switched_off() {
    echo leak:test_program.c >one
    echo double-free:test_program.c >two
    run 0 suppressions=one,suppressions=two,exitcode=9 leak double_free
    run $ABORT suppressions=two double_free suppressions=off double_free
    run 1 suppressions=one,on_error=continue double_free suppressions=two on_error=abort double_free
}

a_malformed_line_is_named() {
    printf '# note\r\n\r\nleek:x\r\nmain\r\nleak:\r\nleak:test_program.c\r\n\033[2J\n' >bad
    run 0 exitcode=9 suppressions=bad leak
    lines 1 'configure -1' out
    diff - err <<'EOF'
dbgmalloc: bad:3: unknown kind before the colon: leek:x
dbgmalloc: bad:4: expected kind:glob: main
dbgmalloc: bad:5: no glob after the colon: leak:
dbgmalloc: bad:7: expected kind:glob: \x1b[2J
EOF
}

a_file_that_cannot_be_used_is_refused() {
    printf '\377\376l\0e\0a\0k\0:\0*\0' >wide
    printf 'leak:%04096d\n' 0 >long
    seq 50 >numbers
    run 0 suppressions=missing,suppressions=.,suppressions=/dev/zero
    lines 1 '/missing: cannot open the file$'
    lines 1 ': cannot read the file$'
    lines 1 '/dev/zero: the file is larger than 1 MiB$'
    run 0 suppressions=wide,suppressions=long,suppressions=numbers
    lines 1 'wide: .*UTF-16'
    lines 1 'long:1: the line is longer than 4096 bytes: leak:0*\.\.\.$'
    lines 10 'numbers:[0-9]'
    lines 1 'numbers: 50 malformed lines in total'
}

a_file_at_the_limit_is_read() {
    (yes 'leak:nothing..' | head -c $((1048576 - 20)) && printf '\nleak:test_program.c') >full
    run 0 suppressions=full,exitcode=9 leak
}

version_1_json_is_still_written() {
    run 1 nonsense,format=json,on_error=continue overflow double_free leak
    python3 "$ROOT/tests/report/same_schema.py" "$FIXTURES/version1.jsonl" err
}

json_is_valid_for_any_name() {
    run 9 format=json,exitcode=9 odd_name
    python3 - <<'EOF'
import json
report = json.load(open("err", encoding="utf-8"))
assert report["file"] == 'a"b\\c\t\x1b[31m\xe9\x9b' + "\ufffd" * 4 + " #.c", report["file"]
dump = bytes.fromhex(report["dump"]["hex"])[-report["dump"]["offset"]:]
assert dump[:3] == b'"\x1b\xff' and dump[report["offset"]] == 10
EOF
}

json_covers_every_line() {
    run 0 $'"\\\x01=1,help,verbose=2,format=json,max_findings=1' many_leaks
    python3 -c 'import json; assert all(json.loads(line)["version"] == 1 for line in open("err"))'
    lines 1 'unknown option'
    lines 1 'block_after\|block_before'
    run 0 format=json,log=missing/log leak
    lines 1 '^{.*"message":"cannot write log file '
}

the_profile_is_the_heap_at_its_peak() {
    echo stale >folded
    run 0 profile=folded peak change_directory
    diff - <(sort folded) <<EOF
main;peak;make_buffer;xmalloc 500
main;peak;make_table;xmalloc 1000
EOF
}

the_profile_follows_growth_in_place() {
    run 0 profile=folded grow
    awk '$NF > 8 * 2^20 + 4096 { exit 1 } END { if (!NR) exit 1 }' folded
}

a_late_profile_counts_earlier_blocks() {
    run 0 leaks=off keep profile=folded leak
    [ "$(awk '{ sum += $NF } END { print sum }' folded)" = 80 ]
}

only_a_per_process_profile_is_written_by_children() {
    run 0 profile=/dev/stdout keep fork_and_wait
    lines 1 ' 48$' out
    ln -s /dev/stdout out%p
    run 0 profile=out%%p keep fork_and_wait
    lines 1 ' 48$' out
    run 0 profile=each.%p keep fork_and_wait
    [ "$(cat each.* | grep -c ' 48$')" = 2 ]
}

a_profile_that_cannot_be_written_says_so() {
    run 0 profile=missing/folded keep
    lines 1 'cannot write profile file .*missing/folded'
    run 0 profile=/dev/full keep
    lines 1 'profile file /dev/full is incomplete'
}

if has_feature gnu; then
    check a_rule_matches_any_frames_function
    check a_rule_for_one_block_hides_no_other_at_that_line
    check the_printed_rule_looks_past_wrappers
    check version_1_rules_still_work
    check version_1_json_is_still_written
    check json_is_valid_for_any_name
    check the_profile_is_the_heap_at_its_peak
fi
check a_rule_matches_a_file
check a_report_prints_its_own_rule
check rules_as_people_type_them
check files_add_up_until_they_are_switched_off
check a_malformed_line_is_named
check a_file_that_cannot_be_used_is_refused
check a_file_at_the_limit_is_read
check json_covers_every_line
check the_profile_follows_growth_in_place
check a_late_profile_counts_earlier_blocks
check only_a_per_process_profile_is_written_by_children
check a_profile_that_cannot_be_written_says_so
finish
