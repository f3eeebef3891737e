# The out-of-memory tool, and the features for a debugger in a real gdb.
# @needs gnu native
. tests/report/subject.sh
build oom_mishandling

oom() {
    local status=0
    "$ROOT/tools/oom" "${@:2}" >out 2>err || status=$?
    cat out err
    [ $status = "$1" ]
}

each_kind_of_carelessness_is_listed() {
    oom 1 --timeout 4 --jobs 2 ./oom_mishandling
    lines 1 '^crashed  .*oom_mishandling.c:[0-9]* in crash_on_failure  *SIGSEGV$' out
    lines 1 '^hung  .* in hang_on_failure$' out
    lines 1 '^leaked  .* in leak_on_failure  *24 bytes, most from .* in leak_on_failure$' out
    lines 1 '^corrupted  .* in double_free_on_failure  *double-free at ' out
    lines 1 '^8 stacks: 1 crashed, 1 hung, 1 leaked, 1 corrupted$' out
    lines 1 '^8/8 stacks tried, 4 bad$'
    option=$(awk '$1 == "corrupted" { print $2 }' out)
    DBGMALLOC_OPTIONS=$option fails ./oom_mishandling 2>err
    lines 1 'allocation of 16 bytes failed by option fail_stack'
    lines 1 dbgmalloc:double-free
}

a_careful_program_passes_through_a_script() {
    oom 0 -- sh -c './oom_mishandling careful && ./oom_mishandling careful'
    lines 1 '^2 stacks: 0 crashed, 0 hung, 0 leaked, 0 corrupted$' out
}

a_command_that_cannot_be_tested_is_refused() {
    oom 2 true
    lines 1 'is it built with it'
    oom 2 ./missing
    lines 1 'No such file'
    oom 2 ./test_program overflow
    lines 1 'with nothing failing, the command has an error'
}

# debug OPTIONS STEPS COMMAND...: runs the subject to dbgmalloc_breakpoint, then gdb's commands.
debug() {
    local command commands=()
    for command in "${@:3}"; do commands+=(-ex "$command"); done
    DBGMALLOC_OPTIONS=$1 timeout 100 gdb -q -nx -batch -ex 'break dbgmalloc_breakpoint' \
        -ex "run $2" "${commands[@]}" ./test_program >out 2>err
    cat out err
}

gdb_stops_at_a_finding_and_describes_its_block() {
    debug '' overflow backtrace 'call (void)dbgmalloc_describe(overflow::name + 3)'
    lines 1 '^#0 .*dbgmalloc_breakpoint' out
    lines 1 'note: 0x[0-9a-f]* is at offset 3 of a 10-byte block from malloc'
    lines 2 'note:   called from copy_name'
}

gdb_stops_at_the_allocation_that_a_report_names() {
    run 0 '' peak leak
    number=$(sed -n 's/^  allocation \([0-9]*\): 32 bytes.*/\1/p' err)
    debug "break_at=$number" 'peak leak' backtrace
    lines 1 '^#[0-9]* .* in leak ' out
}

check each_kind_of_carelessness_is_listed
check a_careful_program_passes_through_a_script
check a_command_that_cannot_be_tested_is_refused
check gdb_stops_at_a_finding_and_describes_its_block
check gdb_stops_at_the_allocation_that_a_report_names
finish
